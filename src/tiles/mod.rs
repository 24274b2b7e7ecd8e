//! Numbered tiles: the 8-puzzle, the 15-puzzle and their relatives.

mod automaton;
mod board;
mod heuristics;
pub mod pdb;
#[cfg(test)]
mod tests;

use crate::rules::{Move, Position, Rules, TileRules};
use crate::search::{Budget, Estimate, Puzzle};
use crate::solver::{Choice, Engine, Solver, bind, exact};
use anyhow::{Result, ensure};
use automaton::{Automaton, Slide};
use board::Board;
use heuristics::{FRACTIONS, LinearConflict, PerTile, euclidean, manhattan, misplaced, nearest_rotation};
use pdb::TableStore;
use std::sync::Arc;

/// The first is the default where `pdb` does not pay.
pub const HEURISTICS: &[&str] = &["linear-conflict", "manhattan", "euclidean", "misplaced", "pdb", "exact"];

/// One course's names: the heuristic meant, and whether it counts the blank.
pub const ALIASES: &[(&str, &str, bool)] = &[
    ("h_hamming", "misplaced", true),
    ("h_euclidean", "euclidean", true),
    ("h_manhattan", "manhattan", true),
    ("h_custom", "linear-conflict", false),
];

pub fn solver(
    rules: &TileRules,
    choice: Choice,
    budget: Budget,
    store: &dyn TableStore,
) -> Result<Box<dyn Solver>> {
    if let Some(name @ ("pdb" | "exact")) = choice.heuristic {
        ensure!(!choice.count_blank, "{name} cannot count the blank; leave out --count-blank");
    }
    if choice.heuristic == Some("pdb") {
        let tables = pdb::Tables::obtain(rules, budget, store)?;
        let depth = tables.automaton_depth();
        return Ok(match rules.size.cells() {
            ..=16 => bind(Tiles::<u64>::new(rules, depth), pdb::Patterns::<3>::new(tables, rules)),
            _ => bind(Tiles::<u128>::new(rules, depth), pdb::Patterns::<4>::new(tables, rules)),
        });
    }
    match rules.size.cells() {
        ..=16 => without_tables::<u64>(rules, choice, budget),
        17..=25 => without_tables::<u128>(rules, choice, budget),
        _ => without_tables::<[u8; 100]>(rules, choice, budget),
    }
}

fn without_tables<B: Board>(rules: &TileRules, choice: Choice, budget: Budget) -> Result<Box<dyn Solver>> {
    // Pruning only the move back keeps the counters those of the textbook algorithm.
    let tiles = Tiles::<B>::new(rules, 2);
    Ok(match choice.heuristic {
        None => bind(tiles, Estimate::zero()),
        Some("exact") => bind(tiles.clone(), exact(&tiles, &Rules::Tiles(rules.clone()), budget)?),
        Some("misplaced") => {
            nearest_rotation(tiles, |goal| PerTile::<1>::new(rules, goal, misplaced, choice.count_blank))
        }
        Some("euclidean") => nearest_rotation(tiles, |goal| {
            PerTile::<FRACTIONS>::new(rules, goal, euclidean, choice.count_blank)
        }),
        Some("manhattan") => {
            nearest_rotation(tiles, |goal| PerTile::<1>::new(rules, goal, manhattan, choice.count_blank))
        }
        Some("linear-conflict") => {
            nearest_rotation(tiles, |goal| LinearConflict::new(rules, goal, choice.count_blank))
        }
        Some(other) => unreachable!("{other} is not in HEURISTICS"),
    })
}

#[derive(Clone)]
struct Tiles<B> {
    rules: TileRules,
    goal: B,
    /// The goal's other row rotations, when shifts are free.
    shifted_goals: Vec<B>,
    automaton: Arc<Automaton>,
}

impl<B: Board> Tiles<B> {
    fn new(rules: &TileRules, automaton_depth: usize) -> Self {
        Tiles {
            rules: rules.clone(),
            goal: pack(&rules.goal),
            shifted_goals: rules.goal_rotations()[1..].iter().map(|goal| pack(goal)).collect(),
            automaton: Arc::new(Automaton::new::<B>(rules, automaton_depth)),
        }
    }
}

fn pack<B: Board>(position: &[u16]) -> B {
    B::from_tiles(position.iter().map(|&tile| tile.into()))
}

#[inline(always)]
fn make<B: Board>(board: B, slides: &[Slide]) -> impl Iterator<Item = (Slide, B)> {
    slides.iter().map(move |&slide| (slide, board.slid(slide.to(), slide.from())))
}

impl<B: Board> Puzzle for Tiles<B> {
    type State = B;
    type Move = Slide;

    const FIRST_IN_MOVE_ORDER: bool = false;

    fn successors(&self, board: B, mut visit: impl FnMut(Slide, B)) {
        make(board, self.automaton.starting_at(board.blank())).for_each(|(slide, next)| visit(slide, next));
    }

    /// Shifts commute with slides, so they can all wait until the end: any rotation of the goal will do.
    #[inline(always)]
    fn is_goal(&self, board: B) -> bool {
        board == self.goal || self.rules.free_shifts && self.shifted_goals.contains(&board)
    }

    /// With free shifts, the rotation that has the blank in the top row.
    fn fold(&self, board: B) -> B {
        if !self.rules.free_shifts {
            return board;
        }
        let (cells, columns) = (self.rules.size.cells(), self.rules.size.columns);
        let top = board.blank() / columns * columns;
        B::from_tiles((top..cells).chain(0..top).map(|cell| board.tile(cell)))
    }

    #[inline(always)]
    fn onward(&self, _: B, last: Slide, board: B) -> impl Iterator<Item = (Slide, B)> {
        make(board, self.automaton.after(last))
    }
}

impl<B: Board> Engine for Tiles<B> {
    fn pack(&self, position: &[u16]) -> B {
        pack(position)
    }

    fn unpack(&self, board: B) -> Position {
        (0..self.rules.size.cells()).map(|cell| board.tile(cell) as u16).collect()
    }

    fn is_solvable(&self, position: &[u16]) -> Option<bool> {
        Some(self.rules.is_solvable(position))
    }

    fn finish(&self, start: &[u16], moves: &mut Vec<Move>) {
        if self.rules.free_shifts {
            let mut end = start.to_vec();
            moves.iter().for_each(|&step| self.rules.apply(&mut end, step));
            moves.extend(self.rules.shifts_home(&end));
        }
    }
}
