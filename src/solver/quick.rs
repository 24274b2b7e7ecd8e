//! `--algo quick`: the shortest solution where that is cheap to prove, and otherwise a good one.

use super::{Answer, Engine, Engines, Settings, Solver};
use crate::rules::{Move, Rules, cost_of};
use crate::search::{Limit, Limits, Meter, Quality, Shortening, State, Stop};
use std::time::Instant;

pub fn quick(
    family: &dyn Engines,
    solver: &dyn Solver,
    start: &[u16],
    settings: &Settings,
    limits: Limits,
) -> Answer {
    let started = Instant::now();
    let optimal = Settings {
        algo: family.default_algo(),
        ..*settings
    };
    // Following exact distances takes an expansion for each move, and no search.
    let max_expanded = if solver.quality() == Quality::Exact {
        u64::MAX
    } else {
        family.cheap_proof()
    };
    let proof = Answer {
        settings: *settings,
        ..solver.solve(
            start,
            &optimal,
            Limits {
                max_expanded,
                ..limits
            },
        )
    };
    match proof.outcome {
        Err(Stop::Limit(limit))
            if matches!(limit, Limit::Steps | Limit::Depth) || limit.is_memory() => {}
        _ => return proof,
    }
    let mut meter = Meter::new(limits);
    (meter.counters, meter.lower_bound) = (proof.counters, proof.lower_bound);
    let outcome = family.good_solution(start, settings, &mut meter);
    let cost = outcome.as_deref().ok().map(cost_of);
    Answer {
        is_shortest: cost == Some(meter.lower_bound as usize),
        outcome,
        cost,
        counters: meter.counters,
        time: started.elapsed(),
        lower_bound: meter.lower_bound,
        ..proof
    }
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
        meter.prove_at_least(best.path.len() as u32 - 1);
    }
    engine.moves_along(&best.path)
}
