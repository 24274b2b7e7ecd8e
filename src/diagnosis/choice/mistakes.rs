//! Searches with a student's mistakes in them, under several move orders and tie-breaks.

use crate::explore::step_kinds::StepKind;
use crate::huarong::board::EXIT;
use crate::huarong::board::{Board, COLUMN, Piece, ROW, cells, empty};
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
                let h = manhattan.estimate(next);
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

/// How deep a recursive DFS goes before it finds a goal.
pub fn dfs_depth(start: Board, order: usize) -> usize {
    let mut stack = vec![(start, 0)];
    let mut entered = FxHashSet::default();
    let mut deepest = 0;
    while let Some((board, depth)) = stack.pop() {
        if !entered.insert(board) {
            continue;
        }
        deepest = deepest.max(depth);
        if HuaRong::course().is_goal(board) {
            break;
        }
        stack.extend(
            successors(board, order)
                .into_iter()
                .map(|next| (next, depth + 1)),
        );
    }
    deepest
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
    let firsts = |board: Board| {
        Piece::ALL
            .into_iter()
            .fold(0, |all, piece| all | piece.on(board))
    };
    let named: Vec<u8> = cells(firsts(start)).map(|cell| cell as u8).collect();
    let mut layer = vec![(start, named)];
    let mut seen = FxHashSet::from_iter(layer.clone());
    for _ in 0..moves {
        for (board, named) in std::mem::take(&mut layer) {
            for next in successors(board, 0) {
                let from = (firsts(board) & !firsts(next)).trailing_zeros() as u8;
                let to = (firsts(next) & !firsts(board)).trailing_zeros() as u8;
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
