//! Measuring and sampling state spaces.

pub mod census;
pub mod counting;
pub mod exam;
pub mod generate;
pub mod graph;

pub mod step_kinds;
