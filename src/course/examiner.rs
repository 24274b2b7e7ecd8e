//! Marking what a solver's run left behind.

use super::cause::{self, Explanation};
use super::runner::{Evidence, RunEnding, Runner};
use super::submission::{self, Submission};
use crate::family::Problem;
use crate::referee::check::{Form, MAX_SOLUTION_BYTES, Review};
use crate::rows::seconds;
use crate::search::{Limit, Limits};
use crate::solver::{Algo, Solvers, Truth};
use crate::text::{counted, indented};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::process::ExitStatus;
use strum_macros::IntoStaticStr;

/// How many of the last lines of a program's standard error are its traceback.
const TRACEBACK_LINES: usize = 25;

pub struct Exercise {
    pub problem: Problem,
    /// The input file that the program gets.
    pub file: Vec<u8>,
    pub truth: Truth,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Invalid,
    NotOptimal,
    Timeout,
    Crash,
    NoOutput,
}

impl Verdict {
    /// Of a file that has been judged in the course's form.
    pub fn of(review: &Review, truth: Truth, must_be_shortest: bool) -> Verdict {
        match review.mistake {
            Some(_) => Verdict::Invalid,
            None if must_be_shortest && review.is_too_long(truth) => Verdict::NotOptimal,
            None => Verdict::Pass,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunResult {
    pub grade: Verdict,
    pub moves: Option<usize>,
    pub seconds: f64,
    /// In one line.
    pub fault: Option<String>,
    /// The boards at the fault, or the traceback, indented.
    pub evidence: String,
    /// The likely cause, where the evidence shows one.
    #[serde(default)]
    pub explanation: Option<Explanation>,
}

impl RunResult {
    fn failed(grade: Verdict, fault: String) -> RunResult {
        RunResult {
            grade,
            moves: None,
            seconds: 0.0,
            fault: Some(fault),
            evidence: String::new(),
            explanation: None,
        }
    }
}

pub struct Examiner<'a> {
    pub runner: &'a Runner,
    /// For judging the files.
    pub limits: Limits<'a>,
    /// With these, a failure is explained: by its likely cause, and a long solution by its first wasted move.
    pub solvers: Option<Solvers>,
}

impl Examiner<'_> {
    pub fn mark(
        &self,
        evidence: &Evidence,
        submission: Option<&Submission>,
        exercise: &Exercise,
        algo: Algo,
    ) -> Result<RunResult> {
        let mut mark = match &evidence.ending {
            RunEnding::Exited(status) => {
                let mark = self.mark_file(evidence, exercise, algo)?;
                let has_no_solution = matches!(mark.grade, Verdict::Invalid | Verdict::NoOutput);
                if has_no_solution && !status.success() {
                    self.crashed(*status, evidence)
                } else {
                    mark
                }
            }
            RunEnding::TimedOut(limit) => self
                .mark_unfinished(evidence, exercise, algo)?
                .unwrap_or(RunResult::failed(
                    Verdict::Timeout,
                    format!("still running after {} s", limit.as_secs_f64()),
                )),
            RunEnding::Flooded => RunResult::failed(
                Verdict::Invalid,
                format!("it wrote over {} MiB", MAX_SOLUTION_BYTES >> 20),
            ),
            RunEnding::NotStarted(reason) => RunResult::failed(
                Verdict::Crash,
                format!("cannot run {}: {reason}", self.runner.command.program()),
            ),
        };
        mark.seconds = seconds(evidence.time);
        if matches!(
            mark.grade,
            Verdict::Crash | Verdict::Timeout | Verdict::NoOutput
        ) {
            mark.evidence = traceback(&evidence.streams.stderr);
        }
        if matches!(mark.grade, Verdict::Crash | Verdict::NoOutput)
            && let Some(fault) =
                submission.and_then(|submission| self.missing_file(submission, evidence))
        {
            mark.fault = Some(fault);
        } else if mark.grade != Verdict::Pass && self.solvers.is_some() {
            let reading = cause::MendedOutput::of(evidence, exercise, algo)?;
            mark.explanation = cause::explain(&reading, mark.grade, evidence, exercise);
        }
        Ok(mark)
    }

    /// In a run of both searches, the one that finished is not to blame for the one that did not.
    fn mark_unfinished(
        &self,
        evidence: &Evidence,
        exercise: &Exercise,
        algo: Algo,
    ) -> Result<Option<RunResult>> {
        if !self.runner.command.runs_searches_together() {
            return Ok(None);
        }
        let mark = self.mark_file(evidence, exercise, algo)?;
        Ok(matches!(mark.grade, Verdict::Pass | Verdict::NotOptimal).then_some(mark))
    }

    fn crashed(&self, status: ExitStatus, evidence: &Evidence) -> RunResult {
        let mut fault = format!("{status}{}", evidence.streams.stderr_tail());
        let was_killed = status.code().is_none();
        if let Some(bytes) = self.runner.max_bytes()
            && (was_killed || evidence.streams.suggests_lack_of_memory())
        {
            fault += &format!(" (memory is limited to {}M)", bytes >> 20);
        }
        RunResult::failed(Verdict::Crash, fault)
    }

    fn mark_file(&self, evidence: &Evidence, exercise: &Exercise, algo: Algo) -> Result<RunResult> {
        let Exercise { problem, truth, .. } = exercise;
        let Some(file) = evidence
            .open_output(algo)
            .context("cannot read the program's output")?
        else {
            let mut fault = String::from("it wrote nothing to the output file");
            if cause::has_printed_solution(evidence, problem) {
                fault += "; the solution went to standard output, not to the file";
            }
            return Ok(RunResult::failed(Verdict::NoOutput, fault));
        };
        let review = match Review::of(problem, Box::new(file), self.limits) {
            Ok(review) => review.concluded(problem, *truth, Form::Course),
            Err(error)
                if error.is::<std::io::Error>()
                    || error.downcast_ref() == Some(&Limit::Interrupted) =>
            {
                return Err(error);
            }
            Err(error) => {
                return Ok(RunResult::failed(
                    Verdict::Invalid,
                    format!("the file cannot be judged: {error}"),
                ));
            }
        };
        let mut mark = RunResult {
            grade: Verdict::of(&review, *truth, algo.is_optimal()),
            moves: review.moves,
            seconds: 0.0,
            fault: None,
            evidence: String::new(),
            explanation: None,
        };
        if let Some(mistake) = &review.mistake {
            mark.fault = Some(mistake.summary());
            mark.evidence = indented(&mistake.drawing);
        } else if let (Verdict::NotOptimal, Some(moves), Some(shortest)) =
            (mark.grade, review.moves, truth.shortest())
        {
            mark.fault = Some(too_many_moves(moves, shortest));
            let detour = self
                .solvers
                .as_ref()
                .and_then(|solvers| review.first_detour(problem, *truth, solvers, self.limits));
            mark.evidence = indented(&detour.unwrap_or_default());
        }
        Ok(mark)
    }

    /// The fault, if the program failed for want of a file that the command names.
    fn missing_file(&self, submission: &Submission, evidence: &Evidence) -> Option<String> {
        let command = &self.runner.command;
        let is_blamed = |file: &&str| match evidence.ending {
            RunEnding::NotStarted(_) => *file == command.program(),
            _ => evidence
                .streams
                .stderr
                .contains(file.trim_start_matches("./")),
        };
        submission::named_files(command)
            .filter(is_blamed)
            .find_map(|file| submission.explain_missing(file))
    }
}

pub fn too_many_moves(moves: usize, shortest: usize) -> String {
    let verb = if shortest == 1 { "is" } else { "are" };
    format!("{}, where {shortest} {verb} enough", counted(moves, "move"))
}

fn traceback(stderr: &str) -> String {
    let lines: Vec<String> = stderr
        .trim_end()
        .lines()
        .map(|line| format!("{line:.200}\n"))
        .collect();
    indented(&lines[lines.len().saturating_sub(TRACEBACK_LINES)..].concat())
}
