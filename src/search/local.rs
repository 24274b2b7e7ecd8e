//! Local search: agents that remember nothing and only ever look one move ahead.

use super::limits::list_bytes;
use super::{Heuristic, Limit, Meter, Outcome, Puzzle, State, Stop};
use fastrand::Rng;

/// Makes random moves until it stumbles on a goal.
pub fn random_walk<S: State>(
    puzzle: &dyn Puzzle<S>,
    start: S,
    seed: u64,
    meter: &mut Meter,
) -> Outcome<S> {
    wander(puzzle, None, start, seed, meter)
}

/// Moves to the successor with the lowest estimate, breaking ties at random. It is stuck when none is
/// lower than where it stands.
pub fn hill_climb<S: State>(
    puzzle: &dyn Puzzle<S>,
    heuristic: &dyn Heuristic<S>,
    start: S,
    seed: u64,
    meter: &mut Meter,
) -> Outcome<S> {
    wander(puzzle, Some(heuristic), start, seed, meter)
}

fn wander<S: State>(
    puzzle: &dyn Puzzle<S>,
    heuristic: Option<&dyn Heuristic<S>>,
    mut state: S,
    seed: u64,
    meter: &mut Meter,
) -> Outcome<S> {
    let mut rng = Rng::with_seed(seed);
    let mut path = vec![state];
    let mut options = Vec::new();
    while !puzzle.is_goal(state) {
        if meter.counters.expanded >= meter.limits.max_expanded {
            return Err(Limit::Steps.into());
        }
        meter.reserve_memory(list_bytes(&path, 1) + puzzle.batch_bytes())?;
        options.clear();
        puzzle.successors(state, &mut options);
        // To an agent with no memory the move back is a move like any other.
        meter.counters.roots += 1;
        meter.count(1, options.len())?;
        if let Some(heuristic) = heuristic {
            keep_lowest(heuristic, heuristic.estimate(state), &mut options, meter)?;
        }
        if options.is_empty() {
            return Err(Stop::Stuck);
        }
        state = options[rng.u32(..options.len() as u32) as usize];
        path.push(state);
    }
    Ok(path)
}

/// Keeps the states with the lowest estimate, if that is below `h`.
fn keep_lowest<S: State>(
    heuristic: &dyn Heuristic<S>,
    h: u32,
    states: &mut Vec<S>,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let mut lowest = h;
    let mut kept = 0;
    for index in 0..states.len() {
        meter.spend_on_estimates::<S>(1)?;
        let estimate = heuristic.estimate(states[index]);
        if estimate < lowest {
            lowest = estimate;
            kept = 0;
        }
        if estimate == lowest && estimate < h {
            states[kept] = states[index];
            kept += 1;
        }
    }
    states.truncate(kept);
    Ok(())
}
