//! Towers of Hanoi. Disks are numbered from the smallest, and a position has the peg of each.

use crate::rules::{Move, Position, Positions, Rules};
use crate::search::{Limit, Limits};
use std::ops::RangeInclusive;

pub const DISKS: RangeInclusive<usize> = 1..=20;
pub const PEGS: RangeInclusive<usize> = 3..=8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HanoiRules {
    pub disks: usize,
    pub pegs: usize,
    /// Only its first `disks` entries count. An array lets the rules be copied.
    goal: [u16; *DISKS.end()],
}

impl HanoiRules {
    /// With the usual goal, which has all disks on the last peg.
    pub fn new(disks: usize, pegs: usize) -> Self {
        let rules = HanoiRules {
            disks,
            pegs,
            goal: [0; *DISKS.end()],
        };
        rules.with_goal(&vec![pegs as u16 - 1; disks])
    }

    pub fn with_goal(mut self, goal: &[u16]) -> Self {
        self.goal[..self.disks].copy_from_slice(goal);
        self
    }

    pub fn goal(&self) -> Position {
        self.goal[..self.disks].to_vec()
    }

    /// The peg that the goal has all disks on, if there is one.
    pub fn goal_peg(&self) -> Option<u16> {
        let peg = self.goal[0];
        self.goal().iter().all(|&other| other == peg).then_some(peg)
    }

    pub fn has_usual_goal(&self) -> bool {
        self.goal_peg() == Some(self.pegs as u16 - 1)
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
