//! Depth-first search, on an explicit stack.

use super::budget::table_bytes;
use super::{Meter, Node, Outcome, Puzzle, Stop};
use rustc_hash::FxHashSet;

/// Always takes the first move that leads to a state not yet entered, and backs up when there is none.
/// The solution is the way from the start to the first goal entered. Nothing is folded.
#[inline(never)]
pub fn dfs<P: Puzzle>(puzzle: &P, start: P::State, meter: &mut Meter) -> Outcome<P::Move> {
    dfs_where(puzzle, start, meter, |_, _| true)
}

/// The same search, kept to the states that `is_allowed(g, state)` accepts.
pub(super) fn dfs_where<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    meter: &mut Meter,
    is_allowed: impl Fn(u32, P::State) -> bool,
) -> Outcome<P::Move> {
    let mut entered = FxHashSet::default();
    let mut stack = vec![(P::Move::default(), Node { state: start, g: 0 })];
    let mut path = Vec::new();
    meter.counters.roots = 1;

    while let Some((step, Node { state, g })) = stack.pop() {
        let table = table_bytes::<P::State>(entered.capacity(), entered.len() + 1);
        meter.hold(table + size_of_val(stack.as_slice()) + 2 * size_of_val(path.as_slice()))?;
        if !entered.insert(state) {
            continue;
        }
        if g > 0 {
            path.truncate(g as usize - 1);
            path.push(step);
        }
        if puzzle.is_goal(state) {
            return Ok(path);
        }
        let (height, mut generated) = (stack.len(), 0);
        puzzle.successors(state, |step, next| {
            generated += 1;
            if !entered.contains(&next) && is_allowed(g + 1, next) {
                stack.push((step, Node { state: next, g: g + 1 }));
            }
        });
        // The first move must come off the stack first.
        stack[height..].reverse();
        meter.count(1, generated)?;
    }
    Err(Stop::Unsolvable)
}
