//! A*'s frontier: a priority queue of buckets, each holding the states with one g and one h.

use crate::search::{DEAD_END, Heuristic, Meter, Quality, State, Weight};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Which states come off the frontier first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Priority {
    /// `None` orders by h alone, which is greedy best-first search.
    pub weight: Option<Weight>,
    /// Among equal f, take one deepest state, not all the shallowest. A goal comes sooner, but the
    /// solution need not be the first in move order.
    pub is_deepest_first: bool,
}

impl Priority {
    pub const FIRST_SHORTEST: Priority = Priority {
        weight: Some(Weight::ONE),
        is_deepest_first: false,
    };
    pub const GREEDY: Priority = Priority {
        weight: None,
        is_deepest_first: true,
    };

    /// A bucket's f, and what orders it among those with the same f. The lowest come first.
    fn rank(self, g: u32, h: u32, unit: u32) -> (u64, u32) {
        let Some(Weight(weight)) = self.weight else {
            // Greedy search breaks ties in favour of the shorter path.
            return (h.into(), g);
        };
        let f = u64::from(g) * u64::from(unit * Weight::ONE.0) + u64::from(h) * u64::from(weight);
        if self.is_deepest_first {
            (f, u32::MAX - g)
        } else {
            (f, g)
        }
    }
}

pub struct Frontier<S> {
    queue: BucketQueue,
    buckets: Vec<Vec<S>>,
    /// The room in all buckets together, in states.
    capacity: usize,
    /// Whether the lowest f is a length below which there is no solution.
    proves_bounds: bool,
}

impl<S: State> Frontier<S> {
    pub fn new(priority: Priority, heuristic: &dyn Heuristic<S>) -> Self {
        Frontier {
            queue: BucketQueue::new(priority, heuristic.unit()),
            buckets: Vec::new(),
            capacity: 0,
            proves_bounds: priority.weight == Some(Weight::ONE)
                && heuristic.quality() >= Quality::Consistent,
        }
    }

    /// Replaces `states` with the next to expand, and returns their g and h.
    pub fn pop_lowest_f(&mut self, states: &mut Vec<S>, meter: &mut Meter) -> Option<(u32, u32)> {
        let Bucket { g, h, index } = self.queue.first()?;
        states.clear();
        if self.queue.priority.is_deepest_first {
            states.extend(self.buckets[index].pop());
        } else {
            std::mem::swap(states, &mut self.buckets[index]);
        }
        if self.buckets[index].is_empty() {
            self.queue.remove_first();
        }
        if self.proves_bounds {
            meter.prove_at_least(g + h.div_ceil(self.queue.unit));
        }
        Some((g, h))
    }

    /// A dead end is left out.
    #[inline]
    pub fn push(&mut self, g: u32, h: u32, state: S) {
        if h < DEAD_END {
            self.bucket_with_room(g, h, 1).push(state);
        }
    }

    pub fn push_all(&mut self, g: u32, h: u32, states: &[S]) {
        if !states.is_empty() {
            self.bucket_with_room(g, h, states.len())
                .extend_from_slice(states);
        }
    }

    #[inline]
    fn bucket_with_room(&mut self, g: u32, h: u32, more: usize) -> &mut Vec<S> {
        let index = self.queue.index_of(g, h);
        if index == self.buckets.len() {
            self.buckets.push(Vec::new());
        }
        let bucket = &mut self.buckets[index];
        if bucket.capacity() - bucket.len() < more {
            self.capacity -= bucket.capacity();
            bucket.reserve(more);
            self.capacity += bucket.capacity();
        }
        bucket
    }

    /// With room for some buckets to double.
    pub fn bytes(&self) -> usize {
        /// A bucket's list, and its entries in the heap and the map.
        const BUCKET_BYTES: usize = 128;
        let state_bytes = self.capacity * size_of::<S>();
        state_bytes + state_bytes / 4 + self.buckets.len() * BUCKET_BYTES
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Bucket {
    g: u32,
    h: u32,
    index: usize,
}

/// The order of the buckets that are in use.
struct BucketQueue {
    priority: Priority,
    unit: u32,
    /// By f, and then by the rule for ties.
    heap: BinaryHeap<Reverse<(u64, u32, Bucket)>>,
    indices: FxHashMap<(u32, u32), usize>,
    /// The buckets last asked for, by h. The successors of a batch go to only a few.
    recent: [Option<Bucket>; 4],
    /// Emptied buckets, whose memory serves again.
    spare: Vec<usize>,
}

impl BucketQueue {
    fn new(priority: Priority, unit: u32) -> Self {
        BucketQueue {
            priority,
            unit,
            heap: BinaryHeap::new(),
            indices: FxHashMap::default(),
            recent: [None; 4],
            spare: Vec::new(),
        }
    }

    #[inline]
    fn index_of(&mut self, g: u32, h: u32) -> usize {
        let slot = h as usize % self.recent.len();
        match self.recent[slot] {
            Some(bucket) if (bucket.g, bucket.h) == (g, h) => bucket.index,
            _ => {
                let index = self.find_or_add(g, h);
                self.recent[slot] = Some(Bucket { g, h, index });
                index
            }
        }
    }

    fn find_or_add(&mut self, g: u32, h: u32) -> usize {
        let unused = self.indices.len();
        *self.indices.entry((g, h)).or_insert_with(|| {
            let index = self.spare.pop().unwrap_or(unused);
            let (f, tie) = self.priority.rank(g, h, self.unit);
            self.heap.push(Reverse((f, tie, Bucket { g, h, index })));
            index
        })
    }

    fn first(&self) -> Option<Bucket> {
        self.heap.peek().map(|&Reverse((.., bucket))| bucket)
    }

    fn remove_first(&mut self) {
        if let Some(Reverse((.., Bucket { g, h, index }))) = self.heap.pop() {
            self.indices.remove(&(g, h));
            self.recent[h as usize % self.recent.len()] = None;
            self.spare.push(index);
        }
    }
}
