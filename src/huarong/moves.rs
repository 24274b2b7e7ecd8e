//! The legal moves on a packed board, by bit operations.

use super::board::{Board, LEFT_COLUMN, Piece, Plane, RIGHT_COLUMN, cells};
use crate::rules::{Metric, Move};

/// The one-cell steps open to one kind of piece. A step joins two neighbouring first cells, and is
/// recorded at the upper or the left one, whichever way it goes.
#[derive(Clone, Copy)]
pub struct Steps {
    pub vertical: Plane,
    pub horizontal: Plane,
}

impl Steps {
    #[inline(always)]
    pub fn of(board: Board, piece: Piece) -> Steps {
        let (here, empty) = (board.first_cells(piece), board.empty());
        let is_wide = matches!(piece, Piece::Big | Piece::Wide);
        let is_tall = matches!(piece, Piece::Big | Piece::Tall);
        // A piece needs a strip of empty cells along the side that leads.
        let row_strip = if is_wide { empty & empty >> 1 } else { empty };
        let column_strip = if is_tall { empty & empty >> 4 } else { empty };
        let (down, up) = (here & row_strip >> if is_tall { 8 } else { 4 }, here >> 4 & row_strip);
        let (right, left) = (here & column_strip >> if is_wide { 2 } else { 1 }, here >> 1 & column_strip);
        let inside = if is_wide { !(RIGHT_COLUMN | RIGHT_COLUMN >> 1) } else { !RIGHT_COLUMN };
        Steps { vertical: down | up, horizontal: (right | left) & inside }
    }
}

/// The first cells of the pieces of one kind that can move.
#[inline(always)]
pub fn movable(board: Board, piece: Piece) -> Plane {
    let Steps { vertical, horizontal } = Steps::of(board, piece);
    board.first_cells(piece) & (vertical | vertical << 4 | horizontal | horizontal << 1)
}

fn above_and_below(plane: Plane) -> Plane {
    plane << 4 | plane >> 4
}

fn beside(plane: Plane) -> Plane {
    (plane & !RIGHT_COLUMN) << 1 | (plane & !LEFT_COLUMN) >> 1
}

/// Everywhere that one move can take the piece on `cell`.
#[inline(always)]
pub fn destinations(empty: Plane, piece: Piece, cell: u32, metric: Metric) -> Plane {
    let (start, room) = (1 << cell, piece.room(empty | piece.covers(cell)));
    let around = |plane| above_and_below(plane) | beside(plane);
    let reach = match metric {
        Metric::Step => around(start) & room,
        Metric::Line => spread(start, room, above_and_below) | spread(start, room, beside),
        Metric::Piece => spread(start, room, around),
    };
    reach & !start
}

#[inline(always)]
fn spread(start: Plane, room: Plane, neighbours: impl Fn(Plane) -> Plane) -> Plane {
    let grow = |reach| reach | neighbours(reach) & room;
    // With two empty cells a piece goes two steps at most, so the loop is then over at its first test.
    let mut reach = grow(grow(start));
    while grow(reach) != reach {
        reach = grow(reach);
    }
    reach
}

/// Visits the moves in move order. Destinations in reading order are up, left, right, down.
#[inline(always)]
pub fn in_order(board: Board, metric: Metric, mut visit: impl FnMut(Move, Board)) {
    let [big, wide, tall, single] = Piece::ALL.map(|piece| movable(board, piece));
    for from in cells(big | wide | tall | single) {
        let index = (wide >> from & 1) + 2 * (tall >> from & 1) + 3 * (single >> from & 1);
        let piece = Piece::ALL[index as usize & 3];
        for to in cells(destinations(board.empty(), piece, from, metric)) {
            visit(Move::slide(from as usize, to as usize), Board(board.0 ^ piece.at(from) ^ piece.at(to)));
        }
    }
}
