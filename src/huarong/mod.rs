//! The tuned case of sliding blocks: the course's four shapes on a 4x5 board without walls.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod board;
mod heuristics;
mod lanes;
mod moves;
#[cfg(test)]
mod tests;

use crate::blocks::{self, BlockEngine};
use crate::rules::blocks::{COURSE_SHAPES, COURSE_SIZE, Kind, Shape, Terrain};
use crate::rules::{BlockRules, Metric, Move, Position};
use crate::search::{Budget, Node, Puzzle};
use crate::solver::{Choice, Engine, Solver, bind};
use anyhow::Result;
use board::{Board, Piece, cells, mirrored};

/// Whether the packed board can hold this puzzle.
pub fn fits(rules: &BlockRules) -> bool {
    let has_shape = |shape: &Shape| rules.kinds.iter().filter(|kind| *kind.shape == *shape).take(1).count();
    rules.size == COURSE_SIZE
        && rules.terrain.iter().all(|&terrain| terrain == Terrain::Floor)
        && COURSE_SHAPES.into_iter().map(has_shape).sum::<usize>() == rules.kinds.len()
        && (rules.exit().is_some()
            || rules.only_goal().is_some()
            || rules.kinds.iter().all(|kind| kind.goals.is_empty()))
}

pub fn solver(rules: &BlockRules, choice: Choice, budget: Budget) -> Result<Box<dyn Solver>> {
    let engine = HuaRong::new(rules, choice.shortcuts);
    Ok(match (choice.heuristic, rules.exit()) {
        (Some("manhattan"), Some(exit)) => bind(engine, heuristics::Manhattan::new(exit, rules.metric)),
        (Some("advanced"), Some(exit)) => bind(engine, heuristics::advanced(rules, exit, budget)?),
        _ => blocks::with_heuristic(engine, rules, choice, budget)?,
    })
}

#[derive(Clone)]
struct HuaRong {
    /// The piece for each of the rules' kinds, and how many there are.
    kinds: Vec<(Piece, usize)>,
    /// A board is a goal when it has all these bits.
    goal: u64,
    far_end: Option<Board>,
    metric: Metric,
    folds: bool,
}

impl BlockEngine for HuaRong {
    fn new(rules: &BlockRules, shortcuts: bool) -> Self {
        let piece_of = |kind: &Kind| {
            Piece::ALL
                [COURSE_SHAPES.iter().position(|shape| **shape == *kind.shape).expect("the puzzle fits")]
        };
        let wanted =
            rules.kinds.iter().flat_map(|kind| kind.goals.iter().map(|&cell| piece_of(kind).at(cell.into())));
        let goal = wanted.reduce(|goal, piece| goal | piece);
        HuaRong {
            kinds: rules.kinds.iter().map(|kind| (piece_of(kind), kind.pieces.len())).collect(),
            goal: goal.unwrap_or(u64::MAX),
            far_end: goal.filter(|_| shortcuts && rules.only_goal().is_some()).map(Board),
            metric: rules.metric,
            // Mirror images are equally far from the goal only if the goal is its own mirror image.
            folds: shortcuts && goal.is_some_and(|goal| mirrored(goal) == goal),
        }
    }

    fn first_cells(&self, board: &Board, kind: usize, mut visit: impl FnMut(u16)) {
        cells(self.kinds[kind].0.on(board.0)).for_each(|cell| visit(cell as u16));
    }
}

impl Puzzle for HuaRong {
    type State = Board;
    type Move = Move;

    #[inline(always)]
    fn successors(&self, board: Board, visit: impl FnMut(Move, Board)) {
        moves::in_order(board, self.metric, visit);
    }

    fn is_goal(&self, board: Board) -> bool {
        board.0 & self.goal == self.goal
    }

    fn fold(&self, board: Board) -> Board {
        if self.folds { Board(mirrored(board.0).min(board.0)) } else { board }
    }

    fn expand(&self, nodes: &[Node<Board>], children: &mut Vec<Node<Board>>) {
        lanes::run_widest(batch::Expansion { nodes, metric: self.metric, folds: self.folds, children });
    }
}

impl Engine for HuaRong {
    fn pack(&self, position: &[u16]) -> Board {
        let pieces = self.kinds.iter().flat_map(|&(piece, count)| std::iter::repeat_n(piece, count));
        Board(pieces.zip(position).fold(0, |board, (piece, &cell)| board | piece.at(cell.into())))
    }

    fn unpack(&self, board: Board) -> Position {
        self.position_of(&board, 0..self.kinds.len())
    }

    fn far_end(&self) -> Option<Board> {
        self.far_end
    }
}
