//! From the trials to the solver's mistakes. One mistake shows on many boards, often in more than one way,
//! and makes one finding.

use super::probes::Purpose;
use super::trial::{Outcome, Trial, unseen_kinds};
use crate::course::cause::advice;
use crate::course::step_kinds::{StepKind, StepKinds, distance_without};
use crate::course::verdict::{Cause, Explanation, Verdict};
use crate::search::Limit;
use crate::solver::Algo;

/// Two different searches may give the same path on a few small boards, but not on so many.
const FEWEST_SAME_PATHS: usize = 10;

pub struct Finding<'a> {
    /// On the smallest board that shows it.
    pub trial: &'a Trial,
    /// `None` where the runs point to no one kind of mistake.
    pub cause: Option<Cause>,
    pub advice: Option<String>,
    /// The parts of the solver whose audits would settle it.
    pub suspects: Suspects,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Suspects {
    Neither,
    Moves,
    MovesOrHeuristic,
}

#[derive(Default)]
struct Findings<'a>(Vec<Finding<'a>>);

impl<'a> Findings<'a> {
    fn has(&self, cause: Cause) -> bool {
        self.0.iter().any(|finding| finding.cause == Some(cause))
    }

    fn add(&mut self, trial: &'a Trial, explanation: Explanation) {
        let suspects = match explanation.cause {
            Cause::NotShortest if trial.outcome() != Outcome::NoPath => Suspects::MovesOrHeuristic,
            Cause::NotShortest | Cause::MissingMove | Cause::IllegalMove => Suspects::Moves,
            _ => Suspects::Neither,
        };
        self.0.push(Finding {
            trial,
            suspects,
            cause: Some(explanation.cause),
            advice: Some(explanation.advice),
        });
    }

    fn add_once(&mut self, trial: &'a Trial, explanation: Explanation) {
        if !self.has(explanation.cause) {
            self.add(trial, explanation);
        }
    }

    fn add_without_cause(&mut self, trial: &'a Trial, advice: Option<&str>) {
        self.0.push(Finding {
            trial,
            cause: None,
            advice: advice.map(String::from),
            suspects: Suspects::Neither,
        });
    }

    /// For a search that found nothing, in a solver that solves other boards.
    fn add_lost_way(&mut self, trial: &'a Trial, advice: &str) {
        self.0.push(Finding {
            trial,
            cause: None,
            advice: Some(advice.into()),
            suspects: Suspects::Moves,
        });
    }
}

/// In the order of their boards, from the easiest.
pub fn findings(trials: &[Trial]) -> Result<Vec<Finding<'_>>, Limit> {
    let has_failed = |trial: &&Trial| !trial.result.has_passed() && !trial.is_inconclusive();
    let mut failed: Vec<&Trial> = trials.iter().filter(has_failed).collect();
    // A solved start comes last: it shows little of a mistake that other boards show too.
    failed.sort_by_key(|trial| {
        (
            trial.shortest == 0,
            trial.shortest,
            trial.algo != Algo::Astar,
        )
    });
    let mut found = Findings::default();

    add_faults_of_overwriting(&failed, &mut found);
    failed.retain(|trial| trial.probe.purpose != Purpose::Overwriting);
    // Some programs write the start alone when their search finds nothing.
    let solves_others = trials
        .iter()
        .any(|trial| trial.shortest > 0 && trial.result.has_passed());
    let has_given_up =
        |trial: &&Trial| solves_others && trial.own_path().len() == 1 && !trial.ends_in_corner();
    let (given_up, mut failed): (Vec<&Trial>, Vec<&Trial>) = failed
        .into_iter()
        .partition(|trial| trial.shortest > 0 && has_given_up(trial));
    add_faults_of_form(&failed, &mut found);
    failed.retain(|trial| trial.outcome() != Outcome::Right);
    add_known_crashes(&failed, &mut found);
    failed.retain(|trial| trial.known_crash.is_none());
    if let Some(&trial) = failed
        .iter()
        .find(|trial| trial.outcome() == Outcome::IllegalMove)
        && let Some((explanation, _)) = &trial.reading.illegal_move
    {
        // A search through states that cannot exist may go wrong in every other way too.
        found.add(trial, explanation.clone());
    } else {
        add_missing_moves(trials, &mut failed, &mut found)?;
        add_faults_of_search(trials, &failed, &mut found);
    }
    if found.0.is_empty()
        && let Some(trial) = given_up.first()
    {
        found.add_lost_way(trial, advice::ONLY_THE_START);
    }
    found.0.sort_by_key(|finding| finding.trial.shortest);
    Ok(found.0)
}

/// This board was passed when there was no output file, so the old file is what made the difference.
fn add_faults_of_overwriting<'a>(failed: &[&'a Trial], found: &mut Findings<'a>) {
    let Some(trial) = failed
        .iter()
        .find(|trial| trial.probe.purpose == Purpose::Overwriting)
    else {
        return;
    };
    if trial.has_appended {
        found.add(trial, Cause::Appends.because("The output file existed already, and your solution was written after what it held. Open the file once, with mode \"w\", so that a second run replaces the first."));
    } else {
        found.add_without_cause(trial, Some("Your program solves this board, but not when its output file exists already. Open the file with mode \"w\", so that a second run replaces the first."));
    }
}

fn add_faults_of_form<'a>(failed: &[&'a Trial], found: &mut Findings<'a>) {
    for &trial in failed {
        let reading = &trial.reading;
        if let Some(explanation) = &reading.format {
            found.add_once(trial, explanation.clone());
        }
        let may_be_wrong_goal = reading.mending.lacks_goal && trial.ends_in_corner();
        if !may_be_wrong_goal && let Some(explanation) = reading.mending.explanation() {
            found.add_once(trial, explanation);
        }
    }
    let leaves_goal_out = failed
        .iter()
        .any(|trial| trial.reading.mending.lacks_goal && !trial.ends_in_corner());
    let stops_early = |trial: &&&Trial| {
        trial.outcome() == Outcome::StopsEarly
            || (trial.reading.mending.lacks_goal && !leaves_goal_out)
    };
    if let Some(trial) = failed.iter().find(stops_early) {
        found.add(trial, advice::wrong_goal());
    }
}

fn add_known_crashes<'a>(failed: &[&'a Trial], found: &mut Findings<'a>) {
    for &trial in failed {
        if let Some(explanation) = &trial.known_crash
            && found
                .0
                .iter()
                .all(|finding| finding.advice.as_ref() != Some(&explanation.advice))
        {
            found.add(trial, explanation.clone());
        }
    }
}

/// Takes out the failures that are just what a solver would do without the kinds of move that it never made.
fn add_missing_moves<'a>(
    trials: &[Trial],
    failed: &mut Vec<&'a Trial>,
    found: &mut Findings<'a>,
) -> Result<(), Limit> {
    let unseen = unseen_kinds(trials);
    if unseen == StepKinds::ALL {
        return Ok(());
    }
    // Each such failure, with the kinds that would each be enough to cause it.
    let mut explained: Vec<(&Trial, StepKinds)> = Vec::new();
    let mut others = Vec::new();
    for trial in failed.drain(..) {
        let found_length = match trial.outcome() {
            Outcome::NoPath => None,
            Outcome::TooLong(moves) => Some(moves),
            _ => {
                others.push(trial);
                continue;
            }
        };
        let mut kinds = StepKinds::NONE;
        for kind in unseen.iter() {
            if distance_without(trial.probe.puzzle, StepKinds::only(kind))? == found_length {
                kinds = kinds.with(StepKinds::only(kind));
            }
        }
        if kinds != StepKinds::NONE {
            explained.push((trial, kinds));
        } else if distance_without(trial.probe.puzzle, unseen)? != found_length {
            others.push(trial);
        }
    }
    *failed = others;

    while !explained.is_empty() {
        let failures_of = |kind: &StepKind| {
            explained
                .iter()
                .filter(|(_, kinds)| kinds.contains(*kind))
                .count()
        };
        let kind = unseen
            .iter()
            .max_by_key(failures_of)
            .expect("some kind is unseen");
        let (nearest, _) = explained
            .iter()
            .find(|(_, kinds)| kinds.contains(kind))
            .expect("it explains a failure");
        found.add(nearest, missing_move(kind));
        explained.retain(|(_, kinds)| !kinds.contains(kind));
    }
    Ok(())
}

fn missing_move(kind: StepKind) -> Explanation {
    Cause::MissingMove.because(format!("In your successors, {} likely never moves {}. Every shortest solution of this board has that move, and none of your paths does.", kind.piece_name(), kind.way().name()))
}

fn add_faults_of_search<'a>(trials: &[Trial], failed: &[&'a Trial], found: &mut Findings<'a>) {
    let solves_others = trials
        .iter()
        .any(|trial| trial.shortest > 0 && trial.mended_moves().is_some());
    let (solved_starts, others): (Vec<&Trial>, Vec<&Trial>) = failed
        .iter()
        .partition(|trial| solves_others && trial.shortest == 0 && !trial.has_timed_out());
    let first = |is_wanted: fn(Outcome) -> bool| {
        others
            .iter()
            .copied()
            .find(|trial| is_wanted(trial.outcome()))
    };

    // What hides the shortest solution of one board can hide every solution of another, so that makes one finding.
    if let Some(trial) = first(|outcome| matches!(outcome, Outcome::TooLong(_))) {
        found.add(trial, same_search(trials).unwrap_or(advice::not_shortest()));
    } else if let Some(trial) = first(|outcome| outcome == Outcome::NoPath) {
        add_lack_of_path(trial, solves_others, found);
    }
    if let Some(trial) = first(|outcome| outcome == Outcome::TimedOut) {
        if trial.ignores_input {
            found.add_without_cause(trial, Some(advice::IGNORES_INPUT));
        } else {
            found.add(trial, slow(trial, solves_others));
        }
    }
    let is_unexplained =
        |trial: &&&Trial| trial.outcome() == Outcome::Unclear && trial.reading.format.is_none();
    if let Some(trial) = others.iter().find(is_unexplained) {
        found.add_without_cause(trial, None);
    }
    add_fault_of_solved_start(&solved_starts, found);
}

/// A program that solves no board at all may not even read them, so nothing can be said of its search.
fn add_lack_of_path<'a>(trial: &'a Trial, solves_others: bool, found: &mut Findings<'a>) {
    if solves_others && trial.probe.purpose == Purpose::Orientation {
        found.add(trial, Cause::NotShortest.because(advice::NO_PATH));
    } else if trial.result.verdict == Verdict::Crash {
        found.add(trial, advice::other_crash());
    } else if solves_others {
        found.add_lost_way(trial, advice::NO_PATH);
    } else {
        found.add_without_cause(trial, None);
    }
}

fn add_fault_of_solved_start<'a>(failed: &[&'a Trial], found: &mut Findings<'a>) {
    if let Some(trial) = failed
        .iter()
        .find(|trial| matches!(trial.outcome(), Outcome::TooLong(_)))
    {
        found.add(trial, advice::solved_start());
        return;
    }
    let Some(trial) = failed
        .iter()
        .find(|trial| matches!(trial.outcome(), Outcome::NoPath | Outcome::Unclear))
    else {
        return;
    };
    // With the start or the goal left out, or the states printed, nothing is left of a path of one state.
    if found.has(Cause::Path) || found.has(Cause::Format) {
        return;
    }
    if trial.result.verdict == Verdict::Crash {
        found.add(trial, advice::crash_on_solved_start());
    } else {
        found.add_without_cause(trial, Some(advice::NO_PATH_OF_ONE_STATE));
    }
}

/// The explanation, if both searches gave the very same path on every board where both gave one.
fn same_search(trials: &[Trial]) -> Option<Explanation> {
    let with_path = |algo: Algo| {
        trials
            .iter()
            .filter(move |trial| trial.algo == algo && trial.mended_moves() > Some(0))
    };
    let mut boards = 0;
    let mut has_wandered = false;
    for dfs in with_path(Algo::Dfs) {
        if let Some(astar) = with_path(Algo::Astar).find(|astar| astar.probe == dfs.probe) {
            if astar.path != dfs.path {
                return None;
            }
            boards += 1;
            has_wandered |= astar.outcome() != Outcome::Right;
        }
    }
    (boards >= FEWEST_SAME_PATHS && has_wandered).then(|| Cause::SameSearch.because(format!("On all {boards} boards where both were tried, A* gave the very same path as DFS, and it is not always a shortest one. So one search runs whichever is asked for. See that your program chooses its search by the algorithm's name.")))
}

fn slow(trial: &Trial, solves_others: bool) -> Explanation {
    Cause::Slow.because(match trial.probe.purpose {
        Purpose::Permuting => "Like pieces change places in many ways on this board, and a state takes you many times as long here as on a board where they do not. Likely the closed set tells like pieces apart, as a key made of the list of pieces does. Key it on the grid, so that boards that look the same are the same.".into(),
        Purpose::Hard => "That is longer than the course allows. Any of these would do it: the closed set is a list and not a set; it tells like pieces apart; each successor is a deep copy of a state with all its parents; the path is built or written in a time that grows with the square of its length. A profile tells which: add -m cProfile -s cumtime after python3.".into(),
        _ if solves_others => format!("Only {} states can be reached from this board, and your program had ample time for them beyond its time to start. Any of these would do that: there is no closed set; its keys are never equal, or tell like pieces apart; a loop never ends. Press Ctrl-C while it runs, and the traceback shows where it is.", trial.reachable),
        _ => "It finished no board, so this may be anything that never ends, or a very slow start. Press Ctrl-C while it runs, and the traceback shows where it is. If it only needs longer, add --time-limit.".into(),
    })
}
