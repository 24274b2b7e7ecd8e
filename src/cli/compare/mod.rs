//! `hrd compare`: every combination of algorithm and heuristic, side by side.

mod digest;

use super::exit::{Ending, Exit, wind_up};
use super::flags::{LimitFlags, OutputFlag, PuzzleArguments, PuzzleFlags, SearchFlags};
use super::row::{Repeats, search_row};
use crate::family::Problem;
use crate::reader::Reader;
use crate::reader::batch::{Batch, Item};
use crate::rows::{RowFormat, RowWriter, seconds};
use crate::search::Limit;
use crate::solver::{Algo, Answer, HeuristicName, Settings, Solvers};
use crate::system::host::{self, Budget};
use crate::system::inputs::OutputIsInput;
use crate::system::output::Output;
use crate::system::{console, interrupt};
use anyhow::Result;
use digest::{Counts, Digest, Entry};
use std::io::Write;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
A run stops after 30 seconds and uses one thread, unless told otherwise.

Examples:
  hrd compare classic --algo astar,bfs,dfs --heuristic manhattan,advanced
  hrd compare '8 6 7/2 5 4/3 0 1' --algo astar --heuristic h_hamming,h_manhattan,h_custom
  hrd compare '1 2 3/4 0 6/7 5 8' --algo random-walk,hill-climb,astar --runs 100";

const SECONDS_PER_RUN: u64 = 30;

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

/// Where the rows go, and what they have come to.
struct Results {
    out: Output,
    format: RowFormat,
    rows: RowWriter,
    digest: Digest,
    has_error: bool,
    has_answer: bool,
}

impl Results {
    fn add(&mut self, entry: Entry) -> Result<()> {
        match entry.search {
            Ok(_) => self.has_answer = true,
            Err(error) => {
                console::note(&format!("error: {error:#}"));
                self.has_error = true;
            }
        }
        if self.format == RowFormat::Table {
            self.digest.add(&entry, &mut self.out)?;
        } else {
            let row = search_row(entry.case, entry.puzzle, entry.search, Some(entry.repeats));
            self.rows.write(&row, &mut self.out)?;
        }
        Ok(self.out.flush()?)
    }

    fn is_cut_short(&self) -> bool {
        self.out.is_closed() || interrupt::has_signal_come()
    }
}

/// What is compared, and on what.
struct Comparison {
    batch: Batch,
    reader: Reader,
    algos: Vec<Algo>,
    heuristics: Vec<HeuristicName>,
    runs: u32,
    settings: Settings,
    budget: Budget,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (out, inputs) = self.output.open()?;
        let comparison = Comparison {
            batch: self.arguments.batch(),
            reader: self.puzzle.reader(inputs)?,
            algos: self.algo,
            heuristics: self.heuristic,
            runs: self.runs,
            settings: self.search.settings(&self.limits),
            budget: self.limits.budget(),
        };
        // After a signal the finished rows are shown, so they must not be lost in a file's buffer.
        let _guard = out.file().map(|_| interrupt::Guard::new());
        let mut results = Results {
            digest: Digest::new(out.is_terminal()),
            out,
            format: self.format,
            rows: RowWriter::new(self.format),
            has_error: false,
            has_answer: false,
        };
        let solvers = host::solvers();
        for item in comparison
            .batch
            .open(&comparison.reader.inputs, comparison.budget.start())?
        {
            comparison.compare(item, &solvers, &mut results)?;
            if results.is_cut_short() {
                break;
            }
        }
        let Results {
            mut out,
            digest,
            has_error,
            has_answer,
            ..
        } = results;
        digest.finish(&mut out)?;
        if !has_answer && !has_error {
            return wind_up(out, Err(comparison.batch.empty_list_error()));
        }
        let exit = if has_error { Exit::BadInput } else { Exit::Yes };
        wind_up(out, Ok(Ending { exit, has_answer }))
    }
}

impl Comparison {
    /// Adds the rows of one puzzle.
    fn compare(&self, item: Item, solvers: &Solvers, results: &mut Results) -> Result<()> {
        let name = item.name();
        let add_error = |results: &mut Results, error: anyhow::Error| {
            let repeats = Repeats {
                runs: self.runs,
                ..Repeats::default()
            };
            results.add(Entry {
                case: item.number,
                puzzle: &name,
                search: Err(&error),
                repeats,
                means: None,
            })
        };
        let problem = match item.source.and_then(|source| self.reader.puzzle(&source)) {
            Ok(problem) => problem,
            Err(error) if error.is::<OutputIsInput>() => return Err(error),
            Err(error) => {
                return add_error(
                    results,
                    self.batch.located(error, item.line, &name, &self.reader),
                );
            }
        };
        console::notes(&problem.notes);
        let _guard = interrupt::Guard::new();
        for (algo, heuristic) in self.combinations(&problem) {
            let repeated = self.repeat(solvers, &problem, algo, heuristic);
            if results.is_cut_short() {
                break;
            }
            match repeated {
                Ok((answer, repeats, means)) => results.add(Entry {
                    case: item.number,
                    puzzle: &name,
                    search: Ok((&problem, &answer)),
                    repeats,
                    means,
                })?,
                Err(error) => add_error(results, error)?,
            }
        }
        Ok(())
    }

    /// An algorithm that takes no heuristic has one row.
    fn combinations(&self, problem: &Problem) -> Vec<(Option<Algo>, HeuristicName)> {
        let mut heuristics = self.heuristics.clone();
        if heuristics.is_empty() {
            heuristics = problem.family.heuristics().to_vec();
            heuristics.retain(|name| !matches!(name, HeuristicName::Pdb | HeuristicName::Exact));
        }
        let algos = if self.algos.is_empty() {
            vec![None]
        } else {
            self.algos.iter().copied().map(Some).collect()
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
    ) -> Result<(Answer, Repeats, Option<Counts>)> {
        let family = &*problem.family;
        let settings = Settings {
            heuristic: Some(heuristic),
            ..self.settings
        };
        let mut settings = settings.completed(family, algo)?;
        let mut limits = self.budget.or_seconds(SECONDS_PER_RUN);

        let started = Instant::now();
        let solver = solvers.get(family, &settings, limits.start());
        let mut repeats = Repeats {
            runs: self.runs,
            seconds_setup: seconds(started.elapsed()),
            ..Repeats::default()
        };
        if let Err(error) = solver {
            let limit: Limit = error.downcast()?;
            return Ok((Answer::stopped(&settings, limit.into()), repeats, None));
        }

        limits.threads.get_or_insert(1);
        let mut shown: Option<Answer> = None;
        let mut solved_time = Duration::ZERO;
        let mut sums = Counts::default();
        // A run that solved the puzzle always counts as quicker than one that failed.
        let mut quickest = (true, Duration::MAX);
        for _ in 0..self.runs {
            interrupt::check()?;
            let answer = solvers.solve(family, &problem.start, &settings, limits.start())?;
            settings.seed = settings.seed.wrapping_add(1);
            quickest = quickest.min((answer.outcome.is_err(), answer.time));
            if answer.outcome.is_ok() {
                repeats.solved += 1;
                solved_time += answer.time;
                sums.add(Counts::of(&answer));
            }
            let is_first_success = answer.outcome.is_ok() && repeats.solved == 1;
            if shown.is_none() || is_first_success {
                shown = Some(answer);
            }
        }
        let mut shown = shown.expect("there is at least one run");
        repeats.seconds_min = Some(seconds(quickest.1));
        let mut means = None;
        if repeats.solved > 0 {
            shown.time = solved_time / repeats.solved;
            if settings.algo.takes_seed() && self.runs > 1 {
                means = Some(sums.mean_over(repeats.solved));
            }
        }
        Ok((shown, repeats, means))
    }
}
