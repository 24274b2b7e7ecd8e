//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod check;
mod replay;
mod solution;
mod strict_format;
