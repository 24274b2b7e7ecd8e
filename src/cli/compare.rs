//! `hrd compare`: every combination of algorithm and heuristic, side by side.

use super::case::{Case, Run};
use super::flags::{LimitFlags, PuzzleFlags, SearchFlags};
use super::input::Source;
use super::output::OutputFlag;
use super::puzzle_list::PuzzleList;
use super::solvers::{Answer, Method, Solvers, heuristic_names, heuristics_of};
use super::{Exit, console};
use crate::report::{Record, RowFormat, RowWriter};
use crate::solver::{Algo, Plan};
use crate::text::Problem;
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::PathBuf;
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
    /// A file, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "list")]
    puzzles: Vec<PathBuf>,
    /// Also take the PUZZLE on each line of this file
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// Algorithms, with commas between [default: astar; idastar for tiles]
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set)]
    algo: Vec<Algo>,
    /// Heuristics, with commas between [default: all of the family's but pdb and exact]
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = heuristic_names())]
    heuristic: Vec<String>,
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
        let mut sources: Vec<Source> = self.puzzles.iter().cloned().map(Source::of).collect();
        for item in self.list.as_deref().map(PuzzleList::open).transpose()?.into_iter().flatten() {
            sources.push(item.source?);
        }
        ensure!(!sources.is_empty(), "the list is empty");
        let mut out = self.output.open(sources.iter().map(|source| &source.argument).chain(&self.list))?;
        let mut writer = RowWriter::new(self.format).with_bars(out.is_terminal().then_some("expanded"));
        let (solvers, mut exit) = (Solvers::default(), Exit::Yes);
        out.hold(true);

        for (number, source) in (1..).zip(&sources) {
            let rows = self.puzzle.load(source).map(|problem| self.rows(&solvers, &problem));
            for row in rows.unwrap_or_else(|error| vec![Err(error)]) {
                let (run, tally) = match row {
                    Ok((run, tally)) => (Ok(run), tally),
                    Err(error) => (Err(error), Tally::default()),
                };
                match &run {
                    Ok(_) => out.hold(false),
                    Err(error) => {
                        console::note(&format!("error: {error:#}"));
                        exit = Exit::BadInput;
                    }
                }
                let record = Case { number, name: source.name(), run }
                    .record(self.format == RowFormat::Json, tally.fields(self.runs));
                writer.write(self.format.prepare([record]), &mut out)?;
            }
            out.flush()?;
        }
        writer.flush(&mut out)?;
        out.flush().map(|()| exit).map_err(Into::into)
    }

    /// An algorithm that takes no heuristic has one row.
    fn rows(&self, solvers: &Solvers, problem: &Problem) -> Vec<Result<(Run, Tally)>> {
        let usual =
            heuristics_of(&problem.rules).iter().copied().filter(|name| !["pdb", "exact"].contains(name));
        let heuristics: Vec<&str> = if self.heuristic.is_empty() {
            usual.collect()
        } else {
            self.heuristic.iter().map(String::as_str).collect()
        };
        let algos =
            if self.algo.is_empty() { vec![None] } else { self.algo.iter().copied().map(Some).collect() };
        let pairs = algos.into_iter().flat_map(|algo| {
            let count = if algo.is_none_or(Algo::uses_heuristic) { heuristics.len() } else { 1 };
            heuristics[..count].iter().map(move |&heuristic| (algo, heuristic))
        });
        pairs
            .map(|(algo, heuristic)| {
                self.repeat(
                    solvers,
                    problem,
                    Method::resolve(&problem.rules, algo, Some(heuristic), self.search)?,
                )
            })
            .collect()
    }

    /// The row shows the first run that solved the puzzle, or else the first, with the mean time.
    fn repeat(&self, solvers: &Solvers, problem: &Problem, method: Method) -> Result<(Run, Tally)> {
        let limits = self.limits.or_seconds(30);
        let started = Instant::now();
        let solver = solvers.get(&problem.rules, method.choice, limits.start());
        let mut tally = Tally { setup: started.elapsed(), ..Tally::default() };
        let solver = match solver {
            Ok(solver) => solver,
            Err(error) => {
                return Ok((
                    Run { problem: problem.clone(), method, answer: Answer::unless_failed(error)? },
                    tally,
                ));
            }
        };
        let limits = LimitFlags { threads: limits.threads.or(Some(1)), ..limits };
        let answers = (0..self.runs).map(|run| {
            let plan = Plan { seed: method.plan.seed.wrapping_add(run.into()), ..method.plan };
            let answer = Answer::search(&*solver, &problem.start, plan, limits.start());
            tally.add(&answer);
            answer
        });
        let mut answer = answers
            .reduce(|shown, next| if shown.outcome.is_err() && next.outcome.is_ok() { next } else { shown })
            .expect("a run");
        answer.time = tally.solved_time.checked_div(tally.solved).unwrap_or(answer.time);
        Ok((Run { problem: problem.clone(), method, answer }, tally))
    }
}

#[derive(Default)]
struct Tally {
    solved: u32,
    solved_time: Duration,
    /// Whether the quickest run failed, and its time: a solved run always counts as quicker.
    quickest: Option<(bool, Duration)>,
    setup: Duration,
}

impl Tally {
    fn add(&mut self, answer: &Answer) {
        if answer.outcome.is_ok() {
            self.solved += 1;
            self.solved_time += answer.time;
        }
        self.quickest = self.quickest.into_iter().chain([(answer.outcome.is_err(), answer.time)]).min();
    }

    fn fields(&self, runs: u32) -> Record {
        let quickest = self.quickest.map(|(_, time)| time);
        vec![
            ("runs", runs.into()),
            ("solved", self.solved.into()),
            ("seconds_min", quickest.into()),
            ("seconds_setup", self.setup.into()),
        ]
    }
}
