//! The breadth-first flood: every state within reach of some sources, a layer at a time.
//! It is the body of BFS, of distance tables and of a census.

use super::budget::{nodes_in, table_bytes};
use super::{Budget, Lease, Limit, Meter, Node, Puzzle};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

/// The nodes expanded between two looks at the limits, in bytes.
const CHUNK: usize = 16 << 10;

#[derive(Clone, Copy)]
struct Found {
    g: u32,
    index: u32,
}

pub struct Flood<'a, P: Puzzle> {
    puzzle: &'a P,
    found: FxHashMap<P::State, Found>,
    /// The folded states in the order found, so by distance.
    nodes: Vec<Node<P::State>>,
    /// Where the farthest layer begins in `nodes`.
    edge: usize,
    memory: Meter,
}

impl<'a, P: Puzzle> Flood<'a, P> {
    pub fn new(
        puzzle: &'a P,
        sources: impl IntoIterator<Item = P::State>,
        budget: Budget,
    ) -> Result<Self, Limit> {
        let memory = Meter::new(budget);
        let mut flood = Flood { puzzle, found: FxHashMap::default(), nodes: Vec::new(), edge: 0, memory };
        let sources: Vec<_> =
            sources.into_iter().map(|state| Node { state: puzzle.fold(state), g: 0 }).collect();
        flood.add(&sources)?;
        Ok(flood)
    }

    fn add(&mut self, nodes: &[Node<P::State>]) -> Result<(), Limit> {
        let len = self.nodes.len() + nodes.len();
        u32::try_from(len).map_err(|_| Limit::Memory)?;
        let table = table_bytes::<(P::State, Found)>(self.found.capacity(), len);
        self.memory.hold(table + (len + nodes.len()) * size_of::<Node<P::State>>())?;
        for &node in nodes {
            if let Entry::Vacant(slot) = self.found.entry(node.state) {
                slot.insert(Found { g: node.g, index: self.nodes.len() as u32 });
                self.nodes.push(node);
            }
        }
        Ok(())
    }

    /// Finds the next layer. It is empty once the flood has reached everything.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        let end = self.nodes.len();
        let mut children = Vec::new();
        while self.edge < end {
            let chunk = &self.nodes[self.edge..end.min(self.edge + nodes_in::<P::State>(CHUNK))];
            children.clear();
            self.puzzle.expand(chunk, &mut children);
            meter.count(chunk.len(), children.len())?;
            self.edge += chunk.len();
            self.add(&children)?;
        }
        Ok(())
    }

    /// Advances until everything is reached, the edge is `max_depth` away, or more than `max_states` are held.
    pub fn spread(mut self, max_depth: u32, max_states: usize) -> Result<Self, Limit> {
        let mut meter = Meter::new(self.memory.budget);
        while self.edge().first().is_some_and(|node| node.g < max_depth) && self.nodes.len() <= max_states {
            self.advance(&mut meter)?;
        }
        Ok(self)
    }

    /// The layer found last.
    pub fn edge(&self) -> &[Node<P::State>] {
        &self.nodes[self.edge..]
    }

    pub fn nodes(&self) -> &[Node<P::State>] {
        &self.nodes
    }

    pub fn distance(&self, folded: &P::State) -> Option<u32> {
        self.found.get(folded).map(|found| found.g)
    }

    /// The place of a state in [`nodes`](Self::nodes).
    pub fn index(&self, folded: &P::State) -> Option<usize> {
        self.found.get(folded).map(|found| found.index as usize)
    }

    pub fn into_distances(self) -> Result<Distances<P::State>, Limit> {
        let beyond = self.edge().first().map_or(super::DEAD_END, |node| node.g + 1);
        let Flood { found, memory, .. } = self;
        let budget = memory.budget;
        drop(memory);
        let lease = budget.lease(table_bytes::<(P::State, Found)>(found.capacity(), 0))?;
        Ok(Distances { found, beyond, _lease: lease })
    }
}

/// What a flood from the goals leaves behind: a lower bound for every state, exact for those it reached.
pub struct Distances<S> {
    found: FxHashMap<S, Found>,
    beyond: u32,
    _lease: Lease,
}

impl<S: Eq + Hash> Distances<S> {
    pub fn at_least(&self, folded: S) -> u32 {
        self.found.get(&folded).map_or(self.beyond, |found| found.g)
    }
}
