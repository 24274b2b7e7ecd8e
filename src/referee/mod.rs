//! Judging solutions, solvers and heuristics, and measuring and sampling state spaces.

pub mod audit;
pub mod census;
pub mod check;
pub mod generate;
pub mod grade;
pub mod oracle;
pub mod process;
mod steps;
