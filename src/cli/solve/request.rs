//! What `solve` has been asked for, and the two steps that every puzzle goes through: preparing and solving.

use crate::cli::flags::{SearchFlags, SpeedFlag};
use crate::family::Problem;
use crate::reader::{Reader, Source};
use crate::rows::RowFormat;
use crate::search::Limits;
use crate::solver::{Algo, Answer, Settings, Solver, Solvers, faster_ways};
use crate::system::host::{Budget, System};
use crate::text::Dialect;
use anyhow::{Result, ensure};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// An optimal search with no time limit says after this long what would answer sooner.
const HINT_AFTER: Duration = Duration::from_secs(3);

/// A puzzle that is ready to be searched.
pub struct Job {
    pub problem: Problem,
    pub settings: Settings,
    /// Its solver, once a search has found it.
    solver: Option<Arc<dyn Solver>>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Every state from the start to the goal
    States,
    /// One move on each line
    Moves,
    /// Numbered sentences, to follow with real pieces
    Words,
    /// A row for each puzzle, with its length and counters
    Table,
    /// The same rows as CSV
    Csv,
    /// The same rows as lines of JSON, with the moves
    Json,
    /// An animated picture; with --sheet, one to print
    Svg,
    /// A web page that steps through the solution
    Html,
}

impl Format {
    pub fn as_rows(self) -> Option<RowFormat> {
        match self {
            Format::Table => Some(RowFormat::Table),
            Format::Csv => Some(RowFormat::Csv),
            Format::Json => Some(RowFormat::Json),
            _ => None,
        }
    }

    pub fn has_path(self) -> bool {
        !matches!(self, Format::Table | Format::Csv)
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Format::Svg | Format::Html)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Show {
    Solution,
    Sheet,
    Animation,
    /// The legal moves, with no search.
    Successors,
}

pub struct Request {
    pub reader: Reader,
    /// The dialect to write, where that is not the puzzle's own.
    pub dialect: Option<Dialect>,
    pub algo: Option<Algo>,
    /// All but what each puzzle's family decides.
    pub settings: Settings,
    /// The flags that were typed, so that one with no effect can be pointed out.
    pub given: SearchFlags,
    pub budget: Budget,
    pub show: Show,
    /// The default differs between one puzzle and many.
    pub format: Option<Format>,
    pub speed: SpeedFlag,
    pub has_stats: bool,
}

impl Request {
    pub fn in_dialect(&self, mut problem: Problem) -> Result<Problem> {
        if let Some(dialect) = self.dialect
            && dialect != problem.dialect
        {
            let writes_starts =
                self.show == Show::Successors && self.format.and_then(Format::as_rows).is_some();
            problem.family.check_writable_in(dialect, writes_starts)?;
            problem.dialect = dialect;
        }
        Ok(problem)
    }

    pub fn prepare(&self, source: &Source, format: Format) -> Result<Box<Job>> {
        let problem = self.in_dialect(self.reader.puzzle(source)?)?;
        let settings = Settings {
            wants_path: format.has_path(),
            ..self.settings
        };
        let settings = settings.completed(&*problem.family, self.algo)?;
        ensure!(
            self.given.weight.is_none() || settings.algo.takes_weight(),
            "--weight is for --algo astar and idastar"
        );
        Ok(Box::new(Job {
            problem,
            settings,
            solver: None,
        }))
    }

    /// What standard error says before the search: how the puzzle was read, and which flags have no effect.
    pub fn notes(&self, job: &Job) -> Vec<String> {
        let mut notes = job.problem.notes_with_goal();
        let search = &self.given;
        let algo = job.settings.algo;
        for (flag, is_given, is_used) in [
            ("--max-steps", search.max_steps.is_some(), algo.is_local()),
            ("--seed", search.seed.is_some(), algo.takes_seed()),
            (
                "--heuristic",
                self.settings.heuristic.is_some(),
                algo.uses_heuristic(),
            ),
            ("--count-blank", search.count_blank, algo.uses_heuristic()),
        ] {
            if is_given && !is_used {
                notes.push(format!(
                    "warning: {flag} has no effect on --algo {}",
                    algo.name()
                ));
            }
        }
        notes
    }

    /// The job comes back with its answer, so that it can be written, or used again for another start.
    pub fn solve(&self, solvers: &Solvers, mut job: Box<Job>) -> Result<(Box<Job>, Answer)> {
        let answer = self.search(solvers, &mut job)?;
        Ok((job, answer))
    }

    fn search(&self, solvers: &Solvers, job: &mut Job) -> Result<Answer> {
        let Job {
            problem,
            settings,
            solver,
        } = job;
        let family = &*problem.family;
        let limits = self.budget.start();
        let hint = || {
            let ways = faster_ways(family, settings);
            if ways.is_empty() {
                return None;
            }
            Some(format!(
                "this may take long; to answer sooner, {}",
                ways.join(", or ")
            ))
        };
        let is_open_ended = settings.algo.is_optimal() && limits.deadline.is_none();
        let mut host = System::PLAIN;
        if is_open_ended {
            host.hint = Some((Instant::now() + HINT_AFTER, &hint));
        }
        solvers.solve_with(
            solver,
            family,
            &problem.start,
            settings,
            Limits {
                host: &host,
                ..limits
            },
        )
    }
}
