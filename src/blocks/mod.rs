//! Sliding blocks of any size and shape.

mod arrangements;
mod controls;
mod deal;
mod drawing;
mod engine;
mod heuristics;
mod judge;
mod layout;
mod matching;
mod merged;
pub mod notation;
mod packed;
#[cfg(test)]
mod packed_tests;
mod quick;
mod rules;
mod solvers;
mod symmetry;
#[cfg(test)]
mod tests;

pub use rules::BlockRules;

use crate::family::{Family, Variant};
use anyhow::{Result, bail, ensure};

impl Family for BlockRules {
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
        match variant.goal {
            None => Ok(()),
            Some((_, goal)) if goal.eq_ignore_ascii_case("exit") => {
                self.aim_for_exit().map_err(anyhow::Error::msg)
            }
            Some(_) => bail!(
                "for sliding blocks --goal can only be exit; any other goal is a second grid in the file"
            ),
        }
    }
}
