//! Breadth-first search. Both forms find the shortest solution that comes first in move order.

use super::path::{ShortestPaths, walk};
use super::{Flood, Meter, Outcome, Puzzle, Stop};

#[inline(never)]
pub fn bfs<P: Puzzle>(puzzle: &P, start: P::State, meter: &mut Meter) -> Outcome<P::Move> {
    let mut flood = Flood::new(puzzle, [start], meter.budget)?;
    meter.counters.roots = 1;
    loop {
        let length = flood.edge().first().ok_or(Stop::Unsolvable)?.g;
        if let Some(shortest) = paths_to_edge(puzzle, &flood, |state| puzzle.is_goal(state)) {
            return Ok(walk(puzzle, start, length, |g, state| shortest.passes(g, state)).0);
        }
        flood.advance(meter)?;
    }
}

/// Floods from the start and from the one goal, the smaller edge first, until they meet.
#[inline(never)]
pub fn bfs_from_both_ends<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    goal: P::State,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    let mut forward = Flood::new(puzzle, [start], meter.budget)?;
    let mut backward = Flood::new(puzzle, [goal], meter.budget)?;
    meter.counters.roots = 2;
    loop {
        let halfway = forward.edge().first().ok_or(Stop::Unsolvable)?.g;
        let length = halfway + backward.edge().first().ok_or(Stop::Unsolvable)?.g;
        if let Some(first_half) = paths_to_edge(puzzle, &forward, |state| backward.distance(&state).is_some())
        {
            let on_course = |g, state| match g <= halfway {
                true => first_half.passes(g, state),
                false => backward.distance(&puzzle.fold(state)) == Some(length - g),
            };
            return Ok(walk(puzzle, start, length, on_course).0);
        }
        let smaller =
            if forward.edge().len() <= backward.edge().len() { &mut forward } else { &mut backward };
        smaller.advance(meter)?;
    }
}

/// The shortest paths to the ends on the flood's edge, if it has any.
fn paths_to_edge<'a, P: Puzzle>(
    puzzle: &'a P,
    flood: &Flood<P>,
    is_end: impl Fn(P::State) -> bool,
) -> Option<ShortestPaths<'a, P>> {
    let ends: Vec<_> = flood.edge().iter().map(|node| node.state).filter(|&state| is_end(state)).collect();
    let length = flood.distance(ends.first()?)?;
    Some(ShortestPaths::mark(puzzle, ends, length, |g, states| {
        states.retain(|state| flood.distance(state) == Some(g))
    }))
}
