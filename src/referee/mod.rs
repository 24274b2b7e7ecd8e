//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod cause;
pub mod check;
pub mod grade;
pub mod oracle;
pub mod program;
mod replay;
pub mod runner;
mod solution;
mod strict_format;
pub mod submission;
pub mod successors;
