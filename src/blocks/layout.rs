//! How a puzzle's cells and pieces map to bits, as few as it allows.

use super::bits::Bits;
use crate::rules::blocks::{Kind, Terrain};
use crate::rules::{BlockRules, Size};

/// The smallest rectangle round everything that is not wall. Its cells are the bits of a set of cells.
#[derive(Clone)]
pub struct Window {
    pub size: Size,
    /// The board's cell for each bit.
    pub cells: Vec<u16>,
    /// The bit for each of the board's cells that lies inside.
    pub bits: Vec<u16>,
}

impl Window {
    pub fn of(rules: &BlockRules) -> Window {
        let open = (0..rules.size.cells()).filter(|&cell| rules.terrain(cell) != Terrain::Wall);
        let (rows, columns): (Vec<_>, Vec<_>) = open.map(|cell| rules.size.row_and_column(cell)).unzip();
        let span =
            |values: &[usize]| *values.iter().min().unwrap_or(&0)..values.iter().max().unwrap_or(&0) + 1;
        let (rows, columns) = (span(&rows), span(&columns));
        let size = Size { rows: rows.len(), columns: columns.len() };
        let cells_of_row =
            |row| columns.clone().map(move |column| (row * rules.size.columns + column) as u16);
        let cells: Vec<u16> = rows.flat_map(cells_of_row).collect();
        let mut bits = vec![0; rules.size.cells()];
        (0..).zip(&cells).for_each(|(bit, &cell)| bits[usize::from(cell)] = bit);
        Window { size, cells, bits }
    }

    pub fn set<const WORDS: usize>(&self, cells: &[u16]) -> Bits<WORDS> {
        cells.iter().map(|&cell| usize::from(self.bits[usize::from(cell)])).collect()
    }
}

/// The part of a key that holds one kind of piece: a slot for each piece's first cell, in ascending order,
/// or one slot with a bit for each cell if that is narrower. Either way like pieces have no names.
#[derive(Clone)]
pub struct Field {
    /// Where each slot begins. None crosses from one word to the next.
    slots: Vec<usize>,
    slot_mask: u64,
    is_bitmap: bool,
}

/// The field of each kind, and the words that they take together.
pub fn fields(rules: &BlockRules, window: &Window) -> (Vec<Field>, usize) {
    let cells = window.size.cells();
    let cell_bits = cells.next_power_of_two().ilog2().max(1) as usize;
    let mut end: usize = 0;
    let field = |kind: &Kind| {
        let is_bitmap = cells <= 64 && cells < kind.pieces.len() * cell_bits;
        let (count, width) = if is_bitmap { (1, cells) } else { (kind.pieces.len(), cell_bits) };
        let mut next_slot = || {
            let start = if end % 64 + width > 64 { end.next_multiple_of(64) } else { end };
            end = start + width;
            start
        };
        Field {
            slots: (0..count).map(|_| next_slot()).collect(),
            slot_mask: u64::MAX >> (64 - width),
            is_bitmap,
        }
    };
    (rules.kinds.iter().map(field).collect(), end.div_ceil(64))
}

impl Field {
    #[inline(always)]
    pub fn read<const CELLS: usize, const KEY: usize>(&self, key: &Bits<KEY>) -> Bits<CELLS> {
        let values = self.slots.iter().map(|slot| key.0[slot / 64 % KEY] >> (slot % 64) & self.slot_mask);
        if self.is_bitmap {
            let mut cells = Bits::EMPTY;
            cells.0[0] = values.sum();
            return cells;
        }
        values.map(|cell| cell as usize).collect()
    }

    /// Flips in `key` the bits that say where these pieces are: it writes them, or wipes them.
    #[inline(always)]
    pub fn toggled<const CELLS: usize, const KEY: usize>(
        &self,
        mut key: Bits<KEY>,
        mut cells: Bits<CELLS>,
    ) -> Bits<KEY> {
        for slot in &self.slots {
            let value = if self.is_bitmap { cells.0[0] } else { cells.pop() as u64 };
            key.0[slot / 64 % KEY] ^= value << (slot % 64);
        }
        key
    }
}
