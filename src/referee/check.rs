//! Is this a solution? It is replayed on the plain rules, with none of the engines' code.

use super::solution::{self, Claim};
use crate::family::{Mover, Problem};
use crate::search::Limits;
use crate::solver::Truth;
use crate::text::{LineBlocks, counted};
use anyhow::Result;
use std::io::Read;

/// The most that a solution file may hold.
pub const MAX_SOLUTION_BYTES: usize = 128 << 20;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
    pub drawing: String,
}

impl Mistake {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Mistake { line, cause: cause.into(), drawing: String::new() }
    }

    pub fn summary(&self) -> String {
        format!("line {}: {}", self.line, self.cause)
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub claim: Claim,
    pub mistake: Option<Mistake>,
    /// How its states depart from the layout that a grader's script expects.
    pub layout_mistake: Option<Mistake>,
    /// The moves that the file holds. `None` for "No solution", and for a file that cannot be followed.
    pub moves: Option<usize>,
    pub warnings: Vec<String>,
    /// How its directions were read, if they can be read in two ways.
    pub mover: Option<Mover>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Any,
    /// States in the puzzle's own dialect, laid out as a grader's script expects.
    Course,
}

impl Verdict {
    /// All that the file alone tells.
    pub fn of(problem: &Problem, file: Box<dyn Read + Send>, limits: Limits) -> Result<Verdict> {
        solution::follow(problem, LineBlocks::new(file, MAX_SOLUTION_BYTES, limits)?, limits)
    }

    /// Adds what our own search tells, and what the form demands.
    pub fn concluded(mut self, problem: &Problem, truth: Truth, form: Form) -> Verdict {
        if let (Claim::NoSolution, Truth::Shortest(moves), None) = (self.claim, truth, &self.mistake) {
            let cause =
                format!("it says there is no solution, but there is one of {}", counted(moves, "move"));
            self.mistake = Some(Mistake::new(1, cause));
        }
        let wrong_kind = match self.claim {
            Claim::Nothing if self.mistake.is_none() => Some(solution::EMPTY),
            Claim::Moves => Some("it lists moves, where states are wanted"),
            Claim::States(dialect) if dialect != problem.dialect => {
                Some("the states are not in the puzzle's own dialect")
            }
            _ => None,
        };
        match (form, wrong_kind) {
            (Form::Any, _) => {}
            (Form::Course, Some(cause)) if self.moves.is_some() => {
                (self.mistake, self.moves) = (Some(Mistake::new(1, cause)), None)
            }
            (Form::Course, _) => self.mistake = self.mistake.or(self.layout_mistake.clone()),
        }
        self
    }

    /// `None` when the file says "No solution" and the truth is out of reach.
    pub fn is_valid(&self, truth: Truth) -> Option<bool> {
        let is_decided = self.mistake.is_some() || self.moves.is_some() || truth != Truth::OutOfReach;
        is_decided.then_some(self.mistake.is_none())
    }

    pub fn is_shortest(&self, truth: Truth) -> Option<bool> {
        match (self.is_valid(truth)?, truth) {
            (false, _) => Some(false),
            (true, Truth::OutOfReach) => None,
            (true, _) => Some(self.moves == truth.shortest()),
        }
    }
}
