//! `--algo quick`: the shortest solution where that is cheap to prove, and otherwise a good one.

use super::{Answer, Engine, Engines, Settings, Solver};
use crate::rules::{Move, Rules, cost_of};
use crate::search::{Limits, Meter, Quality, Shortening, State, Stop};
use std::time::Instant;

pub fn quick(
    family: &dyn Engines,
    solver: &dyn Solver,
    start: &[u16],
    settings: &Settings,
    limits: Limits,
) -> Answer {
    let started = Instant::now();
    let proof = try_proof(family, solver, start, settings, limits);
    if !matches!(proof.outcome, Err(Stop::Limit(_))) {
        return Answer {
            settings: *settings,
            ..proof
        };
    }
    let mut meter = Meter::new(limits);
    meter.counters.add(proof.counters);
    meter.lower_bound = proof.lower_bound;
    let outcome = family.good_solution(start, settings, &mut meter);
    let cost = outcome.as_deref().ok().map(cost_of);
    Answer {
        settings: *settings,
        is_shortest: cost == Some(meter.lower_bound as usize),
        outcome,
        cost,
        counters: meter.counters,
        time: started.elapsed(),
        lower_bound: meter.lower_bound,
        ..proof
    }
}

/// A short optimal search. It leaves half of the time for a good solution, and takes one thread, so that
/// whether it succeeds within its budget is always the same.
fn try_proof(
    family: &dyn Engines,
    solver: &dyn Solver,
    start: &[u16],
    settings: &Settings,
    mut limits: Limits,
) -> Answer {
    // Following exact distances takes an expansion for each move, and no search.
    if solver.quality() != Quality::Exact {
        limits.max_expanded = family.proof_budget();
    }
    if let Some(deadline) = &mut limits.deadline {
        *deadline -= deadline.saturating_duration_since(Instant::now()) / 2;
    }
    limits.threads = Some(1);
    let optimal = Settings {
        algo: family.default_algo(),
        ..*settings
    };
    solver.solve(start, &optimal, limits)
}

/// A solution after `work` states have been looked through for short cuts, or as many as the limits allow.
pub fn shortened<S: State>(
    engine: &dyn Engine<S>,
    rules: &dyn Rules,
    start: &[u16],
    moves: &[Move],
    work: usize,
    meter: &mut Meter,
) -> Vec<Move> {
    let mut position = start.to_vec();
    let mut path = vec![engine.pack(start)];
    for &step in moves {
        rules.apply(&mut position, step);
        path.push(engine.pack(&position));
    }
    let mut best = Shortening::of(path);
    let _ = best.improve(engine, work, meter);
    if best.is_shortest {
        meter.prove_at_least(best.moves() as u32);
    }
    engine.moves_along(&best.path)
}
