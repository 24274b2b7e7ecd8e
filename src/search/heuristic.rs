//! What an algorithm asks of a heuristic.

use super::State;

/// The estimate for a state from which no goal can be reached. Adding a depth to it cannot overflow.
pub const DEAD_END: u32 = u32::MAX / 4;

/// What a heuristic guarantees. Each promise includes the ones before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Only that it is zero at a goal: it may overestimate.
    Inadmissible,
    /// It never overestimates, and one move changes it by at most one.
    Consistent,
    /// It is the true distance.
    Exact,
}

pub trait Heuristic<S: State>: Send + Sync {
    /// The moves still needed, in [`unit`](Self::unit)s.
    fn estimate(&self, state: S) -> u32;

    /// The value of one move. Above one, it lets an estimate hold fractions of a move.
    fn unit(&self) -> u32 {
        1
    }

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    /// Whether moving a piece that the goal does not name leaves it as it is. Most moves are of that kind,
    /// and then need no estimate.
    fn sees_only_goal_pieces(&self) -> bool {
        false
    }
}

/// A heuristic that a move changes by at most one, counted in whole moves. External A* takes no other.
#[derive(Clone, Copy)]
pub struct Consistent<'a, S>(&'a dyn Heuristic<S>);

impl<'a, S: State> Consistent<'a, S> {
    pub fn new(heuristic: &'a dyn Heuristic<S>) -> Option<Self> {
        if heuristic.quality() >= Quality::Consistent && heuristic.unit() == 1 {
            Some(Consistent(heuristic))
        } else {
            None
        }
    }

    pub fn get(self) -> &'a dyn Heuristic<S> {
        self.0
    }
}

type Function = dyn Fn(&[u64]) -> u32 + Send + Sync;

/// A heuristic made of any function of a state's words. The hottest ones have a type of their own.
pub struct Estimate {
    function: Box<Function>,
    quality: Quality,
    unit: u32,
    sees_only_goal_pieces: bool,
}

impl Estimate {
    pub fn new(quality: Quality, function: impl Fn(&[u64]) -> u32 + Send + Sync + 'static) -> Self {
        Estimate {
            function: Box::new(function),
            quality,
            unit: 1,
            sees_only_goal_pieces: false,
        }
    }

    pub fn zero() -> Self {
        Self::new(Quality::Consistent, |_| 0).seeing_only_goal_pieces()
    }

    pub fn of_words(&self, state: &[u64]) -> u32 {
        (self.function)(state)
    }

    pub fn with_unit(self, unit: u32) -> Self {
        Estimate { unit, ..self }
    }

    pub fn seeing_only_goal_pieces(self) -> Self {
        Estimate {
            sees_only_goal_pieces: true,
            ..self
        }
    }
}

impl<S: State> Heuristic<S> for Estimate {
    #[inline]
    fn estimate(&self, state: S) -> u32 {
        (self.function)(state.words())
    }

    fn unit(&self) -> u32 {
        self.unit
    }

    fn quality(&self) -> Quality {
        self.quality
    }

    fn sees_only_goal_pieces(&self) -> bool {
        self.sees_only_goal_pieces
    }
}

/// The W of f = g + W * h, in thousandths. Solutions are at most W times as long as the shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight(pub u32);

impl Weight {
    pub const ONE: Weight = Weight(1000);
}
