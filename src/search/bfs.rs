//! Breadth-first search. Both forms find the shortest solution that comes first in move order.

use super::path::{ShortestPaths, walk};
use super::{Flood, Meter, Outcome, Puzzle, State, Stop};

pub fn bfs<S: State>(puzzle: &dyn Puzzle<S>, start: S, meter: &mut Meter) -> Outcome<S> {
    let mut flood = Flood::new(puzzle, &mut [start].into_iter(), meter)?;
    meter.counters.roots += 1;
    while !flood.frontier().is_empty() {
        let goals = states_where(flood.frontier(), &|state| puzzle.is_goal(state));
        if !goals.is_empty() {
            let paths = ShortestPaths::mark(puzzle, goals, flood.depth(), &mut flood, meter)?;
            return Ok(paths.first_from(start, meter)?);
        }
        meter.prove_at_least(flood.depth() + 1);
        flood.advance(meter)?;
    }
    Err(Stop::Unsolvable)
}

/// Floods from the start and from the one goal, the smaller frontier first, until they meet.
pub fn bfs_from_both_ends<S: State>(
    puzzle: &dyn Puzzle<S>,
    start: S,
    goal: S,
    meter: &mut Meter,
) -> Outcome<S> {
    let mut forward = Flood::new(puzzle, &mut [start].into_iter(), meter)?;
    let mut backward = Flood::new(puzzle, &mut [goal].into_iter(), meter)?;
    meter.counters.roots += 2;
    while !forward.frontier().is_empty() && !backward.frontier().is_empty() {
        let halfway = forward.depth();
        let length = forward.depth() + backward.depth();
        let met = states_where(forward.frontier(), &|state| {
            backward.index(&state).is_some()
        });
        if !met.is_empty() {
            let first_half = ShortestPaths::mark(puzzle, met, halfway, &mut forward, meter)?;
            let is_on_solution = |g, state| {
                if g <= halfway {
                    first_half.passes(g, state)
                } else {
                    backward.distance(&puzzle.fold(state)) == Some(length - g)
                }
            };
            return Ok(walk(puzzle, start, length, &is_on_solution, meter)?.0);
        }
        meter.prove_at_least(length + 1);
        if forward.frontier().len() <= backward.frontier().len() {
            forward.advance(meter)?;
        } else {
            backward.advance(meter)?;
        }
    }
    Err(Stop::Unsolvable)
}

fn states_where<S: State>(states: &[S], is_wanted: &dyn Fn(S) -> bool) -> Vec<S> {
    states
        .iter()
        .copied()
        .filter(|&state| is_wanted(state))
        .collect()
}
