//! Running somebody's solver on one puzzle. A run gives evidence, or else fails as the grader's own error.

use super::interface::{ALGOS, INPUT_FILE};
use super::submission::{self, Submission};
use crate::referee::check::MAX_SOLUTION_BYTES;
use crate::solver::Algo;
use crate::system::program::{CommandLine, Confinement, Ending, Streams, Supervised};
use anyhow::{Context, Result, bail, ensure};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const COPY_FOLDER: &str = "submission";
/// A disk that cannot take this much more is full.
const PROBE_BYTES: usize = 64 << 10;
/// What Windows' stand-in for a missing Python exits with.
const NOT_INSTALLED: i32 = 9009;

pub struct Runner {
    pub command: CommandLine,
    confinement: Confinement,
    /// Runs share it. One that is repeated after the disk was full takes it for itself.
    disk: RwLock<()>,
    times_disk_was_full: AtomicUsize,
}

/// What a run left behind. Its files are deleted with it.
pub struct Evidence {
    _scratch: TempDir,
    /// The output files that were written.
    outputs: Vec<(Algo, PathBuf)>,
    pub ending: RunEnding,
    pub time: Duration,
    pub streams: Streams,
}

pub enum RunEnding {
    Exited(ExitStatus),
    TimedOut(Duration),
    /// It wrote more than any solution takes.
    Flooded,
    /// The submission's own program could not be started, for this reason.
    NotStarted(String),
}

impl Runner {
    pub fn new(
        command: CommandLine,
        max_bytes: Option<usize>,
        user: Option<&str>,
    ) -> Result<Runner> {
        command.check_solver_interface()?;
        Ok(Runner {
            command,
            confinement: Confinement::new(max_bytes, user)?,
            disk: RwLock::default(),
            times_disk_was_full: AtomicUsize::new(0),
        })
    }

    pub fn max_bytes(&self) -> Option<usize> {
        self.confinement.max_bytes()
    }

    /// With a `submission`, the program runs in a fresh copy of that. A run during which the disk was full
    /// proves nothing, since another may have filled it, so it is repeated alone.
    pub fn run(
        &self,
        submission: Option<&Submission>,
        puzzle: &[u8],
        algo: Algo,
        time_limit: Duration,
    ) -> Result<Evidence> {
        let shared = self.disk.read();
        let times_before = self.times_disk_was_full.load(SeqCst);
        let first_try = self.try_run(submission, puzzle, algo, time_limit);
        if first_try.is_ok() && self.times_disk_was_full.load(SeqCst) == times_before {
            return first_try;
        }
        drop((first_try, shared));
        let _alone = self.disk.write();
        self.try_run(submission, puzzle, algo, time_limit)
    }

    fn try_run(
        &self,
        submission: Option<&Submission>,
        puzzle: &[u8],
        algo: Algo,
        time_limit: Duration,
    ) -> Result<Evidence> {
        let (scratch, root) = self
            .prepare(submission, puzzle)
            .context("cannot prepare a scratch folder; see that TMPDIR has room")?;
        let outputs = ALGOS.map(|algo| (algo, root.join(self.command.output_file(algo))));
        let is_flooded = || largest_file(&outputs) > MAX_SOLUTION_BYTES as u64;

        let started = Instant::now();
        let (mut ending, mut streams) =
            match Supervised::start(self.process(submission, algo, &root)) {
                Ok(mut program) => {
                    let ending = match program.wait(started.checked_add(time_limit), is_flooded)? {
                        Ending::Exited(status) if !is_flooded() => RunEnding::Exited(status),
                        Ending::TimedOut => RunEnding::TimedOut(time_limit),
                        Ending::Exited(_) | Ending::Dismissed => RunEnding::Flooded,
                    };
                    (ending, program.into_streams())
                }
                Err(error) => {
                    let is_students_program = submission.is_some() && self.command.is_local();
                    if !is_students_program || !is_fault_of_file(&error) {
                        return Err(error);
                    }
                    let cause = error.root_cause().to_string();
                    (RunEnding::NotStarted(cause), Streams::default())
                }
            };
        let time = started.elapsed();

        self.check_installed(&ending)?;
        if let Some(limit) = Confinement::largest_file() {
            ensure!(
                largest_file(&outputs) < limit,
                "`ulimit -f` leaves no room for the program's output"
            );
        }
        if is_disk_full(&root) {
            self.times_disk_was_full.fetch_add(1, SeqCst);
            check_filled_by_program(&root, submission)?;
            ending = RunEnding::Flooded;
        }
        // The next run may need the room, and only the outputs are evidence.
        let needless = match ending {
            RunEnding::Flooded => root.clone(),
            _ => root.join(COPY_FOLDER),
        };
        let _ = fs::remove_dir_all(needless);

        streams.stderr = with_familiar_names(&streams.stderr, &root);
        let outputs = outputs
            .into_iter()
            .filter(|(_, path)| self.is_output(path))
            .collect();
        Ok(Evidence {
            _scratch: scratch,
            outputs,
            ending,
            time,
            streams,
        })
    }

    /// The process to start, for a scratch folder that has been prepared.
    fn process(&self, submission: Option<&Submission>, algo: Algo, root: &Path) -> Command {
        let copy = root.join(COPY_FOLDER);
        let working_folder = submission.map(|submission| copy.join(&submission.working_folder));
        let program = match &working_folder {
            Some(folder) if self.command.is_local() => folder.join(self.command.program()),
            _ => self.command.program().into(),
        };
        let mut process = self.confinement.command(&program, root);
        process.args(self.command.solver_arguments(algo, root));
        if let Some(folder) = &working_folder {
            process.current_dir(folder);
        }
        process
    }

    fn prepare(
        &self,
        submission: Option<&Submission>,
        puzzle: &[u8],
    ) -> Result<(TempDir, PathBuf)> {
        let mut builder = tempfile::Builder::new();
        Confinement::keep_private(&mut builder);
        let scratch = builder.prefix("hrd-grade-").tempdir()?;
        let root = std::path::absolute(scratch.path())?;
        fs::write(root.join(INPUT_FILE), puzzle)?;
        self.confinement.hand_over(&root.join(INPUT_FILE))?;
        if let Some(submission) = submission {
            let copy = root.join(COPY_FOLDER);
            submission
                .copy_to(&copy)
                .with_context(|| format!("copying {}", submission.folder.display()))?;
            for inner in &submission.contents {
                self.confinement.hand_over(&copy.join(inner))?;
            }
            self.confinement.hand_over(&copy)?;
        }
        self.confinement.hand_over(&root)?;
        Ok((scratch, root))
    }

    fn check_installed(&self, ending: &RunEnding) -> Result<()> {
        if let RunEnding::Exited(status) = ending
            && status.code() == Some(NOT_INSTALLED)
            && !self.command.is_local()
        {
            bail!(
                "cannot run {}: it exits {NOT_INSTALLED}, as Windows' stand-in for Python does; try `py` or `python` in --command",
                self.command.program()
            );
        }
        Ok(())
    }

    /// Only a regular file: reading a pipe that the program left there could wait for ever.
    fn is_output(&self, path: &Path) -> bool {
        fs::metadata(path).is_ok_and(|file| {
            file.is_file() && file.len() > 0 && self.confinement.may_be_output(&file)
        })
    }
}

impl Evidence {
    /// `None` if the search wrote nothing.
    pub fn open_output(&self, algo: Algo) -> io::Result<Option<File>> {
        match self.outputs.iter().find(|(written, _)| *written == algo) {
            Some((_, path)) => File::open(path).map(Some),
            None => Ok(None),
        }
    }

    pub fn output_bytes(&self) -> u64 {
        largest_file(&self.outputs)
    }
}

fn largest_file(outputs: &[(Algo, PathBuf)]) -> u64 {
    let files = outputs.iter().flat_map(|(_, path)| fs::metadata(path));
    files.map(|file| file.len()).max().unwrap_or(0)
}

/// A full disk is the program's fault only if it wrote more than any solution takes.
fn check_filled_by_program(root: &Path, submission: Option<&Submission>) -> Result<()> {
    let handed_in = submission.map_or(0, |submission| bytes_below(&submission.folder));
    let written = bytes_below(root).saturating_sub(handed_in);
    ensure!(
        written > MAX_SOLUTION_BYTES as u64,
        "the disk filled up while the program ran in {}; free some space, or set TMPDIR",
        root.display()
    );
    Ok(())
}

/// Whether a program failed to start because of what its file is, and not for want of processes or memory.
fn is_fault_of_file(error: &anyhow::Error) -> bool {
    use io::ErrorKind::{ExecutableFileBusy, OutOfMemory, WouldBlock};
    error.downcast_ref().is_some_and(|error: &io::Error| {
        !matches!(error.kind(), OutOfMemory | WouldBlock | ExecutableFileBusy)
    })
}

fn is_disk_full(folder: &Path) -> bool {
    let probe =
        tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; PROBE_BYTES]));
    probe.is_err_and(|error| {
        matches!(
            error.kind(),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded
        )
    })
}

fn bytes_below(folder: &Path) -> u64 {
    let contents = submission::files_below(folder).unwrap_or_default();
    contents
        .iter()
        .flat_map(|inner| fs::symlink_metadata(folder.join(inner)))
        .map(|file| file.len())
        .sum()
}

/// The scratch folder will be gone, so its files are called as the student knows them.
fn with_familiar_names(text: &str, root: &Path) -> String {
    let root = format!("{}{MAIN_SEPARATOR}", root.display());
    text.replace(&format!("{root}{COPY_FOLDER}{MAIN_SEPARATOR}"), "")
        .replace(&root, "")
}
