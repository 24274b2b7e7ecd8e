//! Which engine and which heuristic serve a block puzzle.

use super::engine::{BlockEngine, Blocks};
use super::heuristics::{self, NewEngine};
use super::layout::Layout;
use super::merged::{Merged, merge_like_pieces};
use super::packed::Packed;
use super::rules::{BlockRules, SINGLE};
use crate::huarong;
use crate::rules::Rules;
use crate::search::{Bits, Estimate, Heuristic, Limits, State};
use crate::solver::HeuristicName::{self, Advanced, Exact, Manhattan};
use crate::solver::{Algo, Engines, Settings, Solver, TableStore, bind, distances_to, exact};
use anyhow::{Result, bail};
use std::any::Any;
use std::sync::Arc;

impl Engines for BlockRules {
    fn heuristics(&self) -> &'static [HeuristicName] {
        &[Manhattan, Advanced, Exact]
    }

    /// On a crowded board Manhattan knows little, and BFS from both ends beats A*. On an open one it loses.
    fn quickest_proof(&self) -> Settings {
        let both_ends_pay = self.only_goal().is_some() && self.empty_cells() <= 4;
        Settings { algo: if both_ends_pay { Algo::Bfs } else { Algo::Astar }, ..Settings::default() }
    }

    fn has_rules_of(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other: &BlockRules| {
            (self.size, self.metric, &self.kinds, &self.terrain)
                == (other.size, other.metric, &other.kinds, &other.terrain)
        })
    }

    fn copy_of_rules(&self) -> Box<dyn Any + Send> {
        Box::new(self.clone())
    }

    fn build(
        &self,
        settings: &Settings,
        limits: Limits,
        store: &'static dyn TableStore,
    ) -> Result<Box<dyn Solver>> {
        if let Some((rules, order)) = merge_like_pieces(self).filter(|_| settings.merges_like_pieces()) {
            return Ok(Box::new(Merged { solver: rules.build(settings, limits, store)?, order }));
        }
        if Packed::can_hold(self) { packed(self, settings, limits) } else { general(self, settings, limits) }
    }
}

pub fn packed(rules: &BlockRules, settings: &Settings, limits: Limits) -> Result<Box<dyn Solver>> {
    let heuristic: Arc<dyn Heuristic<u64>> = match (settings.heuristic, rules.exit()) {
        (Some(Manhattan), Some(exit)) => Arc::new(huarong::Manhattan::new(exit.into(), rules.metric)),
        (Some(Advanced), Some(_)) => {
            let without_singles = rules.keeping(|kind| *kind.shape != *SINGLE);
            let engine = Packed::new(&without_singles, true);
            let goals = without_singles.goals(usize::MAX, limits)?.unwrap_or_default();
            Arc::new(huarong::Advanced::new(engine.puzzle, distances_to(&engine, goals, usize::MAX, limits)?))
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
    Ok(bind(Arc::new(Packed::new(rules, settings.use_symmetry)), heuristic))
}

/// Builds the narrowest general engine that holds the puzzle.
pub fn general(rules: &BlockRules, settings: &Settings, limits: Limits) -> Result<Box<dyn Solver>> {
    fn new<const CELLS: usize, const WORDS: usize>(
        rules: &BlockRules,
        use_symmetry: bool,
    ) -> Arc<dyn BlockEngine<Bits<WORDS>>> {
        Arc::new(Blocks::<CELLS, WORDS>::new(rules, use_symmetry))
    }
    let layout = Layout::of(rules);
    match (layout.window.cells.len().div_ceil(64), layout.words) {
        (1, ..=2) => with_heuristic(new::<1, 2>, rules, settings, limits),
        (..=2, ..=6) => with_heuristic(new::<2, 6>, rules, settings, limits),
        (_, ..=24) => with_heuristic(new::<16, 24>, rules, settings, limits),
        (_, ..=88) => with_heuristic(new::<16, 88>, rules, settings, limits),
        _ => bail!("this puzzle has too many kinds of piece: a state must fit in 704 bytes"),
    }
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
        Some(other) => return Err(other.is_not_for(rules)),
    };
    Ok(bind(engine, heuristic))
}
