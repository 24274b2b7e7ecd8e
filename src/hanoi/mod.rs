//! Towers of Hanoi.

mod drawing;
mod engine;
mod frame_stewart;
mod judge;
pub mod notation;
mod rules;

pub use rules::HanoiRules;

use crate::family::{Family, Variant};
use crate::rules::Metric;
use anyhow::{Result, ensure};

impl Family for HanoiRules {
    fn adjust(&mut self, variant: &Variant) -> Result<()> {
        ensure!(
            variant.goal.is_none() && !variant.wraps,
            "--goal, --wrap and --free-shifts are not for Towers of Hanoi"
        );
        ensure!(
            variant.metric == Metric::Step,
            "--metric is for sliding blocks, not for Towers of Hanoi"
        );
        Ok(())
    }
}
