//! A ring of one mark round a grid. It is the wall, whatever its mark, and with one gap in it it is a frame.

use super::goal::BoardExit;
use crate::blocks::marks::{DOOR, EMPTY, Marks};
use crate::family::ReadOptions;
use crate::rules::{Direction, Size};
use crate::text::cutting::Grids;
use crate::text::grid::Grid;

/// Makes a ring the wall. With one gap and no goal grid it is taken off the start, and that gap is returned.
pub fn take(grids: &mut Grids, marks: &mut Marks, options: &ReadOptions) -> Option<BoardExit> {
    let grid = &grids.start;
    let mark = grid.cells[0];
    if options.wall.as_ref().is_some_and(|wall| wall != mark)
        || options.target.as_deref() == Some(mark)
    {
        return None;
    }
    let mut gaps = gaps_in_ring(grid, marks).filter(|gaps| gaps.len() <= 1)?;
    marks.wall = mark.into();
    if grids.goal.is_some() {
        return None;
    }
    let gap = gaps.pop()?;
    let Size { rows, columns } = grid.size;
    let inner_rows = grid.cells.chunks(columns).skip(1).take(rows - 2);
    let inside = inner_rows
        .flat_map(|row| &row[1..columns - 1])
        .copied()
        .collect();
    let size = Size {
        rows: rows - 2,
        columns: columns - 2,
    };
    grids.start = Grid::new(size, inside);
    Some(gap)
}

/// `None` unless the first cell's mark covers the border, but for gaps that no piece stands in. Their lanes are counted
/// inside the ring.
fn gaps_in_ring(grid: &Grid, marks: &Marks) -> Option<Vec<BoardExit>> {
    let Size { rows, columns } = grid.size;
    let mark = grid.cells[0];
    if rows < 3 || columns < 3 || [EMPTY, DOOR, " ", &marks.empty].contains(&mark) {
        return None;
    }
    let is_open = |cell: &str| cell != mark;
    let mut gaps = Vec::new();
    for side in Direction::ALL {
        let cells: Vec<&str> = match side {
            Direction::Up => grid.cells[..columns].to_vec(),
            Direction::Down => grid.cells[(rows - 1) * columns..].to_vec(),
            Direction::Left => grid.cells.iter().copied().step_by(columns).collect(),
            Direction::Right => grid.cells[columns - 1..]
                .iter()
                .copied()
                .step_by(columns)
                .collect(),
        };
        let has_piece = cells
            .iter()
            .any(|cell| is_open(cell) && marks.is_piece(cell));
        if has_piece || is_open(cells[cells.len() - 1]) {
            return None;
        }
        let mut lane = 0;
        for run in cells[1..].chunk_by(|one, next| is_open(one) == is_open(next)) {
            if is_open(run[0]) {
                gaps.push(BoardExit::gap(side, lane, run.len()));
            }
            lane += run.len();
        }
    }
    Some(gaps)
}
