//! How a family is played by hand.

use crate::rules::{Direction, Move, Position};

/// What the player takes hold of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    /// One piece is always selected.
    Piece,
    /// Nothing: a direction tells which tile is meant.
    Nothing,
    /// A disk, from when it is taken until it is put down.
    Disk,
}

pub trait Controls {
    fn grip(&self) -> Grip;

    /// One line on the keys.
    fn keys(&self) -> &'static str;

    /// The move that an arrow key means.
    fn push(&self, _position: &[u16], _selected: Option<usize>, _way: Direction) -> Option<Move> {
        None
    }

    /// A move in terms of the keys that make it.
    fn hint(&self, position: &[u16], step: Move) -> String;

    /// What these turns count as in the puzzle's metric. Each is a position and the move made from it.
    fn cost_of_turns(&self, turns: &[(Position, Move)]) -> usize {
        turns.iter().map(|(_, step)| step.cost()).sum()
    }
}
