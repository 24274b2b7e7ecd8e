//! A board of tiles in the narrowest state that holds it.

use crate::search::{Bits, State};

pub trait Board: State {
    fn tile(self, cell: usize) -> usize;

    /// Puts a tile on a cell that holds zero, or takes that same tile off.
    fn toggled(self, cell: usize, tile: usize) -> Self;

    fn from_tiles(tiles: impl IntoIterator<Item = usize>) -> Self {
        tiles
            .into_iter()
            .enumerate()
            .fold(Self::ZERO, |board, (cell, tile)| board.toggled(cell, tile))
    }

    /// Slides the tile on `from` into the blank.
    #[inline(always)]
    fn slid(self, from: usize, blank: usize) -> Self {
        let tile = self.tile(from);
        self.toggled(from, tile).toggled(blank, tile)
    }

    fn blank(self) -> usize {
        (0..)
            .find(|&cell| self.tile(cell) == 0)
            .expect("a board has a blank")
    }
}

/// Up to 16 cells, of four bits.
impl Board for u64 {
    #[inline(always)]
    fn tile(self, cell: usize) -> usize {
        (self >> (4 * cell)) as usize % 16
    }

    #[inline(always)]
    fn toggled(self, cell: usize, tile: usize) -> Self {
        self ^ ((tile as u64) << (4 * cell))
    }
}

/// Two words hold 25 cells of five bits. Wider boards have a byte for each cell.
impl<const WORDS: usize> Board for Bits<WORDS> {
    #[inline(always)]
    fn tile(self, cell: usize) -> usize {
        match WORDS {
            2 => (self.number() >> (5 * cell)) as usize % 32,
            _ => (self.0[cell / 8] >> (cell % 8 * 8)) as usize % 256,
        }
    }

    #[inline(always)]
    fn toggled(mut self, cell: usize, tile: usize) -> Self {
        match WORDS {
            2 => self = Bits::from_number(self.number() ^ ((tile as u128) << (5 * cell))),
            _ => self.0[cell / 8] ^= (tile as u64) << (cell % 8 * 8),
        }
        self
    }
}
