//! A*'s closed set: the states that it has expanded.

use super::recent::RecentCache;
use crate::search::limits::{list_bytes, table_bytes};
use crate::search::path::{Layers, select_among};
use crate::search::{Limit, State};
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A first table of this size holds a typical 4x5 search, which then never pays for growing.
const FIRST_TABLE_BYTES: usize = 112 << 10;

/// A layer's list of ranges, with its first allocation.
const LAYER_BYTES: usize = 96;
/// Twice a range's size, because a growing list may be half empty.
const RANGE_BYTES: usize = 2 * size_of::<Range<usize>>();

pub struct ClosedSet<S> {
    set: FxHashSet<S>,
    recent: RecentCache<S>,
    /// The same states in the order closed, and for each g where its states lie. That is all that finding
    /// the path needs: there are no parent pointers.
    list: Vec<S>,
    layers: Vec<Vec<Range<usize>>>,
    ranges: usize,
}

impl<S: State> ClosedSet<S> {
    pub fn new(start: S, most_successors: usize) -> Self {
        let capacity = FIRST_TABLE_BYTES / size_of::<S>();
        ClosedSet {
            set: FxHashSet::with_capacity_and_hasher(capacity, Default::default()),
            recent: RecentCache::new(start, most_successors),
            list: Vec::with_capacity(capacity),
            layers: Vec::new(),
            ranges: 0,
        }
    }

    /// Closes the states that are new, and drops the others from the list.
    pub fn keep_new(&mut self, g: u32, states: &mut Vec<S>) {
        // The cache holds the start from the outset.
        if g > 0 {
            self.recent.drop_recent(states);
        }
        states.retain(|&state| self.set.insert(state));

        if self.layers.len() <= g as usize {
            self.layers.resize_with(g as usize + 1, Vec::new);
        }
        if !states.is_empty() {
            self.layers[g as usize].push(self.list.len()..self.list.len() + states.len());
            self.list.extend_from_slice(states);
            self.ranges += 1;
        }
    }

    /// A quick filter that takes out most of the states closed lately, and no others.
    pub fn without_recent<'a>(&self, states: &'a mut [S]) -> &'a [S] {
        self.recent.not_held(states)
    }

    /// The memory needed to take `more` states.
    pub fn bytes_with(&self, more: usize) -> usize {
        let table = table_bytes::<S>(self.set.capacity(), self.set.len() + more);
        let layers = LAYER_BYTES * self.layers.len() + self.ranges * RANGE_BYTES;
        table + list_bytes(&self.list, more) + layers + self.recent.bytes()
    }
}

impl<S: State> Layers<S> for ClosedSet<S> {
    fn select(&mut self, g: u32, candidates: &FxHashSet<S>, out: &mut Vec<S>) -> Result<(), Limit> {
        let mut lists = self.layers[g as usize]
            .iter()
            .map(|range| &self.list[range.clone()]);
        select_among(&mut lists, candidates, out);
        Ok(())
    }
}
