//! The successors of many boards at once.
//!
//! The boards go through side by side, in [`Lanes`]. Each round takes one move from every lane that has
//! any left, and only the end of the rounds is a branch. Closures are avoided here: they would not be
//! compiled for the lanes' instructions.

use super::board::{ALL_CELLS, Board, Piece, TALL_SHIFT, WIDE_SHIFT, big_at, empty, mirrored};
use super::lanes::{Lanes, Task};
use super::moves::{Steps, destinations, room_for_big, room_for_small};
use crate::rules::Metric;
use crate::search::Node;

/// Successors gather until there are this many, and are then handed on in one tight loop.
const WAITING: usize = 128;
/// A round may write this far past that.
const WIDEST: usize = 4;

pub struct Expansion<'a> {
    pub nodes: &'a [Node<Board>],
    pub metric: Metric,
    pub folds: bool,
    pub children: &'a mut Vec<Node<Board>>,
}

impl Task for Expansion<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        // With this bit set, the mirror image is never the smaller twin.
        let handicap = L::from(u64::from(!self.folds) << 62);
        let mut children = Children {
            boards: [0; WAITING + WIDEST],
            gs: [0; WAITING + WIDEST],
            len: 0,
            handicap,
            out: self.children,
        };
        for nodes in self.nodes.chunks(L::WIDTH) {
            // A lane left over gets a board with no pieces, which has no moves.
            let board = L::from_fn(|lane| nodes.get(lane).map_or(0, |node| node.state.0));
            let g = L::from_fn(|lane| nodes.get(lane).map_or(0, |node| u64::from(node.g) + 1));
            match self.metric {
                Metric::Step => children.step_small_pieces(board, g),
                metric => children.slide_small_pieces(board, g, metric),
            }
            children.slide_big_pieces(board, g, self.metric);
        }
        children.hand_on();
    }
}

struct Children<'a, L> {
    boards: [u64; WAITING + WIDEST],
    gs: [u64; WAITING + WIDEST],
    len: usize,
    handicap: L,
    out: &'a mut Vec<Node<Board>>,
}

impl<L: Lanes> Children<'_, L> {
    /// A step flips the bits at its two ends, whichever piece takes it and whichever way.
    #[inline(always)]
    fn step_small_pieces(&mut self, board: L, g: L) {
        let mut steps = Steps::of_small_pieces(board);
        while steps.any() {
            let ends = steps.take_one().ends();
            self.add(ends, board ^ ends, g);
        }
    }

    /// Lifts each piece that can move, and puts it down everywhere that it can get to.
    #[inline(always)]
    fn slide_small_pieces(&mut self, board: L, g: L, metric: Metric) {
        let mut movable = Steps::of_small_pieces(board).ends() & board;
        while movable.any() {
            let piece = movable.lowest_bit();
            movable = movable ^ piece;
            let rest = board ^ piece;
            let mut places = destinations(piece, room_for_small(empty(rest)) & plane_of(piece), metric);
            while places.any() {
                let place = places.lowest_bit();
                places = places ^ place;
                self.add(place, rest | place, g);
            }
        }
    }

    #[inline(always)]
    fn slide_big_pieces(&mut self, board: L, g: L, metric: Metric) {
        let mut movable = Steps::of(board, Piece::Big).ends() & Piece::Big.on(board);
        while movable.any() {
            let piece = movable.lowest_bit();
            movable = movable ^ piece;
            let rest = board ^ big_at(piece);
            let mut places = destinations(piece, room_for_big(empty(rest)), metric);
            while places.any() {
                let place = places.lowest_bit();
                places = places ^ place;
                self.add(place, rest | big_at(place), g);
            }
        }
    }

    /// Adds the boards of the lanes in which something `moved`.
    #[inline(always)]
    fn add(&mut self, moved: L, board: L, g: L) {
        if self.len >= WAITING {
            self.hand_on();
        }
        let folded = board.least(mirrored(board) | self.handicap);
        folded.store_where(moved, &mut self.boards[self.len % WAITING..]);
        self.len += g.store_where(moved, &mut self.gs[self.len % WAITING..]);
    }

    #[inline(always)]
    fn hand_on(&mut self) {
        append(self.out, &self.boards[..self.len], &self.gs[..self.len]);
        self.len = 0;
    }
}

#[inline(never)]
fn append(out: &mut Vec<Node<Board>>, boards: &[u64], gs: &[u64]) {
    out.extend(boards.iter().zip(gs).map(|(&board, &g)| Node { state: Board(board), g: g as u32 }));
}

/// All cells of the plane that a bit lies in.
#[inline(always)]
fn plane_of<L: Lanes>(bit: L) -> L {
    let (is_not_single, is_not_tall) = ((bit & ALL_CELLS).is_zero(), (bit >> TALL_SHIFT).is_zero());
    L::from(ALL_CELLS).without(is_not_single)
        | is_not_single & is_not_tall & ALL_CELLS << WIDE_SHIFT
        | L::from(ALL_CELLS << TALL_SHIFT).without(is_not_tall)
}
