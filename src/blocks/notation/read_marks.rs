//! Puzzles in letters or any other marks: which game the grids show, and what each mark is.

use super::assemble::{assemble, with_lanes};
use super::empty::{EMPTY_HINT, EMPTY_MARKS, find_empty};
use super::goal::{BoardExit, aim_for_exit, aim_for_grid};
use super::grids::{Assumptions, Body, Grids, plain_rows};
use super::pieces::{Found, is_connected, terrain_of, whole_pieces};
use super::read_course::read_if_course;
use super::rush_hour::{could_be_rush_hour, read_if_rush_hour};
use super::standard_set::{ambiguity, check_one_big, standard_cuts};
use super::{notes, target};
use crate::blocks::marks::{EMPTY, Marks, is_capital};
use crate::blocks::rules::{BIG, BlockRules, COURSE_SIZE, Terrain};
use crate::family::Problem;
use crate::rules::{Direction, Position};
use crate::text::grid::{Grid, Spacing};
use crate::text::lines::has_spaces_only_between_walls;
use crate::text::{Dialect, Fault, Reading};

/// A tile puzzle with a slip in it has nearly as many numbered singles as cells.
const CELLS_SPOILED_BY_A_SLIP: usize = 3;
/// A grid with so many joined pieces of several cells is a board, and no chance text.
const PIECES_OF_A_BOARD: usize = 4;

const WAYS_TO_A_GOAL: &str = "if it is Rush Hour, add --rush-hour --target MARK; if its pieces slide any way, add a goal grid";
const LOOKS_LIKE_RUSH_HOUR: &str = "warning: this looks like Rush Hour, but here pieces slide any way; \
                                    --rush-hour keeps each to its own row or column";

/// Why a text was not read as a grid of marks.
pub enum Misreading<'a> {
    /// It is one, and this is what is wrong with it.
    Certain(Fault<'a>),
    /// It may have been meant for another dialect.
    Doubtful(Fault<'a>),
}

use Misreading::{Certain, Doubtful};

/// Reads plain rows of ASCII letters, in which each letter is one piece unless the board is plainly Hua Rong Dao.
pub fn read_letters<'a>(body: Body<'_, 'a>, assumptions: Assumptions<'a>) -> Reading<'a, Problem> {
    let (rows, goal_rows) = plain_rows(body)?;
    let mut grids = Grids::plain(
        letter_grid(&rows)?,
        goal_rows.as_deref().map(letter_grid).transpose()?,
        body,
    );
    grids.take_goal_from(assumptions.goal)?;
    interpret(grids, true, assumptions).map_err(|(Certain(fault) | Doubtful(fault))| fault)
}

/// Reads a grid of any marks, in any packaging.
pub fn read_marks<'a>(
    body: Body<'_, 'a>,
    assumptions: Assumptions<'a>,
) -> Result<Problem, Misreading<'a>> {
    let mut grids = Grids::of_marks(body).map_err(Doubtful)?;
    grids.take_goal_from(assumptions.goal).map_err(Doubtful)?;
    match read_if_course(&grids, assumptions) {
        Some(reading) => reading.map_err(Doubtful),
        None => interpret(grids, false, assumptions),
    }
}

fn letter_grid<'a>(rows: &[&'a str]) -> Reading<'a, Grid<'a>> {
    for row in rows {
        let is_cell = |c: char| {
            c.is_ascii_alphabetic()
                || ".#-".contains(c)
                || (c == ' ' && has_spaces_only_between_walls(row))
        };
        if let Some(at) = row.find(|c| !is_cell(c)) {
            let hint = if row[at..].starts_with(' ') {
                "put spaces between all cells or none; a comment starts with '# '"
            } else {
                "a letter grid has letters and . # -"
            };
            return Err(Fault::unknown_character(&row[at..]).hint(hint));
        }
    }
    Grid::read(rows, Spacing::Tight, None)
}

fn interpret<'a>(
    mut grids: Grids<'a>,
    is_letters: bool,
    assumptions: Assumptions<'a>,
) -> Result<Problem, Misreading<'a>> {
    if assumptions.names_exit() {
        grids.goal = None;
    }
    let mut marks = Marks::plain(grids.is_separated);
    match assumptions.empty {
        Some(empty) if grids.start.cells.contains(&empty) || empty == EMPTY => {
            marks.empty = empty.into()
        }
        Some(empty) => {
            return Err(Certain(Fault::at(
                grids.start.cells[0],
                format!("--empty: the board has no '{empty}'"),
            )));
        }
        None => find_empty(&grids.start, grids.goal.is_some(), &mut marks).map_err(Doubtful)?,
    }
    if grids.goal.is_none()
        && let Some(card) = read_if_rush_hour(&grids, &marks, assumptions)
    {
        return card.map_err(Certain);
    }
    if grids.has_outside_mark
        && let Some(sign) = grids.exit_sign
    {
        return Err(Doubtful(
            Fault::at(
                sign.in_line_with,
                "a mark stands outside the grid beside this row",
            )
            .hint("such a mark shows the exit only in Rush Hour; --exit does for any board"),
        ));
    }
    let (pieces, is_hua_rong) = cut_into_pieces(&grids, &marks, is_letters, assumptions)?;
    if pieces.is_empty() {
        return Err(Doubtful(Fault::at(
            grids.start.cells[0],
            "the board has no pieces",
        )));
    }
    if !is_hua_rong && let Some(field) = grids.empty_field {
        return Err(Certain(
            Fault::at(field, "there is nothing between these two separators")
                .hint("write . for an empty cell, or take the column out"),
        ));
    }

    let may_be_rush_hour =
        !assumptions.is_rush_hour && could_be_rush_hour(grids.start.size, &pieces);
    let has_exit = grids.goal.is_none()
        && (is_hua_rong || assumptions.names_exit() || grids.exit_sign.is_some());
    let mut notes = Vec::new();
    let (mut rules, mut start) = if has_exit {
        with_exit(&grids, pieces, marks, is_hua_rong, assumptions, &mut notes).map_err(Certain)?
    } else if grids.goal.is_none() && may_be_rush_hour && !assumptions.may_lack_goal {
        let fault = Fault::at(grids.start.cells[0], "this grid has no goal");
        return Err(Certain(fault.hint(WAYS_TO_A_GOAL)));
    } else {
        with_goal_grid(&mut grids, pieces, marks, &mut notes).map_err(Doubtful)?
    };
    notes.extend(notes::scattered_pieces(&rules));
    if may_be_rush_hour && !has_exit {
        notes.push(LOOKS_LIKE_RUSH_HOUR.into());
    }
    if assumptions.is_rush_hour {
        (rules, start) = with_lanes(&rules, &start)
            .map_err(|cause| Certain(Fault::at(grids.start.cells[0], cause)))?;
    }
    Ok(Problem {
        notes,
        ..Problem::new(rules, start, Dialect::Letters)
    })
}

/// The pieces of the start, and whether they make a lone board of Hua Rong Dao.
fn cut_into_pieces<'a>(
    grids: &Grids<'a>,
    marks: &Marks,
    is_letters: bool,
    assumptions: Assumptions,
) -> Result<(Vec<Found<'a>>, bool), Misreading<'a>> {
    let grid = &grids.start;
    let pieces = whole_pieces(grid, marks);
    let are_whole = pieces.iter().all(|piece| is_connected(&piece.shape));
    let has_goal = grids.goal.is_some() || assumptions.names_exit();
    let serves_as_letters = is_letters && (grids.goal.is_some() || assumptions.may_lack_goal);
    if !serves_as_letters {
        check_empty_cell(grid, marks, &pieces, has_goal)?;
    }

    let mut cuts = if grid.size == COURSE_SIZE {
        standard_cuts(grid, marks)
    } else {
        Vec::new()
    };
    let serves_as_it_is =
        is_letters && assumptions.may_lack_goal && !has_goal && (are_whole || cuts.len() != 1);
    let has_other_target = assumptions.target.is_some_and(|mark| {
        pieces
            .iter()
            .any(|piece| piece.mark == mark && *piece.shape != *BIG)
    });
    let is_lone_4x5 = grids.goal.is_none() && grid.size == COURSE_SIZE && !serves_as_it_is;
    let one_big = check_one_big(grid, &pieces);
    if cuts.len() == 1 && (is_lone_4x5 || (!is_letters && !are_whole)) {
        return Ok((cuts.remove(0), is_lone_4x5));
    }
    if is_lone_4x5
        && !(assumptions.target.is_some() && are_whole && (has_other_target || one_big.is_err()))
    {
        return match (one_big, &cuts[..]) {
            (Ok(()), _) => Ok((pieces, true)),
            (Err(_), [one, other]) => Err(Certain(ambiguity(one, other))),
            (Err(fault), _) => Err(Doubtful(fault)),
        };
    }
    if !is_letters {
        check_blocks(grid, &pieces, has_goal).map_err(Doubtful)?;
    }
    Ok((pieces, false))
}

/// On a board with no empty cell, some mark that we took for a piece is surely the empty one.
fn check_empty_cell<'a>(
    grid: &Grid<'a>,
    marks: &Marks,
    pieces: &[Found<'a>],
    has_goal: bool,
) -> Result<(), Misreading<'a>> {
    let is_room =
        |cell: &&str| matches!(marks.terrain_of(cell), Some(Terrain::Floor | Terrain::Door));
    if grid.cells.iter().any(is_room) {
        return Ok(());
    }
    let is_a_block = |piece: &&Found| piece.shape.len() > 1 && is_connected(&piece.shape);
    let blocks = pieces.iter().filter(is_a_block).count();
    let stray = pieces
        .iter()
        .find(|piece| !is_connected(&piece.shape))
        .or(pieces
            .iter()
            .find(|piece| !piece.mark.contains(char::is_alphanumeric)));
    let fault = Fault::at(
        stray.map_or(grid.cells[0], |piece| piece.mark),
        "the board has no empty cell that we know",
    )
    .hint(EMPTY_HINT);
    let has_big = pieces.iter().any(|piece| *piece.shape == *BIG);
    let is_a_board = blocks >= PIECES_OF_A_BOARD
        || (grid.size == COURSE_SIZE && has_big)
        || (has_goal && blocks > 0);
    Err(if is_a_board {
        Certain(fault)
    } else {
        Doubtful(fault)
    })
}

/// Almost any text is a grid of some marks, so this asks for more than letters must show.
fn check_blocks<'a>(grid: &Grid<'a>, pieces: &[Found<'a>], has_goal: bool) -> Reading<'a, ()> {
    let is_single = |piece: &Found| piece.shape.len() == 1;
    let numbered_singles = pieces
        .iter()
        .filter(|piece| is_single(piece) && piece.mark.parse::<u32>().is_ok())
        .count();
    if numbered_singles + CELLS_SPOILED_BY_A_SLIP >= grid.cells.len()
        || (!has_goal && pieces.iter().all(is_single))
    {
        return Err(Fault::at(
            grid.cells[0],
            "these look like numbered tiles, but are not each number once",
        ));
    }
    if !has_goal
        && let Some(piece) = pieces
            .iter()
            .find(|piece| grid.size.rows == 1 || !is_connected(&piece.shape))
    {
        return Err(Fault::at(
            piece.mark,
            format!(
                "the cells of '{}' are not one piece, and no goal grid follows",
                piece.mark
            ),
        ));
    }
    Ok(())
}

/// A capital means that very piece, unless several share it.
fn name_capitals(pieces: &mut [Found], is_also_named: impl Fn(&str) -> bool) {
    for index in 0..pieces.len() {
        let mark = pieces[index].mark;
        let is_alone = pieces.iter().filter(|piece| piece.mark == mark).count() == 1;
        pieces[index].is_named = is_alone && (is_capital(mark) || is_also_named(mark));
    }
}

fn with_exit<'a>(
    grids: &Grids<'a>,
    mut pieces: Vec<Found<'a>>,
    marks: Marks,
    is_hua_rong: bool,
    assumptions: Assumptions,
    notes: &mut Vec<String>,
) -> Reading<'a, (BlockRules, Position)> {
    let grid = &grids.start;
    let target = match assumptions.target {
        Some(mark) => target::piece_named(grid, &pieces, mark)?,
        None if is_hua_rong => pieces
            .iter()
            .position(|piece| *piece.shape == *BIG)
            .expect("it has one 2x2"),
        None => target::largest(grid, &pieces)?,
    };
    let Found { mark, first, .. } = pieces[target];
    let is_big = *pieces[target].shape == *BIG;
    let usual = (is_hua_rong && is_big).then_some(BoardExit {
        side: Direction::Down,
        lane: None,
    });
    let exit = BoardExit::asked_or_shown(assumptions.exit, grids).or(usual);
    if could_be_rush_hour(grid.size, &pieces)
        && exit.is_none_or(|exit| pieces[target].points(exit.side))
    {
        return Err(Fault::at(
            mark,
            "there are two readings: the pieces may keep to their lanes, or slide any way",
        )
        .hint("add --rush-hour, or else give --goal a board in place of --target and --exit"));
    }
    let exit = exit.ok_or_else(|| {
        Fault::at(mark, format!("nothing tells where '{mark}' must get out"))
            .hint("add --exit left, right, up or down")
    })?;
    if !is_hua_rong {
        name_capitals(&mut pieces, |other| other == mark);
    } else if !is_big {
        pieces[target].is_named = true;
    }

    let (mut rules, start) = assemble(grid.size, terrain_of(grid, &marks), pieces, Some(marks));
    let target = start
        .iter()
        .position(|&cell| cell == first)
        .expect("it is one of the pieces");
    aim_for_exit(&mut rules, target, exit).map_err(|cause| Fault::at(mark, cause))?;
    notes.push(notes::reading_with_exit(
        &rules,
        mark,
        exit.side,
        is_hua_rong,
    ));
    Ok((rules, start))
}

/// The goal may be missing, and then the puzzle has none.
fn with_goal_grid<'a>(
    grids: &mut Grids<'a>,
    mut pieces: Vec<Found<'a>>,
    marks: Marks,
    notes: &mut Vec<String>,
) -> Reading<'a, (BlockRules, Position)> {
    let grid = &grids.start;
    let mut terrain = terrain_of(grid, &marks);
    if let Some(goal) = &mut grids.goal {
        grid.check_same_size(goal)?;
        for (cell, mark) in goal.cells.iter_mut().enumerate() {
            let is_free_mark = (*mark == "?" || EMPTY_MARKS.contains(mark))
                && pieces.iter().all(|piece| piece.mark != *mark);
            match marks.terrain_of(mark) {
                None if is_free_mark => *mark = EMPTY,
                None | Some(Terrain::Floor) => {}
                // The start cannot show a door that a piece is standing in.
                Some(Terrain::Door) if is_capital(grid.cells[cell]) => {
                    terrain[cell] = Terrain::Door
                }
                Some(shown) if shown == terrain[cell] => {}
                Some(_) => return Err(Fault::at(mark, format!("the start has no '{mark}' here"))),
            }
        }
    }
    // A mark with no case means that very piece only where the goal names it.
    let is_in_goal = |mark: &str| {
        grids
            .goal
            .as_ref()
            .is_some_and(|goal| goal.cells.contains(&mark))
    };
    name_capitals(&mut pieces, |mark| {
        !mark.starts_with(char::is_lowercase) && is_in_goal(mark)
    });
    let (mut rules, start) = assemble(grid.size, terrain, pieces, Some(marks));
    let marks = rules.marks.clone().expect("it was read from marks");
    if let Some(goal) = &grids.goal {
        aim_for_grid(&mut rules, &marks, goal)?;
        notes.extend(notes::reading_with_goal(&rules, &start, grid, goal));
    }
    Ok((rules, start))
}
