//! The two heuristics for getting the 2x2 to its exit. `advanced.md` explains the second.

use super::HuaRong;
use super::board::{ALL_CELLS, Board, Piece, Plane, cells, empty};
use super::moves::{destinations, room_for_big};
use crate::blocks::BlockEngine;
use crate::rules::blocks::SINGLE;
use crate::rules::{BlockRules, Metric};
use crate::search::{Budget, Estimate, Heuristic, Limit, Puzzle, Quality};
use crate::solver::flood_from;

/// Room for any `trailing_zeros` of a plane, so that looking one up needs no check.
const CELL_TABLE: usize = 33;

fn big_cell(board: Board) -> usize {
    (Piece::Big.on(board.0) as u32).trailing_zeros() as usize
}

/// The 2x2's distance to the exit, on an otherwise empty board.
pub struct Manhattan([u8; CELL_TABLE]);

impl Manhattan {
    pub fn new(exit: u16, metric: Metric) -> Self {
        let exit = usize::from(exit);
        let distance =
            |cell: usize| metric.distance((cell / 4).abs_diff(exit / 4), (cell % 4).abs_diff(exit % 4));
        Manhattan(std::array::from_fn(|cell| distance(cell) as u8))
    }
}

impl Heuristic<HuaRong> for Manhattan {
    type Memo = u32;

    fn evaluate(&self, board: Board) -> u32 {
        self.0[big_cell(board)].into()
    }

    fn value(&self, memo: &u32) -> u32 {
        *memo
    }
}

/// The moves that the large pieces need with the singles lifted off, plus the singles in the 2x2's way.
pub fn advanced(rules: &BlockRules, exit: u16, budget: Budget) -> Result<Estimate<Board>, Limit> {
    let rules = rules.keeping(|kind| *kind.shape != *SINGLE);
    let engine = HuaRong::new(&rules, true);
    let goals = rules.goal_arrangements(usize::MAX).expect("no limit");
    let large_moves = flood_from(&engine, &goals, budget)?.spread(u32::MAX, usize::MAX)?.into_distances()?;
    let corridors = corridors_to(exit.into());
    Ok(Estimate::new(Quality::Consistent, move |board: Board| {
        let in_the_way = |corridor: &Plane| (corridor & Piece::Single.on(board.0)).count_ones();
        let single_moves = corridors[big_cell(board)].iter().map(in_the_way).min().unwrap_or(0);
        large_moves.at_least(engine.fold(Board(board.0 & !ALL_CELLS))) + single_moves
    }))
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
            let earlier = cells(destinations(1 << cell, room_for_big(ALL_CELLS), Metric::Step));
            pending.extend(earlier.map(|cell| (cell, swept | covered(cell))));
        }
    }
    corridors
}
