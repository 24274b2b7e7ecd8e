//! The flips of a board that leave its walls, its set of pieces and its goal as they are.

use super::bit_layout::{Layout, Window};
use super::rules::{BlockRules, Kind};

/// For each symmetry but the identity, the image of each place: a kind, above the bit of a first cell.
pub fn symmetries(rules: &BlockRules, layout: &Layout) -> Vec<Vec<u32>> {
    let mut symmetries = Vec::new();
    if rules.has_lanes() {
        return symmetries;
    }
    for (rows, columns) in [(false, true), (true, false), (true, true)] {
        let flip = Flip {
            rules,
            window: &layout.window,
            rows,
            columns,
        };
        if let Some(images) = flip.images(layout.cell_bits) {
            symmetries.push(images);
        }
    }
    symmetries
}

struct Flip<'a> {
    rules: &'a BlockRules,
    window: &'a Window,
    rows: bool,
    columns: bool,
}

impl Flip<'_> {
    fn images(&self, cell_bits: usize) -> Option<Vec<u32>> {
        let terrain = |cell: usize| self.rules.terrain(cell);
        if self
            .window
            .cells
            .iter()
            .any(|&cell| terrain(cell.into()) != terrain(self.cell(cell.into())))
        {
            return None;
        }
        let mut taken = vec![false; self.rules.kinds.len()];
        let mut images = vec![0; taken.len() << cell_bits];
        for (kind, images) in self
            .rules
            .kinds
            .iter()
            .zip(images.chunks_mut(1 << cell_bits))
        {
            let twin = (0..taken.len())
                .find(|&other| !taken[other] && self.matches(kind, &self.rules.kinds[other]))?;
            taken[twin] = true;
            for (image, &cell) in images.iter_mut().zip(&self.window.cells) {
                if self.rules.fits(kind, cell.into()) {
                    *image = ((twin as u32) << cell_bits)
                        | u32::from(self.window.bits[self.first_cell(kind, cell)]);
                }
            }
        }
        Some(images)
    }

    fn matches(&self, kind: &Kind, other: &Kind) -> bool {
        let flipped = |&(down, right): &(i8, i8)| {
            (
                if self.rows { -down } else { down },
                if self.columns { -right } else { right },
            )
        };
        let mut shape: Vec<_> = kind.shape.iter().map(flipped).collect();
        shape.sort_unstable();
        let mut goals: Vec<_> = kind
            .goals
            .iter()
            .map(|&goal| self.first_cell(kind, goal) as u16)
            .collect();
        goals.sort_unstable();
        let (top, left) = shape[0];
        let from_first_cell = shape.iter().map(|(down, right)| (down - top, right - left));
        from_first_cell.eq(other.shape.iter().copied())
            && kind.opens_doors == other.opens_doors
            && kind.pieces.len() == other.pieces.len()
            && goals == other.goals
    }

    /// The first cell of a piece's image.
    fn first_cell(&self, kind: &Kind, first: u16) -> usize {
        self.rules
            .cells(kind, first.into())
            .map(|cell| self.cell(cell))
            .min()
            .expect("a piece has cells")
    }

    fn cell(&self, cell: usize) -> usize {
        let size = self.window.size;
        let (row, column) = size.row_and_column(self.window.bits[cell].into());
        let row = if self.rows { size.rows - 1 - row } else { row };
        let column = if self.columns {
            size.columns - 1 - column
        } else {
            column
        };
        self.window.cells[row * size.columns + column].into()
    }
}
