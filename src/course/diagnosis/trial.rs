//! One run of one search on one board, and all that it showed.

use super::probes::Probe;
use crate::course::cause::MendedOutput;
use crate::course::step_kinds::StepKinds;
use crate::course::verdict::{Explanation, RunResult, Verdict};
use crate::huarong::board::{Board, Piece};
use crate::solver::Algo;
use std::time::Duration;

/// The cells of the bottom corners that the 2x2's first cell can be on.
const BOTTOM_CORNERS: u64 = (1 << 12) | (1 << 14);

pub struct Trial {
    pub probe: Probe,
    pub algo: Algo,
    pub shortest: usize,
    pub time_limit: Duration,
    /// Whether every right solver ends within the time limit, so that running out of it is a fault.
    pub is_limit_ample: bool,
    pub result: RunResult,
    pub reading: MendedOutput,
    /// The legal part of its path.
    pub path: Vec<Board>,
    pub known_crash: Option<Explanation>,
    /// The states that a search with a closed set can visit at most.
    pub reachable: usize,
    /// Whether its output comes after what the file held before the run.
    pub has_appended: bool,
    /// Whether it ran out of time, and does that with an empty input file too.
    pub ignores_input: bool,
}

/// How a search ended, once the form of its output is mended.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Right,
    TooLong(usize),
    NoPath,
    StopsEarly,
    IllegalMove,
    TimedOut,
    Unclear,
}

impl Trial {
    pub fn outcome(&self) -> Outcome {
        if self.result.verdict == Verdict::Pass {
            return Outcome::Right;
        }
        if self.result.verdict == Verdict::Timeout {
            return Outcome::TimedOut;
        }
        if self.reading.illegal_move.is_some() {
            return Outcome::IllegalMove;
        }
        if self.reading.is_unclear {
            return Outcome::Unclear;
        }
        if self.reading.stops_early {
            return Outcome::StopsEarly;
        }
        match self.path.len().checked_sub(1) {
            None => Outcome::NoPath,
            Some(moves) if self.algo == Algo::Astar && moves > self.shortest => {
                Outcome::TooLong(moves)
            }
            Some(_) => Outcome::Right,
        }
    }

    /// Such a path is one move from the goal, so it may have left the goal out or taken the corner for one.
    pub fn ends_in_corner(&self) -> bool {
        self.probe.puzzle.goal.is_none()
            && self
                .own_path()
                .last()
                .is_some_and(|&board| Piece::Big.on(board) & BOTTOM_CORNERS != 0)
    }

    /// The two states of an illegal move, side by side.
    pub fn illegal_move(&self) -> Option<&str> {
        self.reading
            .illegal_move
            .as_ref()
            .map(|(_, drawing)| drawing.as_str())
    }

    /// The moves of its path, if that reaches the goal once it is mended.
    pub fn mended_moves(&self) -> Option<usize> {
        matches!(self.outcome(), Outcome::Right | Outcome::TooLong(_))
            .then(|| self.path.len().saturating_sub(1))
    }

    /// The states that the solver itself wrote, without a goal that we supplied.
    pub fn own_path(&self) -> &[Board] {
        &self.path[..self.path.len() - usize::from(self.reading.mending.lacks_goal)]
    }

    pub fn has_timed_out(&self) -> bool {
        self.result.verdict == Verdict::Timeout
    }

    /// It ran out of a time that some right solvers need more than. That is told, but it is no finding.
    pub fn is_inconclusive(&self) -> bool {
        self.has_timed_out() && !self.is_limit_ample
    }
}

/// The kinds of move that are on none of the solver's paths.
pub fn unseen_kinds(trials: &[Trial]) -> StepKinds {
    let mut unseen = StepKinds::ALL;
    for trial in trials {
        unseen = unseen.without(StepKinds::along(trial.own_path()));
    }
    unseen
}
