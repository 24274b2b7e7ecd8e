//! The puzzles of a plan, read and solved.

use super::plan::Plan;
use super::puzzles::Puzzle;
use crate::course::verdict::Exercise;
use crate::family::Problem;
use crate::reader::Reader;
use crate::search::Stop;
use crate::solver::{Algo, Solvers, Truth};
use crate::system::console::Sink;
use crate::system::host::{self, Budget};
use crate::text::printable;
use anyhow::{Result, bail};
use std::time::Duration;

/// We look for a shortest length for as long as the students may, and at least this long.
const LEAST_PROOF_TIME: Duration = Duration::from_secs(60);

pub struct Exam {
    /// Each of its puzzles has its truth.
    pub plan: Plan,
    exercises: Vec<Exercise>,
}

/// One puzzle under one search.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub puzzle: &'a Puzzle,
    pub exercise: &'a Exercise,
    pub algo: Algo,
}

impl Exam {
    pub fn solve(mut plan: Plan, budget: Budget, sink: Sink) -> Result<Exam> {
        let budget = proof_budget(&plan, budget);
        let solvers = host::solvers();
        let mut exercises = Vec::new();
        for puzzle in &mut plan.puzzles {
            let file = puzzle.text.clone().into_bytes();
            let Some(plain) = &puzzle.plain else {
                bail!(
                    "{}: no reading of its stored text has the goal and the shortest length that the class was marked by; the marks stand, but to run anybody, name the exam again",
                    printable(&puzzle.name)
                );
            };
            let problem = Reader::plain(plain)?;
            for note in &puzzle.notes {
                sink.note(note);
            }
            let truth = match puzzle.truth {
                Some(truth) => truth,
                None => find_truth(&problem, &puzzle.name, &solvers, budget)?,
            };
            puzzle.truth = Some(truth);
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
            let questions = self.plan.searches.algos().into_iter().map(|algo| Question {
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

    /// Unless all are so, it is no puzzle that is solved already or has no solution: those take no search to answer.
    pub fn groups_of_easiest_puzzle(&self) -> Vec<Vec<Question<'_>>> {
        let moves = |puzzle: &&Puzzle| match puzzle.truth.and_then(Truth::shortest) {
            Some(moves @ 1..) => moves,
            Some(0) | None => usize::MAX,
        };
        let easiest = self
            .plan
            .puzzles
            .iter()
            .min_by_key(moves)
            .expect("an exam has a puzzle");
        let mut groups = self.groups();
        groups.retain(|group| group[0].puzzle.stem == easiest.stem);
        groups
    }
}

pub fn proof_budget(plan: &Plan, budget: Budget) -> Budget {
    Budget {
        time: Some(plan.time_limit.max(LEAST_PROOF_TIME)),
        ..budget
    }
}

/// Without its shortest length no mark for a puzzle could be proven.
fn find_truth(problem: &Problem, name: &str, solvers: &Solvers, budget: Budget) -> Result<Truth> {
    let answer = solvers.shortest(&*problem.family, &problem.start, budget.start())?;
    if let Err(Stop::Limit(limit)) = answer.outcome {
        bail!(
            "{}: its shortest length was not found ({limit}), so no mark for it could be proven; take it out of the exam, or raise --time-limit or --max-memory",
            printable(name)
        );
    }
    Ok(answer.truth())
}

impl Question<'_> {
    /// Fit for a folder.
    pub fn name(&self) -> String {
        format!("{}-{}", self.puzzle.stem, self.algo.name())
    }
}
