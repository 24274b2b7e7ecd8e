//! A solver that gets its tables only when a board turns out to need them, and larger ones likewise.
//!
//! IDA* finds the first shortest solution in move order under any heuristic, so the path is the same.
//! Any other search, whose path depends on the heuristic, always gets the standard tables.

use super::lookup::Patterns;
use super::{Partition, Scale, Tables, worth_in_expansions};
use crate::rules::{Position, Positions};
use crate::search::parallel::lock_lending_core;
use crate::search::{Bits, Limit, Limits, Quality, Stop};
use crate::solver::{
    Answer, Engines, HeuristicName, Settings, Solver, Space, TableStore, bind_with_batches,
};
use crate::tiles::TileRules;
use crate::tiles::engine::{TileTree, Tiles};
use anyhow::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// So many expansions under the standard tables take about two thirds as long as building the large ones. Those are
/// built as soon as the next iteration is expected to pass that many.
const WORTH_LARGE_TABLES: u64 = 100_000_000;
/// What building them takes, with a margin.
const LARGE_TABLES_BYTES: usize = 900 << 20;
const LARGE_TABLES_TIME: Duration = Duration::from_secs(30);

/// Once the boards without tables have taken so many trials' worth in all, the tables are loaded.
const TRIALS: u64 = 4;

#[derive(Clone)]
struct Loaded {
    solver: Arc<dyn Solver>,
    name: String,
    has_larger: bool,
}

pub struct TablesOnDemand {
    rules: TileRules,
    store: &'static dyn TableStore,
    loaded: Mutex<Option<Loaded>>,
    linear_conflict: Arc<dyn Solver>,
    /// The largest tables that may be used.
    largest: Scale,
    /// The expansions that it may spend on the standard tables before it builds the large ones.
    patience: u64,
    /// The expansions that one board may take without tables.
    trial_expansions: u64,
    /// The expansions of all boards so far, without tables and with them.
    spent_without_tables: AtomicU64,
    spent_with_tables: AtomicU64,
}

impl TablesOnDemand {
    /// If the user named `pdb`, the tables are got at once and always used.
    pub fn new(
        rules: &TileRules,
        settings: &Settings,
        limits: Limits,
        store: &'static dyn TableStore,
    ) -> Result<Self> {
        let solver = TablesOnDemand {
            rules: rules.clone(),
            store,
            loaded: Mutex::default(),
            linear_conflict: rules
                .build(
                    &Settings::with_heuristic(HeuristicName::LinearConflict),
                    limits,
                    store,
                )?
                .into(),
            largest: if settings.finds_one_path_with_any_tables() {
                Scale::Large
            } else {
                Scale::Standard
            },
            patience: WORTH_LARGE_TABLES,
            trial_expansions: worth_in_expansions(rules, store)?,
            spent_without_tables: AtomicU64::new(0),
            spent_with_tables: AtomicU64::new(0),
        };
        if !settings.is_default_heuristic {
            solver.obtain_tables(limits)?;
        }
        Ok(solver)
    }

    fn obtain_tables(&self, limits: Limits) -> Result<Loaded, Limit> {
        let mut loaded = lock_lending_core(&self.loaded);
        if let Some(loaded) = &*loaded {
            return Ok(loaded.clone());
        }
        // The rules were found to suit tables in `new`, so only a limit can be in the way.
        let tables = Tables::obtain(&self.rules, self.largest, limits, self.store)
            .map_err(|error| error.downcast().unwrap_or(Limit::Memory))?;
        Ok(loaded.insert(bind_tables(&self.rules, tables)).clone())
    }

    /// If they cannot be had, the standard tables serve on.
    fn change_to_large_tables(&self, limits: Limits) {
        let mut loaded = lock_lending_core(&self.loaded);
        let Some(standard) = loaded.as_mut().filter(|loaded| loaded.has_larger) else {
            return;
        };

        standard.has_larger = false;
        if let Ok(tables) = Partition::new(&self.rules, Scale::Large)
            .and_then(|large| Tables::load_or_build(large, limits, self.store))
        {
            *standard = bind_tables(&self.rules, tables);
        }
    }

    fn solve_with_tables(
        &self,
        start: &[u16],
        settings: &Settings,
        limits: Limits,
    ) -> Result<Answer, Limit> {
        let Loaded {
            solver,
            name,
            has_larger,
        } = self.obtain_tables(limits)?;
        let has_time = limits
            .deadline
            .is_none_or(|deadline| deadline > Instant::now() + LARGE_TABLES_TIME);
        let may_change = has_larger
            && self.largest == Scale::Large
            && has_time
            && limits.free_bytes() > LARGE_TABLES_BYTES;
        let until_change = self
            .patience
            .saturating_sub(self.spent_with_tables.load(Relaxed));
        let max_expanded = if may_change {
            until_change.min(limits.max_expanded)
        } else {
            limits.max_expanded
        };
        let answer = solver.solve(
            start,
            settings,
            Limits {
                max_expanded,
                heeds_forecasts: limits.heeds_forecasts || max_expanded < limits.max_expanded,
                ..limits
            },
        );
        self.spent_with_tables
            .fetch_add(answer.counters.expanded, Relaxed);
        if max_expanded == limits.max_expanded || answer.outcome != Err(Stop::Limit(Limit::Steps)) {
            return Ok(Answer {
                tables: Some(name),
                ..answer
            });
        }
        self.change_to_large_tables(limits);
        let mut again = self.solve_with_tables(start, settings, limits)?;
        again.include(&answer);
        Ok(again)
    }

    /// An easy board is solved sooner than the tables are loaded. `None` if that is not worth trying.
    fn try_without_tables(
        &self,
        start: &[u16],
        settings: &Settings,
        limits: Limits,
    ) -> Option<Answer> {
        let has_tables = self.loaded.try_lock().is_ok_and(|solver| solver.is_some());
        let is_worth_trying = self.largest == Scale::Large
            && self.spent_without_tables.load(Relaxed) < TRIALS * self.trial_expansions;
        if !settings.is_default_heuristic
            || has_tables
            || (self.rules.has_right_parity(start) && !is_worth_trying)
        {
            return None;
        }
        let answer = self.linear_conflict.solve(
            start,
            settings,
            Limits {
                max_expanded: self.trial_expansions,
                ..limits
            },
        );
        self.spent_without_tables
            .fetch_add(answer.counters.expanded, Relaxed);
        Some(answer)
    }
}

fn bind_tables(rules: &TileRules, tables: Tables) -> Loaded {
    let depth = tables.automaton_depth();
    let name = tables.partition.name();
    let has_larger = Partition::new(rules, Scale::Large).is_ok_and(|large| large.name() != name);
    let solver = if rules.size.cells() <= 16 {
        let tiles = Tiles::<u64>::new(rules, depth);
        bind_with_batches(
            Arc::new(tiles.clone()),
            TileTree {
                tiles,
                heuristic: Patterns::new(tables, rules),
            },
        )
    } else {
        let tiles = Tiles::<Bits<2>>::new(rules, depth);
        bind_with_batches(
            Arc::new(tiles.clone()),
            TileTree {
                tiles,
                heuristic: Patterns::new(tables, rules),
            },
        )
    };
    Loaded {
        solver: solver.into(),
        name,
        has_larger,
    }
}

impl Solver for TablesOnDemand {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        let trial = match self.try_without_tables(start, settings, limits) {
            Some(answer) if answer.outcome != Err(Stop::Limit(Limit::Steps)) => return answer,
            abandoned => abandoned,
        };
        let mut answer = match self.solve_with_tables(start, settings, limits) {
            Ok(answer) => answer,
            Err(limit) => Answer::stopped(settings, limit.into()),
        };
        if let Some(trial) = trial {
            answer.include(&trial);
        }
        answer
    }

    fn estimate(&self, position: &[u16]) -> f64 {
        lock_lending_core(&self.loaded)
            .as_ref()
            .map_or(&self.linear_conflict, |loaded| &loaded.solver)
            .estimate(position)
    }

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn fold(&self, position: &[u16]) -> Position {
        self.linear_conflict.fold(position)
    }

    fn explore(
        &self,
        sources: &Positions,
        max_depth: u32,
        max_states: usize,
        limits: Limits,
    ) -> Result<Box<dyn Space + '_>, Limit> {
        self.linear_conflict
            .explore(sources, max_depth, max_states, limits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::solver::Algo;
    use crate::tiles::rules::StandardGoal;

    /// Korf's instance 12, which takes 45 moves.
    const KORF_12: [u16; 16] = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15];

    #[test]
    #[ignore = "it builds the large tables, which takes many seconds and 700 MB"]
    fn a_hard_search_changes_to_the_large_tables_and_keeps_its_path() {
        let size = Size {
            rows: 4,
            columns: 4,
        };
        let rules = TileRules::new(size, StandardGoal::First.position(size));
        let settings = Settings {
            algo: Algo::Idastar,
            ..Settings::with_heuristic(HeuristicName::Pdb)
        };
        let limits = Limits::default();
        let mut solver = TablesOnDemand::new(&rules, &settings, limits, &()).unwrap();
        let standard = solver.solve(&KORF_12, &settings, limits);
        solver.patience = standard.counters.expanded + 10;
        let large = solver.solve(&KORF_12, &settings, limits);
        assert_eq!(standard.tables.as_deref(), Some("4x4-blank0-standard"));
        assert_eq!(large.tables.as_deref(), Some("4x4-blank0-large"));
        assert_eq!(large.cost, Some(45));
        assert_eq!(large.outcome, standard.outcome);
    }
}
