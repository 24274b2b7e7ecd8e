//! Making one carry in the bit sets of 64 zones at once.
//!
//! The 64 sets are the rows of a matrix of bits. Once that is transposed, each order has a word of its own, with a bit
//! for each zone. The carry then moves whole words, and a second transposition gives the sets back.

use super::orders::Orders;

pub const ROWS: usize = u64::BITS as usize;
/// So many words of each row are transposed together, which is what a vector register holds.
const LANES: usize = 4;

type Lanes = [u64; LANES];
/// The same few words of every row, or the words of as many orders.
type Block = [Lanes; ROWS];

/// A carry's table, with each order given as the index of its word among the transposed blocks.
pub struct WordMoves(Vec<u16>);

impl WordMoves {
    pub fn of(orders: &Orders, carry: u32) -> Self {
        let index_of = |order: usize| {
            let block = order / (ROWS * LANES);
            let inside = order % (ROWS * LANES);
            (block * ROWS + inside % ROWS) * LANES + inside / ROWS
        };
        // The bits beyond the last order are zeros, and stay where they are.
        let words = orders.words().next_multiple_of(LANES) * ROWS;
        let mut moves = Vec::from_iter(0..words as u16);
        for (order, &after) in orders.table(carry).iter().enumerate() {
            moves[index_of(order)] = index_of(after.into()) as u16;
        }
        WordMoves(moves)
    }
}

pub struct Matrix {
    words: usize,
    /// The rows, end to end.
    rows: Vec<Lanes>,
    transposed: Vec<Block>,
}

impl Matrix {
    pub fn new(words: usize) -> Self {
        let blocks = words.div_ceil(LANES);
        Matrix {
            words,
            rows: vec![[0; LANES]; ROWS * blocks],
            transposed: vec![[[0; LANES]; ROWS]; blocks],
        }
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [u64] {
        let blocks = self.transposed.len();
        &mut self.rows[row * blocks..].as_flattened_mut()[..self.words]
    }

    #[inline(always)]
    pub fn carry(&mut self, moves: &WordMoves) {
        let blocks = self.transposed.len();
        let mut block: Block = [[0; LANES]; ROWS];
        let words = self.transposed.as_flattened_mut().as_flattened_mut();
        for (index, moves) in moves.0.chunks_exact(ROWS * LANES).enumerate() {
            for (row, lanes) in block.iter_mut().enumerate() {
                *lanes = self.rows[row * blocks + index];
            }
            transpose(&mut block);
            for (&word, &to) in block.as_flattened().iter().zip(moves) {
                words[usize::from(to)] = word;
            }
        }
        for (index, block) in self.transposed.iter_mut().enumerate() {
            transpose(block);
            for (row, lanes) in block.iter().enumerate() {
                self.rows[row * blocks + index] = *lanes;
            }
        }
    }
}

/// Each lane is a square of bits. The quarters off its diagonal change places, then those of each quarter, and so on.
#[inline(always)]
fn transpose(block: &mut Block) {
    const EIGHTH: usize = 8;
    // Eight rows stay in registers for three of the six rounds.
    for first in 0..EIGHTH {
        let mut rows: [Lanes; 8] = std::array::from_fn(|index| block[first + EIGHTH * index]);
        exchange_among_eight(&mut rows, EIGHTH);
        for (index, lanes) in rows.into_iter().enumerate() {
            block[first + EIGHTH * index] = lanes;
        }
    }
    for rows in block.as_chunks_mut().0 {
        exchange_among_eight(rows, 1);
    }
}

/// Three rounds, for rows that are `spacing` apart in their block.
#[inline(always)]
fn exchange_among_eight(rows: &mut [Lanes; 8], spacing: usize) {
    for distance in [4, 2, 1] {
        let shift = distance * spacing;
        // It has the lower half of every run of twice that many bits.
        let mask = u64::MAX / ((1 << shift) + 1);
        for upper in 0..rows.len() {
            if upper & distance != 0 {
                continue;
            }
            let (above, below) = rows.split_at_mut(upper + distance);
            for (high, low) in above[upper].iter_mut().zip(&mut below[0]) {
                let differences = ((*high >> shift) ^ *low) & mask;
                *high ^= differences << shift;
                *low ^= differences;
            }
        }
    }
}
