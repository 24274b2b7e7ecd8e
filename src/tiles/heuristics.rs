//! The heuristics for tiles that need no search to set up.

use super::automaton::Slide;
use super::board::Board;
use super::rules::{SIDES, TileRules, blank_of};
use crate::rules::Size;
use crate::search::Quality;

/// A heuristic that a slide changes only a little.
pub trait TileHeuristic: Send + Sync + 'static {
    /// What a node carries so that its children's estimates are cheap.
    type Memo: Copy + Send + Sync;

    fn evaluate<B: Board>(&self, board: B) -> Self::Memo;

    /// The memo of `after`, given that of `before`.
    fn update<B: Board>(&self, memo: &Self::Memo, before: B, slide: Slide, after: B) -> Self::Memo;

    /// The estimate, in [`unit`](Self::unit)s.
    fn value(&self, memo: &Self::Memo) -> u32;

    fn unit(&self) -> u32 {
        1
    }

    fn quality(&self) -> Quality {
        Quality::Consistent
    }
}

/// Euclidean distance keeps its fractions, to this many parts of a move.
pub const FRACTIONS: u32 = 4096;
/// Room for any cell or tile, rounded up so that an index needs only a mask.
const SLOTS: usize = 128;

pub fn misplaced(down: f64, across: f64) -> f64 {
    (down + across).min(1.0)
}

/// A square root is exact to the last bit on every system, and `hypot` is not.
pub fn euclidean(down: f64, across: f64) -> f64 {
    (down * down + across * across).sqrt()
}

pub fn manhattan(down: f64, across: f64) -> f64 {
    down + across
}

/// The sum of each tile's distance from its home, in `unit`ths of a move.
pub struct PerTile {
    unit: u32,
    cells: usize,
    /// What a tile adds to the sum by standing on a cell: by cell, then by tile.
    share: Box<[[i32; SLOTS]; SLOTS]>,
    base: i32,
    counts_blank: bool,
}

impl PerTile {
    /// `measure` turns the rows and the columns between two cells into a distance.
    pub fn new(
        rules: &TileRules,
        goal: &[u16],
        measure: fn(f64, f64) -> f64,
        unit: u32,
        counts_blank: bool,
    ) -> Self {
        let size = rules.size;
        let distance = |cell: usize, home: usize| {
            let (row, column) = size.row_and_column(cell);
            let (home_row, home_column) = size.row_and_column(home);
            let straight = row.abs_diff(home_row);
            let down = if rules.wraps {
                straight.min(size.rows - straight)
            } else {
                straight
            };
            (measure(down as f64, column.abs_diff(home_column) as f64) * f64::from(unit)) as i32
        };
        // The blank is wherever no tile is: count it on every cell, and let each tile take it off its own.
        let blank_distance = |cell| {
            if counts_blank {
                distance(cell, blank_of(goal))
            } else {
                0
            }
        };
        let mut share = vec![[0; SLOTS]; SLOTS];
        for (home, &tile) in goal.iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            for (cell, shares) in share[..size.cells()].iter_mut().enumerate() {
                shares[usize::from(tile)] = distance(cell, home) - blank_distance(cell);
            }
        }
        let share = share.try_into().expect("it has that length");
        PerTile {
            unit,
            cells: size.cells(),
            share,
            base: (0..size.cells()).map(blank_distance).sum(),
            counts_blank,
        }
    }
}

impl TileHeuristic for PerTile {
    type Memo = u32;

    fn evaluate<B: Board>(&self, board: B) -> u32 {
        (0..self.cells).fold(self.base, |sum, cell| {
            sum + self.share[cell][board.tile(cell)]
        }) as u32
    }

    #[inline(always)]
    fn update<B: Board>(&self, sum: &u32, before: B, slide: Slide, _: B) -> u32 {
        let share_on = |cell: usize| self.share[cell % SLOTS][before.tile(slide.to()) % SLOTS];
        sum.wrapping_add_signed(share_on(slide.from()) - share_on(slide.to()))
    }

    #[inline(always)]
    fn value(&self, sum: &u32) -> u32 {
        *sum
    }

    fn unit(&self) -> u32 {
        self.unit
    }

    fn quality(&self) -> Quality {
        // One move brings a tile and the blank home at once, so counting both overestimates.
        if self.counts_blank {
            Quality::Inadmissible
        } else {
            Quality::Consistent
        }
    }
}

/// Manhattan distance, plus two moves for each tile that must step out of its own row or column to let
/// others pass. Those that may stay are the longest run already in order; counting conflicts pair by pair
/// would overestimate.
pub struct LinearConflict {
    manhattan: PerTile,
    size: Size,
    /// For each tile, its home row and its home column; the blank has none.
    homes: Vec<[u8; 2]>,
    /// For each cell, its row and its column.
    lines: Vec<[u8; 2]>,
    /// Round a cylinder, tiles in a column can pass each other without leaving it.
    wraps: bool,
}

const ROW: usize = 0;
const COLUMN: usize = 1;

impl LinearConflict {
    pub fn new(rules: &TileRules, goal: &[u16], counts_blank: bool) -> Self {
        let places = (0..goal.len()).map(|cell| rules.size.row_and_column(cell));
        let lines: Vec<_> = places
            .map(|(row, column)| [row as u8, column as u8])
            .collect();
        let mut homes = vec![[u8::MAX; 2]; goal.len()];
        for (&home, &tile) in lines.iter().zip(goal).filter(|&(_, &tile)| tile != 0) {
            homes[usize::from(tile)] = home;
        }
        let manhattan = PerTile::new(rules, goal, manhattan, 1, counts_blank);
        LinearConflict {
            manhattan,
            size: rules.size,
            homes,
            lines,
            wraps: rules.wraps,
        }
    }

    /// The extra moves for one row or one column.
    fn detours<B: Board>(&self, board: B, axis: usize, line: usize) -> u32 {
        let Size { rows, columns } = self.size;
        let (first, stride, length) = if axis == ROW {
            (line * columns, 1, columns)
        } else {
            (line, columns, rows)
        };
        // Patience sorting on a bit mask: bit n is set if some best run so far ends in home n.
        let mut run_ends = 0u32;
        let mut must_leave = 0;
        for place in 0..length.min(*SIDES.end()) {
            let home = self.homes[board.tile(first + place * stride)];
            let own = u32::from(usize::from(home[axis]) == line) << (home[1 - axis] % 16);
            let later = run_ends & own.wrapping_neg();
            run_ends ^= own | (later & later.wrapping_neg());
            must_leave += u32::from(later != 0);
        }
        if axis == COLUMN && self.wraps {
            0
        } else {
            2 * must_leave
        }
    }
}

impl TileHeuristic for LinearConflict {
    type Memo = u32;

    fn evaluate<B: Board>(&self, board: B) -> u32 {
        let rows = (0..self.size.rows).map(|row| self.detours(board, ROW, row));
        let columns = (0..self.size.columns).map(|column| self.detours(board, COLUMN, column));
        self.manhattan.evaluate(board) + rows.chain(columns).sum::<u32>()
    }

    /// A slide changes the order in no line. It matters only if the tile enters or leaves its own.
    #[inline(always)]
    fn update<B: Board>(&self, sum: &u32, before: B, slide: Slide, after: B) -> u32 {
        let from = slide.from();
        let to = slide.to();
        let axis = if from.abs_diff(to) == 1 { COLUMN } else { ROW };
        let line = self.homes[before.tile(to)][axis];
        let sum = self.manhattan.update(sum, before, slide, after);
        if line != self.lines[from][axis] && line != self.lines[to][axis] {
            return sum;
        }
        (sum + self.detours(after, axis, line.into())) - self.detours(before, axis, line.into())
    }

    #[inline(always)]
    fn value(&self, sum: &u32) -> u32 {
        *sum
    }

    fn quality(&self) -> Quality {
        self.manhattan.quality()
    }
}
