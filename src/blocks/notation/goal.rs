//! A puzzle's goal: the pieces that a goal grid shows, or one piece at an exit.

use super::assemble::misfit;
use super::pieces::{Found, cells_by_mark, piece_of, tilings};
use crate::blocks::marks::Marks;
use crate::blocks::rules::{BlockRules, Kind, Terrain};
use crate::rules::Direction;
use crate::text::cutting::Grids;
use crate::text::grid::Grid;
use crate::text::{Fault, Reading, is_within};
use std::ops::Range;

/// The way out.
#[derive(Clone, Copy, PartialEq)]
pub struct BoardExit {
    pub side: Direction,
    /// The first row or column of the opening and how many it has, where the board shows that.
    gap: Option<(usize, usize)>,
}

impl BoardExit {
    /// An exit of which only the side is known.
    pub fn at(side: Direction) -> BoardExit {
        BoardExit { side, gap: None }
    }

    pub fn gap(side: Direction, first_lane: usize, width: usize) -> BoardExit {
        BoardExit {
            side,
            gap: Some((first_lane, width)),
        }
    }

    /// The one that a gap in a frame shows, or a mark beside the grid.
    pub fn shown_by(grids: &Grids) -> Option<BoardExit> {
        let sign = grids.exit_sign?;
        let grid = &grids.start;
        let in_line: Vec<usize> = (0..grid.cells.len())
            .filter(|&cell| is_within(grid.cells[cell], sign.in_line_with))
            .collect();
        let (row, column) = grid
            .size
            .row_and_column(in_line.first().copied().unwrap_or(0));
        Some(match sign.side {
            Direction::Left | Direction::Right => BoardExit::gap(sign.side, row, sign.rows),
            Direction::Up | Direction::Down => BoardExit::gap(sign.side, column, in_line.len()),
        })
    }

    pub fn lanes(self) -> Option<Range<usize>> {
        self.gap.map(|(first, width)| first..first + width)
    }

    /// The side that the user has named wins over an exit that is shown on another.
    pub fn asked_or(side: Option<Direction>, shown: Option<BoardExit>) -> Option<BoardExit> {
        match side {
            Some(side) if shown.is_none_or(|shown| shown.side != side) => Some(BoardExit::at(side)),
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

/// The pieces that a goal shows. The cells of a mark that several pieces share must make some of those in just one way.
fn pieces_of_goal<'a>(
    rules: &BlockRules,
    marks: &Marks,
    goal: &Grid<'a>,
) -> Reading<'a, Vec<Found<'a>>> {
    let mut pieces = Vec::new();
    for (mark, cells) in cells_by_mark(goal, marks) {
        let mut ways = tilings(goal, &cells, &rules.shapes_marked(mark));
        if ways.len() > 1 {
            let cause = format!(
                "the cells of '{mark}' in the goal can be cut into its pieces in more than one way"
            );
            return Err(Fault::ambiguity(mark, cause)
                .hint("give pieces of different shapes different marks"));
        }
        pieces.extend(ways.pop().unwrap_or_else(|| vec![piece_of(goal, &cells)]));
    }
    Ok(pieces)
}

pub fn aim_for_grid<'a>(rules: &mut BlockRules, goal: &Grid<'a>) -> Reading<'a, ()> {
    let marks = &rules.marks.clone().expect("it was read from marks");
    let pieces = pieces_of_goal(rules, marks, goal)?;
    for piece in &pieces {
        let fault = |problem: &str| {
            Err(Fault::at(
                piece.mark,
                format!("the goal's piece '{}' {problem}", piece.mark),
            ))
        };
        let has_mark = |kind: &Kind| {
            marks.pieces[kind.pieces.clone()]
                .iter()
                .any(|mark| mark == piece.mark)
        };
        let Some(index) = rules
            .kinds
            .iter()
            .position(|kind| has_mark(kind) && kind.shape == piece.shape)
        else {
            if marks.piece_with(piece.mark).is_none() {
                return fault("is not in the start");
            }
            return fault("has another shape than in the start");
        };
        let has_doors = rules.terrain.contains(&Terrain::Door);
        let kind = &mut rules.kinds[index];
        // The only piece that the goal shows is the target.
        kind.opens_doors |= has_doors && pieces.len() == 1 && kind.pieces.len() == 1;
        if kind.goals.len() == kind.pieces.len() {
            return fault("is there more often than in the start");
        }
        kind.goals.push(piece.first);
        kind.goals.sort_unstable();
        if !rules.fits(&rules.kinds[index], piece.first.into()) {
            return fault(misfit(rules));
        }
    }
    Ok(())
}

/// Makes the goal that of bringing a piece, which is the only one of its kind, to an edge: in the exit's lane,
/// or else at the middle. A row or a column that is all wall is a frame, and the edge is inside it.
pub fn aim_for_exit(rules: &mut BlockRules, target: usize, exit: BoardExit) -> Result<(), String> {
    let index = rules
        .kinds
        .partition_point(|kind| kind.pieces.end <= target);
    rules.kinds[index].opens_doors |= rules.terrain.contains(&Terrain::Door);
    let (extent, first_column) = rules.kinds[index].extent();
    let (rows, columns) = inside_walls(rules);
    let edge = edge_name(exit.side);
    let across = |span: &Range<usize>, length: usize| match exit.lanes() {
        Some(lanes) if lanes.len() != length => Err(format!(
            "the gap in the {edge} edge is not as wide as the target; redraw it, or add a goal grid"
        )),
        Some(lanes) => Ok(lanes.start),
        None if (span.len() - length).is_multiple_of(2) => {
            Ok(span.start + (span.len() - length) / 2)
        }
        None => Err(format!(
            "the target has no middle place at the {edge} edge; give --goal a grid that shows where it must go"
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
            "the target cannot stand at the exit on the {edge} edge: a wall is in the way"
        ));
    }
    rules.kinds[index].goals = vec![goal as u16];
    rules.exit_side = Some(exit.side);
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
