//! Several boards worked on as one. The move generator is written once, over [`Lanes`]: a plain `u64` is
//! one lane, and where the processor has AVX2 a register is four.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// Some `u64`s side by side. An operation with a plain number applies it to every lane.
pub trait Lanes:
    Copy
    + From<u64>
    + BitAnd<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WIDTH: usize;

    /// A lane left over gets zero: a board with no pieces, which has no moves.
    fn load(values: &[u64]) -> Self;

    /// Whether any lane is not zero.
    fn any(self) -> bool;

    /// All ones in the lanes that are zero, and zero in the others.
    fn is_zero(self) -> Self;

    fn without(self, bits: Self) -> Self;

    /// Of numbers below 2^63.
    fn least(self, other: Self) -> Self;

    /// Reverses every group of four bits.
    fn rows_reversed(self) -> Self;

    /// Writes side by side the lanes in which `wanted` is not zero, and says how many. There must be room
    /// for all lanes.
    fn store_where(self, wanted: Self, out: &mut [u64]) -> usize;

    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & (Self::from(0) - self)
    }
}

impl Lanes for u64 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn load(values: &[u64]) -> u64 {
        values[0]
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn is_zero(self) -> u64 {
        u64::from(self == 0).wrapping_neg()
    }

    #[inline(always)]
    fn without(self, bits: u64) -> u64 {
        self & !bits
    }

    #[inline(always)]
    fn least(self, other: u64) -> u64 {
        self.min(other)
    }

    #[inline(always)]
    fn rows_reversed(self) -> u64 {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        const LEFT_HALF: u64 = 0x3333_3333_3333_3333;
        let pairs_swapped = ((self & EVEN_COLUMNS) << 1) | ((self >> 1) & EVEN_COLUMNS);
        ((pairs_swapped & LEFT_HALF) << 2) | ((pairs_swapped >> 2) & LEFT_HALF)
    }

    #[inline(always)]
    fn store_where(self, wanted: u64, out: &mut [u64]) -> usize {
        out[0] = self;
        usize::from(wanted != 0)
    }

    #[inline(always)]
    fn lowest_bit(self) -> u64 {
        self & self.wrapping_neg()
    }
}

/// Work that can be done with any kind of lanes.
pub trait Task {
    /// It must be `#[inline(always)]`, like all that it calls, to be compiled for the lanes' instructions.
    fn run<L: Lanes>(self) -> usize;
}

/// Runs the task with the widest lanes that this processor has.
#[inline(always)]
pub fn run_widest(task: impl Task) -> usize {
    #[cfg(target_arch = "x86_64")]
    let task = match avx2::try_run(task) {
        Ok(result) => return result,
        Err(task) => task,
    };
    task.run::<u64>()
}
