//! The two heuristics for getting the 2x2 to its exit. `advanced.md` explains the second.

use super::HuaRong;
use super::board::{ALL_CELLS, Board, Piece, Plane, ROW, cells, empty};
use super::moves::{destinations, room_for_big};
use crate::rules::Metric;
use crate::search::{Distances, Heuristic, Puzzle};

/// Room for any `trailing_zeros` of a plane, so that looking one up needs no check.
const CELL_TABLE: usize = 33;

#[inline]
fn big_cell(board: Board) -> usize {
    (Piece::Big.on(board) as u32).trailing_zeros() as usize
}

/// The 2x2's distance to the exit, on an otherwise empty board.
pub struct Manhattan([u32; CELL_TABLE]);

impl Manhattan {
    pub fn new(exit: u32, metric: Metric) -> Self {
        let exit = exit as usize;
        let distance = |cell: usize| {
            metric.distance((cell / 4).abs_diff(exit / 4), (cell % 4).abs_diff(exit % 4))
        };
        Manhattan(std::array::from_fn(distance))
    }
}

impl Heuristic<Board> for Manhattan {
    #[inline]
    fn estimate(&self, board: Board) -> u32 {
        self.0[big_cell(board)]
    }

    fn sees_only_goal_pieces(&self) -> bool {
        true
    }
}

/// The moves that the large pieces need with the singles lifted off, plus the singles in the 2x2's way.
pub struct Advanced {
    puzzle: HuaRong,
    large_moves: Distances<Board>,
    /// For each place of the 2x2, each row, and each set of singles in that row.
    in_the_way: Vec<[[Counts; 1 << ROW]; ROWS]>,
}

/// A number of singles for each corridor. No place has more corridors than this.
type Counts = [u8; 16];
const ROWS: usize = 5;

impl Advanced {
    /// `large_moves` are the distances of the boards without singles, folded as `puzzle` folds them.
    pub fn new(puzzle: HuaRong, large_moves: Distances<Board>) -> Self {
        Advanced {
            puzzle,
            large_moves,
            in_the_way: corridors_to(big_cell(puzzle.goal) as u32)
                .iter()
                .map(|corridors| singles_by_row(corridors))
                .collect(),
        }
    }
}

impl Heuristic<Board> for Advanced {
    #[inline]
    fn estimate(&self, board: Board) -> u32 {
        let singles = Piece::Single.on(board);
        let mut counts = Counts::default();
        for (row, by_singles) in self.in_the_way[big_cell(board)].iter().enumerate() {
            let in_row = &by_singles[(singles >> (ROW as usize * row)) as usize % by_singles.len()];
            for (count, more) in counts.iter_mut().zip(in_row) {
                *count += more;
            }
        }
        let single_moves = counts.into_iter().fold(u8::MAX, u8::min);

        // A folded board stays folded without its singles, so the second lookup is seldom needed.
        let lifted = board & !ALL_CELLS;
        let large_moves = self
            .large_moves
            .exactly(lifted)
            .unwrap_or_else(|_| self.large_moves.at_least(self.puzzle.fold(lifted)));
        large_moves + u32::from(single_moves)
    }
}

/// Spare slots count the whole board, which never gives the least.
fn singles_by_row(corridors: &[Plane]) -> [[Counts; 1 << ROW]; ROWS] {
    let mut table = [[Counts::default(); 1 << ROW]; ROWS];
    assert!(corridors.len() <= size_of::<Counts>());
    for (row, by_singles) in table.iter_mut().enumerate() {
        for (singles, counts) in by_singles.iter_mut().enumerate() {
            let singles = (singles as Plane) << (ROW as usize * row);
            counts.fill(singles.count_ones() as u8);
            for (count, corridor) in counts.iter_mut().zip(corridors) {
                *count = (corridor & singles).count_ones() as u8;
            }
        }
    }
    table
}

/// For each place of the 2x2, the sets of cells that it could sweep on its way out. One that contains
/// another is left out: it can never hold fewer singles.
fn corridors_to(exit: u32) -> [Vec<Plane>; CELL_TABLE] {
    let mut corridors: [Vec<Plane>; CELL_TABLE] = std::array::from_fn(|_| Vec::new());
    let covered = |cell| ALL_CELLS ^ empty(Piece::Big.at(cell));
    let mut pending = vec![(exit, covered(exit))];
    while let Some((cell, swept)) = pending.pop() {
        let known = &mut corridors[cell as usize];
        if known.iter().all(|other| other & !swept != 0) {
            known.retain(|other| swept & !other != 0);
            known.push(swept);
            let earlier = cells(destinations(
                1 << cell,
                room_for_big(ALL_CELLS),
                Metric::Step,
            ));
            pending.extend(earlier.map(|cell| (cell, swept | covered(cell))));
        }
    }
    corridors
}
