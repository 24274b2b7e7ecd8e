//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod cause;
pub mod check;
pub mod grade;
mod layout;
pub mod oracle;
pub mod program;
mod replay;
pub mod runner;
mod solution;
pub mod submission;
pub mod successors;
