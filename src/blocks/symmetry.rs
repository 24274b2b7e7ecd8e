//! The flips of a board that leave its walls, its set of pieces and its goal as they are.

use super::layout::Window;
use crate::rules::BlockRules;
use crate::rules::blocks::Kind;

/// What a flip makes of one kind of piece.
#[derive(Clone)]
pub struct Image {
    pub kind: usize,
    /// For each first cell where the piece fits, that of its image; both as bits of the window.
    pub first_cell: Vec<u16>,
}

/// For each symmetry but the identity, the image of each kind.
pub fn symmetries(rules: &BlockRules, window: &Window) -> Vec<Vec<Image>> {
    let flips = [(false, true), (true, false), (true, true)];
    flips.into_iter().filter_map(|(rows, columns)| Flip { rules, window, rows, columns }.images()).collect()
}

struct Flip<'a> {
    rules: &'a BlockRules,
    window: &'a Window,
    rows: bool,
    columns: bool,
}

impl Flip<'_> {
    fn images(&self) -> Option<Vec<Image>> {
        let terrain = |cell: usize| self.rules.terrain(cell);
        if self.window.cells.iter().any(|&cell| terrain(cell.into()) != terrain(self.cell(cell.into()))) {
            return None;
        }
        let mut taken = vec![false; self.rules.kinds.len()];
        let image = |kind: &Kind| {
            let twin = (0..taken.len())
                .find(|&other| !taken[other] && self.matches(kind, &self.rules.kinds[other]))?;
            taken[twin] = true;
            let first_cell = |&cell: &u16| match self.rules.fits(kind, cell.into()) {
                true => self.window.bits[self.cells(kind, cell)[0]],
                false => 0,
            };
            Some(Image { kind: twin, first_cell: self.window.cells.iter().map(first_cell).collect() })
        };
        self.rules.kinds.iter().map(image).collect()
    }

    fn matches(&self, kind: &Kind, other: &Kind) -> bool {
        let flipped = |&(down, right): &(i8, i8)| {
            (if self.rows { -down } else { down }, if self.columns { -right } else { right })
        };
        let mut shape: Vec<_> = kind.shape.iter().map(flipped).collect();
        shape.sort_unstable();
        let mut goals: Vec<_> = kind.goals.iter().map(|&goal| self.cells(kind, goal)[0] as u16).collect();
        goals.sort_unstable();
        shape
            .iter()
            .map(|(down, right)| (down - shape[0].0, right - shape[0].1))
            .eq(other.shape.iter().copied())
            && (kind.opens_doors, kind.pieces.len(), &goals)
                == (other.opens_doors, other.pieces.len(), &other.goals)
    }

    /// The cells of a piece's image, in reading order.
    fn cells(&self, kind: &Kind, first: u16) -> Vec<usize> {
        let mut cells: Vec<_> = self.rules.cells(kind, first.into()).map(|cell| self.cell(cell)).collect();
        cells.sort_unstable();
        cells
    }

    fn cell(&self, cell: usize) -> usize {
        let size = self.window.size;
        let (row, column) = size.row_and_column(self.window.bits[cell].into());
        let row = if self.rows { size.rows - 1 - row } else { row };
        let column = if self.columns { size.columns - 1 - column } else { column };
        self.window.cells[row * size.columns + column].into()
    }
}
