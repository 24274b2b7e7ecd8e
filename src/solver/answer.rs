//! What a search comes to.

use super::Settings;
use crate::rules::Move;
use crate::search::{Counters, Stop};
use std::time::Duration;

pub struct Answer {
    pub settings: Settings,
    /// The moves are left out if they were not wanted.
    pub outcome: Result<Vec<Move>, Stop>,
    pub cost: Option<usize>,
    pub is_shortest: bool,
    pub counters: Counters,
    pub time: Duration,
    /// The heuristic's value at the start.
    pub estimate: Option<f64>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The name of the pattern databases that it used.
    pub tables: Option<String>,
}

impl Answer {
    /// The answer of a search that never began.
    pub fn stopped(settings: &Settings, stop: Stop) -> Answer {
        Answer {
            settings: *settings,
            outcome: Err(stop),
            cost: None,
            is_shortest: false,
            counters: Counters::default(),
            time: Duration::ZERO,
            estimate: None,
            lower_bound: 0,
            tables: None,
        }
    }

    /// Adds the work, and the bound, of an attempt that was abandoned before this one.
    pub fn include(&mut self, attempt: &Answer) {
        self.counters.add(attempt.counters);
        self.time += attempt.time;
        self.lower_bound = self.lower_bound.max(attempt.lower_bound);
    }

    /// The lower bound, unless there is no solution to bound.
    pub fn bound(&self) -> Option<u32> {
        (self.outcome != Err(Stop::Unsolvable)).then_some(self.lower_bound)
    }

    pub fn generated(&self) -> u64 {
        self.counters.generated(self.settings.is_textbook)
    }

    pub fn truth(&self) -> Truth {
        match (self.cost, &self.outcome) {
            (Some(moves), _) if self.is_shortest => Truth::Shortest(moves),
            (_, Err(Stop::Unsolvable)) => Truth::Unsolvable,
            _ => Truth::OutOfReach,
        }
    }
}

/// What a search of our own found out about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Truth {
    Shortest(usize),
    Unsolvable,
    OutOfReach,
}

impl Truth {
    pub fn shortest(self) -> Option<usize> {
        if let Truth::Shortest(moves) = self {
            Some(moves)
        } else {
            None
        }
    }
}
