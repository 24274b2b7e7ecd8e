//! A puzzle and a heuristic as IDA* sees them: a tree in which h is updated move by move.

use crate::search::meter::estimates_between_checks;
use crate::search::{Heuristic, Limits, Puzzle, Quality, State};

/// A generous guess at the estimates that one expansion makes.
const USUAL_SUCCESSORS: usize = 32;

pub trait Tree: Sync {
    type State: State;
    /// What a node knows of the move that led to it.
    type Move: Copy + Send + Sync;
    /// What a node carries so that its children's estimates are cheap.
    type Memo: Copy + Send + Sync;

    fn is_goal(&self, state: Self::State) -> bool;

    /// Every move from the start, with the state after it, in move order.
    fn first_moves(&self, start: Self::State) -> Vec<(Self::Move, Self::State)>;

    /// The moves worth trying after `last`, in move order. It leaves out the move back, and may leave out
    /// any that the first shortest solution never takes.
    fn moves_after(
        &self,
        last: Self::Move,
        state: Self::State,
    ) -> impl Iterator<Item = (Self::Move, Self::State)>;

    fn memo(&self, state: Self::State) -> Self::Memo;

    /// The memo of `after`, given that of `before`.
    fn update(
        &self,
        memo: &Self::Memo,
        before: Self::State,
        step: Self::Move,
        after: Self::State,
    ) -> Self::Memo;

    /// The estimate, in [`unit`](Self::unit)s.
    fn h(&self, memo: &Self::Memo) -> u32;

    fn unit(&self) -> u32;

    fn is_admissible(&self) -> bool;

    /// How many expansions may pass between two looks at the limits.
    const CHECK_INTERVAL: usize = 2048;
}

/// The tree of any puzzle and heuristic. A node remembers its parent, and estimates start from nothing.
pub struct WholeStates<'a, S> {
    pub puzzle: &'a dyn Puzzle<S>,
    pub heuristic: &'a dyn Heuristic<S>,
    pub limits: Limits<'a>,
}

impl<S: State> Tree for WholeStates<'_, S> {
    type State = S;
    type Move = S;
    type Memo = u32;

    const CHECK_INTERVAL: usize = estimates_between_checks::<S>().div_ceil(USUAL_SUCCESSORS);

    fn is_goal(&self, state: S) -> bool {
        self.puzzle.is_goal(state)
    }

    fn first_moves(&self, start: S) -> Vec<(S, S)> {
        self.moves_after(start, start).collect()
    }

    /// Only a few successors are kept at a time, since every level of the recursion holds them.
    fn moves_after(&self, parent: S, state: S) -> impl Iterator<Item = (S, S)> {
        const KEPT_BYTES: usize = 8 << 10;
        let mut kept = Vec::new();
        let mut taken = 0;
        let mut total = usize::MAX;
        let successors = std::iter::from_fn(move || {
            if kept.is_empty() && taken < total {
                let mut all = Vec::with_capacity(16);
                self.puzzle.successors(state, &mut all);
                kept = all[taken..]
                    .iter()
                    .take(KEPT_BYTES / size_of::<S>())
                    .rev()
                    .copied()
                    .collect();
                taken += kept.len();
                total = all.len();
            }
            // One wide state can have more successors than there is time to estimate.
            if Self::CHECK_INTERVAL == 1 && self.limits.check().is_err() {
                return None;
            }
            kept.pop()
        });
        successors
            .filter(move |&next| next != parent)
            .map(move |next| (state, next))
    }

    fn memo(&self, state: S) -> u32 {
        self.heuristic.estimate(state)
    }

    fn update(&self, _: &u32, _: S, _: S, after: S) -> u32 {
        self.heuristic.estimate(after)
    }

    fn h(&self, memo: &u32) -> u32 {
        *memo
    }

    fn unit(&self) -> u32 {
        self.heuristic.unit()
    }

    fn is_admissible(&self) -> bool {
        self.heuristic.quality() >= Quality::Consistent
    }
}
