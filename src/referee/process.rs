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

/// How much of the end of its standard error is kept.
const STDERR_TAIL_BYTES: usize = 2048;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone)]
pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// Splits words and quotes as a POSIX shell would, and expands nothing.
    pub fn parse(text: &str) -> Result<Self, String> {
        // On Windows a backslash is part of a path.
        let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_string() };
        let words = shlex::split(&text).ok_or("a quote is not closed")?;
        if words.is_empty() { Err("the command is empty".into()) } else { Ok(CommandLine(words)) }
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// Whether the program is named by a path from the folder that it runs in.
    pub fn is_local(&self) -> bool {
        let program = Path::new(&self.0[0]);
        program.is_relative() && program.components().count() > 1
    }

    pub fn command(&self, folder: Option<&Path>) -> Command {
        let mut command = match folder.filter(|_| self.is_local()) {
            Some(folder) => Command::new(folder.join(&self.0[0])),
            None => Command::new(&self.0[0]),
        };
        command.args(&self.0[1..]).stdin(Stdio::null()).stdout(Stdio::null());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        command
    }
}

/// Dropping it ends the program and all its children.
pub struct Supervised {
    child: Child,
    has_exited: bool,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    _guard: interrupt::Guard,
}

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// The caller had seen enough.
    Dismissed,
}

impl Supervised {
    pub fn start(mut command: Command) -> Result<Self> {
        let guard = interrupt::Guard::new();
        interrupt::check()?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let spawned = command.stderr(Stdio::piped()).spawn();
        let mut child =
            spawned.with_context(|| format!("cannot run {}", Path::new(command.get_program()).display()))?;
        let mut stderr = child.stderr.take().expect("it is piped");
        let stderr_tail = Arc::new(Mutex::new(Vec::new()));
        let kept = stderr_tail.clone();
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = stderr.read(&mut buffer) {
                let mut kept = lock(&kept);
                kept.extend_from_slice(&buffer[..length]);
                let excess = kept.len().saturating_sub(STDERR_TAIL_BYTES);
                kept.drain(..excess);
            }
        });
        Ok(Supervised { child, has_exited: false, stderr_tail, _guard: guard })
    }

    pub fn pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    pub fn wait(
        &mut self,
        deadline: Option<Instant>,
        mut has_seen_enough: impl FnMut() -> bool,
    ) -> Result<Ending> {
        let started = Instant::now();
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
            thread::sleep(
                (started.elapsed() / 20).clamp(Duration::from_micros(200), Duration::from_millis(20)),
            );
        }
    }

    /// Ends it, and returns the last line of its standard error as `: line`, or nothing.
    pub fn stderr_tail(mut self) -> String {
        self.end();
        let ended = Instant::now();
        while Arc::strong_count(&self.stderr_tail) > 1 && ended.elapsed() < Duration::from_millis(200) {
            thread::sleep(Duration::from_micros(100));
        }
        let bytes = lock(&self.stderr_tail).clone();
        let text = String::from_utf8_lossy(&bytes);
        text.lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty())
            .map_or(String::new(), |line| format!(": {line:.200}"))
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
        let threads = std::fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
        let children: String = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
            .collect();
        family.extend(children.split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
        next += 1;
    }
    for leader in family.into_iter().filter_map(|id| Pid::from_raw(id as i32)) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn end_family(id: u32, has_exited: bool) {
    if !has_exited {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
    }
}
