//! What an algorithm asks of a heuristic.

use super::{Node, Puzzle};

/// The estimate for a state from which no goal can be reached. Adding a depth to it cannot overflow.
pub const DEAD_END: u32 = u32::MAX / 4;

/// What a heuristic guarantees. Each promise includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Nothing: it may overestimate.
    Inadmissible,
    /// It never overestimates, and one move changes it by at most one.
    Consistent,
    /// It is the true distance.
    Exact,
}

pub trait Heuristic<P: Puzzle>: Sync {
    /// What a node carries so that its children's estimates are cheap.
    type Memo: Copy + Send + Sync;

    fn evaluate(&self, state: P::State) -> Self::Memo;

    /// The memo of `after`, given that of `before`.
    fn update(&self, _memo: &Self::Memo, _before: P::State, _step: P::Move, after: P::State) -> Self::Memo {
        self.evaluate(after)
    }

    /// The estimate, in [`unit`](Self::unit)s.
    fn value(&self, memo: &Self::Memo) -> u32;

    /// The value of one move. Above one, it lets an estimate hold fractions of a move.
    fn unit(&self) -> u32 {
        1
    }

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn estimate(&self, state: P::State) -> u32 {
        self.value(&self.evaluate(state))
    }
}

#[inline(always)]
pub(super) fn f_of<P: Puzzle, H: Heuristic<P>>(heuristic: &H, node: &Node<P::State>) -> u32 {
    node.g * heuristic.unit() + heuristic.estimate(node.state)
}

/// A heuristic made of any function. It costs an indirect call, so the hottest ones have their own type.
pub type Estimate<S> = Indirect<'static, S>;

pub struct Indirect<'a, S> {
    function: Box<dyn Fn(S) -> u32 + Send + Sync + 'a>,
    quality: Quality,
    unit: u32,
}

impl<'a, S> Indirect<'a, S> {
    pub fn new(quality: Quality, function: impl Fn(S) -> u32 + Send + Sync + 'a) -> Self {
        Indirect { function: Box::new(function), quality, unit: 1 }
    }

    pub fn zero() -> Self {
        Self::new(Quality::Consistent, |_| 0)
    }

    pub fn with_unit(self, unit: u32) -> Self {
        Indirect { unit, ..self }
    }
}

impl<P: Puzzle> Heuristic<P> for Indirect<'_, P::State> {
    type Memo = u32;

    fn evaluate(&self, state: P::State) -> u32 {
        (self.function)(state)
    }

    fn value(&self, memo: &u32) -> u32 {
        *memo
    }

    fn unit(&self) -> u32 {
        self.unit
    }

    fn quality(&self) -> Quality {
        self.quality
    }
}
