//! The row that `solve` and `compare` write for one search.

use super::Exit;
use crate::family::Problem;
use crate::report::{rounded, seconds};
use crate::rules::Move;
use crate::search::{Limit, Stop};
use crate::solver::{Answer, advice};
use crate::text::counted;
use serde::{Serialize, Serializer};

#[derive(Default, Serialize)]
pub struct SearchRow<'a> {
    pub case: usize,
    pub puzzle: &'a str,
    pub goal: Option<String>,
    pub algo: Option<&'static str>,
    pub heuristic: Option<&'static str>,
    pub metric: Option<&'static str>,
    pub status: &'static str,
    pub moves: Option<usize>,
    pub optimal: bool,
    pub expanded: u64,
    pub generated: u64,
    pub seconds: f64,
    #[serde(flatten)]
    pub repeats: Option<Repeats>,
    pub note: Option<String>,
    pub estimate: Option<f64>,
    pub lower_bound: Option<u32>,
    pub tables: Option<&'a str>,
    /// Only JSON has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Option<Path<'a>>>,
}

/// The fields that only `compare` has.
#[derive(Clone, Copy, Default, Serialize)]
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
    pub fn new(
        case: usize,
        puzzle: &'a str,
        search: Result<(&'a Problem, &'a Answer), &anyhow::Error>,
        has_path: bool,
    ) -> Self {
        let row = SearchRow {
            case,
            puzzle,
            path: has_path.then_some(None),
            ..SearchRow::default()
        };
        let (problem, answer) = match search {
            Ok(search) => search,
            Err(error) => {
                return SearchRow {
                    status: "error",
                    note: format!("{error:#}").lines().next().map(String::from),
                    ..row
                };
            }
        };
        let (status, note) = match answer.outcome {
            Ok(_) => ("solved", None),
            Err(Stop::Unsolvable) => (
                "unsolvable",
                problem.family.explain_unsolvable(&problem.start),
            ),
            Err(Stop::Limit(limit)) => ("limit", Some(limit.to_string())),
            Err(Stop::Stuck) => ("stuck", Some(STUCK.into())),
        };
        SearchRow {
            goal: Some(problem.goal_name()),
            algo: Some(answer.settings.algo.name()),
            heuristic: answer.settings.heuristic.map(|heuristic| heuristic.name()),
            metric: Some(problem.family.metric().name()),
            status,
            moves: answer.cost,
            optimal: answer.is_shortest,
            expanded: answer.counters.expanded,
            generated: answer.generated(),
            seconds: seconds(answer.time),
            note,
            estimate: answer.estimate.map(rounded),
            lower_bound: answer.bound(),
            tables: answer.tables.as_deref(),
            path: has_path.then(|| {
                answer
                    .outcome
                    .as_deref()
                    .ok()
                    .map(|moves| Path(problem, moves))
            }),
            ..row
        }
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
