//! The groups of flags that several verbs take, and how their values are read.

use crate::rules::{Direction, Metric};
use crate::search::{Limits, Weight};
use crate::solver::{Algo, Settings};
use crate::system::host::System;
use crate::text::{Dialect, tidy};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

const MAX_MEMORY: u64 = 4 << 30;
const MOVES_A_SECOND: f64 = 4.0;

#[derive(Args, Clone, Default, Serialize, Deserialize)]
#[command(next_help_heading = "Puzzle")]
#[serde(default)]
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
    /// Blocks: the piece that must get out
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = mark, conflicts_with = "goal")]
    pub target: Option<String>,
    /// Blocks: the edge by which it leaves; in its own lane in Rush Hour, and otherwise at the middle
    #[arg(long, value_name = "EDGE", conflicts_with = "goal")]
    pub exit: Option<Direction>,
    /// What stands for an empty cell, or for the blank
    #[arg(long, value_name = "MARK", allow_hyphen_values = true, value_parser = mark)]
    pub empty: Option<String>,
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
    /// Whether a board's rules come from its pieces alone, wherever they stand.
    pub fn reads_boards_plainly(&self) -> bool {
        !self.rush_hour
            && self.input_format.is_none()
            && self.target.is_none()
            && self.exit.is_none()
            && self.empty.is_none()
            && self.goal.is_none()
    }

    /// Each flag, with the words that give it. One that is not given has none.
    fn each(&self) -> Vec<(&'static str, Vec<String>)> {
        let with_value = |flag: &'static str, value: Option<String>| {
            (
                flag,
                value.map_or(Vec::new(), |value| vec![flag.into(), value]),
            )
        };
        let switch = |flag: &'static str, is_on: bool| {
            (flag, if is_on { vec![flag.into()] } else { Vec::new() })
        };
        vec![
            with_value("--input-format", name_of(self.input_format)),
            with_value("--metric", name_of(self.metric)),
            with_value("--goal", self.goal.clone()),
            with_value("--target", self.target.clone()),
            with_value("--exit", name_of(self.exit)),
            with_value("--empty", self.empty.clone()),
            switch("--rush-hour", self.rush_hour),
            switch("--wrap", self.wrap),
            switch("--free-shifts", self.free_shifts),
        ]
    }

    /// These flags as the words of a command line.
    pub fn words(&self) -> Vec<String> {
        self.each()
            .into_iter()
            .flat_map(|(_, words)| words)
            .collect()
    }

    pub fn differences(&self, other: &PuzzleFlags) -> Vec<&'static str> {
        let pairs = self.each().into_iter().zip(other.each());
        pairs
            .filter(|(own, other)| own != other)
            .map(|((flag, _), _)| flag)
            .collect()
    }

    /// These flags, with those that are not given taken from others.
    pub fn or(self, other: PuzzleFlags) -> PuzzleFlags {
        PuzzleFlags {
            input_format: self.input_format.or(other.input_format),
            metric: self.metric.or(other.metric),
            rush_hour: self.rush_hour || other.rush_hour,
            target: self.target.or(other.target),
            exit: self.exit.or(other.exit),
            empty: self.empty.or(other.empty),
            goal: self.goal.or(other.goal),
            wrap: self.wrap || other.wrap,
            free_shifts: self.free_shifts || other.free_shifts,
        }
    }
}

fn name_of(value: Option<impl ValueEnum>) -> Option<String> {
    Some(value?.to_possible_value()?.get_name().into())
}

/// Reads the name of one of the two searches that a course asks for.
pub fn course_algos() -> impl TypedValueParser<Value = Algo> {
    PossibleValuesParser::new(["dfs", "astar"]).map(|name| {
        if name == "dfs" {
            Algo::Dfs
        } else {
            Algo::Astar
        }
    })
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
    /// For a verb that has a time limit of its own unless one is given.
    pub fn or_seconds(self, default: u64) -> Self {
        LimitFlags {
            time_limit: self.time_limit.or(Some(Duration::from_secs(default))),
            ..self
        }
    }

    /// For judging a program's output. The time limit is the program's, and a run that has ended is judged
    /// even after a signal.
    pub fn for_judging(&self) -> Limits<'static> {
        Limits {
            deadline: None,
            host: &(),
            ..self.start()
        }
    }

    /// Limits whose time starts now.
    pub fn start(&self) -> Limits<'static> {
        Limits {
            deadline: self
                .time_limit
                .and_then(|limit| Instant::now().checked_add(limit)),
            max_bytes: self
                .max_memory
                .unwrap_or(MAX_MEMORY.try_into().unwrap_or(usize::MAX)),
            threads: self.threads.map(usize::from),
            host: &System::PLAIN,
            ..Limits::default()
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
