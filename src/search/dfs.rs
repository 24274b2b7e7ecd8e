//! Depth-first search, on an explicit stack.

use super::limits::{list_bytes, table_bytes};
use super::{Heuristic, Limit, Meter, Outcome, Puzzle, State, Stop};
use rustc_hash::FxHashSet;

/// A first table of this size holds a typical 4x5 search, which then never pays for growing.
const FIRST_TABLE_BYTES: usize = 224 << 10;

/// A puzzle as DFS sees it: each successor is made only when its turn comes.
pub trait MoveOrder<S> {
    /// The moves from one state that have not been tried yet.
    type Untried;

    fn is_goal(&self, state: S) -> bool;

    /// All the moves from a state, and how many they are.
    fn moves(&mut self, state: S) -> (Self::Untried, usize);

    /// Takes the first untried move, and returns the state after it.
    fn take_first(&mut self, state: S, untried: &mut Self::Untried) -> Option<S>;

    /// Whether the search may enter a state after `g` moves.
    fn allows(&self, _g: usize, _state: S, _meter: &mut Meter) -> Result<bool, Limit> {
        Ok(true)
    }
}

/// Always takes the first move that leads to a state not yet entered, and backs up when there is none.
/// The solution is the stack on entering a goal. Nothing is folded.
pub fn dfs<S: State, P: MoveOrder<S>>(mut puzzle: P, start: S, meter: &mut Meter) -> Outcome<S> {
    let mut entered =
        FxHashSet::with_capacity_and_hasher(FIRST_TABLE_BYTES / size_of::<S>(), Default::default());
    let mut stack: Vec<(S, P::Untried)> = Vec::new();
    let mut state = start;
    entered.insert(start);
    meter.counters.roots = 1;

    while !puzzle.is_goal(state) {
        let (untried, count) = puzzle.moves(state);
        meter.count(1, count)?;
        if entered.len() == entered.capacity() || stack.len() == stack.capacity() {
            let table = table_bytes::<S>(entered.capacity(), entered.len() + 1);
            meter.hold(table + list_bytes(&stack, 1))?;
        }
        stack.push((state, untried));
        state = loop {
            let g = stack.len();
            let (parent, untried) = stack.last_mut().ok_or(Stop::Unsolvable)?;
            match puzzle.take_first(*parent, untried) {
                Some(next) if puzzle.allows(g, next, meter)? && entered.insert(next) => break next,
                Some(_) => {}
                None => stack.truncate(g - 1),
            }
        };
    }
    drop(entered);
    Ok(stack.into_iter().map(|(state, _)| state).chain([state]).collect())
}

/// Looks for a solution on which every move lowers a consistent h by one. None can be shorter.
///
/// On an open board there is often one among astronomically many, all of which A* would expand.
pub fn straight_to_goal<S: State>(
    puzzle: &dyn Puzzle<S>,
    heuristic: &dyn Heuristic<S>,
    start: S,
    meter: &mut Meter,
) -> Outcome<S> {
    let _lease = meter.limits.lease(puzzle.batch_bytes())?;
    dfs(Listed { course: Some((heuristic, heuristic.estimate(start))), ..Listed::new(puzzle) }, start, meter)
}

/// The move order of any puzzle. Only one list of successors is kept; backing up makes it again.
pub struct Listed<'a, S> {
    puzzle: &'a dyn Puzzle<S>,
    parent: S,
    successors: Vec<S>,
    /// A heuristic, and the f that every state must have.
    course: Option<(&'a dyn Heuristic<S>, u32)>,
}

impl<'a, S: State> Listed<'a, S> {
    pub fn new(puzzle: &'a dyn Puzzle<S>) -> Self {
        Listed { puzzle, parent: S::ZERO, successors: Vec::new(), course: None }
    }
}

impl<S: State> MoveOrder<S> for Listed<'_, S> {
    type Untried = usize;

    fn is_goal(&self, state: S) -> bool {
        self.puzzle.is_goal(state)
    }

    fn moves(&mut self, state: S) -> (usize, usize) {
        self.parent = state;
        self.successors.clear();
        self.puzzle.successors(state, &mut self.successors);
        (0, self.successors.len())
    }

    fn take_first(&mut self, state: S, first_untried: &mut usize) -> Option<S> {
        if state != self.parent {
            self.moves(state);
        }
        *first_untried += 1;
        self.successors.get(*first_untried - 1).copied()
    }

    fn allows(&self, g: usize, state: S, meter: &mut Meter) -> Result<bool, Limit> {
        meter.spend_on_estimates::<S>(1)?;
        Ok(self
            .course
            .is_none_or(|(heuristic, f)| g as u32 * heuristic.unit() + heuristic.estimate(state) == f))
    }
}
