//! All the trials of a solver, and what is worth telling of them though it is no fault.

use super::probes::{Probe, Purpose};
use super::trial::Trial;
use super::trying::COURSE_TIME_LIMIT;
use crate::course::cause::advice::DFS_IS_SHORTEST;
use crate::course::edition::Edition;
use crate::solver::Algo;
use crate::text::counted;

pub struct Report {
    pub edition: Edition,
    /// False if the program showed no sign of reading a board of any edition. Then there is only its first trial.
    pub reads_boards: bool,
    pub trials: Vec<Trial>,
    /// The large boards that there was no time for.
    pub boards_left_out: usize,
    /// Why the diagnosis ended early, if it did, and the boards that it had not got to.
    pub stop: Option<Stop>,
    pub not_tried: Vec<Probe>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    TotalTime,
    Interrupted,
}

impl Report {
    pub fn new(edition: Edition) -> Self {
        Report {
            edition,
            reads_boards: false,
            trials: Vec::new(),
            boards_left_out: 0,
            stop: None,
            not_tried: Vec::new(),
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.is_dfs_always_shortest() {
            remarks.push(DFS_IS_SHORTEST.into());
        }
        for trial in self.trials.iter().filter(|trial| trial.is_inconclusive()) {
            remarks.push(format!(
                "{} was stopped after {} s on {}, so its answer there is unknown. That board is large, and some right solvers need longer.",
                trial.algo.name(),
                trial.time_limit.as_secs_f64(),
                trial.probe.inline()
            ));
        }
        if self.boards_left_out > 0 {
            remarks.push(format!(
                "To save time, your program was not tried on {}.",
                counted(self.boards_left_out, "large board")
            ));
        }
        remarks
    }

    /// The sentences on what an early end has left out.
    pub fn what_was_not_tried(&self) -> Option<String> {
        let (reason, way_on) = match self.stop? {
            Stop::TotalTime => ("The time ran out", " A larger --total-time tries them."),
            Stop::Interrupted => ("The diagnosis was interrupted", ""),
        };
        let mut topics: Vec<&str> = Vec::new();
        for topic in self.not_tried.iter().map(|probe| probe.purpose.in_words()) {
            if !topics.contains(&topic) {
                topics.push(topic);
            }
        }
        let boards = counted(self.not_tried.len(), "board");
        Some(format!(
            "{reason}, so your program was not fully tried on {boards}, for: {}.{way_on}",
            topics.join("; ")
        ))
    }

    /// A depth-first search wanders, so on a large board it is all but never shortest.
    fn is_dfs_always_shortest(&self) -> bool {
        let mut runs = self
            .trials
            .iter()
            .filter(|trial| trial.algo == Algo::Dfs && trial.result.has_passed());
        let has_large_board = runs
            .clone()
            .any(|trial| matches!(trial.probe.purpose, Purpose::Deep | Purpose::Hard));
        has_large_board && runs.all(|trial| trial.result.moves == Some(trial.shortest))
    }

    /// The sentence that gives its time on the hard board, if it was tried there.
    pub fn time_on_hard_board(&self, is_one_run: bool) -> Option<String> {
        let trials: Vec<&Trial> = self
            .trials
            .iter()
            .filter(|trial| trial.probe.purpose == Purpose::Hard)
            .collect();
        let time = |trial: &Trial| {
            let over = if trial.has_timed_out() { "over " } else { "" };
            format!("{over}{:.1} s", trial.result.seconds)
        };
        let first = trials.first()?;
        let times = if is_one_run {
            format!("your program took {}", time(first))
        } else {
            Vec::from_iter(
                trials
                    .iter()
                    .map(|trial| format!("{} took {}", trial.algo.name(), time(trial))),
            )
            .join(" and ")
        };
        Some(format!(
            "On a hard board of {} moves, {times}. The course's limit is {} s.",
            first.shortest,
            COURSE_TIME_LIMIT.as_secs()
        ))
    }
}
