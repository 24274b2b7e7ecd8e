//! A board of tiles in the narrowest form that holds it.

use std::hash::Hash;

pub trait Board: Copy + Eq + Hash + Send + Sync + 'static {
    const BLANK: Self;

    fn tile(self, cell: usize) -> usize;

    /// Puts a tile on a cell that holds zero, or takes that same tile off.
    fn toggled(self, cell: usize, tile: usize) -> Self;

    fn from_tiles(tiles: impl IntoIterator<Item = usize>) -> Self {
        tiles.into_iter().enumerate().fold(Self::BLANK, |board, (cell, tile)| board.toggled(cell, tile))
    }

    /// Slides the tile on `from` into the blank.
    #[inline(always)]
    fn slid(self, from: usize, blank: usize) -> Self {
        let tile = self.tile(from);
        self.toggled(from, tile).toggled(blank, tile)
    }

    fn blank(self) -> usize {
        (0..).find(|&cell| self.tile(cell) == 0).expect("a board has a blank")
    }
}

macro_rules! packed_board {
    ($word:ty, $bits:literal) => {
        impl Board for $word {
            const BLANK: Self = 0;

            fn tile(self, cell: usize) -> usize {
                (self >> ($bits * cell)) as usize % (1 << $bits)
            }

            fn toggled(self, cell: usize, tile: usize) -> Self {
                self ^ (tile as Self) << ($bits * cell)
            }
        }
    };
}

// Up to 16 cells, and up to 25.
packed_board!(u64, 4);
packed_board!(u128, 5);

impl Board for [u8; 100] {
    const BLANK: Self = [0; 100];

    fn tile(self, cell: usize) -> usize {
        self[cell].into()
    }

    fn toggled(mut self, cell: usize, tile: usize) -> Self {
        self[cell] ^= tile as u8;
        self
    }
}
