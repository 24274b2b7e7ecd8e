//! The main job's puzzle: the course's four shapes on a 4x5 board, packed into a `u64`.

mod batch;
pub mod board;
mod heuristics;
mod moves;
mod ordered;
mod simd;
#[cfg(test)]
mod tests;
pub mod text;

pub use heuristics::{Advanced, Manhattan};

use crate::rules::Metric;
use crate::search::{Meter, Outcome, Priority, Puzzle, astar, dfs};
use board::{Board, EXIT, Piece, big_at, mirrored};

#[derive(Clone, Copy)]
pub struct HuaRong {
    /// A board is a goal when it has all these bits.
    goal: Board,
    metric: Metric,
    folds_mirror_images: bool,
}

impl HuaRong {
    pub fn new(goal: Board, metric: Metric, use_symmetry: bool) -> Self {
        // Mirror images are equally far from the goal only if the goal is its own mirror image.
        HuaRong {
            goal,
            metric,
            folds_mirror_images: use_symmetry && mirrored(goal) == goal,
        }
    }

    /// The course's rules: the 2x2 must reach the exit, and a move slides one piece by one cell.
    pub fn course() -> Self {
        HuaRong::new(Piece::Big.at(EXIT), Metric::Step, true)
    }

    /// The same with mirror images kept apart, as a student's solver has them.
    pub fn unfolded() -> Self {
        HuaRong::new(Piece::Big.at(EXIT), Metric::Step, false)
    }

    /// The main job's A*, with Manhattan distance. It is for the [`course`](Self::course)'s goal.
    pub fn astar(self, start: Board, meter: &mut Meter) -> Outcome<Board> {
        astar(
            &self,
            &Manhattan::new(EXIT, self.metric),
            Priority::FIRST_SHORTEST,
            start,
            meter,
        )
    }

    /// The main job's DFS. It is for moves of one step.
    pub fn dfs(self, start: Board, meter: &mut Meter) -> Outcome<Board> {
        dfs(self, start, meter)
    }
}

impl Puzzle<Board> for HuaRong {
    #[inline]
    fn is_goal(&self, board: Board) -> bool {
        board & self.goal == self.goal
    }

    fn successors(&self, board: Board, out: &mut Vec<Board>) {
        ordered::successors(board, self.metric, out);
    }

    /// Ten singles can each reach ten empty cells.
    fn most_successors(&self) -> usize {
        if self.metric == Metric::Step { 31 } else { 100 }
    }

    #[inline]
    fn fold(&self, board: Board) -> Board {
        if self.folds_mirror_images {
            mirrored(board).min(board)
        } else {
            board
        }
    }

    fn expand(&self, boards: &[Board], out: &mut Vec<Board>) -> usize {
        out.clear();
        let small_piece_moves = simd::run_fastest(batch::Expansion {
            boards,
            puzzle: self,
            out,
        });
        if self.goal == big_at(Piece::Big.on(self.goal)) {
            small_piece_moves
        } else {
            0
        }
    }
}
