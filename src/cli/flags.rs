//! The groups of flags that several verbs take, and how their values are read.

use crate::family::{Alike, Pieces, ReadOptions};
use crate::reader::batch::Batch;
use crate::reader::{Fields, Reader};
use crate::rules::{Direction, Metric};
use crate::search::Weight;
use crate::solver::{Algo, Settings};
use crate::system::host::Budget;
use crate::system::inputs::Inputs;
use crate::system::output::Output;
use crate::text::{Dialect, tidy};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use std::path::PathBuf;
use std::time::Duration;

const MOVES_A_SECOND: f64 = 4.0;

#[derive(Args)]
pub struct OutputFlag {
    /// Write here, not to standard output
    #[arg(
        short,
        long,
        alias = "output",
        value_name = "FILE",
        help_heading = "Output"
    )]
    outputfile: Option<PathBuf>,
}

impl OutputFlag {
    pub fn output(&self) -> Output {
        Output::to(self.outputfile.as_deref())
    }

    /// The output, once it is known to be writable, and the way to read any other file.
    pub fn open(&self) -> Result<(Output, Inputs)> {
        let out = self.output();
        out.check_writable()?;
        let inputs = Inputs::apart_from(&[&out]);
        Ok((out, inputs))
    }
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Other people's boards, and other rules")]
pub struct PuzzleFlags {
    /// Read the puzzle in this dialect, whatever it looks like
    #[arg(long, value_name = "DIALECT")]
    pub input_format: Option<Dialect>,
    /// Blocks: what counts as one move [default: step]
    #[arg(long)]
    pub metric: Option<Metric>,
    /// Blocks: each piece slides only along its length
    #[arg(long)]
    pub rush_hour: bool,
    /// Blocks: the pieces slide any way, though they look like cars
    #[arg(long, conflicts_with = "rush_hour")]
    pub no_rush_hour: bool,
    /// Blocks: what makes one piece, where a mark is on several cells
    #[arg(long, value_name = "RULE")]
    pub pieces: Option<Pieces>,
    /// Blocks: which pieces may end in each other's places [default: mark with --pieces region or cell]
    #[arg(long, value_name = "RULE")]
    pub alike: Option<Alike>,
    /// The width of a board that is written on one line
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=32))]
    pub columns: Option<u8>,
    /// Blocks: the piece that must get out
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = mark, conflicts_with = "goal")]
    pub target: Option<String>,
    /// Blocks: the edge by which it leaves; in its own lane in Rush Hour, and otherwise at the middle
    #[arg(long, value_name = "EDGE", conflicts_with = "goal")]
    pub exit: Option<Direction>,
    /// What stands for an empty cell, or for the blank
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = mark)]
    pub empty: Option<String>,
    /// Blocks: what stands for a wall, beside #
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = mark)]
    pub wall: Option<String>,
    /// A board, or a file that holds one. For tiles also last (the default), first or snail; for 4x5 blocks, exit
    #[arg(long, allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Tiles: make the last row a neighbour of the first
    #[arg(long)]
    pub wrap: bool,
    /// Tiles: let all rows rotate at no cost; implies --wrap
    #[arg(long)]
    pub free_shifts: bool,
}

impl PuzzleFlags {
    /// It reads the file that `--goal` names.
    pub fn reader(&self, inputs: Inputs) -> Result<Reader> {
        let options = ReadOptions {
            input_format: self.input_format,
            metric: self.metric,
            rush_hour: self.rush_hour,
            target: self.target.clone(),
            exit: self.exit,
            empty: self.empty.clone(),
            goal: self.goal.clone(),
            wall: self.wall.clone(),
            no_rush_hour: self.no_rush_hour,
            pieces: self.pieces,
            alike: self.alike,
            columns: self.columns.map(usize::from),
            wrap: self.wrap,
            free_shifts: self.free_shifts,
            ..ReadOptions::default()
        };
        Reader::new(options, inputs)
    }
}

/// Reads the name of one of some searches.
pub fn algos(allowed: &[Algo]) -> impl TypedValueParser<Value = Algo> + use<> {
    let names = allowed.iter().map(|algo| algo.name());
    PossibleValuesParser::new(names).try_map(|name| Algo::from_str(&name, false))
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Give up on a run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Give up rather than let hrd take more memory [default: 4G, or what the system allows]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub max_memory: Option<usize>,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl LimitFlags {
    pub fn budget(self) -> Budget {
        Budget {
            time: self.time_limit,
            bytes: self.max_memory,
            threads: self.threads.map(usize::from),
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// A* and IDA*: multiply h by W, for a solution at most W times the shortest [default: 1]
    #[arg(long, value_name = "W", value_parser = weight)]
    pub weight: Option<Weight>,
    /// Fold no mirror images and count the move back, as a student's solver does
    #[arg(long)]
    pub textbook: bool,
    /// Tiles: count the blank as a tile, which overestimates
    #[arg(long)]
    pub count_blank: bool,
    /// The seed of any random choices [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Local search: give up after this many moves [default: 100000]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<u64>,
}

impl SearchFlags {
    /// All but the algorithm and the heuristic, which depend on the puzzle.
    pub fn settings(&self, limits: &LimitFlags) -> Settings {
        let defaults = Settings::default();
        Settings {
            use_symmetry: !self.textbook,
            is_textbook: self.textbook,
            count_blank: self.count_blank,
            weight: self.weight.unwrap_or(defaults.weight),
            seed: self.seed.unwrap_or(defaults.seed),
            max_steps: self.max_steps.unwrap_or(defaults.max_steps),
            keeps_improving: limits.time_limit.is_some(),
            ..defaults
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct SpeedFlag {
    /// Moves a second, when a solution is played back [default: 4; 1 on a web page]
    #[arg(long, value_parser = speed)]
    speed: Option<f64>,
}

impl SpeedFlag {
    pub fn pause(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.speed.unwrap_or(MOVES_A_SECOND))
    }

    /// For somebody who is moving real pieces.
    pub fn pause_by_hand(self) -> Duration {
        SpeedFlag {
            speed: self.speed.or(Some(1.0)),
        }
        .pause()
    }
}

/// Anything longer than the clock can hold is no limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.strip_suffix('s').unwrap_or(text).parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 30 or 0.5"),
    }
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str = "expected a size such as 200M or 4G";
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit_bytes: u64 = match unit {
        "" | "B" => 1,
        "K" | "KB" | "KIB" => 1 << 10,
        "M" | "MB" | "MIB" => 1 << 20,
        "G" | "GB" | "GIB" => 1 << 30,
        "T" | "TB" | "TIB" => 1 << 40,
        _ => return Err(EXPECTED),
    };
    match number.trim().parse::<f64>() {
        Ok(number) if number > 0.0 => Ok((number * unit_bytes as f64) as usize),
        _ => Err(EXPECTED),
    }
}

fn weight(text: &str) -> Result<Weight, &'static str> {
    /// Rounding down keeps the promise. This only undoes the error of binary fractions.
    const ROUNDING_ERROR: f64 = 1e-6;
    match text.parse::<f64>() {
        Ok(weight) if (1.0..=100.0).contains(&weight) => Ok(Weight(
            (weight * f64::from(Weight::ONE.0) + ROUNDING_ERROR) as u32,
        )),
        _ => Err("expected a number from 1 to 100"),
    }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (0.01..=10_000.0).contains(speed))
        .ok_or("expected moves a second, from 0.01 to 10000")
}

/// A mark is tidied as the board's text is, so that the two agree.
fn mark(text: &str) -> Result<String, &'static str> {
    match tidy(text) {
        Ok(mark) if !mark.is_empty() => Ok(mark.into_owned()),
        _ => Err("expected a mark of the board"),
    }
}

#[derive(Args)]
pub struct PuzzleArguments {
    /// A file, a folder of them, - for standard input, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "list")]
    puzzles: Vec<PathBuf>,
    /// Also take the PUZZLE on each line of this file
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// With --list: which of a line's fields are the board, counted from 1
    #[arg(long, value_name = "N-M", requires = "list", value_parser = Fields::parse)]
    fields: Option<Fields>,
}

impl PuzzleArguments {
    pub fn batch(self) -> Batch {
        Batch {
            arguments: self.puzzles,
            list: self.list,
            fields: self.fields,
        }
    }
}
