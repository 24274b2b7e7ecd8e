//! Running somebody's solver on one puzzle, and marking the file that it writes.

use super::check::{Form, MAX_SOLUTION_BYTES, Verdict};
use super::process::{CommandLine, Ending, Supervised};
use crate::family::Problem;
use crate::interrupt;
use crate::search::{Limit, Limits};
use crate::solver::{Algo, Truth};
use anyhow::{Context, Result};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io};

pub struct Exercise {
    pub name: String,
    pub problem: Problem,
    /// The input file that the program gets.
    pub file: Vec<u8>,
    pub truth: Truth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Pass,
    Invalid,
    NotOptimal,
    Timeout,
    Crash,
    NoOutput,
}

impl Grade {
    /// Of a file that has been judged in the course's form.
    pub fn of(verdict: &Verdict, truth: Truth, must_be_shortest: bool) -> Grade {
        match verdict.mistake {
            Some(_) => Grade::Invalid,
            None if must_be_shortest && verdict.is_too_long(truth) => Grade::NotOptimal,
            None => Grade::Pass,
        }
    }

    pub fn name(self) -> &'static str {
        ["pass", "invalid", "not-optimal", "timeout", "crash", "no-output"][self as usize]
    }
}

pub struct Mark {
    pub grade: Grade,
    pub fault: Option<String>,
    pub moves: Option<usize>,
    pub time: Duration,
}

pub struct Examiner<'a> {
    /// For judging the files.
    pub limits: Limits<'a>,
    pub command: CommandLine,
    pub time_limit: Duration,
}

impl Examiner<'_> {
    /// With a `submission`, the program runs in a fresh copy of that folder.
    pub fn examine(&self, submission: Option<&Path>, exercise: &Exercise, algo: Algo) -> Result<Mark> {
        let _guard = interrupt::Guard::new();
        let scratch = tempfile::Builder::new()
            .prefix("hrd-grade-")
            .tempdir()
            .context("cannot make a scratch folder")?;
        let root = std::path::absolute(scratch.path())?;
        let [input, output, copy] = ["input.txt", "output.txt", "submission"].map(|name| root.join(name));
        fs::write(&input, &exercise.file).context("cannot write to the scratch folder")?;
        let failed = |grade, fault, time| Ok(Mark { grade, fault: Some(fault), moves: None, time });
        if let Some(Err(error)) = submission.map(|folder| copy_folder(folder, &copy)) {
            return failed(Grade::Crash, format!("cannot copy the submission: {error}"), Duration::ZERO);
        }

        let mut command = self.command.command(submission.map(|_| copy.as_path()));
        command.args(["--algo", algo.name()]).arg("--inputfile").arg(&input).arg("--outputfile").arg(&output);
        let started = Instant::now();
        let mut program = match Supervised::start(command) {
            // A program that one student left out is that student's failure; a mistyped command is ours.
            Err(error) if submission.is_some() && self.command.is_local() && !error.is::<Limit>() => {
                return failed(
                    Grade::Crash,
                    format!("cannot run the program: {}", error.root_cause()),
                    Duration::ZERO,
                );
            }
            program => program?,
        };
        let is_flooding = || fs::metadata(&output).is_ok_and(|file| file.len() > MAX_SOLUTION_BYTES as u64);
        let ending = program.wait(started.checked_add(self.time_limit), is_flooding)?;
        let (time, stderr_tail) = (started.elapsed(), program.stderr_tail());

        match ending {
            Ending::TimedOut => failed(
                Grade::Timeout,
                format!("still running after {} s", self.time_limit.as_secs_f64()),
                time,
            ),
            Ending::Exited(status) if !is_flooding() => {
                let mark = Mark { time, ..mark_file(&output, exercise, algo, self.limits)? };
                match mark.grade {
                    Grade::Invalid | Grade::NoOutput if !status.success() => {
                        failed(Grade::Crash, format!("{status}{stderr_tail}"), time)
                    }
                    _ => Ok(mark),
                }
            }
            _ => failed(
                Grade::Invalid,
                format!("the output file is over {} MiB", MAX_SOLUTION_BYTES >> 20),
                time,
            ),
        }
    }
}

fn mark_file(
    path: &Path,
    Exercise { problem, truth, .. }: &Exercise,
    algo: Algo,
    limits: Limits,
) -> Result<Mark> {
    let mark = |grade, fault, moves| Ok(Mark { grade, fault, moves, time: Duration::ZERO });
    // Only a regular file: reading a pipe that the program left there could wait for ever.
    let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let Some(file) = has_content.then(|| fs::File::open(path).ok()).flatten() else {
        return mark(Grade::NoOutput, Some("it wrote nothing to the output file".into()), None);
    };
    let verdict = match Verdict::of(problem, Box::new(file), limits) {
        Ok(verdict) => verdict.concluded(problem, *truth, Form::Course),
        Err(error) if error.downcast_ref() == Some(&Limit::Interrupted) => return Err(error),
        Err(error) => return mark(Grade::Invalid, Some(format!("the file cannot be judged: {error}")), None),
    };
    match (&verdict.mistake, verdict.moves.zip(truth.shortest())) {
        (Some(mistake), _) => mark(Grade::Invalid, Some(mistake.summary()), verdict.moves),
        _ if verdict.is_valid(*truth).is_none() => {
            mark(Grade::Invalid, Some("it says there is no solution, which could not be proven".into()), None)
        }
        (_, Some((moves, shortest))) if algo.is_optimal() && moves > shortest => mark(
            Grade::NotOptimal,
            Some(format!("{moves} moves, where {shortest} are enough")),
            verdict.moves,
        ),
        _ => mark(Grade::Pass, None, verdict.moves),
    }
}

/// A link to a file becomes a copy, so that writing to it harms nothing. Other links are left out.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, target) = (entry.path(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() {
            copy_folder(&source, &target)?;
        } else if source.is_file() {
            fs::copy(source, target)?;
        }
    }
    Ok(())
}
