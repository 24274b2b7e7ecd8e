//! `hrd generate`: make puzzles of an exact difficulty.

use super::exit::Exit;
use super::flags::{LimitFlags, OutputFlag, PuzzleFlags};
use crate::course::edition::Edition;
use crate::course::exam::{self, BOARDS_PER_LEVEL, LEVELS};
use crate::explore::generate::{Generator, Made};
use crate::family::Problem;
use crate::rows::{Row, RowFormat, RowWriter};
use crate::system::files::display_name;
use crate::system::private::{make_private, write_private_file};
use crate::system::{console, host, output};
use crate::text::one_line;
use std::hash::{BuildHasher, RandomState};

use anyhow::{Context, Result, ensure};
use std::fs;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
It stops after 60 seconds, unless told otherwise.

Examples:
  hrd generate --moves 100 --count 5 --seed 7
  hrd generate --moves 20..30 --count 10 --like '1 2 3/4 5 6/7 8 0' --dir exam
  hrd generate --exam --dir exam
  hrd generate --hardest --format json
  hrd generate --unsolvable";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The length of the shortest solution: N, or A..B with both included
    #[arg(long, value_name = "N", value_parser = range, required_unless_present_any = ["unsolvable", "exam", "hardest"])]
    moves: Option<RangeInclusive<u32>>,
    /// Make puzzles that have no solution
    #[arg(long, conflicts_with = "moves")]
    unsolvable: bool,
    /// Make the start that is farthest from the goal
    #[arg(long, conflicts_with_all = ["moves", "unsolvable", "count"])]
    hardest: bool,
    /// Write 5 easy, 5 medium and 5 hard boards to --dir, which between them need every kind of move
    #[arg(long, requires = "dir", conflicts_with_all = ["moves", "unsolvable", "hardest", "like", "count", "prefix", "metric"])]
    exam: bool,
    /// The edition of the course that the exam is for [default: symbols]
    #[arg(long, requires = "exam", conflicts_with_all = ["moves", "unsolvable", "hardest"])]
    edition: Option<Edition>,
    /// Take this puzzle's family, size, pieces and goal [default: standard Hua Rong Dao]
    #[arg(long, value_name = "PUZZLE")]
    like: Option<PathBuf>,
    /// How many distinct puzzles
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The same seed makes the same puzzles [default: 0; a fresh one for --exam]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write each puzzle to a new file in this folder
    #[arg(long, conflicts_with = "outputfile")]
    dir: Option<PathBuf>,
    /// Name the files NAME1.txt, NAME2.txt and so on
    #[arg(long, value_name = "NAME", requires = "dir", value_parser = prefix)]
    prefix: Option<String>,
    #[command(flatten)]
    output: OutputFlag,
    /// Write a row for each puzzle, with its length
    #[arg(long, conflicts_with = "dir", help_heading = "Output")]
    format: Option<RowFormat>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (low, high) = text
        .split_once("..=")
        .or(text.split_once(".."))
        .unwrap_or((text, text));
    match (low.parse(), high.parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("expected a number, or a rising range such as 20..30"),
    }
}

fn prefix(text: &str) -> Result<String, &'static str> {
    if text.contains(std::path::is_separator) {
        Err("expected a name, not a path")
    } else {
        Ok(text.into())
    }
}

const DEFAULT_SECONDS: u64 = 60;

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut out, inputs) = self.output.open()?;
        let reader = self.puzzle.reader(inputs)?;
        let problems = reader.puzzle_or_standard_boards(self.like.as_deref())?;
        console::notes(&problems[0].notes);
        let solvers = host::solvers();
        let mut generator = Generator {
            examples: &problems,
            solvers: &solvers,
            read: &|file| reader.text(file).ok(),
            count: self.count as usize,
            rng: fastrand::Rng::with_seed(self.seed()),
            limits: self.limits.budget().or_seconds(DEFAULT_SECONDS).start(),
        };
        if self.exam
            && let Some(folder) = &self.dir
        {
            write_exam(&mut generator, self.edition.unwrap_or_default(), folder)?;
            return Ok(Exit::Yes);
        }
        let made = match self.moves.clone() {
            Some(moves) => generator.solvable(moves)?,
            None if self.hardest => {
                let (hardest, doubt) = generator.hardest()?;
                if let Some(doubt) = doubt {
                    console::note(doubt);
                }
                vec![hardest]
            }
            None => generator.unsolvable()?,
        };
        if let Some(folder) = &self.dir {
            self.write_files(made, &problems[0], folder)?;
        } else {
            self.print(&made, &mut out)?;
        }
        out.finish()?;
        Ok(Exit::Yes)
    }

    /// Anybody can work out an exam of a known seed.
    fn seed(&self) -> u64 {
        if !self.exam || self.seed.is_some() {
            return self.seed.unwrap_or(0);
        }
        let seed = RandomState::new().hash_one(0);
        console::note(&format!(
            "--seed {seed} makes this exam again; keep it secret"
        ));
        seed
    }

    /// Other programs read these files, and courses differ in the goal of tiles, so each file states its goal.
    fn write_files(&self, made: Vec<Made>, like: &Problem, folder: &Path) -> Result<()> {
        let digits = if self.prefix.is_some() {
            1
        } else {
            made.len().to_string().len()
        };
        let prefix = self.prefix.as_deref().unwrap_or("puzzle");
        let goal = like
            .goal_left_out()
            .map_or(String::new(), |goal| format!("\n{goal}"));
        let mut files = Vec::new();
        for (number, made) in (1..).zip(made) {
            files.push((format!("{prefix}{number:0digits$}.txt"), made.file + &goal));
        }
        check_all_are_new(folder, &files, "--dir or --prefix")?;
        make_folder(folder)?;
        for (name, text) in files {
            output::write_file(&folder.join(name), text.as_bytes())?;
        }
        Ok(())
    }

    fn print(&self, made: &[Made], out: &mut dyn Write) -> Result<()> {
        let mut rows = self.format.map(RowWriter::new);
        for Made { file, moves } in made {
            match &mut rows {
                Some(rows) => rows.write(
                    &Row::new()
                        .with("puzzle", one_line(file))
                        .with("moves", *moves),
                    out,
                )?,
                None => writeln!(out, "{}", one_line(file))?,
            }
        }
        if let Some(rows) = &mut rows {
            rows.flush(out)?;
        }
        Ok(())
    }
}

fn write_exam(generator: &mut Generator, edition: Edition, folder: &Path) -> Result<()> {
    generator.count = BOARDS_PER_LEVEL;
    let levels = exam::exam(edition, &mut |moves| {
        let mut made = generator.solvable(moves)?;
        made.sort_by_key(|made| made.moves);
        Ok(made.into_iter().map(|made| made.file).collect())
    })?;
    let mut files = Vec::new();
    for ((level, _), puzzles) in LEVELS.iter().zip(levels) {
        for (number, puzzle) in (1..).zip(puzzles) {
            files.push((format!("{level}{number}.txt"), puzzle));
        }
    }
    check_all_are_new(folder, &files, "--dir")?;
    write_secret_files(folder, &files)
}

/// Other users of the machine must not read an exam. A folder that holds other things keeps its rights.
fn write_secret_files(folder: &Path, files: &[(String, String)]) -> Result<()> {
    make_folder(folder)?;
    if folder.read_dir()?.next().is_none() {
        make_private(folder)
            .with_context(|| format!("{}: cannot make it private", display_name(folder)))?;
    }
    for (name, text) in files {
        let path = folder.join(name);
        write_private_file(&path, text.as_bytes())
            .with_context(|| format!("{}: cannot write it", display_name(&path)))?;
    }
    Ok(())
}

/// Each file is a name and a text. If one exists already, the error offers the `ways_out`.
fn check_all_are_new(folder: &Path, files: &[(String, String)], ways_out: &str) -> Result<()> {
    for (name, _) in files {
        let path = folder.join(name);
        ensure!(
            path.symlink_metadata().is_err(),
            "{}: it exists already; choose another {ways_out}",
            display_name(&path)
        );
    }
    Ok(())
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .with_context(|| format!("{}: cannot make the folder", display_name(folder)))
}
