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

use crate::family::{Family, Variant};
use crate::rules::Metric;
use anyhow::{Result, anyhow, ensure};

impl Family for TileRules {
    fn adjust(&mut self, variant: &Variant) -> Result<()> {
        ensure!(
            variant.metric == Metric::Step,
            "--metric is for sliding blocks, not for numbered tiles"
        );
        self.wraps = variant.wraps;
        self.free_shifts = variant.free_shifts;
        if let Some((place, text)) = variant.goal {
            self.goal = notation::read_goal(text, self.size, variant.empty)
                .map_err(|fault| anyhow!("{place}:{fault}"))?;
        }
        Ok(())
    }
}
