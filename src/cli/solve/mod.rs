//! `hrd solve`, and the main job, which is `solve` for one file.

mod job;
mod successors;

use super::Exit;
use super::flags::{self, LimitFlags, PuzzleFlags, SearchFlags};
use super::input::Source;
use super::output::OutputFlag;
use super::puzzle_list::{Item, PuzzleList};
use super::solvers::heuristic_names;
use crate::report::RowFormat;
use crate::solver::Algo;
use crate::text::{Dialect, Problem};
use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use job::Job;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  hrd solve classic --metric piece --format moves
  hrd solve '8 6 7/2 5 4/3 0 1' --stats
  hrd solve hanoi:4 --algo bfs --animate
  hrd solve --list boards.txt --heuristic exact --format csv";

/// The main job as the course runs it. Setting up every other flag would take a large share of its time,
/// so this is tried first.
#[derive(clap::Parser)]
#[command(disable_help_flag = true)]
pub struct CourseJob {
    #[arg(long)]
    algo: Option<Algo>,
    #[arg(long)]
    inputfile: PathBuf,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(clap::Args)]
pub struct MainJob {
    /// The puzzle's file, or - for standard input
    #[arg(long, alias = "input", value_name = "FILE", required = true)]
    inputfile: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, - for standard input, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "list")]
    puzzles: Vec<PathBuf>,
    /// Also solve the PUZZLE on each line of this file
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    States,
    Moves,
    Table,
    Csv,
    Json,
    Svg,
}

impl Format {
    fn as_rows(self) -> Option<RowFormat> {
        match self {
            Format::Table => Some(RowFormat::Table),
            Format::Csv => Some(RowFormat::Csv),
            Format::Json => Some(RowFormat::Json),
            _ => None,
        }
    }
}

#[derive(clap::Args, Default)]
struct Options {
    /// [default: astar; idastar for tiles]
    #[arg(long)]
    algo: Option<Algo>,
    /// [default: manhattan for blocks; pdb or linear-conflict for tiles; misplaced or exact for Hanoi]
    #[arg(long, value_parser = heuristic_names())]
    heuristic: Option<String>,
    #[command(flatten)]
    output: OutputFlag,
    /// [default: states for one puzzle, table for several]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// Write the states in this dialect, not the puzzle's own
    #[arg(long, help_heading = "Output", value_parser = course_dialects())]
    dialect: Option<Dialect>,
    /// Print the moves, counters and time on standard error
    #[arg(long, help_heading = "Output")]
    stats: bool,
    /// Do not solve: list the legal moves and the board after each
    #[arg(long, help_heading = "Output", conflicts_with_all = ["animate", "sheet"])]
    successors: bool,
    /// Replay the solution in the terminal
    #[arg(long, help_heading = "Output", conflicts_with_all = ["format", "sheet"])]
    animate: bool,
    /// Moves a second, for --animate and --format svg
    #[arg(long, help_heading = "Output", default_value = "4", value_parser = flags::speed)]
    speed: f64,
    /// With --format svg: lay the steps out as a numbered sheet
    #[arg(long, help_heading = "Output")]
    sheet: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

fn course_dialects() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(["symbols", "digits"])
        .map(|name| if name == "digits" { Dialect::Digits } else { Dialect::Symbols })
}

impl CourseJob {
    pub fn run(self) -> Result<Exit> {
        let options = Options { algo: self.algo, output: self.output, ..Options::default() };
        MainJob { inputfile: Some(self.inputfile), options }.run()
    }
}

impl MainJob {
    pub fn run(self) -> Result<Exit> {
        self.options
            .solve_one(Source { argument: self.inputfile.context("--inputfile is required")?, is_file: true })
    }
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        if self.list.is_none() && self.puzzles.len() == 1 {
            return self.options.solve_one(Source::of(self.puzzles.remove(0)));
        }
        let options = &self.options;
        let needs_one =
            options.animate || options.successors || options.sheet || options.format == Some(Format::Svg);
        ensure!(!needs_one, "--animate, --successors and --format svg take one puzzle");
        let out = options.output.open(self.puzzles.iter().chain(&self.list))?;
        let job = Job::new(options, options.format.unwrap_or(Format::Table), self.list.as_deref());

        let arguments =
            self.puzzles.iter().map(|argument| Item { source: Ok(Source::of(argument.clone())), line: None });
        let items: Box<dyn Iterator<Item = Item> + Send> = match &self.list {
            None => Box::new(arguments),
            Some(list) if !out.would_replace_a_file() => Box::new(arguments.chain(PuzzleList::open(list)?)),
            // The last line might name the very file that the first result would replace.
            Some(list) => {
                let items: Vec<Item> = arguments.chain(PuzzleList::open(list)?).collect();
                let mut files =
                    items.iter().filter_map(|item| item.source.as_ref().ok()).filter(|source| source.is_file);
                files.try_for_each(|source| out.must_not_be(&source.argument))?;
                Box::new(items.into_iter())
            }
        };
        job.solve_many(items, out)
    }
}

impl Options {
    fn solve_one(&self, source: Source) -> Result<Exit> {
        let format = self.format.unwrap_or(Format::States);
        ensure!(!self.sheet || format == Format::Svg, "--sheet goes with --format svg");
        let out = self.output.open([&source.argument])?;
        ensure!(
            !self.animate || out.is_terminal(),
            "--animate needs a terminal, and the output is not one; try --format svg"
        );
        if self.successors {
            return successors::write(&self.in_dialect(self.puzzle.load_board(&source)?)?, format, out);
        }
        Job::new(self, format, None).solve_one(source, out)
    }

    fn in_dialect(&self, mut problem: Problem) -> Result<Problem> {
        if let Some(dialect) = self.dialect {
            ensure!(
                problem.can_be_written_in(dialect),
                "--dialect is for blocks in the course's four shapes, without walls"
            );
            problem.dialect = dialect;
        }
        Ok(problem)
    }
}
