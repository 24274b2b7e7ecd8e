//! One student's finished runs. The tables and the reports are views of these.

use super::exam::Question;
use super::plan::{Plan, Points};
use crate::course::examiner::{RunResult, Verdict};
use crate::course::submission::{Submission, hash_of};
use crate::rows::{Decimal, RowFormat, Text, rounded};
use crate::solver::Algo;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

/// All its runs are of one plan, and of one version of the submission.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub student: Option<String>,
    pub puzzles: usize,
    pub marks: Points,
    /// False only for a grading of format 1 that was cut short.
    pub is_complete: bool,
    pub runs: Vec<Run>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// That of its folder of evidence.
    pub name: String,
    pub puzzle: String,
    pub algo: Algo,
    pub shortest: Option<usize>,
    pub fingerprint: Fingerprint,
    pub mark: RunResult,
}

/// A hash of everything that a mark depends on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Fingerprint {
    Stable(String),
    Format1(u64),
}

/// A hash of the program that is graded: the submission, and any other file that the command names.
pub fn program_hash(plan: &Plan, submission: Option<&Submission>) -> String {
    let is_outside = |word: &&str| submission.is_none() || Path::new(word).is_absolute();
    let files: Vec<PathBuf> = plan
        .command
        .words()
        .filter(is_outside)
        .map(PathBuf::from)
        .filter(|path| path.is_file())
        .collect();
    let outside = hash_of(Path::new(""), &files).unwrap_or(0);
    format!(
        "{:x} {outside:x}",
        submission.map_or(0, |submission| submission.hash)
    )
}

impl Fingerprint {
    pub fn new(plan: &Plan, program_hash: &str, question: &Question) -> Fingerprint {
        let words: Vec<&str> = plan.command.words().collect();
        let exercise = question.exercise;
        let limits = (
            plan.time_limit.as_secs_f64(),
            plan.student_memory,
            &plan.student_user,
        );
        let puzzle = (
            &exercise.file,
            plan.puzzle_flags.words(),
            exercise.problem.goal_name(),
            exercise.truth.shortest(),
        );
        let json = serde_json::to_vec(&(program_hash, words, limits, puzzle)).expect("plain data");
        Fingerprint::Stable(format!("{:032x}", xxh3_128(&json)))
    }
}

#[derive(Serialize)]
pub struct RunRow<'a> {
    submission: Option<Text<'a>>,
    puzzle: Text<'a>,
    algo: Algo,
    verdict: Verdict,
    moves: Option<usize>,
    shortest: Option<usize>,
    seconds: Decimal,
    fault: Option<Text<'a>>,
}

#[derive(Serialize)]
pub struct MarksRow<'a> {
    submission: Option<Text<'a>>,
    puzzles: usize,
    dfs_passed: usize,
    astar_passed: usize,
    dfs_marks: Decimal,
    astar_marks: Decimal,
    marks: Decimal,
}

impl Run {
    pub fn new(question: &Question, fingerprint: Fingerprint, mark: RunResult) -> Run {
        Run {
            name: question.name(),
            puzzle: question.puzzle.name.clone(),
            algo: question.algo,
            shortest: question.exercise.truth.shortest(),
            fingerprint,
            mark,
        }
    }

    pub fn row<'a>(&'a self, student: Option<&'a str>, format: RowFormat) -> RunRow<'a> {
        RunRow {
            submission: student.map(|name| format.text(name)),
            puzzle: format.text(&self.puzzle),
            algo: self.algo,
            verdict: self.mark.grade,
            moves: self.mark.moves,
            shortest: self.shortest,
            seconds: format.decimal(self.mark.seconds),
            fault: self.mark.fault.as_ref().map(|fault| format.text(fault)),
        }
    }
}

impl Record {
    pub fn new(student: Option<String>, plan: &Plan) -> Record {
        Record {
            student,
            puzzles: plan.puzzles.len(),
            marks: plan.marks,
            is_complete: true,
            runs: Vec::new(),
        }
    }

    pub fn passed(&self, algo: Algo) -> usize {
        self.runs
            .iter()
            .filter(|run| run.algo == algo && run.mark.grade == Verdict::Pass)
            .count()
    }

    pub fn earned(&self, algo: Algo) -> f64 {
        self.marks.of(algo) * self.passed(algo) as f64 / self.puzzles as f64
    }

    pub fn total(&self) -> f64 {
        rounded(self.earned(Algo::Dfs) + self.earned(Algo::Astar))
    }

    pub fn row(&self, format: RowFormat) -> MarksRow<'_> {
        MarksRow {
            submission: self.student.as_ref().map(|name| format.text(name)),
            puzzles: self.puzzles,
            dfs_passed: self.passed(Algo::Dfs),
            astar_passed: self.passed(Algo::Astar),
            dfs_marks: format.decimal(rounded(self.earned(Algo::Dfs))),
            astar_marks: format.decimal(rounded(self.earned(Algo::Astar))),
            marks: format.decimal(self.total()),
        }
    }
}
