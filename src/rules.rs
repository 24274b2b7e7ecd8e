//! The puzzles in plain form: what a position is, and which moves are legal.
//!
//! Nothing here is tuned. Files are read into these types and solutions are replayed on them. The solvers
//! have move generators of their own, so the referee, which uses these, checks them independently.

mod arrangements;
pub mod blocks;
pub mod hanoi;
pub mod tiles;

pub use blocks::{BlockRules, Metric};
pub use hanoi::HanoiRules;
pub use tiles::TileRules;

/// Blocks: the first cell of each piece. Tiles: the tile in each cell. Hanoi: the peg of each disk.
/// Cells are numbered from 0 in reading order.
pub type Position = Vec<u16>;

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

impl Default for Move {
    fn default() -> Self {
        Move::Slide { from: 0, to: 0 }
    }
}

impl Move {
    pub fn slide(from: usize, to: usize) -> Self {
        Move::Slide { from: from as u16, to: to as u16 }
    }

    pub fn cost(self) -> usize {
        usize::from(matches!(self, Move::Slide { .. }))
    }
}

pub fn cost_of(moves: &[Move]) -> usize {
    moves.iter().map(|step| step.cost()).sum()
}

/// In move order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Right, Direction::Down];

    /// Rows down and columns right.
    pub fn offset(self) -> (i8, i8) {
        [(-1, 0), (0, -1), (0, 1), (1, 0)][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["up", "left", "right", "down"][self as usize]
    }

    pub fn opposite(self) -> Direction {
        Self::ALL[3 - self as usize]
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

    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    /// The cell so many rows down and columns right, if it is on the board.
    pub fn offset(self, cell: usize, (down, right): (i8, i8)) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        let row = row.checked_add_signed(down.into()).filter(|&row| row < self.rows)?;
        let column = column.checked_add_signed(right.into()).filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }
}

/// Everything about a puzzle but its start. Puzzles with equal rules can share a solver and its tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Blocks(BlockRules),
    Tiles(TileRules),
    Hanoi(HanoiRules),
}

impl Rules {
    /// The legal moves, in move order.
    pub fn moves(&self, position: &[u16]) -> Vec<Move> {
        match self {
            Rules::Blocks(rules) => rules.moves(position),
            Rules::Tiles(rules) => rules.moves(position),
            Rules::Hanoi(rules) => rules.moves(position),
        }
    }

    /// Makes a legal move.
    pub fn apply(&self, position: &mut [u16], step: Move) {
        match (self, step) {
            (Rules::Tiles(rules), _) => rules.apply(position, step),
            // The first entry that says `from` is the piece there, or the top disk of that peg.
            (_, Move::Slide { from, to }) => {
                *position.iter_mut().find(|place| **place == from).expect("a legal move") = to;
            }
            _ => unreachable!("only tiles shift"),
        }
    }

    pub fn after(&self, position: &[u16], step: Move) -> Position {
        let mut next = position.to_vec();
        self.apply(&mut next, step);
        next
    }

    pub fn is_goal(&self, position: &[u16]) -> bool {
        match self {
            Rules::Blocks(rules) => rules.is_goal(position),
            Rules::Tiles(rules) => position == rules.goal,
            Rules::Hanoi(rules) => position == rules.goal(),
        }
    }

    /// The same for any two positions that differ only in which of some interchangeable pieces is where.
    pub fn canonical(&self, position: &[u16]) -> Position {
        let mut position = position.to_vec();
        if let Rules::Blocks(rules) = self {
            rules.kinds.iter().for_each(|kind| position[kind.pieces.clone()].sort_unstable());
        }
        position
    }

    /// Every goal position, unless there are more than `limit`.
    pub fn goals(&self, limit: usize) -> Option<Vec<Position>> {
        match self {
            Rules::Blocks(rules) => rules.goal_arrangements(limit),
            Rules::Tiles(rules) => Some(vec![rules.goal.clone()]),
            Rules::Hanoi(rules) => Some(vec![rules.goal()]),
        }
    }

    /// How many states can reach the goal, where a formula tells.
    pub fn solvable_states(&self) -> Option<f64> {
        match self {
            Rules::Blocks(_) => None,
            Rules::Tiles(rules) => Some(rules.solvable_states()),
            Rules::Hanoi(rules) => Some((rules.pegs as f64).powi(rules.disks as i32)),
        }
    }

    pub fn has_goal(&self) -> bool {
        !matches!(self, Rules::Blocks(rules) if rules.kinds.iter().all(|kind| kind.goals.is_empty()))
    }

    pub fn metric(&self) -> Metric {
        if let Rules::Blocks(rules) = self { rules.metric } else { Metric::Step }
    }

    pub fn family(&self) -> &'static str {
        match self {
            Rules::Blocks(_) => "sliding blocks",
            Rules::Tiles(_) => "numbered tiles",
            Rules::Hanoi(_) => "Towers of Hanoi",
        }
    }
}
