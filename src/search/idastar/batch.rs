//! A second way to visit subtrees, for a heuristic that looks its values up in large tables.
//!
//! The plain descent waits for memory once for each child, since it cannot go on until it knows that child's h.
//! Here a batch of nodes is taken off one stack and expanded together, so that their lookups overlap. The nodes
//! within the bound are the same, in another order. So this tells only which subtree is the first to hold a goal,
//! and the plain descent then finds the path in that one.

use super::descent::{LimitCheck, SCALE};
use super::tree::Tree;
use crate::search::{DEAD_END, Limit};

/// How many nodes are expanded together.
pub const BATCH_LEN: usize = 64;

/// A node whose f is within the bound.
pub struct Node<T: Tree> {
    pub last: T::Move,
    pub state: T::State,
    pub memo: T::Memo,
    /// The bound less g, and so the most that its h may be.
    pub moves_left: i16,
    /// Which of the subtrees it is in.
    pub subtree: u16,
}

// Deriving these would demand that the tree itself can be copied.
impl<T: Tree> Copy for Node<T> {}

impl<T: Tree> Clone for Node<T> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What expanding a batch came to, beside the children that are within the bound.
pub struct Expansion {
    pub generated: usize,
    /// The least by which a child's f passed the bound, or [`DEAD_END`].
    pub excess: u32,
}

/// A tree that can expand many nodes at once. Its moves cost 1, and its heuristic never overestimates.
pub trait Batches<T: Tree>: Sync {
    /// Each thread has its own, with the room that it works in.
    fn expander(&self) -> Box<dyn Expander<T> + '_>;
}

pub trait Expander<T: Tree> {
    /// Replaces the nodes of the stack from `first` on, which are at most [`BATCH_LEN`], by those of their children
    /// that are within the bound.
    fn expand(&mut self, stack: &mut Vec<Node<T>>, first: usize) -> Expansion;
}

pub enum Visited {
    /// No subtree holds a goal. This is the least by which an f passed the bound, in the descent's units.
    Excess(u64),
    /// The first subtree that holds a goal.
    GoalIn(usize),
}

/// Visits the subtrees below some roots, which are in move order. The bound must be no more than the length of a
/// shortest solution, so that a goal can only be a node with no moves left.
pub fn visit<T: Tree>(
    tree: &T,
    batches: &dyn Batches<T>,
    roots: impl DoubleEndedIterator<Item = Node<T>>,
    limit_check: LimitCheck,
) -> Result<Visited, Limit> {
    let mut stack: Vec<Node<T>> = roots.rev().collect();
    let mut expander = batches.expander();
    let mut first_with_goal = None;
    let mut excess = DEAD_END;
    let mut expanded = 0;
    let mut generated = 0;
    while !stack.is_empty() {
        let first = stack.len().saturating_sub(BATCH_LEN);
        let is_goal = |node: &&Node<T>| node.moves_left == 0 && tree.is_goal(node.state);
        if let Some(subtree) = stack[first..].iter().find(is_goal).map(|goal| goal.subtree) {
            // Only an earlier subtree can still matter.
            first_with_goal = Some(subtree);
            stack.retain(|node| node.subtree < subtree);
            continue;
        }
        expanded += stack.len() - first;
        let expansion = expander.expand(&mut stack, first);
        generated += expansion.generated;
        excess = excess.min(expansion.excess);
        if expanded >= T::CHECK_INTERVAL {
            limit_check(
                std::mem::take(&mut expanded),
                std::mem::take(&mut generated),
            )?;
        }
    }
    limit_check(expanded, generated)?;
    Ok(match first_with_goal {
        Some(subtree) => Visited::GoalIn(subtree.into()),
        None => Visited::Excess(u64::from(excess) * SCALE),
    })
}
