//! One puzzle under one method: the row that `solve` and `compare` report for it.

use super::Exit;
use super::solvers::{Answer, Method};
use crate::report::{Record, Value};
use crate::rules::tiles::StandardGoal;
use crate::rules::{Rules, TileRules};
use crate::search::{Limit, Stop};
use crate::solver::Algo;
use crate::text::{Problem, moves};
use anyhow::Result;

pub const ASSUMED_GOAL: &str = "goal: last (the blank at the end); --goal chooses another";

pub struct Case {
    pub number: usize,
    pub name: String,
    pub run: Result<Run>,
}

pub struct Run {
    pub problem: Problem,
    pub method: Method,
    pub answer: Answer,
}

pub fn way_out(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "raise --time-limit",
        Limit::Memory => "raise --max-memory",
        Limit::Steps => "raise --max-steps",
        Limit::Depth => "solve it another way",
    }
}

impl Case {
    pub fn exit(&self) -> Exit {
        match self.run.as_ref().map(|run| &run.answer.outcome) {
            Ok(Ok(_)) => Exit::Yes,
            Ok(Err(Stop::Unsolvable)) => Exit::ProvenNo,
            Ok(Err(_)) => Exit::GaveUp,
            Err(_) => Exit::BadInput,
        }
    }

    /// The fields that `solve` and `compare` share, with `more` before the note.
    pub fn record(&self, has_path: bool, more: Record) -> Record {
        let run = self.run.as_ref().ok();
        let solution = run.and_then(|run| run.answer.outcome.as_ref().ok());
        let status = match run.map(|run| &run.answer.outcome) {
            Some(Ok(_)) => "solved",
            Some(Err(Stop::Unsolvable)) => "unsolvable",
            Some(Err(Stop::Limit(_))) => "limit",
            Some(Err(Stop::Stuck)) => "stuck",
            None => "error",
        };
        let note = match &self.run {
            Ok(run) => run.note(),
            Err(error) => format!("{error:#}").lines().next().map(String::from),
        };
        let mut record = Vec::with_capacity(14 + more.len());
        record.extend([
            ("case", self.number.into()),
            ("puzzle", self.name.clone().into()),
            ("goal", run.map(|run| run.problem.goal_name()).into()),
            ("algo", run.map(|run| run.method.plan.algo.name()).into()),
            ("heuristic", run.and_then(|run| run.method.label).into()),
            ("metric", run.map(|run| run.problem.rules.metric().name()).into()),
            ("status", status.into()),
            ("moves", run.and_then(|run| run.answer.cost).into()),
            ("optimal", run.is_some_and(|run| run.answer.is_shortest).into()),
            ("expanded", run.map_or(0, |run| run.answer.counters.expanded).into()),
            ("generated", run.map_or(0, Run::generated).into()),
            ("seconds", run.map(|run| run.answer.time).unwrap_or_default().into()),
        ]);
        record.extend(more);
        record.push(("note", note.into()));
        if has_path {
            let path = run.zip(solution).map(|(Run { problem, .. }, path)| {
                Value::list(moves::write_all(&problem.rules, &problem.start, path))
            });
            record.push(("path", path.into()));
        }
        record
    }
}

impl Run {
    pub fn generated(&self) -> u64 {
        self.answer.counters.generated(!self.method.choice.shortcuts)
    }

    /// What the status alone does not tell.
    fn note(&self) -> Option<String> {
        match (self.answer.outcome.as_ref().err()?, &self.problem.rules) {
            (Stop::Limit(limit), _) => Some(format!("{limit} reached")),
            (Stop::Stuck, _) => Some("no move lowers the heuristic".into()),
            (Stop::Unsolvable, Rules::Tiles(rules)) => {
                let reaches = |goal: &StandardGoal| {
                    TileRules { goal: goal.position(rules.size), ..*rules }.is_solvable(&self.problem.start)
                };
                let others: Vec<_> = StandardGoal::ALL
                    .iter()
                    .filter(|goal| reaches(goal))
                    .map(|goal| format!("--goal {}", goal.name()))
                    .collect();
                (!others.is_empty()).then(|| format!("it would be solvable with {}", others.join(" or ")))
            }
            _ => None,
        }
    }

    /// Why there is no solution to show, and what to try.
    pub fn complaint(&self) -> Option<String> {
        let note = self.note().unwrap_or_default();
        Some(match (self.answer.outcome.as_ref().err()?, &self.problem.rules) {
            (Stop::Unsolvable, Rules::Tiles(_)) => {
                let separator = if note.is_empty() { "" } else { "; " };
                format!(
                    "no solution: parity makes it unsolvable for the goal {}{separator}{note}",
                    self.problem.goal_name()
                )
            }
            (Stop::Unsolvable, _) => "no solution: the board is unsolvable".into(),
            (Stop::Stuck, _) => format!("gave up: stuck, as {note}; try another --seed, or --algo astar"),
            (&Stop::Limit(limit), rules) => {
                let alternative = match (rules, self.method.plan.algo) {
                    (Rules::Hanoi(rules), _) if rules.pegs == 3 => ", or use --algo astar --heuristic exact",
                    (Rules::Blocks(rules), algo)
                        if algo != Algo::Bfs && crate::blocks::both_ends_pay(rules) =>
                    {
                        ", or use --algo bfs, which searches from both ends"
                    }
                    (Rules::Tiles(_), Algo::Idastar) | (Rules::Blocks(_) | Rules::Hanoi(_), Algo::Astar) => {
                        ""
                    }
                    (Rules::Tiles(_), _) => ", or use --algo idastar, which needs little memory",
                    _ => ", or use --algo astar",
                };
                format!(
                    "gave up: {note} after expanding {} states; {}{alternative}",
                    self.answer.counters.expanded,
                    way_out(limit)
                )
            }
        })
    }
}
