//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod check;
pub mod grade;
mod layout;
pub mod oracle;
pub mod program;
mod replay;
mod solution;
pub mod submission;
pub mod successors;
