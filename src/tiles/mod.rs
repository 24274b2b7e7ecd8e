//! Numbered tiles: the 8-puzzle, the 15-puzzle and their relatives.

mod automaton;
mod board;
mod controls;
mod drawing;
mod engine;
mod heuristics;
mod judge;
pub mod notation;
pub mod pdb;
mod quick;
mod rules;
mod solvers;
#[cfg(test)]
mod tests;

pub use rules::{SIDES, StandardGoal, TileRules};

impl crate::family::Family for TileRules {}
