//! How a family judges one step of somebody's solution, on its plain rules.

use crate::rules::Move;
use crate::text::Scanner;
use crate::text::lines::Line;

/// A step's cost, or its fault in a student's words.
pub type Judgement = Result<usize, String>;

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

/// Whose way `up` or `L` is, in a puzzle where it could be either.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mover {
    #[default]
    Blank,
    Tile,
}

pub trait Judge {
    /// From one state to the next, which differs from it.
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Result<usize, IllegalStep>;

    /// Reads one move and makes it, or leaves the position as it was. `None` if the text is no move.
    fn follow_move(
        &self,
        text: &mut Scanner,
        position: &mut [u16],
        mover: Mover,
    ) -> Option<Judgement>;

    /// Whether the [`Mover`] matters to a line of moves.
    fn has_two_readings(&self, _line: &str) -> bool {
        false
    }

    /// What a legal move has in common with many others.
    fn kind_of_move(&self, _position: &[u16], _step: Move) -> MoveKind {
        MoveKind {
            piece: "a piece".into(),
            way: None,
        }
    }

    /// How a move is written, for a message.
    fn move_example(&self) -> &'static str;

    /// Whether a solution that begins with these lines is a list of moves, however badly written.
    fn is_list_of_moves(&self, lines: &[Line], start: &[u16]) -> bool {
        let mut text = Scanner(lines[0].text);
        let mut position = start.to_vec();
        text.skip_separators()
            && self
                .follow_move(&mut text, &mut position, Mover::Blank)
                .is_some()
    }
}
