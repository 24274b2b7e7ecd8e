//! A fixed number of words used as one long word: a set of cells, or a packed state.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    pub fn single(bit: usize) -> Self {
        let mut bits = Self::EMPTY;
        bits.0[bit / 64 % WORDS] = 1 << (bit % 64);
        bits
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Removes the lowest bit, of which there must be one, and returns its number.
    #[inline(always)]
    pub fn pop(&mut self) -> usize {
        let word = self.0[..WORDS - 1].iter().position(|&word| word != 0).unwrap_or(WORDS - 1);
        let bit = self.0[word].trailing_zeros() as usize;
        self.0[word] &= self.0[word].wrapping_sub(1);
        64 * word + bit
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || (!self.is_empty()).then(|| self.pop()))
    }

    /// The bits from number `first` on, with zeros from beyond either end.
    #[inline(never)]
    fn starting_at(&self, first: isize) -> Self {
        let word = |index: isize| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let mut shifted = Self::EMPTY;
        for (index, out) in (first.div_euclid(64)..).zip(&mut shifted.0) {
            *out = ((word(index + 1) << 64 | word(index)) >> first.rem_euclid(64)) as u64;
        }
        shifted
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        bits.into_iter().fold(Self::EMPTY, |set, bit| set | Self::single(bit))
    }
}

/// Word by word: an array would hash its length too, and its bytes by a slower route.
impl<const WORDS: usize> Hash for Bits<WORDS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Bits<WORDS> {
            type Output = Self;

            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Bits([u64::MAX; WORDS])
    }
}

/// A shift must be shorter than the whole.
impl<const WORDS: usize> Shl<usize> for Bits<WORDS> {
    type Output = Self;

    fn shl(self, by: usize) -> Self {
        if WORDS == 1 { Bits([self.0[0] << (by % 64); WORDS]) } else { self.starting_at(-(by as isize)) }
    }
}

impl<const WORDS: usize> Shr<usize> for Bits<WORDS> {
    type Output = Self;

    fn shr(self, by: usize) -> Self {
        if WORDS == 1 { Bits([self.0[0] >> (by % 64); WORDS]) } else { self.starting_at(by as isize) }
    }
}
