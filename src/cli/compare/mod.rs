//! `hrd compare`: every combination of algorithm and heuristic, side by side.

mod digest;

use super::flags::{LimitFlags, PuzzleFlags, SearchFlags};
use super::output::OutputFlag;
use super::puzzle_list::PuzzleArguments;
use super::row::{Repeats, SearchRow};
use super::{Exit, console, host, input};
use crate::family::Problem;
use crate::interrupt;
use crate::report::{RowFormat, RowWriter, seconds};
use crate::search::Limit;
use crate::solver::{Algo, Answer, HeuristicName, Settings, Solvers};
use anyhow::Result;
use digest::{Digest, Means};
use std::io::Write;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
A run stops after 30 seconds and uses one thread, unless told otherwise.

Examples:
  hrd compare classic --algo astar,bfs,dfs --heuristic manhattan,advanced
  hrd compare '8 6 7/2 5 4/3 0 1' --algo astar --heuristic h_hamming,h_manhattan,h_custom
  hrd compare '1 2 3/4 0 6/7 5 8' --algo random-walk,hill-climb,astar --runs 100";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    arguments: PuzzleArguments,
    /// Algorithms, with commas between [default: astar; idastar for tiles]
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set)]
    algo: Vec<Algo>,
    /// Heuristics, with commas between [default: all of the family's but pdb and exact]
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set)]
    heuristic: Vec<HeuristicName>,
    /// Repeat each run from nothing; run i uses seed + i
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    #[command(flatten)]
    output: OutputFlag,
    #[arg(long, default_value = "table", help_heading = "Output")]
    format: RowFormat,
    /// The table has the counters already; accepted so that solve's flags work here
    #[arg(long, hide = true)]
    stats: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = self.output.open()?;
        let mut writer = RowWriter::new(self.format);
        let mut digest = (self.format == RowFormat::Table).then(|| Digest::new(out.is_terminal()));
        let solvers = host::solvers();
        let mut exit = None;
        let mut has_answer = false;
        out.guard_draft();

        'puzzles: for item in self.arguments.open(self.limits.start())? {
            let name = item
                .source
                .as_ref()
                .map(|source| source.name().into_owned())
                .unwrap_or_default();
            let mut write =
                |search: Result<(&Problem, &Answer), &anyhow::Error>, repeats, means| {
                    if let Err(error) = search {
                        console::note(&format!("error: {error:#}"));
                    }
                    exit = exit.max(Some(search.map_or(Exit::BadInput, |_| Exit::Yes)));
                    has_answer = has_answer || search.is_ok();
                    let row =
                        SearchRow::new(item.number, &name, search, self.format == RowFormat::Json);
                    let row = SearchRow {
                        repeats: Some(repeats),
                        ..row
                    };
                    match &mut digest {
                        Some(digest) => digest.add(&row, means, &mut out),
                        None => writer.write(&row, &mut out),
                    }?;
                    out.flush().map(|()| out.is_closed())
                };
            let no_repeats = Repeats {
                runs: self.runs,
                ..Repeats::default()
            };
            let problem = match item.source.and_then(|source| self.puzzle.load(&source)) {
                Ok(problem) => problem,
                Err(error) => {
                    write(
                        Err(&self.arguments.located(error, item.line)),
                        no_repeats,
                        None,
                    )?;
                    continue;
                }
            };
            input::print_reading(&problem);
            let _guard = interrupt::Guard::new();
            for (algo, heuristic) in self.combinations(&problem) {
                let is_closed = match self.repeat(&solvers, &problem, algo, heuristic) {
                    _ if interrupt::has_signal_come() => break 'puzzles,
                    Ok((answer, repeats, means)) => write(Ok((&problem, &answer)), repeats, means)?,
                    Err(error) => write(Err(&error), no_repeats, None)?,
                };
                if is_closed {
                    break 'puzzles;
                }
            }
        }
        digest.map_or(Ok(()), |digest| digest.finish(&mut out))?;
        match exit {
            _ if interrupt::has_signal_come() => out.finish_early(Exit::Interrupted),
            None => Err(self.arguments.empty_list_error()),
            Some(exit) if has_answer => out.finish(exit),
            Some(exit) => out.finish_unless_replacing(exit),
        }
    }

    /// An algorithm that takes no heuristic has one row.
    fn combinations(&self, problem: &Problem) -> Vec<(Option<Algo>, HeuristicName)> {
        let mut heuristics = self.heuristic.clone();
        if heuristics.is_empty() {
            heuristics = problem.family.heuristics().to_vec();
            heuristics.retain(|name| !matches!(name, HeuristicName::Pdb | HeuristicName::Exact));
        }
        let algos = if self.algo.is_empty() {
            vec![None]
        } else {
            self.algo.iter().copied().map(Some).collect()
        };
        let mut pairs = Vec::new();
        for algo in algos {
            let count = if algo.is_none_or(Algo::uses_heuristic) {
                heuristics.len()
            } else {
                1
            };
            pairs.extend(
                heuristics[..count]
                    .iter()
                    .map(|&heuristic| (algo, heuristic)),
            );
        }
        pairs
    }

    /// The row shows the first run that solved the puzzle, or else the first, with the mean time.
    fn repeat(
        &self,
        solvers: &Solvers,
        problem: &Problem,
        algo: Option<Algo>,
        heuristic: HeuristicName,
    ) -> Result<(Answer, Repeats, Option<Means>)> {
        let settings = Settings {
            heuristic: Some(heuristic),
            ..self.search.settings(&self.limits)
        }
        .completed(&*problem.family, algo)?;
        let limits = self.limits.or_seconds(30);
        let started = Instant::now();
        let solver = solvers.get(&*problem.family, &settings, limits.start());
        let mut repeats = Repeats {
            runs: self.runs,
            seconds_setup: seconds(started.elapsed()),
            ..Repeats::default()
        };
        if let Err(error) = solver {
            return Ok((
                Answer::stopped(&settings, error.downcast::<Limit>()?.into()),
                repeats,
                None,
            ));
        }
        let limits = LimitFlags {
            threads: limits.threads.or(Some(1)),
            ..limits
        };
        let (mut shown, mut solved_time): (Option<Answer>, _) = (None, Duration::ZERO);
        // A run that solved the puzzle always counts as quicker than one that failed.
        let mut quickest = (true, Duration::MAX);
        let mut sums = [0; 3];
        for run in 0..self.runs {
            interrupt::check()?;
            let settings = Settings {
                seed: settings.seed.wrapping_add(run.into()),
                ..settings
            };
            let answer =
                solvers.solve(&*problem.family, &problem.start, &settings, limits.start())?;
            quickest = quickest.min((answer.outcome.is_err(), answer.time));
            if answer.outcome.is_ok() {
                repeats.solved += 1;
                solved_time += answer.time;
                for (sum, count) in sums.iter_mut().zip([
                    answer.cost.unwrap_or(0) as u64,
                    answer.counters.expanded,
                    answer.generated(),
                ]) {
                    *sum += count;
                }
            }
            if shown
                .as_ref()
                .is_none_or(|shown| shown.outcome.is_err() && answer.outcome.is_ok())
            {
                shown = Some(answer);
            }
        }
        let mut shown = shown.expect("there is at least one run");
        let varies = (settings.algo.is_local() || settings.algo == Algo::Quick)
            && self.runs > 1
            && repeats.solved > 0;
        let means = varies.then(|| sums.map(|sum| sum as f64 / f64::from(repeats.solved)));
        shown.time = solved_time
            .checked_div(repeats.solved)
            .unwrap_or(shown.time);
        Ok((
            shown,
            Repeats {
                seconds_min: Some(seconds(quickest.1)),
                ..repeats
            },
            means,
        ))
    }
}
