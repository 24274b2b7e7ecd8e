//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod check;
mod replay;
pub mod review;
mod solution;
mod strict_format;
