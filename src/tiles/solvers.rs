//! Which engine and which heuristic serve a tile puzzle.

use super::board::Board;
use super::engine::{TileTree, Tiles};
use super::heuristics::{
    FRACTIONS, LinearConflict, PerTile, TileHeuristic, euclidean, manhattan, misplaced,
};
use super::pdb::{self, TablesOnDemand};
use super::quick;
use super::rules::{StandardGoal, TileRules};
use crate::rules::Move;
use crate::search::{Bits, Estimate, Limits, Meter, Stop};
use crate::solver::HeuristicName::{
    self, Advanced, CourseCustom, CourseEuclidean, CourseHamming, CourseManhattan, Euclidean,
    Exact, Manhattan, Misplaced, Pdb,
};
use crate::solver::{Algo, Engines, Settings, Solver, TableStore, bind, bind_with_tree, exact};
use anyhow::{Result, ensure};

use std::sync::Arc;

impl Engines for TileRules {
    fn heuristics(&self) -> &'static [HeuristicName] {
        &[
            HeuristicName::LinearConflict,
            Manhattan,
            Euclidean,
            Misplaced,
            Pdb,
            Exact,
        ]
    }

    fn takes_heuristic(&self, name: HeuristicName) -> bool {
        let (meant, _) = name.meaning();
        self.heuristics().contains(&meant)
    }

    fn has_blank(&self) -> bool {
        true
    }

    fn default_algo(&self) -> Algo {
        Algo::Idastar
    }

    fn default_heuristic(&self, settings: &Settings) -> HeuristicName {
        let suits_pdb = settings.algo == Algo::Idastar && !settings.count_blank && pdb::pays(self);
        if suits_pdb {
            Pdb
        } else {
            HeuristicName::LinearConflict
        }
    }

    fn explain_unsolvable(&self, start: &[u16]) -> Option<String> {
        let is_reachable = |goal: &&StandardGoal| {
            TileRules {
                goal: goal.position(self.size),
                ..*self
            }
            .has_right_parity(start)
        };
        let flags: Vec<_> = StandardGoal::ALL
            .iter()
            .filter(is_reachable)
            .map(|goal| format!("--goal {}", goal.name()))
            .collect();
        (!flags.is_empty()).then(|| format!("it would be solvable with {}", flags.join(" or ")))
    }

    /// About a tenth of a second for a board in one word. Larger ones are seldom proven, so they get less.
    fn proof_budget(&self) -> u64 {
        if self.size.cells() <= 16 {
            3_000_000
        } else {
            200_000
        }
    }

    fn good_solution(
        &self,
        start: &[u16],
        settings: &Settings,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Stop> {
        quick::good_solution(self, start, settings, meter)
    }

    fn build(
        &self,
        settings: &Settings,
        limits: Limits,
        store: &'static dyn TableStore,
    ) -> Result<Box<dyn Solver>> {
        if let Some(name @ (Pdb | Exact)) = settings.heuristic {
            ensure!(
                !settings.count_blank,
                "{} cannot count the blank; leave out --count-blank",
                name.name()
            );
        }
        if settings.heuristic == Some(Pdb) {
            return Ok(Box::new(TablesOnDemand::new(
                self, settings, limits, store,
            )?));
        }
        match self.size.cells() {
            ..=16 => without_tables::<u64>(self, settings, limits),
            17..=25 => without_tables::<Bits<2>>(self, settings, limits),
            _ => without_tables::<Bits<24>>(self, settings, limits),
        }
    }
}

fn without_tables<B: Board>(
    rules: &TileRules,
    settings: &Settings,
    limits: Limits,
) -> Result<Box<dyn Solver>> {
    // Pruning only the move back keeps the counters those of the textbook algorithm.
    const THERE_AND_BACK: usize = 2;
    let tiles = Tiles::<B>::new(rules, THERE_AND_BACK);
    let meaning = settings.heuristic.map(HeuristicName::meaning);
    let counts_blank =
        meaning.is_some_and(|(_, counts_blank)| counts_blank || settings.count_blank);
    let (measure, unit): (fn(f64, f64) -> f64, _) = match meaning.map(|(name, _)| name) {
        None => (|_, _| 0.0, 1),
        Some(Misplaced) => (misplaced, 1),
        Some(Manhattan) => (manhattan, 1),
        Some(Euclidean) => (euclidean, FRACTIONS),
        Some(HeuristicName::LinearConflict) => {
            return Ok(nearest_rotation(tiles, &|goal| {
                LinearConflict::new(rules, goal, counts_blank)
            }));
        }
        Some(Exact) => {
            let tiles = Arc::new(tiles);
            return Ok(bind(tiles.clone(), exact(tiles, rules, limits)?));
        }
        Some(
            other @ (Advanced | Pdb | CourseHamming | CourseEuclidean | CourseManhattan
            | CourseCustom),
        ) => return Err(rules.unknown_heuristic(other)),
    };
    Ok(nearest_rotation(tiles, &|goal| {
        PerTile::new(rules, goal, measure, unit, counts_blank)
    }))
}

/// Binds the heuristic for the goal, or with free shifts the least of those for the goal's rotations.
fn nearest_rotation<B: Board, H: TileHeuristic>(
    tiles: Tiles<B>,
    for_goal: &dyn Fn(&[u16]) -> H,
) -> Box<dyn Solver> {
    if !tiles.rules.free_shifts {
        return bind_with_tree(
            Arc::new(tiles.clone()),
            TileTree {
                heuristic: for_goal(&tiles.rules.goal),
                tiles,
            },
        );
    }
    let each: Vec<H> = tiles
        .rules
        .goal_rotations()
        .iter()
        .map(|goal| for_goal(goal))
        .collect();
    let quality = each[0].quality();
    let unit = each[0].unit();
    let least = move |words: &[u64]| {
        let mut board = B::ZERO;
        board.words_mut().copy_from_slice(words);
        each.iter()
            .map(|heuristic| heuristic.value(&heuristic.evaluate(board)))
            .min()
            .unwrap_or(0)
    };
    bind(
        Arc::new(tiles),
        Arc::new(Estimate::new(quality, least).with_unit(unit)),
    )
}
