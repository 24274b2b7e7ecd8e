//! Whether some grids are tiles, and the puzzle that they then give.

use super::boards::{permutation, position_of_size, value};
use crate::family::{Choice, Notation, Plain, Problem, ReadOptions, Unread};
use crate::rules::Size;
use crate::text::cutting::Grids;
use crate::text::grid::Grid;
use crate::text::{Dialect, Fault, one_line};
use crate::tiles::rules::{StandardGoal, TileRules};
use std::collections::BTreeMap;

/// A slip among tiles leaves this many cells that are no number of their own: the blank, and two that are alike.
const CELLS_SPOILED_BY_A_SLIP: usize = 3;
const FEWEST_CELLS: usize = 4;
/// Digits can be run together only while every tile has one.
const MOST_TILES_RUN_TOGETHER: usize = 10;

/// The goal of tiles where no board and no flag gives one.
#[derive(Clone, Copy, PartialEq)]
pub enum ImpliedGoal {
    Usual,
    /// The file begins as those of a well-known generator do, whose goal is the snail.
    OfGenerator,
    /// It is an instance file of one course, whose goal has the blank first.
    OfInstance,
}

impl ImpliedGoal {
    pub fn of(source: &str) -> ImpliedGoal {
        match source.trim_start().lines().next().map(str::trim_end) {
            Some("# This puzzle is solvable" | "# This puzzle is unsolvable") => {
                ImpliedGoal::OfGenerator
            }
            _ => ImpliedGoal::Usual,
        }
    }
}

/// Numbers that each come once are tiles. So are numbers one slip away from that, unless a goal makes blocks of them.
pub fn are_tiles(grids: &Grids, options: &ReadOptions) -> bool {
    let cells = &grids.start.cells;
    let empty = options.empty.as_deref();
    if options.flag_for_blocks().is_some() || cells.len() < FEWEST_CELLS {
        return false;
    }
    if grids.start.blank_at.is_some()
        || permutation(cells, empty).is_ok()
        || halves(&grids.start, options).is_some()
    {
        return true;
    }
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for cell in cells
        .iter()
        .filter(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
    {
        *counts.entry(cell).or_default() += 1;
    }
    let numbers: usize = counts.values().sum();
    let tiles = counts.values().filter(|&&count| count == 1).count();
    let is_near_tiles = 2 * numbers > cells.len()
        && cells.len() - tiles <= CELLS_SPOILED_BY_A_SLIP
        && (grids.is_separated || cells.len() <= MOST_TILES_RUN_TOGETHER);
    let has_blank = cells.iter().any(|cell| value(cell, empty) == Some(0));
    is_near_tiles && (grids.goal.is_none() || !has_blank)
}

/// A start and a goal with no empty line between them show by each holding every tile.
pub fn halves<'a>(grid: &Grid<'a>, options: &ReadOptions) -> Option<(Grid<'a>, Grid<'a>)> {
    let (upper, lower) = grid.cells.split_at(grid.cells.len() / 2);
    let is_a_board = |cells: &[&str]| {
        cells.len() >= FEWEST_CELLS && permutation(cells, options.empty.as_deref()).is_ok()
    };
    if !grid.size.rows.is_multiple_of(2) || !is_a_board(upper) || !is_a_board(lower) {
        return None;
    }
    let size = Size {
        rows: grid.size.rows / 2,
        ..grid.size
    };
    Some((
        Grid::new(size, upper.to_vec()),
        Grid::new(size, lower.to_vec()),
    ))
}

pub fn read<'a>(
    grids: &Grids<'a>,
    implied: ImpliedGoal,
    options: &ReadOptions,
) -> Result<Problem, Unread<'a>> {
    let size = grids.start.size;
    let position = |grid: &Grid<'a>| {
        position_of_size(grid, size, options.empty.as_deref())
            .map_err(|fault| Unread::offering(fault, offers(grids)))
    };
    let start = position(&grids.start)?;
    if options.has_exit_goal() {
        return Err(Fault::at(
            grids.start.cells[0],
            "a goal for tiles is last, first, snail or a board",
        )
        .into());
    }
    let named_goal = options.goal.as_deref().and_then(StandardGoal::named);
    let (goal, assumed_goal) = match (named_goal, &grids.goal, implied) {
        (Some(goal), _, _) => (goal.position(size), None),
        (None, Some(grid), _) => (position(grid)?, None),
        (None, None, ImpliedGoal::OfInstance) => (StandardGoal::First.position(size), None),
        (None, None, ImpliedGoal::OfGenerator) => (
            StandardGoal::Snail.position(size),
            Some("snail (the first line is that of a generator which uses it)"),
        ),
        (None, None, ImpliedGoal::Usual) => (
            StandardGoal::Last.position(size),
            Some("last (the blank at the end)"),
        ),
    };
    let mut rules = TileRules::new(size, goal);
    rules.wraps = options.wrap || options.free_shifts;
    rules.free_shifts = options.free_shifts;
    let [start_line, goal_line] =
        [&start, &rules.goal].map(|board| one_line(&rules.draw_start(Dialect::Tiles, board)));
    let plain = Plain {
        boards: format!("{start_line}//{goal_line}"),
        options: ReadOptions {
            input_format: Some(Dialect::Tiles),
            wrap: rules.wraps,
            free_shifts: rules.free_shifts,
            ..ReadOptions::default()
        },
    };
    Ok(Problem {
        assumed_goal,
        plain: Some(plain),
        ..Problem::new(rules, start, Dialect::Tiles)
    })
}

/// The one cell that is no tile may be the blank, and with a goal the numbers may name blocks.
fn offers(grids: &Grids) -> Vec<Choice> {
    let cells = &grids.start.cells;
    let mut choices = Vec::new();
    if let Some(&cell) = cells
        .iter()
        .find(|cell| value(cell, None).is_none_or(|tile| tile >= cells.len()))
    {
        choices.push(Choice::Empty(cell.into()));
    }
    if grids.goal.is_some() {
        choices.push(Choice::Dialect(Dialect::Letters));
    }
    choices
}
