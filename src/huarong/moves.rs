//! The legal moves on a packed board, by bit operations.

use super::board::{ALL_CELLS, Board, HAS_RIGHT, Piece, TALL_SHIFT, WIDE_SHIFT, cells, empty};
use super::lanes::Lanes;
use crate::rules::{Metric, Move};

/// The first cells that have a first cell for the same piece to their right, if the piece is two wide.
const WIDE_HAS_RIGHT: u64 = 0x3_3333;

/// Steps of one cell. A step joins two neighbouring first cells, and is recorded at the upper or the left
/// one, whichever way it goes.
#[derive(Clone, Copy)]
pub struct Steps<L> {
    pub vertical: L,
    pub horizontal: L,
}

impl<L: Lanes> Steps<L> {
    /// The steps open to one kind of piece.
    #[inline(always)]
    pub fn of(board: L, piece: Piece) -> Self {
        let (here, empty) = (piece.on(board), empty(board));
        let is_wide = matches!(piece, Piece::Big | Piece::Wide);
        let is_tall = matches!(piece, Piece::Big | Piece::Tall);
        // A piece needs a strip of empty cells along the side that leads.
        let row_strip = if is_wide { empty & empty >> 1 } else { empty };
        let column_strip = if is_tall { empty & empty >> 4 } else { empty };
        let (down, up) = (here & row_strip >> if is_tall { 8 } else { 4 }, here >> 4 & row_strip);
        let (right, left) = (here & column_strip >> if is_wide { 2 } else { 1 }, here >> 1 & column_strip);
        Steps {
            vertical: down | up,
            horizontal: (right | left) & if is_wide { WIDE_HAS_RIGHT } else { HAS_RIGHT },
        }
    }

    /// The steps of all pieces but the 2x2, each in its plane of a board.
    #[inline(always)]
    pub fn of_small_pieces(board: L) -> Self {
        let (single, wide, tall) =
            (Self::of(board, Piece::Single), Self::of(board, Piece::Wide), Self::of(board, Piece::Tall));
        Steps {
            vertical: single.vertical | wide.vertical << WIDE_SHIFT | tall.vertical << TALL_SHIFT,
            horizontal: single.horizontal | wide.horizontal << WIDE_SHIFT | tall.horizontal << TALL_SHIFT,
        }
    }

    /// Both ends of every step.
    #[inline(always)]
    pub fn ends(self) -> L {
        self.vertical | self.vertical << 4 | self.horizontal | self.horizontal << 1
    }

    /// Takes one step out of each lane that has any.
    #[inline(always)]
    pub fn take_one(&mut self) -> Self {
        let one = Steps {
            vertical: self.vertical.lowest_bit(),
            horizontal: self.horizontal.lowest_bit() & self.vertical.is_zero(),
        };
        *self =
            Steps { vertical: self.vertical ^ one.vertical, horizontal: self.horizontal ^ one.horizontal };
        one
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        (self.vertical | self.horizontal).any()
    }
}

/// The first cells where a small piece fits among the empty ones, for each kind in its plane of a board.
#[inline(always)]
pub fn room_for_small<L: Lanes>(empty: L) -> L {
    empty | (empty & empty >> 1 & HAS_RIGHT) << WIDE_SHIFT | (empty & empty >> 4) << TALL_SHIFT
}

#[inline(always)]
pub fn room_for_big<L: Lanes>(empty: L) -> L {
    let pairs = empty & empty >> 1 & HAS_RIGHT;
    pairs & pairs >> 4
}

/// Everywhere that one move takes a piece from `start`, given the `room` for it once it is lifted.
#[inline(always)]
pub fn destinations<L: Lanes>(start: L, room: L, metric: Metric) -> L {
    let reach = match metric {
        Metric::Step => grown::<L, true, true>(start, room),
        Metric::Line => spread::<L, true, false>(start, room) | spread::<L, false, true>(start, room),
        Metric::Piece => spread::<L, true, true>(start, room),
    };
    reach ^ start
}

#[inline(always)]
fn grown<L: Lanes, const VERTICAL: bool, const HORIZONTAL: bool>(cells: L, room: L) -> L {
    let above_and_below = if VERTICAL { cells << 4 | cells >> 4 } else { cells };
    let beside = if HORIZONTAL { (cells & HAS_RIGHT) << 1 | cells >> 1 & HAS_RIGHT } else { cells };
    cells | (above_and_below | beside) & room
}

#[inline(always)]
fn spread<L: Lanes, const VERTICAL: bool, const HORIZONTAL: bool>(start: L, room: L) -> L {
    // With two empty cells a piece goes two steps at most, so the loop is then over at its first test.
    let mut reach = grown::<L, VERTICAL, HORIZONTAL>(grown::<L, VERTICAL, HORIZONTAL>(start, room), room);
    loop {
        let further = grown::<L, VERTICAL, HORIZONTAL>(reach, room);
        if !(further ^ reach).any() {
            return reach;
        }
        reach = further;
    }
}

/// Visits the moves in move order. Destinations in reading order are up, left, right, down.
#[inline(always)]
pub fn in_order(Board(board): Board, metric: Metric, mut visit: impl FnMut(Move, Board)) {
    let movable = |piece: Piece| Steps::of(board, piece).ends() & piece.on(board);
    let (big, wide, tall, single) =
        (movable(Piece::Big), movable(Piece::Wide), movable(Piece::Tall), movable(Piece::Single));
    for from in cells(big | wide | tall | single) {
        let kind = ((wide >> from & 1) + 2 * (tall >> from & 1) + 3 * (single >> from & 1)) as usize % 4;
        let piece = Piece::ALL[kind];
        let rest = board ^ piece.at(from);
        let plane = [0, WIDE_SHIFT, TALL_SHIFT, 0][kind];
        let room = if piece == Piece::Big {
            room_for_big(empty(rest))
        } else {
            room_for_small(empty(rest)) >> plane & ALL_CELLS
        };
        for to in cells(destinations(1 << from, room, metric)) {
            visit(Move::slide(from as usize, to as usize), Board(rest | piece.at(to)));
        }
    }
}
