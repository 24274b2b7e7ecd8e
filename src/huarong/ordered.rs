//! One board's moves in move order: pieces by their first cell, and for each up, left, right, down.

use super::HuaRong;
use super::board::{
    ALL_CELLS, Board, COLUMN, Piece, Plane, ROW, TALL_SHIFT, WIDE_SHIFT, cells, empty,
};
use super::moves::{Movable, destinations, room_for_big, room_for_small};
use super::simd::Lanes;
use crate::rules::Metric;
use crate::search::{MoveOrder, Puzzle};

/// The rotation of a piece's bits that takes it a step up, left, right and down.
const ROTATIONS: [u32; 4] = [64 - ROW, 64 - COLUMN, COLUMN, ROW];

/// For up, left, right and down, the first cells of the pieces whose step that way is still to be tried.
pub struct Untried([u32; 4]);

impl Untried {
    #[inline]
    fn all(board: Board) -> Self {
        let of = |piece| Movable::of(board, piece);
        let all = of(Piece::Big)
            .with(of(Piece::Wide), 0)
            .with(of(Piece::Tall), 0)
            .with(of(Piece::Single), 0);
        Untried([
            all.up as u32,
            all.left as u32,
            all.right as u32,
            all.down as u32,
        ])
    }

    /// Both ends are planes of one cell, or else empty.
    #[inline]
    fn without_step(self, from: u32, to: u32) -> Self {
        let Untried([up, left, right, down]) = self;
        Untried([
            up & !(from & (to << ROW)),
            left & !(from & (to << COLUMN)),
            right & !(from & (to >> COLUMN)),
            down & !(from & (to >> ROW)),
        ])
    }

    #[inline]
    fn pieces(&self) -> u32 {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    #[inline]
    fn take_first(&mut self, board: Board) -> Option<Board> {
        let cell = cells(self.pieces().into()).next()?;
        let ways = (0..4).fold(0, |ways, way| ways | (((self.0[way] >> cell) & 1) << way));
        let way = ways.trailing_zeros() as usize % 4;
        self.0[way] ^= 1 << cell;
        let piece = piece_at(board, cell);
        Some(board ^ piece ^ piece.rotate_left(ROTATIONS[way]))
    }
}

/// The first cell of the one piece that has these bits, as a plane.
#[inline]
fn first_cell(piece: Board) -> u32 {
    let bit = piece.lowest_bit();
    ((bit | (bit >> WIDE_SHIFT) | (bit >> TALL_SHIFT)) & ALL_CELLS) as u32
}

/// The bits of the piece whose first cell this is.
#[inline]
fn piece_at(board: Board, cell: u32) -> Board {
    let in_any_plane = (1 | (1 << WIDE_SHIFT) | (1 << TALL_SHIFT)) << cell;
    let bits = board & in_any_plane;
    bits | (Piece::Big.on(bits) << (TALL_SHIFT + COLUMN))
}

impl MoveOrder<Board> for HuaRong {
    type Untried = Untried;

    const USUAL_STATES: usize = 28_000;

    #[inline]
    fn is_goal(&self, board: Board) -> bool {
        Puzzle::is_goal(self, board)
    }

    #[inline]
    fn moves(&mut self, board: Board, parent: Board) -> (Untried, usize) {
        let untried = Untried::all(board);
        let count: u32 = untried.0.iter().map(|pieces| pieces.count_ones()).sum();
        (
            untried.without_step(first_cell(board & !parent), first_cell(parent & !board)),
            count as usize,
        )
    }

    #[inline]
    fn take_first(&mut self, board: Board, untried: &mut Untried) -> Option<Board> {
        untried.take_first(board)
    }
}

pub fn successors(board: Board, metric: Metric, out: &mut Vec<Board>) {
    let mut untried = Untried::all(board);
    if metric == Metric::Step {
        return out.extend(std::iter::from_fn(|| untried.take_first(board)));
    }
    for from in cells(untried.pieces().into()) {
        let piece = piece_at(board, from);
        let rest = board ^ piece;
        let at_first_cell = piece >> from;
        let room: Plane = match Piece::Big.on(piece) {
            0 => (room_for_small(empty(rest)) >> at_first_cell.trailing_zeros()) & ALL_CELLS,
            _ => room_for_big(empty(rest)),
        };
        out.extend(
            cells(destinations(1 << from, room, metric)).map(|to| rest | (at_first_cell << to)),
        );
    }
}
