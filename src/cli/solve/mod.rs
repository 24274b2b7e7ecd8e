//! `hrd solve`: one puzzle or many. Either way each goes through [`Request::solve`].

mod chunk;
mod clean_boards;
mod many;
mod one;
mod request;
mod solved;
mod successors;

pub use one::one;

use super::exit::Exit;
use super::flags::{LimitFlags, OutputFlag, PuzzleArguments, PuzzleFlags, SearchFlags, SpeedFlag};
use crate::solver::{Algo, HeuristicName, Settings};
use crate::system::inputs::Inputs;
use crate::text::Dialect;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use request::{Format, Request, Show};

const EXAMPLES: &str = "\
Examples:
  hrd solve classic --metric piece --format moves
  hrd solve '8 6 7/2 5 4/3 0 1' --stats
  hrd solve hanoi:4 --algo bfs --animate
  hrd solve --list boards.txt --heuristic exact --format csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    arguments: PuzzleArguments,
    #[command(flatten)]
    main: MainFlags,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct MainFlags {
    /// The search, such as astar or dfs [default: astar; idastar for tiles]
    #[arg(long)]
    pub algo: Option<Algo>,
    #[command(flatten)]
    pub output: OutputFlag,
}

#[derive(clap::Args, Default)]
pub struct Options {
    /// What estimates the moves that are left [default: manhattan for blocks; pdb or linear-conflict for tiles; misplaced or exact for Hanoi]
    #[arg(long)]
    heuristic: Option<HeuristicName>,
    /// What is written [default: states for one puzzle, table for several]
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
    /// With --format svg: lay the steps out as a numbered sheet
    #[arg(long, help_heading = "Output")]
    sheet: bool,
    #[command(flatten, next_help_heading = "Output")]
    speed: SpeedFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

fn course_dialects() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(["symbols", "digits"]).map(|name| {
        if name == "digits" {
            Dialect::Digits
        } else {
            Dialect::Symbols
        }
    })
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (out, inputs) = self.main.output.open()?;
        let request = self.options.request(self.main.algo, inputs)?;
        let batch = self.arguments.batch();
        match batch.only() {
            Some(source) => one(&request, source, out),
            None => many::many(&request, &batch, out),
        }
    }
}

impl Options {
    pub fn request(self, algo: Option<Algo>, inputs: Inputs) -> Result<Request> {
        ensure!(
            !self.sheet || self.format == Some(Format::Svg),
            "--sheet goes with --format svg"
        );
        let show = if self.successors {
            Show::Successors
        } else if self.animate {
            Show::Animation
        } else if self.sheet {
            Show::Sheet
        } else {
            Show::Solution
        };
        Ok(Request {
            reader: self.puzzle.reader(inputs)?,
            dialect: self.dialect,
            algo,
            settings: Settings {
                heuristic: self.heuristic,
                ..self.search.settings(&self.limits)
            },
            given: self.search,
            budget: self.limits.budget(),
            show,
            format: self.format,
            speed: self.speed,
            has_stats: self.stats,
        })
    }
}
