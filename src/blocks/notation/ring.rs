//! A ring of one mark round a grid. It is the wall, whatever its mark, and with one gap in it it is a frame.

use super::goal::BoardExit;
use crate::blocks::marks::{DOOR, EMPTY, Marks};
use crate::rules::{Direction, Size};
use crate::text::grid::Grid;

pub struct Ring<'a> {
    pub mark: &'a str,
    /// Its lane is counted on the grid with the ring.
    pub gap: Option<BoardExit>,
}

/// `None` unless one mark covers the whole border, or all of it but one gap that no piece stands in.
pub fn find<'a>(grid: &Grid<'a>, marks: &Marks) -> Option<Ring<'a>> {
    let Size { rows, columns } = grid.size;
    let mark = grid.cells[0];
    if rows < 3 || columns < 3 || [EMPTY, DOOR, " ", &marks.empty].contains(&mark) {
        return None;
    }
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
        let is_open = |cell: &str| cell != mark;
        if is_open(cells[cells.len() - 1])
            || cells
                .iter()
                .any(|cell| is_open(cell) && marks.is_piece(cell))
        {
            return None;
        }
        let mut lane = 0;
        for run in cells.chunk_by(|one, next| is_open(one) == is_open(next)) {
            if is_open(run[0]) {
                gaps.push(BoardExit {
                    side,
                    lane: Some(lane),
                    width: Some(run.len()),
                });
            }
            lane += run.len();
        }
    }
    (gaps.len() <= 1).then(|| Ring {
        mark,
        gap: gaps.pop(),
    })
}

/// The grid without its ring, and the exit on that.
pub fn strip<'a>(grid: &Grid<'a>, gap: BoardExit) -> (Grid<'a>, BoardExit) {
    let Size { rows, columns } = grid.size;
    let inner_rows = grid.cells.chunks(columns).skip(1).take(rows - 2);
    let inside = Grid {
        size: Size {
            rows: rows - 2,
            columns: columns - 2,
        },
        cells: inner_rows
            .flat_map(|row| &row[1..columns - 1])
            .copied()
            .collect(),
    };
    (
        inside,
        BoardExit {
            lane: gap.lane.map(|lane| lane - 1),
            ..gap
        },
    )
}
