//! Counting a search's work against its limits.

use super::limits::{IterationProgress, Lease, Limit, Limits, Progress};
use super::parallel;
use std::time::Instant;

/// Reading the clock costs as much as an expansion, so it is read once in this many generated states.
const CHECK_INTERVAL: usize = 4096;

/// The allocator keeps what a thread has freed for that thread, so each needs about this much to itself.
const BYTES_PER_THREAD: usize = 64 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// States whose successors were produced.
    pub expanded: u64,
    /// Successors, which include the moves back unless the algorithm `skips_moves_back`.
    successors: u64,
    pub(super) skips_moves_back: bool,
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

    /// Adds the work of another search.
    pub fn add(&mut self, other: Counters) {
        self.expanded += other.expanded;
        self.successors += other.generated(!self.skips_moves_back);
        self.roots += other.roots;
    }
}

pub struct Meter<'a> {
    pub limits: Limits<'a>,
    pub counters: Counters,
    /// The search has proven that no solution is shorter than this.
    pub lower_bound: u32,
    until_check: usize,
    lease: Lease,
    iteration: Option<Iteration>,
}

/// An iteration of IDA*, as it was at its beginning.
struct Iteration {
    bound: u32,
    started: Instant,
    expanded_before: u64,
    expected: u64,
}

impl<'a> Meter<'a> {
    pub fn new(limits: Limits<'a>) -> Self {
        Meter {
            limits,
            counters: Counters::default(),
            lower_bound: 0,
            until_check: 0,
            lease: Lease::default(),
            iteration: None,
        }
    }

    /// Counts work, and fails once it has taken too long.
    #[inline]
    pub fn count(&mut self, expanded: usize, generated: usize) -> Result<(), Limit> {
        self.counters.expanded += expanded as u64;
        self.counters.successors += generated as u64;
        if self.counters.expanded > self.limits.max_expanded {
            return Err(Limit::Steps);
        }
        self.spend(expanded + generated)
    }

    /// Allows for the time of making so many states, and looks at the clock when that is due.
    #[inline]
    pub fn spend(&mut self, states: usize) -> Result<(), Limit> {
        if let Some(left) = self.until_check.checked_sub(states + 1) {
            self.until_check = left;
            return Ok(());
        }
        self.until_check = CHECK_INTERVAL;
        self.report()
    }

    fn report(&self) -> Result<(), Limit> {
        let mut progress = Progress::new(self.counters.expanded, "states expanded");
        progress.iteration = self.iteration.as_ref().map(|iteration| IterationProgress {
            bound: iteration.bound,
            time: iteration.started.elapsed(),
            expanded: self.counters.expanded - iteration.expanded_before,
            expected: iteration.expected,
        });
        self.limits.host.show_progress(progress);
        self.limits.check()
    }

    /// Notes that IDA* is about to search within a bound, which is expected to take so many expansions.
    pub fn begin_iteration(&mut self, bound: u32, expected: u64) {
        let expanded_before = self.counters.expanded;
        self.iteration = Some(Iteration {
            bound,
            started: Instant::now(),
            expanded_before,
            expected,
        });
    }

    /// Allows for the time of so many estimates.
    #[inline]
    pub fn spend_on_estimates<S>(&mut self, estimates: usize) -> Result<(), Limit> {
        self.spend(estimates * (CHECK_INTERVAL / estimates_between_checks::<S>()))
    }

    /// Declares what the search is about to hold. Call it before allocating, not after.
    #[inline]
    pub fn reserve_memory(&mut self, bytes: usize) -> Result<(), Limit> {
        self.lease.resize(bytes, &self.limits)
    }

    /// Runs a search on each of the `jobs`, each with a meter of its own, and adds up their work. It returns
    /// how each ended. One that ran short of memory beside the others runs again alone, so the results do
    /// not depend on the threads.
    pub fn side_by_side<T: Clone + Send + Sync>(
        &mut self,
        jobs: &mut [T],
        search: &(dyn Fn(&mut T, &mut Meter) -> Result<(), Limit> + Sync),
    ) -> Vec<Result<(), Limit>> {
        let limits = self.limits;
        let lower_bound = self.lower_bound;
        let attempt = |job: &T| {
            let mut job = job.clone();
            let mut meter = Meter::new(limits);
            meter.lower_bound = lower_bound;
            let ending = search(&mut job, &mut meter);
            (job, ending, meter.counters)
        };
        let threads = limits
            .threads()
            .min(limits.free_bytes() / BYTES_PER_THREAD)
            .max(1);
        let attempts = parallel::map(threads, jobs.len(), &|index| attempt(&jobs[index]));

        let mut endings = Vec::new();
        for (job, (mut done, mut ending, counters)) in jobs.iter_mut().zip(attempts) {
            self.counters.add(counters);
            if threads > 1 && ending.is_err_and(Limit::is_memory) {
                let counters;
                (done, ending, counters) = attempt(job);
                self.counters.add(counters);
            }
            *job = done;
            endings.push(ending);
        }
        endings
    }

    pub fn prove_at_least(&mut self, moves: u32) {
        self.lower_bound = self.lower_bound.max(moves);
    }
}

/// A wide state can hold hundreds of pieces, and one estimate may then take milliseconds.
pub const fn estimates_between_checks<S>() -> usize {
    match size_of::<S>() {
        ..=16 => CHECK_INTERVAL,
        17..=64 => 32,
        _ => 1,
    }
}
