//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod check;
pub mod class;
pub mod grade;
mod layout;
pub mod oracle;
pub mod process;
mod replay;
mod solution;
pub mod successors;
