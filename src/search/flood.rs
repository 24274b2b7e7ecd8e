//! The breadth-first flood: every state within reach of some sources, a layer at a time.
//! It is the body of BFS, of distance tables and of a census.

use super::limits::{list_bytes, table_bytes};
use super::path::Layers;
use super::{DEAD_END, Lease, Limit, Limits, Meter, Puzzle, State};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

pub struct Flood<'a, S> {
    puzzle: &'a dyn Puzzle<S>,
    /// The folded states in the order found, so by distance, and the place of each among them.
    states: Vec<S>,
    indices: FxHashMap<S, u32>,
    /// Where each layer begins in `states`.
    layer_starts: Vec<usize>,
    lease: Lease,
}

impl<'a, S: State> Flood<'a, S> {
    pub fn new(
        puzzle: &'a dyn Puzzle<S>,
        sources: &mut dyn Iterator<Item = S>,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let mut flood = Flood {
            puzzle,
            states: Vec::new(),
            indices: FxHashMap::default(),
            layer_starts: vec![0],
            lease: Lease::default(),
        };
        for source in sources {
            /// Packing a source takes about as long as generating this many states.
            const PACKING_COST: usize = 8;
            meter.spend(PACKING_COST)?;
            flood.add(&[puzzle.fold(source)], &meter.limits)?;
        }
        Ok(flood)
    }

    fn add(&mut self, states: &[S], limits: &Limits) -> Result<(), Limit> {
        let len = self.states.len() + states.len();
        u32::try_from(len).map_err(|_| Limit::Memory)?;
        let table = table_bytes::<(S, u32)>(self.indices.capacity(), len);
        let lists = list_bytes(&self.states, states.len()) + self.puzzle.batch_bytes();
        self.lease.resize(table + lists, limits)?;
        for &state in states {
            let index = self.states.len() as u32;
            if *self.indices.entry(state).or_insert(index) == index {
                self.states.push(state);
            }
        }
        Ok(())
    }

    /// Finds the next layer. It is empty once the flood has reached everything.
    pub fn advance(&mut self, meter: &mut Meter) -> Result<(), Limit> {
        self.advance_up_to(usize::MAX, meter)
    }

    /// The same, but it leaves the layer unfinished once `max_states` are held.
    pub fn advance_up_to(&mut self, max_states: usize, meter: &mut Meter) -> Result<(), Limit> {
        let layer = self.layer(self.depth());
        self.layer_starts.push(layer.end);
        let mut successors = Vec::new();
        let batch_len = self.puzzle.batch_len();
        for first in layer.clone().step_by(batch_len) {
            if self.states.len() > max_states {
                break;
            }
            let batch = &self.states[first..layer.end.min(first + batch_len)];
            self.puzzle.expand(batch, &mut successors);
            meter.count(batch.len(), successors.len())?;
            self.add(&successors, &meter.limits)?;
        }
        Ok(())
    }

    /// Advances until everything is reached, `max_depth` is, or more than `max_states` are held. In the
    /// last case the outermost layer may be unfinished.
    pub fn spread(
        mut self,
        max_depth: u32,
        max_states: usize,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        while !self.frontier().is_empty()
            && self.depth() < max_depth
            && self.states.len() <= max_states
        {
            self.advance_up_to(max_states, meter)?;
        }
        Ok(self)
    }

    /// The distance of the layer found last.
    pub fn depth(&self) -> u32 {
        self.layer_starts.len() as u32 - 1
    }

    /// Where a layer lies among the [`states`](Self::states).
    pub fn layer(&self, g: u32) -> Range<usize> {
        let start = |g: u32| {
            self.layer_starts
                .get(g as usize)
                .copied()
                .unwrap_or(self.states.len())
        };
        start(g)..start(g.saturating_add(1))
    }

    /// The layer found last.
    pub fn frontier(&self) -> &[S] {
        &self.states[self.layer(self.depth())]
    }

    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The place of a state among the [`states`](Self::states).
    #[inline]
    pub fn index(&self, folded: &S) -> Option<usize> {
        self.indices.get(folded).map(|&index| index as usize)
    }

    pub fn distance_at(&self, index: usize) -> u32 {
        self.layer_starts.partition_point(|&start| start <= index) as u32 - 1
    }

    pub fn distance(&self, folded: &S) -> Option<u32> {
        self.index(folded).map(|index| self.distance_at(index))
    }

    pub fn into_distances(mut self, limits: &Limits) -> Result<Distances<S>, Limit> {
        let beyond = if self.frontier().is_empty() {
            DEAD_END
        } else {
            self.depth()
        };
        let mut distances = std::mem::take(&mut self.indices);
        for value in distances.values_mut() {
            *value = self.distance_at(*value as usize);
        }
        self.lease
            .resize(table_bytes::<(S, u32)>(distances.capacity(), 0), limits)?;
        Ok(Distances {
            distances,
            beyond,
            _lease: self.lease,
        })
    }
}

impl<S: State> Layers<S> for Flood<'_, S> {
    fn select(&mut self, g: u32, candidates: &FxHashSet<S>, out: &mut Vec<S>) -> Result<(), Limit> {
        let layer = self.layer(g);
        out.extend(
            candidates
                .iter()
                .filter(|state| self.index(state).is_some_and(|at| layer.contains(&at))),
        );
        Ok(())
    }
}

/// What a flood from the goals leaves behind: a lower bound for every state, exact for those it reached.
pub struct Distances<S> {
    distances: FxHashMap<S, u32>,
    beyond: u32,
    _lease: Lease,
}

impl<S: State> Distances<S> {
    #[inline]
    pub fn at_least(&self, folded: S) -> u32 {
        self.exactly(folded).unwrap_or_else(|beyond| beyond)
    }

    /// The distance, or else a lower bound.
    #[inline]
    pub fn exactly(&self, folded: S) -> Result<u32, u32> {
        self.distances.get(&folded).copied().ok_or(self.beyond)
    }
}
