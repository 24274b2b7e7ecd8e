//! Four lanes in an AVX2 register. `docs/performance.md` has the gain that this `unsafe` code brings.

#![allow(unsafe_code)]
use super::{Lanes, Task};
use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

/// Gives the task back if the processor lacks the instructions.
#[inline(always)]
pub fn try_run<T: Task>(task: T) -> Result<usize, T> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn run(task: impl Task) -> usize {
        task.run::<Four>()
    }

    let has_bit_tricks = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
    if !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") && has_bit_tricks) {
        return Err(task);
    }
    // SAFETY: the processor has every feature that `run` is compiled for.
    Ok(unsafe { run(task) })
}

#[derive(Clone, Copy)]
struct Four(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `Four` is private, and only `try_run` hands it to a task, after it has found AVX2.
        unsafe { $intrinsics }
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident($right:ident: $type:ty) $intrinsic:ident($operand:expr);)*) => {$(
        impl $operator<$type> for Four {
            type Output = Four;

            #[inline(always)]
            fn $method(self, $right: $type) -> Four {
                Four(avx2!($intrinsic(self.0, $operand)))
            }
        }
    )*};
}

operators! {
    BitAnd bitand(other: Four) _mm256_and_si256(other.0);
    BitAnd bitand(mask: u64) _mm256_and_si256(Four::from(mask).0);
    BitOr bitor(other: Four) _mm256_or_si256(other.0);
    BitXor bitxor(other: Four) _mm256_xor_si256(other.0);
    Sub sub(other: Four) _mm256_sub_epi64(other.0);
    Shl shl(bits: u32) _mm256_sllv_epi64(Four::from(u64::from(bits)).0);
    Shr shr(bits: u32) _mm256_srlv_epi64(Four::from(u64::from(bits)).0);
}

impl From<u64> for Four {
    #[inline(always)]
    fn from(value: u64) -> Four {
        Four(avx2!(_mm256_set1_epi64x(value as i64)))
    }
}

/// For each set of lanes to leave out, the 32-bit halves that bring the others to the front.
static GATHERINGS: [[u64; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut left_out = 0;
    while left_out < 16 {
        let (mut lane, mut place) = (0, 0);
        while lane < 4 {
            table[left_out][place] = ((2 * lane + 1) << 32) | (2 * lane);
            place += 1 - ((left_out >> lane) & 1);
            lane += 1;
        }
        left_out += 1;
    }
    table
};

impl Lanes for Four {
    const WIDTH: usize = 4;

    #[inline(always)]
    fn load(values: &[u64]) -> Four {
        let [a, b, c, d] = match *values {
            [a, b, c, d] => [a, b, c, d],
            [a, b, c] => [a, b, c, 0],
            [a, b] => [a, b, 0, 0],
            _ => [values[0], 0, 0, 0],
        };
        Four(avx2!(_mm256_setr_epi64x(
            a as i64, b as i64, c as i64, d as i64
        )))
    }

    #[inline(always)]
    fn any(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn is_zero(self) -> Four {
        Four(avx2!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
    }

    #[inline(always)]
    fn without(self, bits: Four) -> Four {
        Four(avx2!(_mm256_andnot_si256(bits.0, self.0)))
    }

    #[inline(always)]
    fn least(self, other: Four) -> Four {
        Four(avx2!(_mm256_blendv_epi8(
            self.0,
            other.0,
            _mm256_cmpgt_epi64(self.0, other.0)
        )))
    }

    #[inline(always)]
    fn rows_reversed(self) -> Four {
        const LOW_ROWS: u64 = 0x0F0F_0F0F_0F0F_0F0F;
        // Byte n of the table is n with its four bits reversed.
        let (low_bytes, high_bytes) = (0x0E06_0A02_0C04_0800, 0x0F07_0B03_0D05_0901);
        let table = Four::load(&[low_bytes, high_bytes, low_bytes, high_bytes]);
        let low = Four(avx2!(_mm256_shuffle_epi8(table.0, (self & LOW_ROWS).0)));
        low | Four(avx2!(_mm256_shuffle_epi8(
            (table << 4).0,
            ((self >> 4) & LOW_ROWS).0
        )))
    }

    #[inline(always)]
    fn store_where(self, wanted: Four, out: &mut [u64]) -> usize {
        let left_out =
            avx2!(_mm256_movemask_pd(_mm256_castsi256_pd(wanted.is_zero().0))) as usize % 16;
        let gathering = Four::load(&GATHERINGS[left_out]);
        let gathered = avx2!(_mm256_permutevar8x32_epi32(self.0, gathering.0));
        // `copy_from_slice` would be a call. SAFETY: both types are 32 bytes of plain data.
        [out[0], out[1], out[2], out[3]] =
            unsafe { std::mem::transmute::<__m256i, [u64; 4]>(gathered) };
        4 - left_out.count_ones() as usize
    }
}
