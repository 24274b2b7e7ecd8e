//! The search algorithms, one to a file. They know no puzzle and do no I/O.
//!
//! - *Expanding* a state produces its successors; each successor is *generated*.
//! - *g* is the number of moves from the start, *h* the heuristic's estimate of the rest, *f* their sum.
//! - *Folding* picks one state to stand for all its symmetric twins.
//!
//! Every move costs one and can be undone by another move. The algorithms rely on both.

mod astar;
mod bfs;
mod budget;
mod closed;
mod descent;
mod dfs;
mod expander;
mod flood;
mod frontier;
mod heuristic;
mod idastar;
mod local;
pub mod parallel;
mod path;
mod sieve;

pub use astar::astar;
pub use bfs::{bfs, bfs_from_both_ends};
pub use budget::{Budget, Counters, Lease, Limit, Meter, Progress};
pub use dfs::dfs;
pub use flood::Flood;
pub use heuristic::{DEAD_END, Estimate, Heuristic, Indirect, Quality};
pub use idastar::idastar;
pub use local::{hill_climb, random_walk};

use std::hash::Hash;

pub trait Puzzle: Sync {
    type State: Copy + Eq + Hash + Send + Sync;
    type Move: Copy + Default + Send + Sync;

    /// Whether A* must find the shortest solution that comes first in move order, and not just any.
    const FIRST_IN_MOVE_ORDER: bool = true;

    /// Visits each legal move and the state after it, in move order.
    fn successors(&self, state: Self::State, visit: impl FnMut(Self::Move, Self::State));

    fn is_goal(&self, state: Self::State) -> bool;

    /// The twin that stands for `state`. Twins are equally far from a goal.
    fn fold(&self, state: Self::State) -> Self::State {
        state
    }

    /// Appends the folded successors of a whole batch, in any order. A puzzle overrides this for speed.
    fn expand(&self, batch: &[Node<Self::State>], children: &mut Vec<Node<Self::State>>) {
        for node in batch {
            self.successors(node.state, |_, next| {
                children.push(Node { state: self.fold(next), g: node.g + 1 })
            });
        }
    }

    /// The successors worth trying after `last` led from `parent` to `state`, in move order.
    /// It leaves out the move back, and may leave out any that the first shortest solution never takes.
    fn onward(
        &self,
        parent: Self::State,
        _last: Self::Move,
        state: Self::State,
    ) -> impl Iterator<Item = (Self::Move, Self::State)> {
        self.successor_list(state).into_iter().filter(move |&(_, next)| next != parent)
    }

    fn successor_list(&self, state: Self::State) -> Vec<(Self::Move, Self::State)> {
        let mut list = Vec::with_capacity(8);
        self.successors(state, |step, next| list.push((step, next)));
        list
    }
}

/// A state and the number of moves that reached it.
#[derive(Clone, Copy)]
pub struct Node<S> {
    pub state: S,
    pub g: u32,
}

/// The moves from the start to a goal, or why there are none to give.
pub type Outcome<M> = Result<Vec<M>, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Proven: no goal can be reached.
    Unsolvable,
    /// A local search found no better neighbour.
    Stuck,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Stop::Limit(limit)
    }
}
