//! IDA*: depth-first searches that turn back where f passes a bound, with the bound raised each time.
//! With a heuristic of zero it is iterative deepening.

use super::descent::{Descent, Halt, Subtree};
use super::path::follow_exact;
use super::{DEAD_END, Heuristic, Limit, Meter, Outcome, Puzzle, Quality, Stop, parallel};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An iteration is shared among threads once the one before it took this many expansions.
const WORTH_SHARING: u64 = 4000;
const DEEPEST_SPLIT: usize = 40;
/// The recursion stays within this much of a thread's stack, at a generous guess for each level.
const STACK_BYTES: usize = 900 << 10;

/// Finds the shortest solution that comes first in move order, if the heuristic never overestimates.
/// The number of threads does not change it. On most unsolvable puzzles only a limit ends the search.
pub fn idastar<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    start: P::State,
    meter: &mut Meter,
) -> Outcome<P::Move> {
    let memo = heuristic.evaluate(start);
    let (mut bound, mut last_effort) = (heuristic.value(&memo), 0);
    while bound < DEAD_END {
        if heuristic.quality() == Quality::Exact {
            return follow_exact(puzzle, heuristic, start, meter);
        }
        // A solution is a whole number of moves long, so the bounds between are no use.
        bound = bound.next_multiple_of(heuristic.unit());
        if (bound / heuristic.unit()) as usize * (400 + 6 * size_of_val(&start)) > STACK_BYTES {
            return Err(Limit::Depth.into());
        }
        let threads = if last_effort < WORTH_SHARING { 1 } else { meter.budget.threads() };
        let parts = if threads == 1 { 1 } else { (last_effort as usize / 128).min(2048 * threads) };
        let root = Subtree { state: start, memo, allowance: bound, moves: Vec::new(), parent: start };
        meter.counters.roots += 1;
        let before = meter.counters.expanded;
        match iterate(puzzle, heuristic, root, (parts, threads), meter) {
            Ok(least_excess) => bound += least_excess,
            Err(Halt::Goal(moves)) => return Ok(moves),
            Err(Halt::Limit(limit)) => return Err(limit.into()),
            Err(Halt::Unneeded) => unreachable!("an earlier subtree has the reason"),
        }
        last_effort = meter.counters.expanded - before;
    }
    Err(Stop::Unsolvable)
}

/// Searches the tree within one bound as about `parts` subtrees, and returns the least by which an f
/// passed it. Of the subtrees that halt, the earliest in move order decides.
fn iterate<P: Puzzle, H: Heuristic<P>>(
    puzzle: &P,
    heuristic: &H,
    root: Subtree<P, H>,
    (parts, threads): (usize, usize),
    meter: &mut Meter,
) -> Result<u32, Halt<P::Move>> {
    let meter = Mutex::new(meter);
    let count = |expanded: usize, onward: usize| {
        meter.lock().expect("no thread panics").count_onward(expanded, onward).err().map(Halt::Limit)
    };
    let mut trunk = Descent::new(puzzle, heuristic, &count);
    let mut subtrees = vec![root];
    for _ in 0..DEEPEST_SPLIT {
        if subtrees.len() < parts {
            subtrees = subtrees.into_iter().flat_map(|subtree| trunk.split(subtree)).collect();
        }
    }

    let mut results: Vec<_> = subtrees.iter().map(|_| Ok(DEAD_END)).collect();
    let last_needed = AtomicUsize::new(usize::MAX);
    parallel::for_each(
        threads,
        subtrees.into_iter().zip(&mut results).enumerate(),
        |(index, (subtree, result))| {
            let is_unneeded = || index > last_needed.load(Relaxed);
            let overseer =
                |expanded, onward| count(expanded, onward).or(is_unneeded().then_some(Halt::Unneeded));
            if !is_unneeded() {
                let mut descent = Descent::new(puzzle, heuristic, &overseer);
                descent.search(subtree);
                *result = descent.finish();
            }
            if result.is_err() {
                last_needed.fetch_min(index, Relaxed);
            }
        },
    );
    results.push(trunk.finish());
    results.into_iter().try_fold(DEAD_END, |least, excess| Ok(least.min(excess?)))
}
