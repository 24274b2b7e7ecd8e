//! Running somebody's program so that it cannot outlive its time or drown us in output. It is no sandbox.

mod capture;
mod command;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use capture::Streams;
pub use command::{CommandLine, piped, typed};
pub use system::{Confinement, is_executable};

use super::interrupt;
use anyhow::{Context, Result};
use capture::Capture;
use std::path::PathBuf;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};
use system::ProcessTree;

const LONGEST_PAUSE: Duration = Duration::from_millis(20);
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
/// How long the streams get to end once the program has. A child that escaped may hold them open.
const STREAM_PATIENCE: Duration = Duration::from_millis(200);

type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// Dropping it ends the program and all its children.
pub struct Supervised {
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

impl Supervised {
    /// Its standard output is captured, unless it has a pipe for input too and so is being talked to.
    pub fn start(command: Command) -> Result<Self> {
        let guard = interrupt::Guard::new();
        interrupt::check()?;
        let name = PathBuf::from(command.get_program());
        let mut tree = ProcessTree::spawn(command)
            .with_context(|| format!("cannot run {}", name.display()))?;
        let (stdin, stdout, stderr) = tree.take_pipes();
        let stdout = stdout.expect("it is piped");
        let stderr = Capture::start(Box::new(stderr.expect("it is piped")))?;
        let (conversation, stdout) = match stdin {
            Some(stdin) => (Some((stdin, stdout)), Capture::default()),
            None => (None, Capture::start(Box::new(stdout))?),
        };
        Ok(Supervised {
            tree,
            conversation,
            stdout,
            stderr,
            _guard: guard,
        })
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
            stderr: self.stderr.text(patience),
        }
    }
}
