//! A good solution for blocks: find some solutions in different ways, and then shorten the best of them.
//!
//! A search by novelty soon finds one, which may be long. Narrow breadth-first searches then look for shorter ones.
//! They differ in how many of the largest pieces they keep varied: no one number suits every board, and a bad one is
//! very bad. Shortening seldom turns one solution into another, so each of its rounds keeps the better half.

use super::general::BlockEngine;
use super::heuristics::{NewEngine, manhattan};
use super::rules::BlockRules;
use crate::rules::{Direction, Metric, Move, Rules};
use crate::search::{
    Estimate, Features, GOLDEN_RATIO, Limit, Meter, Narrowing, Shortening, State, Stop, Traits,
    narrow_bfs, novelty_search,
};
use crate::solver::{Settings, shortened};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The states that the first search may expand before the others have had their turn.
const FIRST_SEARCH_STATES: usize = 100_000;
/// The narrow searches run in pairs, until they have generated this many states in all.
const NARROW_SUCCESSORS: usize = 20_000_000;
const SEARCHES_AT_A_TIME: usize = 2;
const WIDTH: usize = 4000;
const LAYER_SUCCESSORS: usize = 80_000;
/// They give up at this depth, or beyond the best length so far and one part in so many of it. A solution that is a
/// little longer often shortens better.
const DEEPEST_LAYER: usize = 250;
const PARTS_OF_SLACK: usize = 4;
/// The number of varied pieces that is tried first. On the hard levels of GNOME Klotski the best is from 3 to 9.
const USUAL_VARIED_PIECES: usize = 6;
const MOST_NARROW_SEARCHES: usize = 6;
const ROUNDS: usize = 2;
const ROUND_STATES: usize = 700_000;
/// For shortening again in the puzzle's own metric, if the search was in another.
const OTHER_METRIC_STATES: usize = 1_600_000;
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

thread_local! {
    /// Room for one kind's first cells, so that looking at a state allocates nothing.
    static CELLS: RefCell<Vec<u16>> = const { RefCell::new(Vec::new()) };
}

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
        finder.affordable(OTHER_METRIC_STATES)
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
        let mut candidates = Vec::from_iter(self.first_solution(meter)?);
        for restart in 0.. {
            let scale = 1 << MOST_DOUBLINGS.min(restart);
            let ending = self.add_narrow_solutions(&mut candidates, restart as u64, scale, meter);
            if candidates.is_empty() {
                ending?;
                candidates.push(self.find(meter)?);
                meter.reserve_memory(0)?;
            }
            let work = self.affordable(ROUND_STATES) * scale;
            let flow = self.shorten_in_rounds(&mut candidates, work, meter);
            candidates.truncate(1);
            if flow.is_break() || !keeps_improving {
                break;
            }
        }
        Ok(candidates.swap_remove(0))
    }

    /// `None` if it takes long to find.
    fn first_solution(&self, meter: &mut Meter) -> Result<Option<Shortening<S>>, Stop> {
        let max_expanded = meter.limits.max_expanded;
        let budget = meter.counters.expanded + self.affordable(FIRST_SEARCH_STATES) as u64;
        meter.limits.max_expanded = budget.min(max_expanded);
        let found = self.find(meter);
        meter.limits.max_expanded = max_expanded;
        meter.reserve_memory(0)?;
        match found {
            Ok(solution) => Ok(Some(solution)),
            Err(Stop::Limit(limit)) if limit == Limit::Steps || limit.is_memory() => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    fn find(&self, meter: &mut Meter) -> Result<Shortening<S>, Stop> {
        let describe = |state: &[u64], features: &mut Features| self.describe(state, features);
        novelty_search(&*self.engine, &describe, self.start, self.seed, meter).map(Shortening::of)
    }

    /// Leaves the shortest candidate first. The error is a limit other than that on memory.
    fn add_narrow_solutions(
        &self,
        candidates: &mut Vec<Shortening<S>>,
        restart: u64,
        scale: usize,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let kinds = kinds_by_weight(self.rules);
        let budget = meter.counters.generated(true)
            + (self.affordable_by_size(NARROW_SUCCESSORS) * scale) as u64;
        let width = WIDTH * scale;
        for counts in counts_of_varied_kinds(self.rules, &kinds).chunks(SEARCHES_AT_A_TIME) {
            let best = candidates.first();
            let successors_left = budget.saturating_sub(meter.counters.generated(true));
            if successors_left == 0 || best.is_some_and(|best| best.is_proven(meter)) {
                break;
            }
            let deepest = DEEPEST_LAYER * scale;
            let most_moves = best.map_or(deepest, |best| {
                deepest.min(best.moves() + best.moves() / PARTS_OF_SLACK)
            });
            let mut searches = Vec::from_iter(counts.iter().map(|&count| (&kinds[..count], None)));
            let endings = meter.side_by_side(&mut searches, &|(varied, found), meter| {
                let narrowing = Narrowing {
                    width,
                    layer_successors: self.affordable_by_size(LAYER_SUCCESSORS) * scale,
                    most_moves,
                    most_successors: successors_left / SEARCHES_AT_A_TIME as u64,
                    traits_of: &|state| self.traits(state, varied),
                    seed: self.seed.wrapping_add(restart),
                };
                *found = narrow_bfs(&*self.engine, &narrowing, self.start, meter)?;
                Ok(())
            });
            candidates.extend(
                searches
                    .into_iter()
                    .filter_map(|(_, found)| found.map(Shortening::of)),
            );
            candidates.sort_by_key(Shortening::moves);
            if let Some(limit) = endings
                .into_iter()
                .filter_map(Result::err)
                .find(|limit| !limit.is_memory())
            {
                return Err(limit);
            }
        }
        Ok(())
    }

    /// Leaves the best candidate first. It breaks off once that is proven shortest, or at a limit.
    fn shorten_in_rounds(
        &self,
        candidates: &mut Vec<Shortening<S>>,
        work: usize,
        meter: &mut Meter,
    ) -> ControlFlow<()> {
        candidates.truncate(1 << ROUNDS);
        for _ in 0..ROUNDS {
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
        self.affordable_by_size(usual_states) * USUAL_SUCCESSORS
            / self.engine.most_successors().max(USUAL_SUCCESSORS)
    }

    /// The same for states that are only generated, so that their own successors do not count.
    fn affordable_by_size(&self, usual_states: usize) -> usize {
        let size_cost = PARTS_OF_COST - 1 + size_of::<S>() / USUAL_STATE_BYTES;
        usual_states / size_cost * PARTS_OF_COST
    }

    /// The kinds with a goal must be the first of those that are `varied`.
    fn traits(&self, state: &[u64], varied: &[usize]) -> Traits {
        let mut traits = Traits {
            stage: 0,
            arrangement: 0,
        };
        CELLS.with_borrow_mut(|cells| {
            for &kind in varied {
                cells.clear();
                self.engine.first_cells(state, kind, cells);
                for &cell in cells.iter() {
                    traits.arrangement = (traits.arrangement.rotate_left(u32::BITS)
                        ^ u64::from(cell))
                    .wrapping_mul(GOLDEN_RATIO);
                }
                if !self.rules.kinds[kind].goals.is_empty() {
                    traits.stage = traits.arrangement;
                }
            }
        });
        if self.goal_pieces > MOST_PIECES_IN_STAGE {
            traits.stage = self.distance.of_words(state).into();
        }
        traits
    }

    fn describe(&self, state: &[u64], features: &mut Features) {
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

/// Those with a goal first, and then the largest.
fn kinds_by_weight(rules: &BlockRules) -> Vec<usize> {
    let mut kinds = Vec::from_iter(0..rules.kinds.len());
    kinds.sort_by_key(|&kind| {
        (
            rules.kinds[kind].goals.is_empty(),
            Reverse(rules.kinds[kind].shape.len()),
        )
    });
    kinds
}

/// For each narrow search, how many of those kinds it keeps varied. The likeliest to do well come first.
fn counts_of_varied_kinds(rules: &BlockRules, kinds: &[usize]) -> Vec<usize> {
    let pieces_in = |count: usize| {
        kinds[..count]
            .iter()
            .map(|&kind| rules.kinds[kind].pieces.len())
            .sum::<usize>()
    };
    let mut counts = Vec::from_iter(1..=kinds.len());
    counts.sort_by_key(|&count| {
        (
            pieces_in(count).abs_diff(USUAL_VARIED_PIECES),
            Reverse(count),
        )
    });
    counts.truncate(MOST_NARROW_SEARCHES);
    counts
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
