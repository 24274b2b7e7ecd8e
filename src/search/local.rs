//! Local search: agents that remember nothing and only ever look one move ahead.

use super::{Heuristic, Limit, Meter, Outcome, Puzzle, Stop};
use fastrand::Rng;

/// Makes random moves until it stumbles on a goal.
#[inline(never)]
pub fn random_walk<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    seed: u64,
    max_steps: u64,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    roam(puzzle, start, seed, max_steps, meter, |_, _| {})
}

/// Moves to the neighbour with the lowest estimate, breaking ties at random. It is stuck when none is
/// lower than where it stands.
#[inline(never)]
pub fn hill_climb<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    start: P::State,
    seed: u64,
    max_steps: u64,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    roam(puzzle, start, seed, max_steps, meter, |state, options| {
        let here = heuristic.estimate(state);
        let best =
            options.iter().map(|&(_, next)| heuristic.estimate(next)).min().filter(|&best| best < here);
        options.retain(|&(_, next)| Some(heuristic.estimate(next)) == best);
    })
}

/// Takes at random one of the moves that `narrow` leaves, again and again.
fn roam<P: Puzzle>(
    puzzle: &P,
    mut state: P::State,
    seed: u64,
    max_steps: u64,
    meter: &mut Meter,
    narrow: impl Fn(P::State, &mut Vec<(P::Move, P::State)>),
) -> Outcome<P::Move> {
    let mut rng = Rng::with_seed(seed);
    let mut path = Vec::new();
    while !puzzle.is_goal(state) {
        if path.len() as u64 >= max_steps {
            return Err(Limit::Steps.into());
        }
        let mut options = puzzle.successor_list(state);
        // To an agent with no memory the move back is a move like any other.
        meter.counters.roots += 1;
        meter.count(1, options.len())?;
        meter.hold(2 * size_of_val(path.as_slice()))?;
        narrow(state, &mut options);
        if options.is_empty() {
            return Err(Stop::Stuck);
        }
        let step;
        (step, state) = options[rng.u32(..options.len() as u32) as usize];
        path.push(step);
    }
    Ok(path)
}
