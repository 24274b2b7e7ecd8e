//! A*'s open list: a bucket for each f, so that pushing and popping compare nothing.

use super::Node;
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

    #[inline]
    pub fn push(&mut self, f: u32, node: Node<S>) {
        self.len += 1;
        match self.buckets.get_mut(f.wrapping_sub(self.base) as usize) {
            Some(bucket) => bucket.push(node),
            None => self.new_bucket(f).push(node),
        }
    }

    #[cold]
    fn new_bucket(&mut self, f: u32) -> &mut Vec<Node<S>> {
        while f < self.base {
            self.buckets.push_front(Vec::new());
            self.base -= 1;
        }
        let index = (f - self.base) as usize;
        self.buckets.resize_with(self.buckets.len().max(index + 1), Vec::new);
        &mut self.buckets[index]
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
