//! The work of a grading: for each student and group of questions, what is known already and what must be run.

use super::exam::{Exam, Question};
use super::record::{Run, fingerprint};
use super::roster::{Roster, Student};
use super::store::Store;
use crate::course::evidence::Evidence;
use crate::course::runner::{Assignment, Runner};
use crate::course::verdict::{RunResult, Verdict};
use crate::search::parallel::lock;
use anyhow::{Context, Result};
use std::sync::Mutex;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Work<'a> {
    pub exam: &'a Exam,
    pub roster: &'a Roster,
    pub store: Option<&'a Mutex<Store>>,
    /// Stored runs with these verdicts are repeated.
    pub retry: &'a [Verdict],
}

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

impl<'a> Work<'a> {
    /// Student by student. A student's stored runs are read only when their turn comes.
    pub fn jobs(self) -> impl Iterator<Item = Result<Job<'a>>> {
        let students = self.roster.students.iter();
        students.flat_map(move |student| match self.jobs_of(student) {
            Ok(jobs) => jobs.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    /// Both those that are known and those that are not.
    pub fn runs_in_all(self) -> u64 {
        let plan = &self.exam.plan;
        let runs_of_each = plan.puzzles.len() * plan.searches.algos().len();
        (self.roster.students.len() * runs_of_each) as u64
    }

    /// The first student whose program has to be run.
    pub fn first_to_run(self) -> Result<Option<&'a Student>> {
        for job in self.jobs() {
            let job = job?;
            if job.parts.iter().any(|part| part.known.is_none()) {
                return Ok(Some(job.student));
            }
        }
        Ok(None)
    }

    fn jobs_of(self, student: &'a Student) -> Result<Vec<Job<'a>>> {
        let finished_runs = match self.store {
            Some(store) => lock(store).finished_runs(student.key())?,
            None => Vec::new(),
        };
        let mut jobs = Vec::new();
        for group in self.exam.groups() {
            let part = |question| self.part(student, question, &finished_runs);
            jobs.push(Job {
                student,
                parts: group.into_iter().map(part).collect(),
                is_students_last: false,
            });
        }
        if let Some(last) = jobs.last_mut() {
            last.is_students_last = true;
        }
        Ok(jobs)
    }

    fn part(self, student: &Student, question: Question<'a>, finished_runs: &[Run]) -> Part<'a> {
        let mut part = Part {
            question,
            fingerprint: None,
            known: None,
        };
        // The user's own solver is always run again: it may use any file, so nothing can tell that it is unchanged.
        let Some(submission) = &student.submission else {
            return part;
        };
        part.fingerprint = Some(fingerprint(
            &self.exam.plan,
            &submission.version(),
            question.puzzle,
        ));
        let name = question.name();
        let still_holds = |run: &&Run| run.fingerprint == part.fingerprint && run.name == name;
        if let Some(run) = finished_runs.iter().find(still_holds)
            && !self.retry.contains(&run.result.verdict)
        {
            part.known = Some(run.result.clone());
        }
        part
    }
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
