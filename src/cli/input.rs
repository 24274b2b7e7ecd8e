//! From an argument to a puzzle: a file, standard input, a built-in name or a board inline.

use super::flags::PuzzleFlags;
use crate::report::printable;
use crate::rules::{BlockRules, Metric, Rules};
use crate::text::{self, Located, Problem};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub const MAX_PUZZLE_BYTES: u64 = 1 << 20;
/// A board may end in `.v` or `.ab`, so only these count as the extension of a file that is not there.
const EXTENSIONS: &[&str] =
    &["txt", "text", "out", "in", "dat", "csv", "tsv", "json", "py", "md", "hrd", "puz", "sol", "svg"];

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn display_name(path: &Path) -> String {
    if is_standard_input(path) { "<stdin>".into() } else { printable(&path.to_string_lossy()).into_owned() }
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_standard_input(path) {
        return Ok(Box::new(io::stdin()));
    }
    ensure!(!path.is_dir(), "{}: this is a directory, not a file", display_name(path));
    Ok(Box::new(File::open(path).with_context(|| format!("{}: cannot open it", display_name(path)))?))
}

/// Stops just past the limit, so that an endless stream is refused too.
pub fn read_limited(source: impl Read, path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(256);
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("{}: cannot read it", display_name(path)))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{}: the file is too large: the limit is {} MiB",
        display_name(path),
        limit >> 20
    );
    Ok(bytes)
}

pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_limited(open(path)?, path, limit)
}

fn located(name: &str, fault: Located) -> anyhow::Error {
    anyhow!("{name}:{fault}")
}

/// Where a puzzle comes from.
pub struct Source {
    pub argument: PathBuf,
    pub is_file: bool,
}

impl Source {
    /// An existing file wins over a name or a board.
    pub fn of(argument: PathBuf) -> Source {
        let is_file = is_standard_input(&argument) || argument.metadata().is_ok_and(|found| !found.is_dir());
        Source { argument, is_file }
    }

    pub fn name(&self) -> String {
        self.argument.to_string_lossy().into_owned()
    }
}

/// Whether an argument that names no file was still meant as one.
fn looks_like_path(argument: &str) -> bool {
    let extension = argument.rsplit_once('.').map(|(_, extension)| extension);
    if extension.is_some_and(|found| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(found))) {
        return true;
    }
    let has_word = || {
        argument
            .as_bytes()
            .windows(3)
            .any(|three| three.iter().all(|&byte| byte.is_ascii_alphabetic() && byte != b'v'))
    };
    let is_grid = || {
        argument.split_once('/').is_some_and(|(first, _)| {
            argument.contains("//") || argument.split('/').all(|row| row.len() == first.len())
        })
    };
    !argument.contains(['<', '>', '^', '[', '\n'])
        && (has_word() || !argument.contains(|c: char| c.is_ascii_digit()))
        && !is_grid()
}

impl PuzzleFlags {
    /// A puzzle to solve, which must have a goal.
    pub fn load(&self, source: &Source) -> Result<Problem> {
        let problem = self.load_board(source)?;
        with_goal(problem, source)
    }

    /// That puzzle, or without one an example of each standard set of Hua Rong Dao pieces.
    pub fn load_or_standard(&self, argument: Option<&Path>) -> Result<Vec<Problem>> {
        if let Some(argument) = argument {
            return Ok(vec![self.load(&Source::of(argument.into()))?]);
        }
        let example = |wide| {
            let rules = Rules::Blocks(BlockRules::standard(wide, self.metric));
            let start = rules.goals(usize::MAX).expect("no limit").swap_remove(0);
            let problem = Problem { rules, start, dialect: text::Dialect::Symbols, goal_is_assumed: false };
            self.adjust(problem, &Source { argument: "the standard boards".into(), is_file: false })
        };
        (0..=5).map(example).collect()
    }

    /// A puzzle to solve, and the file that holds it.
    pub fn load_with_file(&self, source: &Source) -> Result<(Problem, Vec<u8>)> {
        if !source.is_file {
            let problem = self.load(source)?;
            let file = problem.puzzle_file(&problem.start);
            return Ok((problem, file.into()));
        }
        let bytes = read_file(&source.argument, MAX_PUZZLE_BYTES)?;
        Ok((with_goal(self.adjust(self.parse_file(&source.argument, &bytes)?, source)?, source)?, bytes))
    }

    pub fn load_board(&self, source: &Source) -> Result<Problem> {
        let path = &source.argument;
        let problem = match path.to_str().filter(|_| !source.is_file) {
            Some(argument) => self.parse_argument(argument)?,
            None => self.parse_file(path, &read_file(path, MAX_PUZZLE_BYTES)?)?,
        };
        self.adjust(problem, source)
    }

    fn parse_file(&self, path: &Path, bytes: &[u8]) -> Result<Problem> {
        text::read(&text::decode(bytes), self.input_format)
            .map_err(|fault| located(&display_name(path), fault))
    }

    fn parse_argument(&self, argument: &str) -> Result<Problem> {
        if let Some(problem) = text::built_in(argument) {
            return problem.map_err(|fault| located("<name>", fault));
        }
        if looks_like_path(argument) {
            open(argument.as_ref()).map_err(|error| match argument.contains(['/', '.', '\\']) {
                true => error,
                false => anyhow!(
                    "{}: no such file or built-in puzzle; `hrd list` shows those",
                    printable(argument)
                ),
            })?;
        }
        text::read(argument, self.input_format).map_err(|fault| located("<inline>", fault))
    }

    /// Applies the flags that change the rules, and refuses those of another family.
    fn adjust(&self, mut problem: Problem, source: &Source) -> Result<Problem> {
        let is_for_tiles = self.goal.is_some() || self.wrap || self.free_shifts;
        match &mut problem.rules {
            Rules::Blocks(rules) if !is_for_tiles => rules.metric = self.metric,
            Rules::Tiles(rules) if self.metric == Metric::Step => {
                (rules.wraps, rules.free_shifts) = (self.wrap || self.free_shifts, self.free_shifts);
                if let Some(goal) = &self.goal {
                    rules.goal = match text::read_tile_goal(goal, rules.size) {
                        Err(_) if Path::new(goal).is_file() => {
                            let bytes = read_file(goal.as_ref(), MAX_PUZZLE_BYTES)?;
                            text::read_tile_goal(&text::decode(&bytes), rules.size)
                                .map_err(|fault| located(&printable(goal), fault))?
                        }
                        position => position.map_err(|fault| located("--goal", fault))?,
                    };
                    problem.goal_is_assumed = false;
                }
            }
            Rules::Hanoi(_) if !is_for_tiles && self.metric == Metric::Step => {}
            rules => {
                let flags = match rules {
                    Rules::Blocks(_) | Rules::Hanoi(_) if is_for_tiles => {
                        "--goal, --wrap and --free-shifts are for numbered tiles"
                    }
                    _ => "--metric is for sliding blocks",
                };
                bail!("{}: {flags}, not for {}", display_name(&source.argument), rules.family());
            }
        }
        Ok(problem)
    }
}

fn with_goal(problem: Problem, source: &Source) -> Result<Problem> {
    let not_a_file = if source.is_file { "" } else { "there is no such file, and " };
    let name = || display_name(&source.argument);
    ensure!(
        problem.rules.has_goal(),
        "{}: {not_a_file}this letter grid has no goal; add an empty line and a grid with the pieces that matter",
        name()
    );
    Ok(problem)
}
