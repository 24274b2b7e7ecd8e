//! Towers of Hanoi. Disks are numbered from the smallest, and the goal has them all on the last peg.

use crate::rules::{Move, Position, Positions, Rules};
use crate::search::{Limit, Limits};
use std::ops::RangeInclusive;

pub const DISKS: RangeInclusive<usize> = 1..=20;
pub const PEGS: RangeInclusive<usize> = 3..=8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HanoiRules {
    pub disks: usize,
    pub pegs: usize,
}

impl HanoiRules {
    pub fn goal(&self) -> Position {
        vec![self.pegs as u16 - 1; self.disks]
    }
}

impl Rules for HanoiRules {
    fn family_name(&self) -> &'static str {
        "Towers of Hanoi"
    }

    fn is_goal(&self, position: &[u16]) -> bool {
        position == self.goal()
    }

    fn goals(&self, _: usize, _: Limits) -> Result<Option<Positions>, Limit> {
        Ok(Some(Positions::only(&self.goal())))
    }

    fn is_solvable(&self, _: &[u16]) -> Option<bool> {
        Some(true)
    }

    fn solvable_states(&self) -> Option<f64> {
        Some((self.pegs as f64).powi(self.disks as i32))
    }

    /// By the peg left, then by the peg reached.
    fn moves(&self, position: &[u16]) -> Vec<Move> {
        let top = |peg: usize| {
            position
                .iter()
                .position(|&on| usize::from(on) == peg)
                .unwrap_or(usize::MAX)
        };
        let pairs = (0..self.pegs).flat_map(|from| (0..self.pegs).map(move |to| (from, to)));
        pairs
            .filter(|&(from, to)| top(from) < top(to))
            .map(|(from, to)| Move::slide(from, to))
            .collect()
    }
}
