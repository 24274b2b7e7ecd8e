//! One interface for every family: plain positions in, plain moves out.
//!
//! A family supplies an [`Engine`] and a heuristic, and [`bind`] joins them to the algorithms. Everything
//! above this module holds a `dyn Solver`, so the generic code ends here and the verbs are written once.

mod space;

pub use space::Space;

use crate::rules::{Move, Position, Rules};
use crate::search::{
    self, Budget, Estimate, Flood, Heuristic, Indirect, Limit, Meter, Outcome, Puzzle, Quality, Stop,
};
use anyhow::{Result, bail};

/// The most states that a table or a proof sets out to list.
pub const MAX_LISTED_STATES: usize = 5_000_000;

/// A family's packed form of a puzzle.
pub trait Engine: Puzzle<Move: Into<Move>, State: 'static> + Clone + Send + 'static {
    fn pack(&self, position: &[u16]) -> Self::State;

    fn unpack(&self, state: Self::State) -> Position;

    /// The one goal state, if BFS should search from both ends.
    fn far_end(&self) -> Option<Self::State> {
        None
    }

    /// Whether a goal can be reached, if a rule tells without a search.
    fn is_solvable(&self, _position: &[u16]) -> Option<bool> {
        None
    }

    /// Adds to a solution the free moves that the search left out.
    fn finish(&self, _start: &[u16], _moves: &mut Vec<Move>) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Algo {
    Astar,
    Dfs,
    Bfs,
    Iddfs,
    Idastar,
    RandomWalk,
    HillClimb,
}

impl Algo {
    pub fn name(self) -> &'static str {
        ["astar", "dfs", "bfs", "iddfs", "idastar", "random-walk", "hill-climb"][self as usize]
    }

    pub fn uses_heuristic(self) -> bool {
        matches!(self, Algo::Astar | Algo::Idastar | Algo::HillClimb)
    }

    /// Whether its solutions are shortest, given a heuristic that does not overestimate.
    pub fn is_optimal(self) -> bool {
        matches!(self, Algo::Astar | Algo::Bfs | Algo::Iddfs | Algo::Idastar)
    }
}

/// What a solver is built with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choice {
    /// `None` is the heuristic that always says zero.
    pub heuristic: Option<&'static str>,
    pub count_blank: bool,
    /// Treat symmetric states as one, and search from both ends.
    pub shortcuts: bool,
}

impl Choice {
    pub fn of(heuristic: &'static str) -> Self {
        Choice { heuristic: Some(heuristic), count_blank: false, shortcuts: true }
    }
}

/// How one search is run.
#[derive(Clone, Copy)]
pub struct Plan {
    pub algo: Algo,
    pub seed: u64,
    pub max_steps: u64,
}

impl From<Algo> for Plan {
    fn from(algo: Algo) -> Self {
        Plan { algo, seed: 0, max_steps: u64::MAX }
    }
}

pub trait Solver: Send + Sync {
    /// For IDDFS the solver must have been built without a heuristic.
    fn solve(&self, start: &[u16], plan: Plan, meter: &mut Meter) -> Outcome<Move>;

    /// The heuristic's value in moves: infinite where it sees that no goal can be reached.
    fn estimate(&self, position: &[u16]) -> f64;

    fn quality(&self) -> Quality;

    /// Everything within `max_depth` moves of the sources, or the layers up to the one that passes `max_states`.
    fn explore(
        &self,
        sources: &[Position],
        max_depth: u32,
        max_states: usize,
        budget: Budget,
    ) -> Result<Box<dyn Space + '_>, Limit>;
}

pub fn bind<E: Engine, H: Heuristic<E> + Send + 'static>(engine: E, heuristic: H) -> Box<dyn Solver> {
    Box::new(Bound { engine, heuristic })
}

struct Bound<E, H> {
    engine: E,
    heuristic: H,
}

impl<E: Engine, H: Heuristic<E> + Send> Solver for Bound<E, H> {
    fn solve(
        &self,
        position: &[u16],
        Plan { algo, seed, max_steps }: Plan,
        meter: &mut Meter,
    ) -> Outcome<Move> {
        let Bound { engine, heuristic } = self;
        let start = engine.pack(position);
        let remembers_states = matches!(algo, Algo::Astar | Algo::Bfs | Algo::Dfs);
        let is_hopeless = match engine.is_solvable(position) {
            Some(is_solvable) => !is_solvable,
            None => !remembers_states && is_trapped(engine, start, meter.budget),
        };
        if is_hopeless {
            return Err(Stop::Unsolvable);
        }
        // Where a call costs little beside the rest, one copy of an algorithm serves all heuristics. A
        // smaller binary starts sooner.
        let indirect = || {
            Indirect::new(heuristic.quality(), |state| heuristic.estimate(state)).with_unit(heuristic.unit())
        };
        let steps = match (algo, engine.far_end()) {
            (Algo::Astar, _) => match E::FIRST_IN_MOVE_ORDER {
                true => search::astar(engine, heuristic, start, meter),
                false => search::astar(engine, &indirect(), start, meter),
            },
            (Algo::Dfs, _) => search::dfs(engine, start, meter),
            (Algo::Bfs, None) => search::bfs(engine, start, meter),
            (Algo::Bfs, Some(goal)) => search::bfs_from_both_ends(engine, start, goal, meter),
            (Algo::Iddfs | Algo::Idastar, _) => search::idastar(engine, heuristic, start, meter),
            (Algo::RandomWalk, _) => search::random_walk(engine, start, seed, max_steps, meter),
            (Algo::HillClimb, _) => search::hill_climb(engine, &indirect(), start, seed, max_steps, meter),
        }?;
        let mut moves = steps.into_iter().map(Into::into).collect();
        engine.finish(position, &mut moves);
        Ok(moves)
    }

    fn estimate(&self, position: &[u16]) -> f64 {
        match self.heuristic.estimate(self.engine.pack(position)) {
            search::DEAD_END.. => f64::INFINITY,
            value => f64::from(value) / f64::from(self.heuristic.unit()),
        }
    }

    fn quality(&self) -> Quality {
        self.heuristic.quality()
    }

    fn explore(
        &self,
        sources: &[Position],
        max_depth: u32,
        max_states: usize,
        budget: Budget,
    ) -> Result<Box<dyn Space + '_>, Limit> {
        let flood = flood_from(&self.engine, sources, budget)?.spread(max_depth, max_states)?;
        Ok(Box::new(space::Explored { engine: &self.engine, flood }))
    }
}

/// An algorithm with no memory would wander for ever among states that hold no goal. Where those are few
/// enough, a short BFS proves it first, as parity does for tiles.
fn is_trapped<E: Engine>(engine: &E, start: E::State, budget: Budget) -> bool {
    let mut meter = Meter::new(Budget { max_expanded: 200_000, ..budget });
    matches!(search::bfs(engine, start, &mut meter), Err(Stop::Unsolvable))
}

pub fn flood_from<'a, E: Engine>(
    engine: &'a E,
    sources: &[Position],
    budget: Budget,
) -> Result<Flood<'a, E>, Limit> {
    Flood::new(engine, sources.iter().map(|position| engine.pack(position)), budget)
}

/// Runs `list` with a limit of `most` positions, or fewer if memory allows no more. `None` is too many.
pub fn list_within(
    budget: Budget,
    most: usize,
    list: impl FnOnce(usize) -> Option<Vec<Position>>,
) -> Result<Option<Vec<Position>>, Limit> {
    const POSITION_BYTES: usize = 128;
    let affordable = budget.max_bytes / POSITION_BYTES;
    match list(most.min(affordable)) {
        None if affordable < most => Err(Limit::Memory),
        positions => Ok(positions),
    }
}

/// The true distance of every state, from one backward search from all the goals.
pub fn exact<E: Engine>(engine: &E, rules: &Rules, budget: Budget) -> Result<Estimate<E::State>> {
    let is_in_reach = rules.solvable_states().is_none_or(|states| states <= MAX_LISTED_STATES as f64);
    let Some(goals) =
        list_within(budget, MAX_LISTED_STATES, |limit| rules.goals(limit))?.filter(|_| is_in_reach)
    else {
        bail!("this puzzle has too many states for a table of exact distances");
    };
    let distances = flood_from(engine, &goals, budget)?.spread(u32::MAX, usize::MAX)?.into_distances()?;
    let engine = engine.clone();
    Ok(Estimate::new(Quality::Exact, move |state| distances.at_least(engine.fold(state))))
}
