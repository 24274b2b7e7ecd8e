//! The successors of many boards at once, for A*.
//!
//! The boards go through side by side, in [`Lanes`]. Each round takes one move from every lane that has
//! any left, and only the end of the rounds is a branch. Closures are avoided here: they would not be
//! compiled for the lanes' instructions.

use super::HuaRong;
use super::board::{
    ALL_CELLS, Board, COLUMN, Piece, ROW, TALL_SHIFT, WIDE_SHIFT, big_at, empty, mirrored,
};
use super::moves::{Movable, destinations, room_for_big, room_for_small};
use super::simd::{BATCH_LANES, FourLanes, Lanes, Task};
use crate::rules::Metric;

/// Successors gather until there are this many, and are then handed on in one copy.
const WAITING: usize = 128;

pub struct Expansion<'a> {
    pub boards: &'a [Board],
    pub puzzle: &'a HuaRong,
    pub out: &'a mut Vec<Board>,
}

impl Task for Expansion<'_> {
    /// Returns how many successors come of small pieces' moves. They are first.
    #[inline(always)]
    fn run<L: FourLanes>(self, zero: L) -> usize {
        // With this bit set, the mirror image is never the smaller of the two.
        let no_mirror_bit = zero.splat(u64::from(!self.puzzle.folds_mirror_images) << 62);
        let mut waiting = [0; WAITING + BATCH_LANES];
        let mut successors = Successors {
            waiting: &mut waiting,
            len: 0,
            no_mirror_bit,
            out: self.out,
        };
        for boards in self.boards.chunks(BATCH_LANES) {
            let board = zero.load(padded(boards));
            match self.puzzle.metric {
                Metric::Step => successors.step_small_pieces(board),
                metric => successors.slide_small_pieces(board, metric),
            }
        }
        let small_piece_moves = successors.out.len() + successors.len;
        for boards in self.boards.chunks(BATCH_LANES) {
            successors.slide_big_pieces(zero.load(padded(boards)), self.puzzle.metric);
        }
        successors.hand_on();
        small_piece_moves
    }
}

struct Successors<'a, L> {
    waiting: &'a mut [Board; WAITING + BATCH_LANES],
    len: usize,
    no_mirror_bit: L,
    out: &'a mut Vec<Board>,
}

impl<L: FourLanes> Successors<'_, L> {
    /// A step flips the bits at its two ends, whichever piece takes it and whichever way. So it is enough
    /// to know the upper or the left end of each.
    #[inline(always)]
    fn step_small_pieces(&mut self, board: L) {
        let Movable {
            up,
            left,
            right,
            down,
        } = Movable::small_pieces(board);
        let mut upper_ends = (up >> ROW) | down;
        let mut left_ends = (left >> COLUMN) | right;
        while (upper_ends | left_ends).any() {
            let upper = upper_ends.lowest_bit();
            let left = left_ends.lowest_bit() & upper_ends.zero_mask();
            upper_ends = upper_ends ^ upper;
            left_ends = left_ends ^ left;
            let ends = upper | (upper << ROW) | left | (left << COLUMN);
            self.add(ends, board ^ ends);
        }
    }

    /// Lifts each piece that can move, and puts it down everywhere that it can get to.
    #[inline(always)]
    fn slide_small_pieces(&mut self, board: L, metric: Metric) {
        let mut movable = Movable::small_pieces(board).any_way();
        while movable.any() {
            let piece = movable.lowest_bit();
            movable = movable ^ piece;
            let rest = board ^ piece;
            let mut places =
                destinations(piece, room_for_small(empty(rest)) & plane_of(piece), metric);
            while places.any() {
                let place = places.lowest_bit();
                places = places ^ place;
                self.add(place, rest | place);
            }
        }
    }

    #[inline(always)]
    fn slide_big_pieces(&mut self, board: L, metric: Metric) {
        let mut movable = Movable::of(board, Piece::Big).any_way();
        while movable.any() {
            let piece = movable.lowest_bit();
            movable = movable ^ piece;
            let rest = board ^ big_at(piece);
            let mut places = destinations(piece, room_for_big(empty(rest)), metric);
            while places.any() {
                let place = places.lowest_bit();
                places = places ^ place;
                self.add(place, rest | big_at(place));
            }
        }
    }

    /// Adds the boards of the lanes in which something `moved`.
    #[inline(always)]
    fn add(&mut self, moved: L, board: L) {
        if self.len >= WAITING {
            self.hand_on();
        }
        let folded = board.least(mirrored(board) | self.no_mirror_bit);
        let room = self.waiting[self.len % WAITING..].first_chunk_mut();
        self.len += folded.store_where(moved, room.expect("the list has lanes to spare"));
    }

    #[inline(always)]
    fn hand_on(&mut self) {
        self.out.extend_from_slice(&self.waiting[..self.len]);
        self.len = 0;
    }
}

/// All cells of the plane that a bit lies in.
#[inline(always)]
fn plane_of<L: Lanes>(bit: L) -> L {
    let is_not_single = (bit & ALL_CELLS).zero_mask();
    let is_not_tall = (bit >> TALL_SHIFT).zero_mask();
    bit.splat(ALL_CELLS).without(is_not_single)
        | (is_not_single & is_not_tall & (ALL_CELLS << WIDE_SHIFT))
        | bit.splat(ALL_CELLS << TALL_SHIFT).without(is_not_tall)
}

/// A lane left over gets zero: a board with no pieces, which has no moves.
#[inline(always)]
fn padded(boards: &[Board]) -> [Board; BATCH_LANES] {
    match *boards {
        [a, b, c, d] => [a, b, c, d],
        [a, b, c] => [a, b, c, 0],
        [a, b] => [a, b, 0, 0],
        _ => [boards[0], 0, 0, 0],
    }
}
