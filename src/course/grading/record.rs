//! One student's finished runs. The tables and the reports are views of these.

use super::exam::Question;
use super::plan::{Plan, Points};
use crate::course::examiner::{RunResult, Verdict};
use crate::course::submission::{Submission, hash_of};
use crate::rows::{Row, Value, rounded};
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

    pub fn row<'a>(&'a self, student: Option<&'a str>) -> Row<'a> {
        Row::new()
            .with("submission", student)
            .with("puzzle", self.puzzle.as_str())
            .with("algo", self.algo.name())
            .with("verdict", self.mark.grade.name())
            .with("moves", self.mark.moves)
            .with("shortest", self.shortest)
            .with("seconds", Value::seconds(self.mark.seconds))
            .with("fault", self.mark.fault.as_deref())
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

    pub fn row(&self) -> Row<'_> {
        Row::new()
            .with("submission", self.student.as_deref())
            .with("puzzles", self.puzzles)
            .with("dfs_passed", self.passed(Algo::Dfs))
            .with("astar_passed", self.passed(Algo::Astar))
            .with("dfs_marks", rounded(self.earned(Algo::Dfs)))
            .with("astar_marks", rounded(self.earned(Algo::Astar)))
            .with("marks", self.total())
    }
}
