//! An explored part of a state space, with its states numbered in order of distance from the sources.

use super::Engine;
use crate::rules::Position;
use crate::search::{Flood, State};
use std::ops::Range;

pub trait Space: Sync {
    fn len(&self) -> usize;

    fn position(&self, state: usize) -> Position;

    fn find(&self, position: &[u16]) -> Option<usize>;

    fn distance(&self, state: usize) -> u32;

    /// The states at one distance.
    fn layer(&self, distance: u32) -> Range<usize>;

    fn is_goal(&self, state: usize) -> bool;

    /// The explored states one move away, in move order.
    fn neighbours(&self, state: usize) -> Vec<usize>;

    fn farthest(&self) -> u32 {
        self.len()
            .checked_sub(1)
            .map_or(0, |last| self.distance(last))
    }
}

pub(super) struct Explored<'a, S> {
    pub engine: &'a dyn Engine<S>,
    pub flood: Flood<'a, S>,
}

impl<S: State> Space for Explored<'_, S> {
    fn len(&self) -> usize {
        self.flood.states().len()
    }

    fn position(&self, state: usize) -> Position {
        self.engine.unpack(self.flood.states()[state])
    }

    fn find(&self, position: &[u16]) -> Option<usize> {
        self.flood
            .index(&self.engine.fold(self.engine.pack(position)))
    }

    fn distance(&self, state: usize) -> u32 {
        self.flood.distance_at(state)
    }

    fn layer(&self, distance: u32) -> Range<usize> {
        self.flood.layer(distance)
    }

    fn is_goal(&self, state: usize) -> bool {
        self.engine.is_goal(self.flood.states()[state])
    }

    fn neighbours(&self, state: usize) -> Vec<usize> {
        let mut successors = Vec::with_capacity(8);
        self.engine
            .successors(self.flood.states()[state], &mut successors);
        successors
            .iter()
            .filter_map(|&next| self.flood.index(&self.engine.fold(next)))
            .collect()
    }
}
