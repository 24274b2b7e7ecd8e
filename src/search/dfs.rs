//! Depth-first search, on an explicit stack.

use super::limits::{list_bytes, table_bytes};
use super::{Heuristic, Limit, Meter, Outcome, Puzzle, State, Stop};
use rustc_hash::FxHashSet;

/// A puzzle as DFS sees it: each successor is made only when its turn comes.
pub trait MoveOrder<S> {
    /// The moves from one state that have not been tried yet.
    type Untried;

    /// The states to make room for at once, so that a typical search never pays for growing.
    const USUAL_STATES: usize = 0;

    fn is_goal(&self, state: S) -> bool;

    /// The moves from a state, and how many it has. The move back to its parent may be left out of the former.
    fn moves(&mut self, state: S, parent: S) -> (Self::Untried, usize);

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
    let room = P::USUAL_STATES;
    let mut entered = FxHashSet::with_capacity_and_hasher(room, Default::default());
    // The stack: the states from the start on, and the moves that each has left.
    let mut path = Vec::with_capacity(room);
    let mut untried = Vec::with_capacity(room);
    let mut parent = start;
    let mut state = start;
    entered.insert(start);
    meter.counters.roots += 1;

    while !puzzle.is_goal(state) {
        let (moves, count) = puzzle.moves(state, parent);
        meter.count(1, count)?;
        if entered.len() == entered.capacity() || path.len() == path.capacity() {
            let table = table_bytes::<S>(entered.capacity(), entered.len() + 1);
            meter.reserve_memory(table + list_bytes(&path, 1) + list_bytes(&untried, 1))?;
        }
        path.push(state);
        untried.push(moves);
        state = loop {
            let g = path.len();
            parent = *path.last().ok_or(Stop::Unsolvable)?;
            match puzzle.take_first(parent, &mut untried[g - 1]) {
                Some(next) if puzzle.allows(g, next, meter)? && entered.insert(next) => break next,
                Some(_) => {}
                None => {
                    path.pop();
                    untried.pop();
                }
            }
        };
    }
    path.push(state);
    Ok(path)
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
    let mut order = Listed::new(puzzle);
    order.required_f = Some((heuristic, heuristic.estimate(start)));
    dfs(order, start, meter)
}

/// The move order of any puzzle. Only one list of successors is kept; backing up makes it again.
pub struct Listed<'a, S> {
    puzzle: &'a dyn Puzzle<S>,
    parent: S,
    successors: Vec<S>,
    /// A heuristic, and the f that every state must have.
    required_f: Option<(&'a dyn Heuristic<S>, u32)>,
}

impl<'a, S: State> Listed<'a, S> {
    pub fn new(puzzle: &'a dyn Puzzle<S>) -> Self {
        Listed {
            puzzle,
            parent: S::ZERO,
            successors: Vec::new(),
            required_f: None,
        }
    }
}

impl<S: State> MoveOrder<S> for Listed<'_, S> {
    type Untried = usize;

    fn is_goal(&self, state: S) -> bool {
        self.puzzle.is_goal(state)
    }

    fn moves(&mut self, state: S, _: S) -> (usize, usize) {
        self.parent = state;
        self.successors.clear();
        self.puzzle.successors(state, &mut self.successors);
        (0, self.successors.len())
    }

    fn take_first(&mut self, state: S, first_untried: &mut usize) -> Option<S> {
        if state != self.parent {
            self.moves(state, state);
        }
        *first_untried += 1;
        self.successors.get(*first_untried - 1).copied()
    }

    fn allows(&self, g: usize, state: S, meter: &mut Meter) -> Result<bool, Limit> {
        meter.spend_on_estimates::<S>(1)?;
        let Some((heuristic, required_f)) = self.required_f else {
            return Ok(true);
        };
        Ok(g as u32 * heuristic.unit() + heuristic.estimate(state) == required_f)
    }
}
