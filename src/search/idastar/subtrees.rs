//! One iteration of IDA*, cut into subtrees that threads can share.

use super::batch::{self, Batches, Visited};
use super::descent::{Bound, Descent, Halt, LimitCheck};
use super::tree::Tree;
use crate::search::parallel::{self, lock};
use crate::search::{Limit, Limits, Meter};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

/// An iteration is shared among threads once the one before it took this many expansions.
const WORTH_SHARING: u64 = 4000;
/// A smaller subtree is not worth handing out.
const EXPANSIONS_PER_SUBTREE: usize = 128;
/// Subtrees differ greatly in size, so it takes many to keep a thread busy to the end.
const SUBTREES_PER_THREAD: usize = 2048;
/// Wide states have many successors, and the top of the tree holds them.
const TOP_LAYER_BYTES: usize = 64 << 10;
/// A tree that has not branched enough by this depth is split as it is.
const DEEPEST_SPLIT: u64 = 40;

/// Batches are seldom full in less work than this, so small subtrees are visited several at a time. The work is
/// that of the iteration before, and this one has several times as much.
const EXPANSIONS_PER_TASK: u64 = 4000;
/// Every thread gets at least this many tasks, so that none is left with much to do at the end.
const TASKS_PER_THREAD: usize = 4;

/// Counts so many expansions and successors, and fails at a limit.
type Count<'a> = &'a (dyn Fn(usize, usize) -> Result<(), Limit> + Sync);

/// The least by which an f passed the bound, or else why the search ended. A goal comes with its whole path.
type Searched<S> = Result<u64, Halt<S>>;

/// Searches below some of the top's nodes.
type Visit<'a, S> = &'a (dyn Fn(Range<usize>, LimitCheck) -> Searched<S> + Sync);

/// A node near the root.
struct Node<T: Tree> {
    last: T::Move,
    state: T::State,
    memo: T::Memo,
    /// Its place among the nodes, unless that is the start.
    parent: Option<usize>,
}

/// The first layers of the tree. Each node of the last layer is the root of a subtree.
struct Top<T: Tree> {
    start: T::State,
    nodes: Vec<Node<T>>,
    first_root: usize,
    /// The g of the roots.
    g: u64,
    /// The least by which an f in these layers passed the bound.
    excess: u64,
}

/// Searches the tree within one bound, and returns the least by which an f passed it. Of the subtrees
/// that halt, the earliest in move order decides. A solution comes with its last state first.
pub fn search<T: Tree>(
    tree: &T,
    batches: Option<&dyn Batches<T>>,
    start: T::State,
    bound: Bound,
    last_effort: u64,
    meter: &mut Meter,
) -> Searched<T::State> {
    if tree.is_goal(start) {
        return Err(Halt::Goal(vec![start]));
    }
    meter.counters.roots += 1;
    let limits = meter.limits;
    let meter = Mutex::new(meter);
    let count = |expanded, generated| {
        lock(&meter).count(expanded, generated)?;
        limits.check()
    };
    if last_effort < WORTH_SHARING || (limits.threads() == 1 && batches.is_none()) {
        let mut descent = Descent::new(tree, bound, &count);
        let _ = descent.visit_start(start);
        return descent.finish(0);
    }
    let subtrees = (last_effort as usize / EXPANSIONS_PER_SUBTREE)
        .min(SUBTREES_PER_THREAD * limits.threads())
        .min(TOP_LAYER_BYTES / size_of::<T::State>());
    let top = Top::lay_out(tree, start, bound, subtrees, limits, &count)?;
    let roots = top.nodes.len() - top.first_root;
    let Some(batches) = batches else {
        let visit = |roots: Range<usize>, limit_check: LimitCheck| {
            top.descend(tree, bound, roots.start, limit_check)
        };
        return top.search_subtrees(1, limits.threads(), &count, &visit);
    };
    let tasks =
        ((last_effort / EXPANSIONS_PER_TASK) as usize).max(TASKS_PER_THREAD * limits.threads());
    let visit = |roots: Range<usize>, limit_check: LimitCheck| {
        top.visit_in_batches(tree, batches, bound, roots, limit_check)
    };
    top.search_subtrees(
        roots.div_ceil(tasks).max(1),
        limits.threads(),
        &count,
        &visit,
    )
}

impl<T: Tree> Top<T> {
    /// Adds a layer at a time, until the last has so many nodes or holds a goal.
    fn lay_out(
        tree: &T,
        start: T::State,
        bound: Bound,
        subtrees: usize,
        limits: Limits,
        count: Count,
    ) -> Result<Self, Halt<T::State>> {
        let mut descent = Descent::new(tree, bound, count);
        let mut nodes = Vec::new();
        let mut g = bound.move_cost;
        let start_memo = tree.memo(start);
        for (last, state) in tree.first_moves(start) {
            limits.check().map_err(Halt::Limit)?;
            let memo = tree.update(&start_memo, start, last, state);
            if descent.is_within_bound(g, &memo) {
                nodes.push(Node {
                    last,
                    state,
                    memo,
                    parent: None,
                });
            }
        }
        let mut first_root = 0;
        while (1..subtrees).contains(&(nodes.len() - first_root))
            && g < DEEPEST_SPLIT * bound.move_cost
            && !nodes[first_root..]
                .iter()
                .any(|node| tree.is_goal(node.state))
        {
            let layer = first_root..nodes.len();
            first_root = layer.end;
            g += bound.move_cost;
            for index in layer {
                let parent: &Node<T> = &nodes[index];
                let parent_state = parent.state;
                let parent_memo = parent.memo;
                for (last, state) in tree.moves_after(parent.last, parent_state) {
                    let memo = tree.update(&parent_memo, parent_state, last, state);
                    if descent.is_within_bound(g, &memo) {
                        nodes.push(Node {
                            last,
                            state,
                            memo,
                            parent: Some(index),
                        });
                    }
                }
            }
        }
        // The start was expanded, and so was every node above the roots.
        let excess = descent.finish(1 + first_root)?;
        Ok(Top {
            start,
            nodes,
            first_root,
            g,
            excess,
        })
    }

    /// Each task has so many consecutive subtrees. Once a task halts, those after it are called off.
    fn search_subtrees(
        &self,
        per_task: usize,
        threads: usize,
        count: Count,
        visit: Visit<T::State>,
    ) -> Searched<T::State> {
        let excess = AtomicU64::new(self.excess);
        let last_needed = AtomicUsize::new(usize::MAX);
        let halts = Mutex::new(Vec::new());
        let tasks = (self.nodes.len() - self.first_root).div_ceil(per_task);
        parallel::for_each(threads, tasks, &|task| {
            let is_needed = || task <= last_needed.load(Relaxed);
            if !is_needed() {
                return;
            }
            let limit_check = |expanded, generated| {
                count(expanded, generated)?;
                if is_needed() {
                    Ok(())
                } else {
                    Err(Limit::Interrupted)
                }
            };
            let first = self.first_root + task * per_task;
            match visit(first..self.nodes.len().min(first + per_task), &limit_check) {
                Ok(least) => {
                    excess.fetch_min(least, Relaxed);
                }
                Err(halt) => {
                    last_needed.fetch_min(task, Relaxed);
                    lock(&halts).push((task, halt));
                }
            }
        });
        let halts = halts.into_inner().expect("no thread panics");
        match halts.into_iter().min_by_key(|&(task, _)| task) {
            None => Ok(excess.into_inner()),
            Some((_, halt)) => Err(halt),
        }
    }

    fn descend(
        &self,
        tree: &T,
        bound: Bound,
        root: usize,
        limit_check: LimitCheck,
    ) -> Searched<T::State> {
        let node = &self.nodes[root];
        let mut descent = Descent::new(tree, bound, limit_check);
        let _ = descent.visit(node.last, node.state, node.memo, self.g);
        let mut searched = descent.finish(0);
        if let Err(Halt::Goal(path)) = &mut searched {
            self.append_ancestry(root, path);
        }
        searched
    }

    fn visit_in_batches(
        &self,
        tree: &T,
        batches: &dyn Batches<T>,
        bound: Bound,
        roots: Range<usize>,
        limit_check: LimitCheck,
    ) -> Searched<T::State> {
        let moves_left = ((bound.f - self.g) / bound.move_cost) as i16;
        let nodes = self.nodes[roots.clone()]
            .iter()
            .enumerate()
            .map(|(subtree, node)| batch::Node {
                last: node.last,
                state: node.state,
                memo: node.memo,
                moves_left,
                subtree: subtree as u16,
            });
        match batch::visit(tree, batches, nodes, limit_check).map_err(Halt::Limit)? {
            Visited::Excess(excess) => Ok(excess),
            Visited::GoalIn(subtree) => {
                // These nodes have been counted already.
                let uncounted = |_, _| limit_check(0, 0);
                self.descend(tree, bound, roots.start + subtree, &uncounted)
            }
        }
    }

    /// Appends the states from a node back to the start.
    fn append_ancestry(&self, node: usize, path: &mut Vec<T::State>) {
        let mut next = Some(node);
        while let Some(index) = next {
            path.push(self.nodes[index].state);
            next = self.nodes[index].parent;
        }
        path.push(self.start);
    }
}
