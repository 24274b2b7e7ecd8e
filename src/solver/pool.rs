//! The solvers built so far. Puzzles with the same rules share one, and so its tables.

use super::quick::quick;
use super::{Algo, Answer, Engines, Settings, Solver, TableStore};
use crate::search::parallel::{lock, lock_lending_core};
use crate::search::{Limit, Limits};
use anyhow::Result;
use std::any::Any;
use std::sync::{Arc, Mutex};

/// A batch of unlike puzzles keeps no more solvers than this.
const MOST_KEPT: usize = 16;

/// Empty until its solver is built. Whoever else wants it waits on the lock.
type Slot = Arc<Mutex<Option<Arc<dyn Solver>>>>;

struct Kept {
    rules: Box<dyn Any + Send>,
    settings: Settings,
    slot: Slot,
}

pub struct Solvers {
    kept: Mutex<Vec<Kept>>,
    store: &'static dyn TableStore,
}

impl Solvers {
    pub fn new(store: &'static dyn TableStore) -> Self {
        Solvers {
            kept: Mutex::default(),
            store,
        }
    }

    pub fn get(
        &self,
        family: &dyn Engines,
        settings: &Settings,
        limits: Limits,
    ) -> Result<Arc<dyn Solver>> {
        let slot = self.slot(family, settings);
        let mut solver = lock_lending_core(&slot);
        if let Some(solver) = &*solver {
            return Ok(solver.clone());
        }
        let mut built = family.build(settings, limits, self.store);
        let is_short_of_memory = |error: &anyhow::Error| {
            error
                .downcast_ref()
                .is_some_and(|&limit: &Limit| limit.is_memory())
        };
        // The tables of earlier puzzles may be what is in the way.
        if built.as_ref().is_err_and(is_short_of_memory) && self.drop_all_but(&slot) {
            built = family.build(settings, limits, self.store);
        }
        Ok(solver.insert(built?.into()).clone())
    }

    /// A solver for listing states: it folds none, and has no heuristic.
    pub fn plain(&self, family: &dyn Engines) -> Result<Arc<dyn Solver>> {
        self.get(
            family,
            &Settings {
                use_symmetry: false,
                ..Settings::default()
            },
            Limits::default(),
        )
    }

    /// A limit that is reached while tables are built ends the run like any other.
    pub fn solve(
        &self,
        family: &dyn Engines,
        start: &[u16],
        settings: &Settings,
        limits: Limits,
    ) -> Result<Answer> {
        self.solve_with(&mut None, family, start, settings, limits)
    }

    /// The same for a caller who keeps the solver from one start to the next, and so never waits for a lock.
    pub fn solve_with(
        &self,
        kept: &mut Option<Arc<dyn Solver>>,
        family: &dyn Engines,
        start: &[u16],
        settings: &Settings,
        limits: Limits,
    ) -> Result<Answer> {
        let solver = match kept {
            Some(solver) => solver,
            None => match self.get(family, settings, limits) {
                Ok(solver) => kept.insert(solver),
                Err(error) => {
                    return Ok(Answer::stopped(settings, error.downcast::<Limit>()?.into()));
                }
            },
        };
        if settings.algo == Algo::Quick {
            Ok(quick(family, &**solver, start, settings, limits))
        } else {
            Ok(solver.solve(start, settings, limits))
        }
    }

    /// A shortest solution, by the quickest way we have.
    pub fn shortest(&self, family: &dyn Engines, start: &[u16], limits: Limits) -> Result<Answer> {
        let settings = family.quickest_proof();
        self.solve(
            family,
            start,
            &settings.completed(family, Some(settings.algo))?,
            limits,
        )
    }

    fn slot(&self, family: &dyn Engines, settings: &Settings) -> Slot {
        let mut kept = lock(&self.kept);
        let serves = |kept: &&Kept| {
            kept.settings.shares_solver_with(settings) && family.has_rules_of(&*kept.rules)
        };
        if let Some(kept) = kept.iter().find(serves) {
            return kept.slot.clone();
        }
        if kept.len() == MOST_KEPT {
            kept.remove(0);
        }
        let slot = Slot::default();
        kept.push(Kept {
            rules: family.copy_of_rules(),
            settings: *settings,
            slot: slot.clone(),
        });
        slot
    }

    /// Says whether there were any others.
    fn drop_all_but(&self, slot: &Slot) -> bool {
        let mut kept = lock(&self.kept);
        let had_others = kept.len() > 1;
        kept.retain(|kept| Arc::ptr_eq(&kept.slot, slot));
        had_others
    }
}
