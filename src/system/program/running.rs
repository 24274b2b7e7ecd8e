//! A program while it runs.

use super::capture::{Capture, Streams};
use super::command::CommandLine;
use super::environment::without_echo_of_ours;
use super::restraints::{Invocation, ProcessorTime, Restraints};
use super::system::ProcessTree;
use crate::system::interrupt;
use anyhow::{Context, Result};
use std::process::{ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_PAUSE: Duration = Duration::from_millis(20);
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
/// How long the streams get to end once the program has. A child that escaped may hold them open.
const STREAM_PATIENCE: Duration = Duration::from_millis(200);

/// Dropping it ends the program and all its children.
pub struct Running {
    tree: ProcessTree,
    conversation: Option<(ChildStdin, ChildStdout)>,
    stdout: Capture,
    stderr: Capture,
    _guard: interrupt::Guard,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// The caller had seen enough.
    Dismissed,
}

impl Running {
    /// Starts a program that reads nothing, and whose output is captured. If it is the program's own file that
    /// cannot be started, the error is the system's `io::Error`.
    pub fn restrained(invocation: &Invocation, restraints: &Restraints) -> Result<Self> {
        let guard = interrupt::Guard::new();
        interrupt::check()?;
        let tree = ProcessTree::spawn_restrained(invocation, restraints)
            .with_context(|| format!("cannot run {}", invocation.program.display()))?;
        Running::of(tree, guard)
    }

    /// Starts one of the user's own programs, to be talked to through [`Running::pipes`].
    pub fn for_conversation(command: &CommandLine) -> Result<Self> {
        let guard = interrupt::Guard::new();
        interrupt::check()?;
        let mut process = command.to_command();
        process.stdin(Stdio::piped());
        let tree = ProcessTree::spawn(process)
            .with_context(|| format!("cannot run {}", command.program()))?;
        Running::of(tree, guard)
    }

    fn of(mut tree: ProcessTree, guard: interrupt::Guard) -> Result<Self> {
        let (stdin, stdout, stderr) = tree.take_pipes();
        let stdout = stdout.expect("it is piped");
        let stderr = Capture::start(Box::new(stderr.expect("it is piped")))?;
        let (conversation, stdout) = match stdin {
            Some(stdin) => (Some((stdin, stdout)), Capture::default()),
            None => (None, Capture::start(Box::new(stdout))?),
        };
        Ok(Running {
            tree,
            conversation,
            stdout,
            stderr,
            _guard: guard,
        })
    }

    /// `None` where the system does not tell.
    pub fn processor_time(&self) -> Option<ProcessorTime> {
        self.tree.processor_time()
    }

    pub fn pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.conversation.take()
    }

    pub fn wait(
        &mut self,
        deadline: Option<Instant>,
        mut has_seen_enough: impl FnMut() -> bool,
    ) -> Result<Ending> {
        let mut closed = None;
        loop {
            interrupt::check()?;
            if let Some(status) = self.tree.try_wait()? {
                return Ok(Ending::Exited(status));
            }
            if has_seen_enough() {
                return Ok(Ending::Dismissed);
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Ending::TimedOut);
            }
            // Once its standard error has closed, it is most likely about to exit.
            let pause = if self.stderr.has_ended() {
                closed.get_or_insert_with(Instant::now).elapsed() / 4
            } else {
                LONGEST_PAUSE
            };
            thread::park_timeout(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
        }
    }

    /// Ends it, and gives what it wrote.
    pub fn into_streams(self) -> Streams {
        drop(self.tree);
        let patience = Instant::now() + STREAM_PATIENCE;
        Streams {
            stdout: self.stdout.text(patience),
            stderr: without_echo_of_ours(&self.stderr.text(patience)),
        }
    }
}
