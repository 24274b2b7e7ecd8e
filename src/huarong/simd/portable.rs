//! Four lanes as an array, for any processor. The compiler may put them in whatever vectors it has.

use super::{BATCH_LANES, FourLanes, Lanes};
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

#[derive(Clone, Copy, Default)]
pub struct Portable([u64; BATCH_LANES]);

impl Portable {
    #[inline(always)]
    fn combine(self, other: Portable, operation: impl Fn(u64, u64) -> u64) -> Portable {
        Portable(std::array::from_fn(|lane| {
            operation(self.0[lane], other.0[lane])
        }))
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Portable;

            #[inline(always)]
            fn $method(self, other: Portable) -> Portable {
                self.combine(other, u64::$method)
            }
        }
    )*};
}

macro_rules! with_a_number {
    ($($operator:ident::$method:ident($type:ty)),*) => {$(
        impl $operator<$type> for Portable {
            type Output = Portable;

            #[inline(always)]
            fn $method(self, number: $type) -> Portable {
                Portable(self.0.map(|lane| lane.$method(number)))
            }
        }
    )*};
}

lane_by_lane!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
with_a_number!(BitAnd::bitand(u64), Shl::shl(u32), Shr::shr(u32));

impl Lanes for Portable {
    #[inline(always)]
    fn splat(self, value: u64) -> Portable {
        Portable([value; BATCH_LANES])
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Portable) -> Portable {
        self.combine(other, u64::wrapping_sub)
    }

    #[inline(always)]
    fn any(self) -> bool {
        (self.0[0] | self.0[1] | self.0[2] | self.0[3]) != 0
    }

    #[inline(always)]
    fn zero_mask(self) -> Portable {
        Portable(self.0.map(u64::zero_mask))
    }
}

impl FourLanes for Portable {
    #[inline(always)]
    fn load(self, values: [u64; BATCH_LANES]) -> Portable {
        Portable(values)
    }

    #[inline(always)]
    fn least(self, other: Portable) -> Portable {
        self.combine(other, u64::min)
    }

    #[inline(always)]
    fn store_where(self, wanted: Portable, out: &mut [u64; BATCH_LANES]) -> usize {
        let mut stored = 0;
        for lane in 0..BATCH_LANES {
            // Every lane is written and the count decides whether it stays, so there is no branch.
            out[stored] = self.0[lane];
            stored += usize::from(wanted.0[lane] != 0);
        }
        stored
    }
}
