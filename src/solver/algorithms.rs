//! Which algorithm runs for the settings, and what is tried before it.

use super::engine_solver::EngineSolver;
use super::{Algo, Settings};
use crate::search::{
    self, Consistent, Limit, Limits, Listed, Meter, Outcome, Priority, Puzzle, Quality, State,
    Stop, Weight, WholeStates,
};

/// An algorithm with no memory would wander for ever among states that hold no goal. A BFS of this many
/// states comes first, and proves a small closed space unsolvable.
const TRAP_STATES: u64 = 200_000;
/// Where one state's successors can take more than this, that BFS is shorter in proportion.
const USUAL_SUCCESSOR_BYTES: usize = 1024;
/// No search of a standard 4x5 board expands more states than this.
const LARGE_SEARCH: u64 = 50_000;

impl<S: State> EngineSolver<S> {
    pub(super) fn search(
        &self,
        position: &[u16],
        settings: &Settings,
        meter: &mut Meter,
    ) -> Outcome<S> {
        let puzzle: &dyn Puzzle<S> = &*self.engine;
        let heuristic = &*self.heuristic;
        let start = self.engine.pack(position);
        let is_hopeless = match self.engine.is_solvable(position) {
            Some(is_solvable) => !is_solvable,
            None => !settings.algo.remembers_states() && is_trapped(puzzle, start, meter.limits),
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
            Algo::Astar | Algo::Quick => self.astar(start, settings, meter),
            Algo::Dfs => self.dfs(start, meter),
            Algo::Bfs => self.bfs(start, settings, meter),
            Algo::Iddfs | Algo::Idastar => self.idastar(start, settings, meter),
            Algo::Greedy => search::astar(puzzle, heuristic, Priority::GREEDY, start, meter),
            Algo::RandomWalk => search::random_walk(puzzle, start, settings.seed, meter),
            Algo::HillClimb => search::hill_climb(puzzle, heuristic, start, settings.seed, meter),
        }
    }

    fn dfs(&self, start: S, meter: &mut Meter) -> Outcome<S> {
        if let Some(outcome) = self.engine.tuned_dfs(start, meter) {
            return outcome;
        }
        let _lease = meter.limits.lease(self.engine.batch_bytes())?;
        search::dfs(Listed::new(&*self.engine), start, meter)
    }

    fn bfs(&self, start: S, settings: &Settings, meter: &mut Meter) -> Outcome<S> {
        let puzzle = &*self.engine;
        if let Some(goal) = self.engine.only_goal() {
            return search::bfs_from_both_ends(puzzle, start, goal, meter);
        }
        self.small_search_then_external(start, settings, meter, &|meter| {
            search::bfs(puzzle, start, meter)
        })
    }

    fn idastar(&self, start: S, settings: &Settings, meter: &mut Meter) -> Outcome<S> {
        /// The successors of the start, of the top of the tree, and of the node in hand.
        const BATCHES_HELD: usize = 3;
        if let Some(idastar) = &self.tuned_idastar {
            return idastar(settings, start, meter);
        }
        let _lease = meter
            .limits
            .lease(BATCHES_HELD * self.engine.batch_bytes())?;
        let tree = WholeStates {
            puzzle: &*self.engine,
            heuristic: &*self.heuristic,
            limits: meter.limits,
        };
        search::idastar(&tree, None, settings.weight, start, meter)
    }

    /// What `--algo astar` runs. Weighted A*, and A* on a puzzle whose solution no rule fixes, are one search.
    /// Otherwise there are up to three, each of which finds the same solution if it finishes:
    ///
    /// 1. A descent that makes only moves which lower h. It succeeds where h is exact all the way, as on a
    ///    nearly empty board, whose many equally short paths would swamp A*.
    /// 2. A* with a hash table, for up to [`LARGE_SEARCH`] expansions. Every standard 4x5 board ends here.
    /// 3. External A*, which starts again from nothing and is made for millions of states.
    ///
    /// With `--textbook` the counters must be those of one A*, so the descent is left out.
    fn astar(&self, start: S, settings: &Settings, meter: &mut Meter) -> Outcome<S> {
        let puzzle: &dyn Puzzle<S> = &*self.engine;
        let heuristic = &*self.heuristic;
        if settings.weight != Weight::ONE || !self.engine.has_fixed_solution() {
            let priority = Priority {
                weight: Some(settings.weight),
                is_deepest_first: true,
            };
            return search::astar(puzzle, heuristic, priority, start, meter);
        }
        if !settings.is_textbook {
            let outcome = search::straight_to_goal(puzzle, heuristic, start, meter);
            let is_stuck = outcome == Err(Stop::Unsolvable);
            if !is_stuck {
                return outcome;
            }
        }
        self.small_search_then_external(start, settings, meter, &|meter| {
            search::astar(puzzle, heuristic, Priority::FIRST_SHORTEST, start, meter)
        })
    }

    /// Runs an optimal search that keeps its states in a hash table. If that passes [`LARGE_SEARCH`] expansions,
    /// or runs out of memory, external A* begins again. The two expand the same states, so with `--textbook`,
    /// where no state may be counted twice, only external A* runs.
    fn small_search_then_external(
        &self,
        start: S,
        settings: &Settings,
        meter: &mut Meter,
        small_search: &dyn Fn(&mut Meter) -> Outcome<S>,
    ) -> Outcome<S> {
        let max_expanded = meter.limits.max_expanded;
        let may_grow_large = max_expanded > LARGE_SEARCH && self.engine.has_fixed_solution();
        let heuristic = match Consistent::new(&*self.heuristic) {
            Some(heuristic) if may_grow_large => heuristic,
            _ => return small_search(meter),
        };
        if !settings.is_textbook {
            meter.limits.max_expanded = LARGE_SEARCH;
            let outcome = small_search(meter);
            let has_outgrown_its_table = matches!(outcome, Err(Stop::Limit(limit)) if limit == Limit::Steps || limit.is_memory());
            if !has_outgrown_its_table {
                return outcome;
            }
            // The small search has freed its table, so its share of the memory is given back.
            meter.reserve_memory(0)?;
            meter.limits.max_expanded = max_expanded;
        }
        let memory = meter.limits.free_bytes();
        search::external_astar(&*self.engine, heuristic, start, memory, meter)
    }
}

fn is_trapped<S: State>(puzzle: &dyn Puzzle<S>, start: S, limits: Limits) -> bool {
    let successor_bytes = (puzzle.most_successors() * size_of::<S>()).max(USUAL_SUCCESSOR_BYTES);
    let max_expanded = TRAP_STATES * USUAL_SUCCESSOR_BYTES as u64 / successor_bytes as u64;
    let mut meter = Meter::new(Limits {
        max_expanded,
        ..limits
    });
    search::bfs(puzzle, start, &mut meter) == Err(Stop::Unsolvable)
}
