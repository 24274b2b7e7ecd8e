//! The engine for tiles, and its tree for IDA*.

use super::TileRules;
use super::automaton::{Automaton, Slide};
use super::board::Board;
use super::heuristics::TileHeuristic;
use crate::rules::{Move, Position, Rules};
use crate::search::{Heuristic, Puzzle, Quality, Tree};
use crate::solver::Engine;
use std::sync::Arc;

#[derive(Clone)]
pub struct Tiles<B> {
    pub rules: TileRules,
    goal: B,
    /// The goal's other row rotations, when shifts are free.
    shifted_goals: Vec<B>,
    pub automaton: Arc<Automaton>,
}

impl<B: Board> Tiles<B> {
    pub fn new(rules: &TileRules, automaton_depth: usize) -> Self {
        Tiles {
            rules: rules.clone(),
            goal: pack(&rules.goal),
            shifted_goals: rules.goal_rotations()[1..]
                .iter()
                .map(|goal| pack(goal))
                .collect(),
            automaton: Arc::new(Automaton::new::<B>(rules, automaton_depth)),
        }
    }
}

fn pack<B: Board>(position: &[u16]) -> B {
    B::from_tiles(position.iter().map(|&tile| tile.into()))
}

#[inline(always)]
fn make<B: Board>(board: B, slides: &[Slide]) -> impl Iterator<Item = (Slide, B)> {
    slides
        .iter()
        .map(move |&slide| (slide, board.slid(slide.to(), slide.from())))
}

impl<B: Board> Puzzle<B> for Tiles<B> {
    /// Shifts commute with slides, so they can all wait until the end: any rotation of the goal will do.
    #[inline(always)]
    fn is_goal(&self, board: B) -> bool {
        board == self.goal || (self.rules.free_shifts && self.shifted_goals.contains(&board))
    }

    fn successors(&self, board: B, out: &mut Vec<B>) {
        for (_, next) in make(board, self.automaton.starting_at(board.blank())) {
            out.push(next);
        }
    }

    fn most_successors(&self) -> usize {
        4
    }

    /// With free shifts, the rotation that has the blank in the top row.
    fn fold(&self, board: B) -> B {
        if !self.rules.free_shifts {
            return board;
        }
        let cells = self.rules.size.cells();
        let columns = self.rules.size.columns;
        let top = board.blank() / columns * columns;
        B::from_tiles((top..cells).chain(0..top).map(|cell| board.tile(cell)))
    }
}

impl<B: Board> Engine<B> for Tiles<B> {
    fn pack(&self, position: &[u16]) -> B {
        pack(position)
    }

    fn unpack(&self, board: B) -> Position {
        (0..self.rules.size.cells())
            .map(|cell| board.tile(cell) as u16)
            .collect()
    }

    fn move_between(&self, board: B, successor: B) -> Move {
        Move::slide(board.blank(), successor.blank())
    }

    fn has_fixed_solution(&self) -> bool {
        false
    }

    fn is_solvable(&self, position: &[u16]) -> Option<bool> {
        self.rules.is_solvable(position)
    }

    fn finish(&self, start: &[u16], moves: &mut Vec<Move>) {
        self.rules.add_shifts_home(start, moves);
    }
}

/// The engine with a heuristic that is updated move by move.
pub struct TileTree<B, H> {
    pub tiles: Tiles<B>,
    pub heuristic: H,
}

impl<B: Board, H: TileHeuristic> Tree for TileTree<B, H> {
    type State = B;
    type Move = Slide;
    type Memo = H::Memo;

    #[inline(always)]
    fn is_goal(&self, board: B) -> bool {
        self.tiles.is_goal(board)
    }

    fn first_moves(&self, board: B) -> Vec<(Slide, B)> {
        make(board, self.tiles.automaton.starting_at(board.blank())).collect()
    }

    #[inline(always)]
    fn moves_after(&self, last: Slide, board: B) -> impl Iterator<Item = (Slide, B)> {
        make(board, self.tiles.automaton.after(last))
    }

    fn memo(&self, board: B) -> H::Memo {
        self.heuristic.evaluate(board)
    }

    #[inline(always)]
    fn update(&self, memo: &H::Memo, before: B, slide: Slide, after: B) -> H::Memo {
        self.heuristic.update(memo, before, slide, after)
    }

    #[inline(always)]
    fn h(&self, memo: &H::Memo) -> u32 {
        self.heuristic.value(memo)
    }

    fn unit(&self) -> u32 {
        self.heuristic.unit()
    }

    fn is_admissible(&self) -> bool {
        self.heuristic.quality() >= Quality::Consistent
    }
}

impl<B: Board, H: TileHeuristic> Heuristic<B> for TileTree<B, H> {
    fn estimate(&self, board: B) -> u32 {
        self.h(&self.memo(board))
    }

    fn unit(&self) -> u32 {
        self.heuristic.unit()
    }

    fn quality(&self) -> Quality {
        self.heuristic.quality()
    }
}
