//! Towers of Hanoi, with each disk's peg in three bits of a `u64`.

use crate::rules::hanoi::PEGS;
use crate::rules::{HanoiRules, Move, Position, Rules};
use crate::search::{Budget, Estimate, Puzzle, Quality};
use crate::solver::{Choice, Engine, Solver, bind, exact};
use anyhow::Result;

/// The first is the default.
pub const HEURISTICS: &[&str] = &["misplaced", "exact"];

/// Whether a real search would take more than a moment, and a formula can guide it instead.
pub fn needs_exact(rules: &HanoiRules) -> bool {
    rules.pegs == 3 && rules.disks > 12
}

pub fn solver(rules: &HanoiRules, choice: Choice, budget: Budget) -> Result<Box<dyn Solver>> {
    let towers = Towers { rules: *rules, goal: pack(&rules.goal()) };
    let heuristic = match choice.heuristic {
        None => Estimate::zero(),
        Some("misplaced") => Estimate::new(Quality::Consistent, move |state| towers.misplaced(state)),
        Some("exact") if rules.pegs == 3 => {
            Estimate::new(Quality::Exact, move |state| towers.moves_left(state))
        }
        Some("exact") => exact(&towers, &Rules::Hanoi(*rules), budget)?,
        Some(other) => unreachable!("{other} is not in HEURISTICS"),
    };
    Ok(bind(towers, heuristic))
}

#[derive(Clone, Copy)]
struct Towers {
    rules: HanoiRules,
    goal: u64,
}

fn pack(position: &[u16]) -> u64 {
    position.iter().rev().fold(0, |state, &peg| state << 3 | u64::from(peg))
}

fn peg_of(state: u64, disk: usize) -> usize {
    (state >> (3 * disk) & 0b111) as usize
}

impl Towers {
    fn misplaced(&self, state: u64) -> u32 {
        (0..self.rules.disks).filter(|&disk| peg_of(state ^ self.goal, disk) != 0).count() as u32
    }

    /// On three pegs. A disk that is not where it must be moves once, after the smaller ones have gathered
    /// on the third peg; rebuilding their tower on top of it then takes 2^disk - 1 moves.
    fn moves_left(&self, state: u64) -> u32 {
        let (mut target, mut moves) = (2, 0);
        for disk in (0..self.rules.disks).rev() {
            if peg_of(state, disk) != target {
                moves += 1 << disk;
                target = 3 - target - peg_of(state, disk);
            }
        }
        moves
    }
}

impl Puzzle for Towers {
    type State = u64;
    type Move = Move;

    fn successors(&self, state: u64, mut visit: impl FnMut(Move, u64)) {
        let mut tops = [usize::MAX; *PEGS.end()];
        (0..self.rules.disks).rev().for_each(|disk| tops[peg_of(state, disk)] = disk);
        for from in 0..self.rules.pegs {
            for to in (0..self.rules.pegs).filter(|&to| tops[from] < tops[to]) {
                visit(Move::slide(from, to), state ^ ((from ^ to) as u64) << (3 * tops[from]));
            }
        }
    }

    fn is_goal(&self, state: u64) -> bool {
        state == self.goal
    }
}

impl Engine for Towers {
    fn pack(&self, position: &[u16]) -> u64 {
        pack(position)
    }

    fn unpack(&self, state: u64) -> Position {
        (0..self.rules.disks).map(|disk| peg_of(state, disk) as u16).collect()
    }

    fn is_solvable(&self, _: &[u16]) -> Option<bool> {
        Some(true)
    }
}
