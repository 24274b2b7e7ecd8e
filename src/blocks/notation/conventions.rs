//! Filling in what the user has left open of a grid in their own marks, by the conventions of `docs/formats.md`.

use super::exact::{Goal, Settings};
use super::goal::BoardExit;
use super::pieces::{Found, pieces_by};
use super::red_car::{self, RedCar};
use super::standard_set::{Names, ambiguity, only_big, standard_cuts};
use super::terrain_marks::{as_on_a_card, check_has_room, find_empty};
use super::{likeness, ring};
use crate::blocks::marks::{EMPTY, Marks, is_capital};
use crate::blocks::rules::{CARD_SIZE, COURSE_SIZE, Terrain};
use crate::family::{Choice, Pieces, ReadOptions, Unread};
use crate::rules::{Direction, Size};
use crate::text::cutting::Grids;
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};
use std::cmp::Reverse;

const LONGEST_TRUCK: usize = 3;
/// With fewer cars than this, a board of another size than a card's suggests nothing.
const FEWEST_CARS: usize = 3;

/// What the grids are a puzzle of.
#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    RushHour,
    /// A lone 4x5 board, whose 2x2 must get out.
    HuaRongDao,
    Other,
}

/// The grids, once it is known what their marks and their packaging stand for.
struct Board<'o, 'a> {
    grids: Grids<'a>,
    marks: Marks,
    /// The one that the user has named, or that the board shows.
    exit: Option<BoardExit>,
    options: &'o ReadOptions,
}

pub fn settle<'a>(
    mut grids: Grids<'a>,
    options: &ReadOptions,
) -> Result<(Settings<'a>, Game), Unread<'a>> {
    if options.names_exit() {
        grids.goal = None;
    }
    let mut marks = Marks::plain(grids.is_separated);
    marks.empty = match find_empty(&grids, options) {
        Ok(empty) => empty,
        Err(unread) if grids.is_flat => {
            let stray_row_ends = Fault::stray_row_ends(&grids.start.cells);
            return Err(stray_row_ends.map_or(unread, Unread::from));
        }
        Err(unread) => return Err(unread),
    };
    if let Some(wall) = &options.wall {
        marks.wall.clone_from(wall);
    }
    let shown_exit =
        BoardExit::shown_by(&grids).or_else(|| ring::take(&mut grids, &mut marks, options));
    let exit = BoardExit::asked_or(options.exit, shown_exit);
    if let Some(row) = grids.trimmed_row
        && (shown_exit.is_none() || exit != shown_exit)
    {
        return Err(Fault::at(row, "this row is one cell short").into());
    }
    let board = Board {
        grids,
        marks,
        exit,
        options,
    };
    match board.as_rush_hour() {
        Some((marks, cars)) => Ok((board.rush_hour(marks, cars)?, Game::RushHour)),
        None => board.blocks(),
    }
}

pub fn is_a_card(size: Size, mut lengths: impl Iterator<Item = Option<usize>>) -> bool {
    size == CARD_SIZE && lengths.all(|length| length.is_some_and(|length| length <= LONGEST_TRUCK))
}

impl<'a> Board<'_, 'a> {
    fn grid(&self) -> &Grid<'a> {
        &self.grids.start
    }

    fn pieces_by_rule(&self, marks: &Marks) -> Vec<Found<'a>> {
        pieces_by(
            self.options.pieces.unwrap_or(Pieces::Mark),
            self.grid(),
            marks,
        )
    }

    fn is_a_card(&self, pieces: &[Found]) -> bool {
        let lengths = pieces
            .iter()
            .map(|piece| piece.is_car().then_some(piece.shape.len()));
        !pieces.is_empty() && is_a_card(self.grid().size, lengths)
    }

    /// Whether the pieces could well be meant to keep to their lanes.
    fn could_be_cars(&self, pieces: &[Found]) -> bool {
        self.is_a_card(pieces) || (pieces.len() >= FEWEST_CARS && pieces.iter().all(Found::is_car))
    }

    /// A lone grid is Rush Hour if the user says so, if it is a card, or if it has only cars and shows an exit.
    fn as_rush_hour(&self) -> Option<(Marks, Vec<Found<'a>>)> {
        if self.grids.goal.is_some() {
            return None;
        }
        let marks = as_on_a_card(&self.grids, &self.marks, self.options);
        let cars = self.pieces_by_rule(&marks);
        let shows_exit = self.exit.is_some_and(|exit| exit.lanes().is_some());
        let looks_so = self.is_a_card(&cars) || (shows_exit && self.could_be_cars(&cars));
        self.options
            .has_lanes()
            .unwrap_or(looks_so)
            .then_some((marks, cars))
    }

    fn rush_hour(
        self,
        mut marks: Marks,
        mut cars: Vec<Found<'a>>,
    ) -> Result<Settings<'a>, Unread<'a>> {
        check_has_room(self.grid(), &marks, self.options)?;
        if cars.is_empty() {
            return Err(Fault::at(self.grid().cells[0], "the board has no cars").into());
        }
        if let Some(Found { mark, .. }) = cars.iter().find(|piece| !piece.is_car()) {
            let cause = format!(
                "in Rush Hour every piece is straight, and at least two cells long, and '{mark}' is not"
            );
            return Err(Unread::offering(
                Fault::at(mark, cause),
                [Choice::Pieces(Pieces::Region)],
            ));
        }
        // A card that shows no exit has it on the right.
        let exit = self.exit.unwrap_or(BoardExit::at(Direction::Right));
        let goal = match self.red_car(&cars, exit)? {
            Some(car) => {
                cars[car].is_named = true;
                Goal::Exit(car, exit)
            }
            None => Goal::None,
        };
        // Other programs keep these two in the states that they write.
        let is_free = |mark: &str| cars.iter().all(|car| car.mark != mark);
        marks.other_empty = is_free("o").then_some("o");
        marks.other_wall = is_free("x").then_some("x");
        Ok(Settings {
            start: self.grids.start,
            marks,
            pieces: cars,
            goal,
            has_lanes: true,
        })
    }

    /// It is `None` only for a census, which needs no goal.
    fn red_car(&self, cars: &[Found<'a>], exit: BoardExit) -> Result<Option<usize>, Unread<'a>> {
        if let Some(mark) = &self.options.target {
            return Ok(Some(self.piece_named(cars, mark)?));
        }
        match red_car::find(cars, self.grid().size, exit) {
            RedCar::Conventional(found) if found.len() == 1 => {
                Ok(cars.iter().position(|car| car.first == found[0].first))
            }
            RedCar::Conventional(found) => Err(Unread::doubt(
                found[0].mark,
                "which car is the red one",
                targets(&found),
            )),
            RedCar::Unknown(_) if self.options.may_lack_goal && self.options.rush_hour => Ok(None),
            RedCar::Unknown(likely) => {
                let place = likely.first().map_or(self.grid().cells[0], |car| car.mark);
                let fault = Fault::at(
                    place,
                    "this is Rush Hour, but nothing tells which car must get out",
                );
                let mut offers = Vec::new();
                if self.options.may_lack_goal {
                    offers.extend([true, false].map(Choice::Lanes));
                }
                offers.extend(targets(&likely));
                Err(Unread::offering(fault, offers))
            }
        }
    }

    /// For any board but a lone one of Rush Hour.
    fn blocks(self) -> Result<(Settings<'a>, Game), Unread<'a>> {
        let options = self.options;
        let (mut pieces, game) = self.pieces_and_game()?;
        self.check_is_a_board(&pieces, game)?;
        let must_get_out = self.grids.goal.is_none()
            && (game == Game::HuaRongDao || self.exit.is_some() || options.names_exit());
        if self.grids.goal.is_none() && !must_get_out && !options.may_lack_goal {
            return Err(self.no_goal(&pieces));
        }
        self.check_pieces_are_certain(&pieces)?;
        if options.has_lanes().is_none() && self.could_be_cars(&pieces) {
            return Err(Unread::doubt(
                pieces[0].mark,
                "how the pieces move",
                [true, false].map(Choice::Lanes),
            ));
        }
        if game != Game::HuaRongDao {
            likeness::name_pieces(&mut pieces, &self.grids, options)?;
        }
        let goal = match &self.grids.goal {
            Some(grid) => Goal::Grid(grid.clone()),
            None if must_get_out => self.way_out(&mut pieces, game)?,
            None => Goal::None,
        };
        let settings = Settings {
            start: self.grids.start,
            marks: self.marks,
            pieces,
            goal,
            has_lanes: options.rush_hour,
        };
        Ok((settings, game))
    }

    /// Each mark is one piece, unless the user says otherwise, or just one other cutting gives the standard ten.
    fn pieces_and_game(&self) -> Result<(Vec<Found<'a>>, Game), Unread<'a>> {
        let grid = self.grid();
        let options = self.options;
        let mut pieces = self.pieces_by_rule(&self.marks);
        if grid.size != COURSE_SIZE {
            return Ok((pieces, Game::Other));
        }
        let are_joined = pieces.iter().all(|piece| piece.is_connected(grid.size));
        // A letter grid whose pieces are joined says all that it has to, if it has a goal or needs none.
        let needs_no_goal = options.may_lack_goal
            && self.exit.is_none()
            && !options.names_exit()
            && self.has_only_letters();
        let is_complete = self.grids.goal.is_some() || needs_no_goal;
        let mut names = Names::OneMark;
        let mut cuts = Vec::new();
        if options.pieces.is_none() && !(is_complete && are_joined) {
            cuts = standard_cuts(grid, &self.marks, names);
            if cuts.is_empty() && !is_complete {
                names = Names::OrTwoCharacters;
                cuts = standard_cuts(grid, &self.marks, names);
            }
        }
        let is_right_as_it_is =
            are_joined && only_big(grid, &pieces).is_ok() && names == Names::OneMark;
        match &cuts[..] {
            [only] => pieces.clone_from(only),
            [one, other] if !is_complete && !is_right_as_it_is && options.target.is_none() => {
                return Err(Unread::offering(
                    ambiguity(one, other, names),
                    [Choice::Pieces(Pieces::Mark)],
                ));
            }
            _ if is_complete => return Ok((pieces, Game::Other)),
            _ => {}
        }
        let is_big_the_target = match only_big(grid, &pieces) {
            Ok(big) => options
                .target
                .as_ref()
                .is_none_or(|target| target == pieces[big].mark),
            Err(_) => self.exit.is_none() && options.target.is_none(),
        };
        let is_hua_rong = self.grids.goal.is_none() && is_big_the_target;
        Ok((
            pieces,
            if is_hua_rong {
                Game::HuaRongDao
            } else {
                Game::Other
            },
        ))
    }

    /// Whether it is a plain letter grid, as collections of puzzles write them.
    fn has_only_letters(&self) -> bool {
        let is_plain = |cell: &&str| {
            cell.chars()
                .all(|c| c.is_ascii_alphabetic() || ".#- ".contains(c))
        };
        !self.grids.is_separated && self.grid().cells.iter().all(is_plain)
    }

    fn check_is_a_board(&self, pieces: &[Found<'a>], game: Game) -> Result<(), Unread<'a>> {
        let grid = self.grid();
        let is_bare_line = self.grids.is_flat
            && self.grids.goal.is_none()
            && self.options.flag_for_blocks().is_none();
        let is_scattered = |piece: &Found| !piece.is_connected(grid.size);
        let is_some_code = match game {
            Game::HuaRongDao => pieces.iter().any(is_scattered),
            Game::RushHour | Game::Other => {
                self.options.columns.is_none()
                    && grid.size != CARD_SIZE
                    && !grid.cells.contains(&EMPTY)
            }
        };
        if is_bare_line && is_some_code {
            let fault =
                Fault::stray_row_ends(&grid.cells).unwrap_or(Fault::unknown_format(grid.cells[0]));
            return Err(fault.into());
        }
        check_has_room(grid, &self.marks, self.options)?;
        if let Some(sign) = self.grids.exit_sign.filter(|sign| sign.is_a_mark) {
            let fault = Fault::at(sign.in_line_with, "a mark stands outside the grid here");
            return Err(fault
                .hint("such a mark shows the exit only in Rush Hour")
                .into());
        }
        // Every cell of Hua Rong Dao's is accounted for, so there a stray separator can hide nothing.
        if let Some(field) = self.grids.empty_field
            && game != Game::HuaRongDao
        {
            let fault = Fault::at(field, "there is nothing between these two separators");
            return Err(fault
                .hint("write . for an empty cell, or take the column out")
                .into());
        }
        if pieces.is_empty() {
            return Err(Fault::at(grid.cells[0], "the board has no pieces").into());
        }
        Ok(())
    }

    fn no_goal(&self, pieces: &[Found<'a>]) -> Unread<'a> {
        let fault = Fault::at(self.grid().cells[0], "this grid has no goal")
            .hint("add an empty line, and a grid with the pieces that matter");
        let mut offers = Vec::new();
        if self.could_be_cars(pieces) {
            offers.push(Choice::Lanes(true));
        }
        offers.extend(targets(&likeliest_targets(pieces)));
        Unread::offering(fault, offers)
    }

    fn check_pieces_are_certain(&self, pieces: &[Found<'a>]) -> Result<(), Unread<'a>> {
        let grid = self.grid();
        if self.options.pieces.is_some() {
            return Ok(());
        }
        if let Some(Found { mark, .. }) = pieces.iter().find(|piece| !piece.is_connected(grid.size))
        {
            let question =
                format!("what the pieces are, since the cells of '{mark}' do not all touch");
            return Err(Unread::doubt(
                mark,
                &question,
                [Pieces::Mark, Pieces::Region, Pieces::Cell].map(Choice::Pieces),
            ));
        }
        // With one empty cell a larger piece can hardly move, so numbers that repeat may well be tiles.
        let empty_cells = grid
            .cells
            .iter()
            .filter(|cell| self.marks.terrain_of(cell) == Some(Terrain::Floor));
        if empty_cells.count() == 1
            && pieces.iter().all(|piece| piece.mark.parse::<u32>().is_ok())
            && let Some(Found { mark, .. }) = pieces.iter().find(|piece| piece.shape.len() > 1)
        {
            let question = format!("whether the cells marked {mark} are one piece, or tiles");
            return Err(Unread::doubt(
                mark,
                &question,
                [Pieces::Mark, Pieces::Cell].map(Choice::Pieces),
            ));
        }
        Ok(())
    }

    /// The 2x2 of Hua Rong Dao leaves at the bottom. Any other target is the largest piece, and needs an exit.
    fn way_out(&self, pieces: &mut [Found<'a>], game: Game) -> Result<Goal<'a>, Unread<'a>> {
        if game == Game::HuaRongDao {
            let exit = self.exit.unwrap_or(BoardExit::at(Direction::Down));
            let big = only_big(self.grid(), pieces)
                .map_err(|fault| Unread::offering(fault, targets(&likeliest_targets(pieces))))?;
            return Ok(Goal::Exit(big, exit));
        }
        let likeliest = likeliest_targets(pieces);
        let target = match (&self.options.target, &likeliest[..]) {
            (Some(mark), _) => self.piece_named(pieces, mark)?,
            (None, [one, other, ..]) if one.shape.len() == other.shape.len() => {
                let fault = Fault::at(
                    self.grid().cells[0],
                    "nothing tells which piece must get out",
                );
                return Err(Unread::offering(fault, targets(&likeliest)));
            }
            (None, _) => pieces
                .iter()
                .position(|piece| piece.first == likeliest[0].first)
                .expect("it is one of them"),
        };
        let mark = pieces[target].mark;
        let Some(exit) = self.exit else {
            let fault = Fault::at(mark, format!("nothing tells where '{mark}' must get out"));
            let fault = fault.hint("add --exit, or give --goal a grid");
            return Err(Unread::offering(fault, exits()));
        };
        pieces[target].is_named = true;
        Ok(Goal::Exit(target, exit))
    }

    fn piece_named(&self, pieces: &[Found<'a>], mark: &str) -> Reading<'a, usize> {
        let mut named = (0..pieces.len()).filter(|&piece| pieces[piece].mark == mark);
        match (named.next(), named.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(Fault::at(
                self.grid().cells[0],
                format!("--target: the board has no piece '{mark}'"),
            )),
            (_, Some(second)) => Err(Fault::at(
                pieces[second].mark,
                format!("--target: more than one piece has the mark '{mark}'"),
            )),
        }
    }
}

/// The largest first, and of those the capitals.
fn likeliest_targets<'p, 'a>(pieces: &'p [Found<'a>]) -> Vec<&'p Found<'a>> {
    let mut sorted: Vec<&Found> = pieces.iter().collect();
    sorted.sort_by_key(|piece| Reverse((piece.shape.len(), is_capital(piece.mark))));
    sorted
}

fn targets(pieces: &[&Found]) -> Vec<Choice> {
    pieces
        .iter()
        .map(|piece| Choice::Target(piece.mark.into()))
        .collect()
}

pub fn exits() -> [Choice; 4] {
    [
        Direction::Down,
        Direction::Right,
        Direction::Left,
        Direction::Up,
    ]
    .map(Choice::Exit)
}
