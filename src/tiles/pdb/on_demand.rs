//! A solver that gets its tables only when a board turns out to need them.
//!
//! IDA* finds the first shortest solution in move order under any heuristic, so the path is the same.

use super::lookup::Patterns;
use super::{Tables, worth_in_expansions};
use crate::rules::Positions;
use crate::search::parallel::lock;
use crate::search::{Bits, Limit, Limits, Quality, Stop};
use crate::solver::{
    Algo, Answer, Engines, HeuristicName, Settings, Solver, Space, TableStore, bind_with_tree,
};
use crate::tiles::TileRules;
use crate::tiles::engine::{TileTree, Tiles};
use anyhow::Result;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub struct TablesOnDemand {
    rules: TileRules,
    store: &'static dyn TableStore,
    with_tables: Mutex<Option<Arc<dyn Solver>>>,
    linear_conflict: Arc<dyn Solver>,
    /// The expansions that one board may take without tables, and those that all boards have so far.
    trial_expansions: u64,
    spent_without_tables: AtomicU64,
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
            with_tables: Mutex::default(),
            linear_conflict: rules
                .build(&Settings::with_heuristic(HeuristicName::LinearConflict), limits, store)?
                .into(),
            trial_expansions: worth_in_expansions(rules, store)?,
            spent_without_tables: AtomicU64::new(0),
        };
        if !settings.is_default_heuristic {
            solver.obtain_tables(limits)?;
        }
        Ok(solver)
    }

    fn obtain_tables(&self, limits: Limits) -> Result<Arc<dyn Solver>, Limit> {
        let mut solver = lock(&self.with_tables);
        if let Some(solver) = &*solver {
            return Ok(solver.clone());
        }
        // The rules were found to suit tables in `new`, so only a limit can be in the way.
        let tables = Tables::obtain(&self.rules, limits, self.store)
            .map_err(|error| error.downcast().unwrap_or(Limit::Memory))?;
        Ok(solver.insert(bind_tables(&self.rules, tables)).clone())
    }

    fn best_at_hand(&self) -> Arc<dyn Solver> {
        lock(&self.with_tables).clone().unwrap_or(self.linear_conflict.clone())
    }

    /// An easy board is solved sooner than the tables are loaded.
    fn try_without_tables(&self, start: &[u16], settings: &Settings, limits: Limits) -> Option<Answer> {
        let has_tables = self.with_tables.try_lock().is_ok_and(|solver| solver.is_some());
        let is_worth_trying = settings.algo == Algo::Idastar
            && self.spent_without_tables.load(Relaxed) < 4 * self.trial_expansions;
        if !settings.is_default_heuristic
            || has_tables
            || (self.rules.has_right_parity(start) && !is_worth_trying)
        {
            return None;
        }
        let answer = self.linear_conflict.solve(
            start,
            settings,
            Limits { max_expanded: self.trial_expansions, ..limits },
        );
        self.spent_without_tables.fetch_add(answer.counters.expanded, Relaxed);
        (answer.outcome != Err(Stop::Limit(Limit::Steps))).then_some(answer)
    }
}

fn bind_tables(rules: &TileRules, tables: Tables) -> Arc<dyn Solver> {
    let depth = tables.automaton_depth();
    if rules.size.cells() <= 16 {
        let tiles = Tiles::<u64>::new(rules, depth);
        bind_with_tree(
            Arc::new(tiles.clone()),
            TileTree { tiles, heuristic: Patterns::<3>::new(tables, rules) },
        )
        .into()
    } else {
        let tiles = Tiles::<Bits<2>>::new(rules, depth);
        bind_with_tree(
            Arc::new(tiles.clone()),
            TileTree { tiles, heuristic: Patterns::<4>::new(tables, rules) },
        )
        .into()
    }
}

impl Solver for TablesOnDemand {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        if let Some(answer) = self.try_without_tables(start, settings, limits) {
            return answer;
        }
        match self.obtain_tables(limits) {
            Ok(solver) => solver.solve(start, settings, limits),
            Err(limit) => Answer::stopped(settings, limit.into()),
        }
    }

    fn estimate(&self, position: &[u16]) -> f64 {
        self.best_at_hand().estimate(position)
    }

    fn quality(&self) -> Quality {
        Quality::Consistent
    }

    fn explore(
        &self,
        sources: &Positions,
        max_depth: u32,
        max_states: usize,
        limits: Limits,
    ) -> Result<Box<dyn Space + '_>, Limit> {
        self.linear_conflict.explore(sources, max_depth, max_states, limits)
    }
}
