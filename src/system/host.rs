//! What searches get from the system: signals, its limit on memory, scratch files and the cache.

use super::cache::Cache;
use super::{console, interrupt, memory};
use crate::search::{Host, Limits, Progress};
use crate::solver::Solvers;
use std::fs::File;
use std::io;
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

pub static CACHE: Cache = Cache {
    warn: console::warn,
};

pub fn solvers() -> Solvers {
    Solvers::new(&CACHE)
}

pub struct System<'a> {
    /// Progress and notes would scribble over a board that is being played.
    pub is_quiet: bool,
    /// Something to say if the work is still going at that time. A command says it once.
    pub hint: Option<(Instant, &'a (dyn Fn() -> Option<String> + Sync))>,
}

impl System<'_> {
    pub const PLAIN: System<'static> = System {
        is_quiet: false,
        hint: None,
    };
}

impl Host for System<'_> {
    fn show_progress(&self, progress: Progress) {
        static HINT: Once = Once::new();
        if let Some((due, hint)) = self.hint
            && !HINT.is_completed()
            && Instant::now() >= due
        {
            HINT.call_once(|| {
                if let Some(text) = hint() {
                    console::note(&text);
                }
            });
        }
        if !self.is_quiet {
            console::show_progress(progress);
        }
    }

    fn note(&self, message: &str) {
        if !self.is_quiet {
            console::note(message);
        }
    }

    fn is_interrupted(&self) -> bool {
        interrupt::check().is_err()
    }

    fn allowed_bytes(&self) -> usize {
        static ALLOWED: OnceLock<usize> = OnceLock::new();
        *ALLOWED.get_or_init(memory::allowed_bytes)
    }

    fn allowed_threads(&self) -> usize {
        static ALLOWED: OnceLock<usize> = OnceLock::new();
        *ALLOWED.get_or_init(memory::allowed_threads)
    }

    fn scratch_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }
}

/// What the user allows a search. Its time begins to run at [`Budget::start`].
#[derive(Clone, Copy, Default)]
pub struct Budget {
    pub time: Option<Duration>,
    pub bytes: Option<usize>,
    pub threads: Option<usize>,
}

impl Budget {
    /// For a verb that has a time limit of its own unless one is given.
    pub fn or_seconds(self, default: u64) -> Self {
        Budget {
            time: self.time.or(Some(Duration::from_secs(default))),
            ..self
        }
    }

    pub fn start(&self) -> Limits<'static> {
        const DEFAULT_BYTES: u64 = 4 << 30;
        Limits {
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            max_bytes: self
                .bytes
                .unwrap_or(DEFAULT_BYTES.try_into().unwrap_or(usize::MAX)),
            threads: self.threads,
            host: &System::PLAIN,
            ..Limits::default()
        }
    }

    /// For judging a program's output. The time limit is the program's, and a run that has ended is judged
    /// even after a signal.
    pub fn for_judging(&self) -> Limits<'static> {
        let limits = self.start();
        Limits {
            deadline: None,
            threads: Some(limits.threads()),
            host: &(),
            ..limits
        }
    }
}
