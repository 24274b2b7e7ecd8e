//! How a family judges one step of somebody's solution, on its plain rules.

use super::written_move::{BadMove, Subjects, WrittenMove};
use crate::rules::Move;
use crate::text::lines::Line;

/// Why one state does not follow from another.
pub struct IllegalStep {
    pub cause: String,
    /// The same without the place on the board, so that like faults can be counted together.
    pub kind: String,
}

impl From<String> for IllegalStep {
    fn from(cause: String) -> Self {
        IllegalStep {
            kind: cause.clone(),
            cause,
        }
    }
}

/// Such as "a vertical piece" and "up".
#[derive(PartialEq)]
pub struct MoveKind {
    pub piece: String,
    pub way: Option<&'static str>,
}

pub trait Judge {
    /// From one state to the next, which differs from it.
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Result<usize, IllegalStep>;

    fn subjects(&self) -> Subjects;

    /// Makes the move and returns its cost, or leaves the position as it was.
    fn make_move(&self, written: &WrittenMove, position: &mut [u16]) -> Result<usize, BadMove>;

    /// What a legal move has in common with many others.
    fn kind_of_move(&self, _position: &[u16], _step: Move) -> MoveKind {
        MoveKind {
            piece: "a piece".into(),
            way: None,
        }
    }

    /// A legal move in the forms that are read, beside its name and its sentence.
    fn other_spellings(&self, position: &[u16], step: Move) -> Vec<String>;

    /// Whether a solution that begins with these lines is one of states. Some rows would do as moves too.
    fn begins_with_state(&self, lines: &[Line], start: &[u16]) -> bool;
}
