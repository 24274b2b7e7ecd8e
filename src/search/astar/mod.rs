//! A*: always expand the states with the lowest f = g + h.
//!
//! It is the textbook loop, run on all the states with one g and one h at a time. Each stage is then a
//! short loop that the processor can predict, which is where the speed comes from.

mod closed;
mod frontier;
mod recent;

pub use frontier::Priority;

use super::path::ShortestPaths;
use super::{Heuristic, Meter, Outcome, Puzzle, State, Stop};
use closed::ClosedSet;
use frontier::Frontier;

/// Finds a path from `start` to a goal, or proves that there is none, unless `meter` reaches a limit first.
///
/// With [`Priority::FIRST_SHORTEST`] the path is the shortest one that comes first in move order. Other
/// priorities make this weighted A* or greedy best-first search.
///
/// The caller must see to three things:
///
/// - The heuristic is 0 at every goal, because only states with h = 0 are tested for being one.
/// - For a shortest path, the heuristic is consistent, because a closed state is never reopened.
/// - Every move costs 1 and can be undone, because the path is found by walking back from the goal.
pub fn astar<S: State>(
    puzzle: &dyn Puzzle<S>,
    heuristic: &dyn Heuristic<S>,
    priority: Priority,
    start: S,
    meter: &mut Meter,
) -> Outcome<S> {
    let mut frontier = Frontier::new(priority, heuristic);
    frontier.push(0, heuristic.estimate(start), puzzle.fold(start));
    let mut closed = ClosedSet::new(puzzle.fold(start), puzzle.most_successors());
    let mut states = Vec::new();
    let mut successors = Vec::new();
    let batch_len = puzzle.batch_len();
    let batch_bytes = puzzle.batch_bytes();
    meter.counters.roots += 1;

    while let Some((g, h)) = frontier.pop_lowest_f(&mut states, meter) {
        meter.reserve_memory(frontier.bytes() + closed.bytes_with(states.len()) + batch_bytes)?;
        closed.keep_new(g, &mut states);

        if h == 0 && states.iter().any(|&state| puzzle.is_goal(state)) {
            states.retain(|&state| puzzle.is_goal(state));
            let paths = ShortestPaths::mark(puzzle, states, g, &mut closed, meter)?;
            return Ok(paths.first_from(start, meter)?);
        }
        for batch in states.chunks(batch_len) {
            let non_goal_moves = puzzle.expand(batch, &mut successors);
            meter.count(batch.len(), successors.len())?;
            meter.reserve_memory(frontier.bytes() + closed.bytes_with(0) + 2 * batch_bytes)?;
            let unchanged = if heuristic.sees_only_goal_pieces() {
                non_goal_moves
            } else {
                0
            };
            frontier.push_all(g + 1, h, &successors[..unchanged]);
            for &state in closed.without_recent(&mut successors[unchanged..]) {
                meter.spend_on_estimates::<S>(1)?;
                frontier.push(g + 1, heuristic.estimate(state), state);
            }
        }
    }
    Err(Stop::Unsolvable)
}
