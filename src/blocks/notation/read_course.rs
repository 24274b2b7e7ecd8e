//! Puzzles in the course's two dialects.

use super::assemble::{assemble, position, with_lanes};
use super::course::{DIGITS, SYMBOLS, Spelling, respelled};
use super::goal::{BoardExit, aim_for_exit, edge_name};
use super::grids::{Assumptions, Body, Grids, plain_rows};
use super::pieces::Found;
use crate::blocks::rules::{BIG, BlockRules, COURSE_SIZE};
use crate::family::Problem;
use crate::rules::{Direction, Position, Rules};
use crate::text::grid::{Grid, Spacing};
use crate::text::{Dialect, Fault, Reading};

/// The symbol of the one piece that can be the target.
const BIG_SYMBOL: &str = "1";
/// A grid with no more strange cells than this is a course board with a typo.
const MOST_TYPOS: usize = 2;

fn spelling_of(dialect: Dialect) -> &'static Spelling {
    if dialect == Dialect::Digits {
        &DIGITS
    } else {
        &SYMBOLS
    }
}

/// Whether the flags leave room for a dialect. The others are about marks that name pieces.
pub fn suits(dialect: Dialect, assumptions: Assumptions) -> bool {
    let has_own_marks =
        assumptions.goal.is_some() || assumptions.empty.is_some_and(|empty| empty != "0");
    assumptions.target.is_none_or(|target| target == BIG_SYMBOL)
        && !(dialect == Dialect::Digits && has_own_marks)
}

/// Reads plain rows of symbols or digits.
pub fn read_course<'a>(
    dialect: Dialect,
    body: Body<'_, 'a>,
    assumptions: Assumptions<'a>,
) -> Reading<'a, Problem> {
    let (rows, goal_rows) = plain_rows(body)?;
    let has_any_size = dialect == Dialect::Symbols
        && (goal_rows.is_some() || assumptions.goal.is_some() || assumptions.exit.is_some());
    let grid_of = |rows: &[&'a str], size| {
        spelling_of(dialect).check_alphabet(rows, assumptions.empty)?;
        Grid::read(rows, Spacing::Loose, size)
    };
    let start = grid_of(
        &rows,
        if has_any_size {
            None
        } else {
            Some(COURSE_SIZE)
        },
    )?;
    let goal = goal_rows.map(|rows| grid_of(&rows, None)).transpose()?;
    let mut grids = Grids::plain(start, goal, body);
    grids.take_goal_from(assumptions.goal)?;
    puzzle(dialect, &grids, assumptions)
}

/// A board of the course's is read as one in any packaging, and one with a typo is never another puzzle.
/// `None` if the grids are neither.
pub fn read_if_course<'a>(
    grids: &Grids<'a>,
    assumptions: Assumptions<'a>,
) -> Option<Reading<'a, Problem>> {
    let cells: Vec<&str> = grids
        .start
        .cells
        .iter()
        .chain(grids.goal.iter().flat_map(|goal| &goal.cells))
        .copied()
        .collect();
    let strangers = cells
        .iter()
        .filter(|cell| SYMBOLS.symbol(cell, assumptions.empty).is_none())
        .count();
    let has_symbols = cells
        .iter()
        .any(|cell| matches!(*cell, "1" | "2" | "<" | "^"));
    let is_a_card = assumptions.is_rush_hour && grids.goal.is_none();
    let dialect = if strangers <= MOST_TYPOS && has_symbols && !is_a_card {
        Dialect::Symbols
    } else if is_near_digits(&grids.start) {
        Dialect::Digits
    } else {
        return None;
    };
    if !suits(dialect, assumptions) {
        return None;
    }
    Some(puzzle(dialect, grids, assumptions))
}

/// Whether at most one slip keeps a grid from being a puzzle in digits.
fn is_near_digits(grid: &Grid) -> bool {
    let is_valid_with = |cell: usize, meant: u8| {
        // A digit beyond the course's is one slip, however many cells its piece covers.
        let slip = grid.cells[cell];
        let is_mended = |index: usize| {
            index == cell || (grid.cells[index] == slip && matches!(slip, "8" | "9"))
        };
        let digit = |index: usize| {
            if is_mended(index) {
                Some(meant)
            } else {
                DIGITS.symbol(grid.cells[index], None)
            }
        };
        let Some(digits) = (0..grid.cells.len())
            .map(digit)
            .collect::<Option<Vec<u8>>>()
        else {
            return false;
        };
        let pieces = respelled(grid, &digits).and_then(|symbols| DIGITS.pieces(grid, symbols));
        pieces.is_ok_and(|pieces| check_one_big(grid, &pieces).is_ok())
    };
    grid.size == COURSE_SIZE
        && (0..grid.cells.len()).any(|cell| (b'0'..=b'7').any(|meant| is_valid_with(cell, meant)))
}

fn puzzle<'a>(
    dialect: Dialect,
    grids: &Grids<'a>,
    assumptions: Assumptions<'a>,
) -> Reading<'a, Problem> {
    let grid = &grids.start;
    let spelling = spelling_of(dialect);
    let mut symbols = spelling.symbols(&grid.cells, assumptions.empty)?;
    if dialect == Dialect::Digits {
        if let Some(goal) = &grids.goal {
            return Err(Fault::at(goal.cells[0], "a puzzle in digits is one board")
                .hint("a goal board needs the course's symbols"));
        }
        symbols = respelled(grid, &symbols)?;
    }
    let pieces = spelling.pieces(grid, symbols)?;
    let mut notes = Vec::new();
    let (mut rules, mut start) = match &grids.goal {
        Some(goal) if !assumptions.names_exit() => {
            with_goal(grid, pieces, goal, assumptions.empty)?
        }
        _ => with_exit(grids, pieces, assumptions.exit, &mut notes)?,
    };
    if assumptions.is_rush_hour {
        (rules, start) =
            with_lanes(&rules, &start).map_err(|cause| Fault::at(grid.cells[0], cause))?;
    }
    Ok(Problem {
        notes,
        ..Problem::new(rules, start, dialect)
    })
}

fn with_goal<'a>(
    grid: &Grid<'a>,
    pieces: Vec<Found>,
    goal: &Grid<'a>,
    empty: Option<&str>,
) -> Reading<'a, (BlockRules, Position)> {
    grid.check_same_size(goal)?;
    if pieces.is_empty() {
        return Err(Fault::at(grid.cells[0], "the board has no pieces"));
    }
    let (mut rules, start) = assemble(grid.size, Vec::new(), pieces, None);
    let found = SYMBOLS.pieces(goal, SYMBOLS.symbols(&goal.cells, empty)?)?;
    let goal = rules.canonical(&position(&rules, &start, goal, &found, "the goal")?);
    for kind in &mut rules.kinds {
        kind.goals = goal[kind.pieces.clone()].to_vec();
    }
    Ok((rules, start))
}

/// Without a goal board, the one 2x2 must get to the exit.
fn with_exit<'a>(
    grids: &Grids<'a>,
    pieces: Vec<Found<'a>>,
    side: Option<Direction>,
    notes: &mut Vec<String>,
) -> Reading<'a, (BlockRules, Position)> {
    let grid = &grids.start;
    if side.is_none() {
        let rows: Vec<Vec<&str>> = grid
            .cells
            .chunks(grid.size.columns)
            .map(<[_]>::to_vec)
            .collect();
        Grid::of_cells(&rows, Some(COURSE_SIZE))?;
    }
    if grids.has_outside_mark {
        return Err(Fault::at(
            grids.exit_sign.map_or("", |sign| sign.in_line_with),
            "a mark stands outside the board here",
        ));
    }
    check_one_big(grid, &pieces)?;
    let (mut rules, start) = assemble(grid.size, Vec::new(), pieces, None);
    let exit = BoardExit::asked_or_shown(side, grids).unwrap_or(BoardExit {
        side: Direction::Down,
        lane: None,
    });
    aim_for_exit(&mut rules, 0, exit).map_err(|cause| Fault::at(grid.cells[0], cause))?;
    if !rules.has_course_goal() {
        notes.push(format!(
            "read as Hua Rong Dao: the 2x2 must reach the {} edge",
            edge_name(exit.side)
        ));
    }
    Ok((rules, start))
}

fn check_one_big<'a>(grid: &Grid<'a>, pieces: &[Found]) -> Reading<'a, ()> {
    let mut bigs = pieces.iter().filter(|piece| *piece.shape == *BIG);
    if bigs.next().is_none() {
        return Err(Fault::at(
            grid.cells[0],
            "the board has no 2x2 piece, and no goal board follows",
        )
        .hint(SYMBOLS.piece_hints[0]));
    }
    match bigs.next() {
        Some(second) => Err(
            Fault::at(grid.cells[usize::from(second.first)], "a second 2x2 piece")
                .hint("without a goal board there is exactly one"),
        ),
        None => Ok(()),
    }
}
