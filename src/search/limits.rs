//! The limits on a search, and the meter that counts its work against them.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// What the program's code, stacks and buffers take before any search starts.
const PROCESS_BYTES: usize = 3 << 20;
/// Reading the clock costs as much as an expansion, so it is read once in this many generated states.
const CLOCK_INTERVAL: u64 = 4096;

/// The bytes that all searches and tables hold: the memory limit is for the whole process.
static LEASED_BYTES: AtomicUsize = AtomicUsize::new(PROCESS_BYTES);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Steps,
    /// IDA* would recurse too deeply.
    Depth,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "time limit",
            Limit::Memory => "memory limit",
            Limit::Steps => "step limit",
            Limit::Depth => "depth limit",
        })
    }
}

impl std::error::Error for Limit {}

/// A sign of life from long work: so many of something are done.
pub struct Progress {
    pub done: u64,
    pub of_what: &'static str,
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub deadline: Option<Instant>,
    pub max_bytes: usize,
    pub max_expanded: u64,
    /// `None` means all cores. Counting them takes system calls, so it waits until work is split.
    pub threads: Option<usize>,
    pub progress: fn(Progress),
}

impl Default for Budget {
    fn default() -> Self {
        Budget {
            deadline: None,
            max_bytes: usize::MAX,
            max_expanded: u64::MAX,
            threads: None,
            progress: |_| {},
        }
    }
}

impl Budget {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(super::parallel::cores)
    }

    /// Reports progress, and fails once the time is up.
    pub fn tick(&self, done: u64, of_what: &'static str) -> Result<(), Limit> {
        (self.progress)(Progress { done, of_what });
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// Sets memory aside until the lease is dropped.
    pub fn lease(&self, bytes: usize) -> Result<Lease, Limit> {
        let mut lease = Lease(0);
        lease.resize(bytes, self.max_bytes)?;
        Ok(lease)
    }
}

/// A share of the process's memory.
pub struct Lease(usize);

impl Lease {
    fn resize(&mut self, bytes: usize, max_bytes: usize) -> Result<(), Limit> {
        let swap = |total: usize| {
            (total - self.0).checked_add(bytes).filter(|&new| new <= max_bytes || bytes < self.0)
        };
        LEASED_BYTES.fetch_update(Relaxed, Relaxed, swap).map_err(|_| Limit::Memory)?;
        self.0 = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        LEASED_BYTES.fetch_sub(self.0, Relaxed);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// States whose successors were produced.
    pub expanded: u64,
    /// Successors, which include the moves back unless the algorithm `skips_moves_back`.
    successors: u64,
    skips_moves_back: bool,
    /// The expansions of states that no move led to, so that they have no move back.
    pub(super) roots: u64,
}

impl Counters {
    pub fn generated(&self, with_moves_back: bool) -> u64 {
        let moves_back = self.expanded.saturating_sub(self.roots);
        match (self.skips_moves_back, with_moves_back) {
            (true, true) => self.successors + moves_back,
            (false, false) => self.successors.saturating_sub(moves_back),
            _ => self.successors,
        }
    }
}

pub struct Meter {
    pub budget: Budget,
    pub counters: Counters,
    next_clock_reading: u64,
    lease: Lease,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Meter { budget, counters: Counters::default(), next_clock_reading: 0, lease: Lease(0) }
    }

    /// Counts work, and fails once it has taken too long.
    pub fn count(&mut self, expanded: usize, generated: usize) -> Result<(), Limit> {
        self.counters.expanded += expanded as u64;
        self.counters.successors += generated as u64;
        if self.counters.expanded > self.budget.max_expanded {
            return Err(Limit::Steps);
        }
        if self.counters.successors < self.next_clock_reading {
            return Ok(());
        }
        self.next_clock_reading = self.counters.successors + CLOCK_INTERVAL;
        self.budget.tick(self.counters.expanded, "states expanded")
    }

    /// The same, for an algorithm that never produces the move back.
    pub fn count_onward(&mut self, expanded: usize, generated: usize) -> Result<(), Limit> {
        self.counters.skips_moves_back = true;
        self.count(expanded, generated)
    }

    /// Declares what the search is about to hold. Call it before allocating, not after.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        // Coarse steps keep the threads off the shared counter.
        let bytes = bytes.next_multiple_of(1 << 16);
        if bytes == self.lease.0 { Ok(()) } else { self.lease.resize(bytes, self.budget.max_bytes) }
    }
}

/// The most that a hash table of `Entry`s takes on its way to holding `len` of them.
/// While it grows, the old table and the new one both exist.
pub(super) fn table_bytes<Entry>(capacity: usize, len: usize) -> usize {
    let slots = |entries: usize| (entries * 8 / 7).next_power_of_two();
    let grown = if len > capacity { slots(len).max(2 * slots(capacity)) } else { 0 };
    (slots(capacity) + grown) * (size_of::<Entry>() + 1)
}

/// How many nodes to expand between two looks at the limits: fewer when states are large.
pub(super) fn nodes_in<S>(bytes: usize) -> usize {
    (bytes / size_of::<super::Node<S>>()).max(1)
}
