//! Sliding blocks of any size and shape.

mod arrangements;
mod bit_layout;
mod controls;
mod deal;
mod drawing;
mod general;
mod heuristics;
mod judge;
mod marks;
mod matching;
mod merged;
pub mod notation;
mod packed;
#[cfg(test)]
mod packed_tests;
mod quick;
mod rules;
mod rush_hour;
#[cfg(test)]
mod rush_hour_tests;
mod solvers;
mod symmetry;
mod terrain;
#[cfg(test)]
mod tests;

pub use rules::BlockRules;

use crate::family::{Family, Variant};
use crate::rules::Metric;
use anyhow::{Result, ensure};

/// The name of Hua Rong Dao's goal.
pub const EXIT_GOAL: &str = "exit";

impl Family for BlockRules {
    fn customary_metric(&self) -> Option<Metric> {
        self.has_lanes().then_some(Metric::Line)
    }

    fn can_be_dealt(&self) -> bool {
        self.has_lanes() && self.marks.is_some()
    }

    fn deal_one_piece(&self, position: &[u16], rng: &mut fastrand::Rng) -> Option<String> {
        deal::deal_one_car(self, position, rng)
    }

    fn adjust(&mut self, variant: &Variant) -> Result<()> {
        ensure!(
            !variant.wraps,
            "--wrap and --free-shifts are for numbered tiles, not for sliding blocks"
        );
        self.metric = variant.metric;
        // Any other goal is a board, and was read with the start.
        if variant
            .goal
            .is_some_and(|(_, goal)| goal.eq_ignore_ascii_case(EXIT_GOAL))
            && !self.has_lanes()
        {
            self.aim_for_exit().map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }
}
