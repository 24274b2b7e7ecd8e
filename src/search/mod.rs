//! The search algorithms, a file or a folder for each. They know no puzzle.
//!
//! - *Expanding* a state produces its successors; each successor is *generated*.
//! - *g* is the number of moves from the start, *h* the heuristic's estimate of the rest, *f* their sum.
//! - A *layer* is the states with one g.
//! - *Folding* picks one state to stand for all that a symmetry makes of it.
//!
//! Every move costs one and can be undone by another move. The algorithms rely on both.

mod astar;
mod bfs;
mod bits;
mod dfs;
mod external;
mod flood;
mod heuristic;
mod idastar;
mod limits;
mod local;
mod meter;
mod narrow_bfs;
mod novelty;
pub mod parallel;
mod path;
mod shorten;
#[cfg(test)]
pub mod tests;

pub use astar::{Priority, astar};
pub use bfs::{bfs, bfs_from_both_ends};
pub use bits::{Bits, GOLDEN_RATIO, State};
pub use dfs::{Listed, MoveOrder, dfs, straight_to_goal};
pub use external::external_astar;
pub use flood::{Distances, Flood};
pub use heuristic::{Consistent, DEAD_END, Estimate, Heuristic, Quality, Weight};
pub use idastar::{
    BATCH_LEN, Batches, Expander, Expansion, Node, Tree, WholeStates, effort_within, idastar,
};
pub use limits::{Host, IterationProgress, Lease, Limit, Limits, Progress};
pub use local::{hill_climb, random_walk};
pub use meter::{Counters, Meter};
pub use narrow_bfs::{Narrowing, Traits, narrow_bfs};
pub use novelty::{Features, novelty_search};
pub use path::follow_exact;
pub use shorten::Shortening;

/// About how many bytes of successors are made between two looks at the limits.
const BATCH_BYTES: usize = 1 << 19;

/// The moves and the goal of a puzzle whose states are packed into an `S`.
pub trait Puzzle<S: State>: Send + Sync {
    fn is_goal(&self, state: S) -> bool;

    /// Appends the state after each legal move, in move order.
    fn successors(&self, state: S, out: &mut Vec<S>);

    /// No state has more successors than this.
    fn most_successors(&self) -> usize;

    /// The state that stands for `state` and its symmetric images. All are equally far from a goal.
    fn fold(&self, state: S) -> S {
        state
    }

    /// Replaces `out` with the folded successors of a whole batch. A puzzle overrides this for speed.
    ///
    /// It may put first those that come of moving a piece that the goal does not name, and returns how many.
    fn expand(&self, batch: &[S], out: &mut Vec<S>) -> usize {
        out.clear();
        for &state in batch {
            self.successors(state, out);
        }
        for state in out {
            *state = self.fold(*state);
        }
        0
    }

    /// How many states to expand at a time.
    fn batch_len(&self) -> usize {
        (BATCH_BYTES / (size_of::<S>() * self.most_successors().max(1))).max(1)
    }

    /// The most that the successors of such a batch take.
    fn batch_bytes(&self) -> usize {
        self.batch_len() * self.most_successors() * size_of::<S>()
    }
}

/// Every state from the start to a goal, or why there are none to give.
pub type Outcome<S> = Result<Vec<S>, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Proven: no goal can be reached.
    Unsolvable,
    /// A local search found no better successor.
    Stuck,
    /// It is for the caller who set [`Limits::worth_better_heuristic`] to search again with one.
    WantsBetterHeuristic,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Stop::Limit(limit)
    }
}
