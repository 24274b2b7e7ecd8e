//! A*'s open list: a bucket for each f, so that pushing and popping compare nothing.

use super::{DEAD_END, Node};
use std::collections::VecDeque;

pub struct Frontier<S> {
    /// `buckets[i]` holds the nodes with f = `base + i`.
    buckets: VecDeque<Vec<Node<S>>>,
    base: u32,
    len: usize,
    peak_len: usize,
}

impl<S: Copy> Frontier<S> {
    pub fn new(f: u32, first: Node<S>) -> Self {
        Frontier { buckets: VecDeque::from([vec![first]]), base: f, len: 1, peak_len: 1 }
    }

    /// Adds the nodes that are no dead ends, using their slice as scratch space.
    pub fn push_all(&mut self, nodes: &mut [Node<S>], f_of: impl Fn(&Node<S>) -> u32) {
        // Most moves leave h as it is. Those nodes close ranks, and go to their bucket in one copy.
        let usual_f = self.base + 1;
        let mut usual = 0;
        for index in 0..nodes.len() {
            let node = nodes[index];
            match f_of(&node) {
                f if f == usual_f => {
                    nodes[usual] = node;
                    usual += 1;
                }
                DEAD_END.. => {}
                f => self.add(f, &[node]),
            }
        }
        self.add(usual_f, &nodes[..usual]);
    }

    #[inline(never)]
    fn add(&mut self, f: u32, nodes: &[Node<S>]) {
        self.len += nodes.len();
        while f < self.base {
            self.buckets.push_front(Vec::new());
            self.base -= 1;
        }
        let index = (f - self.base) as usize;
        while self.buckets.len() <= index {
            self.buckets.push_back(Vec::new());
        }
        self.buckets[index].extend_from_slice(nodes);
    }

    pub fn lowest_f(&mut self) -> Option<u32> {
        if self.len == 0 {
            return None;
        }
        self.peak_len = self.peak_len.max(self.len);
        while self.buckets[0].is_empty() {
            // The emptied bucket goes to the far end, where its memory serves again.
            self.buckets.rotate_left(1);
            self.base += 1;
        }
        Some(self.base)
    }

    /// Replaces `batch` with the bucket that [`lowest_f`](Self::lowest_f) found.
    pub fn take_all(&mut self, batch: &mut Vec<Node<S>>) {
        batch.clear();
        std::mem::swap(batch, &mut self.buckets[0]);
        self.len -= batch.len();
    }

    /// Replaces `batch` with the newest node in that bucket.
    pub fn take_newest(&mut self, batch: &mut Vec<Node<S>>) {
        batch.clear();
        batch.extend(self.buckets[0].pop());
        self.len -= batch.len();
    }

    /// Emptied buckets keep their memory, so this is a multiple of the most nodes ever held.
    pub fn bytes(&self) -> usize {
        3 * self.peak_len.max(self.len) * size_of::<Node<S>>()
    }
}
