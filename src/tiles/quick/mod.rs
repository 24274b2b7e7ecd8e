//! A good solution for tiles of any size.
//!
//! The outer rows and columns are finished one after another, until what is left is small. Each stage is a
//! beam search. Behind it stands a method that cannot fail, which also gives the first solution.

mod beam;
mod one_by_one;

use super::rules::{TileRules, blank_of};
use crate::rules::{Direction, Move, Position, Rules, Size};
use crate::search::{Limit, Limits, Meter, Stop};
use crate::solver::Settings;

/// A beam can finish this many cells at once.
const LAST_STAGE_CELLS: usize = 36;
/// The first beams are narrow, so that there is soon something good to show. These are for a 5x5 board.
const WIDTHS: [usize; 3] = [1000, 12_000, 30_000];
const CELLS_FOR_WIDTHS: usize = 25;
/// With time to spare the width doubles. After this many times, no memory would hold the beam.
const MOST_DOUBLINGS: usize = 15;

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
    // The first solution takes a moment, and no limit may leave `quick` without one.
    let mut unlimited = Meter::new(Limits::default());
    let mut best = Attempt::new(size, &from, &goal).finish(0, &mut unlimited)?;
    meter.counters.add(unlimited.counters);
    for width in beam_widths(size, settings.keeps_improving) {
        // Solving from the goal back to the start is another chance for the same price.
        let mut attempts = [
            Attempt::new(size, &from, &goal),
            Attempt::new(size, &goal, &from),
        ];
        let endings = meter.side_by_side(&mut attempts, &|attempt, meter| {
            attempt.trail = attempt.clone().finish(width, meter)?;
            Ok(())
        });
        attempts[1].trail.reverse();
        for (attempt, ending) in attempts.into_iter().zip(&endings) {
            if ending.is_ok() && attempt.trail.len() < best.len() {
                best = attempt.trail;
            }
        }
        let is_shortest = moves.len() + best.len() <= meter.lower_bound as usize + 1;
        if is_shortest || endings.iter().any(Result::is_err) {
            break;
        }
    }
    moves.extend(best.windows(2).map(|pair| Move::slide(pair[0], pair[1])));
    rules.add_shifts_home(start, &mut moves);
    Ok(moves)
}

fn beam_widths(size: Size, keeps_improving: bool) -> Vec<usize> {
    // Larger boards take more moves, so the same work allows a narrower beam.
    let scaled = |width: usize| width * CELLS_FOR_WIDTHS / size.cells().max(CELLS_FOR_WIDTHS);
    let mut widths = WIDTHS.map(scaled).to_vec();
    if keeps_improving {
        for _ in 0..MOST_DOUBLINGS {
            widths.push(2 * widths[widths.len() - 1]);
        }
    }
    widths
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
