//! Sliding blocks of any size and shape.

mod bits;
mod engine;
mod heuristics;
mod layout;
mod matching;
mod symmetry;
#[cfg(test)]
pub mod tests;

use crate::rules::blocks::Terrain;
use crate::rules::{BlockRules, Position, Rules};
use crate::search::{Budget, Estimate};
use crate::solver::{Choice, Engine, Solver, bind, exact};
use anyhow::Result;
use engine::Blocks;

/// The first is the default.
pub const HEURISTICS: &[&str] = &["manhattan", "advanced", "exact"];

/// What the heuristics for blocks need of an engine, so that they serve the packed board too.
pub trait BlockEngine: Engine {
    fn new(rules: &BlockRules, shortcuts: bool) -> Self;

    /// Visits the first cells of one kind's pieces, in reading order.
    fn first_cells(&self, state: &Self::State, kind: usize, visit: impl FnMut(u16));

    fn position_of(&self, state: &Self::State, kinds: impl IntoIterator<Item = usize>) -> Position {
        let mut position = Vec::with_capacity(16);
        kinds.into_iter().for_each(|kind| self.first_cells(state, kind, |cell| position.push(cell)));
        position
    }
}

/// On a crowded board Manhattan knows little, and BFS from both ends beats A*. On an open one it loses.
pub fn both_ends_pay(rules: &BlockRules) -> bool {
    let floor = (0..rules.size.cells()).filter(|&cell| rules.terrain(cell) != Terrain::Wall).count();
    let covered: usize = rules.kinds.iter().map(|kind| kind.shape.len() * kind.pieces.len()).sum();
    rules.only_goal().is_some() && floor - covered <= 4
}

/// Builds the narrowest engine that holds the puzzle.
pub fn solver(rules: &BlockRules, choice: Choice, budget: Budget) -> Result<Box<dyn Solver>> {
    fn sized<const CELLS: usize, const KEY: usize>(
        rules: &BlockRules,
        choice: Choice,
        budget: Budget,
    ) -> Result<Box<dyn Solver>> {
        with_heuristic(Blocks::<CELLS, KEY>::new(rules, choice.shortcuts), rules, choice, budget)
    }
    let window = layout::Window::of(rules);
    let build = match (window.cells.len().div_ceil(64), layout::fields(rules, &window).1) {
        (1, ..=1) => sized::<1, 1>,
        (1, 2) => sized::<1, 2>,
        (..=4, ..=3) => sized::<4, 3>,
        // 52 letters, and 1,024 singles, at six pieces to a word.
        (_, ..=9) => sized::<16, 9>,
        _ => sized::<16, 171>,
    };
    build(rules, choice, budget)
}

pub fn with_heuristic<E: BlockEngine>(
    engine: E,
    rules: &BlockRules,
    choice: Choice,
    budget: Budget,
) -> Result<Box<dyn Solver>> {
    let heuristic = match choice.heuristic {
        None => Estimate::zero(),
        Some("manhattan") => heuristics::manhattan(&engine, rules),
        Some("advanced") => heuristics::advanced(&engine, rules, budget)?,
        Some("exact") => exact(&engine, &Rules::Blocks(rules.clone()), budget)?,
        Some(other) => unreachable!("{other} is not in HEURISTICS"),
    };
    Ok(bind(engine, heuristic))
}
