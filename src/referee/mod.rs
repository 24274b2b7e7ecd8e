//! Judging solutions, solvers and heuristics.

pub mod audit;
pub mod check;
mod chunk;
mod heading;
mod moves;
mod replay;
pub mod review;
mod solution;
mod states;
mod strict_format;
