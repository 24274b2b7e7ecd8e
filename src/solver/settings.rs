//! Everything that decides how a puzzle is searched.

use crate::search::Weight;
use serde::{Deserialize, Serialize};
use strum_macros::IntoStaticStr;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Algo {
    /// A*: a shortest solution, guided by the heuristic
    Astar,
    /// Depth-first search: some solution, often a very long one
    Dfs,
    /// Breadth-first search: a shortest solution, with no heuristic
    Bfs,
    /// Iterative deepening: a shortest solution in little memory, with no heuristic
    Iddfs,
    /// IDA*: a shortest solution in little memory, guided by the heuristic
    Idastar,
    /// Random moves, until the goal or --max-steps
    RandomWalk,
    /// Moves that lower the heuristic, until the goal or a dead end
    HillClimb,
    /// Best-first search by the heuristic alone: fast, and not shortest
    Greedy,
    /// A good solution soon, where a shortest one is out of reach
    Quick,
}

impl Algo {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it has a closed set, and so ends by itself on an unsolvable puzzle.
    pub fn remembers_states(self) -> bool {
        matches!(self, Algo::Astar | Algo::Bfs | Algo::Dfs | Algo::Greedy)
    }

    pub fn uses_heuristic(self) -> bool {
        matches!(
            self,
            Algo::Astar | Algo::Idastar | Algo::HillClimb | Algo::Greedy | Algo::Quick
        )
    }

    /// Whether its solutions are shortest, given a heuristic that does not overestimate.
    pub fn is_optimal(self) -> bool {
        matches!(self, Algo::Astar | Algo::Bfs | Algo::Iddfs | Algo::Idastar)
    }

    pub fn takes_weight(self) -> bool {
        matches!(self, Algo::Astar | Algo::Idastar)
    }

    pub fn takes_seed(self) -> bool {
        self.is_local() || self == Algo::Quick
    }

    pub fn is_local(self) -> bool {
        matches!(self, Algo::RandomWalk | Algo::HillClimb)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum HeuristicName {
    /// The rows and columns between the pieces and their places in the goal
    Manhattan,
    /// Blocks: exact distances in a simpler puzzle with fewer pieces
    Advanced,
    /// The true distance, from a table of every state
    Exact,
    /// Tiles: Manhattan distance, plus the moves that let tiles in one line pass each other
    LinearConflict,
    /// Tiles: straight-line distance
    Euclidean,
    /// Tiles and Hanoi: the pieces that are out of place
    Misplaced,
    /// Tiles: additive pattern databases
    Pdb,
    /// One course's name for misplaced, with the blank counted
    #[value(name = "h_hamming")]
    #[strum(serialize = "h_hamming")]
    CourseHamming,
    /// One course's name for euclidean, with the blank counted
    #[value(name = "h_euclidean")]
    #[strum(serialize = "h_euclidean")]
    CourseEuclidean,
    /// One course's name for manhattan, with the blank counted
    #[value(name = "h_manhattan")]
    #[strum(serialize = "h_manhattan")]
    CourseManhattan,
    /// One course's name for linear-conflict
    #[value(name = "h_custom")]
    #[strum(serialize = "h_custom")]
    CourseCustom,
}

impl HeuristicName {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The heuristic that is meant, and whether it counts the blank.
    pub fn meaning(self) -> (HeuristicName, bool) {
        use HeuristicName::*;
        match self {
            CourseHamming => (Misplaced, true),
            CourseEuclidean => (Euclidean, true),
            CourseManhattan => (Manhattan, true),
            CourseCustom => (LinearConflict, false),
            Manhattan | Advanced | Exact | LinearConflict | Euclidean | Misplaced | Pdb => {
                (self, false)
            }
        }
    }

    /// Whether it begins by building a table.
    pub fn has_tables(self) -> bool {
        use HeuristicName::*;
        match self {
            Advanced | Exact | Pdb => true,
            Manhattan | LinearConflict | Euclidean | Misplaced | CourseHamming
            | CourseEuclidean | CourseManhattan | CourseCustom => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub algo: Algo,
    /// `None` is the heuristic that always says zero.
    pub heuristic: Option<HeuristicName>,
    /// The user named no heuristic, so an easy board may do without its tables.
    pub is_default_heuristic: bool,
    pub count_blank: bool,
    /// Treat symmetric states as one, and search from both ends.
    pub use_symmetry: bool,
    /// The search, and so its counters, must be the one that a student would write.
    pub is_textbook: bool,
    pub weight: Weight,
    pub seed: u64,
    pub max_steps: u64,
    /// Whether `quick` goes on until its time is up.
    pub keeps_improving: bool,
    /// Without it, a table of exact distances answers by a single lookup.
    pub wants_path: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            algo: Algo::Astar,
            heuristic: None,
            is_default_heuristic: false,
            count_blank: false,
            use_symmetry: true,
            is_textbook: false,
            weight: Weight::ONE,
            seed: 0,
            max_steps: 100_000,
            keeps_improving: false,
            wants_path: true,
        }
    }
}

impl Settings {
    pub fn with_heuristic(heuristic: HeuristicName) -> Self {
        Settings {
            heuristic: Some(heuristic),
            ..Settings::default()
        }
    }

    /// Whether pieces that the goal does not tell apart are searched as one kind. The paths of DFS and of
    /// the local searches would change.
    pub fn merges_like_pieces(&self) -> bool {
        self.use_symmetry && self.algo != Algo::Dfs && !self.algo.is_local()
    }

    /// Whether a solver built for the one serves the other.
    pub fn shares_solver_with(&self, other: &Settings) -> bool {
        self.heuristic == other.heuristic
            && self.is_default_heuristic == other.is_default_heuristic
            && self.count_blank == other.count_blank
            && self.use_symmetry == other.use_symmetry
            && self.merges_like_pieces() == other.merges_like_pieces()
            && self.finds_one_path_with_any_tables() == other.finds_one_path_with_any_tables()
    }

    /// Plain IDA* finds the first shortest solution under any admissible heuristic. The paths of other
    /// searches depend on the heuristic's very values.
    pub fn finds_one_path_with_any_tables(&self) -> bool {
        self.algo == Algo::Idastar && self.weight == Weight::ONE
    }
}
