//! How a family is played by hand.

use super::Notation;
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

/// With the defaults, the game only shows hints and plays solutions out.
pub trait Controls: Notation {
    fn grip(&self) -> Grip {
        Grip::Nothing
    }

    /// One line on the keys.
    fn keys(&self) -> &'static str {
        ""
    }

    /// The move that an arrow key means.
    fn push(&self, _position: &[u16], _selected: Option<usize>, _way: Direction) -> Option<Move> {
        None
    }

    /// The pieces whose mark begins with a typed character.
    fn pieces_marked(&self, _typed: char) -> Vec<usize> {
        Vec::new()
    }

    /// A move in terms of the keys that make it.
    fn hint(&self, position: &[u16], step: Move) -> String {
        self.sentence(position, &[step]).0
    }

    /// What these turns count as in the puzzle's metric. Each is a position and the move made from it.
    fn cost_of_turns(&self, turns: &[(Position, Move)]) -> usize {
        turns.iter().map(|(_, step)| step.cost()).sum()
    }
}
