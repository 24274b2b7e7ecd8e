//! Four lanes in an AVX2 register.

use super::{BATCH_LANES, FourLanes, Lanes, Task};
use pulp::cast;
use pulp::x86::V3;
use std::arch::x86_64::__m256i;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

#[derive(Clone, Copy)]
struct Register {
    /// `pulp`'s proof that the processor has the instructions. It takes no room.
    processor: V3,
    bits: __m256i,
}

pub fn run(processor: V3, task: impl Task) -> usize {
    let zero = Register {
        processor,
        bits: cast([0u64; BATCH_LANES]),
    };
    processor.vectorize(
        #[inline(always)]
        || task.run(zero),
    )
}

impl Register {
    #[inline(always)]
    fn with(self, bits: __m256i) -> Register {
        Register { bits, ..self }
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident => $intrinsic:ident,)*) => {$(
        impl $operator for Register {
            type Output = Register;

            #[inline(always)]
            fn $method(self, other: Register) -> Register {
                self.with(self.processor.avx2.$intrinsic(self.bits, other.bits))
            }
        }
    )*};
}

macro_rules! with_a_number {
    ($($operator:ident::$method:ident($type:ty) => $intrinsic:ident,)*) => {$(
        impl $operator<$type> for Register {
            type Output = Register;

            #[inline(always)]
            fn $method(self, number: $type) -> Register {
                let other = self.splat(number.into());
                self.with(self.processor.avx2.$intrinsic(self.bits, other.bits))
            }
        }
    )*};
}

lane_by_lane! {
    BitAnd::bitand => _mm256_and_si256,
    BitOr::bitor => _mm256_or_si256,
    BitXor::bitxor => _mm256_xor_si256,
}

with_a_number! {
    BitAnd::bitand(u64) => _mm256_and_si256,
    Shl::shl(u32) => _mm256_sllv_epi64,
    Shr::shr(u32) => _mm256_srlv_epi64,
}

impl Lanes for Register {
    #[inline(always)]
    fn splat(self, value: u64) -> Register {
        self.load([value; BATCH_LANES])
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Register) -> Register {
        self.with(self.processor.avx2._mm256_sub_epi64(self.bits, other.bits))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.processor.avx._mm256_testz_si256(self.bits, self.bits) == 0
    }

    #[inline(always)]
    fn zero_mask(self) -> Register {
        self.with(
            self.processor
                .avx2
                ._mm256_cmpeq_epi64(self.bits, self.splat(0).bits),
        )
    }

    /// Looks up the low half of every byte in one table, and the high half in another.
    #[inline(always)]
    fn rows_reversed(self) -> Register {
        const LOW_HALVES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        /// Byte n is n with its four bits reversed.
        const REVERSED: [u64; 2] = [0x0E06_0A02_0C04_0800, 0x0F07_0B03_0D05_0901];
        let avx2 = self.processor.avx2;
        let table = self.load([REVERSED[0], REVERSED[1], REVERSED[0], REVERSED[1]]);
        let low = avx2._mm256_shuffle_epi8(table.bits, (self & LOW_HALVES).bits);
        let high = avx2._mm256_shuffle_epi8((table << 4).bits, ((self >> 4) & LOW_HALVES).bits);
        self.with(low) | self.with(high)
    }
}

/// For each set of lanes to leave out, the 32-bit halves that bring the others to the front.
static GATHERINGS: [[u64; BATCH_LANES]; 16] = {
    let mut table = [[0; BATCH_LANES]; 16];
    let mut left_out = 0;
    while left_out < 16 {
        let mut lane = 0;
        let mut place = 0;
        while lane < BATCH_LANES as u64 {
            table[left_out][place] = ((2 * lane + 1) << 32) | (2 * lane);
            if (left_out >> lane) & 1 == 0 {
                place += 1;
            }
            lane += 1;
        }
        left_out += 1;
    }
    table
};

impl FourLanes for Register {
    #[inline(always)]
    fn load(self, values: [u64; BATCH_LANES]) -> Register {
        self.with(cast(values))
    }

    #[inline(always)]
    fn least(self, other: Register) -> Register {
        let avx2 = self.processor.avx2;
        let is_greater = avx2._mm256_cmpgt_epi64(self.bits, other.bits);
        self.with(avx2._mm256_blendv_epi8(self.bits, other.bits, is_greater))
    }

    #[inline(always)]
    fn store_where(self, wanted: Register, out: &mut [u64; BATCH_LANES]) -> usize {
        let V3 { avx, avx2, .. } = self.processor;
        let left_out = avx._mm256_movemask_pd(cast(wanted.zero_mask().bits)) as usize % 16;
        *out = cast(avx2._mm256_permutevar8x32_epi32(self.bits, cast(GATHERINGS[left_out])));
        BATCH_LANES - left_out.count_ones() as usize
    }
}
