//! IDA*'s inner loop: a recursive depth-first search that turns back where f passes the bound.

use super::tree::Tree;
use crate::search::{DEAD_END, Limit};
use std::ops::ControlFlow::{self, Break, Continue};

/// g and f are kept in this many parts of the heuristic's unit, so that a weight can divide g.
pub const SCALE: u64 = 1 << 10;

/// The most that f may be, and what a move adds to g.
#[derive(Clone, Copy)]
pub struct Bound {
    pub f: u64,
    pub move_cost: u64,
}

/// Why a descent ended early.
pub enum Halt<S> {
    Goal(Vec<S>),
    Limit(Limit),
}

/// Is told of so many expansions and successors, and may call a halt.
pub type LimitCheck<'a> = &'a dyn Fn(usize, usize) -> Result<(), Limit>;

pub struct Descent<'a, T: Tree> {
    tree: &'a T,
    bound: Bound,
    limit_check: LimitCheck<'a>,
    /// The lowest f that has passed the bound.
    next_f: u64,
    expanded: usize,
    generated: usize,
    halt: Option<Halt<T::State>>,
}

impl<'a, T: Tree> Descent<'a, T> {
    pub fn new(tree: &'a T, bound: Bound, limit_check: LimitCheck<'a>) -> Self {
        let next_f = bound.f + u64::from(DEAD_END) * SCALE;
        Descent {
            tree,
            bound,
            limit_check,
            next_f,
            expanded: 0,
            generated: 0,
            halt: None,
        }
    }

    /// Searches the whole tree, whose start is no goal.
    pub fn visit_start(&mut self, start: T::State) -> ControlFlow<()> {
        let memo = self.tree.memo(start);
        self.expanded += 1;
        for child in self.tree.first_moves(start) {
            self.report()?;
            if self
                .try_child(start, &memo, self.bound.move_cost, child)
                .is_break()
            {
                return self.unwind(start);
            }
        }
        Continue(())
    }

    /// Searches below a node that is within the bound.
    pub fn visit(
        &mut self,
        last: T::Move,
        state: T::State,
        memo: T::Memo,
        g: u64,
    ) -> ControlFlow<()> {
        if self.tree.h(&memo) == 0 && self.tree.is_goal(state) {
            return self.stop(Halt::Goal(Vec::new()));
        }
        self.expanded += 1;
        if self.expanded == T::CHECK_INTERVAL {
            self.report()?;
        }
        let mut children = self.tree.moves_after(last, state);
        let g = g + self.bound.move_cost;
        // Written out, the first children each have branches of their own, which the processor predicts
        // far better than those of one loop.
        let Some(first) = children.next() else {
            return Continue(());
        };
        self.try_child(state, &memo, g, first)?;
        let Some(second) = children.next() else {
            return Continue(());
        };
        self.try_child(state, &memo, g, second)?;
        for child in children {
            self.try_child(state, &memo, g, child)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn try_child(
        &mut self,
        parent: T::State,
        memo: &T::Memo,
        g: u64,
        child: (T::Move, T::State),
    ) -> ControlFlow<()> {
        let (step, state) = child;
        let memo = self.tree.update(memo, parent, step, state);
        if self.is_within_bound(g, &memo) && self.visit(step, state, memo, g).is_break() {
            return self.unwind(state);
        }
        Continue(())
    }

    /// Counts a node as generated.
    #[inline(always)]
    pub fn is_within_bound(&mut self, g: u64, memo: &T::Memo) -> bool {
        self.generated += 1;
        let f = g + u64::from(self.tree.h(memo)) * SCALE;
        if f > self.bound.f {
            self.next_f = self.next_f.min(f);
        }
        f <= self.bound.f
    }

    /// Why it ended early, or else the least by which an f passed the bound. A goal comes with the states
    /// below the node that was visited, last first.
    pub fn finish(mut self, also_expanded: usize) -> Result<u64, Halt<T::State>> {
        self.expanded += also_expanded;
        let _ = self.report();
        self.halt.map_or(Ok(self.next_f - self.bound.f), Err)
    }

    #[cold]
    fn report(&mut self) -> ControlFlow<()> {
        match (self.limit_check)(
            std::mem::take(&mut self.expanded),
            std::mem::take(&mut self.generated),
        ) {
            Ok(()) => Continue(()),
            Err(limit) => self.stop(Halt::Limit(limit)),
        }
    }

    /// The first reason stands: a limit no longer matters once the goal is in hand.
    #[cold]
    fn stop(&mut self, halt: Halt<T::State>) -> ControlFlow<()> {
        self.halt.get_or_insert(halt);
        Break(())
    }

    #[cold]
    fn unwind(&mut self, state: T::State) -> ControlFlow<()> {
        if let Some(Halt::Goal(path)) = &mut self.halt {
            path.push(state);
        }
        Break(())
    }
}
