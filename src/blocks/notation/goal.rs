//! A puzzle's goal: the pieces that a goal grid shows, or one piece at an exit.

use super::assemble::{misfit, pieces_on};
use super::grids::Grids;
use crate::blocks::marks::Marks;
use crate::blocks::rules::{BlockRules, Terrain};
use crate::rules::{Direction, Size};
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};
use std::ops::Range;

/// The way out.
#[derive(Clone, Copy, PartialEq)]
pub struct BoardExit {
    pub side: Direction,
    /// The first row or column of the opening, where that is known.
    pub lane: Option<usize>,
}

impl BoardExit {
    /// The side that the user has named, or else the one that a sign shows.
    pub fn asked_or_shown(side: Option<Direction>, grids: &Grids) -> Option<BoardExit> {
        let shown = grids.exit_sign.map(|sign| {
            let exit = BoardExit {
                side: sign.side,
                lane: None,
            };
            BoardExit {
                lane: Some(exit.lane_of(grids.start.row_and_column_at(sign.in_line_with))),
                ..exit
            }
        });
        match side {
            Some(side) if shown.is_none_or(|shown| shown.side != side) => {
                Some(BoardExit { side, lane: None })
            }
            _ => shown,
        }
    }

    /// The row or the column of a cell, whichever leads to this side.
    pub fn lane_of(self, (row, column): (usize, usize)) -> usize {
        match self.side {
            Direction::Left | Direction::Right => row,
            Direction::Up | Direction::Down => column,
        }
    }
}

pub fn edge_name(side: Direction) -> &'static str {
    match side {
        Direction::Up => "top",
        Direction::Left => "left",
        Direction::Right => "right",
        Direction::Down => "bottom",
    }
}

pub fn aim_for_grid<'a>(rules: &mut BlockRules, marks: &Marks, goal: &Grid<'a>) -> Reading<'a, ()> {
    for piece in pieces_on(rules, marks, goal) {
        let fault = |problem: &str| {
            Err(Fault::at(
                piece.mark,
                format!("the goal's piece '{}' {problem}", piece.mark),
            ))
        };
        let Some(namesake) = marks.piece_with(piece.mark) else {
            return fault("is not in the start");
        };
        let kind = rules
            .kinds
            .partition_point(|kind| kind.pieces.end <= namesake);
        if rules.kinds[kind].shape != piece.shape {
            return fault("has another shape than in the start");
        }
        if !rules.fits(&rules.kinds[kind], piece.first.into()) {
            return fault(misfit(rules));
        }
        rules.kinds[kind].goals.push(piece.first);
        rules.kinds[kind].goals.sort_unstable();
    }
    Ok(())
}

/// Makes the goal that of bringing a piece, which is the only one of its kind, to an edge: in the exit's lane,
/// or else at the middle. A row or a column that is all wall is a frame, and the edge is inside it.
pub fn aim_for_exit(rules: &mut BlockRules, target: usize, exit: BoardExit) -> Result<(), String> {
    let index = rules
        .kinds
        .partition_point(|kind| kind.pieces.end <= target);
    let (extent, first_column) = rules.kinds[index].extent();
    let (rows, columns) = inside_walls(rules);
    let edge = edge_name(exit.side);
    let across = |span: &Range<usize>, length: usize| match exit.lane {
        Some(lane) => Ok(lane),
        None if (span.len() - length).is_multiple_of(2) => {
            Ok(span.start + (span.len() - length) / 2)
        }
        None => Err(format!(
            "the target has no middle place at the {edge} edge; give --goal a board that shows where it must go"
        )),
    };
    let (top, left) = match exit.side {
        Direction::Up => (rows.start, across(&columns, extent.columns)?),
        Direction::Down => (rows.end - extent.rows, across(&columns, extent.columns)?),
        Direction::Left => (across(&rows, extent.rows)?, columns.start),
        Direction::Right => (across(&rows, extent.rows)?, columns.end - extent.columns),
    };
    let goal = top * rules.size.columns + left + first_column;
    if left + extent.columns > rules.size.columns || !rules.fits(&rules.kinds[index], goal) {
        return Err(format!(
            "the target cannot stand at the exit on the {edge} edge: a wall or a door is in the way; --exit names another"
        ));
    }
    rules.kinds[index].goals = vec![goal as u16];
    if let Some(marks) = &mut rules.marks {
        marks.implies_goal = true;
    }
    Ok(())
}

/// The rows and the columns that have anything but wall in them.
fn inside_walls(rules: &BlockRules) -> (Range<usize>, Range<usize>) {
    let open = (0..rules.size.cells()).filter(|&cell| rules.terrain(cell) != Terrain::Wall);
    let (rows, columns): (Vec<usize>, Vec<usize>) =
        open.map(|cell| rules.size.row_and_column(cell)).unzip();
    let span = |lines: Vec<usize>| {
        *lines.iter().min().unwrap_or(&0)..lines.iter().max().map_or(0, |last| last + 1)
    };
    (span(rows), span(columns))
}

/// The one opening in a ring of walls round the grid.
pub fn gap_in_walls(grid: &Grid, marks: &Marks) -> Option<BoardExit> {
    let Size { rows, columns } = grid.size;
    let mut gaps = Vec::new();
    for (cell, mark) in grid.cells.iter().enumerate() {
        let (row, column) = grid.size.row_and_column(cell);
        let sides = [
            (row == 0, Direction::Up),
            (column == 0, Direction::Left),
            (column + 1 == columns, Direction::Right),
            (row + 1 == rows, Direction::Down),
        ];
        for (is_on_side, side) in sides {
            if is_on_side && marks.terrain_of(mark) != Some(Terrain::Wall) {
                let exit = BoardExit { side, lane: None };
                gaps.push(BoardExit {
                    side,
                    lane: Some(exit.lane_of((row, column))),
                });
            }
        }
    }
    match gaps[..] {
        [only] => Some(only),
        _ => None,
    }
}
