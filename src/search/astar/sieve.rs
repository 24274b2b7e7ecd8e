//! A cheap first defence against repeated states.
//!
//! Two in three successors were generated a moment ago, in no pattern that a processor could predict. The
//! sieve catches most of them without a branch, so nearly every state that the closed list sees is new.

use super::Node;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;
/// Fx multiplies and then rotates by this much. The product's top bits depend on the whole state.
const FX_ROTATION: u32 = 26;

/// It holds the last node seen for each hash value, and simply forgets the one before.
pub struct Sieve<S>(Vec<Node<S>>);

impl<S: Copy + Eq + Hash> Sieve<S> {
    /// `seen` is any node that the search has already met.
    pub fn new(seen: Node<S>) -> Self {
        Sieve(vec![seen; SLOTS])
    }

    /// Drops the nodes whose state it remembers at no higher cost.
    #[inline(never)]
    pub fn sift(&mut self, nodes: &mut Vec<Node<S>>) {
        let slots = &mut self.0[..SLOTS];
        keep_without_branching(nodes, |node| {
            let slot = FxBuildHasher.hash_one(node.state).rotate_right(FX_ROTATION) >> (64 - SLOT_BITS);
            let last = std::mem::replace(&mut slots[slot as usize], node);
            (last.state != node.state) | (node.g < last.g)
        });
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

/// Like `Vec::retain`, but every item is written and the count decides whether it stays.
#[inline(always)]
pub fn keep_without_branching<T: Copy>(list: &mut Vec<T>, mut keep: impl FnMut(T) -> bool) {
    let (items, mut kept) = (list.as_mut_slice(), 0);
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(keep(item));
    }
    list.truncate(kept);
}
