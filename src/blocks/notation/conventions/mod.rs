//! Filling in what the user has left open of a grid in their own marks, by the conventions of `docs/formats.md`.

mod rush_hour;
mod way_out;

pub use rush_hour::is_a_card;
pub use way_out::exits;

use super::exact::{Goal, Settings};
use super::goal::BoardExit;
use super::pieces::{Found, pieces_by};
use super::standard_set::{Names, ambiguity, only_big, standard_cuts};
use super::terrain_marks::{check_has_room, find_empty};
use super::{likeness, ring};
use crate::blocks::marks::{EMPTY, Marks};
use crate::blocks::rules::{CARD_SIZE, COURSE_SIZE, Terrain};
use crate::family::{Choice, Pieces, ReadOptions, Unread};
use crate::text::Fault;
use crate::text::cutting::Grids;
use crate::text::grid::Grid;
use way_out::{likeliest_targets, targets};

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
}
