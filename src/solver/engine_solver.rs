//! An engine bound to a heuristic, and the choice of the algorithm that runs on them.

use super::engine::flood_from;
use super::space::Explored;
use super::{Algo, Answer, Engine, Settings, Solver, Space};
use crate::rules::{Move, Positions, cost_of};
use crate::search::{
    self, DEAD_END, Heuristic, Limit, Limits, Listed, Meter, Outcome, Priority, Puzzle, Quality,
    State, Stop, Tree, Weight, WholeStates,
};
use std::sync::Arc;
use std::time::Instant;

/// An algorithm with no memory would wander for ever among states that hold no goal. A BFS of this many
/// states comes first, and proves a small closed space unsolvable.
const TRAP_STATES: u64 = 200_000;

/// No search of a standard 4x5 board expands more states than this.
const LARGE_SEARCH: u64 = 50_000;

type Idastar<S> = dyn Fn(Weight, S, &mut Meter) -> Outcome<S> + Send + Sync;

struct Bound<S> {
    engine: Arc<dyn Engine<S>>,
    heuristic: Arc<dyn Heuristic<S>>,
    tuned_idastar: Option<Box<Idastar<S>>>,
}

pub fn bind<S: State>(
    engine: Arc<dyn Engine<S>>,
    heuristic: Arc<dyn Heuristic<S>>,
) -> Box<dyn Solver> {
    Box::new(Bound {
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
    let tree = Arc::new(tree);
    let heuristic = tree.clone();
    let idastar =
        move |weight, start, meter: &mut Meter| search::idastar(&*tree, weight, start, meter);
    Box::new(Bound {
        engine,
        heuristic,
        tuned_idastar: Some(Box::new(idastar)),
    })
}

impl<S: State> Bound<S> {
    fn search(
        &self,
        position: &[u16],
        h: u32,
        settings: &Settings,
        meter: &mut Meter,
    ) -> Outcome<S> {
        let engine = &*self.engine;
        let heuristic = &*self.heuristic;
        let (puzzle, start): (&dyn Puzzle<S>, _) = (engine, engine.pack(position));
        let remembers_states = matches!(
            settings.algo,
            Algo::Astar | Algo::Bfs | Algo::Dfs | Algo::Greedy
        );
        let is_hopeless = match engine.is_solvable(position) {
            _ if h >= DEAD_END => true,
            Some(is_solvable) => !is_solvable,
            None => !remembers_states && is_trapped(puzzle, start, meter.limits),
        };
        if is_hopeless {
            return Err(Stop::Unsolvable);
        }
        if settings.algo.is_local() {
            meter.limits.max_expanded = settings.max_steps;
        }
        match settings.algo {
            Algo::Astar | Algo::Idastar if heuristic.quality() == Quality::Exact => {
                search::follow_exact(puzzle, heuristic, start, meter)
            }
            Algo::Astar | Algo::Quick => self.astar(start, settings.weight, meter),
            Algo::Dfs => engine.tuned_dfs(start, meter).unwrap_or_else(|| {
                let _lease = meter.limits.lease(puzzle.batch_bytes())?;
                search::dfs(Listed::new(puzzle), start, meter)
            }),
            Algo::Bfs => match engine.only_goal() {
                Some(goal) => search::bfs_from_both_ends(puzzle, start, goal, meter),
                None => {
                    self.in_memory_or_not(start, meter, &|meter| search::bfs(puzzle, start, meter))
                }
            },
            Algo::Iddfs | Algo::Idastar => match &self.tuned_idastar {
                Some(idastar) => idastar(settings.weight, start, meter),
                None => {
                    let _lease = meter.limits.lease(3 * puzzle.batch_bytes())?;
                    search::idastar(
                        &WholeStates {
                            puzzle,
                            heuristic,
                            limits: meter.limits,
                        },
                        settings.weight,
                        start,
                        meter,
                    )
                }
            },
            Algo::Greedy => search::astar(puzzle, heuristic, Priority::GREEDY, start, meter),
            Algo::RandomWalk => search::random_walk(puzzle, start, settings.seed, meter),
            Algo::HillClimb => search::hill_climb(puzzle, heuristic, start, settings.seed, meter),
        }
    }

    fn astar(&self, start: S, weight: Weight, meter: &mut Meter) -> Outcome<S> {
        let (puzzle, heuristic): (&dyn Puzzle<S>, _) = (&*self.engine, &*self.heuristic);
        if weight != Weight::ONE || !self.engine.has_fixed_solution() {
            let priority = Priority {
                weight: Some(weight),
                is_deepest_first: true,
            };
            return search::astar(puzzle, heuristic, priority, start, meter);
        }
        match search::straight_to_goal(puzzle, heuristic, start, meter) {
            Err(Stop::Unsolvable) => meter.counters = Default::default(),
            outcome => return outcome,
        }
        self.in_memory_or_not(start, meter, &|meter| {
            search::astar(puzzle, heuristic, Priority::FIRST_SHORTEST, start, meter)
        })
    }

    /// Runs an optimal search, and if it grows large begins again with one that is made for that.
    fn in_memory_or_not(
        &self,
        start: S,
        meter: &mut Meter,
        small_search: &dyn Fn(&mut Meter) -> Outcome<S>,
    ) -> Outcome<S> {
        let max_expanded = meter.limits.max_expanded;
        if max_expanded <= LARGE_SEARCH || !self.engine.has_fixed_solution() {
            return small_search(meter);
        }
        meter.limits.max_expanded = LARGE_SEARCH;
        match small_search(meter) {
            Err(Stop::Limit(limit)) if limit == Limit::Steps || limit.is_memory() => {
                meter.hold(0)?
            }
            outcome => return outcome,
        }
        (meter.limits.max_expanded, meter.counters) = (max_expanded, Default::default());
        search::external_astar(
            &*self.engine,
            &*self.heuristic,
            start,
            meter.limits.free_bytes(),
            meter,
        )
    }

    fn moves_along(
        &self,
        path: Vec<S>,
        start: &[u16],
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Stop> {
        meter.hold(path.len() * (size_of::<S>() + size_of::<Move>()))?;
        let mut moves = self.engine.moves_along(&path);
        self.engine.finish(start, &mut moves);
        Ok(moves)
    }
}

fn is_trapped<S: State>(puzzle: &dyn Puzzle<S>, start: S, limits: Limits) -> bool {
    // On an open board the successors of even a few states would fill the memory.
    let max_expanded =
        TRAP_STATES * 1024 / (puzzle.most_successors() * size_of::<S>()).max(1024) as u64;
    search::bfs(
        puzzle,
        start,
        &mut Meter::new(Limits {
            max_expanded,
            ..limits
        }),
    )
    .err()
        == Some(Stop::Unsolvable)
}

impl<S: State> Solver for Bound<S> {
    fn solve(&self, start: &[u16], settings: &Settings, limits: Limits) -> Answer {
        let meter = &mut Meter::new(limits);
        let started = Instant::now();
        let h = self.heuristic.estimate(self.engine.pack(start));
        let unit = self.heuristic.unit();
        let quality = self.quality();
        if quality >= Quality::Consistent {
            meter.prove_at_least(h.div_ceil(unit));
        }
        let is_optimal = settings.algo.is_optimal()
            && settings.weight == Weight::ONE
            && quality >= Quality::Consistent;
        let (outcome, cost) =
            if is_optimal && quality == Quality::Exact && !settings.wants_path && h < DEAD_END {
                (Ok(Vec::new()), Some(h as usize))
            } else {
                let outcome = self
                    .search(start, h, settings, meter)
                    .and_then(|path| self.moves_along(path, start, meter));
                let cost = outcome.as_deref().ok().map(cost_of);
                (outcome, cost)
            };
        // An optimal algorithm's solution is at most its weight times as long as the shortest.
        if let Some(cost) =
            cost.filter(|_| settings.algo.is_optimal() && quality >= Quality::Consistent)
        {
            meter.prove_at_least(
                (cost as u64 * u64::from(Weight::ONE.0)).div_ceil(settings.weight.0.into()) as u32,
            );
        }
        let may_be_shortest = settings.algo.is_optimal() || settings.algo == Algo::Greedy;
        Answer {
            settings: *settings,
            outcome,
            cost,
            is_shortest: may_be_shortest
                && quality >= Quality::Consistent
                && cost == Some(meter.lower_bound as usize),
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
