//! The Frame-Stewart construction, from any position: park some small disks, move the others with a peg
//! fewer, and bring the small ones after them.

use crate::rules::Move;
use std::ops::Range;

/// Some way from one position to another. The largest disk that is out of place moves once, while the smaller ones
/// wait on a third peg. Their way on from there is the reverse of the way that would gather them there from the goal.
pub fn between(start: &[u16], goal: &[u16], pegs: &[u16]) -> Vec<Move> {
    let mut moves = Vec::new();
    let Some(largest) = (0..start.len()).rfind(|&disk| start[disk] != goal[disk]) else {
        return moves;
    };
    let from = start[largest];
    let to = goal[largest];
    let parking = pegs
        .iter()
        .copied()
        .find(|&peg| peg != from && peg != to)
        .expect("there are three pegs");
    gather(&mut start.to_vec(), 0..largest, parking, pegs, &mut moves);
    moves.push(Move::Slide { from, to });
    let mut way_back = Vec::new();
    gather(&mut goal.to_vec(), 0..largest, parking, pegs, &mut way_back);
    for (from, to) in way_back.into_iter().rev().filter_map(Move::ends) {
        moves.push(Move::slide(to, from));
    }
    moves
}

/// Moves some disks onto `target`, using only `pegs`, on which no smaller disk lies.
pub fn gather(
    position: &mut [u16],
    disks: Range<usize>,
    target: u16,
    pegs: &[u16],
    moves: &mut Vec<Move>,
) {
    let Some(largest) = disks.clone().rfind(|&disk| position[disk] != target) else {
        return;
    };
    if largest == disks.start {
        moves.push(Move::Slide {
            from: position[largest],
            to: target,
        });
        position[largest] = target;
        return;
    }
    // The parking peg must hold none of the other disks. With only the largest left over, some peg does not.
    let parking = |split: usize| {
        let free = pegs
            .iter()
            .copied()
            .filter(|peg| *peg != target && !position[split..=largest].contains(peg));
        free.max_by_key(|&peg| position[split - 1] == peg)
            .map(|peg| (split, peg))
    };
    let fewest = disks.start + best_split(largest + 1 - disks.start, pegs.len()).1;
    let (split, peg) = (fewest..=largest)
        .find_map(parking)
        .expect("there are three pegs");
    let others: Vec<u16> = pegs.iter().copied().filter(|&other| other != peg).collect();
    gather(position, disks.start..split, peg, pegs, moves);
    gather(position, split..largest + 1, target, &others, moves);
    gather(position, disks.start..split, target, pegs, moves);
}

/// The moves that a tower takes, and how many of its disks are best parked.
fn best_split(disks: usize, pegs: usize) -> (u64, usize) {
    const IMPOSSIBLE: u64 = u32::MAX as u64;
    // Each row is for one more peg than the last. The first is for two, which move only a single disk.
    let mut best: Vec<(u64, usize)> = vec![(0, 0), (1, 0)];
    best.resize(disks.max(1) + 1, (IMPOSSIBLE, 0));
    for _ in 2..pegs {
        let with_fewer = best.clone();
        for count in 2..=disks {
            let cost = |parked: usize| (2 * best[parked].0 + with_fewer[count - parked].0, parked);
            best[count] = (1..count).map(cost).min().expect("there are two disks");
        }
    }
    best[disks]
}
