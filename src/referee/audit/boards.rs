//! The boards of an audit, and asking a program about them.

use super::oracle::{self, Answers, Question};
use crate::family::Problem;
use crate::rules::Position;
use crate::search::{Lease, Limit, Limits};
use crate::solver::{HeuristicName, Settings, Solvers, Space};
use crate::system::console;
use crate::system::program::CommandLine;
use anyhow::{Context, Result};

/// Every state of some puzzles' kinds.
pub struct Boards<'a> {
    pub problems: &'a [Problem],
    pub spaces: Vec<Box<dyn Space + 'a>>,
}

/// One of the boards. They sort by their distance from the goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardId {
    distance: u32,
    pub puzzle: u8,
    pub state: u32,
}

/// What a program said.
pub struct Asked {
    order: Vec<BoardId>,
    answers: Answers,
    _lease: Lease,
}

impl Boards<'_> {
    pub fn len(&self) -> usize {
        self.spaces.iter().map(|space| space.len()).sum()
    }

    pub fn get(&self, id: BoardId) -> (&Problem, Position) {
        let puzzle = usize::from(id.puzzle);
        (
            &self.problems[puzzle],
            self.spaces[puzzle].position(id.state as usize),
        )
    }

    /// The boards nearest the goal go first, so that a program too slow to answer them all is tested where
    /// its faults are easiest to understand.
    pub fn ask(
        &self,
        command: &CommandLine,
        question: Question,
        solvers: &Solvers,
        limits: Limits,
    ) -> Result<Asked> {
        let order_bytes = self.len() * size_of::<BoardId>();
        let mut lease = limits.lease(order_bytes)?;
        let order = self.nearest_first(solvers, limits)?;
        let mut lines = String::new();
        for &id in &order {
            limits.check()?;
            lease.resize(order_bytes + lines.len(), &limits)?;
            let (problem, position) = self.get(id);
            lines += &problem.inline(&position);
            lines.push('\n');
        }
        let answers = oracle::ask(command, lines, question, limits)?;
        lease.resize(order_bytes + answers.lines.len(), &limits)?;
        Ok(Asked {
            order,
            answers,
            _lease: lease,
        })
    }

    fn nearest_first(&self, solvers: &Solvers, limits: Limits) -> Result<Vec<BoardId>> {
        let exact = Settings::with_heuristic(HeuristicName::Exact);
        let mut order = Vec::with_capacity(self.len());
        for (puzzle, space) in self.spaces.iter().enumerate() {
            let truth = solvers.get(&*self.problems[puzzle].family, &exact, limits)?;
            for state in 0..space.len() {
                limits.check()?;
                let distance = truth.estimate(&space.position(state)) as u32;
                order.push(BoardId {
                    distance,
                    puzzle: puzzle as u8,
                    state: state as u32,
                });
            }
        }
        order.sort_unstable();
        Ok(order)
    }
}

impl Asked {
    pub fn answers(&self) -> impl Iterator<Item = (BoardId, &str)> {
        self.order.iter().copied().zip(self.answers.lines.lines())
    }

    /// A program that ran out of time is refuted by any fault that was found, and otherwise undecided.
    pub fn check_decided(&self, has_fault: bool) -> Result<()> {
        if self.answers.is_complete {
            return Ok(());
        }
        let progress = format!(
            "the command answered {} of {} boards",
            self.answers().count(),
            self.order.len()
        );
        if !has_fault {
            return Err(Limit::Time)
                .context(format!("{progress}, those nearest the goal, with no fault"));
        }
        console::note(&format!(
            "time limit reached: {progress}, those nearest the goal"
        ));
        Ok(())
    }
}
