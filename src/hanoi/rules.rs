//! Towers of Hanoi. Disks are numbered from the smallest, and the goal has them all on the last peg.

use super::{Move, Position};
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

    /// By the peg left, then by the peg reached.
    pub fn moves(&self, position: &[u16]) -> Vec<Move> {
        let top = |peg: usize| position.iter().position(|&on| usize::from(on) == peg).unwrap_or(usize::MAX);
        let pairs = (0..self.pegs).flat_map(|from| (0..self.pegs).map(move |to| (from, to)));
        pairs.filter(|&(from, to)| top(from) < top(to)).map(|(from, to)| Move::slide(from, to)).collect()
    }
}
