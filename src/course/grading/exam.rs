//! The puzzles of a plan, read and solved.

use super::plan::{Plan, Puzzle};
use crate::cli::check::PROOF_SECONDS;
use crate::course::examiner::Exercise;
use crate::reader::Reader;
use crate::reader::Source;
use crate::solver::{Algo, Truth};
use crate::system::host::Budget;
use crate::system::{console, host};
use anyhow::Result;

pub struct Exam<'a> {
    pub plan: &'a Plan,
    exercises: Vec<Exercise>,
}

/// One puzzle under one search.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub puzzle: &'a Puzzle,
    pub exercise: &'a Exercise,
    pub algo: Algo,
}

impl<'a> Exam<'a> {
    pub fn solve(plan: &'a Plan, mut limits: Budget) -> Result<Exam<'a>> {
        limits.time = None;
        let limits = limits.or_seconds(PROOF_SECONDS);
        let solvers = host::solvers();
        let mut exercises = Vec::new();
        for Puzzle { name, file, .. } in &plan.puzzles {
            let file = file.as_slice().to_vec();
            let problem = Reader {
                options: plan.puzzle_flags.clone(),
                ..Reader::default()
            }
            .puzzle(&Source::Read(name.into(), file.clone()))?;
            console::notes(&problem.notes);
            let truth = solvers
                .shortest(&*problem.family, &problem.start, limits.start())?
                .truth();
            if truth == Truth::OutOfReach {
                console::warn(&format!(
                    "{name}: the shortest length is out of reach, so any valid solution passes"
                ));
            }
            exercises.push(Exercise {
                problem,
                file,
                truth,
            });
        }
        Ok(Exam { plan, exercises })
    }

    /// The questions in order, in the groups that one run of the command answers.
    pub fn groups(&self) -> Vec<Vec<Question<'_>>> {
        let mut groups = Vec::new();
        for (puzzle, exercise) in self.plan.puzzles.iter().zip(&self.exercises) {
            let questions = self.plan.algos.iter().map(|&algo| Question {
                puzzle,
                exercise,
                algo,
            });
            if self.plan.command.runs_searches_together() {
                groups.push(questions.collect());
            } else {
                groups.extend(questions.map(|question| vec![question]));
            }
        }
        groups
    }
}

impl Question<'_> {
    /// Fit for a folder.
    pub fn name(&self) -> String {
        format!("{}-{}", self.puzzle.stem, self.algo.name())
    }
}
