//! A good solution for tiles of any size.
//!
//! The outer rows and columns are finished one after another, until what is left is small. Each stage is a
//! beam search. Behind it stands a method that cannot fail, which also gives the first solution.

mod beam;
mod one_by_one;

use super::rules::{TileRules, blank_of};
use crate::rules::{Direction, Move, Position, Rules, Size};
use crate::search::{Limit, Meter, Stop};
use crate::solver::Settings;

/// A beam can finish this many cells at once.
const LAST_STAGE_CELLS: usize = 36;
/// The first beams are narrow, so that there is soon something good to show. These are for a 5x5 board.
const WIDTHS: [usize; 3] = [1000, 12_000, 30_000];

/// A flat board on its way to a goal.
#[derive(Clone)]
struct Attempt {
    size: Size,
    board: Position,
    /// For each tile, its cell in the goal.
    homes: Vec<usize>,
    /// The cells whose tiles are home for good.
    is_finished: Vec<bool>,
    /// The cells that the blank has been on.
    trail: Vec<usize>,
}

impl Attempt {
    fn new(size: Size, start: &[u16], goal: &[u16]) -> Self {
        let mut homes = vec![0; goal.len()];
        for (cell, &tile) in goal.iter().enumerate() {
            homes[usize::from(tile)] = cell;
        }
        Attempt {
            size,
            board: start.to_vec(),
            homes,
            is_finished: vec![false; goal.len()],
            trail: vec![blank_of(start)],
        }
    }

    fn blank(&self) -> usize {
        self.trail[self.trail.len() - 1]
    }

    fn move_blank(&mut self, to: usize) {
        let blank = self.blank();
        self.board.swap(blank, to);
        // There and straight back is nowhere.
        if self.trail.len() > 1 && self.trail[self.trail.len() - 2] == to {
            self.trail.truncate(self.trail.len() - 1)
        } else {
            self.trail.push(to)
        }
    }

    fn open_cells(&self) -> Vec<usize> {
        (0..self.size.cells())
            .filter(|&cell| !self.is_finished[cell])
            .collect()
    }

    /// For each cell, the unfinished ones beside it.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let beside = |cell| {
            Direction::ALL
                .into_iter()
                .filter_map(move |way| self.size.offset(cell, way.offset()))
        };
        (0..self.size.cells())
            .map(|cell| {
                beside(cell)
                    .filter(|&next| !self.is_finished[next])
                    .collect()
            })
            .collect()
    }

    /// The cells of the side to finish next: a short one, away from the blank's home. Last comes a 2x2.
    fn next_side(&self) -> Vec<usize> {
        let mut cells = self.open_cells();
        let [(top, left), (bottom, right), (row, column)] =
            [cells[0], cells[cells.len() - 1], self.homes[0]]
                .map(|cell| self.size.row_and_column(cell));
        let farther = |low: usize, high: usize, blank: usize| {
            if blank - low >= high - blank {
                low
            } else {
                high
            }
        };
        match (cells.len(), bottom - top >= right - left) {
            (4, _) => {}
            (_, true) => cells.retain(|cell| cell / self.size.columns == farther(top, bottom, row)),
            (_, false) => {
                cells.retain(|cell| cell % self.size.columns == farther(left, right, column))
            }
        }
        cells
    }

    /// With a `width` of zero there are no beams.
    fn finish(mut self, width: usize, meter: &mut Meter) -> Result<Vec<usize>, Limit> {
        let mut may_finish_all = width > 0;
        while self.is_finished.contains(&false) {
            let open = self.open_cells();
            if may_finish_all && open.len() <= LAST_STAGE_CELLS {
                if beam::bring_home(&mut self, &open, width, meter)? {
                    break;
                }
                may_finish_all = open.len() > LAST_STAGE_CELLS / 2;
            }
            let side = self.next_side();
            if width == 0 || !beam::bring_home(&mut self, &side, width, meter)? {
                one_by_one::bring_home(&mut self, &side, meter)?;
            }
            for cell in side {
                self.is_finished[cell] = true;
            }
        }
        Ok(self.trail)
    }
}

pub fn good_solution(
    rules: &TileRules,
    start: &[u16],
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let size = rules.size;
    let (mut moves, from, goal) = flat_puzzle(rules, start);
    let mut best = Attempt::new(size, &from, &goal).finish(0, meter)?;
    // Larger boards take more moves, so the same work allows a narrower beam.
    let widths @ [.., widest] = WIDTHS.map(|width| width * 25 / size.cells().max(25));
    let wider = (1..16)
        .map(|doublings| widest << doublings)
        .filter(|_| settings.keeps_improving);
    for width in widths.into_iter().chain(wider) {
        // Solving from the goal back to the start is another chance for the same price.
        let mut attempts = [(&from, &goal), (&goal, &from)]
            .map(|(start, goal)| (Attempt::new(size, start, goal), Err(Limit::Interrupted)));
        meter.side_by_side(&mut attempts, &|(attempt, trail), meter| {
            *trail = attempt.clone().finish(width, meter)
        });
        let [(_, forward), (_, backward)] = attempts;
        let is_over = forward.is_err() || backward.is_err();
        for trail in [
            forward,
            backward.map(|trail| trail.into_iter().rev().collect()),
        ]
        .into_iter()
        .flatten()
        {
            best = if trail.len() < best.len() {
                trail
            } else {
                best
            };
        }
        if is_over || moves.len() + best.len() <= meter.lower_bound as usize + 1 {
            break;
        }
    }
    moves.extend(best.windows(2).map(|pair| Move::slide(pair[0], pair[1])));
    rules.add_shifts_home(start, &mut moves);
    Ok(moves)
}

/// Some first moves, and a start and a goal that a flat board can join. On a cylinder, that may be a
/// rotation of the goal, or need the blank to cross the seam once.
fn flat_puzzle(rules: &TileRules, start: &[u16]) -> (Vec<Move>, Position, Position) {
    let mut moves = Vec::new();
    let mut board = start.to_vec();
    loop {
        let distance = |goal: &Position| {
            let homes = Attempt::new(rules.size, &board, goal).homes;
            (0..board.len())
                .map(|cell| steps_between(rules.size, cell, homes[usize::from(board[cell])]))
                .sum::<usize>()
        };
        let reachable = rules
            .goal_rotations()
            .into_iter()
            .filter(|goal| TileRules::new(rules.size, goal.clone()).has_right_parity(&board));
        if let Some(goal) = reachable.min_by_key(distance) {
            return (moves, board, goal);
        }
        let blank = blank_of(&board);
        let way = if 2 * blank < board.len() {
            Direction::Up
        } else {
            Direction::Down
        };
        moves.push(Move::slide(
            blank,
            rules
                .neighbour(blank, way)
                .expect("parity has let it through, so it wraps"),
        ));
        rules.apply(&mut board, moves[moves.len() - 1]);
    }
}

fn steps_between(size: Size, cell: usize, other: usize) -> usize {
    let [(row, column), (other_row, other_column)] =
        [cell, other].map(|cell| size.row_and_column(cell));
    row.abs_diff(other_row) + column.abs_diff(other_column)
}
