//! The work of a grading: for each student and group of questions, what is known already and what must be run.

use super::class::Student;
use super::exam::{Exam, Question};
use super::record::{Fingerprint, Run, program_hash};
use crate::course::examiner::{RunResult, Verdict};
use crate::course::runner::{Evidence, Runner};
use anyhow::{Context, Result};
use std::time::Duration;

/// The questions that one run of a student's program answers.
pub struct Job<'a> {
    pub student: &'a Student,
    pub parts: Vec<Part<'a>>,
    pub is_students_last: bool,
}

pub struct Part<'a> {
    pub question: Question<'a>,
    pub fingerprint: Fingerprint,
    /// A saved mark that still holds.
    pub known: Option<RunResult>,
}

pub fn jobs_for<'a>(
    student: &'a Student,
    exam: &'a Exam,
    finished_runs: &[Run],
    retry: &[Verdict],
) -> Vec<Job<'a>> {
    let submission = student.submission.as_ref();
    let hash = program_hash(exam.plan, submission);
    let part = |question: Question<'a>| {
        let fingerprint = Fingerprint::new(exam.plan, &hash, &question);

        let name = question.name();
        let still_holds = |run: &&Run| run.name == name && run.fingerprint == fingerprint;
        let saved = finished_runs.iter().find(still_holds);
        let known = saved
            .filter(|run| !retry.contains(&run.mark.grade))
            .map(|run| run.mark.clone());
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

impl Job<'_> {
    /// `None` if every mark is known.
    pub fn run(&self, runner: &Runner, time_limit: Duration) -> Result<Option<Evidence>> {
        let Some(Part { question, .. }) = self.parts.iter().find(|part| part.known.is_none())
        else {
            return Ok(None);
        };
        let evidence = runner.run(
            self.student.submission.as_ref(),
            &question.exercise.file,
            question.algo,
            time_limit,
        );
        let student = self.student.name.as_deref().unwrap_or("the program");
        evidence
            .map(Some)
            .with_context(|| format!("no verdict for {student} on {}", question.name()))
    }
}
