//! Finding out how a grading of an older format read its puzzles. It stored their texts, and no plain forms.

use super::exam::proof_budget;
use super::plan::Plan;
use super::puzzles::Puzzle;
use super::record::{Filed, Run};
use crate::family::Problem;
use crate::reader::all_readings;
use crate::solver::Truth;
use crate::system::host::{self, Budget};

/// Gives each puzzle the plain form of the reading that has the recorded goal and shortest length. A puzzle that no
/// reading fits is left without one. `is_goal_of` tells whether a run of a submission's version had a goal.
pub fn recover_plain_forms(
    plan: &Plan,
    records: &[Filed],
    budget: Budget,
    is_goal_of: &dyn Fn(&Run, &str, &Puzzle, &str) -> bool,
) -> Vec<Puzzle> {
    let budget = proof_budget(plan, budget);
    let solvers = host::solvers();
    let mut puzzles = plan.puzzles.clone();
    for puzzle in &mut puzzles {
        let mut runs: Vec<(&Run, Option<&str>)> = Vec::new();
        for (_, record) in records {
            let of_puzzle = record.runs.iter().filter(|run| run.stem() == puzzle.stem);
            runs.extend(of_puzzle.map(|run| (run, record.version.as_deref())));
        }
        let has_recorded_goal = |problem: &Problem| {
            let goal = problem.goal_name();
            runs.iter().any(|(run, version)| {
                version.is_some_and(|version| is_goal_of(run, version, puzzle, &goal))
            })
        };
        let mut readings = all_readings(&puzzle.text, &plan.reading);
        // Only a fingerprint holds the goal, and some records have none that can be made again.
        if readings.iter().any(has_recorded_goal) {
            readings.retain(has_recorded_goal);
        }
        let length_in_runs = runs.iter().find_map(|(run, _)| run.shortest);
        let recorded = puzzle.truth.or(length_in_runs.map(Truth::Shortest));
        for problem in readings {
            let answer = solvers.shortest(&*problem.family, &problem.start, budget.start());
            let truth = answer.map_or(Truth::OutOfReach, |answer| answer.truth());
            if truth != Truth::OutOfReach && recorded.is_none_or(|recorded| recorded == truth) {
                puzzle.plain = problem.plain;
                puzzle.truth = Some(truth);
                break;
            }
        }
    }
    puzzles
}
