//! Finding out how a grading of an older format read its puzzles. It stored their texts, and no plain forms.

use super::exam::proof_budget;
use super::plan::Plan;
use super::puzzles::Puzzle;
use super::record::{Filed, Run};
use crate::course::verdict::Verdict;
use crate::family::Problem;
use crate::reader::all_readings;
use crate::referee::review::Review;
use crate::search::Limits;
use crate::solver::Truth;
use crate::system::host::{self, Budget};
use std::fs::File;
use std::path::{Path, PathBuf};

/// Gives each puzzle the plain form of the reading that has the recorded goal and shortest length. A puzzle that no
/// reading fits is left without one. `is_goal_of` tells whether a run of a submission's version had a goal.
pub fn recover_plain_forms(
    plan: &Plan,
    records: &[Filed],
    store: &Path,
    budget: Budget,
    is_goal_of: &dyn Fn(&Run, &str, &Puzzle, &str) -> bool,
) -> Vec<Puzzle> {
    let budget = proof_budget(plan, budget);
    let solvers = host::solvers();
    let mut puzzles = plan.puzzles.clone();
    for puzzle in &mut puzzles {
        let mut runs: Vec<&Run> = Vec::new();
        let mut with_goals: Vec<(&Run, &str)> = Vec::new();
        let mut passed_output = None;
        for (folder, record) in records {
            for run in record.runs.iter().filter(|run| run.stem() == puzzle.stem) {
                runs.push(run);
                // Only a fingerprint holds the goal, and it can be made again only from the submission's version.
                if let (Some(version), Some(_)) = (&record.version, &run.fingerprint) {
                    with_goals.push((run, version));
                }
                if run.result.verdict == Verdict::Pass && run.algo.is_optimal() {
                    passed_output = Some(store.join(folder).join(&run.name).join("output.txt"));
                }
            }
        }
        let mut readings = all_readings(&puzzle.text, &plan.reading);
        readings.retain(|problem| {
            let goal = problem.goal_name();
            let has_goal = |&(run, version): &(&Run, &str)| is_goal_of(run, version, puzzle, &goal);
            with_goals.is_empty() || with_goals.iter().any(has_goal)
        });
        readings.retain(|problem| !is_refuted_by(passed_output.as_ref(), problem));
        let length_in_runs = runs.iter().find_map(|run| run.shortest);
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

/// A solution that passed is one of the puzzle that was meant. It shows what no length can: the way that it runs.
fn is_refuted_by(passed_output: Option<&PathBuf>, problem: &Problem) -> bool {
    let Some(Ok(file)) = passed_output.map(File::open) else {
        return false;
    };
    Review::of(problem, Box::new(file), Limits::default())
        .is_ok_and(|review| review.mistake.is_some())
}
