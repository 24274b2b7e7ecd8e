//! Running somebody's solver on one puzzle. A run gives evidence, or else fails as the grader's own error.

use super::evidence::{Evidence, RunEnding, Scratch, bytes_below, largest_file};
use super::submission::Submission;
use crate::referee::review::MAX_SOLUTION_BYTES;
use crate::solver::Algo;
use crate::system::files::{is_full, relative_path};
use crate::system::memory;
use crate::system::private::remove_folder;
use crate::system::program::{
    Access, CommandLine, Ending, Invocation, ProcessorTime, Restraints, Running, SharedMemory,
    Streams, check_memory_limit, confinement, default_memory_limit, find_user,
    largest_file_allowed,
};
use anyhow::{Context, Result, bail, ensure};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// What Windows' stand-in for a missing Python exits with.
const NOT_INSTALLED: i32 = 9009;
/// A run that has lost less than one part in this many of its time by waiting has had a processor.
const WAITING_ALLOWED: u32 = 20;
/// A run that still lacks its time on a processor after this many times its limit can get no verdict.
const MOST_PATIENCE: u32 = 50;

/// What the grader asks for each run.
#[derive(Default)]
pub struct Conditions {
    pub max_bytes: Option<usize>,
    pub user: Option<String>,
    /// With this, programs are confined.
    pub access: Option<Access>,
    /// How many runs there may be at a time.
    pub jobs: usize,
}

/// Whose program is run.
#[derive(Clone, Copy)]
pub enum Program<'a> {
    /// It runs in a fresh copy of the submission.
    Submitted(&'a Submission),
    /// The user's own, which runs in this folder.
    InPlace(&'a Path),
}

/// One run's work.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub program: Program<'a>,
    pub puzzle: &'a [u8],
    pub algo: Algo,
    pub time_limit: Duration,
    /// What the output file holds before the run, if it exists.
    pub old_output: Option<&'a str>,
}

pub struct Runner {
    pub command: CommandLine,
    restraints: Restraints,
    /// The limits on memory for a run among others, and for one that has the machine to itself.
    shared_bytes: Option<usize>,
    lone_bytes: Option<usize>,
    pub jobs: usize,
    /// Runs share it. One that is repeated alone takes it for itself.
    machine: RwLock<()>,
    times_disk_was_full: AtomicUsize,
}

#[derive(Clone, Copy, PartialEq)]
enum Company {
    Others,
    Alone,
}

impl<'a> Program<'a> {
    pub fn submission(self) -> Option<&'a Submission> {
        match self {
            Program::Submitted(submission) => Some(submission),
            Program::InPlace(_) => None,
        }
    }
}

impl Runner {
    pub fn new(command: CommandLine, conditions: &Conditions) -> Result<Runner> {
        command.check_solver_interface()?;
        if let Some(bytes) = conditions.max_bytes {
            check_memory_limit(bytes)?;
        }
        let restraints = Restraints {
            user: conditions.user.as_deref().map(find_user).transpose()?,
            confinement: conditions
                .access
                .as_ref()
                .map(|access| confinement(&command, access)),
            ..Restraints::default()
        };
        // Each job is a thread of ours, which needs room under a `ulimit` on memory.
        let jobs = conditions.jobs.clamp(1, memory::allowed_threads());
        Ok(Runner {
            command,
            restraints,
            shared_bytes: conditions.max_bytes.or(default_memory_limit(jobs)),
            lone_bytes: conditions.max_bytes.or(default_memory_limit(1)),
            jobs,
            machine: RwLock::default(),
            times_disk_was_full: AtomicUsize::new(0),
        })
    }

    /// Whether programs have fewer rights than we have.
    pub fn restricts_programs(&self) -> bool {
        self.restraints.restricts_program()
    }

    /// A run that may have failed because of the others proves nothing, and is repeated alone. They may have filled
    /// the disk, killed it, or left it too little memory or no processor.
    pub fn run(&self, assignment: Assignment) -> Result<Evidence> {
        if self.jobs > 1 {
            let _shared = self.machine.read();
            let times_before = self.times_disk_was_full.load(SeqCst);
            if let Ok(Some(evidence)) = self.try_run(assignment, Company::Others) {
                let had_room = self.times_disk_was_full.load(SeqCst) == times_before;
                if had_room && !self.may_be_hindered_by_others(&evidence) {
                    return Ok(evidence);
                }
            }
        }
        let _alone = self.machine.write();
        let shared_memory = self
            .restraints
            .uses_systems_shared_memory()
            .then(SharedMemory::look);
        let evidence = self.try_run(assignment, Company::Alone)?.context(
            "the machine is too busy to give the program its time; try again when it is not",
        )?;
        if let Some(shared_memory) = shared_memory
            && evidence.has_broken_off()
        {
            shared_memory.check_not_to_blame(&evidence.streams)?;
        }
        Ok(evidence)
    }

    /// Programs tell of a lack of memory in too many ways to go by their words.
    fn may_be_hindered_by_others(&self, evidence: &Evidence) -> bool {
        let shares_memory =
            self.shared_bytes != self.lone_bytes || self.restraints.uses_systems_shared_memory();
        evidence.was_killed() || (shares_memory && evidence.has_broken_off())
    }

    /// `None` if the program ran out of time for want of a processor.
    fn try_run(&self, assignment: Assignment, company: Company) -> Result<Option<Evidence>> {
        let submission = assignment.program.submission();
        let scratch = Scratch::prepare(
            &self.command,
            assignment.puzzle,
            submission,
            self.restraints.user.as_ref(),
        )
        .context("cannot prepare a scratch folder; see that TMPDIR has room")?;
        let mut outputs = self.command.output_files(assignment.algo, &scratch.files);
        if let Some(text) = assignment.old_output {
            for (_, path) in &outputs {
                std::fs::write(path, text)?;
            }
        }
        let restraints = Restraints {
            scratch_folder: scratch.root.clone().into(),
            max_bytes: if company == Company::Alone {
                self.lone_bytes
            } else {
                self.shared_bytes
            },
            ..self.restraints.clone()
        };
        let is_flooded = || largest_file(&outputs) > MAX_SOLUTION_BYTES as u64;
        // People type relative names, so a program may rely on that, as in `'./' + inputfile`.
        let (folder, way_to_files) = match assignment.program {
            Program::Submitted(_) => (scratch.files.clone(), PathBuf::new()),
            Program::InPlace(folder) => (folder.into(), relative_path(&scratch.files, folder)),
        };
        let invocation = self.invocation(assignment.algo, folder, &way_to_files);

        let started = Instant::now();
        let (mut ending, mut streams) = match Running::restrained(&invocation, &restraints) {
            Ok(mut program) => {
                match wait(&mut program, assignment.time_limit, company, &is_flooded)? {
                    Some(ending) => (ending, program.into_streams()),
                    None => return Ok(None),
                }
            }
            Err(error)
                if submission.is_some() && self.command.is_local() && is_fault_of_file(&error) =>
            {
                (
                    RunEnding::NotStarted(error.root_cause().to_string()),
                    Streams::default(),
                )
            }
            Err(error) => return Err(error),
        };
        let time = started.elapsed();

        self.check_installed(&ending)?;
        if let Some(limit) = largest_file_allowed() {
            ensure!(
                largest_file(&outputs) < limit,
                "`ulimit -f` leaves no room for the program's output"
            );
        }
        if is_full(&scratch.root) {
            self.times_disk_was_full.fetch_add(1, SeqCst);
            check_filled_by_program(&scratch.root, submission)?;
            ending = RunEnding::Flooded;
        }
        if matches!(ending, RunEnding::Flooded) {
            // The next run may need the room.
            let _ = remove_folder(&scratch.root);
        }
        outputs.retain(|(_, path)| scratch.has_output(path));
        if submission.is_some() {
            scratch.make_room(&mut outputs);
        }
        streams.stderr = scratch.with_familiar_names(&streams.stderr, &way_to_files);
        Ok(Some(Evidence {
            _scratch: scratch,
            outputs,
            ending,
            time,
            streams,
            max_bytes: restraints.max_bytes,
        }))
    }

    fn invocation(&self, algo: Algo, folder: PathBuf, way_to_files: &Path) -> Invocation {
        let program = if self.command.is_local() {
            folder.join(self.command.program())
        } else {
            self.command.program().into()
        };
        Invocation {
            program,
            arguments: self.command.solver_arguments(algo, way_to_files),
            folder,
        }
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
}

/// Waits for a program to end, or its time to be up. It is `None` if the time is up but the program has not had it
/// on a processor. A program that runs alone cannot be helped by another try, so its clock stands while it waits.
fn wait(
    program: &mut Running,
    limit: Duration,
    company: Company,
    is_flooded: &dyn Fn() -> bool,
) -> Result<Option<RunEnding>> {
    let started = Instant::now();
    let mut allowed = limit;
    while allowed <= limit.saturating_mul(MOST_PATIENCE) {
        match program.wait(started.checked_add(allowed), is_flooded)? {
            Ending::Exited(status) if !is_flooded() => return Ok(Some(RunEnding::Exited(status))),
            Ending::Exited(_) | Ending::Dismissed => return Ok(Some(RunEnding::Flooded)),
            Ending::TimedOut => {}
        }
        let owed = match program.processor_time() {
            Some(time) => time_owed(limit, started.elapsed(), time),
            // Where the system does not tell, any run among others may have waited all the time.
            None => (company == Company::Others).then_some(limit),
        };
        match (owed, company) {
            (None, _) => return Ok(Some(RunEnding::TimedOut(limit))),
            (Some(_), Company::Others) => break,
            (Some(owed), Company::Alone) => allowed = started.elapsed() + owed,
        }
    }
    Ok(None)
}

/// How much of its limit a program has lost by waiting for a processor, unless that is too little to matter.
fn time_owed(limit: Duration, elapsed: Duration, time: ProcessorTime) -> Option<Duration> {
    // Threads that wait for each other's turn have had the processors all the same.
    let had = elapsed.saturating_sub(time.waiting).max(time.running);
    let owed = limit.saturating_sub(had);
    (owed > limit / WAITING_ALLOWED).then_some(owed)
}

/// A full disk is the program's fault only if it wrote more than any solution takes.
fn check_filled_by_program(root: &Path, submission: Option<&Submission>) -> Result<()> {
    let handed_in = submission.map_or(0, |submission| submission.bytes());
    let written = bytes_below(root).unwrap_or(0).saturating_sub(handed_in);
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

#[test]
fn only_time_spent_waiting_for_a_processor_is_owed() {
    let owed = |elapsed, running, waiting| {
        let [limit, elapsed, running, waiting] =
            [100, elapsed, running, waiting].map(Duration::from_secs);
        time_owed(limit, elapsed, ProcessorTime { running, waiting }).map(|owed| owed.as_secs())
    };
    assert_eq!(owed(100, 99, 1), None, "it computed all the time");
    assert_eq!(owed(100, 0, 0), None, "it slept");
    assert_eq!(
        owed(100, 200, 75),
        None,
        "its own threads took the processors"
    );
    assert_eq!(owed(100, 30, 70), Some(70));
    assert_eq!(owed(170, 60, 110), Some(40));
}
