//! A [`Solver`] made of an engine and a heuristic.

use super::engine::flood_from;
use super::space::Explored;
use super::{Algo, Answer, Engine, Settings, Solver, Space};
use crate::rules::{Move, Position, Positions, cost_of};
use crate::search::{
    self, Batches, DEAD_END, Heuristic, Limit, Limits, Meter, Outcome, Quality, State, Stop, Tree,
    Weight,
};
use std::sync::Arc;
use std::time::Instant;

type Idastar<S> = dyn Fn(&Settings, S, &mut Meter) -> Outcome<S> + Send + Sync;

pub(super) struct EngineSolver<S> {
    pub engine: Arc<dyn Engine<S>>,
    pub heuristic: Arc<dyn Heuristic<S>>,
    pub tuned_idastar: Option<Box<Idastar<S>>>,
}

pub fn bind<S: State>(
    engine: Arc<dyn Engine<S>>,
    heuristic: Arc<dyn Heuristic<S>>,
) -> Box<dyn Solver> {
    Box::new(EngineSolver {
        engine,
        heuristic,
        tuned_idastar: None,
    })
}

/// The same for a heuristic that IDA* can update move by move. It gets a copy of IDA* to itself.
pub fn bind_with_tree<S: State, T>(engine: Arc<dyn Engine<S>>, tree: T) -> Box<dyn Solver>
where
    T: Tree<State = S> + Heuristic<S> + 'static,
{
    bind_tree(engine, tree, |_| None)
}

/// The same for a tree that is quicker to search in batches. `--textbook` still gets the plain descent.
pub fn bind_with_batches<S: State, T>(engine: Arc<dyn Engine<S>>, tree: T) -> Box<dyn Solver>
where
    T: Tree<State = S> + Batches<T> + Heuristic<S> + 'static,
{
    bind_tree(engine, tree, |tree| Some(tree))
}

fn bind_tree<S: State, T>(
    engine: Arc<dyn Engine<S>>,
    tree: T,
    batches_of: fn(&T) -> Option<&dyn Batches<T>>,
) -> Box<dyn Solver>
where
    T: Tree<State = S> + Heuristic<S> + 'static,
{
    let tree = Arc::new(tree);
    let heuristic = tree.clone();
    let idastar = move |settings: &Settings, start, meter: &mut Meter| {
        let batches = if settings.is_textbook {
            None
        } else {
            batches_of(&tree)
        };
        search::idastar(&*tree, batches, settings.weight, start, meter)
    };
    Box::new(EngineSolver {
        engine,
        heuristic,
        tuned_idastar: Some(Box::new(idastar)),
    })
}

impl<S: State> EngineSolver<S> {
    fn find_moves(
        &self,
        start: &[u16],
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Stop> {
        let path = self.search(start, settings, meter)?;
        meter.reserve_memory(path.len() * (size_of::<S>() + size_of::<Move>()))?;
        let mut moves = self.engine.moves_along(&path);
        self.engine.finish(start, &mut moves);
        Ok(moves)
    }
}

impl<S: State> Solver for EngineSolver<S> {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        let started = Instant::now();
        let mut meter = Meter::new(limits);
        let h = self.heuristic.estimate(self.engine.pack(start));
        let unit = self.heuristic.unit();
        let is_admissible = self.quality() >= Quality::Consistent;
        if is_admissible {
            meter.prove_at_least(h.div_ceil(unit));
        }
        let is_optimal = is_admissible && settings.algo.is_optimal();
        let is_a_lookup = is_optimal
            && settings.weight == Weight::ONE
            && self.quality() == Quality::Exact
            && !settings.wants_path;

        let (outcome, cost) = if h >= DEAD_END {
            (Err(Stop::Unsolvable), None)
        } else if is_a_lookup {
            (Ok(Vec::new()), Some(h as usize))
        } else {
            let outcome = self.find_moves(start, settings, &mut meter);
            let cost = outcome.as_deref().ok().map(cost_of);
            (outcome, cost)
        };
        if is_optimal && let Some(cost) = cost {
            // An optimal algorithm's solution is at most its weight times as long as the shortest.
            let scaled = cost as u64 * u64::from(Weight::ONE.0);
            meter.prove_at_least(scaled.div_ceil(settings.weight.0.into()) as u32);
        }
        let may_be_shortest = is_optimal || (is_admissible && settings.algo == Algo::Greedy);
        Answer {
            settings: *settings,
            outcome,
            cost,
            is_shortest: may_be_shortest && cost == Some(meter.lower_bound as usize),
            counters: meter.counters,
            time: started.elapsed(),
            estimate: settings.heuristic.map(|_| in_moves(h, unit)),
            lower_bound: meter.lower_bound,
            tables: None,
        }
    }

    fn estimate(&self, position: &[u16]) -> f64 {
        in_moves(
            self.heuristic.estimate(self.engine.pack(position)),
            self.heuristic.unit(),
        )
    }

    fn quality(&self) -> Quality {
        self.heuristic.quality()
    }

    fn fold(&self, position: &[u16]) -> Position {
        self.engine
            .unpack(self.engine.fold(self.engine.pack(position)))
    }

    fn explore(
        &self,
        sources: &Positions,
        max_depth: u32,
        max_states: usize,
        limits: Limits,
    ) -> Result<Box<dyn Space + '_>, Limit> {
        let meter = &mut Meter::new(limits);
        let flood =
            flood_from(&*self.engine, sources, meter)?.spread(max_depth, max_states, meter)?;
        Ok(Box::new(Explored {
            engine: &*self.engine,
            flood,
        }))
    }
}

fn in_moves(h: u32, unit: u32) -> f64 {
    if h >= DEAD_END {
        f64::INFINITY
    } else {
        f64::from(h) / f64::from(unit)
    }
}
