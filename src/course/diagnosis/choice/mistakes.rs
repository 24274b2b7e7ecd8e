//! Searches with a student's mistakes in them, under several move orders and tie-breaks.

use crate::course::step_kinds::StepKind;
use crate::huarong::board::{Board, COLUMN, EXIT, Piece, ROW, cells, empty};
use crate::huarong::{HuaRong, Manhattan};
use crate::rules::Metric;
use crate::search::{Heuristic, Puzzle, State};
use pathfinding::prelude::bfs;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const ORDERS: usize = 8;

fn successors(board: Board, order: usize) -> Vec<Board> {
    let mut successors = Vec::with_capacity(8);
    HuaRong::course().successors(board, &mut successors);
    if order >= ORDERS / 2 {
        successors.sort_by_key(|&next| StepKind::between(board, next).way() as u8);
    }
    if order % 4 == 1 || order % 4 == 2 {
        successors.reverse();
    }
    successors
}

/// What a closed set knows a board by.
#[derive(Clone, Copy)]
pub enum Key {
    Whole,
    CoveredCells,
    FirstCells,
}

#[derive(Clone, Copy)]
pub struct FaultyAstar {
    /// What h is multiplied by. Without one, f is h alone.
    pub weight: Option<u32>,
    pub key: Key,
    /// Whether f is made from the h of the state that is being expanded.
    pub uses_parents_h: bool,
}

impl Key {
    fn of(self, board: Board) -> Board {
        let wide = Piece::Wide.on(board);
        let tall = Piece::Tall.on(board);
        let others = Piece::Single.on(board) | (Piece::Big.on(board) << 20);
        match self {
            Key::Whole => board,
            Key::CoveredCells => others | ((wide | (wide << COLUMN) | tall | (tall << ROW)) << 40),
            Key::FirstCells => others | ((wide | tall) << 40),
        }
    }
}

impl FaultyAstar {
    /// The length of the solution that it finds.
    pub fn length(self, start: Board, order: usize) -> Option<usize> {
        let manhattan = Manhattan::new(EXIT, Metric::Step);
        let mut frontier = BinaryHeap::from([Reverse((0, 0, 0, start))]);
        let mut closed = FxHashSet::default();
        let mut count: u64 = 0;
        while let Some(Reverse((_, _, g, board))) = frontier.pop() {
            if !closed.insert(self.key.of(board)) {
                continue;
            }
            if HuaRong::course().is_goal(board) {
                return Some(g as usize);
            }
            for next in successors(board, order) {
                if closed.contains(&self.key.of(next)) {
                    continue;
                }
                count += 1;
                let h = manhattan.estimate(if self.uses_parents_h { board } else { next });
                let f = self.weight.map_or(h, |weight| g + 1 + weight * h);
                let tie = match order % 4 {
                    0 | 2 => count,
                    1 => u64::MAX - count,
                    _ => next.mixed(),
                };
                frontier.push(Reverse((f, tie, g + 1, next)));
            }
        }
        None
    }
}

/// A move order for DFS, whose depth depends on it far more than A*'s result does.
#[derive(Clone, Copy)]
pub struct DfsOrder {
    /// Each way's place in the order.
    ranks: [usize; 4],
    is_last_piece_first: bool,
    /// All moves one way come before any move another way.
    is_way_by_way: bool,
}

impl DfsOrder {
    pub fn all() -> Vec<DfsOrder> {
        let mut orders = Vec::new();
        for digits in 0..4_usize.pow(4) {
            let ranks = [digits % 4, digits / 4 % 4, digits / 16 % 4, digits / 64];
            let is_permutation = (0..4).all(|rank| ranks.contains(&rank));
            if !is_permutation {
                continue;
            }
            for is_last_piece_first in [false, true] {
                for is_way_by_way in [false, true] {
                    orders.push(DfsOrder {
                        ranks,
                        is_last_piece_first,
                        is_way_by_way,
                    });
                }
            }
        }
        orders
    }

    fn successors(self, board: Board) -> Vec<Board> {
        let mut successors = successors(board, 0);
        successors.sort_by_cached_key(|&next| {
            let way = self.ranks[StepKind::between(board, next).way() as usize];
            let mut moved = first_cells(board) & !first_cells(next);
            if self.is_last_piece_first {
                moved = moved.reverse_bits();
            }
            let piece = moved.trailing_zeros() as usize;
            if self.is_way_by_way {
                (way, piece)
            } else {
                (piece, way)
            }
        });
        successors
    }

    /// Whether a recursive DFS goes past a depth before it finds a goal.
    pub fn goes_deeper(self, start: Board, most_depth: usize) -> bool {
        let mut stack = vec![(start, 0)];
        let mut entered = FxHashSet::default();
        while let Some((board, depth)) = stack.pop() {
            if !entered.insert(board) {
                continue;
            }
            if depth > most_depth {
                return true;
            }
            if HuaRong::course().is_goal(board) {
                break;
            }
            for next in self.successors(board) {
                stack.push((next, depth + 1));
            }
        }
        false
    }
}

/// The first cell of every piece.
fn first_cells(board: Board) -> u64 {
    Piece::ALL
        .into_iter()
        .fold(0, |all, piece| all | piece.on(board))
}

/// The cells along the top or the left edge, and how far it is to those across the board.
pub const EDGES: [(u64, u32); 2] = [(0xF, 4 * ROW), (0x1_1111, 3 * COLUMN)];

/// Whether a board takes fewer moves if a single can leave by an edge and come in at the other.
pub fn wrapping_is_shorter(start: Board, distance: usize, (edge, across): (u64, u32)) -> bool {
    let moves = |&board: &Board| {
        let mut all = successors(board, 0);
        let can_wrap = Piece::Single.on(board) & edge & (empty(board) >> across);
        all.extend(cells(can_wrap).map(|cell| board ^ (1 << cell) ^ (1 << (cell + across))));
        all
    };
    bfs(&start, moves, |&board| HuaRong::course().is_goal(board))
        .is_some_and(|path| path.len() <= distance)
}

/// How many states lie within so many moves, if every piece has a name.
pub fn states_with_identity(start: Board, moves: usize) -> usize {
    let named: Vec<u8> = cells(first_cells(start)).map(|cell| cell as u8).collect();
    let mut layer = vec![(start, named)];
    let mut seen = FxHashSet::from_iter(layer.clone());
    for _ in 0..moves {
        for (board, named) in std::mem::take(&mut layer) {
            for next in successors(board, 0) {
                let from = (first_cells(board) & !first_cells(next)).trailing_zeros() as u8;
                let to = (first_cells(next) & !first_cells(board)).trailing_zeros() as u8;
                let renamed: Vec<u8> = named
                    .iter()
                    .map(|&cell| if cell == from { to } else { cell })
                    .collect();
                if seen.insert((next, renamed.clone())) {
                    layer.push((next, renamed));
                }
            }
        }
    }
    seen.len()
}
