//! One iteration of IDA*, cut into subtrees that threads can share.

use super::Tree;
use super::descent::{Bound, Descent, Halt, LimitCheck};
use crate::search::parallel::{self, lock};
use crate::search::{Limit, Meter};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// An iteration is shared among threads once the one before it took this many expansions.
const WORTH_SHARING: u64 = 4000;
const DEEPEST_SPLIT: u64 = 40;

/// A node near the root.
struct Node<T: Tree> {
    last: T::Move,
    state: T::State,
    memo: T::Memo,
    /// Its place among the nodes, unless that is the start.
    parent: Option<usize>,
}

/// Searches the tree within one bound, and returns the least by which an f passed it. Of the subtrees
/// that halt, the earliest in move order decides. A solution comes with its last state first.
pub fn search<T: Tree>(
    tree: &T,
    start: T::State,
    bound: Bound,
    last_effort: u64,
    meter: &mut Meter,
) -> Result<u64, Halt<T::State>> {
    if tree.is_goal(start) {
        return Err(Halt::Goal(vec![start]));
    }
    let threads = if last_effort < WORTH_SHARING {
        1
    } else {
        meter.limits.threads()
    };
    let wanted = if threads == 1 {
        1
    } else {
        (last_effort as usize / 128).min(2048 * threads)
    };
    // Wide states have many successors, and the top of the tree holds them.
    let wanted = wanted.min((64 << 10) / size_of::<T::State>());
    meter.counters.roots += 1;
    let limits = meter.limits;
    let meter = Mutex::new(meter);
    let count = |expanded, generated| {
        lock(&meter)
            .count(expanded, generated)
            .and_then(|()| limits.check())
    };

    let mut top = Descent::new(tree, bound, &count);
    if wanted == 1 {
        let _ = top.visit_start(start);
        return top.finish(0);
    }

    // The top of the tree is laid out a layer at a time. The last layer holds the subtrees.
    let mut nodes: Vec<Node<T>> = Vec::new();
    let mut first = 0;
    let mut g = bound.move_cost;
    let mut expanded = 1;
    let mut add = |nodes: &mut Vec<Node<T>>, parent, before, memo, g, (last, state)| {
        let memo = tree.update(&memo, before, last, state);
        if top.is_within_bound(g, &memo) {
            nodes.push(Node {
                last,
                state,
                memo,
                parent,
            });
        }
    };
    let memo = tree.memo(start);
    for child in tree.first_moves(start) {
        limits.check().map_err(Halt::Limit)?;
        add(&mut nodes, None, start, memo, g, child);
    }
    while (1..wanted).contains(&(nodes.len() - first))
        && g < DEEPEST_SPLIT * bound.move_cost
        && !nodes[first..].iter().any(|node| tree.is_goal(node.state))
    {
        let layer = first..nodes.len();
        first = layer.end;
        g = g + bound.move_cost;
        expanded = expanded + layer.len();
        for index in layer {
            let Node {
                last, state, memo, ..
            } = nodes[index];
            for child in tree.moves_after(last, state) {
                add(&mut nodes, Some(index), state, memo, g, child);
            }
        }
    }

    let excess = AtomicU64::new(top.finish(expanded)?);
    let earliest = Mutex::new(None);
    share(
        threads,
        nodes.len() - first,
        &count,
        &|index, limit_check| {
            let Node {
                last, state, memo, ..
            } = nodes[first + index];
            let mut descent = Descent::new(tree, bound, limit_check);
            let _ = descent.visit(last, state, memo, g);
            match descent.finish(0) {
                Ok(least) => {
                    excess.fetch_min(least, Relaxed);
                    false
                }
                Err(halt) => {
                    let mut earliest = lock(&earliest);
                    if earliest.as_ref().is_none_or(|&(other, _)| index < other) {
                        *earliest = Some((index, halt));
                    }
                    true
                }
            }
        },
    );
    match earliest.into_inner().expect("no thread panics") {
        None => Ok(excess.into_inner()),
        Some((index, Halt::Goal(mut path))) => {
            let ancestors = std::iter::successors(Some(first + index), |&node| nodes[node].parent);
            path.extend(ancestors.map(|node| nodes[node].state).chain([start]));
            Err(Halt::Goal(path))
        }
        Some((_, limit)) => Err(limit),
    }
}

/// Runs `search` on each subtree. It says whether it halted, and then the later ones are called off.
fn share(
    threads: usize,
    subtrees: usize,
    count: &(dyn Fn(usize, usize) -> Result<(), Limit> + Sync),
    search: &(dyn Fn(usize, LimitCheck) -> bool + Sync),
) {
    let last_needed = AtomicUsize::new(usize::MAX);
    parallel::for_each(threads, subtrees, &|index| {
        let is_needed = || index <= last_needed.load(Relaxed);
        let limit_check = |expanded, generated| {
            count(expanded, generated)?;
            if is_needed() {
                Ok(())
            } else {
                Err(Limit::Interrupted)
            }
        };
        if is_needed() && search(index, &limit_check) {
            last_needed.fetch_min(index, Relaxed);
        }
    });
}
