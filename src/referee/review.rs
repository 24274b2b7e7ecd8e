//! What the referee says of a solution.

use crate::rules::Position;
use crate::text::{Dialect, counted};

/// The most that a solution file may hold.
pub const MAX_SOLUTION_BYTES: usize = 128 << 20;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub kind: MistakeKind,
    pub line: usize,
    pub cause: String,
    pub drawing: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// Some of it is neither a state nor a move.
    Unreadable,
    /// It is written as a state, and is none of this puzzle.
    BrokenState,
    /// It is not the kind of file, or the layout, that a grader asks for.
    Form,
    WrongStart,
    IllegalMove,
    NotAGoal,
    /// It says that there is no solution, and there is one.
    FalselyUnsolvable,
}

impl Mistake {
    pub fn new(kind: MistakeKind, line: usize, cause: impl Into<String>) -> Self {
        Mistake {
            kind,
            line,
            cause: cause.into(),
            drawing: String::new(),
        }
    }

    pub fn unreadable(line: usize, text: &str) -> Self {
        let cause = format!("'{text:.40}' is neither a state nor a move");
        Mistake::new(MistakeKind::Unreadable, line, cause)
    }

    pub fn with_drawing(self, drawing: String) -> Self {
        Mistake { drawing, ..self }
    }

    pub fn summary(&self) -> String {
        format!("line {}: {}", self.line, self.cause)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Claim {
    #[default]
    Nothing,
    NoSolution,
    States(Dialect),
    Moves,
}

/// What a file of a solution comes to.
#[derive(Debug, Default)]
pub struct Review {
    pub claim: Claim,
    pub mistake: Option<Mistake>,
    /// How its states depart from the layout that a grader's script expects.
    pub layout_mistake: Option<Mistake>,
    /// The moves that the file holds. `None` for "No solution", and for a file that cannot be followed.
    pub moves: Option<usize>,
    pub warnings: Vec<String>,
    /// The first positions, each with the cost of reaching it.
    pub opening: Vec<(usize, Position)>,
    /// How its moves were read, where they can be read in two ways.
    pub readings: Vec<&'static str>,
    /// Every state that was read, if they were asked for.
    pub states: Vec<Position>,
    /// The rows that follow those, if they have a state's size and marks and yet are none.
    pub broken_state: Option<String>,
}

/// The warning for a valid solution that misstates its cost.
pub fn wrong_cost(line: usize, stated: &str, cost: usize) -> Option<String> {
    if stated.parse() == Ok(cost) {
        return None;
    }
    let moves = counted(cost, "move");
    Some(format!(
        "line {line}: the cost is given as {stated:.20}, but the solution has {moves}"
    ))
}
