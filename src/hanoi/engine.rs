//! The engine for Hanoi, with each disk's peg in three bits of a `u64`, and its heuristics.

use super::frame_stewart::{between, gather};
use super::rules::{HanoiRules, PEGS};
use crate::rules::{Move, Position};
use crate::search::{Estimate, Heuristic, Limits, Meter, Puzzle, Quality, Stop};
use crate::solver::HeuristicName::{self, *};
use crate::solver::{Engine, Engines, Settings, Solver, TableStore, bind, exact, shortened};
use anyhow::Result;

use std::sync::Arc;

const PEG_BITS: usize = 3;

/// With more disks than this on three pegs, a real search takes more than a moment.
const MOST_SEARCHED_DISKS: usize = 12;

/// How many states `quick` looks through for short cuts.
const SHORTENING_STATES: usize = 500_000;

impl Engines for HanoiRules {
    fn heuristics(&self) -> &'static [HeuristicName] {
        &[Misplaced, Exact]
    }

    fn default_heuristic(&self, _: &Settings) -> HeuristicName {
        if self.pegs == 3 && self.disks > MOST_SEARCHED_DISKS {
            Exact
        } else {
            Misplaced
        }
    }

    fn baseline(&self) -> HeuristicName {
        Misplaced
    }

    fn quickest_proof(&self) -> Settings {
        Settings {
            heuristic: (self.pegs == 3).then_some(Exact),
            ..Settings::default()
        }
    }

    fn good_solution(
        &self,
        start: &[u16],
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Stop> {
        let towers = Towers {
            rules: *self,
            goal: pack(&self.goal()),
        };
        let mut moves = Vec::new();
        let pegs: Vec<u16> = (0..self.pegs as u16).collect();
        match self.goal_peg() {
            Some(peg) => gather(&mut start.to_vec(), 0..self.disks, peg, &pegs, &mut moves),
            None => moves = between(start, &self.goal(), &pegs),
        }
        let work = if settings.keeps_improving {
            usize::MAX
        } else {
            SHORTENING_STATES
        };
        Ok(shortened(&towers, self, start, &moves, work, meter))
    }

    fn build(
        &self,
        settings: &Settings,
        limits: Limits,
        _: &dyn TableStore,
    ) -> Result<Box<dyn Solver>> {
        let towers = Towers {
            rules: *self,
            goal: pack(&self.goal()),
        };
        let heuristic: Arc<dyn Heuristic<u64>> = match settings.heuristic {
            None => Arc::new(Estimate::zero()),
            Some(Misplaced) => Arc::new(Estimate::new(Quality::Consistent, move |state| {
                towers.misplaced(state[0])
            })),
            Some(Exact) if self.pegs == 3 => {
                Arc::new(Estimate::new(Quality::Exact, move |state| {
                    towers.moves_left(state[0])
                }))
            }
            Some(Exact) => exact(Arc::new(towers), self, limits)?,
            Some(
                other @ (Manhattan | Advanced | LinearConflict | Euclidean | Pdb | CourseHamming
                | CourseEuclidean | CourseManhattan | CourseCustom),
            ) => return Err(self.unknown_heuristic(other)),
        };
        Ok(bind(Arc::new(towers), heuristic))
    }
}

#[derive(Clone, Copy)]
struct Towers {
    rules: HanoiRules,
    goal: u64,
}

fn pack(position: &[u16]) -> u64 {
    position
        .iter()
        .rev()
        .fold(0, |state, &peg| (state << PEG_BITS) | u64::from(peg))
}

fn peg_of(state: u64, disk: usize) -> usize {
    ((state >> (PEG_BITS * disk)) % (1 << PEG_BITS)) as usize
}

impl Towers {
    fn misplaced(&self, state: u64) -> u32 {
        (0..self.rules.disks)
            .filter(|&disk| peg_of(state ^ self.goal, disk) != 0)
            .count() as u32
    }

    /// On three pegs. The largest disk that is out of place goes to its peg at once, or else by way of the third peg,
    /// while the tower of the smaller ones crosses over once more. Either may be the shorter.
    fn moves_left(&self, state: u64) -> u32 {
        let Some(highest_bit) = (state ^ self.goal).checked_ilog2() else {
            return 0;
        };
        let largest = highest_bit as usize / PEG_BITS;
        let from = peg_of(state, largest);
        let to = peg_of(self.goal, largest);
        let third = 3 - from - to;
        let at_once =
            moves_to_gather(state, largest, third) + 1 + moves_to_gather(self.goal, largest, third);
        let tower = (1 << largest) - 1;
        let by_third = moves_to_gather(state, largest, to)
            + 1
            + tower
            + 1
            + moves_to_gather(self.goal, largest, from);
        at_once.min(by_third)
    }
}

/// The moves that bring so many of the smallest disks onto one of three pegs. A disk that is not there moves once, after
/// the smaller ones have gathered on the third peg; rebuilding their tower on top of it then takes 2^disk - 1 moves.
fn moves_to_gather(state: u64, disks: usize, mut target: usize) -> u32 {
    let mut moves = 0;
    for disk in (0..disks).rev() {
        if peg_of(state, disk) != target {
            moves += 1 << disk;
            target = 3 - target - peg_of(state, disk);
        }
    }
    moves
}

impl Puzzle<u64> for Towers {
    fn is_goal(&self, state: u64) -> bool {
        state == self.goal
    }

    fn successors(&self, state: u64, out: &mut Vec<u64>) {
        let mut tops = [usize::MAX; *PEGS.end()];
        for disk in (0..self.rules.disks).rev() {
            tops[peg_of(state, disk)] = disk;
        }
        for from in 0..self.rules.pegs {
            for to in (0..self.rules.pegs).filter(|&to| tops[from] < tops[to]) {
                out.push(state ^ (((from ^ to) as u64) << (PEG_BITS * tops[from])));
            }
        }
    }

    /// Between any two pegs a disk can go one way at most.
    fn most_successors(&self) -> usize {
        self.rules.pegs * (self.rules.pegs - 1) / 2
    }
}

impl Engine<u64> for Towers {
    fn pack(&self, position: &[u16]) -> u64 {
        pack(position)
    }

    fn unpack(&self, state: u64) -> Position {
        (0..self.rules.disks)
            .map(|disk| peg_of(state, disk) as u16)
            .collect()
    }

    fn move_between(&self, state: u64, successor: u64) -> Move {
        let disk = (state ^ successor).trailing_zeros() as usize / PEG_BITS;
        Move::slide(peg_of(state, disk), peg_of(successor, disk))
    }

    fn is_solvable(&self, _: &[u16]) -> Option<bool> {
        Some(true)
    }
}
