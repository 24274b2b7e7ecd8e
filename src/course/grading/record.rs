//! One student's finished runs. The tables and the reports are views of these.

use super::adjustments::Adjustment;
use super::changes::Changes;
use super::place::Place;
use super::plan::Plan;
use super::puzzles::Puzzle;
use super::searches::{Search, has_only_usual_searches};
use crate::course::class::manifest::Identity;
use crate::course::interface::ALGOS;
use crate::course::verdict::RunResult;
use crate::family::Plain;
use crate::rows::{Row, Value, rounded};
use crate::solver::Algo;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

/// What the store calls the user's own solver.
pub const UNNAMED: &str = "submission";

/// All its runs are of one plan, and of one version of the submission.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    /// `None` for the user's own solver.
    pub student: Option<String>,
    /// Where the submission is, or where the user's own solver runs. An older format may not have said.
    pub place: Option<Place>,
    /// The hash of the submission that was graded.
    pub version: Option<String>,
    pub identity: Option<Identity>,
    /// What the student should know of how the submission was taken.
    pub remarks: Vec<String>,
    /// Whether the submission has a file that may be a later version of one that was run.
    #[serde(default)]
    pub has_unused_copy: bool,
    pub puzzles: usize,
    pub searches: Vec<Search>,
    /// False only for a grading of format 1 that was cut short.
    pub is_complete: bool,
    pub runs: Vec<Run>,
    /// This student's rows of the grader's `adjustments.csv`.
    pub adjustments: Vec<Adjustment>,
    /// The marks that have been replaced, the oldest first.
    pub earlier: Vec<Replaced>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// That of its folder of evidence.
    pub name: String,
    pub puzzle: String,
    pub algo: Algo,
    pub shortest: Option<usize>,
    /// A hash of everything that its result depends on. A run without one is never reused.
    pub fingerprint: Option<String>,
    #[serde(alias = "mark")]
    pub result: RunResult,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Replaced {
    /// Without any adjustments.
    pub marks: f64,
    /// It completes "replaced because".
    pub reason: String,
    pub runs: Vec<Run>,
}

/// A record with the name of the student's folder in the store.
pub type Filed = (String, Record);

/// Which of the optional columns the table of marks has. They must be the same in every row.
#[derive(Clone, Copy, Default)]
pub struct OptionalColumns {
    pub adjustment: bool,
    pub identity: bool,
}

/// A hash of everything that a run's result depends on, beside its search. Stored runs are found by it, so what goes
/// into it is part of the stored format.
pub fn fingerprint(plan: &Plan, submission_version: &str, puzzle: &Puzzle) -> String {
    let facts = json!([
        submission_version,
        plan.command,
        plan.tools,
        plan.time_limit.as_secs_f64(),
        plan.student_memory,
        plan.student_user,
        plan.is_unconfined,
        plan.allowed,
        puzzle.text,
        puzzle.plain.as_ref().map(Plain::words),
    ]);
    format!("{:032x}", xxh3_128(facts.to_string().as_bytes()))
}

impl Run {
    /// That of its puzzle.
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('-').map_or("", |(stem, _)| stem)
    }

    pub fn row<'a>(&'a self, student: Option<&'a str>) -> Row<'a> {
        Row::new()
            .with("submission", student)
            .with("puzzle", self.puzzle.as_str())
            .with("algo", self.algo.name())
            .with("verdict", self.result.verdict.name())
            .with("moves", self.result.moves)
            .with("shortest", self.shortest)
            .with("seconds", Value::seconds(self.result.seconds))
            .with("fault", self.result.fault.as_deref())
    }
}

impl Record {
    /// The name under which the store knows the student.
    pub fn key(&self) -> &str {
        self.student.as_deref().unwrap_or(UNNAMED)
    }

    /// The key, with the student's name if that is known.
    pub fn title(&self) -> String {
        self.identity
            .as_ref()
            .map_or(self.key().into(), Identity::title)
    }

    pub fn passed(&self, algo: Algo) -> usize {
        self.runs
            .iter()
            .filter(|run| run.algo == algo && run.result.has_passed())
            .count()
    }

    pub fn earned(&self, algo: Algo) -> f64 {
        let search = self.searches.iter().find(|search| search.algo == algo);
        search.map_or(0.0, |search| {
            search.marks * self.passed(algo) as f64 / self.puzzles as f64
        })
    }

    /// What the runs have earned.
    pub fn earned_in_all(&self) -> f64 {
        rounded(
            self.searches
                .iter()
                .map(|search| self.earned(search.algo))
                .sum(),
        )
    }

    pub fn adjustment(&self) -> f64 {
        rounded(
            self.adjustments
                .iter()
                .fold(0.0, |sum, adjustment| sum + adjustment.marks),
        )
    }

    /// A penalty takes nobody below zero.
    pub fn total(&self) -> f64 {
        rounded(self.earned_in_all() + self.adjustment()).max(0.0)
    }

    /// Takes over the history of the record that this one replaces, and adds that record to it if it differs.
    pub fn succeed(&mut self, old: Record, plan_changes: &Changes) {
        let marks = old.earned_in_all();
        let still_holds = |was: &Run| {
            self.runs
                .iter()
                .any(|run| run.name == was.name && run.result.verdict == was.result.verdict)
        };
        let has_same_verdicts = old.runs.iter().all(still_holds);
        self.earlier = old.earlier;
        if !old.is_complete || (marks == self.earned_in_all() && has_same_verdicts) {
            return;
        }
        let reason = if !plan_changes.is_empty() {
            format!("the grader changed {}", plan_changes.names())
        } else if old.version.is_some() && old.version != self.version {
            "the submission changed".into()
        } else {
            "the program was run again".into()
        };
        self.earlier.push(Replaced {
            marks,
            reason,
            runs: old.runs,
        });
    }

    /// The searches that have columns in the table of marks.
    pub fn algos_in_table(&self) -> Vec<Algo> {
        if has_only_usual_searches(&self.searches) {
            ALGOS.into()
        } else {
            self.searches.iter().map(|search| search.algo).collect()
        }
    }

    pub fn row(&self, optional: OptionalColumns) -> Row<'_> {
        let algos = self.algos_in_table();
        let mut row = Row::new()
            .with("submission", self.student.as_deref())
            .with("puzzles", self.puzzles);
        for &algo in &algos {
            row = row.with(format!("{}_passed", algo.name()), self.passed(algo));
        }
        for &algo in &algos {
            row = row.with(format!("{}_marks", algo.name()), rounded(self.earned(algo)));
        }
        row = row.with("marks", self.total());
        if optional.adjustment {
            row = row.with("adjustment", self.adjustment());
        }
        if optional.identity {
            let identity = self.identity.as_ref();
            row = row
                .with("key", identity.map(|identity| identity.key.as_str()))
                .with("name", identity.map(|identity| identity.name.as_str()))
                .with("late", identity.map(|identity| identity.is_late));
        }
        row
    }
}
