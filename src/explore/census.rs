//! Measuring a state space.

use crate::rules::Rules;
use crate::search::{Limit, Limits};
use crate::solver::{MAX_LISTED_STATES, Solver, Space};
use anyhow::{Context, Result, ensure};
use num_bigint::BigUint;

/// Blocks: every arrangement of the pieces. Tiles and Hanoi: every state that can reach the goal.
/// The solver must fold nothing.
pub fn population<'a>(
    rules: &dyn Rules,
    solver: &'a dyn Solver,
    limits: Limits,
) -> Result<Box<dyn Space + 'a>> {
    let too_many = || {
        format!(
            "this puzzle has too many states to test them all: the limit is {MAX_LISTED_STATES}"
        )
    };
    ensure!(
        rules
            .solvable_states()
            .is_none_or(|states| states <= MAX_LISTED_STATES as f64),
        too_many()
    );
    let sources = rules
        .population(MAX_LISTED_STATES, limits)?
        .with_context(too_many)?;
    Ok(solver.explore(&sources, u32::MAX, usize::MAX, limits)?)
}

/// The number of states at each distance from the sources.
pub fn histogram(space: &dyn Space) -> Vec<usize> {
    (0..=space.farthest())
        .map(|distance| space.layer(distance).len())
        .collect()
}

/// The length of the shortest solutions from the one source, and how many there are.
pub fn shortest_solutions(
    space: &dyn Space,
    limits: Limits,
) -> Result<Option<(u32, BigUint)>, Limit> {
    /// What a big number takes besides its digits, with the allocator's share.
    const COUNT_BYTES: usize = 64;
    let Some(first_goal) = (0..space.len()).find(|&state| space.is_goal(state)) else {
        return Ok(None);
    };
    let length = space.distance(first_goal);
    // The ways to reach each state of a layer are the ways to reach its neighbours in the layer before.
    let mut ways = vec![BigUint::from(1u8)];
    for distance in 1..=length {
        let earlier = space.layer(distance - 1);
        let layer = space.layer(distance);
        let count_bytes = COUNT_BYTES + ways[0].bits() as usize / 8;
        let _lease = limits.lease((earlier.len() + layer.len()) * count_bytes)?;
        let mut next_ways = Vec::with_capacity(layer.len());
        for state in layer {
            limits.check()?;
            let mut sum = BigUint::ZERO;
            for neighbour in space.neighbours(state) {
                if earlier.contains(&neighbour) {
                    sum += &ways[neighbour - earlier.start];
                }
            }
            next_ways.push(sum);
        }
        ways = next_ways;
    }
    let mut total = BigUint::ZERO;
    for (state, count) in space.layer(length).zip(ways) {
        if space.is_goal(state) {
            total += count;
        }
    }
    Ok(Some((length, total)))
}

/// For each state, the number of its component: the group of states that can reach one another.
pub fn component_numbers(space: &dyn Space) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let mut numbers = vec![UNSEEN; space.len()];
    let mut next_number = 0;
    for first in 0..space.len() {
        if numbers[first] != UNSEEN {
            continue;
        }
        let mut pending = vec![first];
        while let Some(state) = pending.pop() {
            if numbers[state] == UNSEEN {
                numbers[state] = next_number;
                pending.extend(space.neighbours(state));
            }
        }
        next_number += 1;
    }
    numbers
}

/// The size of each component.
pub fn components(space: &dyn Space) -> Vec<usize> {
    let mut sizes = Vec::new();
    for number in component_numbers(space) {
        if number as usize == sizes.len() {
            sizes.push(0);
        }
        sizes[number as usize] += 1;
    }
    sizes
}
