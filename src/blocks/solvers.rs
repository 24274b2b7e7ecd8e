//! Which engine and which heuristic serve a block puzzle.

use super::bit_layout::Layout;
use super::general::{BlockEngine, Blocks};
use super::heuristics::{self, NewEngine};
use super::merged::{Merged, merge_like_pieces, reordered};
use super::notation::whole_reading;
use super::packed::Packed;
use super::quick;
use super::rules::{BlockRules, COURSE_SIZE, SINGLE};
use super::rush_hour::Lanes;
use crate::huarong;
use crate::rules::{Move, Rules};
use crate::search::{Bits, Estimate, Heuristic, Limits, Meter, State, Stop};
use crate::solver::HeuristicName::{self, *};
use crate::solver::{Algo, Engines, Settings, Solver, TableStore, bind, distances_to, exact};
use anyhow::{Result, ensure};

use std::sync::Arc;

/// The words in the widest state.
const WIDEST: usize = 88;
/// With no more empty cells than this, a board is crowded.
const CROWDED_EMPTY_CELLS: usize = 4;
/// More than any 4x5 board has states.
const SMALL_BOARD_BUDGET: u64 = 5_000_000;
/// With more pieces than this, a single estimate may take long, and no proof is tried.
const MOST_PIECES_FOR_PROOF: usize = 64;
/// An expansion's time grows with the cells, the pieces and the empty cells. Their product, summed over
/// the expansions, may come to this: about a tenth of a second.
const PROOF_WORK: usize = 100_000_000;
/// Below these counts an expansion gets no quicker.
const FEWEST_PIECES_COSTED: usize = 8;
const FEWEST_EMPTY_CELLS_COSTED: usize = 2;

impl Engines for BlockRules {
    fn heuristics(&self) -> &'static [HeuristicName] {
        &[Manhattan, Advanced, Exact]
    }

    /// On a crowded board Manhattan knows little, and BFS from both ends beats A*. On an open one it loses.
    fn quickest_proof(&self) -> Settings {
        let both_ends_pay = self.only_goal().is_some() && self.empty_cells() <= CROWDED_EMPTY_CELLS;
        Settings {
            algo: if both_ends_pay {
                Algo::Bfs
            } else {
                Algo::Astar
            },
            ..Settings::default()
        }
    }

    /// A 4x5 board is always within reach.
    fn proof_budget(&self) -> u64 {
        if self.size.cells() <= COURSE_SIZE.cells() {
            return SMALL_BOARD_BUDGET;
        }
        if self.piece_count() > MOST_PIECES_FOR_PROOF {
            return 0;
        }
        let pieces = self.piece_count().max(FEWEST_PIECES_COSTED);
        let empty_cells = self.empty_cells().max(FEWEST_EMPTY_CELLS_COSTED);
        (PROOF_WORK / (self.size.cells() * pieces * empty_cells)) as u64
    }

    fn good_solution(
        &self,
        start: &[u16],
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Stop> {
        if settings.merges_like_pieces()
            && let Some((rules, order)) = merge_like_pieces(self)
        {
            return good_solution(&rules, &reordered(start, &order), settings, meter);
        }
        good_solution(self, start, settings, meter)
    }

    fn explain_unsolvable(&self, _start: &[u16]) -> Option<String> {
        whole_reading(self)
    }

    fn build(
        &self,
        settings: &Settings,
        limits: Limits,
        _: &'static dyn TableStore,
    ) -> Result<Box<dyn Solver>> {
        if settings.merges_like_pieces()
            && let Some((rules, order)) = merge_like_pieces(self)
        {
            return Ok(Box::new(Merged {
                solver: fastest(&rules, settings, limits)?,
                order,
            }));
        }
        fastest(self, settings, limits)
    }
}

fn fastest(rules: &BlockRules, settings: &Settings, limits: Limits) -> Result<Box<dyn Solver>> {
    if Packed::can_hold(rules) {
        packed(rules, settings, limits)
    } else if Lanes::can_hold(rules) && rules.only_goal().is_none() {
        with_heuristic(
            |rules, _| Arc::new(Lanes::new(rules)),
            rules,
            settings,
            limits,
        )
    } else {
        general(rules, settings, limits)
    }
}

pub fn packed(rules: &BlockRules, settings: &Settings, limits: Limits) -> Result<Box<dyn Solver>> {
    let heuristic: Arc<dyn Heuristic<u64>> = match (settings.heuristic, rules.exit()) {
        (Some(Manhattan), Some(exit)) => {
            Arc::new(huarong::Manhattan::new(exit.into(), rules.metric))
        }
        (Some(Advanced), Some(_)) => {
            let without_singles = rules.keeping(|kind| *kind.shape != *SINGLE);
            let engine = Packed::new(&without_singles, true);
            let goals = without_singles
                .goals(usize::MAX, limits)?
                .unwrap_or_default();
            Arc::new(huarong::Advanced::new(
                engine.puzzle,
                distances_to(&engine, goals, usize::MAX, limits)?,
            ))
        }
        _ => {
            return with_heuristic(
                |rules, use_symmetry| Arc::new(Packed::new(rules, use_symmetry)),
                rules,
                settings,
                limits,
            );
        }
    };
    Ok(bind(
        Arc::new(Packed::new(rules, settings.use_symmetry)),
        heuristic,
    ))
}

/// Calls a function with the maker of the narrowest general engine that holds the puzzle, and other arguments.
macro_rules! with_general_engine {
    ($function:path, $rules:expr, $($argument:expr),*) => {{
        let layout = Layout::of($rules);
        match (layout.window.cells.len().div_ceil(64), layout.words) {
            (1, ..=2) => $function(new_general::<1, 2>, $rules, $($argument),*),
            (..=2, ..=6) => $function(new_general::<2, 6>, $rules, $($argument),*),
            (_, ..=24) => $function(new_general::<16, 24>, $rules, $($argument),*),
            _ => $function(new_general::<16, WIDEST>, $rules, $($argument),*),
        }
    }};
}

fn new_general<const CELLS: usize, const WORDS: usize>(
    rules: &BlockRules,
    use_symmetry: bool,
) -> Arc<dyn BlockEngine<Bits<WORDS>>> {
    Arc::new(Blocks::<CELLS, WORDS>::new(rules, use_symmetry))
}

pub fn general(rules: &BlockRules, settings: &Settings, limits: Limits) -> Result<Box<dyn Solver>> {
    ensure!(
        Layout::of(rules).words <= WIDEST,
        "this puzzle has too many kinds of piece: a state must fit in {} bytes",
        8 * WIDEST
    );
    with_general_engine!(with_heuristic, rules, settings, limits)
}

fn good_solution(
    rules: &BlockRules,
    start: &[u16],
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    with_general_engine!(quick::good_solution, rules, start, settings, meter)
}

fn with_heuristic<S: State>(
    new_engine: NewEngine<S>,
    rules: &BlockRules,
    settings: &Settings,
    limits: Limits,
) -> Result<Box<dyn Solver>> {
    let engine = new_engine(rules, settings.use_symmetry);
    let heuristic: Arc<dyn Heuristic<S>> = match settings.heuristic {
        None => Arc::new(Estimate::zero()),
        Some(Manhattan) => Arc::new(heuristics::manhattan(engine.clone(), rules)),
        Some(Advanced) => heuristics::advanced(engine.clone(), new_engine, rules, limits)?,
        Some(Exact) => exact(engine.clone(), rules, limits)?,
        Some(
            other @ (LinearConflict | Euclidean | Misplaced | Pdb | CourseHamming | CourseEuclidean
            | CourseManhattan | CourseCustom),
        ) => return Err(rules.unknown_heuristic(other)),
    };
    Ok(bind(engine, heuristic))
}
