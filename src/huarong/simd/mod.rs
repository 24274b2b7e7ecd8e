//! Several boards worked on as one. The move generator is written once, over [`Lanes`]: a plain `u64` is
//! one lane, and A* takes four boards at a time.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

pub use portable::Portable;

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// It is the same on every processor, so that successors come in the same order everywhere.
pub const BATCH_LANES: usize = 4;

/// Some `u64`s side by side. An operation with a plain number applies it to every lane.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// Lanes of the same kind that all hold one value.
    fn splat(self, value: u64) -> Self;

    fn wrapping_sub(self, other: Self) -> Self;

    /// Whether any lane is not zero.
    fn any(self) -> bool;

    /// All ones in the lanes that are zero, and zero in the others.
    fn zero_mask(self) -> Self;

    #[inline(always)]
    fn without(self, bits: Self) -> Self {
        self & (bits ^ self.splat(u64::MAX))
    }

    /// Reverses every group of four bits.
    #[inline(always)]
    fn rows_reversed(self) -> Self {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        const LEFT_HALF: u64 = 0x3333_3333_3333_3333;
        let pairs_swapped = ((self & EVEN_COLUMNS) << 1) | ((self >> 1) & EVEN_COLUMNS);
        ((pairs_swapped & LEFT_HALF) << 2) | ((pairs_swapped >> 2) & LEFT_HALF)
    }

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.splat(0).wrapping_sub(self)
    }
}

/// The lanes in which A* expands its batches.
pub trait FourLanes: Lanes {
    /// Lanes of the same kind that hold these values.
    fn load(self, values: [u64; BATCH_LANES]) -> Self;

    /// The lesser in each lane, of numbers below 2^63.
    fn least(self, other: Self) -> Self;

    /// Writes side by side the lanes in which `wanted` is not zero, and says how many.
    fn store_where(self, wanted: Self, out: &mut [u64; BATCH_LANES]) -> usize;
}

impl Lanes for u64 {
    #[inline(always)]
    fn splat(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn wrapping_sub(self, other: u64) -> u64 {
        u64::wrapping_sub(self, other)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn zero_mask(self) -> u64 {
        if self == 0 { u64::MAX } else { 0 }
    }
}

/// Work that can be done with any kind of four lanes.
pub trait Task {
    /// It must be `#[inline(always)]`, like all that it calls, to be compiled for the lanes' instructions.
    fn run<L: FourLanes>(self, zero: L) -> usize;
}

/// Runs the task with the fastest lanes that this processor has.
#[inline(always)]
pub fn run_fastest(task: impl Task) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(processor) = pulp::x86::V3::try_new() {
        return avx2::run(processor, task);
    }
    task.run(Portable::default())
}
