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

pub use rules::{BlockRules, CARD_SIZE, COURSE_SIZE};

use crate::family::Family;

impl Family for BlockRules {
    fn can_be_dealt(&self) -> bool {
        self.has_lanes() && self.marks.is_some()
    }

    fn deal_one_piece(&self, position: &[u16], rng: &mut fastrand::Rng) -> Option<String> {
        deal::deal_one_car(self, position, rng)
    }
}
