//! From settings to a search: plain positions in, plain moves out.
//!
//! A family packs its puzzle into an [`Engine`], and [`bind`] joins that to the algorithms. Everything
//! above this module holds a `dyn Solver`, so the verbs are written once.

mod advice;
mod algorithms;
mod answer;
mod engine;
mod engine_solver;
mod family;
mod pool;
mod quick;
mod settings;
mod space;

pub use advice::{advice, faster_ways, way_out};
pub use answer::{Answer, Truth};
pub use engine::{Engine, distances_to, exact};
pub use engine_solver::{bind, bind_with_batches, bind_with_tree};
pub use pool::Solvers;
pub use quick::shortened;
pub use settings::{Algo, HeuristicName, Settings};
pub use space::Space;

pub use family::{Engines, MAX_LISTED_STATES, Solver, TableStore};
