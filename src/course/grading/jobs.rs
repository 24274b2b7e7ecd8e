//! The work of a grading: for each student and group of questions, what is known already and what must be run.

use super::exam::{Exam, Question};
use super::plan::Plan;
use super::record::Run;
use super::roster::Student;
use crate::course::evidence::Evidence;
use crate::course::runner::{Assignment, Runner};
use crate::course::submission::{Submission, hash_of};
use crate::course::verdict::{RunResult, Verdict};
use anyhow::{Context, Result};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_128;

/// The questions that one run of a student's program answers.
pub struct Job<'a> {
    pub student: &'a Student,
    pub parts: Vec<Part<'a>>,
    pub is_students_last: bool,
}

pub struct Part<'a> {
    pub question: Question<'a>,
    fingerprint: Option<String>,
    /// A saved result that still holds.
    pub known: Option<RunResult>,
}

/// The user's own solver is always run again: it may use any file, so nothing can tell that it is unchanged.
pub fn jobs_for<'a>(
    student: &'a Student,
    exam: &'a Exam,
    finished_runs: &[Run],
    retry: &[Verdict],
) -> Vec<Job<'a>> {
    let program = student
        .submission
        .as_ref()
        .map(|submission| program_version(&exam.plan, submission));
    let part = |question: Question<'a>| {
        let fingerprint = program
            .as_ref()
            .map(|program| fingerprint(&exam.plan, program, &question));
        let name = question.name();
        let still_holds = |run: &&Run| {
            fingerprint.is_some() && run.fingerprint == fingerprint && run.name == name
        };
        let saved = finished_runs
            .iter()
            .find(still_holds)
            .map(|run| run.result.clone());
        let known = saved.filter(|result| !retry.contains(&result.verdict));
        Part {
            question,
            fingerprint,
            known,
        }
    };
    let mut jobs = Vec::new();
    for group in exam.groups() {
        jobs.push(Job {
            student,
            parts: group.into_iter().map(part).collect(),
            is_students_last: false,
        });
    }
    if let Some(last) = jobs.last_mut() {
        last.is_students_last = true;
    }
    jobs
}

/// Hashes of the submission, and of any other files that the command names.
fn program_version(plan: &Plan, submission: &Submission) -> String {
    let words = plan.command.words().map(PathBuf::from);
    let others: Vec<PathBuf> = words
        .filter(|path| path.is_absolute() && path.is_file())
        .collect();
    format!(
        "{} {:x}",
        submission.version(),
        hash_of(Path::new(""), &others).unwrap_or(0)
    )
}

/// A hash of everything that a run's result depends on. Stored runs are found by it, so what goes into it is part
/// of the stored format.
fn fingerprint(plan: &Plan, program_version: &str, question: &Question) -> String {
    let exercise = question.exercise;
    let words: Vec<&str> = plan.command.words().collect();
    let limits = json!([
        plan.time_limit.as_secs_f64(),
        plan.student_memory,
        plan.student_user
    ]);
    let puzzle = json!([
        exercise.file,
        plan.reading.words(),
        exercise.problem.goal_name(),
        exercise.truth.shortest()
    ]);
    let mut facts = vec![json!(program_version), json!(words), limits, puzzle];
    if plan.is_unconfined || !plan.allowed.is_empty() {
        facts.push(json!([plan.is_unconfined, plan.allowed]));
    }
    format!("{:032x}", xxh3_128(json!(facts).to_string().as_bytes()))
}

impl Job<'_> {
    /// `None` if every result is known.
    pub fn run(&self, runner: &Runner, time_limit: Duration) -> Result<Option<Evidence>> {
        let Some(Part { question, .. }) = self.parts.iter().find(|part| part.known.is_none())
        else {
            return Ok(None);
        };
        let evidence = runner.run(Assignment {
            program: self.student.program(),
            puzzle: &question.exercise.file,
            algo: question.algo,
            time_limit,
            old_output: None,
        });
        evidence
            .map(Some)
            .with_context(|| self.no_verdict(question))
    }

    /// The beginning of the message for an error of the grader's own.
    pub fn no_verdict(&self, question: &Question) -> String {
        let student = self.student.name.as_deref().unwrap_or("the program");
        format!("no verdict for {student} on {}", question.name())
    }
}

impl Part<'_> {
    pub fn to_run(&self, result: RunResult) -> Run {
        Run {
            name: self.question.name(),
            puzzle: self.question.puzzle.name.clone(),
            algo: self.question.algo,
            shortest: self.question.exercise.truth.shortest(),
            fingerprint: self.fingerprint.clone(),
            result,
        }
    }
}
