//! The row that `solve` and `compare` write for one search.

use super::Exit;
use crate::family::Problem;
use crate::rows::{Decimal, RowFormat, Text, rounded, seconds};
use crate::rules::Move;
use crate::search::{Limit, Stop};
use crate::solver::{Answer, advice};
use crate::text::counted;
use serde::{Serialize, Serializer};

/// How a search ended.
#[derive(Clone, Copy, PartialEq)]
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
            Err(Stop::Stuck) => Status::Stuck,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Limit(_) => "limit",
            Status::Stuck => "stuck",
            Status::Error => "error",
        }
    }
}

/// A puzzle and its answer, or why there was no search.
pub type Search<'a> = Result<(&'a Problem, &'a Answer), &'a anyhow::Error>;

#[derive(Serialize)]
pub struct SearchRow<'a> {
    case: usize,
    puzzle: Text<'a>,
    goal: Option<Text<'a>>,
    algo: Option<&'static str>,
    heuristic: Option<&'static str>,
    metric: Option<&'static str>,
    status: &'static str,
    moves: Option<usize>,
    optimal: bool,
    expanded: u64,
    generated: u64,
    seconds: Decimal,
    // Only `compare` has the next four.
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_min: Option<Option<Decimal>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_setup: Option<Decimal>,
    note: Option<Text<'a>>,
    estimate: Option<Decimal>,
    lower_bound: Option<u32>,
    tables: Option<&'a str>,
    /// Only JSON has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Option<Path<'a>>>,
}

/// What came of repeating a search.
#[derive(Clone, Copy, Default)]
pub struct Repeats {
    pub runs: u32,
    pub solved: u32,
    pub seconds_min: Option<f64>,
    pub seconds_setup: f64,
}

/// Its moves are named as they are written, so a long one takes no memory.
pub struct Path<'a>(&'a Problem, &'a [Move]);

impl Serialize for Path<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.move_names(self.1))
    }
}

impl<'a> SearchRow<'a> {
    pub fn new(case: usize, puzzle: &'a str, search: Search<'a>, format: RowFormat) -> Self {
        let solved = search.ok();
        let answer = solved.map(|(_, answer)| answer);
        let path =
            solved.and_then(|(problem, answer)| Some(Path(problem, answer.outcome.as_ref().ok()?)));
        SearchRow {
            case,
            puzzle: format.text(puzzle),
            goal: solved.map(|(problem, _)| format.text(problem.goal_name())),
            algo: answer.map(|answer| answer.settings.algo.name()),
            heuristic: answer.and_then(|answer| Some(answer.settings.heuristic?.name())),
            metric: solved.map(|(problem, _)| problem.family.metric().name()),
            status: answer.map_or(Status::Error, Status::of).name(),
            moves: answer.and_then(|answer| answer.cost),
            optimal: answer.is_some_and(|answer| answer.is_shortest),
            expanded: answer.map_or(0, |answer| answer.counters.expanded),
            generated: answer.map_or(0, Answer::generated),
            seconds: format.decimal(answer.map_or(0.0, |answer| seconds(answer.time))),
            runs: None,
            solved: None,
            seconds_min: None,
            seconds_setup: None,
            note: note(search).map(|note| format.text(note)),
            estimate: answer.and_then(|answer| Some(format.decimal(rounded(answer.estimate?)))),
            lower_bound: answer.and_then(Answer::bound),
            tables: answer.and_then(|answer| answer.tables.as_deref()),
            path: (format == RowFormat::Json).then_some(path),
        }
    }

    pub fn with_repeats(mut self, repeats: Repeats, format: RowFormat) -> Self {
        self.runs = Some(repeats.runs);
        self.solved = Some(repeats.solved);
        self.seconds_min = Some(repeats.seconds_min.map(|seconds| format.decimal(seconds)));
        self.seconds_setup = Some(format.decimal(repeats.seconds_setup));
        self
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
        Err(Stop::Stuck) => Some(STUCK.into()),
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
    Some(match *answer.outcome.as_ref().err()? {
        Stop::Unsolvable if family.is_solvable(start).is_some() => {
            let more = family
                .explain_unsolvable(start)
                .map_or(String::new(), |more| format!("; {more}"));
            format!(
                "no solution: parity makes it unsolvable for the goal {}{more}",
                problem.goal_name()
            )
        }
        Stop::Unsolvable => "no solution: the board is unsolvable".into(),
        Stop::Stuck => format!("gave up: stuck, as {STUCK}; try another --seed, or --algo astar"),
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
