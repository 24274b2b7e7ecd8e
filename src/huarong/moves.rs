//! The legal moves on a packed board, by bit operations.

use super::board::{COLUMN, HAS_RIGHT, Piece, ROW, TALL_SHIFT, WIDE_SHIFT, empty};
use super::simd::Lanes;
use crate::rules::Metric;

const FIRST_TWO_COLUMNS: u64 = 0x3_3333;
const FIRST_THREE_COLUMNS: u64 = 0x7_7777;

/// For each direction, the first cells of the pieces that can take a step that way.
#[derive(Clone, Copy)]
pub struct Movable<L> {
    pub up: L,
    pub left: L,
    pub right: L,
    pub down: L,
}

impl<L: Lanes> Movable<L> {
    /// Those of one kind. A piece needs a strip of empty cells along the side that leads.
    #[inline(always)]
    pub fn of(board: L, piece: Piece) -> Self {
        let first = piece.on(board);
        let empty = empty(board);
        let (row_strip, width, has_room_right) = match piece {
            Piece::Big | Piece::Wide => (empty & (empty >> COLUMN), 2 * COLUMN, FIRST_TWO_COLUMNS),
            Piece::Tall | Piece::Single => (empty, COLUMN, FIRST_THREE_COLUMNS),
        };
        let (column_strip, height) = match piece {
            Piece::Big | Piece::Tall => (empty & (empty >> ROW), 2 * ROW),
            Piece::Wide | Piece::Single => (empty, ROW),
        };
        Movable {
            up: first & (row_strip << ROW),
            left: first & ((column_strip & HAS_RIGHT) << COLUMN),
            right: first & (column_strip >> width) & has_room_right,
            down: first & (row_strip >> height),
        }
    }

    /// All pieces but the 2x2, each as its bit of the board.
    #[inline(always)]
    pub fn small_pieces(board: L) -> Self {
        let single = Self::of(board, Piece::Single);
        single
            .with(Self::of(board, Piece::Wide), WIDE_SHIFT)
            .with(Self::of(board, Piece::Tall), TALL_SHIFT)
    }

    /// These and some others, which go `shift` bits higher.
    #[inline(always)]
    pub fn with(self, others: Self, shift: u32) -> Self {
        Movable {
            up: self.up | (others.up << shift),
            left: self.left | (others.left << shift),
            right: self.right | (others.right << shift),
            down: self.down | (others.down << shift),
        }
    }

    #[inline(always)]
    pub fn any_way(self) -> L {
        self.up | self.left | self.right | self.down
    }
}

/// The first cells where a small piece fits among the empty ones, for each kind in its plane of a board.
#[inline(always)]
pub fn room_for_small<L: Lanes>(empty: L) -> L {
    let wide = empty & (empty >> COLUMN) & HAS_RIGHT;
    let tall = empty & (empty >> ROW);
    empty | (wide << WIDE_SHIFT) | (tall << TALL_SHIFT)
}

#[inline(always)]
pub fn room_for_big<L: Lanes>(empty: L) -> L {
    let pairs = empty & (empty >> COLUMN) & HAS_RIGHT;
    pairs & (pairs >> ROW)
}

/// Everywhere that one move takes a piece from `start`, given the `room` for it once it is lifted.
#[inline(always)]
pub fn destinations<L: Lanes>(start: L, room: L, metric: Metric) -> L {
    let reach = match metric {
        Metric::Step => grown::<L, true, true>(start, room),
        Metric::Line => {
            spread::<L, true, false>(start, room) | spread::<L, false, true>(start, room)
        }
        Metric::Piece => spread::<L, true, true>(start, room),
    };
    reach ^ start
}

#[inline(always)]
fn grown<L: Lanes, const VERTICAL: bool, const HORIZONTAL: bool>(cells: L, room: L) -> L {
    let above_and_below = if VERTICAL {
        (cells << ROW) | (cells >> ROW)
    } else {
        cells
    };
    let beside = if HORIZONTAL {
        ((cells & HAS_RIGHT) << COLUMN) | ((cells >> COLUMN) & HAS_RIGHT)
    } else {
        cells
    };
    cells | ((above_and_below | beside) & room)
}

#[inline(always)]
fn spread<L: Lanes, const VERTICAL: bool, const HORIZONTAL: bool>(start: L, room: L) -> L {
    // With two empty cells a piece goes two steps at most, so the loop is then over at its first test.
    let mut reach =
        grown::<L, VERTICAL, HORIZONTAL>(grown::<L, VERTICAL, HORIZONTAL>(start, room), room);
    loop {
        let further = grown::<L, VERTICAL, HORIZONTAL>(reach, room);
        if !(further ^ reach).any() {
            return reach;
        }
        reach = further;
    }
}
