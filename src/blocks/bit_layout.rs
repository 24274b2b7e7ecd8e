//! How a puzzle's cells and pieces map to the bits of a state.
//!
//! A kind with one piece has a *slot*, which holds that piece's first cell. The other kinds share some
//! *planes* of a bit for each cell: at a piece's first cell, the planes spell its kind's code. So like pieces
//! have no names, and putting a piece down or lifting it is one XOR.

use super::rules::{BlockRules, Terrain};
use crate::rules::Size;
use crate::search::Bits;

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
        let (rows, columns): (Vec<_>, Vec<_>) =
            open.map(|cell| rules.size.row_and_column(cell)).unzip();
        let span = |values: &[usize]| {
            *values.iter().min().unwrap_or(&0)..values.iter().max().unwrap_or(&0) + 1
        };
        let rows = span(&rows);
        let columns = span(&columns);
        let size = Size {
            rows: rows.len(),
            columns: columns.len(),
        };
        let cells_of_row = |row| {
            columns
                .clone()
                .map(move |column| (row * rules.size.columns + column) as u16)
        };
        let cells: Vec<u16> = rows.flat_map(cells_of_row).collect();
        let mut bits = vec![0; rules.size.cells()];
        for (bit, &cell) in (0..).zip(&cells) {
            bits[usize::from(cell)] = bit;
        }
        Window { size, cells, bits }
    }

    pub fn set<const WORDS: usize>(&self, cells: &[u16]) -> Bits<WORDS> {
        cells
            .iter()
            .map(|&cell| usize::from(self.bits[usize::from(cell)]))
            .collect()
    }
}

#[derive(Clone, Copy)]
pub enum Field {
    /// The bit where the slot begins.
    Slot(usize),
    /// Bit n says whether plane n is set at the first cells.
    Code(usize),
}

#[derive(Clone)]
pub struct Layout {
    pub window: Window,
    /// One for each kind.
    pub fields: Vec<Field>,
    /// The bit where each plane begins. A plane of over 64 cells begins a word.
    planes: Vec<usize>,
    /// The width of a slot.
    pub cell_bits: usize,
    pub words: usize,
}

impl Layout {
    pub fn of(rules: &BlockRules) -> Layout {
        let window = Window::of(rules);
        let cells = window.cells.len();
        let cell_bits = cells.next_power_of_two().ilog2().max(1) as usize;
        // The bits taken in each word. Only a plane may go on into the next word.
        let mut taken: Vec<usize> = Vec::new();
        let mut take = |width: usize| {
            let word = taken
                .iter()
                .position(|bits| bits + width <= 64)
                .unwrap_or(taken.len());
            if word == taken.len() {
                taken.extend((0..width).step_by(64).map(|done| (width - done).min(64)));
                return 64 * word;
            }
            taken[word] += width;
            64 * word + taken[word] - width
        };
        let codes = rules
            .kinds
            .iter()
            .filter(|kind| kind.pieces.len() > 1)
            .count();
        let planes = (0..(codes + 1).next_power_of_two().ilog2())
            .map(|_| take(cells))
            .collect();
        let mut fields = Vec::new();
        let mut code = 0;
        for kind in &rules.kinds {
            code += usize::from(kind.pieces.len() > 1);
            fields.push(if kind.pieces.len() > 1 {
                Field::Code(code)
            } else {
                Field::Slot(take(cell_bits))
            });
        }
        Layout {
            window,
            fields,
            planes,
            cell_bits,
            words: taken.len(),
        }
    }

    /// Puts a piece down with its first cell on a bit of the window, or lifts it from there.
    pub fn toggle(&self, state: &mut [u64], kind: usize, first: usize) {
        match self.fields[kind] {
            Field::Slot(slot) => state[slot / 64] ^= (first as u64) << (slot % 64),
            Field::Code(code) => {
                for (index, plane) in self.planes.iter().enumerate() {
                    state[(plane + first) / 64] ^=
                        ((code >> index) as u64 & 1) << ((plane + first) % 64);
                }
            }
        }
    }

    #[inline(always)]
    pub fn in_slot(&self, state: &[u64], slot: usize) -> usize {
        (state[slot / 64] >> (slot % 64)) as usize & ((1 << self.cell_bits) - 1)
    }

    /// Those of some cells at which the planes spell a code.
    #[inline(always)]
    pub fn with_code<const CELLS: usize>(
        &self,
        state: &[u64],
        code: usize,
        mut cells: Bits<CELLS>,
    ) -> Bits<CELLS> {
        for digit in self.digits_of(code) {
            cells = digit.matching(state, cells);
        }
        cells
    }

    #[inline(always)]
    pub fn digits_of(&self, code: usize) -> impl Iterator<Item = Digit> {
        let digit = move |(index, &plane): (usize, &usize)| Digit {
            plane,
            flip: ((code >> index) as u64 & 1).wrapping_sub(1),
        };
        self.planes.iter().enumerate().map(digit)
    }
}

/// What one plane shows of a code.
#[derive(Clone, Copy)]
pub struct Digit {
    /// The bit where the plane begins.
    plane: usize,
    /// All ones if the code has a zero here, and else zero.
    flip: u64,
}

impl Digit {
    /// Those of some cells at which the plane agrees with the code.
    #[inline(always)]
    pub fn matching<const CELLS: usize>(
        self,
        state: &[u64],
        mut cells: Bits<CELLS>,
    ) -> Bits<CELLS> {
        let words = &state[self.plane / 64..];
        for (cells, word) in cells.0.iter_mut().zip(words) {
            *cells &= (word >> (self.plane % 64)) ^ self.flip;
        }
        cells
    }
}
