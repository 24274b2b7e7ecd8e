//! The groups of flags that several verbs take, and how their values are read.

use super::console;
use crate::rules::Metric;
use crate::search::Budget;
use crate::text::Dialect;
use clap::Args;
use std::time::{Duration, Instant};

const MAX_MEMORY: &str = "4G";
const MAX_STEPS: u64 = 100_000;

#[derive(Args, Default)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleFlags {
    /// Read the puzzle in this dialect, whatever it looks like
    #[arg(long, value_name = "DIALECT")]
    pub input_format: Option<Dialect>,
    /// Blocks: what counts as one move
    #[arg(long, default_value = "step")]
    pub metric: Metric,
    /// Tiles: last, first, snail or a board [default: the file's second board, or last]
    #[arg(long)]
    pub goal: Option<String>,
    /// Tiles: make the last row a neighbour of the first
    #[arg(long)]
    pub wrap: bool,
    /// Tiles: let all rows rotate at no cost; implies --wrap
    #[arg(long)]
    pub free_shifts: bool,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Give up on a run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Give up rather than let the process take more memory
    #[arg(long, value_name = "SIZE", default_value = MAX_MEMORY, value_parser = bytes)]
    pub max_memory: usize,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Default for LimitFlags {
    fn default() -> Self {
        LimitFlags { time_limit: None, max_memory: bytes(MAX_MEMORY).expect("a size"), threads: None }
    }
}

impl LimitFlags {
    /// For a verb that has a time limit of its own unless one is given.
    pub fn or_seconds(self, default: u64) -> Self {
        LimitFlags { time_limit: self.time_limit.or(Some(Duration::from_secs(default))), ..self }
    }

    /// A budget whose time starts now.
    pub fn start(&self) -> Budget {
        Budget {
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            max_bytes: self.max_memory,
            threads: self.threads.map(usize::from),
            progress: console::show_progress,
            ..Budget::default()
        }
    }
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags {
    /// Fold no mirror images and count the move back, as a student's solver does
    #[arg(long)]
    pub textbook: bool,
    /// Tiles: count the blank as a tile, which overestimates
    #[arg(long)]
    pub count_blank: bool,
    /// Local search: the seed of its random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Local search: give up after this many moves
    #[arg(long, value_name = "N", default_value_t = MAX_STEPS)]
    pub max_steps: u64,
}

impl Default for SearchFlags {
    fn default() -> Self {
        SearchFlags { textbook: false, count_blank: false, seed: 0, max_steps: MAX_STEPS }
    }
}

/// Anything longer than the clock can hold is no limit.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    Ok(Duration::try_from_secs_f64(seconds.ok_or("expected a number of seconds, such as 30 or 0.5")?)
        .unwrap_or(Duration::MAX))
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit
        .strip_suffix("IB")
        .filter(|prefix| !prefix.is_empty())
        .or(unit.strip_suffix('B'))
        .unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    // Whole numbers go first, which keeps the main job out of the large code for fractions.
    let whole = number.trim().parse::<u32>().map(f64::from);
    let number = whole.or_else(|_| number.trim().parse()).ok().filter(|&number| number > 0.0);
    number
        .zip(power)
        .map(|(number, power)| (number * 1024f64.powi(power as i32)) as usize)
        .ok_or("expected a size such as 200M or 4G")
}

/// Moves a second.
pub fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|speed| (0.01..=10_000.0).contains(speed))
        .ok_or("expected moves a second, from 0.01 to 10000")
}
