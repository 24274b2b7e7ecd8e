//! IDA*'s inner loop: a recursive depth-first search that turns back where f passes the bound.

use super::{DEAD_END, Heuristic, Limit, Puzzle};
use std::ops::ControlFlow::{self, Break, Continue};

/// The expansions between two looks at the limits.
const STINT: usize = 2048;

/// The top of a part of the tree.
pub struct Subtree<P: Puzzle, H: Heuristic<P>> {
    pub state: P::State,
    pub memo: H::Memo,
    /// The bound less the moves made so far, in the heuristic's units: the most that h may be here.
    pub allowance: u32,
    /// The moves from the start, and the state before the last of them.
    pub moves: Vec<P::Move>,
    pub parent: P::State,
}

/// Why a descent ended early.
pub enum Halt<M> {
    Goal(Vec<M>),
    Limit(Limit),
    /// Another thread has found an earlier goal.
    Unneeded,
}

/// Is told of so many expansions and successors, and may call a halt.
pub type Overseer<'a, M> = &'a dyn Fn(usize, usize) -> Option<Halt<M>>;

pub struct Descent<'a, P: Puzzle, H> {
    puzzle: &'a P,
    heuristic: &'a H,
    overseer: Overseer<'a, P::Move>,
    /// The least by which an f has passed the bound.
    least_excess: u32,
    expanded: usize,
    generated: usize,
    halt: Option<Halt<P::Move>>,
}

impl<'a, P: Puzzle, H: Heuristic<P>> Descent<'a, P, H> {
    pub fn new(puzzle: &'a P, heuristic: &'a H, overseer: Overseer<'a, P::Move>) -> Self {
        Descent { puzzle, heuristic, overseer, least_excess: DEAD_END, expanded: 0, generated: 0, halt: None }
    }

    pub fn search(&mut self, top: Subtree<P, H>) {
        let _ = match self.puzzle.is_goal(top.state) {
            true => self.stop(Halt::Goal(Vec::new())),
            false => {
                self.try_children(top.state, &top.memo, top.allowance, self.children_of(&top).into_iter())
            }
        };
        if let Some(Halt::Goal(moves)) = &mut self.halt {
            moves.extend(top.moves.iter().rev());
            moves.reverse();
        }
    }

    fn visit(
        &mut self,
        parent: P::State,
        last: P::Move,
        state: P::State,
        memo: H::Memo,
        allowance: u32,
    ) -> ControlFlow<()> {
        if self.heuristic.value(&memo) == 0 && self.puzzle.is_goal(state) {
            return self.stop(Halt::Goal(Vec::new()));
        }
        self.try_children(state, &memo, allowance, self.puzzle.onward(parent, last, state))
    }

    #[inline(always)]
    fn try_children(
        &mut self,
        state: P::State,
        memo: &H::Memo,
        allowance: u32,
        mut children: impl Iterator<Item = (P::Move, P::State)>,
    ) -> ControlFlow<()> {
        self.expanded += 1;
        if self.expanded == STINT {
            self.report()?;
        }
        // Written out, the first children each have branches of their own, which the processor predicts
        // far better than those of one loop.
        let Some(first) = children.next() else { return Continue(()) };
        self.try_child(state, memo, allowance, first)?;
        let Some(second) = children.next() else { return Continue(()) };
        self.try_child(state, memo, allowance, second)?;
        for child in children {
            self.try_child(state, memo, allowance, child)?;
        }
        Continue(())
    }

    #[inline(always)]
    fn try_child(
        &mut self,
        state: P::State,
        memo: &H::Memo,
        allowance: u32,
        (step, next): (P::Move, P::State),
    ) -> ControlFlow<()> {
        match self.admit(state, memo, allowance, step, next) {
            Some((memo, allowance)) if self.visit(state, step, next, memo, allowance).is_break() => {
                self.unwind(step)
            }
            _ => Continue(()),
        }
    }

    /// A child's memo and allowance, if it is within the bound.
    #[inline(always)]
    fn admit(
        &mut self,
        state: P::State,
        memo: &H::Memo,
        allowance: u32,
        step: P::Move,
        next: P::State,
    ) -> Option<(H::Memo, u32)> {
        self.generated += 1;
        let unit = self.heuristic.unit();
        let memo = self.heuristic.update(memo, state, step, next);
        let needed = unit + self.heuristic.value(&memo);
        if needed <= allowance {
            return Some((memo, allowance - unit));
        }
        self.least_excess = self.least_excess.min(needed - allowance);
        None
    }

    /// The subtrees one move further down that are within the bound, in move order. A goal stays as it is.
    pub fn split(&mut self, top: Subtree<P, H>) -> Vec<Subtree<P, H>> {
        if self.puzzle.is_goal(top.state) {
            return vec![top];
        }
        self.expanded += 1;
        let children = self.children_of(&top);
        let subtree = |(step, state)| {
            let (memo, allowance) = self.admit(top.state, &top.memo, top.allowance, step, state)?;
            Some(Subtree {
                state,
                memo,
                allowance,
                moves: [top.moves.as_slice(), &[step]].concat(),
                parent: top.state,
            })
        };
        children.into_iter().filter_map(subtree).collect()
    }

    fn children_of(&self, top: &Subtree<P, H>) -> Vec<(P::Move, P::State)> {
        match top.moves.last() {
            Some(&last) => self.puzzle.onward(top.parent, last, top.state).collect(),
            None => self.puzzle.successor_list(top.state),
        }
    }

    /// Why it ended early, or else the least by which an f passed the bound.
    pub fn finish(mut self) -> Result<u32, Halt<P::Move>> {
        let _ = self.report();
        self.halt.map_or(Ok(self.least_excess), Err)
    }

    #[cold]
    fn report(&mut self) -> ControlFlow<()> {
        let halt = (self.overseer)(std::mem::take(&mut self.expanded), std::mem::take(&mut self.generated));
        halt.map_or(Continue(()), |halt| self.stop(halt))
    }

    /// The first reason stands: a limit no longer matters once the goal is in hand.
    #[cold]
    fn stop(&mut self, halt: Halt<P::Move>) -> ControlFlow<()> {
        self.halt.get_or_insert(halt);
        Break(())
    }

    /// The solution is collected on the way back up, last move first.
    #[cold]
    fn unwind(&mut self, step: P::Move) -> ControlFlow<()> {
        if let Some(Halt::Goal(moves)) = &mut self.halt {
            moves.push(step);
        }
        Break(())
    }
}
