//! Keeping the head and the tail of what a program writes.

use crate::search::parallel::lock;
use crate::text::indented;
use anyhow::Result;
use std::io::Read;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// How much is kept of the head of a stream, and of its tail.
const KEPT_BYTES: usize = 8 << 10;

/// The head and the tail of a stream, as a thread reads it.
#[derive(Clone, Default)]
pub struct Capture(Arc<Mutex<(Vec<u8>, usize)>>);

impl Capture {
    /// The end of the stream wakes the calling thread: it usually means that the program has ended.
    pub fn start(mut stream: Box<dyn Read + Send>) -> Result<Capture> {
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

    pub fn has_ended(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }

    pub fn text(&self, patience: Instant) -> String {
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
    /// The last lines of its standard error, indented.
    pub fn traceback(&self) -> String {
        const MOST_LINES: usize = 25;
        let lines: Vec<String> = self
            .stderr
            .trim_end()
            .lines()
            .map(|line| format!("{line:.1000}\n"))
            .collect();
        indented(&lines[lines.len().saturating_sub(MOST_LINES)..].concat())
    }

    /// The last line of its standard error as `: line`, or nothing.
    pub fn stderr_tail(&self) -> String {
        self.stderr
            .lines()
            .map(str::trim)
            .rfind(|line| !line.is_empty())
            .map_or(String::new(), |line| format!(": {line:.200}"))
    }

    /// Whether it says, as the usual languages do, that it has run out of memory.
    pub fn tells_of_lack_of_memory(&self) -> bool {
        const COMPLAINTS: [&str; 7] = [
            "MemoryError",
            "bad_alloc",
            "memory allocation of",
            "out of memory",
            "Cannot allocate memory",
            "Could not reserve enough space",
            "insufficient memory",
        ];
        COMPLAINTS
            .iter()
            .any(|complaint| self.stderr.contains(complaint))
    }

    /// The last line in which it says that the system refused it something. The kernel does not tell us itself.
    pub fn refusal(&self) -> Option<&str> {
        const COMPLAINTS: [&str; 5] = [
            "Permission denied",
            "Operation not permitted",
            "Read-only file system",
            "PermissionError",
            "AccessDeniedException",
        ];
        let mut lines = self.stdout.lines().chain(self.stderr.lines());
        lines
            .rfind(|line| COMPLAINTS.iter().any(|complaint| line.contains(complaint)))
            .map(str::trim)
    }
}
