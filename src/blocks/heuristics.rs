//! Heuristics for any goal and any metric.
//!
//! A move shifts one piece, so bounds on the moves of different kinds of piece may be added.

use super::general::{BlockEngine, Pieces};
use super::matching::cheapest_assignment;
use super::rules::{BlockRules, Kind};
use crate::rules::{Position, Rules};
use crate::search::{Distances, Estimate, GOLDEN_RATIO, Heuristic, Limit, Limits, Quality, State};
use crate::solver::distances_to;
use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The size at which the table of `advanced` stops growing, and the most goals that it starts from.
const TABLE_BYTES: usize = 6_400_000;
const TABLE_GOALS: usize = 100_000;

thread_local! {
    /// Room for some first cells, so that an estimate allocates nothing.
    static CELLS: RefCell<Position> = const { RefCell::new(Vec::new()) };
}

/// Makes an engine for some rules, with or without symmetry.
pub type NewEngine<S> = fn(&BlockRules, bool) -> Arc<dyn BlockEngine<S>>;

/// Each place in the goal is matched with a piece of its kind, so that the distances add up to the least.
pub fn manhattan(pieces: Arc<dyn Pieces>, rules: &BlockRules) -> Estimate {
    let matchers = matchers(rules, &|_| true);
    Estimate::new(Quality::Consistent, move |state| {
        total(&matchers, &*pieces, state)
    })
    .seeing_only_goal_pieces()
}

/// Lifts the smallest pieces off, solves the rest exactly, and adds Manhattan for what it lifted.
pub fn advanced<S: State>(
    engine: Arc<dyn BlockEngine<S>>,
    new_engine: NewEngine<S>,
    rules: &BlockRules,
    limits: Limits,
) -> Result<Arc<dyn Heuristic<S>>, Limit> {
    let largest = rules
        .kinds
        .iter()
        .map(|kind| kind.shape.len())
        .max()
        .unwrap_or(1);
    let has_area =
        |&area: &usize| area == 1 || rules.kinds.iter().any(|kind| kind.shape.len() == area);
    let names_few_pieces = rules.only_goal().is_none();
    for largest_lifted in (1..=largest).filter(has_area) {
        let is_kept = |kind: &Kind| {
            kind.shape.len() > largest_lifted || (names_few_pieces && !kind.goals.is_empty())
        };
        let simpler = rules.keeping(is_kept);
        let Some(goals) = simpler.goals(TABLE_GOALS, limits)? else {
            continue;
        };
        let simple_engine = new_engine(&simpler, true);
        return Ok(Arc::new(Advanced {
            table: distances_to(&*simple_engine, goals, TABLE_BYTES / size_of::<S>(), limits)?,
            engine,
            simple_engine,
            kept: (0..rules.kinds.len())
                .filter(|&kind| is_kept(&rules.kinds[kind]))
                .collect(),
            kept_matchers: matchers(rules, &is_kept),
            lifted_matchers: matchers(rules, &|kind| !is_kept(kind)),
        }));
    }
    Ok(Arc::new(manhattan(engine, rules)))
}

struct Advanced<S> {
    engine: Arc<dyn Pieces>,
    /// The puzzle with only the `kept` kinds, and its distances.
    simple_engine: Arc<dyn BlockEngine<S>>,
    table: Distances<S>,
    kept: Vec<usize>,
    kept_matchers: Vec<Matcher>,
    lifted_matchers: Vec<Matcher>,
}

impl<S: State> Heuristic<S> for Advanced<S> {
    fn estimate(&self, state: S) -> u32 {
        let engine = &*self.engine;
        let state = state.words();
        let simple_state = CELLS.with_borrow_mut(|cells| {
            cells.clear();
            for &kind in &self.kept {
                engine.first_cells(state, kind, cells);
            }
            self.simple_engine.pack_folded(cells)
        });
        // Beyond the edge of an unfinished table, Manhattan may know more.
        let kept_moves = self
            .table
            .exactly(simple_state)
            .unwrap_or_else(|beyond| beyond.max(total(&self.kept_matchers, engine, state)));
        if self.lifted_matchers.is_empty() {
            kept_moves
        } else {
            kept_moves + total(&self.lifted_matchers, engine, state)
        }
    }
}

fn matchers(rules: &BlockRules, include: &dyn Fn(&Kind) -> bool) -> Vec<Matcher> {
    let wanted = rules
        .kinds
        .iter()
        .enumerate()
        .filter(|(_, kind)| !kind.goals.is_empty() && include(kind));
    wanted
        .map(|(index, _)| Matcher::new(index, rules))
        .collect()
}

fn total(matchers: &[Matcher], pieces: &dyn Pieces, state: &[u64]) -> u32 {
    CELLS.with_borrow_mut(|cells| {
        let mut sum = 0;
        for matcher in matchers {
            cells.clear();
            pieces.first_cells(state, matcher.kind, cells);
            sum += matcher.cost(cells);
        }
        sum
    })
}

/// Matches the goal places of one kind with its pieces.
struct Matcher {
    kind: usize,
    goals: Vec<u16>,
    /// For each goal place, the distance from each cell.
    distances: Vec<Vec<u8>>,
    /// Recent answers: the pieces' cells, above the cost. Few moves touch any one kind, so most recur.
    recent: Vec<AtomicU64>,
}

impl Matcher {
    /// Enough for any cell of a 32x32 board, and for the distances of the five pieces that a word holds.
    const CELL_BITS: usize = 10;
    const COST_BITS: usize = 14;
    const RECENT_BITS: usize = 13;

    fn new(index: usize, rules: &BlockRules) -> Self {
        let kind = &rules.kinds[index];
        let size = rules.size;
        let distances_to = |&goal: &u16| {
            let (goal_row, goal_column) = size.row_and_column(goal.into());
            let distance = |(row, column): (usize, usize)| {
                rules
                    .metric
                    .distance(row.abs_diff(goal_row), column.abs_diff(goal_column))
                    as u8
            };
            (0..size.cells())
                .map(|cell| distance(size.row_and_column(cell)))
                .collect()
        };
        let fits_a_word = kind.pieces.len() * Self::CELL_BITS + Self::COST_BITS <= 64;
        let slots = if kind.goals.len() > 1 && fits_a_word {
            1 << Self::RECENT_BITS
        } else {
            0
        };
        Matcher {
            kind: index,
            goals: kind.goals.clone(),
            distances: kind.goals.iter().map(distances_to).collect(),
            recent: (0..slots).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    fn cost(&self, cells: &[u16]) -> u32 {
        if let [distances] = self.distances.as_slice() {
            return cells
                .iter()
                .map(|&cell| distances[usize::from(cell)])
                .min()
                .unwrap_or(0)
                .into();
        }
        let key = cells.iter().fold(0u64, |key, &cell| {
            (key << Self::CELL_BITS) | u64::from(cell)
        });
        let hash = key.wrapping_mul(GOLDEN_RATIO) >> (64 - Self::RECENT_BITS);
        let Some(slot) = self.recent.get(hash as usize) else {
            return self.solve(cells);
        };
        let mut answer = slot.load(Relaxed);
        if answer >> Self::COST_BITS != key {
            answer = (key << Self::COST_BITS) | u64::from(self.solve(cells));
            slot.store(answer, Relaxed);
        }
        answer as u32 % (1 << Self::COST_BITS)
    }

    /// By the triangle inequality, a piece that stands on a goal place may as well keep it.
    fn solve(&self, cells: &[u16]) -> u32 {
        let is_open = |(_, goal): &(&Vec<u8>, &u16)| cells.binary_search(goal).is_err();
        let open: Vec<&Vec<u8>> = self
            .distances
            .iter()
            .zip(&self.goals)
            .filter(is_open)
            .map(|(row, _)| row)
            .collect();
        let loose: Vec<u16> = cells
            .iter()
            .copied()
            .filter(|cell| self.goals.binary_search(cell).is_err())
            .collect();
        cheapest_assignment(open.len(), loose.len(), |goal, piece| {
            open[goal][usize::from(loose[piece])].into()
        })
    }
}
