//! Puzzles in the course's two dialects: when a grid is in one, and the puzzle that it then gives.

use super::assemble::{assemble, position, with_lanes};
use super::conventions::exits;
use super::course::{DIGITS, SYMBOLS, respelled, spelling_of};
use super::goal::{BoardExit, aim_for_exit};
use super::pieces::{Found, piece_marked};
use super::standard_set::only_big;
use super::{notes, plain};
use crate::blocks::rules::{BlockRules, COURSE_SIZE};
use crate::family::{Choice, Notation, Plain, ReadOptions, Unread};
use crate::rules::{Direction, Position, Rules};
use crate::text::cutting::Grids;
use crate::text::grid::Grid;
use crate::text::{Dialect, Fault, Reading};

/// The symbol of the one piece that can be the target.
const BIG_SYMBOL: &str = "1";
/// A grid with no more strange cells than this is a course board with a typo.
const MOST_TYPOS: usize = 2;

pub struct CoursePuzzle {
    pub rules: BlockRules,
    pub start: Position,
    pub dialect: Dialect,
    pub notes: Vec<String>,
    pub plain: Plain,
}

/// `None` if the grids are in the user's own marks. A board of the course's with a typo is never another puzzle.
pub fn read<'a>(
    grids: &Grids<'a>,
    options: &ReadOptions,
) -> Result<Option<CoursePuzzle>, Unread<'a>> {
    let has_own_marks = options.pieces.is_some()
        || options.wall.is_some()
        || options
            .target
            .as_deref()
            .is_some_and(|target| target != BIG_SYMBOL);
    let dialect = match options.input_format {
        Some(Dialect::Letters) => return Ok(None),
        Some(dialect) => dialect,
        None if has_own_marks => return Ok(None),
        None if is_meant_as_symbols(grids, options) => Dialect::Symbols,
        None if is_meant_as_digits(grids, options) => Dialect::Digits,
        None => return ones_and_twos(grids, options),
    };
    let puzzle = read_as(dialect, grids, options);
    Ok(Some(puzzle.map_err(|fault| {
        Unread::offering(fault, exits_for(grids))
    })?))
}

/// Another exit is worth offering only where the one that is shown is the trouble.
fn exits_for(grids: &Grids) -> Vec<Choice> {
    grids.exit_sign.map_or(Vec::new(), |_| exits().into())
}

/// A grid of `1`, `2` and `.` alone is in symbols if it can be. Its marks may also be the numbers of two pieces, and
/// where they are spaced out as numbers are, that is as likely.
fn ones_and_twos<'a>(
    grids: &Grids<'a>,
    options: &ReadOptions,
) -> Result<Option<CoursePuzzle>, Unread<'a>> {
    let grid = &grids.start;
    let Ok(puzzle) = read_as(Dialect::Symbols, grids, options) else {
        return Ok(None);
    };
    if grids.is_separated
        && let Some(twos) = piece_marked(grid, "2")
            .filter(|twos| twos.shape.len() > 1 && twos.is_connected(grid.size))
    {
        let dialects = [Dialect::Symbols, Dialect::Letters].map(Choice::Dialect);
        return Err(Unread::doubt(
            twos.mark,
            "whether the cells marked 2 are singles, or one piece",
            dialects,
        ));
    }
    Ok(Some(puzzle))
}

/// Nobody chooses the two halves of a 1x2 piece as marks of their own.
fn is_meant_as_symbols(grids: &Grids, options: &ReadOptions) -> bool {
    let all_grids = || [&grids.start].into_iter().chain(&grids.goal);
    let cells = || all_grids().flat_map(|grid| &grid.cells);
    let typos = cells()
        .filter(|cell| SYMBOLS.symbol(cell, options.empty.as_deref()).is_none())
        .count();
    let has_pair = |halves: [&str; 2], way: Direction| {
        all_grids().any(|grid| {
            let next = |cell: usize| {
                grid.size
                    .offset(cell, way.offset())
                    .map(|next| grid.cells[next])
            };
            (0..grid.cells.len()).any(|cell| {
                grid.cells[cell] == halves[0]
                    && next(cell).is_some_and(|next| next.eq_ignore_ascii_case(halves[1]))
            })
        })
    };
    let has_wide = has_pair(["<", ">"], Direction::Right);
    let has_tall = has_pair(["^", "v"], Direction::Down);
    let is_lone = grids.goal.is_none() && !options.names_exit();
    if options.rush_hour && grids.goal.is_none() {
        return false;
    }
    let has_symbols = cells().any(|&cell| matches!(cell, "1" | "2" | "<" | "^"));
    let is_like_course_board = is_lone && has_symbols && grids.start.size == COURSE_SIZE;
    (typos <= MOST_TYPOS && (has_wide || has_tall || is_like_course_board))
        || (is_lone && has_wide && has_tall)
}

/// Whether at most one slip keeps a lone grid from being a puzzle in digits.
fn is_meant_as_digits(grids: &Grids, options: &ReadOptions) -> bool {
    let grid = &grids.start;
    let has_own_empty = options.empty.as_deref().is_some_and(|empty| empty != "0");
    let strange_cells = grid
        .cells
        .iter()
        .filter(|cell| DIGITS.symbol(cell, None).is_none())
        .count();
    if grids.goal.is_some() || has_own_empty || grid.size.columns != COURSE_SIZE.columns {
        return false;
    }
    if grid.size.rows != COURSE_SIZE.rows {
        return strange_cells == 0 && !options.names_exit();
    }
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
        pieces.is_ok_and(|pieces| only_big(grid, &pieces).is_ok())
    };
    (0..grid.cells.len()).any(|cell| (b'0'..=b'7').any(|meant| is_valid_with(cell, meant)))
}

fn read_as<'a>(
    dialect: Dialect,
    grids: &Grids<'a>,
    options: &ReadOptions,
) -> Reading<'a, CoursePuzzle> {
    let grid = &grids.start;
    let place = grid.cells[0];
    let empty = options.empty.as_deref();
    if options
        .target
        .as_deref()
        .is_some_and(|target| target != BIG_SYMBOL)
    {
        return Err(Fault::at(
            place,
            "in the course's dialects only the 2x2, which is 1, can be the target",
        ));
    }
    let mut symbols = spelling_of(dialect).symbols(&grid.cells, empty)?;
    if dialect == Dialect::Digits || (grids.goal.is_none() && options.exit.is_none()) {
        grid.check_size(COURSE_SIZE)?;
    }
    if dialect == Dialect::Digits {
        if let Some(goal) = &grids.goal {
            return Err(Fault::at(goal.cells[0], "a puzzle in digits is one board")
                .hint("a goal board needs the course's symbols"));
        }
        symbols = respelled(grid, &symbols)?;
    }
    let pieces = spelling_of(dialect).pieces(grid, symbols)?;
    let goal = if options.names_exit() {
        None
    } else {
        grids.goal.as_ref()
    };
    let exit = BoardExit::asked_or(options.exit, BoardExit::shown_by(grids));
    let (mut rules, mut start) = match goal {
        Some(goal) => with_goal(grid, pieces, goal, empty)?,
        None => with_exit(
            grids,
            pieces,
            exit.unwrap_or(BoardExit::at(Direction::Down)),
        )?,
    };
    let mut boards = rules.draw_start(dialect, &start);
    let mut notes = Vec::new();
    let own_exit = if goal.is_none() && !rules.has_course_goal() {
        exit
    } else {
        None
    };
    if let Some(exit) = own_exit {
        notes.push(format!(
            "read as Hua Rong Dao: the 2x2 must reach {}",
            notes::place_of(exit)
        ));
    } else if let Some(goal) = goal.and(rules.only_goal()) {
        boards = format!("{boards}\n{}", rules.draw(dialect, &goal));
    }
    if options.rush_hour {
        (rules, start) = with_lanes(&rules, &start).map_err(|cause| Fault::at(place, cause))?;
    }
    Ok(CoursePuzzle {
        rules,
        start,
        dialect,
        notes,
        plain: plain::of_course(dialect, &boards, own_exit, options),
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
    exit: BoardExit,
) -> Reading<'a, (BlockRules, Position)> {
    let grid = &grids.start;
    if let Some(sign) = grids.exit_sign.filter(|sign| sign.is_a_mark) {
        return Err(Fault::at(
            sign.in_line_with,
            "a mark stands outside the board here",
        ));
    }
    only_big(grid, &pieces)?;
    let (mut rules, start) = assemble(grid.size, Vec::new(), pieces, None);
    aim_for_exit(&mut rules, 0, exit).map_err(|cause| Fault::at(grid.cells[0], cause))?;
    Ok((rules, start))
}
