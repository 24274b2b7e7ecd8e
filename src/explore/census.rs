//! Measuring a state space.

use crate::solver::Space;
use num_bigint::BigUint;

/// The number of states at each distance from the sources.
pub fn histogram(space: &dyn Space) -> Vec<usize> {
    let mut counts = vec![0; space.farthest() as usize + 1];
    (0..space.len()).for_each(|state| counts[space.distance(state) as usize] += 1);
    counts
}

/// The length of the shortest solutions from the one source, and how many there are.
pub fn shortest_solutions(space: &dyn Space) -> Option<(u32, BigUint)> {
    let length = space.distance((0..space.len()).find(|&state| space.is_goal(state))?);
    // The ways to reach each state of a layer are the ways to reach its neighbours in the layer before.
    let (mut layer, mut ways) = (0..1, vec![BigUint::from(1u8)]);
    for &size in &histogram(space)[1..=length as usize] {
        let next = layer.end..layer.end + size;
        let earlier =
            |state| space.neighbours(state).into_iter().filter(|neighbour| layer.contains(neighbour));
        ways = next
            .clone()
            .map(|state| earlier(state).map(|neighbour| &ways[neighbour - layer.start]).sum())
            .collect();
        layer = next;
    }
    Some((length, layer.zip(ways).filter(|&(state, _)| space.is_goal(state)).map(|(_, ways)| ways).sum()))
}

/// The size of each group of states that can reach one another.
pub fn components(space: &dyn Space) -> Vec<usize> {
    let mut is_seen = vec![false; space.len()];
    let size_from = |first: usize| {
        let (mut pending, mut size) = (vec![first], 0);
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut is_seen[state], true) {
                size += 1;
                pending.extend(space.neighbours(state));
            }
        }
        size
    };
    (0..space.len()).map(size_from).filter(|&size| size > 0).collect()
}
