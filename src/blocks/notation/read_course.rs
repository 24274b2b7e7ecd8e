//! Puzzles in the course's two dialects.

use super::assemble::{assemble, position, with_lanes};
use super::assumptions::Assumptions;
use super::course::{DIGITS, SYMBOLS, respelled, spelling_of};
use super::goal::{BoardExit, aim_for_exit, edge_name};
use super::grids::Grids;
use super::pieces::Found;
use crate::blocks::rules::{BIG, BlockRules, COURSE_SIZE};
use crate::family::Problem;
use crate::rules::{Direction, Position, Rules};
use crate::text::grid::Grid;
use crate::text::{Dialect, Fault, Reading};

/// The symbol of the one piece that can be the target.
const BIG_SYMBOL: &str = "1";
/// A grid with no more strange cells than this is a course board with a typo.
const MOST_TYPOS: usize = 2;

/// The course's dialect that the grids are in, if any. A board of the course's with a typo is never another puzzle.
pub fn dialect_of(grids: &Grids, assumptions: Assumptions) -> Option<Dialect> {
    match assumptions.dialect {
        Some(Dialect::Letters) => return None,
        Some(forced) => return Some(forced),
        None => {}
    }
    // These flags are about marks that name pieces.
    if assumptions.pieces.is_some()
        || assumptions
            .target
            .is_some_and(|target| target != BIG_SYMBOL)
    {
        return None;
    }
    let goal_cells = grids.goal.iter().flat_map(|goal| &goal.cells);
    let cells: Vec<&str> = grids
        .start
        .cells
        .iter()
        .chain(goal_cells)
        .copied()
        .collect();
    let typos = cells
        .iter()
        .filter(|cell| SYMBOLS.symbol(cell, assumptions.empty).is_none())
        .count();
    let has_symbols = cells
        .iter()
        .any(|cell| matches!(*cell, "1" | "2" | "<" | "^"));
    let is_a_card = assumptions.rush_hour == Some(true) && grids.goal.is_none();
    // Nobody chooses all four halves of the 1x2 pieces as marks of their own, so with those any number are typos.
    let has_halves = ["<", ">", "^", "v"].iter().all(|half| cells.contains(half));
    let is_plain_board = has_halves && grids.goal.is_none() && !assumptions.names_exit();
    if ((typos <= MOST_TYPOS && has_symbols) || is_plain_board) && !is_a_card {
        return Some(Dialect::Symbols);
    }
    let has_own_marks =
        assumptions.goal.is_some() || assumptions.empty.is_some_and(|empty| empty != "0");
    let grid = &grids.start;
    let has_wrong_height = grid.size.columns == COURSE_SIZE.columns
        && grid.size.rows != COURSE_SIZE.rows
        && grids.goal.is_none()
        && !assumptions.names_exit()
        && grid
            .cells
            .iter()
            .all(|cell| DIGITS.symbol(cell, None).is_some());
    (!has_own_marks && (has_wrong_height || is_near_digits(grid))).then_some(Dialect::Digits)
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

pub fn read<'a>(
    dialect: Dialect,
    grids: &Grids<'a>,
    assumptions: Assumptions<'a>,
) -> Reading<'a, Problem> {
    let grid = &grids.start;
    let spelling = spelling_of(dialect);
    if assumptions
        .target
        .is_some_and(|target| target != BIG_SYMBOL)
    {
        return Err(Fault::at(
            grid.cells[0],
            "in the course's dialects only the 2x2 can be the target, as --target 1",
        ));
    }
    let mut symbols = spelling.symbols(&grid.cells, assumptions.empty)?;
    let needs_course_size =
        dialect == Dialect::Digits || (grids.goal.is_none() && assumptions.exit.is_none());
    if needs_course_size {
        let rows: Vec<Vec<&str>> = grid
            .cells
            .chunks(grid.size.columns)
            .map(<[_]>::to_vec)
            .collect();
        Grid::of_cells(&rows, Some(COURSE_SIZE))?;
    }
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
    if assumptions.rush_hour == Some(true) {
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
    if grids.has_outside_mark {
        return Err(Fault::at(
            grids.exit_sign.map_or("", |sign| sign.in_line_with),
            "a mark stands outside the board here",
        ));
    }
    check_one_big(grid, &pieces)?;
    let (mut rules, start) = assemble(grid.size, Vec::new(), pieces, None);
    let exit = BoardExit::asked_or(side, BoardExit::shown_by(grids))
        .unwrap_or(BoardExit::at(Direction::Down));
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
