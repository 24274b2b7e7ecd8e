//! Trying somebody's solver on boards chosen to show common mistakes, and telling which it makes.

#[cfg(test)]
mod choice;
mod findings;
mod probes;

pub use findings::{Finding, findings};

use super::cause::{self, MendedOutput};
use super::evidence::Evidence;
use super::examiner::Examiner;
use super::step_kinds::{StepKinds, needed_kinds, states_within};
use super::verdict::{Exercise, Explanation, RunResult, Verdict};
use crate::course::runner::{Assignment, Program};
use crate::huarong::board::Board;
use crate::huarong::text;
use crate::reader;
use crate::search::Limits;
use crate::solver::{Algo, Solvers};
use anyhow::{Result, anyhow};
use probes::{Probe, Purpose};
use std::time::Duration;

/// A run may take this long, and so much more for each state that it can reach. A solver that deep-copies
/// its board for every successor takes about a tenth of that.
const BASE_TIME: Duration = Duration::from_secs(3);
const TIME_PER_STATE: Duration = Duration::from_millis(10);
/// DFS may visit every state that it can reach, so it is tried only where those are few.
const MOST_STATES_FOR_DFS: usize = 2000;
const PYTHON_RECURSION_LIMIT: usize = 1000;
/// A board with more states than this within reach of A* is spared, once the moves that it needs are seen.
const MOST_STATES_FOR_CERTAIN: usize = 3000;
/// On the permuting board a state may take this many times as long as on the control board.
const SLOWDOWN_ALLOWED: f64 = 6.0;
/// Less time than this, beyond starting the program, may be the machine's doing.
const NOISE: Duration = Duration::from_millis(250);

/// One run of one search, and all that it showed.
pub struct Trial {
    pub probe: Probe,
    pub algo: Algo,
    pub shortest: usize,
    pub time_limit: Duration,
    pub result: RunResult,
    reading: MendedOutput,
    /// The legal part of its path.
    path: Vec<Board>,
    known_crash: Option<Explanation>,
    /// The states that a search with a closed set can visit at most.
    reachable: usize,
}

pub struct Diagnosis<'a> {
    pub examiner: Examiner<'a>,
    pub solvers: Solvers,
    pub algos: Vec<Algo>,
    /// It replaces our own limit on each run.
    pub time_limit: Option<Duration>,
    /// For showing progress.
    pub limits: Limits<'a>,
}

impl Diagnosis<'_> {
    pub fn run(&self) -> Result<Vec<Trial>> {
        let mut trials: Vec<Trial> = Vec::new();
        let mut has_gone_deep = false;
        for (done, probe) in probes::all().into_iter().enumerate() {
            self.limits.tick(done as u64, "boards tried")?;
            if probe.purpose == Purpose::Deep && has_gone_deep {
                continue;
            }
            let exercise = self.exercise(probe)?;
            let reachable = states_within(probe.board, u32::MAX)?;
            let mut algos = Vec::new();
            for &algo in &self.algos {
                if is_worth_trying(probe, algo, &exercise, reachable, &trials)? {
                    algos.push(algo);
                }
            }
            let is_one_run = self.examiner.runner.command.runs_searches_together();
            // In a run of both searches, one that hangs would hold up the other.
            if is_one_run
                && trials
                    .iter()
                    .any(|trial| trial.result.verdict == Verdict::Timeout)
            {
                break;
            }
            for algos in algos.chunks(if is_one_run { self.algos.len() } else { 1 }) {
                let mut tried = self.try_board(probe, &exercise, algos, reachable, &trials)?;
                if probe.purpose == Purpose::Deep {
                    has_gone_deep |= tried.iter().any(Trial::has_gone_deep);
                    // Its time limit is too short for some right solvers, so running out shows no mistake.
                    tried.retain(|trial| trial.result.verdict != Verdict::Timeout);
                }
                trials.extend(tried);
            }
        }
        Ok(trials)
    }

    fn exercise(&self, probe: Probe) -> Result<Exercise> {
        let file = probe.inline.replace('/', "\n") + "\n";
        let problem =
            reader::read(&file, Default::default()).map_err(|fault| anyhow!("{fault}"))?;
        let truth = self
            .solvers
            .shortest(&*problem.family, &problem.start, Limits::default())?
            .truth();
        Ok(Exercise {
            problem,
            file: file.into(),
            truth,
        })
    }

    /// One run of the program. If it only just ran out of time, the machine may have been busy, so it gets another.
    fn try_board(
        &self,
        probe: Probe,
        exercise: &Exercise,
        algos: &[Algo],
        reachable: usize,
        earlier: &[Trial],
    ) -> Result<Vec<Trial>> {
        // A recursive DFS overflows early, so a deep board's many states are not waited for.
        let states_allowed = if probe.purpose == Purpose::Deep {
            MOST_STATES_FOR_DFS
        } else {
            reachable
        };
        let generous = BASE_TIME + TIME_PER_STATE * states_allowed as u32;
        let relative = if probe.purpose == Purpose::Permuting {
            time_like_control(probe, exercise, earlier)?
        } else {
            None
        };
        let time_limit = self.time_limit.or(relative).unwrap_or(generous);
        let run = || -> Result<Vec<Trial>> {
            let evidence = self.examiner.runner.run(Assignment {
                program: Program::InPlace(".".as_ref()),
                puzzle: &exercise.file,
                algo: algos[0],
                time_limit,
                old_output: None,
            })?;
            algos
                .iter()
                .map(|&algo| self.judge(probe, exercise, algo, &evidence, time_limit, reachable))
                .collect()
        };
        let trials = run()?;
        let has_timed_out = trials
            .iter()
            .any(|trial| trial.result.verdict == Verdict::Timeout);
        if has_timed_out && relative.is_some() {
            run()
        } else {
            Ok(trials)
        }
    }

    fn judge(
        &self,
        probe: Probe,
        exercise: &Exercise,
        algo: Algo,
        evidence: &Evidence,
        time_limit: Duration,
        reachable: usize,
    ) -> Result<Trial> {
        let result =
            self.examiner
                .judge(evidence, Program::InPlace(".".as_ref()), exercise, algo)?;
        let mut reading = MendedOutput::of(evidence, exercise, algo)?;
        let drawings = std::mem::take(&mut reading.path)
            .into_iter()
            .map(|state| exercise.problem.draw(&state));
        let path = drawings
            .filter_map(|drawing| text::read(drawing.as_bytes()))
            .collect();
        let shortest = exercise.truth.shortest().expect("every probe is solvable");
        Ok(Trial {
            probe,
            algo,
            shortest,
            time_limit,
            result,
            reading,
            path,
            known_crash: cause::known_crash(evidence),
            reachable,
        })
    }
}

fn is_worth_trying(
    probe: Probe,
    algo: Algo,
    exercise: &Exercise,
    reachable: usize,
    earlier: &[Trial],
) -> Result<bool> {
    // A search that is too slow for one board would only be slower on those that follow.
    if earlier
        .iter()
        .any(|trial| trial.algo == algo && trial.result.verdict == Verdict::Timeout)
    {
        return Ok(false);
    }
    if algo == Algo::Dfs {
        return Ok(match probe.purpose {
            Purpose::Deep => true,
            Purpose::Control | Purpose::Permuting => false,
            _ => reachable <= MOST_STATES_FOR_DFS,
        });
    }
    if probe.purpose != Purpose::Needs {
        return Ok(probe.purpose != Purpose::Deep);
    }
    let shortest = exercise.truth.shortest().unwrap_or(0) as u32;
    let is_cheap = states_within(probe.board, shortest)? <= MOST_STATES_FOR_CERTAIN;
    Ok(is_cheap || needed_kinds(probe.board, unseen_kinds(earlier))? != StepKinds::NONE)
}

/// The kinds of move that are on none of the solver's paths.
fn unseen_kinds(trials: &[Trial]) -> StepKinds {
    let mut unseen = StepKinds::ALL;
    for trial in trials {
        unseen = unseen.without(StepKinds::along(trial.own_path()));
    }
    unseen
}

/// What a board may take, going by the solver's own pace on the control board. An A* that has gone wrong
/// already may visit other states than a right one, and its pace tells nothing.
fn time_like_control(
    probe: Probe,
    exercise: &Exercise,
    earlier: &[Trial],
) -> Result<Option<Duration>> {
    let mut astars = earlier
        .iter()
        .filter(|trial| trial.algo == Algo::Astar && trial.shortest > 0);
    let Some(control) = astars
        .clone()
        .find(|trial| trial.probe.purpose == Purpose::Control)
    else {
        return Ok(None);
    };
    if !astars.all(|trial| trial.mended_moves() == Some(trial.shortest)) {
        return Ok(None);
    }
    let states = states_within(probe.board, exercise.truth.shortest().unwrap_or(0) as u32)?;
    let control_states = states_within(control.probe.board, control.shortest as u32)?;
    let start_up = earlier
        .iter()
        .map(|trial| trial.result.seconds)
        .fold(f64::INFINITY, f64::min);
    let per_state = (control.result.seconds - start_up) / control_states as f64;
    let seconds =
        2.0 * start_up + NOISE.as_secs_f64() + SLOWDOWN_ALLOWED * per_state * states as f64;
    // It is shown, so it is rounded to a tenth.
    Ok(Some(Duration::from_millis(
        100 * (10.0 * seconds).ceil() as u64,
    )))
}

impl Trial {
    /// Whether the search went as deep as Python recurses, so that another deep board would show nothing new.
    fn has_gone_deep(&self) -> bool {
        self.result.verdict == Verdict::Timeout || self.path.len() > PYTHON_RECURSION_LIMIT
    }

    /// The states that the solver itself wrote, without a goal that we supplied.
    fn own_path(&self) -> &[Board] {
        &self.path[..self.path.len() - usize::from(self.reading.mending.lacks_goal)]
    }
}
