//! From the trials to the solver's mistakes. One mistake shows on many boards, often in more than one way,
//! and makes one finding.

use super::probes::Purpose;
use super::{Trial, unseen_kinds};
use crate::course::cause;
use crate::course::step_kinds::{StepKind, StepKinds, distance_without};
use crate::course::verdict::{Cause, Explanation, Verdict};
use crate::huarong::board::Piece;
use crate::search::Limit;
use crate::solver::Algo;

/// The cells of the bottom corners that the 2x2's first cell can be on.
const BOTTOM_CORNERS: u64 = (1 << 12) | (1 << 14);

pub struct Finding<'a> {
    /// On the smallest board that shows it.
    pub trial: &'a Trial,
    /// `None` where no known mistake fits.
    pub explanation: Option<Explanation>,
}

/// How a search ended, once the form of its output is mended.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Right,
    TooLong(usize),
    NoPath,
    StopsEarly,
    IllegalMove,
    TimedOut,
    Unclear,
}

impl Trial {
    fn outcome(&self) -> Outcome {
        if self.result.verdict == Verdict::Pass {
            return Outcome::Right;
        }
        if self.result.verdict == Verdict::Timeout {
            return Outcome::TimedOut;
        }
        if self.reading.illegal_move.is_some() {
            return Outcome::IllegalMove;
        }
        if self.reading.is_unclear {
            return Outcome::Unclear;
        }
        if self.reading.stops_early {
            return Outcome::StopsEarly;
        }
        match self.path.len().checked_sub(1) {
            None => Outcome::NoPath,
            Some(moves) if self.algo == Algo::Astar && moves > self.shortest => {
                Outcome::TooLong(moves)
            }
            Some(_) => Outcome::Right,
        }
    }

    /// Such a path is one move from the goal, so it may have left the goal out or taken the corner for one.
    fn ends_in_corner(&self) -> bool {
        self.own_path()
            .last()
            .is_some_and(|&board| Piece::Big.on(board) & BOTTOM_CORNERS != 0)
    }

    /// The two states of an illegal move, side by side.
    pub fn illegal_move(&self) -> Option<&str> {
        self.reading
            .illegal_move
            .as_ref()
            .map(|(_, drawing)| drawing.as_str())
    }

    /// The moves of its path, if that reaches the goal once it is mended.
    pub fn mended_moves(&self) -> Option<usize> {
        matches!(self.outcome(), Outcome::Right | Outcome::TooLong(_))
            .then(|| self.path.len().saturating_sub(1))
    }
}

#[derive(Default)]
struct Findings<'a>(Vec<Finding<'a>>);

impl<'a> Findings<'a> {
    fn has(&self, cause: Cause) -> bool {
        self.0.iter().any(|finding| {
            finding
                .explanation
                .as_ref()
                .is_some_and(|known| known.cause == cause)
        })
    }

    fn add(&mut self, trial: &'a Trial, explanation: Explanation) {
        self.0.push(Finding {
            trial,
            explanation: Some(explanation),
        });
    }

    fn add_once(&mut self, trial: &'a Trial, explanation: Explanation) {
        if !self.has(explanation.cause) {
            self.add(trial, explanation);
        }
    }
}

/// In the order of their boards, from the easiest.
pub fn findings(trials: &[Trial]) -> Result<Vec<Finding<'_>>, Limit> {
    let mut failed: Vec<&Trial> = trials
        .iter()
        .filter(|trial| trial.result.verdict != Verdict::Pass)
        .collect();
    // A solved start comes last: it shows little of a mistake that other boards show too.
    failed.sort_by_key(|trial| {
        (
            trial.shortest == 0,
            trial.shortest,
            trial.algo != Algo::Astar,
        )
    });
    let mut found = Findings::default();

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
    found.0.sort_by_key(|finding| finding.trial.shortest);
    Ok(found.0)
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
        found.add(trial, cause::wrong_goal());
    }
}

fn add_known_crashes<'a>(failed: &[&'a Trial], found: &mut Findings<'a>) {
    for &trial in failed {
        if let Some(explanation) = &trial.known_crash
            && found
                .0
                .iter()
                .all(|finding| finding.explanation != trial.known_crash)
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
            if distance_without(trial.probe.board, StepKinds::only(kind))? == found_length {
                kinds = kinds.with(StepKinds::only(kind));
            }
        }
        if kinds != StepKinds::NONE {
            explained.push((trial, kinds));
        } else if distance_without(trial.probe.board, unseen)? != found_length {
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
    let fails_only_for_orientation =
        |trial: &Trial| trial.probe.purpose == Purpose::Orientation && solves_others;
    let has_bad_astar = failed
        .iter()
        .any(|trial| trial.shortest > 0 && matches!(trial.outcome(), Outcome::TooLong(_)));
    let mut unexplained: Vec<&Trial> = Vec::new();
    for &trial in failed {
        match trial.outcome() {
            // With the start or the goal left out, nothing is left of a path of one state.
            Outcome::NoPath if trial.shortest == 0 && found.has(Cause::Path) => {}
            Outcome::NoPath | Outcome::TooLong(_) if trial.shortest == 0 && solves_others => {
                found.add_once(trial, cause::solved_start())
            }
            Outcome::TooLong(_) => found.add_once(trial, cause::not_shortest()),
            Outcome::NoPath
                if fails_only_for_orientation(trial)
                    && !has_bad_astar
                    && unexplained.is_empty() =>
            {
                found.add_once(trial, cause::not_shortest())
            }
            Outcome::NoPath => unexplained.push(trial),
            Outcome::TimedOut => found.add_once(trial, slow(trial)),
            Outcome::Unclear if trial.reading.format.is_none() => unexplained.push(trial),
            Outcome::Unclear | Outcome::StopsEarly | Outcome::IllegalMove | Outcome::Right => {}
        }
    }
    // A key that is the same for different boards can hide every solution, and not only the shortest.
    if found.has(Cause::NotShortest) && failed.iter().any(|trial| fails_only_for_orientation(trial))
    {
        unexplained.retain(|trial| trial.outcome() != Outcome::NoPath);
    }
    let (crashes, others): (Vec<&Trial>, Vec<&Trial>) = unexplained
        .into_iter()
        .partition(|trial| trial.result.verdict == Verdict::Crash);
    if let Some(trial) = crashes.first() {
        found.add(trial, cause::other_crash());
    }
    if let Some(trial) = others.first() {
        found.0.push(Finding {
            trial,
            explanation: None,
        });
    }
}

fn slow(trial: &Trial) -> Explanation {
    if trial.probe.purpose == Purpose::Permuting {
        return Cause::Slow.because("Like pieces change places in many ways on this board, and your time grows far faster than the states do. Likely the closed set tells like pieces apart, as a key made of the list of pieces does. Key it on the grid, so that boards that look the same are the same.");
    }
    Cause::Slow.because(format!("Only {} states can be reached from this board, so your time grows far faster than the states do. Likely there is no closed set, or its keys are never equal, or it tells like pieces apart. Key it on the grid's text.", trial.reachable))
}
