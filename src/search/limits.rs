//! The limits on a search: time, memory and threads.

use std::fs::File;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fmt, io};
use strum_macros::IntoStaticStr;

/// What the program's code, stacks and buffers take before any search starts.
const PROCESS_BYTES: usize = 3 << 20;
/// Asking the system how much memory it allows takes time, so we ask only once this much is in use.
const SMALL_BYTES: usize = 8 << 20;

/// Coarse steps keep the threads off the shared counter.
const LEASE_STEP_BYTES: usize = 64 << 10;
/// No allocation can be larger, and a larger request is refused as this one would be.
const LARGEST_LEASE: usize = isize::MAX as usize;

/// The bytes that all searches and tables hold: the memory limit is for the whole process.
static LEASED_BYTES: AtomicUsize = AtomicUsize::new(PROCESS_BYTES);

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Limit {
    #[strum(serialize = "time limit")]
    Time,
    #[strum(serialize = "memory limit")]
    Memory,
    /// The system allows less memory than the user does.
    #[strum(serialize = "the system's memory limit")]
    SystemMemory,
    /// The scratch file could not be written.
    #[strum(serialize = "no room for the scratch file")]
    Disk,
    #[strum(serialize = "step limit")]
    Steps,
    /// IDA* would recurse too deeply.
    #[strum(serialize = "depth limit")]
    Depth,
    /// A signal came, or nobody is reading the results any more.
    Interrupted,
}

impl Limit {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_memory(self) -> bool {
        matches!(self, Limit::Memory | Limit::SystemMemory)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Limit::Disk | Limit::Interrupted => f.write_str(self.name()),
            Limit::Time | Limit::Memory | Limit::SystemMemory | Limit::Steps | Limit::Depth => {
                write!(f, "{} reached", self.name())
            }
        }
    }
}

impl std::error::Error for Limit {}

/// A sign of life from long work: so many of something are done.
#[derive(Clone, Copy)]
pub struct Progress {
    pub done: u64,
    pub total: Option<u64>,
    pub unit: &'static str,
    pub iteration: Option<IterationProgress>,
}

/// How far IDA* has come with one bound.
#[derive(Clone, Copy)]
pub struct IterationProgress {
    /// In moves.
    pub bound: u32,
    pub time: Duration,
    pub expanded: u64,
    /// About how many expansions the whole iteration takes, unless it finds a solution.
    pub expected: u64,
}

impl Progress {
    pub fn of_total(done: u64, total: u64, unit: &'static str) -> Self {
        Progress {
            total: Some(total),
            ..Progress::new(done, unit)
        }
    }

    pub fn new(done: u64, unit: &'static str) -> Self {
        Progress {
            done,
            total: None,
            unit,
            iteration: None,
        }
    }
}

/// All that a search needs from the world outside. By default there is nothing there.
pub trait Host: Sync {
    fn show_progress(&self, _progress: Progress) {}

    fn note(&self, _message: &str) {}

    fn is_interrupted(&self) -> bool {
        false
    }

    /// The memory that the system allows the process's tables.
    fn allowed_bytes(&self) -> usize {
        usize::MAX
    }

    /// The threads that the system has memory for.
    fn allowed_threads(&self) -> usize {
        usize::MAX
    }

    /// A file that is gone once it is closed.
    fn scratch_file(&self) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

impl Host for () {}

#[derive(Clone, Copy)]
pub struct Limits<'a> {
    pub deadline: Option<Instant>,
    pub max_bytes: usize,
    pub max_expanded: u64,
    /// Beyond so many expansions, a better heuristic is worth getting. IDA* ends as soon as it foresees passing them.
    pub worth_better_heuristic: u64,
    /// `None` means all cores. Counting them takes system calls, so they are counted only when work is split.
    pub threads: Option<usize>,
    pub host: &'a dyn Host,
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Limits {
            deadline: None,
            max_bytes: usize::MAX,
            max_expanded: u64::MAX,
            worth_better_heuristic: u64::MAX,
            threads: None,
            host: &(),
        }
    }
}

impl Limits<'_> {
    pub fn threads(&self) -> usize {
        let wanted = self.threads.unwrap_or_else(super::parallel::cores);
        wanted.min(self.host.allowed_threads())
    }

    /// Fails once the work must stop.
    pub fn check(&self) -> Result<(), Limit> {
        if self.host.is_interrupted() {
            return Err(Limit::Interrupted);
        }
        if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Limit::Time);
        }
        Ok(())
    }

    /// Reports progress, and fails once the work must stop.
    pub fn tick(&self, done: u64, unit: &'static str) -> Result<(), Limit> {
        self.host.show_progress(Progress::new(done, unit));
        self.check()
    }

    /// The memory that could still be leased.
    pub fn free_bytes(&self) -> usize {
        self.max_bytes
            .min(self.host.allowed_bytes())
            .saturating_sub(LEASED_BYTES.load(Relaxed))
    }

    /// Sets memory aside until the lease is dropped.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = Lease::default();
        lease.resize(bytes, self)?;
        Ok(lease)
    }
}

/// A share of the process's memory.
#[derive(Default)]
pub struct Lease(usize);

impl Lease {
    /// Declares what its owner is about to hold. Call it before allocating, not after.
    #[inline]
    pub fn resize(&mut self, bytes: usize, limits: &Limits) -> Result<(), Limit> {
        let bytes = bytes.min(LARGEST_LEASE).next_multiple_of(LEASE_STEP_BYTES);
        if bytes == self.0 {
            Ok(())
        } else {
            self.change_to(bytes, limits)
        }
    }

    fn change_to(&mut self, bytes: usize, limits: &Limits) -> Result<(), Limit> {
        if bytes < self.0 {
            LEASED_BYTES.fetch_sub(self.0 - bytes, Relaxed);
            self.0 = bytes;
            return Ok(());
        }
        let more = bytes - self.0;
        let mut limit = Limit::Memory;
        let added = LEASED_BYTES.fetch_update(Relaxed, Relaxed, |leased| {
            let total = leased.checked_add(more)?;
            if total > limits.max_bytes {
                return None;
            }
            if total > SMALL_BYTES && total > limits.host.allowed_bytes() {
                limit = Limit::SystemMemory;
                return None;
            }
            Some(total)
        });
        added.map_err(|_| limit)?;
        self.0 = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        LEASED_BYTES.fetch_sub(self.0, Relaxed);
    }
}

/// The most that a hash table of `Entry`s takes on its way to holding `len` of them.
/// While it grows, the old table and the new one both exist.
pub fn table_bytes<Entry>(capacity: usize, len: usize) -> usize {
    // The table is at most seven eighths full, and has a control byte for each slot.
    let slots = |entries: usize| (entries * 8 / 7).next_power_of_two();
    let grown = if len > capacity {
        slots(len).max(2 * slots(capacity))
    } else {
        0
    };
    (slots(capacity) + grown) * (size_of::<Entry>() + 1)
}

/// The most that a list takes once it has room for `more` items.
pub fn list_bytes<T>(list: &Vec<T>, more: usize) -> usize {
    let len = list.len() + more;
    let capacity = if len > list.capacity() {
        len.max(2 * list.capacity())
    } else {
        list.capacity()
    };
    capacity * size_of::<T>()
}
