//! The method that cannot fail: bring each tile home by a search that sees only that tile and the blank.
//!
//! The last two tiles of a side go together, since neither can be placed once the other is fixed.

use super::{Attempt, steps_between};
use crate::search::{Estimate, Limit, Meter, Priority, Puzzle, Quality, Stop, astar};

/// To bring a tile one cell further, the blank goes round it in four moves and then changes places.
const MOVES_PER_STEP: u32 = 5;

/// A state is a byte for the blank's cell, and then one for each of a few tiles'.
struct FewTiles {
    neighbours: Vec<Vec<usize>>,
    homes: Vec<u8>,
}

impl Puzzle<u64> for FewTiles {
    fn is_goal(&self, state: u64) -> bool {
        state.to_le_bytes()[1..].starts_with(&self.homes)
    }

    fn successors(&self, state: u64, out: &mut Vec<u64>) {
        for &to in &self.neighbours[state as usize % 256] {
            let mut cells = state.to_le_bytes();
            match (1..=self.homes.len()).find(|&tile| cells[tile] == to as u8) {
                Some(tile) => cells.swap(0, tile),
                None => cells[0] = to as u8,
            }
            out.push(u64::from_le_bytes(cells));
        }
    }

    fn most_successors(&self) -> usize {
        4
    }
}

pub fn bring_home(attempt: &mut Attempt, side: &[usize], meter: &mut Meter) -> Result<(), Limit> {
    let homes: Vec<u8> = side
        .iter()
        .filter(|&&cell| cell != attempt.homes[0])
        .map(|&cell| cell as u8)
        .collect();
    let (singly, together) = homes.split_at(if homes.len() < side.len() {
        0
    } else {
        homes.len() - 2
    });
    for homes in singly.chunks(1).chain([together]) {
        let mut start = [attempt.blank() as u8, 0, 0, 0, 0, 0, 0, 0];
        for (cell, &tile) in attempt.board.iter().enumerate() {
            if let Some(index) = homes
                .iter()
                .position(|&home| usize::from(home) == attempt.homes[usize::from(tile)])
            {
                start[1 + index] = cell as u8;
            }
        }
        let size = attempt.size;
        let puzzle = FewTiles {
            neighbours: attempt.neighbours(),
            homes: homes.to_vec(),
        };
        let homes = homes.to_vec();
        let guide = Estimate::new(Quality::Inadmissible, move |state| {
            let cells = state[0].to_le_bytes();
            let steps = |from: u8, to: u8| steps_between(size, from.into(), to.into()) as u32;
            let astray = cells[1..]
                .iter()
                .zip(&homes)
                .filter(|(cell, home)| cell != home);
            astray
                .map(|(&cell, &home)| MOVES_PER_STEP * steps(cell, home) + steps(cell, cells[0]))
                .sum()
        });
        let path = astar(
            &puzzle,
            &guide,
            Priority::GREEDY,
            u64::from_le_bytes(start),
            meter,
        )
        .map_err(|stop| match stop {
            Stop::Limit(limit) => limit,
            _ => unreachable!("the board is solvable"),
        })?;
        for state in &path[1..] {
            attempt.move_blank(*state as usize % 256);
        }
        for &home in &puzzle.homes {
            attempt.is_finished[usize::from(home)] = true;
        }
    }
    Ok(())
}
