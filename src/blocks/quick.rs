//! A good solution for blocks: search by novelty for some solutions, and then shorten the best of them.
//!
//! Solutions that are found apart often go different ways, and shortening seldom turns one into another.
//! So several candidates are found, and each round of shortening keeps the better half.

use super::general::BlockEngine;
use super::heuristics::{NewEngine, manhattan};
use super::rules::BlockRules;
use crate::rules::{Direction, Metric, Move, Rules};
use crate::search::{Estimate, Features, Limit, Meter, Shortening, State, Stop, novelty_search};
use crate::solver::{Settings, shortened};
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::Arc;

const CANDIDATES: usize = 8;
/// The states that the searches after the first may expand in all, and that each round looks through.
/// Together they take a few seconds on the hard levels of GNOME Klotski.
const FINDING_STATES: usize = 600_000;
const ROUND_STATES: usize = 1_600_000;
/// Each restart doubles the work, up to this many times.
const MOST_DOUBLINGS: usize = 20;
/// A board with more successors than this is open, and a route is no harder to find step by step.
const OPEN_BOARD_SUCCESSORS: usize = 5000;
/// The budgets are for a state of this size that has up to so many successors.
const USUAL_STATE_BYTES: usize = 16;
const USUAL_SUCCESSORS: usize = 300;
/// Of the time that such a state takes, about one part in this many grows with its size.
const PARTS_OF_COST: usize = 8;
/// The places of up to this many goal pieces tell the stage of a search. With more, their distance does.
const MOST_PIECES_IN_STAGE: usize = 2;

pub fn good_solution<S: State>(
    new_engine: NewEngine<S>,
    rules: &BlockRules,
    start: &[u16],
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let by_piece = new_engine(&rules.in_metric(Metric::Piece), false);
    let search_metric = if by_piece.most_successors() > OPEN_BOARD_SUCCESSORS {
        Metric::Step
    } else {
        Metric::Piece
    };
    let search_rules = rules.in_metric(search_metric);
    let finder = Finder::new(
        new_engine(&search_rules, false),
        &search_rules,
        start,
        settings.seed,
    );

    if search_metric == rules.metric {
        let best = finder.best_solution(settings.keeps_improving, meter)?;
        if best.is_shortest {
            meter.prove_at_least(best.moves() as u32);
        }
        return Ok(finder.engine.moves_along(&best.path));
    }
    // The proven bound is in the puzzle's own metric, and must not end a shortening in another.
    let lower_bound = std::mem::take(&mut meter.lower_bound);
    let best = finder.best_solution(false, meter);
    meter.lower_bound = lower_bound;
    let moves = finder.engine.moves_along(&best?.path);
    let moves = split_moves(&search_rules, rules.metric, start, &moves);
    let work = if settings.keeps_improving {
        usize::MAX
    } else {
        finder.affordable(ROUND_STATES)
    };
    Ok(shortened(
        &*new_engine(rules, false),
        rules,
        start,
        &moves,
        work,
        meter,
    ))
}

struct Finder<'a, S> {
    engine: Arc<dyn BlockEngine<S>>,
    rules: &'a BlockRules,
    distance: Estimate,
    goal_pieces: usize,
    start: S,
    seed: u64,
}

impl<'a, S: State> Finder<'a, S> {
    fn new(
        engine: Arc<dyn BlockEngine<S>>,
        rules: &'a BlockRules,
        start: &[u16],
        seed: u64,
    ) -> Self {
        let goal_kinds = rules.kinds.iter().filter(|kind| !kind.goals.is_empty());
        Finder {
            distance: manhattan(engine.clone(), &rules.in_metric(Metric::Step)),
            goal_pieces: goal_kinds.map(|kind| kind.pieces.len()).sum(),
            start: engine.pack(start),
            engine,
            rules,
            seed,
        }
    }

    fn best_solution(
        &self,
        keeps_improving: bool,
        meter: &mut Meter,
    ) -> Result<Shortening<S>, Stop> {
        let mut best = self.find(self.seed, meter)?;
        meter.reserve_memory(0)?;
        for restart in 0.. {
            let scale = 1 << MOST_DOUBLINGS.min(restart);
            let mut candidates = vec![best];
            candidates.extend(self.find_others(restart, scale, meter));
            let work = self.affordable(ROUND_STATES) * scale;
            let flow = self.shorten_in_rounds(&mut candidates, work, meter);
            best = candidates.swap_remove(0);
            if flow.is_break() || !keeps_improving {
                break;
            }
        }
        Ok(best)
    }

    fn find(&self, seed: u64, meter: &mut Meter) -> Result<Shortening<S>, Stop> {
        let describe = |state: &[u64], features: &mut Features| self.describe(state, features);
        novelty_search(&*self.engine, &describe, self.start, seed, meter).map(Shortening::of)
    }

    /// The candidates after the first, from seeds of their own. A search that passes its budget gives none.
    fn find_others(&self, restart: usize, scale: usize, meter: &mut Meter) -> Vec<Shortening<S>> {
        let budget = self.affordable(FINDING_STATES) * scale / CANDIDATES;
        let mut searches = Vec::new();
        for candidate in 1..CANDIDATES {
            let seed = self
                .seed
                .wrapping_add((restart * CANDIDATES + candidate) as u64);
            searches.push((seed, None));
        }
        meter.side_by_side(&mut searches, &|(seed, found), meter| {
            meter.limits.max_expanded = budget as u64;
            match self.find(*seed, meter) {
                Ok(solution) => *found = Some(solution),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Unsolvable | Stop::Stuck) => {}
            }
            Ok(())
        });
        searches
            .into_iter()
            .filter_map(|(_, found)| found)
            .collect()
    }

    /// Leaves the best candidate first. It breaks off once that is proven shortest, or at a limit.
    fn shorten_in_rounds(
        &self,
        candidates: &mut Vec<Shortening<S>>,
        work: usize,
        meter: &mut Meter,
    ) -> ControlFlow<()> {
        for _ in 0..CANDIDATES.ilog2() {
            let share = work / candidates.len().max(2);
            let endings: Vec<Result<(), Limit>> = meter
                .side_by_side(candidates, &|candidate, meter| {
                    candidate.improve(&*self.engine, share, meter)
                });
            candidates.sort_by_key(|candidate| (candidate.moves(), !candidate.is_shortest));
            if candidates[0].is_proven(meter) || endings.iter().any(Result::is_err) {
                return ControlFlow::Break(());
            }
            candidates.truncate(candidates.len().div_ceil(2).max(2));
        }
        ControlFlow::Continue(())
    }

    /// How many of this puzzle's states take as long as so many usual ones.
    fn affordable(&self, usual_states: usize) -> usize {
        let size_cost = PARTS_OF_COST - 1 + size_of::<S>() / USUAL_STATE_BYTES;
        let states = usual_states * PARTS_OF_COST / size_cost;
        states * USUAL_SUCCESSORS / self.engine.most_successors().max(USUAL_SUCCESSORS)
    }

    fn describe(&self, state: &[u64], features: &mut Features) {
        thread_local! {
            /// Room for one kind's first cells, so that describing a state allocates nothing.
            static CELLS: RefCell<Vec<u16>> = const { RefCell::new(Vec::new()) };
        }
        features.distance = self.distance.of_words(state);
        features.stage = 0;
        features.places.clear();
        CELLS.with_borrow_mut(|cells| {
            for (index, kind) in self.rules.kinds.iter().enumerate() {
                cells.clear();
                self.engine.first_cells(state, index, cells);
                let first_place = (index * self.rules.size.cells()) as u32;
                for &cell in cells.iter() {
                    features.places.push(first_place + u32::from(cell));
                    if !kind.goals.is_empty() {
                        features.stage = (features.stage << u16::BITS) | u64::from(cell);
                    }
                }
            }
        });
        if self.goal_pieces > MOST_PIECES_IN_STAGE {
            features.stage = features.distance.into();
        }
    }
}

/// The same solution as moves of another metric.
fn split_moves(rules: &BlockRules, metric: Metric, start: &[u16], moves: &[Move]) -> Vec<Move> {
    let is_one_move = |first: &Direction, next: &Direction| metric.cost(&[*first, *next]) == 1;
    let mut position = start.to_vec();
    let mut converted = Vec::new();
    for &step in moves {
        let (mut from, _) = step.ends().expect("blocks only slide");
        for leg in rules.route_of(&position, step).chunk_by(is_one_move) {
            let mut to = from;
            for way in leg {
                to = rules.size.offset(to, way.offset()).expect("a legal route");
            }
            converted.push(Move::slide(from, to));
            from = to;
        }
        rules.apply(&mut position, step);
    }
    converted
}
