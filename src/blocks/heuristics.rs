//! Heuristics for any goal and any metric.
//!
//! A move shifts one piece, so bounds on the moves of different kinds of piece may be added.

use super::BlockEngine;
use super::matching::cheapest_assignment;
use crate::rules::blocks::Kind;
use crate::rules::{BlockRules, Metric, Size};
use crate::search::{Budget, Estimate, Limit, Quality};
use crate::solver::flood_from;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The size at which the table of `advanced` stops growing, and the most goals that it starts from.
const TABLE_STATES: usize = 300_000;
const TABLE_GOALS: usize = 100_000;

/// Each place in the goal is matched with a piece of its kind, so that the distances add up to the least.
pub fn manhattan<E: BlockEngine>(engine: &E, rules: &BlockRules) -> Estimate<E::State> {
    let (engine, matchers) = (engine.clone(), matchers(rules, |_| true));
    Estimate::new(Quality::Consistent, move |state| total(&matchers, &engine, &state))
}

/// Lifts the smallest pieces off, solves the rest exactly, and adds Manhattan for what it lifted.
pub fn advanced<E: BlockEngine>(
    engine: &E,
    rules: &BlockRules,
    budget: Budget,
) -> Result<Estimate<E::State>, Limit> {
    let mut areas: Vec<usize> = rules.kinds.iter().map(|kind| kind.shape.len()).chain([1]).collect();
    areas.sort_unstable();
    areas.dedup();
    let names_few_pieces = rules.only_goal().is_none();
    for largest_lifted in areas {
        let is_kept =
            |kind: &Kind| kind.shape.len() > largest_lifted || names_few_pieces && !kind.goals.is_empty();
        let simpler = rules.keeping(is_kept);
        let Some(goals) = simpler.goal_arrangements(TABLE_GOALS) else { continue };
        let simple_engine = E::new(&simpler, true);
        let table =
            flood_from(&simple_engine, &goals, budget)?.spread(u32::MAX, TABLE_STATES)?.into_distances()?;

        let kept: Vec<usize> = (0..rules.kinds.len()).filter(|&kind| is_kept(&rules.kinds[kind])).collect();
        let (of_kept, of_lifted) = (matchers(rules, is_kept), matchers(rules, |kind| !is_kept(kind)));
        let engine = engine.clone();
        return Ok(Estimate::new(Quality::Consistent, move |state| {
            let simple_state = simple_engine.pack(&engine.position_of(&state, kept.iter().copied()));
            // Beyond the edge of an unfinished table, Manhattan may know more.
            let kept_moves =
                table.at_least(simple_engine.fold(simple_state)).max(total(&of_kept, &engine, &state));
            kept_moves + total(&of_lifted, &engine, &state)
        }));
    }
    Ok(manhattan(engine, rules))
}

fn matchers(rules: &BlockRules, include: impl Fn(&Kind) -> bool) -> Vec<Matcher> {
    let wanted = rules.kinds.iter().enumerate().filter(|(_, kind)| !kind.goals.is_empty() && include(kind));
    wanted.map(|(index, kind)| Matcher::new(index, kind, rules.size, rules.metric)).collect()
}

fn total<E: BlockEngine>(matchers: &[Matcher], engine: &E, state: &E::State) -> u32 {
    matchers.iter().map(|matcher| matcher.cost(engine, state)).sum()
}

/// Matches the goal places of one kind with its pieces.
struct Matcher {
    kind: usize,
    /// For each goal place, the distance from each cell.
    distances: Vec<Vec<u8>>,
    /// Recent answers: the pieces' cells, above the cost. Few moves touch any one kind, so most recur.
    recent: Vec<AtomicU64>,
}

impl Matcher {
    const CELL_BITS: usize = 10;
    const COST_BITS: usize = 14;
    const RECENT_BITS: usize = 13;

    fn new(index: usize, kind: &Kind, size: Size, metric: Metric) -> Self {
        let distances_to = |&goal: &u16| {
            let (goal_row, goal_column) = size.row_and_column(goal.into());
            let places = (0..size.cells()).map(|cell| size.row_and_column(cell));
            places
                .map(|(row, column)| {
                    metric.distance(row.abs_diff(goal_row), column.abs_diff(goal_column)) as u8
                })
                .collect()
        };
        let fits_a_word = kind.pieces.len() * Self::CELL_BITS + Self::COST_BITS <= 64;
        let slots = if kind.goals.len() > 1 && fits_a_word { 1 << Self::RECENT_BITS } else { 0 };
        Matcher {
            kind: index,
            distances: kind.goals.iter().map(distances_to).collect(),
            recent: (0..slots).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    fn cost<E: BlockEngine>(&self, engine: &E, state: &E::State) -> u32 {
        if let [distances] = self.distances.as_slice() {
            let mut nearest = u8::MAX;
            engine.first_cells(state, self.kind, |cell| nearest = nearest.min(distances[usize::from(cell)]));
            return nearest.into();
        }
        let solve = || {
            let cells = engine.position_of(state, [self.kind]);
            let distance = |goal: usize, piece: usize| self.distances[goal][usize::from(cells[piece])].into();
            cheapest_assignment(self.distances.len(), cells.len(), distance)
        };
        let mut cells = 0u64;
        engine.first_cells(state, self.kind, |cell| cells = cells << Self::CELL_BITS | u64::from(cell));
        let hash = cells.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::RECENT_BITS);
        let Some(slot) = self.recent.get(hash as usize) else { return solve() };
        let mut answer = slot.load(Relaxed);
        if answer >> Self::COST_BITS != cells {
            answer = cells << Self::COST_BITS | u64::from(solve());
            slot.store(answer, Relaxed);
        }
        answer as u32 % (1 << Self::COST_BITS)
    }
}
