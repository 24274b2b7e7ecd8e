//! `hrd solve`: one puzzle or many.

mod clean_boards;
mod many;
mod run;
mod successors;

use super::Exit;
use super::flags::{LimitFlags, PuzzleFlags, SearchFlags, SpeedFlag};
use super::row::{exit_of, search_row};
use crate::reader::batch::PuzzleArguments;
use crate::reader::load;
use crate::reader::source::Source;
use crate::rows::{RowFormat, RowWriter};
use crate::search::Limits;
use crate::solver::{Algo, HeuristicName};
use crate::system::output::{Output, OutputFlag};
use crate::system::{console, host, interrupt};
use crate::text::Dialect;
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
    flags: SolveFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    States,
    Moves,
    Words,
    Table,
    Csv,
    Json,
    Svg,
    Html,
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

    fn has_path(self) -> bool {
        !matches!(self, Format::Table | Format::Csv)
    }

    fn is_picture(self) -> bool {
        matches!(self, Format::Svg | Format::Html)
    }
}

#[derive(clap::Args)]
pub struct SolveFlags {
    #[command(flatten)]
    pub main: MainFlags,
    #[command(flatten)]
    pub options: Options,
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
    /// [default: manhattan for blocks; pdb or linear-conflict for tiles; misplaced or exact for Hanoi]
    #[arg(long)]
    heuristic: Option<HeuristicName>,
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
    /// With --format svg: lay the steps out as a numbered sheet
    #[arg(long, help_heading = "Output")]
    sheet: bool,
    #[command(flatten, next_help_heading = "Output")]
    speed: SpeedFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    limits: LimitFlags,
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

impl SolveFlags {
    fn limits(&self) -> Limits<'static> {
        self.options.limits.start()
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let options = &self.flags.options;
        let out = self.flags.main.output.open()?;
        if let Some(only) = self.arguments.only() {
            return one(only, &self.flags, out);
        }
        let needs_one = options.animate
            || options.successors
            || options.sheet
            || options.format.is_some_and(Format::is_picture);
        ensure!(
            !needs_one,
            "--animate, --successors and --format svg or html take one puzzle"
        );
        many::solve(&self.arguments, &self.flags, out)
    }
}

pub fn one(source: Source, flags: &SolveFlags, mut out: Output) -> Result<Exit> {
    let options = &flags.options;
    let name = source.name();
    let format = options.format.unwrap_or(Format::States);
    ensure!(
        !options.sheet || format == Format::Svg,
        "--sheet goes with --format svg"
    );
    ensure!(
        !options.animate || out.is_terminal(),
        "--animate needs a terminal, and the output is not one; try --format svg"
    );
    if options.successors {
        let problem = options.in_dialect(options.puzzle.load_board(&source)?)?;
        load::print_reading(&problem);
        return successors::write(&problem, format, out);
    }
    let search = flags.prepare(&source, format).and_then(|mut job| {
        for note in flags.notes(&job) {
            console::note(&note);
        }
        let _guard = interrupt::Guard::new();
        let answer = flags.search(&host::solvers(), &mut job)?;
        if job.settings.algo == Algo::Quick && answer.outcome.is_ok() {
            // A signal has only ended the improving. It takes another to end the writing.
            interrupt::forget_signal();
        }
        Ok((job.problem, answer))
    });
    let search = search.as_ref().map(|(problem, answer)| (problem, answer));
    for message in flags.messages(&name, search, true) {
        console::note(&message);
    }
    let exit = search.map_or(Exit::BadInput, |(_, answer)| exit_of(answer));
    match (format.as_rows(), search) {
        (Some(rows), _) => {
            RowWriter::new(rows).write_all([search_row(1, &name, search, None)], &mut out)?
        }
        (_, Ok((problem, answer))) if options.animate => {
            console::clear_progress();
            if let Ok(moves) = &answer.outcome {
                crate::play::animate(problem, &name, moves, options.speed.pause())?;
            }
        }
        (_, Ok((problem, answer)))
            if exit == Exit::Yes || (exit == Exit::ProvenNo && !format.is_picture()) =>
        {
            flags.write_solution(problem, answer, &name, format, &mut out)?;
        }
        _ => return Ok(exit),
    }
    if exit <= Exit::ProvenNo {
        out.finish(exit)
    } else {
        out.finish_unless_replacing(exit)
    }
}
