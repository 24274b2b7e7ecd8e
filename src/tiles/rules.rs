//! Numbered tiles on a rectangle or a cylinder. Tile 0 is the blank.

use crate::rules::{Direction, Move, Position, Positions, Rules, Size};
use crate::search::{Limit, Limits};
use strum_macros::IntoStaticStr;

pub const SIDES: std::ops::RangeInclusive<usize> = 2..=10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StandardGoal {
    Last,
    First,
    Snail,
}

impl StandardGoal {
    pub const ALL: [StandardGoal; 3] =
        [StandardGoal::Last, StandardGoal::First, StandardGoal::Snail];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<StandardGoal> {
        Self::ALL
            .into_iter()
            .find(|goal| goal.name().eq_ignore_ascii_case(name))
    }

    pub fn position(self, size: Size) -> Position {
        let count = size.cells() as u16;
        match self {
            StandardGoal::Last => (1..count).chain([0]).collect(),
            StandardGoal::First => (0..count).collect(),
            StandardGoal::Snail => {
                let clockwise = [
                    Direction::Right,
                    Direction::Down,
                    Direction::Left,
                    Direction::Up,
                ];
                let mut position = vec![0; size.cells()];
                let mut cell = 0;
                let mut turns = 0;
                for tile in 1..count {
                    position[cell] = tile;
                    let ahead = |turns: usize| size.offset(cell, clockwise[turns % 4].offset());
                    turns += usize::from(ahead(turns).is_none_or(|next| position[next] != 0));
                    cell = ahead(turns).expect("the spiral has a cell left");
                }
                position
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileRules {
    pub size: Size,
    pub goal: Position,
    /// The last row is a neighbour of the first.
    pub wraps: bool,
    /// All rows may rotate at no cost. It implies `wraps`.
    pub free_shifts: bool,
}

pub fn blank_of(position: &[u16]) -> usize {
    position
        .iter()
        .position(|&tile| tile == 0)
        .expect("a board has a blank")
}

impl TileRules {
    pub fn new(size: Size, goal: Position) -> Self {
        TileRules {
            size,
            goal,
            wraps: false,
            free_shifts: false,
        }
    }

    pub fn standard_goal(&self) -> Option<StandardGoal> {
        StandardGoal::ALL
            .into_iter()
            .find(|goal| goal.position(self.size) == self.goal)
    }

    pub fn neighbour(&self, cell: usize, way: Direction) -> Option<usize> {
        let last_row = self.size.cells() - self.size.columns;
        self.size.offset(cell, way.offset()).or(match way {
            Direction::Up if self.wraps => Some(cell + last_row),
            Direction::Down if self.wraps => cell.checked_sub(last_row),
            _ => None,
        })
    }

    /// The cells next to one, in move order. Two rows are neighbours once, even when they wrap.
    pub fn neighbours(&self, cell: usize) -> Vec<usize> {
        let mut cells = Vec::with_capacity(4);
        for next in Direction::ALL
            .into_iter()
            .filter_map(|way| self.neighbour(cell, way))
        {
            if !cells.contains(&next) {
                cells.push(next);
            }
        }
        cells
    }

    /// The way that the blank goes between two neighbours; straight across rather than round the back.
    pub fn direction(&self, from: usize, to: usize) -> Direction {
        let mut ways = Direction::ALL.into_iter();
        let straight = ways
            .clone()
            .find(|way| self.size.offset(from, way.offset()) == Some(to));
        straight
            .or_else(|| ways.find(|&way| self.neighbour(from, way) == Some(to)))
            .expect("neighbours")
    }

    /// The boards that are no slide away from the goal: itself, then with free shifts its row rotations.
    pub fn goal_rotations(&self) -> Vec<Position> {
        let count = if self.free_shifts { self.size.rows } else { 1 };
        let rotated = |rows| {
            let mut goal = self.goal.clone();
            goal.rotate_right(rows * self.size.columns);
            goal
        };
        (0..count).map(rotated).collect()
    }

    /// Ends a solution that reaches one of the [`goal_rotations`](Self::goal_rotations) with the fewest
    /// shifts that turn that into the goal.
    pub fn add_shifts_home(&self, start: &[u16], moves: &mut Vec<Move>) {
        if !self.free_shifts {
            return;
        }
        let mut end = start.to_vec();
        for &step in moves.iter() {
            self.apply(&mut end, step);
        }
        let up = self
            .goal_rotations()
            .iter()
            .position(|goal| *goal == end)
            .unwrap_or(0);
        let down = self.size.rows - up;
        moves.extend(if up <= down {
            vec![Move::ShiftUp; up]
        } else {
            vec![Move::ShiftDown; down]
        });
    }

    /// A slide swaps two cells and moves the blank to a cell of the other chessboard colour. So the parity
    /// of the permutation and the blank's colour change together, and half of all boards are out of reach.
    /// A ring of an odd number of rows has no such colouring, and then every board is reachable.
    pub fn has_right_parity(&self, position: &[u16]) -> bool {
        let parity = |board: &[u16]| {
            let inversions =
                |(cell, tile)| board[cell..].iter().filter(|&later| later < tile).count();
            let (row, column) = self.size.row_and_column(blank_of(board));
            (board.iter().enumerate().map(inversions).sum::<usize>() + row + column) % 2
        };
        (self.wraps && self.size.rows % 2 == 1)
            || self
                .goal_rotations()
                .iter()
                .any(|goal| parity(goal) == parity(position))
    }
}

impl Rules for TileRules {
    fn family_name(&self) -> &'static str {
        "numbered tiles"
    }

    fn moves(&self, position: &[u16]) -> Vec<Move> {
        let blank = blank_of(position);
        let mut moves = Vec::new();
        for to in self.neighbours(blank) {
            moves.push(Move::slide(blank, to));
        }
        if self.free_shifts {
            moves.extend([Move::ShiftUp, Move::ShiftDown]);
        }
        moves
    }

    fn apply(&self, position: &mut [u16], step: Move) {
        match step {
            Move::Slide { from, to } => position.swap(from.into(), to.into()),
            Move::ShiftUp => position.rotate_left(self.size.columns),
            Move::ShiftDown => position.rotate_right(self.size.columns),
        }
    }

    fn is_goal(&self, position: &[u16]) -> bool {
        position == self.goal
    }

    fn goals(&self, _: usize, _: Limits) -> Result<Option<Positions>, Limit> {
        Ok(Some(Positions::only(&self.goal)))
    }

    fn is_solvable(&self, position: &[u16]) -> Option<bool> {
        Some(self.has_right_parity(position))
    }

    fn solvable_states(&self) -> Option<f64> {
        let mut swapped = self.goal.clone();
        let blank = blank_of(&swapped);
        swapped.swap(
            (blank + 1) % self.size.cells(),
            (blank + 2) % self.size.cells(),
        );
        let all = self.arrangement_count()?;
        Some(if self.has_right_parity(&swapped) {
            all
        } else {
            all / 2.0
        })
    }

    fn arrangement_count(&self) -> Option<f64> {
        Some(
            (1..=self.size.cells())
                .map(|factor| factor as f64)
                .product(),
        )
    }

    /// No 15-puzzle takes more than 80 moves (Brüngger, Marzetta, Fukuda and Nievergelt).
    fn hardest(&self) -> Option<u32> {
        let is_fifteen_puzzle = self.size.rows == 4 && self.size.columns == 4 && !self.wraps;
        is_fifteen_puzzle.then_some(80)
    }
}
