//! Turning distances into the shortest solution that comes first in move order, without parent pointers.

use super::{Heuristic, Meter, Outcome, Puzzle};
use rustc_hash::FxHashMap;

/// The folded states that lie on some shortest solution, each with its g.
pub struct ShortestPaths<'a, P: Puzzle> {
    puzzle: &'a P,
    marked: FxHashMap<P::State, u32>,
}

impl<'a, P: Puzzle> ShortestPaths<'a, P> {
    /// Marks backwards from `ends`, which are `length` moves from the start.
    /// `keep_reached_in(g, states)` must keep exactly the states that are `g` moves from the start.
    pub fn mark(
        puzzle: &'a P,
        ends: Vec<P::State>,
        length: u32,
        keep_reached_in: impl Fn(u32, &mut Vec<P::State>),
    ) -> Self {
        let mut marked = FxHashMap::default();
        let (mut layer, mut earlier) = (ends, Vec::new());
        for g in (1..=length).rev() {
            for state in layer.drain(..) {
                if marked.insert(state, g).is_none() {
                    puzzle.successors(state, |_, neighbour| earlier.push(puzzle.fold(neighbour)));
                }
            }
            keep_reached_in(g - 1, &mut earlier);
            std::mem::swap(&mut layer, &mut earlier);
        }
        ShortestPaths { puzzle, marked }
    }

    /// Whether a shortest solution is at `state` after `g` moves.
    pub fn passes(&self, g: u32, state: P::State) -> bool {
        self.marked.get(&self.puzzle.fold(state)) == Some(&g)
    }
}

/// With the true distances at hand there is nothing to search for: each move brings the goal one nearer.
pub fn follow_exact<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    start: P::State,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    let length = heuristic.estimate(start);
    let (moves, generated) = walk(puzzle, start, length, |g, state| g + heuristic.estimate(state) == length);
    meter.counters.roots = 1;
    meter.count(moves.len(), generated)?;
    Ok(moves)
}

/// Takes, `length` times, the first move that stays on course. Also returns the successors it saw.
pub fn walk<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    length: u32,
    on_course: impl Fn(u32, P::State) -> bool,
) -> (Vec<P::Move>, usize) {
    let (mut state, mut generated) = (start, 0);
    let take_step = |g| {
        let mut first = None;
        puzzle.successors(state, |step, next| {
            generated += 1;
            if first.is_none() && on_course(g, next) {
                first = Some((step, next));
            }
        });
        let step;
        (step, state) = first.expect("every state on a shortest solution has a successor on one");
        step
    };
    ((1..=length).map(take_step).collect(), generated)
}
