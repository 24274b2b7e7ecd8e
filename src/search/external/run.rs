//! Lists of states sorted by the top bits of their hash, so that each part of a bucket can be taken alone.

use crate::search::parallel::lock;
use crate::search::{Lease, Limit, Limits, State};
use std::ops::Range;
use std::sync::Mutex;

/// There are at most 2^this parts.
pub const PART_BITS: u32 = 11;
/// A run is sorted inside the processor's cache.
const LONGEST_RUN_BYTES: usize = 1 << 20;
/// Every thread has some runs half filled, so each must be a small part of the memory.
const FEWEST_RUNS: usize = 256;
/// With fewer, the index of a run's parts would outweigh its states.
const STATES_PER_PART: usize = 16;

#[inline]
pub fn part_of<S: State>(state: S, bits: u32) -> usize {
    (state.mixed() >> 1 >> (63 - bits)) as usize
}

pub struct Run<S> {
    pub states: Vec<S>,
    /// It is sorted by so many bits.
    pub bits: u32,
    /// Where each part from `first_part` on begins, and where the last ends.
    first_part: usize,
    starts: Vec<u32>,
}

impl<S: State> Run<S> {
    /// Appends the states of one of 2^`bits` parts.
    #[inline]
    pub fn append_part(&self, bits: u32, part: usize, out: &mut Vec<S>) {
        let states = self.around(bits, part);
        if self.bits >= bits {
            out.extend_from_slice(states);
        } else {
            out.extend(states.iter().filter(|&&state| part_of(state, bits) == part));
        }
    }

    /// The states of one of 2^`bits` parts, and some others if the run is sorted by fewer bits.
    #[inline]
    fn around(&self, bits: u32, part: usize) -> &[S] {
        let start = |own_part: usize| {
            self.starts[own_part
                .saturating_sub(self.first_part)
                .min(self.starts.len() - 1)] as usize
        };
        &self.states[start((part << self.bits) >> bits)
            ..start(((part + 1) << self.bits).div_ceil(1 << bits))]
    }

    fn bytes(&self) -> usize {
        self.states.capacity() * size_of::<S>() + size_of_val(self.starts.as_slice())
    }
}

/// Makes runs, and accounts for their memory.
pub struct Store<'a, S> {
    /// The length of a full run. Their lists are used again: fresh pages would cost more than the sorting.
    pub run_len: usize,
    memory: Mutex<Memory<S>>,
    limits: Limits<'a>,
}

struct Memory<S> {
    spare: Vec<Vec<S>>,
    bytes_in_use: usize,
    lease: Lease,
}

impl<'a, S: State> Store<'a, S> {
    pub fn new(memory: usize, limits: Limits<'a>) -> Self {
        let run_len = ((memory / FEWEST_RUNS).min(LONGEST_RUN_BYTES) / size_of::<S>()).max(4);
        Store {
            run_len,
            memory: Mutex::new(Memory {
                spare: Vec::new(),
                bytes_in_use: 0,
                lease: Lease::default(),
            }),
            limits,
        }
    }

    pub fn run_bytes(&self) -> usize {
        self.run_len * size_of::<S>()
    }

    pub fn bytes_in_use(&self) -> usize {
        lock(&self.memory).bytes_in_use
    }

    /// A counting sort.
    pub fn sorted(&self, states: &[S]) -> Result<Run<S>, Limit> {
        let bits = (states.len() / STATES_PER_PART)
            .next_power_of_two()
            .ilog2()
            .min(PART_BITS);
        let parts: Vec<u16> = states
            .iter()
            .map(|&state| part_of(state, bits) as u16)
            .collect();
        let mut starts = vec![0u32; (1 << bits) + 2];
        for &part in &parts {
            starts[usize::from(part) + 2] += 1;
        }
        for part in 2..starts.len() {
            starts[part] += starts[part - 1];
        }
        let spare = if states.len() == self.run_len {
            lock(&self.memory).spare.pop()
        } else {
            None
        };
        // Filling the list in order brings it into the cache, so the scattered stores below do not wait.
        let mut sorted = spare.unwrap_or_else(|| Vec::with_capacity(states.len()));
        sorted.clear();
        sorted.resize(states.len(), S::ZERO);
        for (&state, &part) in states.iter().zip(&parts) {
            let next = &mut starts[usize::from(part) + 1];
            sorted[*next as usize] = state;
            *next += 1;
        }
        starts.pop();
        self.account_for(Run {
            states: sorted,
            bits,
            first_part: 0,
            starts,
        })
    }

    /// A run of some of 2^`bits` parts, each of which `fill` appends.
    pub fn of_parts(
        &self,
        bits: u32,
        parts: Range<usize>,
        fill: &mut dyn FnMut(usize, &mut Vec<S>),
    ) -> Result<Run<S>, Limit> {
        let mut run = Run {
            states: Vec::new(),
            bits,
            first_part: parts.start,
            starts: vec![0],
        };
        for part in parts {
            fill(part, &mut run.states);
            run.starts.push(run.states.len() as u32);
        }
        run.states.shrink_to_fit();
        self.account_for(run)
    }

    fn account_for(&self, run: Run<S>) -> Result<Run<S>, Limit> {
        let memory = &mut *lock(&self.memory);
        memory.bytes_in_use += run.bytes();
        // The allocator cannot use every gap between runs of unlike lengths.
        while let Err(limit) = memory.lease.resize(
            memory.bytes_in_use / 8 * 9 + memory.spare.len() * self.run_bytes(),
            &self.limits,
        ) {
            memory.spare.pop().ok_or(limit)?;
        }
        Ok(run)
    }

    pub fn recycle(&self, runs: Vec<Run<S>>) {
        let mut memory = lock(&self.memory);
        for run in runs {
            memory.bytes_in_use -= run.bytes();
            if run.states.len() == self.run_len {
                memory.spare.push(run.states);
            }
        }
    }
}
