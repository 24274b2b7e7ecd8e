//! From settings to a search: plain positions in, plain moves out.
//!
//! A family packs its puzzle into an [`Engine`], and [`bind`] joins that to the algorithms. Everything
//! above this module holds a `dyn Solver`, so the verbs are written once.

mod advice;
mod algorithms;
mod answer;
mod engine;
mod engine_solver;
mod pool;
mod quick;
mod settings;
mod space;

pub use advice::{advice, faster_ways, way_out};
pub use answer::{Answer, Truth};
pub use engine::{Engine, distances_to, exact};
pub use engine_solver::{bind, bind_with_tree};
pub use pool::Solvers;
pub use quick::shortened;
pub use settings::{Algo, HeuristicName, Settings};
pub use space::Space;

use crate::rules::{Move, Position, Positions, Rules};
use crate::search::{Limit, Limits, Meter, Quality, Stop};
use anyhow::Result;
use std::any::Any;

/// The most states that a table or a proof sets out to list.
pub const MAX_LISTED_STATES: usize = 5_000_000;

/// A family's engines and heuristics, and which of them suits a puzzle.
pub trait Engines: Rules + SameRules {
    /// The first is the usual one.
    fn heuristics(&self) -> &'static [HeuristicName];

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
