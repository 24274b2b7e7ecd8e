//! A puzzle in plain form: what a position is, and which moves are legal.
//!
//! Nothing here is tuned. Files are read into these types and solutions are replayed on them. The engines
//! have move generators of their own, so the referee, which uses these, checks them independently.

use crate::search::{Lease, Limit, Limits};
use serde::{Deserialize, Serialize};
use strum_macros::IntoStaticStr;

/// Everything about a puzzle but its start.
pub trait Rules: Send + Sync {
    /// What such puzzles are called in a sentence.
    fn family_name(&self) -> &'static str;

    /// The legal moves, in move order.
    fn moves(&self, position: &[u16]) -> Vec<Move>;

    /// Makes a legal move. By default the first entry that says `from` is the piece there, or the top disk.
    fn apply(&self, position: &mut [u16], step: Move) {
        if let Move::Slide { from, to } = step {
            let moved = position.iter().position(|&place| place == from);
            position[moved.expect("a legal move")] = to;
        }
    }

    fn after(&self, position: &[u16], step: Move) -> Position {
        let mut next = position.to_vec();
        self.apply(&mut next, step);
        next
    }

    fn is_goal(&self, position: &[u16]) -> bool;

    fn has_goal(&self) -> bool {
        true
    }

    fn metric(&self) -> Metric {
        Metric::Step
    }

    /// The same for any two positions that differ only in which of some interchangeable pieces is where.
    fn canonical(&self, position: &[u16]) -> Position {
        position.to_vec()
    }

    /// Every goal position, unless there are more than `most`.
    fn goals(&self, most: usize, limits: Limits) -> Result<Option<Positions>, Limit>;

    /// Positions from which all of this puzzle's kind can be reached, unless there are more than `most`.
    fn population(&self, most: usize, limits: Limits) -> Result<Option<Positions>, Limit> {
        self.goals(most, limits)
    }

    /// Whether a goal can be reached, where a rule tells without a search.
    fn is_solvable(&self, _position: &[u16]) -> Option<bool> {
        None
    }

    /// How many states can reach the goal, where a formula tells.
    fn solvable_states(&self) -> Option<f64> {
        None
    }

    /// How many orders a position's entries have, where every order is a position.
    fn arrangement_count(&self) -> Option<f64> {
        None
    }

    /// The length of the hardest puzzle of this kind, where that is known but cannot be searched for.
    fn hardest(&self) -> Option<u32> {
        None
    }
}

/// Blocks: the first cell of each piece. Tiles: the tile in each cell. Hanoi: the peg of each disk.
/// Cells are numbered from 0 in reading order.
pub type Position = Vec<u16>;

/// Many positions of one puzzle, end to end.
#[derive(Default)]
pub struct Positions {
    entries: Vec<u16>,
    len: usize,
    lease: Lease,
}

impl Positions {
    pub fn only(position: &[u16]) -> Self {
        Positions {
            entries: position.to_vec(),
            len: 1,
            lease: Lease::default(),
        }
    }

    pub fn push(&mut self, position: &[u16], limits: &Limits) -> Result<(), Limit> {
        let bytes = size_of_val(self.entries.as_slice()) + size_of_val(position);
        // A growing list may double.
        self.lease.resize(2 * bytes, limits)?;
        self.entries.extend_from_slice(position);
        self.len += 1;
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> &[u16] {
        let width = self.entries.len() / self.len;
        &self.entries[index * width..][..width]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u16]> {
        (0..self.len).map(|index| self.get(index))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Blocks: where a piece's first cell goes. Tiles: where the blank goes. Hanoi: peg to peg.
    Slide {
        from: u16,
        to: u16,
    },
    /// All rows of a tile puzzle rotate, at no cost.
    ShiftUp,
    ShiftDown,
}

impl Move {
    pub fn slide(from: usize, to: usize) -> Self {
        Move::Slide {
            from: from as u16,
            to: to as u16,
        }
    }

    /// Where a slide begins and ends.
    pub fn ends(self) -> Option<(usize, usize)> {
        if let Move::Slide { from, to } = self {
            Some((from.into(), to.into()))
        } else {
            None
        }
    }

    pub fn cost(self) -> usize {
        usize::from(matches!(self, Move::Slide { .. }))
    }
}

pub fn cost_of(moves: &[Move]) -> usize {
    moves.iter().map(|step| step.cost()).sum()
}

/// In move order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum, Serialize, Deserialize, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 4] = [
        Direction::Up,
        Direction::Left,
        Direction::Right,
        Direction::Down,
    ];

    /// Rows down and columns right.
    pub fn offset(self) -> (i8, i8) {
        match self {
            Direction::Up => (-1, 0),
            Direction::Left => (0, -1),
            Direction::Right => (0, 1),
            Direction::Down => (1, 0),
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn opposite(self) -> Direction {
        match self {
            Direction::Up => Direction::Down,
            Direction::Left => Direction::Right,
            Direction::Right => Direction::Left,
            Direction::Down => Direction::Up,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// The size of a board of so many cells, for `--columns`.
    pub fn with_columns(cells: usize, columns: usize) -> Result<Size, String> {
        if !cells.is_multiple_of(columns) {
            return Err(format!(
                "--columns: {cells} cells make no whole rows of {columns}"
            ));
        }
        Ok(Size {
            rows: cells / columns,
            columns,
        })
    }

    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// `None` if it is off the board.
    pub fn cell_counted_from_one(self, row: usize, column: usize) -> Option<usize> {
        let is_on_board = (1..=self.rows).contains(&row) && (1..=self.columns).contains(&column);
        is_on_board.then(|| (row - 1) * self.columns + column - 1)
    }

    /// The cell so many rows down and columns right, if it is on the board.
    pub fn offset(self, cell: usize, (down, right): (i8, i8)) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        let row = row
            .checked_add_signed(down.into())
            .filter(|&row| row < self.rows)?;
        let column = column
            .checked_add_signed(right.into())
            .filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }
}

/// What counts as one move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    clap::ValueEnum,
    Serialize,
    Deserialize,
    IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Metric {
    /// One piece, one cell
    #[default]
    Step,
    /// One piece, straight, any distance
    Line,
    /// One piece, any route
    Piece,
}

impl Metric {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The moves that take a lone piece so many rows and columns away.
    pub fn distance(self, rows: usize, columns: usize) -> u32 {
        match self {
            Metric::Step => (rows + columns) as u32,
            Metric::Line => u32::from(rows > 0) + u32::from(columns > 0),
            Metric::Piece => u32::from(rows + columns > 0),
        }
    }

    /// The moves that one piece's route counts as.
    pub fn cost(self, route: &[Direction]) -> usize {
        match self {
            Metric::Step => route.len(),
            Metric::Line => route.chunk_by(|a, b| a == b).count(),
            Metric::Piece => route.len().min(1),
        }
    }
}
