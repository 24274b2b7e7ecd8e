//! Sliding blocks of any size and shape.

mod arrangements;
mod drawing;
mod engine;
mod heuristics;
mod judge;
mod layout;
mod matching;
pub mod notation;
mod packed;
#[cfg(test)]
mod packed_tests;
mod rules;
mod solvers;
mod symmetry;
#[cfg(test)]
mod tests;

pub use rules::BlockRules;

use crate::family::{Family, Variant};
use anyhow::{Result, ensure};

impl Family for BlockRules {
    fn adjust(&mut self, variant: &Variant) -> Result<()> {
        ensure!(
            variant.goal.is_none() && !variant.wraps,
            "--goal, --wrap and --free-shifts are for numbered tiles, not for sliding blocks"
        );
        self.metric = variant.metric;
        Ok(())
    }
}
