//! `hrd generate`: make puzzles of an exact difficulty.

use super::files::display_name;
use super::flags::{LimitFlags, PuzzleFlags};
use super::output::{self, OutputFlag};
use super::{Exit, host};
use crate::explore::generate::Generator;
use crate::search::{Lease, Stop};
use crate::text::one_line;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
It stops after 60 seconds, unless told otherwise.

Examples:
  hrd generate --moves 100 --count 5 --seed 7
  hrd generate --moves 20..30 --count 10 --like '1 2 3/4 5 6/7 8 0' --dir exam
  hrd generate --moves 10..30 --count 5 --prefix easy --dir exam
  hrd generate --unsolvable";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The length of the shortest solution: N, or A..B with both included
    #[arg(long, value_name = "N", value_parser = range, required_unless_present = "unsolvable")]
    moves: Option<RangeInclusive<u32>>,
    /// Make puzzles that have no solution
    #[arg(long, conflicts_with = "moves")]
    unsolvable: bool,
    /// Take this puzzle's family, size, pieces and goal [default: standard Hua Rong Dao]
    #[arg(long, value_name = "PUZZLE")]
    like: Option<PathBuf>,
    /// How many distinct puzzles
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed makes the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each puzzle to a new file in this folder
    #[arg(long, conflicts_with = "outputfile")]
    dir: Option<PathBuf>,
    /// Name the files NAME1.txt, NAME2.txt and so on
    #[arg(long, value_name = "NAME", requires = "dir", value_parser = prefix)]
    prefix: Option<String>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) = text
        .split_once("..=")
        .or(text.split_once(".."))
        .unwrap_or((text, text));
    let range = low
        .parse()
        .ok()
        .zip(high.parse().ok())
        .map(|(low, high)| low..=high);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a number, or a rising range such as 20..30")
}

fn prefix(text: &str) -> Result<String, &'static str> {
    if text.contains(std::path::is_separator) {
        Err("expected a name, not a path")
    } else {
        Ok(text.into())
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = self.output.open()?;
        let problems = self.puzzle.load_or_standard(self.like.as_deref())?;
        let solvers = host::solvers();
        let limits = self.limits.or_seconds(60).start();
        let listers = problems
            .iter()
            .map(|problem| solvers.plain(&*problem.family))
            .collect::<Result<Vec<_>>>()?;
        let mut generator = Generator {
            examples: problems
                .iter()
                .zip(listers.iter().map(|lister| &**lister))
                .collect(),
            can_be_written: &|(example, start)| self.puzzle.can_write(&problems[*example], start),
            count: self.count as usize,
            rng: fastrand::Rng::with_seed(self.seed),
            limits,
            lease: Lease::default(),
        };

        let solve = |start: &[u16]| {
            solvers
                .shortest(&*problems[0].family, start, limits)?
                .outcome
                .map_err(|stop| match stop {
                    Stop::Limit(limit) => limit.into(),
                    _ => anyhow!("a space this large needs a solvable puzzle after --like"),
                })
        };
        let made = match self.moves.clone() {
            Some(moves) => generator.solvable(moves, &solve)?,
            None => generator.unsolvable()?,
        };
        let mut files = made
            .iter()
            .map(|(example, start)| problems[*example].puzzle_file(start));
        match &self.dir {
            Some(folder) => write_files(folder, self.prefix.as_deref(), files)?,
            None => files.try_for_each(|file| writeln!(out, "{}", one_line(&file)))?,
        }
        out.finish(Exit::Yes)
    }
}

/// Replaces no file.
fn write_files(
    folder: &Path,
    prefix: Option<&str>,
    puzzles: impl ExactSizeIterator<Item = String>,
) -> Result<()> {
    let (prefix, digits) = prefix.map_or(("puzzle", puzzles.len().to_string().len()), |prefix| {
        (prefix, 1)
    });
    let paths: Vec<PathBuf> = (1..=puzzles.len())
        .map(|number| folder.join(format!("{prefix}{number:0digits$}.txt")))
        .collect();
    for path in &paths {
        ensure!(
            path.symlink_metadata().is_err(),
            "{}: it exists already; choose another --dir or --prefix",
            display_name(path)
        );
    }
    fs::create_dir_all(folder)
        .with_context(|| format!("{}: cannot make the folder", display_name(folder)))?;
    for (path, puzzle) in paths.iter().zip(puzzles) {
        output::write_file(path, puzzle.as_bytes())?;
    }
    Ok(())
}
