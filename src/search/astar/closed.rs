//! A*'s closed list: the states it has expanded, and the cost of reaching each.

use super::budget::{nodes_in, table_bytes};
use super::{Limit, Node, Quality};
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

/// A first table of this size holds a typical 4x5 search, which then never pays for growing.
const FIRST_TABLE_BYTES: usize = 160 << 10;
/// A table of this many states has outgrown the processor's nearest caches.
const LARGE: usize = 100_000;

pub struct Closed<S> {
    costs: FxHashMap<S, u32>,
    /// States that the search cannot meet again, by g. Here they take a fraction of the memory, and
    /// the table stays small enough to be fast.
    retired: Vec<Vec<S>>,
    retired_len: usize,
    /// How far below the current f a state can lie and still be generated, if that is known.
    reach: Option<u32>,
}

impl<S: Copy + Eq + Hash> Closed<S> {
    pub fn new(unit: u32, quality: Quality) -> Self {
        Closed {
            costs: FxHashMap::with_capacity_and_hasher(nodes_in::<S>(FIRST_TABLE_BYTES), Default::default()),
            retired: Vec::new(),
            retired_len: 0,
            // With a consistent heuristic a state comes back, by a move there and back, at most 2 dearer.
            reach: (quality >= Quality::Consistent).then_some(2 * unit),
        }
    }

    /// Returns whether the state is new. With a consistent heuristic its first g is its lowest.
    #[inline]
    pub fn insert(&mut self, node: Node<S>) -> bool {
        // Repeats are rare by now, and one `insert` is quicker than a look followed by an insert.
        let earlier = self.costs.insert(node.state, node.g);
        earlier.inspect(|&cost| self.restore(node.state, cost)).is_none()
    }

    #[cold]
    fn restore(&mut self, state: S, cost: u32) {
        self.costs.insert(state, cost);
    }

    pub fn contains(&self, state: &S) -> bool {
        self.costs.contains_key(state)
    }

    pub fn is_large(&self) -> bool {
        self.costs.len() + self.retired_len > LARGE
    }

    /// Prepares for `more` states at `f`, first asking `hold` for the memory.
    pub fn make_room(
        &mut self,
        more: usize,
        f: u32,
        f_of: impl Fn(&Node<S>) -> u32,
        mut hold: impl FnMut(usize) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        if self.costs.len() + more > self.costs.capacity()
            && self.costs.len() > LARGE
            && let Some(oldest_f) = self.reach.and_then(|reach| f.checked_sub(reach))
        {
            hold(self.bytes(0) + self.costs.len() * size_of::<(S, u32)>())?;
            self.retire(|node| f_of(node) < oldest_f);
            // A table left nearly full would be swept again at once.
            let more = more + self.costs.len() / 4;
            hold(self.bytes(more))?;
            self.costs.reserve(more);
        }
        hold(self.bytes(more))
    }

    fn retire(&mut self, is_old: impl Fn(&Node<S>) -> bool) {
        let mut kept = Vec::new();
        for (state, g) in self.costs.drain() {
            if !is_old(&Node { state, g }) {
                kept.push((state, g));
                continue;
            }
            if self.retired.len() <= g as usize {
                self.retired.resize_with(g as usize + 1, Vec::new);
            }
            self.retired[g as usize].push(state);
            self.retired_len += 1;
        }
        self.retired.iter_mut().for_each(Vec::shrink_to_fit);
        self.costs.extend(kept);
    }

    /// The memory needed to take `more` states.
    pub fn bytes(&self, more: usize) -> usize {
        table_bytes::<(S, u32)>(self.costs.capacity(), self.costs.len() + more)
            + self.retired_len * size_of::<S>()
    }

    /// Keeps those of `states` that were reached in exactly `g` moves.
    pub fn keep_reached_in(&self, g: u32, states: &mut Vec<S>) {
        let mut retired_here: Vec<S> = Vec::new();
        if let Some(retired) = self.retired.get(g as usize) {
            let wanted: FxHashSet<&S> = states.iter().collect();
            retired_here.extend(retired.iter().filter(|state| wanted.contains(state)));
        }
        states.retain(|state| self.costs.get(state) == Some(&g));
        states.append(&mut retired_here);
    }
}
