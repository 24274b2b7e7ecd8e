//! Trying a solver on one board, with a time limit that suits the board and the solver's own pace.

use super::probes::{Probe, Purpose};
use super::trial::Trial;
use crate::course::cause::{self, MendedOutput};
use crate::course::evidence::{Evidence, RunEnding};
use crate::course::examiner::Examiner;
use crate::course::runner::{Assignment, Program};
use crate::course::step_kinds::states_within;
use crate::course::verdict::Exercise;
use crate::huarong::text;
use crate::reader;
use crate::search::Limit;
use crate::solver::{Algo, Truth};
use crate::system::interrupt;
use crate::text::Dialect;
use anyhow::{Result, anyhow, ensure};
use std::io::Read;
use std::time::Duration;

/// What the course allows for one run.
pub const COURSE_TIME_LIMIT: Duration = Duration::from_secs(300);
/// DFS may visit every state that it can reach, so it is sure to end soon only where those are this few.
pub const FEW_STATES: usize = 2000;
/// For a run on the smallest boards, before we know how long the program takes to start.
const FIRST_TIME_LIMIT: Duration = Duration::from_secs(15);
/// Beyond starting, a run may take this long, and so much more for each state that it can reach. A solver that
/// deep-copies its board for every successor takes about a tenth of that.
const BASE_TIME: Duration = Duration::from_secs(3);
const TIME_PER_STATE: Duration = Duration::from_millis(10);
/// A program may take this many times as long to start as it did at first.
const START_UP_ALLOWED: u32 = 3;
/// On the permuting board a state may take this many times as long as on the control board.
const SLOWDOWN_ALLOWED: f64 = 6.0;
/// Less time than this, beyond starting the program, may be the machine's doing.
const NOISE: Duration = Duration::from_millis(250);
const OLD_OUTPUT: &str = "This is left from an earlier run.\n";

/// A solver, and the means to run and judge it.
pub struct Subject<'a> {
    pub run: &'a (dyn Fn(Assignment) -> Result<Evidence> + Sync),
    pub examiner: Examiner<'a>,
    /// It replaces our own limit on each run.
    pub time_limit: Option<Duration>,
    /// What is left of the time for the whole diagnosis.
    pub time_left: &'a (dyn Fn() -> Duration + Sync),
}

/// One run of the program. It is for several searches where the program makes them together.
#[derive(Clone)]
pub struct Attempt {
    pub probe: Probe,
    pub algos: Vec<Algo>,
    pub reachable: usize,
}

#[derive(Clone, Copy)]
struct TimeLimit {
    time: Duration,
    is_ample: bool,
}

impl Subject<'_> {
    pub fn runs_searches_together(&self) -> bool {
        self.examiner.runner.command.runs_searches_together()
    }

    /// The error is [`Limit::Time`] if the time for the whole diagnosis ends before the run has had its own.
    fn evidence_of(&self, mut assignment: Assignment) -> Result<Evidence> {
        let time_left = (self.time_left)();
        ensure!(!time_left.is_zero(), Limit::Time);
        let is_cut_short = time_left < assignment.time_limit;
        assignment.time_limit = assignment.time_limit.min(time_left);
        let evidence = (self.run)(assignment)?;
        // The signal may have ended the program too, which is no crash of its own.
        interrupt::check()?;
        ensure!(
            !(is_cut_short && matches!(evidence.ending, RunEnding::TimedOut(_))),
            Limit::Time
        );
        Ok(evidence)
    }

    /// A program that reads its input file soon fails when that is empty.
    pub fn ignores_input(&self, timed_out: &Trial) -> Result<bool> {
        let evidence = self.evidence_of(Assignment {
            program: Program::InPlace(".".as_ref()),
            puzzle: b"",
            algo: timed_out.algo,
            time_limit: timed_out.time_limit.min(BASE_TIME),
            old_output: None,
        })?;
        Ok(matches!(evidence.ending, RunEnding::TimedOut(_)))
    }

    /// A trial for each search. The `earlier` trials tell the solver's pace.
    pub fn try_board(&self, attempt: &Attempt, earlier: &[Trial]) -> Result<Vec<Trial>> {
        let exercise = exercise_of(attempt.probe)?;
        let limit = self.time_limit_for(attempt, &exercise, earlier)?;
        let run = || -> Result<Vec<Trial>> {
            let evidence = self.evidence_of(Assignment {
                program: Program::InPlace(".".as_ref()),
                puzzle: &exercise.file,
                algo: attempt.algos[0],
                time_limit: limit.time,
                old_output: (attempt.probe.purpose == Purpose::Overwriting).then_some(OLD_OUTPUT),
            })?;
            let judge = |&algo: &Algo| self.judge(attempt, &exercise, algo, &evidence, limit);
            attempt.algos.iter().map(judge).collect()
        };
        let trials = run()?;
        // This board's limit is close, and the machine may have been busy, so it gets another run.
        let is_close = attempt.probe.purpose == Purpose::Permuting && limit.is_ample;
        if is_close && trials.iter().any(Trial::has_timed_out) {
            return run();
        }
        Ok(trials)
    }

    fn time_limit_for(
        &self,
        attempt: &Attempt,
        exercise: &Exercise,
        earlier: &[Trial],
    ) -> Result<TimeLimit> {
        let is_small = attempt.reachable <= FEW_STATES;
        if let Some(time) = self.time_limit {
            return Ok(TimeLimit {
                time,
                is_ample: is_small,
            });
        }
        let ample = |time: Duration| {
            Ok(TimeLimit {
                time,
                is_ample: true,
            })
        };
        let Some(start_up) = start_up_time(earlier) else {
            return ample(FIRST_TIME_LIMIT);
        };
        if attempt.probe.purpose == Purpose::Hard {
            return ample(COURSE_TIME_LIMIT);
        }
        if attempt.probe.purpose == Purpose::Permuting
            && let Some(time) = time_like_control(attempt.probe, exercise, start_up, earlier)?
        {
            return ample(time);
        }
        let states = attempt.reachable.min(FEW_STATES) as u32;
        let time = START_UP_ALLOWED * start_up + BASE_TIME + TIME_PER_STATE * states;
        Ok(TimeLimit {
            time: rounded_up(time.as_secs_f64()),
            is_ample: is_small,
        })
    }

    fn judge(
        &self,
        attempt: &Attempt,
        exercise: &Exercise,
        algo: Algo,
        evidence: &Evidence,
        limit: TimeLimit,
    ) -> Result<Trial> {
        let program = Program::InPlace(".".as_ref());
        let result = self.examiner.judge(evidence, program, exercise, algo)?;
        let mut reading = MendedOutput::of(evidence, exercise, algo)?;
        let mut path = Vec::new();
        for state in std::mem::take(&mut reading.path) {
            let drawing = exercise.problem.family.draw(Dialect::Symbols, &state);
            path.extend(text::read(drawing.as_bytes()));
        }
        let mut beginning = Vec::new();
        if let Some(file) = evidence.open_output(algo)? {
            file.take(OLD_OUTPUT.len() as u64 + 1)
                .read_to_end(&mut beginning)?;
        }
        Ok(Trial {
            probe: attempt.probe,
            algo,
            shortest: exercise.truth.shortest().expect("every probe is solvable"),
            time_limit: limit.time,
            is_limit_ample: limit.is_ample,
            result,
            reading,
            path,
            known_crash: cause::known_crash(evidence),
            reachable: attempt.reachable,
            ignores_input: false,
            has_appended: beginning.len() > OLD_OUTPUT.len()
                && beginning.starts_with(OLD_OUTPUT.as_bytes()),
        })
    }
}

fn exercise_of(probe: Probe) -> Result<Exercise> {
    let file = probe.puzzle.file();
    let problem = reader::read(&file, &Default::default()).map_err(|fault| anyhow!("{fault}"))?;
    let truth = Truth::Shortest(probe.puzzle.shortest_path().len() - 1);
    Ok(Exercise {
        problem,
        file: file.into(),
        truth,
    })
}

/// The shortest run that showed a path. A run that failed at once may have stopped before the program was ready.
pub fn start_up_time(trials: &[Trial]) -> Option<Duration> {
    let ran = trials
        .iter()
        .filter(|trial| !trial.path.is_empty() || trial.known_crash.is_some());
    ran.map(|trial| Duration::from_secs_f64(trial.result.seconds))
        .min()
}

/// What a board may take, going by the solver's own pace on the control board. An A* that has gone wrong
/// already may visit other states than a right one, and its pace tells nothing.
fn time_like_control(
    probe: Probe,
    exercise: &Exercise,
    start_up: Duration,
    earlier: &[Trial],
) -> Result<Option<Duration>> {
    let mut astars = earlier.iter().filter(|trial| {
        trial.algo == Algo::Astar && trial.shortest > 0 && !trial.is_inconclusive()
    });
    let Some(control) = astars
        .clone()
        .find(|trial| trial.probe.purpose == Purpose::Control)
    else {
        return Ok(None);
    };
    if !astars.all(|trial| trial.mended_moves() == Some(trial.shortest)) {
        return Ok(None);
    }
    let states = states_within(
        probe.puzzle.start,
        exercise.truth.shortest().unwrap_or(0) as u32,
    )?;
    let control_states = states_within(control.probe.puzzle.start, control.shortest as u32)?;
    let start_up = start_up.as_secs_f64();
    let per_state = (control.result.seconds - start_up) / control_states as f64;
    let seconds =
        2.0 * start_up + NOISE.as_secs_f64() + SLOWDOWN_ALLOWED * per_state * states as f64;
    Ok(Some(rounded_up(seconds)))
}

/// A limit is shown, so it is rounded to a tenth of a second.
fn rounded_up(seconds: f64) -> Duration {
    Duration::from_millis(100 * (10.0 * seconds).ceil() as u64)
}
