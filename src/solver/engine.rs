//! A family's packed form of a puzzle, and the tables of distances that any of them can make.

use super::MAX_LISTED_STATES;
use crate::rules::{Move, Position, Positions, Rules};
use crate::search::{
    Distances, Flood, Heuristic, Limit, Limits, Meter, Outcome, Puzzle, Quality, State,
};
use anyhow::{Result, bail};
use std::sync::Arc;

pub trait Engine<S: State>: Puzzle<S> {
    fn pack(&self, position: &[u16]) -> S;

    fn unpack(&self, state: S) -> Position;

    /// The move from a state to one of its successors.
    fn move_between(&self, state: S, successor: S) -> Move;

    fn moves_along(&self, path: &[S]) -> Vec<Move> {
        path.windows(2)
            .map(|pair| self.move_between(pair[0], pair[1]))
            .collect()
    }

    /// Whether optimal searches must find the shortest solution that comes first in move order.
    fn has_fixed_solution(&self) -> bool {
        true
    }

    /// The one goal state, if BFS should search from both ends.
    fn only_goal(&self) -> Option<S> {
        None
    }

    /// Whether a goal can be reached, if a rule tells without a search.
    fn is_solvable(&self, _position: &[u16]) -> Option<bool> {
        None
    }

    /// Adds to a solution the free moves that the search left out.
    fn finish(&self, _start: &[u16], _moves: &mut Vec<Move>) {}

    /// DFS, if the engine has a move order of its own that is quicker than listing successors.
    fn tuned_dfs(&self, _start: S, _meter: &mut Meter) -> Option<Outcome<S>> {
        None
    }
}

pub fn flood_from<'a, S: State>(
    engine: &'a dyn Engine<S>,
    sources: &Positions,
    meter: &mut Meter,
) -> Result<Flood<'a, S>, Limit> {
    Flood::new(
        engine,
        &mut sources.iter().map(|position| engine.pack(position)),
        meter,
    )
}

/// The distance of the states nearest the goals, by one backward search that stops at `max_states`.
pub fn distances_to<S: State>(
    engine: &dyn Engine<S>,
    goals: Positions,
    max_states: usize,
    limits: Limits,
) -> Result<Distances<S>, Limit> {
    let meter = &mut Meter::new(limits);
    let flood = flood_from(engine, &goals, meter)?;
    drop(goals);
    flood
        .spread(u32::MAX, max_states, meter)?
        .into_distances(&limits)
}

/// The true distance of every state.
pub fn exact<S: State>(
    engine: Arc<dyn Engine<S>>,
    rules: &dyn Rules,
    limits: Limits,
) -> Result<Arc<dyn Heuristic<S>>> {
    let is_in_reach = rules
        .solvable_states()
        .is_none_or(|states| states <= MAX_LISTED_STATES as f64);
    let goals = if is_in_reach {
        rules.goals(MAX_LISTED_STATES, limits)?
    } else {
        None
    };
    let Some(goals) = goals else {
        bail!("this puzzle has too many states for a table of exact distances");
    };
    let distances = distances_to(&*engine, goals, usize::MAX, limits)?;
    Ok(Arc::new(Exact { engine, distances }))
}

struct Exact<S> {
    engine: Arc<dyn Engine<S>>,
    distances: Distances<S>,
}

impl<S: State> Heuristic<S> for Exact<S> {
    fn estimate(&self, state: S) -> u32 {
        self.distances.at_least(self.engine.fold(state))
    }

    fn quality(&self) -> Quality {
        Quality::Exact
    }
}
