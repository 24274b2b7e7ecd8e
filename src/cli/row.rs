//! The row that `solve` and `compare` write for one search.

use super::exit::Exit;
use crate::family::Problem;
use crate::rows::{Row, Value, rounded, seconds};
use crate::search::{Limit, Stop};
use crate::solver::{Answer, advice};
use crate::text::counted;
use strum_macros::IntoStaticStr;

/// How a search ended.
#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Solved,
    Unsolvable,
    Limit(Limit),
    Stuck,
    Error,
}

impl Status {
    pub fn of(answer: &Answer) -> Status {
        match answer.outcome {
            Ok(_) => Status::Solved,
            Err(Stop::Unsolvable) => Status::Unsolvable,
            Err(Stop::Limit(limit)) => Status::Limit(limit),
            Err(Stop::Stuck | Stop::WantsBetterHeuristic) => Status::Stuck,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A puzzle and its answer, or why there was no search.
pub type Search<'a> = Result<(&'a Problem, &'a Answer), &'a anyhow::Error>;

/// What came of repeating a search.
#[derive(Clone, Copy, Default)]
pub struct Repeats {
    pub runs: u32,
    pub solved: u32,
    pub seconds_min: Option<f64>,
    pub seconds_setup: f64,
}

/// Only `compare` has `repeats`.
pub fn search_row<'a>(
    case: usize,
    puzzle: &'a str,
    search: Search<'a>,
    repeats: Option<Repeats>,
) -> Row<'a> {
    let problem = search.ok().map(|(problem, _)| problem);
    let answer = search.ok().map(|(_, answer)| answer);
    let heuristic = answer.and_then(|answer| answer.settings.heuristic);
    let time = answer.map_or(0.0, |answer| seconds(answer.time));
    let mut row = Row::new()
        .with("case", case)
        .with("puzzle", puzzle)
        .with("goal", problem.map(Problem::goal_name))
        .with("algo", answer.map(|answer| answer.settings.algo.name()))
        .with("heuristic", heuristic.map(|name| name.name()))
        .with(
            "metric",
            problem.map(|problem| problem.family.metric().name()),
        )
        .with("status", answer.map_or(Status::Error, Status::of).name())
        .with("moves", answer.and_then(|answer| answer.cost))
        .with("optimal", answer.is_some_and(|answer| answer.is_shortest))
        .with(
            "expanded",
            answer.map_or(0, |answer| answer.counters.expanded),
        )
        .with("generated", answer.map_or(0, Answer::generated))
        .with("seconds", Value::seconds(time));
    if let Some(repeats) = repeats {
        row = row
            .with("runs", repeats.runs)
            .with("solved", repeats.solved)
            .with("seconds_min", repeats.seconds_min.map(Value::seconds))
            .with("seconds_setup", Value::seconds(repeats.seconds_setup));
    }
    row.with("note", note(search))
        .with(
            "estimate",
            answer.and_then(|answer| answer.estimate).map(rounded),
        )
        .with("lower_bound", answer.and_then(Answer::bound))
        .with("tables", answer.and_then(|answer| answer.tables.as_deref()))
        .with_in_json("path", path(search))
}

fn path(search: Search<'_>) -> Value<'_> {
    match search {
        Ok((
            problem,
            Answer {
                outcome: Ok(moves), ..
            },
        )) => Value::Words(Box::new(|| Box::new(problem.move_names(moves)))),
        _ => Value::Null,
    }
}

fn note(search: Search) -> Option<String> {
    let (problem, answer) = match search {
        Ok(search) => search,
        Err(error) => return format!("{error:#}").lines().next().map(String::from),
    };
    match answer.outcome {
        Ok(_) => None,
        Err(Stop::Unsolvable) => problem.family.explain_unsolvable(&problem.start),
        Err(Stop::Limit(limit)) => Some(limit.to_string()),
        Err(Stop::Stuck | Stop::WantsBetterHeuristic) => Some(STUCK.into()),
    }
}

const STUCK: &str = "no move lowers the heuristic";

pub fn exit_of(answer: &Answer) -> Exit {
    match answer.outcome {
        Ok(_) => Exit::Yes,
        Err(Stop::Unsolvable) => Exit::ProvenNo,
        Err(Stop::Limit(Limit::Interrupted)) => Exit::Interrupted,
        Err(_) => Exit::GaveUp,
    }
}

/// Why there is no solution to show, and what to try.
pub fn complaint(problem: &Problem, answer: &Answer) -> Option<String> {
    let Problem { family, start, .. } = problem;
    let explanation = || {
        family
            .explain_unsolvable(start)
            .map_or(String::new(), |more| format!("; {more}"))
    };
    Some(match *answer.outcome.as_ref().err()? {
        Stop::Unsolvable if family.is_solvable(start).is_some() => {
            let more = explanation();
            format!(
                "no solution: parity makes it unsolvable for the goal {}{more}",
                problem.goal_name()
            )
        }
        Stop::Unsolvable => format!("no solution: the board is unsolvable{}", explanation()),
        Stop::Stuck | Stop::WantsBetterHeuristic => {
            format!("gave up: stuck, as {STUCK}; try another --seed, or --algo astar")
        }
        Stop::Limit(limit) => {
            let bound = match answer.lower_bound {
                0 => String::new(),
                moves => format!(
                    ", which prove that it takes at least {}",
                    counted(moves as usize, "move")
                ),
            };
            format!(
                "gave up: {limit} after expanding {} states{bound}; {}",
                answer.counters.expanded,
                advice(&**family, answer, limit)
            )
        }
    })
}
