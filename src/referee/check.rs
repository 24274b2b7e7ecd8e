//! Is this a solution? It is replayed on the plain rules, with none of the engines' code.

use super::solution::{self, Claim};
use crate::family::{Mover, Problem};
use crate::report::{indented, side_by_side};
use crate::rules::Position;
use crate::search::Limits;
use crate::solver::{Solvers, Truth};
use crate::text::{LineBlocks, counted};
use anyhow::Result;
use std::io::Read;
use std::time::{Duration, Instant};

/// The most that a solution file may hold.
pub const MAX_SOLUTION_BYTES: usize = 128 << 20;
const DETOUR_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
    pub drawing: String,
}

impl Mistake {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Mistake {
            line,
            cause: cause.into(),
            drawing: String::new(),
        }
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
    /// The first positions, each with the cost of reaching it.
    pub opening: Vec<(usize, Position)>,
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
        solution::follow(
            problem,
            LineBlocks::new(file, MAX_SOLUTION_BYTES, limits)?,
            limits,
        )
    }

    /// Adds what our own search tells, and what the form demands. Where it demands nothing, that is a warning.
    pub fn concluded(mut self, problem: &Problem, truth: Truth, form: Form) -> Verdict {
        if let (Claim::NoSolution, Truth::Shortest(moves), None) =
            (self.claim, truth, &self.mistake)
        {
            let cause = format!(
                "it says there is no solution, but there is one of {}",
                counted(moves, "move")
            );
            self.mistake = Some(Mistake::new(1, cause));
        }
        let wrong_kind = match self.claim {
            Claim::Nothing => Some(solution::EMPTY),
            Claim::NoSolution => (truth == Truth::OutOfReach)
                .then_some("it says there is no solution, which could not be proven"),
            Claim::Moves => Some("it lists moves, where states are wanted"),
            Claim::States(dialect) => (dialect != problem.dialect)
                .then_some("the states are not in the puzzle's own dialect"),
        };
        let is_readable = self.moves.is_some() || self.mistake.is_none();
        let wrong_kind = wrong_kind
            .filter(|_| is_readable)
            .map(|cause| Mistake::new(1, cause));
        match (form, wrong_kind) {
            (Form::Course, Some(mistake)) => (self.mistake, self.moves) = (Some(mistake), None),
            (Form::Course, None) => self.mistake = self.mistake.or(self.layout_mistake.take()),
            (Form::Any, wrong_kind) => {
                let refusal = wrong_kind
                    .or(self.layout_mistake.take())
                    .filter(|_| self.mistake.is_none());
                self.warnings.extend(refusal.map(|mistake| {
                    format!("a grader would refuse this file: {}", mistake.summary())
                }));
            }
        }
        self
    }

    /// Whether it is valid but has more moves than are known to be enough.
    pub fn is_too_long(&self, truth: Truth) -> bool {
        self.mistake.is_none()
            && self
                .moves
                .zip(truth.shortest())
                .is_some_and(|(moves, shortest)| moves > shortest)
    }

    /// The first move that leaves every shortest solution, in words and drawn, if a moment's search finds it.
    pub fn first_detour(
        &self,
        problem: &Problem,
        truth: Truth,
        solvers: &Solvers,
        limits: Limits,
    ) -> Option<String> {
        let shortest = truth.shortest().filter(|_| self.is_too_long(truth))?;
        let limits = Limits {
            deadline: limits
                .deadline
                .into_iter()
                .chain([Instant::now() + DETOUR_TIME])
                .min(),
            ..limits
        };
        let total_from = |step: usize| {
            let (cost, position) = &self.opening[step];
            Some(
                cost + solvers
                    .shortest(&*problem.family, position, limits)
                    .ok()?
                    .truth()
                    .shortest()?,
            )
        };
        // Once off every shortest solution, a path never gets back on one. So halving finds the place.
        let mut on = 0;
        let mut off = self
            .opening
            .iter()
            .position(|&(cost, _)| cost > shortest)
            .unwrap_or(self.opening.len() - 1);
        let mut total = total_from(off).filter(|&total| total > shortest)?;
        while off - on > 1 {
            match ((on + off) / 2, total_from((on + off) / 2)?) {
                (middle, longer) if longer > shortest => (off, total) = (middle, longer),
                (middle, _) => on = middle,
            }
        }
        let drawing = side_by_side(
            &problem.draw(&self.opening[on].1),
            &problem.draw(&self.opening[off].1),
        );
        Some(format!(
            "move {off} is the first to leave every shortest solution; after it the best is {total}:\n{}",
            indented(&drawing)
        ))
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
