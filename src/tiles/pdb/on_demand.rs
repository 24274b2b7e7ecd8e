//! A solver that gets its tables only when a board turns out to need them, and larger ones likewise.
//!
//! IDA* finds the first shortest solution in move order under any heuristic, so the path is the same.
//! Any other search, whose path depends on the heuristic, always gets the standard tables.

use super::solvers::TableSolvers;
use super::{Partition, Scale, Tables, worth_in_expansions};
use crate::rules::{Position, Positions};
use crate::search::parallel::lock_lending_core;
use crate::search::{Limit, Limits, Quality, Stop};
use crate::solver::{Answer, Engines, HeuristicName, Settings, Solver, Space, TableStore};
use crate::tiles::TileRules;
use anyhow::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// When the large tables are worth building.
#[derive(Clone, Copy)]
struct Price {
    /// They are built as soon as the next iteration is expected to take the work under the standard tables past this.
    expansions: u64,
    /// What building them takes, with a margin.
    bytes: usize,
    time: Duration,
}

/// So many expansions take about two thirds as long as the build.
const PRICE_OF_4X4: Price = Price {
    expansions: 60_000_000,
    bytes: 800 << 20,
    time: Duration::from_secs(30),
};
/// These save about an eighth of a search's time, so they are repaid from some 3,000 million expansions on. The price is
/// twice that, because the last iteration ends at the solution, and so falls short of its forecast.
const PRICE_OF_5X5: Price = Price {
    expansions: 6_000_000_000,
    bytes: 800 << 20,
    time: Duration::from_secs(120),
};

/// Once the boards without tables have taken so many trials' worth in all, the tables are loaded.
const TRIALS: u64 = 4;

pub struct TablesOnDemand {
    rules: TileRules,
    store: &'static dyn TableStore,
    loaded: Mutex<Option<TableSolvers>>,
    linear_conflict: Arc<dyn Solver>,
    /// The largest tables that may be used.
    largest: Scale,
    price: Price,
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
            price: if rules.size.cells() > 16 {
                PRICE_OF_5X5
            } else {
                PRICE_OF_4X4
            },
            trial_expansions: worth_in_expansions(rules, store)?,
            spent_without_tables: AtomicU64::new(0),
            spent_with_tables: AtomicU64::new(0),
        };
        if !settings.is_default_heuristic {
            solver.obtain_tables(limits)?;
        }
        Ok(solver)
    }

    fn obtain_tables(&self, limits: Limits) -> Result<TableSolvers, Limit> {
        let mut loaded = lock_lending_core(&self.loaded);
        if let Some(loaded) = &*loaded {
            return Ok(loaded.clone());
        }
        // The rules were found to suit tables in `new`, so only a limit can be in the way.
        let tables = Tables::obtain(&self.rules, self.largest, limits, self.store)
            .map_err(|error| error.downcast().unwrap_or(Limit::Memory))?;
        Ok(loaded
            .insert(TableSolvers::new(&self.rules, tables, limits))
            .clone())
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
            *standard = TableSolvers::new(&self.rules, tables, limits);
        }
    }

    /// The expansions that a search under some tables may take before larger ones are worth building.
    fn patience_with(&self, loaded: &TableSolvers, limits: Limits) -> u64 {
        let has_time = limits
            .deadline
            .is_none_or(|deadline| deadline > Instant::now() + self.price.time);
        let has_memory = limits.free_bytes() > self.price.bytes;
        if loaded.has_larger && self.largest == Scale::Large && has_time && has_memory {
            self.price
                .expansions
                .saturating_sub(self.spent_with_tables.load(Relaxed))
        } else {
            u64::MAX
        }
    }

    /// Searches under the tables that there are now.
    fn try_with_tables(&self, start: &[u16], settings: &Settings, mut limits: Limits) -> Answer {
        let loaded = match self.obtain_tables(limits) {
            Ok(loaded) => loaded,
            Err(limit) => return Answer::stopped(settings, limit.into()),
        };
        limits.worth_better_heuristic = self.patience_with(&loaded, limits);
        let mut answer = loaded.solve(start, settings, limits);
        self.spent_with_tables
            .fetch_add(answer.counters.expanded, Relaxed);
        answer.tables = Some(loaded.name);
        answer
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
                worth_better_heuristic: self.trial_expansions,
                ..limits
            },
        );
        self.spent_without_tables
            .fetch_add(answer.counters.expanded, Relaxed);
        Some(answer)
    }
}

impl Solver for TablesOnDemand {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        let mut abandoned = Vec::new();
        if let Some(trial) = self.try_without_tables(start, settings, limits) {
            if trial.outcome != Err(Stop::WantsBetterHeuristic) {
                return trial;
            }
            abandoned.push(trial);
        }
        let mut answer = self.try_with_tables(start, settings, limits);
        while answer.outcome == Err(Stop::WantsBetterHeuristic) {
            abandoned.push(answer);
            self.change_to_large_tables(limits);
            answer = self.try_with_tables(start, settings, limits);
        }
        for attempt in &abandoned {
            answer.include(attempt);
        }
        answer
    }

    fn estimate(&self, position: &[u16]) -> f64 {
        lock_lending_core(&self.loaded)
            .as_ref()
            .map_or(&self.linear_conflict, |loaded| &loaded.usual)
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
    use crate::rules::{Rules, Size};
    use crate::solver::Algo;
    use crate::tiles::rules::StandardGoal;

    /// Korf's instance 12, which takes 45 moves.
    const KORF_12: [u16; 16] = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15];

    fn square(side: usize) -> TileRules {
        let size = Size {
            rows: side,
            columns: side,
        };
        TileRules::new(size, StandardGoal::First.position(size))
    }

    fn idastar_with_tables() -> Settings {
        Settings {
            algo: Algo::Idastar,
            ..Settings::with_heuristic(HeuristicName::Pdb)
        }
    }

    #[test]
    #[ignore = "it builds the large tables, which takes many seconds and 700 MB"]
    fn a_hard_search_changes_to_the_large_tables_and_keeps_its_path() {
        let rules = square(4);
        let settings = idastar_with_tables();
        let limits = Limits::default();
        let mut solver = TablesOnDemand::new(&rules, &settings, limits, &()).unwrap();
        let standard = solver.solve(&KORF_12, &settings, limits);
        solver.price.expansions = standard.counters.expanded + 10;
        let large = solver.solve(&KORF_12, &settings, limits);
        assert_eq!(standard.tables.as_deref(), Some("4x4-blank0-standard"));
        assert_eq!(large.tables.as_deref(), Some("4x4-blank0-large"));
        assert_eq!(large.cost, Some(45));
        assert_eq!(large.outcome, standard.outcome);
    }

    #[test]
    #[ignore = "it builds the large tables, which takes half a minute and 700 MB"]
    fn outlooks_that_are_chosen_for_a_24_puzzle_give_the_path_of_linear_conflict() {
        let rules = square(5);
        let settings = idastar_with_tables();
        let limits = Limits::default();
        let solver = TablesOnDemand::new(&rules, &settings, limits, &()).unwrap();
        solver.change_to_large_tables(limits);
        let tailor = solver.obtain_tables(limits).unwrap().tailor.unwrap();
        let mut rng = fastrand::Rng::with_seed(39);
        for steps in [0, 1, 2, 30, 60, 90, 120, 120, 120, 120] {
            let mut start = rules.goal.clone();
            for _ in 0..steps {
                let step = rng.choice(rules.moves(&start)).unwrap();
                rules.apply(&mut start, step);
            }
            let expected = solver.linear_conflict.solve(&start, &settings, limits);
            let found = tailor(&start, limits)
                .unwrap()
                .solve(&start, &settings, limits);
            assert_eq!(found.outcome, expected.outcome, "{start:?}");
        }
    }
}
