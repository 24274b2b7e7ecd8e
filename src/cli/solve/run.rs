//! What `solve` does with each puzzle: load it, search, and tell what came of that.

use super::{Format, Options, SolveFlags};
use crate::cli::row::{Search, complaint};
use crate::family::Problem;
use crate::picture::Picture;
use crate::reader::source::Source;
use crate::reader::{load, named};
use crate::rows::rounded;
use crate::search::{Limits, Stop};
use crate::solver::{Answer, Settings, Solver, Solvers, faster_ways};
use crate::system::host::System;
use crate::text::{NO_SOLUTION, printable};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use std::io::{self, Write};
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

impl Options {
    pub fn in_dialect(&self, mut problem: Problem) -> Result<Problem> {
        if let Some(dialect) = self.dialect
            && dialect != problem.dialect
        {
            let writes_starts = self.successors && self.format.and_then(Format::as_rows).is_some();
            problem.family.check_writable_in(dialect, writes_starts)?;
            problem.dialect = dialect;
        }
        Ok(problem)
    }
}

impl SolveFlags {
    pub(super) fn prepare(&self, source: &Source, format: Format) -> Result<Job> {
        let problem = self.options.in_dialect(self.options.puzzle.load(source)?)?;
        let mut settings = self.options.search.settings(&self.options.limits);
        settings.heuristic = self.options.heuristic;
        settings.wants_path = format.has_path();
        let settings = settings.completed(&*problem.family, self.main.algo)?;
        ensure!(
            self.options.search.weight.is_none() || settings.algo.takes_weight(),
            "--weight is for --algo astar and idastar"
        );
        Ok(Job {
            problem,
            settings,
            solver: None,
        })
    }

    /// What standard error says before the search: how the puzzle was read, and which flags have no effect.
    pub(super) fn notes(&self, job: &Job) -> Vec<String> {
        let mut notes = load::notes(&job.problem);
        let search = &self.options.search;
        let algo = job.settings.algo;
        for (flag, is_given, is_used) in [
            ("--max-steps", search.max_steps.is_some(), algo.is_local()),
            ("--seed", search.seed.is_some(), algo.takes_seed()),
            (
                "--heuristic",
                self.options.heuristic.is_some(),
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

    pub(super) fn search(&self, solvers: &Solvers, job: &mut Job) -> Result<Answer> {
        let Job {
            problem,
            settings,
            solver,
        } = job;
        let family = &*problem.family;
        let limits = self.limits();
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

    /// What standard error gets. In a batch of rows, the row itself says why there is no solution.
    pub(super) fn messages(
        &self,
        name: &str,
        search: Search,
        explains_failure: bool,
    ) -> Vec<String> {
        let (problem, answer) = match search {
            Ok(search) => search,
            Err(error) => return vec![format!("error: {error:#}")],
        };
        let mut messages = Vec::new();
        if explains_failure {
            messages.extend(complaint(problem, answer));
        }
        if self.options.stats {
            let or_none = |value: Option<String>| value.unwrap_or("none".into());
            messages.push(format!(
                "moves {}, expanded {}, generated {}, seconds {:.6}, algo {}, estimate {}, lower bound {}",
                or_none(answer.cost.map(|moves| moves.to_string())),
                answer.counters.expanded,
                answer.generated(),
                answer.time.as_secs_f64(),
                answer.settings.algo.name(),
                or_none(answer.estimate.map(|estimate| rounded(estimate).to_string())),
                or_none(answer.bound().map(|bound| bound.to_string())),
            ));
        }
        messages
            .iter()
            .map(|message| format!("{}: {message}", printable(name)))
            .collect()
    }

    /// The solution, in a format that is not rows.
    pub(super) fn write_solution(
        &self,
        problem: &Problem,
        answer: &Answer,
        name: &str,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let moves = match &answer.outcome {
            Ok(moves) => moves,
            Err(Stop::Unsolvable) => return writeln!(out, "{NO_SOLUTION}"),
            Err(_) => return Ok(()),
        };
        let picture = || Picture::new(&*problem.family, short_name(name).as_deref());
        let start = &problem.start;
        let speed = self.options.speed;
        match format {
            Format::Moves => problem
                .move_names(moves)
                .try_for_each(|name| writeln!(out, "{name}")),
            Format::Words => {
                let mut steps = 0;
                for (sentence, _) in problem.sentences(moves) {
                    steps += 1;
                    writeln!(out, "{steps}. {sentence}")?;
                }
                writeln!(out, "{}", problem.total(steps, moves))
            }
            Format::Svg if self.options.sheet => {
                picture().sheet(start, moves, &mut problem.move_names(moves), out)
            }
            Format::Svg => picture().animated(start, moves, speed.pause(), out),
            Format::Html => picture().page(
                start,
                &mut problem.sentences(moves),
                &|steps| problem.total(steps, moves),
                speed.pause_by_hand(),
                out,
            ),
            _ => problem.write_states(moves, out),
        }
    }
}

/// What a picture calls a puzzle: its built-in name, or its file's. A board given inline has none.
fn short_name(argument: &str) -> Option<String> {
    if let Some(named) = named::find(argument) {
        return Some(format!("{} ({})", named.title, named.name));
    }
    let path = Path::new(argument);
    if !path.is_file() {
        return None;
    }
    let stem = path.file_stem()?;
    Some(stem.to_string_lossy().into_owned())
}
