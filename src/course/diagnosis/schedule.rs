//! Which boards a solver is tried on, and in what order. Each round runs on all cores.

use super::findings::findings;
use super::probes::{self, Probe, Purpose};
use super::report::{Report, Stop};
use super::trial::Trial;
use super::trying::{Attempt, FEW_STATES, Subject, start_up_time};
use crate::course::edition::Edition;
use crate::course::step_kinds::states_within;
use crate::search::parallel::{self, lock};
use crate::search::{Limit, Limits};
use crate::solver::Algo;
use crate::system::interrupt;
use anyhow::Result;
use std::sync::Mutex;

pub const PYTHON_RECURSION_LIMIT: usize = 1000;
/// Once each core has spent this many seconds on large boards, those that few mistakes need are left out.
const SECONDS_FOR_LARGE_BOARDS: f64 = 20.0;

pub struct Diagnosis<'a> {
    pub subject: Subject<'a>,
    pub algos: Vec<Algo>,
    /// `None` if it is to be found by trying.
    pub edition: Option<Edition>,
    /// How many runs there may be at a time.
    pub jobs: usize,
    /// For showing progress.
    pub limits: Limits<'a>,
}

/// What the runs of a round have shown so far, for those that have yet to start.
#[derive(Default)]
struct RoundState {
    too_slow: Vec<Algo>,
    seconds_on_large_boards: f64,
    runs: usize,
    boards_left_out: usize,
}

impl Diagnosis<'_> {
    pub fn run(&self) -> Result<Report> {
        let mut report = self.find_edition()?;
        if !report.reads_boards {
            if report.stop.is_some() {
                report.not_tried = probes::of_table(report.edition).collect();
                report.not_tried.push(probes::hard(report.edition));
            } else if let Some(trial) = report.trials.iter_mut().find(|trial| trial.has_timed_out())
            {
                // Without the time to find that out, the trial stands as it is.
                trial.ignores_input = self.subject.ignores_input(trial).unwrap_or(false);
            }
            return Ok(report);
        }
        let is_tried = |probe: &Probe| report.trials.iter().any(|trial| trial.probe == *probe);
        let probes: Vec<Probe> = probes::of_table(report.edition)
            .filter(|probe| !is_tried(probe))
            .collect();
        let with_purpose = |purpose: Purpose| {
            probes
                .iter()
                .copied()
                .filter(move |probe| probe.purpose == purpose)
        };
        let is_late = |probe: &Probe| matches!(probe.purpose, Purpose::Permuting | Purpose::Deep);
        let first_round = in_turns(probes.iter().copied().filter(|probe| !is_late(probe)));
        self.try_round(first_round.into_iter(), &mut report)?;

        // These need the results of the first round: a board that was passed, and the pace on the control board.
        let passed = report
            .trials
            .iter()
            .find(|trial| trial.algo == self.first_algo() && trial.result.has_passed());
        let overwriting = passed.map(|trial| Probe {
            purpose: Purpose::Overwriting,
            ..trial.probe
        });
        // On its way to one goal board, DFS crosses much of a large space. There the hard board shows its depth sooner.
        let mut deep_boards = Vec::new();
        if report.edition != Edition::GoalBoard {
            deep_boards.extend(with_purpose(Purpose::Deep));
        }
        let mut deep = deep_boards.into_iter();
        let round = deep
            .next()
            .into_iter()
            .chain(with_purpose(Purpose::Permuting))
            .chain(overwriting);
        self.try_round(round, &mut report)?;
        if !report.trials.iter().any(has_gone_deep) {
            self.try_round(deep, &mut report)?;
        }

        // A solver with a mistake might never finish a hard board, and its time would tell nothing.
        if findings(&report.trials)?.is_empty() {
            self.try_round([probes::hard(report.edition)].into_iter(), &mut report)?;
        }
        Ok(report)
    }

    /// A program that fails the first board may be of another edition, or may lack a move that this board needs.
    /// The second board needs other moves.
    pub fn find_edition(&self) -> Result<Report> {
        let editions = self
            .edition
            .map_or(Edition::ALL.to_vec(), |edition| vec![edition]);
        let mut reports: Vec<Report> = editions.into_iter().map(Report::new).collect();
        for board in 0..2 {
            for index in 0..reports.len() {
                let report = &mut reports[index];
                self.try_round(probes::of_table(report.edition).skip(board).take(1), report)?;
                if report.stop.is_some() {
                    let stop = report.stop;
                    // A failure on a board of another edition would be no finding.
                    let edition = reports[0].edition;
                    return Ok(Report {
                        stop,
                        ..Report::new(edition)
                    });
                }
                if report.trials.iter().any(|trial| trial.result.has_passed()) {
                    return Ok(Report {
                        reads_boards: true,
                        ..reports.swap_remove(index)
                    });
                }
            }
            // A solver with a mistake passes none, but it gets farthest in its own edition.
            let best = (0..reports.len())
                .rev()
                .max_by_key(|&index| progress(&reports[index].trials));
            if let Some(index) = best.filter(|&index| progress(&reports[index].trials) > 0) {
                return Ok(Report {
                    reads_boards: true,
                    ..reports.swap_remove(index)
                });
            }
            if reports
                .iter()
                .flat_map(|report| &report.trials)
                .any(Trial::has_timed_out)
            {
                break;
            }
        }
        let mut report = reports.swap_remove(0);
        report
            .trials
            .retain(|trial| trial.algo == self.first_algo());
        report.trials.truncate(1);
        Ok(report)
    }

    fn first_algo(&self) -> Algo {
        if self.algos.contains(&Algo::Astar) {
            Algo::Astar
        } else {
            self.algos[0]
        }
    }

    fn try_round(&self, probes: impl Iterator<Item = Probe>, report: &mut Report) -> Result<()> {
        let mut attempts = Vec::new();
        for probe in probes {
            attempts.extend(self.attempts_on(probe)?);
        }
        // A large board takes the time of many small ones.
        attempts.sort_by_key(|attempt| attempt.reachable > FEW_STATES);
        let earlier = &report.trials;
        let start_up = start_up_time(earlier).unwrap_or_default().as_secs_f64();
        let state = Mutex::new(RoundState {
            too_slow: too_slow(earlier),
            runs: earlier.len(),
            ..RoundState::default()
        });
        let results = parallel::map(self.jobs, attempts.len(), &|index| -> Result<Vec<Trial>> {
            let attempt = &attempts[index];
            if !self.is_still_wanted(attempt, &mut lock(&state)) {
                return Ok(Vec::new());
            }
            interrupt::check()?;
            let trials = self.subject.try_board(attempt, earlier)?;
            let mut state = lock(&state);
            state.too_slow.extend(too_slow(&trials));
            if attempt.reachable > FEW_STATES {
                state.seconds_on_large_boards += trials[0].result.seconds - start_up;
            }
            state.runs += trials.len();
            // These limits can fail only for a signal. The next run notices that, so this one is kept.
            let _ = self.limits.tick(state.runs as u64, "runs");
            Ok(trials)
        });
        report.boards_left_out += lock(&state).boards_left_out;
        for (attempt, trials) in attempts.iter().zip(results) {
            let error = match trials {
                Ok(trials) => {
                    report.trials.extend(trials);
                    continue;
                }
                Err(error) => error,
            };
            report.stop = Some(match error.downcast_ref() {
                _ if interrupt::has_signal_come() => Stop::Interrupted,
                Some(Limit::Time) => Stop::TotalTime,
                _ => return Err(error),
            });
            if !report.not_tried.contains(&attempt.probe) {
                report.not_tried.push(attempt.probe);
            }
        }
        Ok(())
    }

    fn is_still_wanted(&self, attempt: &Attempt, state: &mut RoundState) -> bool {
        // A search that is too slow for one board would only be slower on those that follow.
        // In a run of both searches, one that hangs holds up the other too.
        let is_held_up =
            |algo: &Algo| attempt.algos.contains(algo) || self.subject.runs_searches_together();
        if state.too_slow.iter().any(is_held_up) {
            return false;
        }
        let is_optional = attempt.reachable > FEW_STATES
            && matches!(
                attempt.probe.purpose,
                Purpose::Wrap | Purpose::Detour | Purpose::Orientation
            );
        let is_late = state.seconds_on_large_boards > SECONDS_FOR_LARGE_BOARDS * self.jobs as f64;
        if is_optional && is_late {
            state.boards_left_out += 1;
            return false;
        }
        true
    }

    fn attempts_on(&self, probe: Probe) -> Result<Vec<Attempt>> {
        let reachable = states_within(probe.puzzle.start, u32::MAX)?;
        let is_one_run = self.subject.runs_searches_together();
        let is_worth_trying = |&algo: &Algo| match (probe.purpose, algo) {
            (Purpose::Hard, _) => true,
            (Purpose::Overwriting, _) => algo == self.first_algo(),
            (Purpose::Deep, _) => algo == Algo::Dfs,
            // These compare the pace of A* alone, which a run of both searches does not show.
            (Purpose::Control | Purpose::Permuting, _) => algo == Algo::Astar && !is_one_run,
            (_, Algo::Dfs) => reachable <= FEW_STATES,
            _ => true,
        };
        let algos: Vec<Algo> = self.algos.iter().copied().filter(is_worth_trying).collect();
        let algos_per_run = if is_one_run { self.algos.len() } else { 1 };
        let attempt = |algos: &[Algo]| Attempt {
            probe,
            algos: algos.to_vec(),
            reachable,
        };
        Ok(algos.chunks(algos_per_run).map(attempt).collect())
    }
}

/// One board of each purpose, then another of each, and so on. So a diagnosis that ends early has looked for every
/// kind of mistake.
fn in_turns(probes: impl Iterator<Item = Probe>) -> Vec<Probe> {
    let mut turns: Vec<(usize, Probe)> = Vec::new();
    for probe in probes {
        let earlier = turns
            .iter()
            .filter(|(_, other)| other.purpose == probe.purpose);
        turns.push((earlier.count(), probe));
    }
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, probe)| probe).collect()
}

/// The searches that have run out of an ample time.
fn too_slow(trials: &[Trial]) -> Vec<Algo> {
    let slow = trials
        .iter()
        .filter(|trial| trial.has_timed_out() && trial.is_limit_ample);
    slow.map(|trial| trial.algo).collect()
}

/// How far a program got with a board. It is 0 if nothing shows that it even read the board.
fn progress(trials: &[Trial]) -> usize {
    let of_trial = |trial: &Trial| {
        let has_searched = trial.known_crash.is_some() || trial.reading.illegal_move.is_some();
        trial.own_path().len() + usize::from(has_searched)
    };
    trials.iter().map(of_trial).max().unwrap_or(0)
}

/// Whether a search went as deep as Python recurses, so that another deep board would show nothing new.
fn has_gone_deep(trial: &Trial) -> bool {
    let is_deep = trial.has_timed_out()
        || trial.known_crash.is_some()
        || trial.path.len() > PYTHON_RECURSION_LIMIT;
    trial.probe.purpose == Purpose::Deep && is_deep
}
