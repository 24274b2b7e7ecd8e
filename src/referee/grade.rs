//! Running somebody's solver on one puzzle, and marking the file that it writes.

use super::check::{Form, MAX_SOLUTION_BYTES, Verdict};
use super::program::{CommandLine, Ending, Streams, Supervised};
use super::submission::{self, listed};
use crate::family::Problem;
use crate::report::{indented, seconds};
use crate::search::{Limit, Limits};
use crate::solver::{Algo, Solvers, Truth};
use crate::text::NO_SOLUTION;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, io};
use tempfile::TempDir;

/// How many of the last lines of a program's standard error are its traceback.
const TRACEBACK_LINES: usize = 25;

pub struct Exercise {
    pub name: String,
    pub problem: Problem,
    /// The input file that the program gets.
    pub file: Vec<u8>,
    pub truth: Truth,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
        [
            "pass",
            "invalid",
            "not-optimal",
            "timeout",
            "crash",
            "no-output",
        ][self as usize]
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mark {
    pub grade: Grade,
    pub moves: Option<usize>,
    pub seconds: f64,
    /// In one line.
    pub fault: Option<String>,
    /// The boards at the fault, or the traceback, indented.
    pub evidence: String,
}

impl Mark {
    fn failed(grade: Grade, fault: String) -> Mark {
        Mark {
            grade,
            moves: None,
            seconds: 0.0,
            fault: Some(fault),
            evidence: String::new(),
        }
    }
}

/// One run of a program: its scratch folder, and what it wrote to its streams.
pub struct GradingRun {
    _scratch: TempDir,
    root: PathBuf,
    pub input: PathBuf,
    pub output: PathBuf,
    pub streams: Streams,
}

pub struct Examiner<'a> {
    pub command: CommandLine,
    pub time_limit: Duration,
    pub student_bytes: Option<usize>,
    /// For judging the files.
    pub limits: Limits<'a>,
    /// With these, the evidence against a long solution shows its first wasted move.
    pub solvers: Option<Solvers>,
}

impl Examiner<'_> {
    /// With a `submission`, the program runs in a fresh copy of that folder. It starts once `wait_for_turn`
    /// returns, and what that returns is dropped when it ends, so that only the running takes turns.
    pub fn examine<Turn>(
        &self,
        submission: Option<&Path>,
        exercise: &Exercise,
        algo: Algo,
        wait_for_turn: impl FnOnce() -> Turn,
    ) -> Result<(Mark, GradingRun)> {
        let scratch = tempfile::Builder::new()
            .prefix("hrd-grade-")
            .tempdir()
            .context("cannot make a scratch folder")?;
        let root = std::path::absolute(scratch.path())?;
        let [input, output, copy] =
            ["input.txt", "output.txt", "submission"].map(|name| root.join(name));
        fs::write(&input, &exercise.file).context("cannot write to the scratch folder")?;
        let mut run = GradingRun {
            _scratch: scratch,
            root,
            input,
            output,
            streams: Streams::default(),
        };
        if let Some(Err(error)) = submission.map(|folder| copy_folder(folder, &copy)) {
            return Ok((
                Mark::failed(Grade::Crash, format!("cannot copy the submission: {error}")),
                run,
            ));
        }
        let mut command = self
            .command
            .command(submission.map(|_| copy.as_path()), self.student_bytes);
        command
            .args(["--algo", algo.name()])
            .arg("--inputfile")
            .arg(&run.input)
            .arg("--outputfile")
            .arg(&run.output);

        let turn = wait_for_turn();
        let started = Instant::now();
        let mut mark = match Supervised::start(command) {
            // A program that one student left out is that student's failure; a mistyped command is ours.
            Err(error)
                if submission.is_some() && self.command.is_local() && !error.is::<Limit>() =>
            {
                Mark::failed(
                    Grade::Crash,
                    format!(
                        "cannot run {}: {}",
                        self.command.words()[0],
                        error.root_cause()
                    ),
                )
            }
            program => {
                let mut program = program?;
                let ending =
                    program.wait(started.checked_add(self.time_limit), || run.is_flooded())?;
                let time = started.elapsed();
                run.set_streams(program.into_streams());
                drop(turn);
                Mark {
                    seconds: seconds(time),
                    ..self.mark(&run, ending, exercise, algo)?
                }
            }
        };
        if let Some(folder) =
            submission.filter(|_| matches!(mark.grade, Grade::Crash | Grade::NoOutput))
        {
            mark.fault = self.missing_file(folder, &run, &mark).or(mark.fault);
        }
        Ok((mark, run))
    }

    fn mark(
        &self,
        run: &GradingRun,
        ending: Ending,
        exercise: &Exercise,
        algo: Algo,
    ) -> Result<Mark> {
        let mark = match ending {
            Ending::TimedOut => Mark::failed(
                Grade::Timeout,
                format!("still running after {} s", self.time_limit.as_secs_f64()),
            ),
            Ending::Exited(status) if !run.is_flooded() => {
                match self.mark_file(run, exercise, algo)? {
                    Mark {
                        grade: Grade::Invalid | Grade::NoOutput,
                        ..
                    } if !status.success() => {
                        let limit = self
                            .student_bytes
                            .filter(|_| {
                                status.code().is_none() || run.streams.suggests_lack_of_memory()
                            })
                            .map_or(String::new(), |bytes| {
                                format!(" (memory is limited to {}M)", bytes >> 20)
                            });
                        Mark::failed(
                            Grade::Crash,
                            format!("{status}{}{limit}", run.streams.stderr_tail()),
                        )
                    }
                    mark => mark,
                }
            }
            _ => Mark::failed(
                Grade::Invalid,
                format!("the output file is over {} MiB", MAX_SOLUTION_BYTES >> 20),
            ),
        };
        if !matches!(mark.grade, Grade::Crash | Grade::Timeout | Grade::NoOutput) {
            return Ok(mark);
        }
        let lines: Vec<String> = run
            .streams
            .stderr
            .trim_end()
            .lines()
            .map(|line| format!("{line:.200}\n"))
            .collect();
        Ok(Mark {
            evidence: indented(&lines[lines.len().saturating_sub(TRACEBACK_LINES)..].concat()),
            ..mark
        })
    }

    fn mark_file(
        &self,
        run: &GradingRun,
        Exercise { problem, truth, .. }: &Exercise,
        algo: Algo,
    ) -> Result<Mark> {
        let Some(file) = run.open_output() else {
            let printed = run.streams.stdout.replace('\r', "");
            let start = problem.draw(&problem.start);
            let has_printed_it = printed.contains(start.trim()) || printed.contains(NO_SOLUTION);
            let where_to = if has_printed_it {
                "; the solution went to standard output, not to --outputfile"
            } else {
                ""
            };
            return Ok(Mark::failed(
                Grade::NoOutput,
                format!("it wrote nothing to the output file{where_to}"),
            ));
        };
        let verdict = match Verdict::of(problem, Box::new(file), self.limits) {
            Ok(verdict) => verdict.concluded(problem, *truth, Form::Course),
            Err(error) if error.downcast_ref() == Some(&Limit::Interrupted) => return Err(error),
            Err(error) => {
                return Ok(Mark::failed(
                    Grade::Invalid,
                    format!("the file cannot be judged: {error}"),
                ));
            }
        };
        let grade = Grade::of(&verdict, *truth, algo.is_optimal());
        let (fault, evidence) = match (&verdict.mistake, verdict.moves.zip(truth.shortest())) {
            (Some(mistake), _) => (Some(mistake.summary()), indented(&mistake.drawing)),
            (_, Some((moves, shortest))) if grade == Grade::NotOptimal => {
                let detour = self.solvers.as_ref().and_then(|solvers| {
                    verdict.first_detour(problem, *truth, solvers, self.limits)
                });
                (
                    Some(format!("{moves} moves, where {shortest} are enough")),
                    indented(&detour.unwrap_or_default()),
                )
            }
            _ => (None, String::new()),
        };
        Ok(Mark {
            grade,
            moves: verdict.moves,
            seconds: 0.0,
            fault,
            evidence,
        })
    }

    /// The fault, if the program failed for want of a file that the command names.
    fn missing_file(&self, folder: &Path, run: &GradingRun, mark: &Mark) -> Option<String> {
        let is_blamed = |file: &str| {
            run.streams.stderr.contains(file.trim_start_matches("./"))
                || mark
                    .fault
                    .as_ref()
                    .is_some_and(|fault| fault.contains(file))
        };
        let file = submission::named_files(&self.command)
            .find(|file| !folder.join(file).exists() && is_blamed(file))?;
        let mut files = submission::files_below(folder).ok()?;
        files.retain(|file| folder.join(file).is_file());
        Some(format!(
            "the submission has no {file}; it holds {}",
            listed(&files)
        ))
    }
}

impl GradingRun {
    fn is_flooded(&self) -> bool {
        fs::metadata(&self.output).is_ok_and(|file| file.len() > MAX_SOLUTION_BYTES as u64)
    }

    /// Only a regular file: reading a pipe that the program left there could wait for ever.
    pub fn open_output(&self) -> Option<fs::File> {
        fs::metadata(&self.output)
            .ok()
            .filter(|file| file.is_file() && file.len() > 0)?;
        fs::File::open(&self.output).ok()
    }

    /// The scratch folder will be gone, so its files are called as the student knows them.
    fn set_streams(&mut self, Streams { stdout, stderr }: Streams) {
        let root = format!("{}{MAIN_SEPARATOR}", self.root.display());
        let stderr = stderr
            .replace(&format!("{root}submission{MAIN_SEPARATOR}"), "")
            .replace(&root, "");
        self.streams = Streams { stdout, stderr };
    }
}

/// A link to a file becomes a copy, so that writing to it harms nothing. Other links are left out.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for path in submission::files_below(from)? {
        if from.join(&path).is_dir() {
            fs::create_dir(to.join(path))
        } else {
            fs::copy(from.join(&path), to.join(path)).map(drop)
        }?;
    }
    Ok(())
}
