//! The heuristics for tiles that need no search to set up.

use super::Tiles;
use super::automaton::Slide;
use super::board::Board;
use crate::rules::tiles::SIDES;
use crate::rules::{Size, TileRules};
use crate::search::{Estimate, Heuristic, Quality};
use crate::solver::{Solver, bind};

/// Binds the heuristic for the goal, or with free shifts the least of those for the goal's rotations.
pub fn nearest_rotation<B: Board, H>(tiles: Tiles<B>, for_goal: impl Fn(&[u16]) -> H) -> Box<dyn Solver>
where
    H: Heuristic<Tiles<B>> + Send + 'static,
{
    let mut each: Vec<H> = tiles.rules.goal_rotations().iter().map(|goal| for_goal(goal)).collect();
    if each.len() == 1 {
        return bind(tiles, each.remove(0));
    }
    let (quality, unit) = (each[0].quality(), each[0].unit());
    let least = move |board| each.iter().map(|heuristic| heuristic.estimate(board)).min().unwrap_or(0);
    bind(tiles, Estimate::new(quality, least).with_unit(unit))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Misplaced,
    Euclidean,
    Manhattan,
}

/// The sum of each tile's distance from its home.
pub struct PerTile {
    cells: usize,
    /// By tile, then by cell. A byte indexes both, so neither needs checking.
    distance: Vec<[u16; 256]>,
    unit: u32,
    counts_blank: bool,
}

impl PerTile {
    /// Euclidean distance keeps its fractions, to this many parts of a move.
    const FRACTIONS: u32 = 4096;

    pub fn new(rules: &TileRules, goal: &[u16], measure: Measure, counts_blank: bool) -> Self {
        let size = rules.size;
        let mut distance = vec![[0; 256]; size.cells()];
        for (home, &tile) in goal.iter().enumerate().filter(|&(_, &tile)| tile != 0 || counts_blank) {
            for cell in 0..size.cells() {
                let ((row, column), (home_row, home_column)) =
                    (size.row_and_column(cell), size.row_and_column(home));
                let (straight, across) = (row.abs_diff(home_row), column.abs_diff(home_column));
                let down = if rules.wraps { straight.min(size.rows - straight) } else { straight };
                distance[usize::from(tile)][cell] = match measure {
                    Measure::Misplaced => (cell != home).into(),
                    Measure::Euclidean => {
                        (((down * down + across * across) as f64).sqrt() * f64::from(Self::FRACTIONS)) as u16
                    }
                    Measure::Manhattan => (down + across) as u16,
                };
            }
        }
        let unit = if measure == Measure::Euclidean { Self::FRACTIONS } else { 1 };
        PerTile { cells: size.cells(), distance, unit, counts_blank }
    }

    #[inline(always)]
    fn moved(&self, sum: u32, tile: usize, from: u8, to: u8) -> u32 {
        let distance = &self.distance[tile];
        sum + u32::from(distance[usize::from(to)]) - u32::from(distance[usize::from(from)])
    }
}

impl<B: Board> Heuristic<Tiles<B>> for PerTile {
    type Memo = u32;

    fn evaluate(&self, board: B) -> u32 {
        (0..self.cells).map(|cell| u32::from(self.distance[board.tile(cell)][cell])).sum()
    }

    #[inline(always)]
    fn update(&self, &sum: &u32, Slide { from, to, .. }: Slide, after: B) -> u32 {
        let sum = self.moved(sum, after.tile(from.into()), to, from);
        if self.counts_blank { self.moved(sum, 0, from, to) } else { sum }
    }

    fn value(&self, sum: &u32) -> u32 {
        *sum
    }

    fn unit(&self) -> u32 {
        self.unit
    }

    fn quality(&self) -> Quality {
        // One move brings a tile and the blank home at once, so counting both overestimates.
        if self.counts_blank { Quality::Inadmissible } else { Quality::Consistent }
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
    /// Round a cylinder, tiles in a column can pass each other without leaving it.
    wraps: bool,
}

const ROW: usize = 0;
const COLUMN: usize = 1;

impl LinearConflict {
    pub fn new(rules: &TileRules, goal: &[u16], counts_blank: bool) -> Self {
        let mut homes = vec![[u8::MAX; 2]; goal.len()];
        for (cell, &tile) in goal.iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let (row, column) = rules.size.row_and_column(cell);
            homes[usize::from(tile)] = [row as u8, column as u8];
        }
        let manhattan = PerTile::new(rules, goal, Measure::Manhattan, counts_blank);
        LinearConflict { manhattan, size: rules.size, homes, wraps: rules.wraps }
    }

    /// The extra moves for one row or one column.
    fn detours<B: Board>(&self, board: B, axis: usize, line: usize) -> u32 {
        let Size { rows, columns } = self.size;
        let (first, stride, length) =
            if axis == ROW { (line * columns, 1, columns) } else { (line, columns, rows) };
        // Patience sorting on a bit mask: bit n is set if some best run so far ends in home n.
        let (mut run_ends, mut must_leave) = (0u32, 0);
        for place in 0..length.min(*SIDES.end()) {
            let home = self.homes[board.tile(first + place * stride)];
            let own = u32::from(usize::from(home[axis]) == line) << (home[1 - axis] % 16);
            let later = run_ends & own.wrapping_neg();
            run_ends ^= own | later & later.wrapping_neg();
            must_leave += u32::from(later != 0);
        }
        if axis == COLUMN && self.wraps { 0 } else { 2 * must_leave }
    }
}

impl<B: Board> Heuristic<Tiles<B>> for LinearConflict {
    type Memo = u32;

    fn evaluate(&self, board: B) -> u32 {
        let rows = (0..self.size.rows).map(|row| self.detours(board, ROW, row));
        let columns = (0..self.size.columns).map(|column| self.detours(board, COLUMN, column));
        self.manhattan.evaluate(board) + rows.chain(columns).sum::<u32>()
    }

    /// A slide changes the order in no line. It matters only if the tile enters or leaves its own.
    #[inline(always)]
    fn update(&self, sum: &u32, slide: Slide, after: B) -> u32 {
        let (from, to) = (usize::from(slide.from), usize::from(slide.to));
        let axis = if from.abs_diff(to) == 1 { COLUMN } else { ROW };
        let line = self.homes[after.tile(from)][axis].into();
        let before = after.slid(from, to);
        self.manhattan.update(&(sum + self.detours(after, axis, line)), slide, after)
            - self.detours(before, axis, line)
    }

    fn value(&self, sum: &u32) -> u32 {
        *sum
    }

    fn quality(&self) -> Quality {
        Heuristic::<Tiles<B>>::quality(&self.manhattan)
    }
}
