//! Is this a solution? It is replayed on the plain rules, with none of the engines' code.

use super::review::{Claim, Mistake, MistakeKind, Review};
use super::solution;
use super::states::KeptStates;
use crate::family::Problem;
use crate::search::Limits;
use crate::solver::{Solvers, Truth};
use crate::text::{Dialect, LineBlocks, counted, indented, side_by_side};
use anyhow::Result;
use std::io::{Cursor, Read};
use std::time::{Duration, Instant};

/// A line is parsed whole, and one of this length still fits the default limit on memory.
const LONGEST_LINE: usize = 32 << 20;
const DETOUR_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Any,
    /// States in the puzzle's own dialect, laid out as a grader's script expects.
    Course,
}

impl Review {
    /// All that the file alone tells.
    pub fn of(problem: &Problem, file: Box<dyn Read + Send>, limits: Limits) -> Result<Review> {
        let blocks = LineBlocks::new(file, limits).with_longest_line(LONGEST_LINE);
        solution::follow(problem, blocks, KeptStates::None, limits)
    }

    /// The same with its states, for a text that is short enough to keep.
    pub fn with_states(problem: &Problem, text: Vec<u8>) -> Result<Review> {
        let limits = Limits::default();
        let blocks = LineBlocks::new(Box::new(Cursor::new(text)), limits);
        solution::follow(problem, blocks, KeptStates::All, limits)
    }

    /// Adds what our own search tells, and what the form demands. Where it demands nothing, that is a warning.
    pub fn concluded(mut self, problem: &Problem, truth: Truth, form: Form) -> Review {
        if let (Claim::NoSolution, Truth::Shortest(moves), None) =
            (self.claim, truth, &self.mistake)
        {
            let cause = format!(
                "it says there is no solution, but there is one of {}",
                counted(moves, "move")
            );
            self.mistake = Some(Mistake::new(MistakeKind::FalselyUnsolvable, 1, cause));
        }
        // The courses that set tiles and Hanoi have no one form, so a grader takes whatever can be read.
        if matches!(problem.dialect, Dialect::Tiles | Dialect::Hanoi) {
            return self;
        }
        let wrong_claim = self.wrong_claim(problem, truth);
        if form == Form::Course && wrong_claim.is_some() {
            self.mistake = wrong_claim;
            self.moves = None;
        } else if self.mistake.is_none()
            && let Some(refusal) = wrong_claim.or(self.layout_mistake.take())
        {
            match form {
                Form::Course => self.mistake = Some(refusal),
                Form::Any => self.warnings.push(format!(
                    "a grader would refuse this file: {}",
                    refusal.summary()
                )),
            }
        }
        self
    }

    /// Why a grader would refuse a readable file, whatever its layout.
    fn wrong_claim(&self, problem: &Problem, truth: Truth) -> Option<Mistake> {
        if self.moves.is_none() && self.mistake.is_some() {
            return None;
        }
        let cause = match self.claim {
            Claim::Nothing => solution::EMPTY,
            Claim::NoSolution if truth == Truth::OutOfReach => {
                "it says there is no solution, which could not be proven"
            }
            Claim::Moves => "it lists moves, where states are wanted",
            Claim::States(dialect) if dialect != problem.dialect => {
                "the states are not in the puzzle's own dialect"
            }
            Claim::NoSolution | Claim::States(_) => return None,
        };
        Some(Mistake::new(MistakeKind::Form, 1, cause))
    }

    /// Whether it is valid but has more moves than are known to be enough.
    pub fn is_too_long(&self, truth: Truth) -> bool {
        self.mistake.is_none()
            && self
                .moves
                .zip(truth.shortest())
                .is_some_and(|(moves, shortest)| moves > shortest)
    }

    /// The first move that leaves every shortest solution, beside one that does not, if a moment's search
    /// finds it.
    pub fn first_detour(
        &self,
        problem: &Problem,
        truth: Truth,
        solvers: &Solvers,
        mut limits: Limits,
    ) -> Option<String> {
        if !self.is_too_long(truth) {
            return None;
        }
        let shortest = truth.shortest()?;
        let soon = Instant::now() + DETOUR_TIME;
        limits.deadline = Some(limits.deadline.map_or(soon, |deadline| deadline.min(soon)));
        let solve_from = |step: usize| {
            solvers
                .shortest(&*problem.family, &self.opening[step].1, limits)
                .ok()
        };
        let total_from =
            |step: usize| Some(self.opening[step].0 + solve_from(step)?.truth().shortest()?);

        // Once off every shortest solution, a path never gets back on one. So halving finds the place.
        let too_far = self.opening.iter().position(|&(cost, _)| cost > shortest);
        let mut on = 0;
        let mut off = too_far.unwrap_or(self.opening.len() - 1);
        let mut total = total_from(off).filter(|&total| total > shortest)?;
        while off - on > 1 {
            let middle = (on + off) / 2;
            let from_middle = total_from(middle)?;
            if from_middle > shortest {
                off = middle;
                total = from_middle;
            } else {
                on = middle;
            }
        }
        let before = &self.opening[on].1;
        let move_to =
            |after: &[u16]| indented(&side_by_side(&problem.draw(before), &problem.draw(after)));
        let mut text = format!(
            "move {off} is the first to leave every shortest solution; after it the best is {total}:\n"
        );
        text += &move_to(&self.opening[off].1);
        match solve_from(on)?.outcome.ok()?.first() {
            Some(&step) => {
                text += "a right move there is:\n";
                text += &move_to(&problem.family.after(before, step));
            }
            None => text += "the state on the left is a goal already\n",
        }
        Some(text)
    }

    /// `None` when the file says "No solution" and the truth is out of reach.
    pub fn is_valid(&self, truth: Truth) -> Option<bool> {
        let is_decided =
            self.mistake.is_some() || self.moves.is_some() || truth != Truth::OutOfReach;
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
