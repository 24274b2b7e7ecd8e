//! Measuring and sampling state spaces.

pub mod census;
pub mod counting;
pub mod generate;
pub mod graph;
