//! An explored part of a state space, with its states numbered in order of distance from the sources.

use super::Engine;
use crate::rules::Position;
use crate::search::Flood;

pub trait Space: Sync {
    fn len(&self) -> usize;

    /// Whether everything that can be reached has been.
    fn is_complete(&self) -> bool;

    fn position(&self, state: usize) -> Position;

    fn find(&self, position: &[u16]) -> Option<usize>;

    fn distance(&self, state: usize) -> u32;

    fn is_goal(&self, state: usize) -> bool;

    /// The explored states one move away, in move order.
    fn neighbours(&self, state: usize) -> Vec<usize>;

    fn farthest(&self) -> u32 {
        self.len().checked_sub(1).map_or(0, |last| self.distance(last))
    }
}

pub(super) struct Explored<'a, E: Engine> {
    pub engine: &'a E,
    pub flood: Flood<'a, E>,
}

impl<E: Engine> Space for Explored<'_, E> {
    fn len(&self) -> usize {
        self.flood.nodes().len()
    }

    fn is_complete(&self) -> bool {
        self.flood.edge().is_empty()
    }

    fn position(&self, state: usize) -> Position {
        self.engine.unpack(self.flood.nodes()[state].state)
    }

    fn find(&self, position: &[u16]) -> Option<usize> {
        self.flood.index(&self.engine.fold(self.engine.pack(position)))
    }

    fn distance(&self, state: usize) -> u32 {
        self.flood.nodes()[state].g
    }

    fn is_goal(&self, state: usize) -> bool {
        self.engine.is_goal(self.flood.nodes()[state].state)
    }

    fn neighbours(&self, state: usize) -> Vec<usize> {
        let mut found = Vec::new();
        let state = self.flood.nodes()[state].state;
        self.engine.successors(state, |_, next| found.extend(self.flood.index(&self.engine.fold(next))));
        found
    }
}
