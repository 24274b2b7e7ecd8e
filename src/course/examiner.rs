//! Judging what a solver's run left behind.

use super::cause;
use super::evidence::{Evidence, RunEnding};
use super::interface::named_files;
use super::runner::{Program, Runner};
use super::verdict::{Exercise, RunResult, Verdict};
use crate::referee::check::Form;
use crate::referee::review::{MAX_SOLUTION_BYTES, Review};
use crate::rows::seconds;
use crate::search::{Limit, Limits};
use crate::solver::{Algo, Solvers};
use crate::text::{counted, indented};
use anyhow::{Context, Result};
use std::process::ExitStatus;

/// What a shell, `env` or a version manager exits with when it cannot start what it was asked to.
const CANNOT_START: [i32; 2] = [126, 127];

pub struct Examiner<'a> {
    pub runner: &'a Runner,
    /// For judging the files.
    pub limits: Limits<'a>,
    /// With these, a failure is explained: by its likely cause, and a long solution by its first wasted move.
    pub solvers: Option<Solvers>,
}

impl Examiner<'_> {
    pub fn judge(
        &self,
        evidence: &Evidence,
        program: Program,
        exercise: &Exercise,
        algo: Algo,
    ) -> Result<RunResult> {
        let mut result = match &evidence.ending {
            RunEnding::Exited(status) => {
                let result = self.judge_file(evidence, exercise, algo)?;
                let has_no_solution =
                    matches!(result.verdict, Verdict::Invalid | Verdict::NoOutput);
                if has_no_solution && !status.success() {
                    crashed(*status, evidence)
                } else {
                    result
                }
            }
            RunEnding::TimedOut(limit) => self
                .judge_unfinished(evidence, exercise, algo)?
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
        result.seconds = seconds(evidence.time);
        if matches!(
            result.verdict,
            Verdict::Crash | Verdict::Timeout | Verdict::NoOutput
        ) {
            result.evidence = evidence.streams.traceback();
        }
        if self.runner.restricts_programs() {
            result.refusal = evidence
                .streams
                .refusal()
                .map(|line| format!("{line:.200}"));
        }
        let has_no_output = matches!(result.verdict, Verdict::Crash | Verdict::NoOutput);
        result.never_started = has_no_output && could_not_start(&evidence.ending);
        if has_no_output && let Some(fault) = self.missing_file(program, evidence) {
            result.fault = Some(fault);
            result.never_started = true;
        } else if result.verdict != Verdict::Pass && self.solvers.is_some() {
            let reading = cause::MendedOutput::of(evidence, exercise, algo)?;
            result.explanation = cause::explain(&reading, result.verdict, evidence, exercise);
        }
        Ok(result)
    }

    /// In a run of both searches, the one that finished is not to blame for the one that did not.
    fn judge_unfinished(
        &self,
        evidence: &Evidence,
        exercise: &Exercise,
        algo: Algo,
    ) -> Result<Option<RunResult>> {
        if !self.runner.command.runs_searches_together() {
            return Ok(None);
        }
        let result = self.judge_file(evidence, exercise, algo)?;
        Ok(matches!(result.verdict, Verdict::Pass | Verdict::NotOptimal).then_some(result))
    }

    fn judge_file(
        &self,
        evidence: &Evidence,
        exercise: &Exercise,
        algo: Algo,
    ) -> Result<RunResult> {
        let Exercise { problem, truth, .. } = exercise;
        let Some(file) = evidence
            .open_output(algo)
            .context("cannot read the program's output")?
        else {
            let mut fault = String::from("it wrote nothing to the output file");
            if cause::has_printed_solution(evidence, exercise) {
                fault += "; the solution went to standard output, not to the file";
            }
            return Ok(RunResult::failed(Verdict::NoOutput, fault));
        };
        let review = match Review::of(problem, Box::new(file), self.limits) {
            Ok(review) => review.concluded(problem, *truth, Form::Course),
            // The disk, and the limits that we work under, are no fault of the program's.
            Err(error) if error.is::<std::io::Error>() || error.is::<Limit>() => return Err(error),
            Err(error) => {
                return Ok(RunResult::failed(
                    Verdict::Invalid,
                    format!("the file cannot be judged: {error}"),
                ));
            }
        };
        let mut result = RunResult::new(Verdict::of(&review, *truth, algo.is_optimal()), None);
        result.moves = review.moves;
        if let Some(mistake) = &review.mistake {
            result.fault = Some(mistake.summary());
            result.evidence = indented(&mistake.drawing);
        } else if let (Verdict::NotOptimal, Some(moves), Some(shortest)) =
            (result.verdict, review.moves, truth.shortest())
        {
            result.fault = Some(too_many_moves(moves, shortest));
            let detour = self
                .solvers
                .as_ref()
                .and_then(|solvers| review.first_detour(problem, *truth, solvers, self.limits));
            result.evidence = indented(&detour.unwrap_or_default());
        }
        Ok(result)
    }

    /// The fault, if the program failed for want of a file that the command names.
    fn missing_file(&self, program: Program, evidence: &Evidence) -> Option<String> {
        let command = &self.runner.command;
        let is_blamed = |file: &&str| match evidence.ending {
            RunEnding::NotStarted(_) => *file == command.program(),
            _ => evidence
                .streams
                .stderr
                .contains(file.trim_start_matches("./")),
        };
        let explain_missing = |file: &str| match program {
            Program::Submitted(submission) => submission.explain_missing(file),
            Program::InPlace(folder) if folder.join(file).exists() => None,
            Program::InPlace(folder) => Some(format!("there is no {file} in {}", folder.display())),
        };
        named_files(command)
            .filter(is_blamed)
            .find_map(explain_missing)
    }
}

fn could_not_start(ending: &RunEnding) -> bool {
    match ending {
        RunEnding::NotStarted(_) => true,
        RunEnding::Exited(status) => status
            .code()
            .is_some_and(|code| CANNOT_START.contains(&code)),
        RunEnding::TimedOut(_) | RunEnding::Flooded => false,
    }
}

fn crashed(status: ExitStatus, evidence: &Evidence) -> RunResult {
    let mut fault = format!("{status}{}", evidence.streams.stderr_tail());
    if let Some(bytes) = evidence.max_bytes
        && (evidence.was_killed() || evidence.streams.tells_of_lack_of_memory())
    {
        fault += &format!(" (memory is limited to {}M)", bytes >> 20);
    }
    RunResult::failed(Verdict::Crash, fault)
}

pub fn too_many_moves(moves: usize, shortest: usize) -> String {
    let verb = if shortest == 1 { "is" } else { "are" };
    format!("{}, where {shortest} {verb} enough", counted(moves, "move"))
}
