//! Packed states: one word, or a fixed number of words used as one.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// 2^64 over the golden ratio: the multiplier of Fibonacci hashing.
pub const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// All families share a few widths of state, so an algorithm is compiled once for each width.
pub trait State: Copy + Eq + Hash + Send + Sync + 'static {
    const ZERO: Self;

    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    /// A quick hash. Its top bits depend on the whole state.
    #[inline(always)]
    fn mixed(&self) -> u64 {
        let mut hash: u64 = 0;
        for word in self.words() {
            hash = (hash.rotate_left(32) ^ word).wrapping_mul(GOLDEN_RATIO);
        }
        hash
    }
}

impl State for u64 {
    const ZERO: u64 = 0;

    #[inline]
    fn words(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
}

/// A wide state, or a set of cells.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> State for Bits<WORDS> {
    const ZERO: Self = Self::EMPTY;

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    #[inline]
    pub fn single(bit: usize) -> Self {
        let mut bits = Self::EMPTY;
        bits.0[bit / 64 % WORDS] = 1 << (bit % 64);
        bits
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The lesser of two, as numbers.
    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        if WORDS <= 2 {
            return Self::from_number(self.number().min(other.number()));
        }
        let mut is_less = false;
        for word in 0..WORDS {
            is_less = (self.0[word] < other.0[word]) | ((self.0[word] == other.0[word]) & is_less);
        }
        std::hint::select_unpredictable(is_less, self, other)
    }

    /// Removes the lowest bit, of which there must be one, and returns its number.
    #[inline(always)]
    pub fn pop(&mut self) -> usize {
        let word = self.0[..WORDS - 1]
            .iter()
            .position(|&word| word != 0)
            .unwrap_or(WORDS - 1);
        let bit = self.0[word].trailing_zeros() as usize;
        self.0[word] &= self.0[word].wrapping_sub(1);
        64 * word + bit
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || (!self.is_empty()).then(|| self.pop()))
    }

    /// The first two words as one number.
    #[inline(always)]
    pub fn number(self) -> u128 {
        u128::from(self.0[0]) | (u128::from(self.0.get(1).copied().unwrap_or(0)) << 64)
    }

    #[inline(always)]
    pub fn from_number(number: u128) -> Self {
        let mut bits = Self::EMPTY;
        for word in 0..WORDS.min(2) {
            bits.0[word] = (number >> (64 * word)) as u64;
        }
        bits
    }

    /// The bits from number `first` on, with zeros from beyond either end.
    #[inline(never)]
    fn starting_at(&self, first: isize) -> Self {
        let word = |index: isize| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let mut shifted = Self::EMPTY;
        let words = first.div_euclid(64);
        let bits = first.rem_euclid(64);
        for index in 0..WORDS {
            let from = words + index as isize;
            shifted.0[index] = (((word(from + 1) << 64) | word(from)) >> bits) as u64;
        }
        shifted
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        bits.into_iter()
            .fold(Self::EMPTY, |set, bit| set | Self::single(bit))
    }
}

/// Word by word: an array would call `memcmp`.
impl<const WORDS: usize> PartialEq for Bits<WORDS> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let mut difference = 0;
        for word in 0..WORDS {
            difference |= self.0[word] ^ other.0[word];
        }
        difference == 0
    }
}

/// Word by word: an array would hash its length too, and its bytes by a slower route.
impl<const WORDS: usize> Hash for Bits<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for &word in &self.0 {
            hasher.write_u64(word);
        }
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Bits<WORDS> {
            type Output = Self;

            #[inline]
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

    #[inline]
    fn not(self) -> Self {
        self ^ Bits([u64::MAX; WORDS])
    }
}

/// A shift must be shorter than the whole.
impl<const WORDS: usize> Shl<usize> for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn shl(self, by: usize) -> Self {
        if WORDS <= 2 {
            Self::from_number(self.number() << (by % (64 * WORDS)))
        } else {
            self.starting_at(-(by as isize))
        }
    }
}

impl<const WORDS: usize> Shr<usize> for Bits<WORDS> {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        if WORDS <= 2 {
            Self::from_number(self.number() >> (by % (64 * WORDS)))
        } else {
            self.starting_at(by as isize)
        }
    }
}
