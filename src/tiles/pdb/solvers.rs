//! The solvers that one file of tables gives.

use super::choosing::{MOST_OUTLOOKS, best_outlooks, usual_outlooks};
use super::lookup::Patterns;
use super::view::Outlook;
use super::{Partition, Scale, Tables};
use crate::search::{Bits, Lease, Limit, Limits, Stop};
use crate::solver::{Answer, Settings, Solver, bind_with_batches};
use crate::tiles::TileRules;
use crate::tiles::board::Board;
use crate::tiles::engine::{TileTree, Tiles};
use std::sync::Arc;
use std::time::Instant;

/// The board as it is, and reflected.
const USUAL_VIEWS: usize = 2;
/// Choosing a board's outlooks takes about a tenth as long as so many expansions.
const WORTH_CHOOSING: u64 = 15_000_000;

type Tailor = dyn Fn(&[u16], Limits) -> Result<Box<dyn Solver>, Limit> + Send + Sync;

#[derive(Clone)]
pub struct TableSolvers {
    /// Under the usual outlooks.
    pub usual: Arc<dyn Solver>,
    /// Makes the solver that suits one board, where the tables leave a choice.
    pub tailor: Option<Arc<Tailor>>,
    pub name: String,
    /// Whether the puzzle has larger tables than these.
    pub has_larger: bool,
}

impl TableSolvers {
    pub fn new(rules: &TileRules, tables: Tables, limits: Limits) -> TableSolvers {
        let tables = Arc::new(tables);
        let name = tables.partition.name();
        let outlooks = usual_outlooks(&tables);
        let mut lease = Lease::default();
        let depth = tables.automaton_depth(&mut lease, &limits);
        let mut tailor: Option<Arc<Tailor>> = None;
        let usual = if rules.size.cells() <= 16 {
            solver_under::<u64, USUAL_VIEWS>(&outlooks, &tables, &Tiles::new(rules, depth))
        } else {
            let tiles = Tiles::<Bits<2>>::new(rules, depth);
            let usual = solver_under::<_, USUAL_VIEWS>(&outlooks, &tables, &tiles);
            if tables.partition.splits.len() > 1 {
                tailor = Some(Arc::new(move |start, limits| {
                    let outlooks = best_outlooks(&tables, &tiles, start, limits)?;
                    Ok(solver_under::<_, MOST_OUTLOOKS>(&outlooks, &tables, &tiles))
                }));
            }
            usual
        };
        TableSolvers {
            usual: usual.into(),
            tailor,
            has_larger: Partition::new(rules, Scale::Large).is_ok_and(|large| large.name() != name),
            name,
        }
    }

    /// Only a hard board is worth the choice of outlooks. The answer counts the time of that choice, but not its states.
    pub fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        let Some(tailor) = &self.tailor else {
            return self.usual.solve(start, settings, limits);
        };
        let mut trial_limits = limits;
        trial_limits.worth_better_heuristic = WORTH_CHOOSING;
        let mut trial = self.usual.solve(start, settings, trial_limits);
        if trial.outcome != Err(Stop::WantsBetterHeuristic) {
            return trial;
        }
        let started = Instant::now();
        let tailored = tailor(start, limits);
        trial.time += started.elapsed();
        match tailored {
            Ok(solver) => {
                let mut answer = solver.solve(start, settings, limits);
                answer.include(&trial);
                answer
            }
            Err(limit) => {
                trial.outcome = Err(limit.into());
                trial
            }
        }
    }
}

fn solver_under<B: Board, const VIEWS: usize>(
    outlooks: &[Outlook],
    tables: &Arc<Tables>,
    tiles: &Tiles<B>,
) -> Box<dyn Solver> {
    let tree = TileTree {
        tiles: tiles.clone(),
        heuristic: Patterns::<VIEWS>::new(tables.clone(), outlooks, &tiles.rules),
    };
    bind_with_batches(Arc::new(tiles.clone()), tree)
}
