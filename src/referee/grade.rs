//! Running somebody's solver on one puzzle, and marking the file that it writes.

use super::check::{self, Form, MAX_SOLUTION_BYTES, Truth};
use super::process::{CommandLine, Ending, Supervised};
use crate::interrupt::Interrupted;
use crate::solver::Algo;
use crate::text::{self, Problem};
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

pub struct Examiner {
    pub command: CommandLine,
    pub time_limit: Duration,
}

impl Examiner {
    /// With a `submission`, the program runs in a fresh copy of that folder.
    pub fn examine(&self, submission: Option<&Path>, exercise: &Exercise, algo: Algo) -> Result<Mark> {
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
            Err(error) if submission.is_some() && self.command.is_local() && !error.is::<Interrupted>() => {
                return failed(
                    Grade::Crash,
                    format!("cannot run the program: {}", error.root_cause()),
                    Duration::ZERO,
                );
            }
            program => program?,
        };
        let is_flooding = || fs::metadata(&output).is_ok_and(|file| file.len() > MAX_SOLUTION_BYTES);
        let ending = program.wait(started.checked_add(self.time_limit), is_flooding)?;
        let (time, last_words) = (started.elapsed(), program.last_words());

        match ending {
            Ending::TimedOut => failed(
                Grade::Timeout,
                format!("still running after {} s", self.time_limit.as_secs_f64()),
                time,
            ),
            Ending::Exited(status) if !is_flooding() => {
                let mark = Mark { time, ..mark_file(&output, exercise, algo) };
                match mark.grade {
                    Grade::Invalid | Grade::NoOutput if !status.success() => {
                        failed(Grade::Crash, format!("{status}{last_words}"), time)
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

fn mark_file(path: &Path, Exercise { problem, truth, .. }: &Exercise, algo: Algo) -> Mark {
    let mark = |grade, fault, moves| Mark { grade, fault, moves, time: Duration::ZERO };
    // Only a regular file: reading a pipe that the program left there could wait for ever.
    let bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
    if bytes.is_empty() {
        return mark(Grade::NoOutput, Some("it wrote nothing to the output file".into()), None);
    }
    let verdict = check::judge(problem, &text::decode(&bytes), *truth, Form::Course);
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
