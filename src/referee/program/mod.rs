//! Running somebody's program so that it cannot outlive its time or drown us in output. It is no sandbox.

use crate::interrupt;
use crate::search::parallel::lock;
use anyhow::{Context, Result};
use std::io::Read;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How much is kept of the head of a stream, and of its tail.
const KEPT_BYTES: usize = 8 << 10;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// Splits words and quotes as a POSIX shell would, and expands nothing.
    pub fn parse(text: &str) -> Result<Self, String> {
        // On Windows a backslash is part of a path.
        let text = if cfg!(windows) {
            text.replace('\\', "\\\\")
        } else {
            text.to_string()
        };
        let words = shlex::split(&text).ok_or("a quote is not closed")?;
        if words.is_empty() {
            Err("the command is empty".into())
        } else {
            Ok(CommandLine(words))
        }
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// As one would type it.
    pub fn quoted(&self) -> String {
        shlex::try_join(self.0.iter().map(String::as_str)).unwrap_or_default()
    }

    /// Whether the program is named by a path from the folder that it runs in.
    pub fn is_local(&self) -> bool {
        let program = Path::new(&self.0[0]);
        program.is_relative() && program.components().count() > 1
    }

    pub fn to_command(&self) -> Command {
        self.command(None, None)
    }

    /// With `max_bytes`, the program and each of its children may allocate no more than that.
    pub fn command(&self, folder: Option<&Path>, max_bytes: Option<usize>) -> Command {
        let program = folder
            .filter(|_| self.is_local())
            .map_or(self.0[0].clone().into(), |folder| folder.join(&self.0[0]));
        let mut command = Command::new(max_bytes.map_or(program.as_path(), |_| "/bin/sh".as_ref()));
        if let Some(bytes) = max_bytes {
            // The words go past the shell as arguments, unread. Unlike -v, -d spares addresses that are only reserved.
            command
                .args([
                    "-c",
                    &format!(r#"ulimit -d {} && exec "$@""#, bytes >> 10),
                    "sh",
                ])
                .arg(program);
        }
        command
            .args(&self.0[1..])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command
    }
}

/// The head and the tail of a stream, as a thread reads it.
#[derive(Clone, Default)]
struct Capture(Arc<Mutex<(Vec<u8>, usize)>>);

impl Capture {
    /// The end of the stream wakes the calling thread: it usually means that the program has ended.
    fn start(mut stream: Box<dyn Read + Send>) -> Result<Capture> {
        let capture = Capture::default();
        let waiter = thread::current();
        let shared = capture.clone();
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; KEPT_BYTES];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                let (kept, left_out) = &mut *lock(&shared.0);
                kept.extend_from_slice(&buffer[..length]);
                if let Some(excess) = kept.len().checked_sub(2 * KEPT_BYTES) {
                    *left_out += kept.drain(KEPT_BYTES..KEPT_BYTES + excess).len();
                }
            }
            drop(shared);
            waiter.unpark();
        })?;
        Ok(capture)
    }

    fn has_ended(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    fn text(&self, patience: Instant) -> String {
        while !self.has_ended() && Instant::now() < patience {
            thread::park_timeout(Duration::from_millis(1));
        }
        match &*lock(&self.0) {
            (kept, 0) => String::from_utf8_lossy(kept).into_owned(),
            (kept, left_out) => {
                let (head, tail) = kept.split_at(KEPT_BYTES);
                format!(
                    "{}\n[{left_out} bytes left out]\n{}",
                    String::from_utf8_lossy(head),
                    String::from_utf8_lossy(tail)
                )
            }
        }
    }
}

/// The head and the tail of what a program wrote.
#[derive(Default)]
pub struct Streams {
    pub stdout: String,
    pub stderr: String,
}

impl Streams {
    /// The last line of its standard error as `: line`, or nothing.
    pub fn stderr_tail(&self) -> String {
        self.stderr
            .lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty())
            .map_or(String::new(), |line| format!(": {line:.200}"))
    }

    /// Whether it may have run out of memory, in the words of the usual languages or without a word.
    pub fn suggests_lack_of_memory(&self) -> bool {
        let stderr = self.stderr.to_lowercase();
        stderr.trim().is_empty()
            || ["memory", "alloc", "heap", "resource"]
                .iter()
                .any(|word| stderr.contains(word))
    }
}

/// Dropping it ends the program and all its children.
pub struct Supervised {
    child: Child,
    has_exited: bool,
    stdout: Capture,
    stderr: Capture,
    _guard: interrupt::Guard,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// The caller had seen enough.
    Dismissed,
}

impl Supervised {
    /// Its standard output is captured, unless it has a pipe for input too and so is being talked to.
    pub fn start(mut command: Command) -> Result<Self> {
        let guard = interrupt::Guard::new();
        interrupt::check()?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().with_context(|| {
            format!("cannot run {}", Path::new(command.get_program()).display())
        })?;
        let mut program = Supervised {
            child,
            has_exited: false,
            stdout: Capture::default(),
            stderr: Capture::default(),
            _guard: guard,
        };
        program.stderr =
            Capture::start(Box::new(program.child.stderr.take().expect("it is piped")))?;
        if program.child.stdin.is_none() {
            program.stdout =
                Capture::start(Box::new(program.child.stdout.take().expect("it is piped")))?;
        }
        Ok(program)
    }

    pub fn pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    pub fn wait(
        &mut self,
        deadline: Option<Instant>,
        mut has_seen_enough: impl FnMut() -> bool,
    ) -> Result<Ending> {
        const LONGEST_PAUSE: Duration = Duration::from_millis(20);
        let mut closed = None;
        loop {
            interrupt::check()?;
            if let Some(status) = self.child.try_wait()? {
                self.has_exited = true;
                return Ok(Ending::Exited(status));
            } else if has_seen_enough() {
                return Ok(Ending::Dismissed);
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Ending::TimedOut);
            }
            // Once its standard error has closed, it is most likely about to exit.
            let pause = if self.stderr.has_ended() {
                closed.get_or_insert_with(Instant::now).elapsed() / 4
            } else {
                LONGEST_PAUSE
            };
            thread::park_timeout(pause.clamp(Duration::from_micros(20), LONGEST_PAUSE));
        }
    }

    /// Ends it, and gives what it wrote.
    pub fn into_streams(mut self) -> Streams {
        self.end();
        let patience = Instant::now() + Duration::from_millis(200);
        Streams {
            stdout: self.stdout.text(patience),
            stderr: self.stderr.text(patience),
        }
    }

    fn end(&mut self) {
        end_family(self.child.id(), self.has_exited);
        let _ = self.child.kill();
        self.has_exited = self.child.wait().is_ok();
    }
}

impl Drop for Supervised {
    fn drop(&mut self) {
        self.end();
    }
}

#[cfg(unix)]
fn end_family(id: u32, has_exited: bool) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // Where the system lists children, those that started a process group of their own are found too.
    let mut family = vec![id];
    let mut next = usize::from(has_exited);
    while let Some(parent) = family.get(next) {
        let threads = std::fs::read_dir(format!("/proc/{parent}/task"))
            .into_iter()
            .flatten()
            .flatten();
        let children: String = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
            .collect();
        family.extend(
            children
                .split_whitespace()
                .filter_map(|child| child.parse::<u32>().ok()),
        );
        next += 1;
    }
    for leader in family.into_iter().filter_map(|id| Pid::from_raw(id as i32)) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn end_family(id: u32, has_exited: bool) {
    if !has_exited {
        let _ = Command::new("taskkill")
            .args(["/T", "/F", "/PID", &id.to_string()])
            .output();
    }
}
