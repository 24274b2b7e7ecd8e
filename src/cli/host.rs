//! What searches get from the system: signals, its limit on memory, scratch files and the cache.

use super::console;
use crate::cache::Cache;
use crate::interrupt;
use crate::search::{Host, Progress, parallel};
use crate::solver::Solvers;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::{Once, OnceLock};
use std::time::Instant;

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
        if let Some((_, hint)) = self
            .hint
            .filter(|&(due, _)| !HINT.is_completed() && Instant::now() >= due)
        {
            HINT.call_once(|| hint().as_deref().into_iter().for_each(console::note));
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
        *ALLOWED.get_or_init(|| allowed_by_ulimit().min(allowed_by_container()))
    }

    fn scratch_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }
}

/// `ulimit -v` counts addresses, of which the allocator reserves many for each thread.
fn allowed_by_ulimit() -> usize {
    const ARENA_BYTES: usize = 64 << 20;
    #[cfg(unix)]
    for resource in [
        rustix::process::Resource::As,
        rustix::process::Resource::Data,
    ] {
        if let Some(limit) = rustix::process::getrlimit(resource).current {
            let limit = usize::try_from(limit).unwrap_or(usize::MAX);
            return limit / 4 * 3 - (ARENA_BYTES * parallel::cores()).min(limit / 4);
        }
    }
    usize::MAX
}

/// The least limit of the process's control group and those above it, less a margin.
fn allowed_by_container() -> usize {
    let mut least = usize::MAX;
    for line in fs::read_to_string("/proc/self/cgroup")
        .unwrap_or_default()
        .lines()
    {
        let (root, file) = match line.split(':').nth(1) {
            Some("") => ("/sys/fs/cgroup", "memory.max"),
            Some("memory") => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => continue,
        };
        for group in Path::new(line.split_once(":/").map_or("", |(_, group)| group)).ancestors() {
            let limit =
                fs::read_to_string(Path::new(root).join(group).join(file)).unwrap_or_default();
            least = least.min(
                limit
                    .trim()
                    .parse()
                    .map_or(usize::MAX, |bytes: usize| bytes / 5 * 4),
            );
        }
    }
    least
}
