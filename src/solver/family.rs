//! What a family of puzzles gives the solver, and what it gets back.

use super::answer::Answer;
use super::settings::{Algo, HeuristicName, Settings};
use super::space::Space;
use crate::rules::{Move, Position, Positions, Rules};
use crate::search::{Limit, Limits, Meter, Quality, Stop, Weight};
use anyhow::{Result, anyhow, ensure};
use std::any::Any;

/// The most states that a table or a proof sets out to list.
pub const MAX_LISTED_STATES: usize = 5_000_000;

/// A family's engines and heuristics, and which of them suits a puzzle.
pub trait Engines: Rules + SameRules {
    /// The first is the usual one.
    fn heuristics(&self) -> &'static [HeuristicName];

    /// Whether `--heuristic` may name it. That may be another name for one of [`Self::heuristics`].
    fn takes_heuristic(&self, name: HeuristicName) -> bool {
        self.heuristics().contains(&name)
    }

    /// The error for a heuristic that it does not take.
    fn unknown_heuristic(&self, name: HeuristicName) -> anyhow::Error {
        let known: Vec<_> = self.heuristics().iter().map(|known| known.name()).collect();
        anyhow!(
            "{} is not a heuristic for {}; use one of {}",
            name.name(),
            self.family_name(),
            known.join(", ")
        )
    }

    /// Whether its boards have a blank, which `--count-blank` can count as a tile.
    fn has_blank(&self) -> bool {
        false
    }

    fn default_algo(&self) -> Algo {
        Algo::Astar
    }

    fn default_heuristic(&self, _settings: &Settings) -> HeuristicName {
        self.heuristics()[0]
    }

    /// The heuristic that a better one should dominate.
    fn baseline(&self) -> HeuristicName {
        HeuristicName::Manhattan
    }

    /// The optimal search that is likely to be quickest.
    fn quickest_proof(&self) -> Settings {
        Settings {
            algo: self.default_algo(),
            ..Settings::default()
        }
    }

    /// How many states an optimal search can expand in a moment.
    fn proof_budget(&self) -> u64 {
        1_000_000
    }

    /// Finds some solution, and shortens it: for a fixed amount of work, or with `keeps_improving` until a
    /// limit. Once it has one, a limit only ends the shortening.
    fn good_solution(
        &self,
        start: &[u16],
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Stop>;

    /// What else is known of a start that has no solution.
    fn explain_unsolvable(&self, _start: &[u16]) -> Option<String> {
        None
    }

    fn build(
        &self,
        settings: &Settings,
        limits: Limits,
        store: &'static dyn TableStore,
    ) -> Result<Box<dyn Solver>>;
}

/// Puzzles with equal rules can share a solver and its tables. Any rules that can be compared have this.
pub trait SameRules: Any {
    fn has_rules_of(&self, other: &dyn Any) -> bool;

    fn copy_of_rules(&self) -> Box<dyn Any + Send>;
}

impl<R: Rules + PartialEq + Clone + Any> SameRules for R {
    fn has_rules_of(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn copy_of_rules(&self) -> Box<dyn Any + Send> {
        Box::new(self.clone())
    }
}

/// An engine and a heuristic, ready for any start.
pub trait Solver: Send + Sync {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer;

    /// The heuristic's value in moves: infinite where it sees that no goal can be reached.
    fn estimate(&self, position: &[u16]) -> f64;

    fn quality(&self) -> Quality;

    /// The same for a position and its symmetric images, and for no other.
    fn fold(&self, position: &[u16]) -> Position;

    /// Everything within `max_depth` moves of the sources, unless that passes `max_states`.
    fn explore(
        &self,
        sources: &Positions,
        max_depth: u32,
        max_states: usize,
        limits: Limits,
    ) -> Result<Box<dyn Space + '_>, Limit>;
}

/// Somewhere to keep tables between runs.
pub trait TableStore: Sync {
    fn contains(&self, name: &str) -> bool;

    /// Fills `bytes`, and says whether they are exactly what was saved under this name and recipe.
    fn load(&self, name: &str, recipe: &str, bytes: &mut [u8], threads: usize) -> bool;

    fn save(&self, name: &str, recipe: &str, bytes: &[u8]);
}

/// A store that keeps nothing.
#[cfg(test)]
impl TableStore for () {
    fn contains(&self, _: &str) -> bool {
        false
    }

    fn load(&self, _: &str, _: &str, _: &mut [u8], _: usize) -> bool {
        false
    }

    fn save(&self, _: &str, _: &str, _: &[u8]) {}
}

impl Settings {
    /// These settings, with the family's defaults for an algorithm or a heuristic that is not given.
    pub fn completed(self, family: &dyn Engines, algo: Option<Algo>) -> Result<Settings> {
        ensure!(
            family.has_blank() || !self.count_blank,
            "--count-blank is for numbered tiles, not for {}",
            family.family_name()
        );
        let mut settings = Settings {
            algo: algo.unwrap_or(family.default_algo()),
            is_default_heuristic: self.heuristic.is_none(),
            ..self
        };
        if !settings.algo.takes_weight() {
            settings.weight = Weight::ONE;
        }
        if !settings.algo.uses_heuristic() {
            settings.heuristic = None;
            return Ok(settings);
        }
        match self.heuristic {
            None => settings.heuristic = Some(family.default_heuristic(&settings)),
            Some(name) if family.takes_heuristic(name) => {}
            Some(name) => return Err(family.unknown_heuristic(name)),
        }
        Ok(settings)
    }
}
