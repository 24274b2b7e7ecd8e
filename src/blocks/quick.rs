//! A good solution for blocks: search by novelty for any, and then shorten it.

use super::heuristics::{NewEngine, manhattan};
use super::rules::BlockRules;
use crate::rules::{Direction, Metric, Move, Rules};
use crate::search::{Features, Limit, Meter, Shortening, State, Stop, novelty_search};
use crate::solver::{Settings, shortened};
use std::cell::RefCell;

/// Solutions that are found apart often go different ways, and shortening seldom turns one into another.
/// So several are found, and the better half of them goes on to each next round.
const ENTRANTS: usize = 8;
/// The states that the searches after the first may expand in all, and that each round looks through.
const FINDING_STATES: u64 = 600_000;
const ROUND_STATES: usize = 1_600_000;
/// A board with more successors than this is open, and a route is no harder to find step by step.
const OPEN_BOARD_SUCCESSORS: usize = 5000;

pub fn good_solution<S: State>(
    new_engine: NewEngine<S>,
    rules: &BlockRules,
    start: &[u16],
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let is_open = new_engine(
        &BlockRules {
            metric: Metric::Piece,
            ..rules.clone()
        },
        false,
    )
    .most_successors()
        > OPEN_BOARD_SUCCESSORS;
    let coarse = BlockRules {
        metric: if is_open { Metric::Step } else { Metric::Piece },
        ..rules.clone()
    };
    let engine = new_engine(&coarse, false);
    // Wide states and many successors make each state cost more.
    let effort = |states: usize| {
        states * 8 / (7 + size_of::<S>() / 16) * 300 / engine.most_successors().max(300)
    };

    let distance = manhattan(
        engine.clone(),
        &BlockRules {
            metric: Metric::Step,
            ..rules.clone()
        },
    );
    let goal_pieces: usize = rules
        .kinds
        .iter()
        .filter(|kind| !kind.goals.is_empty())
        .map(|kind| kind.pieces.len())
        .sum();
    let describe = |state: &[u64], features: &mut Features| {
        thread_local!(static CELLS: RefCell<Vec<u16>> = const { RefCell::new(Vec::new()) });
        (features.distance, features.stage) = (distance.of_words(state), 0);
        features.places.clear();
        CELLS.with_borrow_mut(|cells| {
            for (index, kind) in rules.kinds.iter().enumerate() {
                cells.clear();
                engine.first_cells(state, index, cells);
                for &cell in cells.iter() {
                    features
                        .places
                        .push((index * rules.size.cells()) as u32 + u32::from(cell));
                    features.stage = if kind.goals.is_empty() {
                        features.stage
                    } else {
                        (features.stage << 16) | u64::from(cell)
                    };
                }
            }
        });
        if goal_pieces > 2 {
            features.stage = features.distance.into();
        }
    };
    let find = |seed: u64, meter: &mut Meter| {
        novelty_search(&*engine, &describe, engine.pack(start), seed, meter).map(Shortening::of)
    };

    // The bound is in the puzzle's own metric, and must not end a shortening in another.
    let lower_bound = meter.lower_bound;
    meter.lower_bound = if coarse.metric == rules.metric {
        lower_bound
    } else {
        0
    };
    let mut entrants = vec![find(settings.seed, meter)?];
    meter.hold(0)?;
    for tournament in 0.. {
        let scale = 1 << tournament.min(20);
        let mut others: Vec<_> = (1..ENTRANTS)
            .map(|entrant| {
                (
                    settings
                        .seed
                        .wrapping_add((tournament * ENTRANTS + entrant) as u64),
                    None,
                )
            })
            .collect();
        meter.side_by_side(&mut others, &|(seed, found), meter| {
            meter.limits.max_expanded = (effort(FINDING_STATES as usize) * scale / ENTRANTS) as u64;
            *found = find(*seed, meter).ok();
        });
        entrants.extend(others.into_iter().filter_map(|(_, found)| found));
        let is_over =
            hold_rounds(&*engine, &mut entrants, effort(ROUND_STATES) * scale, meter).is_err();
        if is_over || !settings.keeps_improving || coarse.metric != rules.metric {
            break;
        }
    }
    let moves = engine.moves_along(&entrants[0].path);
    let best = &entrants[0];
    if coarse.metric == rules.metric {
        meter.prove_at_least(if best.is_shortest {
            moves.len() as u32
        } else {
            0
        });
        return Ok(moves);
    }
    meter.lower_bound = lower_bound;
    let work = if settings.keeps_improving {
        usize::MAX
    } else {
        effort(ROUND_STATES)
    };
    Ok(shortened(
        &*new_engine(rules, false),
        rules,
        start,
        &in_metric(&coarse, rules.metric, start, &moves),
        work,
        meter,
    ))
}

/// Leaves only the shortest. It fails if there is no use in going on.
fn hold_rounds<S: State>(
    puzzle: &dyn crate::search::Puzzle<S>,
    entrants: &mut Vec<Shortening<S>>,
    work: usize,
    meter: &mut Meter,
) -> Result<(), Limit> {
    let mut result = Ok(());
    for _ in 0..ENTRANTS.ilog2() {
        let share = work / entrants.len().max(2);
        let mut tracks = Vec::from_iter(entrants.drain(..).map(|entrant| (entrant, Ok(()))));
        meter.side_by_side(&mut tracks, &|(entrant, result), meter| {
            *result = entrant.improve(puzzle, share, meter)
        });
        for (entrant, ended) in tracks {
            let is_best =
                entrant.is_shortest || entrant.path.len() <= meter.lower_bound as usize + 1;
            result = result
                .and(ended)
                .and(if is_best { Err(Limit::Steps) } else { Ok(()) });
            let rank = |entrant: &Shortening<S>| (entrant.path.len(), !entrant.is_shortest);
            entrants.insert(
                entrants.partition_point(|other| rank(other) <= rank(&entrant)),
                entrant,
            );
        }
        entrants.truncate(entrants.len().div_ceil(2).max(2));
        if result.is_err() {
            break;
        }
    }
    entrants.truncate(1);
    result
}

/// The same solution as moves of another metric.
fn in_metric(rules: &BlockRules, metric: Metric, start: &[u16], moves: &[Move]) -> Vec<Move> {
    let mut position = start.to_vec();
    let mut converted = Vec::new();
    for &step in moves {
        let mut from = step.ends().unwrap_or_default().0;
        let is_one_move = |a: &Direction, b: &Direction| metric.cost(&[*a, *b]) == 1;
        for leg in rules.route_of(&position, step).chunk_by(is_one_move) {
            let to = leg.iter().fold(from, |cell, way| {
                rules
                    .size
                    .offset(cell, way.offset())
                    .expect("a legal route")
            });
            converted.push(Move::slide(std::mem::replace(&mut from, to), to));
        }
        rules.apply(&mut position, step);
    }
    converted
}
