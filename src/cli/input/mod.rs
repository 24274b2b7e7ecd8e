//! From an argument to a puzzle: a file, standard input, a built-in name or a board inline.

use super::console;
use super::files::{self, MAX_PUZZLE_BYTES, display_name};
use super::flags::PuzzleFlags;
use crate::blocks::BlockRules;
use crate::family::{Problem, Variant};
use crate::reader::{self, Assumptions};
use crate::report::printable;
use crate::rules::Rules;
use crate::search::Limits;
use crate::text::{self, Dialect};
use anyhow::{Context, Result, anyhow, ensure};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// A board may end in `.v` or `.ab`, so only these count as the extension of a file that is not there.
const EXTENSIONS: &[&str] = &[
    "txt", "text", "out", "in", "dat", "csv", "tsv", "json", "py", "md", "hrd", "puz", "sol", "svg",
];

/// Where a puzzle comes from.
pub enum Source {
    File(PathBuf),
    /// A file, and the bytes that have been read from it.
    Read(PathBuf, Vec<u8>),
    /// A built-in name, or a board.
    Text(String),
}

impl Source {
    /// An existing file wins over a name or a board.
    pub fn of(argument: &Path) -> Source {
        let is_file = files::is_standard_input(argument)
            || argument.metadata().is_ok_and(|found| !found.is_dir());
        argument.to_str().filter(|_| !is_file).map_or_else(
            || Source::File(argument.into()),
            |text| Source::Text(text.into()),
        )
    }

    /// The same, with a file's bytes in hand.
    pub fn read(self) -> Result<Source> {
        let Source::File(path) = self else {
            return Ok(self);
        };
        files::read(&path, MAX_PUZZLE_BYTES).map(|bytes| Source::Read(path, bytes))
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.argument().to_string_lossy()
    }

    pub fn is_inline_board(&self) -> bool {
        matches!(self, Source::Text(text) if reader::built_in(text).is_none())
    }

    fn argument(&self) -> &Path {
        match self {
            Source::File(path) | Source::Read(path, _) => path,
            Source::Text(text) => text.as_ref(),
        }
    }
}

/// What standard error should say of how a puzzle was read.
pub fn notes(problem: &Problem) -> Vec<String> {
    let mut notes = problem.notes.clone();
    if let Some(goal) = problem.assumed_goal {
        notes.push(format!("goal: {goal}; --goal chooses another"));
    }
    notes
}

/// Prints how it was read, for a verb whose results name the goal themselves.
pub fn print_reading(problem: &Problem) {
    for note in &problem.notes {
        console::note(note);
    }
}

pub fn print_notes(problem: &Problem) {
    for note in notes(problem) {
        console::note(&note);
    }
}

fn has_extension(argument: &str) -> bool {
    let extension = argument.rsplit_once('.').map(|(_, extension)| extension);
    extension.is_some_and(|found| {
        EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(found))
    })
}

/// Whether an argument that names no file, and is no puzzle, was meant as a file.
fn looks_like_path(argument: &str) -> bool {
    let has_word = || {
        argument.as_bytes().windows(3).any(|three| {
            three
                .iter()
                .all(|&byte| byte.is_ascii_alphabetic() && byte != b'v')
        })
    };
    let is_grid = || {
        argument.split_once('/').is_some_and(|(first, _)| {
            argument.contains("//")
                || argument
                    .split('/')
                    .all(|row| row.chars().count() == first.chars().count())
        })
    };
    !argument.contains(['<', '>', '^', '[', '\n'])
        && (has_word() || !argument.contains(|c: char| c.is_ascii_digit()))
        && !is_grid()
}

impl PuzzleFlags {
    /// A puzzle to solve, which must have a goal.
    pub fn load(&self, source: &Source) -> Result<Problem> {
        let problem = self.read(source, false)?;
        ensure!(
            problem.family.has_goal(),
            "{}: {}this grid has no goal; add an empty line and a grid with the pieces that matter",
            display_name(source.argument()),
            if let Source::Text(_) = source {
                "there is no such file, and "
            } else {
                ""
            }
        );
        Ok(problem)
    }

    /// That puzzle, or without one an example of each standard set of Hua Rong Dao pieces.
    pub fn load_or_standard(&self, argument: Option<&Path>) -> Result<Vec<Problem>> {
        if let Some(argument) = argument {
            let problem = self.load(&Source::of(argument))?;
            print_reading(&problem);
            return Ok(vec![problem]);
        }
        ensure!(!self.rush_hour, "--rush-hour needs a puzzle");
        let example = |wide| {
            let rules = BlockRules::standard(wide, Default::default());
            let start = rules
                .goals(usize::MAX, Limits::default())?
                .unwrap_or_default()
                .get(0)
                .to_vec();
            self.adjust(Problem::new(rules, start, Dialect::Symbols))
                .context("the standard boards")
        };
        (0..=5).map(example).collect()
    }

    /// A board to move on, which need not have a goal.
    pub fn load_board(&self, source: &Source) -> Result<Problem> {
        self.read(source, self.goal.is_none())
    }

    fn read(&self, source: &Source, may_lack_goal: bool) -> Result<Problem> {
        let parse_file = |path: &Path, bytes: &[u8]| {
            self.parse(&text::decode(bytes), &display_name(path), may_lack_goal)
        };
        let problem = match source {
            Source::File(path) => parse_file(path, &files::read(path, MAX_PUZZLE_BYTES)?)?,
            Source::Read(path, bytes) => parse_file(path, bytes)?,
            Source::Text(argument) => self.parse_argument(argument, may_lack_goal)?,
        };
        self.adjust(problem)
            .with_context(|| display_name(source.argument()))
    }

    /// A puzzle that we have written ourselves.
    pub fn read_text(&self, text: &str) -> Result<Problem> {
        self.adjust(self.parse(text, "", false)?)
    }

    fn parse(&self, text: &str, name: &str, may_lack_goal: bool) -> Result<Problem> {
        let assumptions = Assumptions {
            dialect: self.input_format,
            is_rush_hour: self.rush_hour,
            may_lack_goal,
        };
        reader::read(text, assumptions).map_err(|fault| anyhow!("{name}:{fault}"))
    }

    fn parse_argument(&self, argument: &str, may_lack_goal: bool) -> Result<Problem> {
        if let Some(problem) = reader::built_in(argument) {
            ensure!(
                !self.rush_hour,
                "{}: --rush-hour is not for the built-in puzzles",
                printable(argument)
            );
            return problem.map_err(|fault| anyhow!("<name>:{fault}"));
        }
        let problem = self.parse(argument, "<inline>", may_lack_goal);
        if has_extension(argument)
            || (looks_like_path(argument)
                && !problem
                    .as_ref()
                    .is_ok_and(|problem| problem.family.has_goal()))
        {
            files::open(argument.as_ref()).map_err(|error| {
                match argument.contains(['/', '.', '\\']) {
                    true => error,
                    false => anyhow!(
                        "{}: no such file or built-in puzzle; `hrd list` shows those",
                        printable(argument)
                    ),
                }
            })?;
        }
        problem
    }

    /// Applies the flags that change the rules.
    fn adjust(&self, mut problem: Problem) -> Result<Problem> {
        let mut variant = Variant {
            metric: self.metric.unwrap_or_default(),
            goal: self.goal.as_deref().map(|goal| ("--goal", goal)),
            wraps: self.wrap || self.free_shifts,
            free_shifts: self.free_shifts,
        };
        let adjusted = problem.family.adjust(&variant);
        // A goal that is no name and no board may be a file.
        match self
            .goal
            .as_deref()
            .filter(|goal| adjusted.is_err() && Path::new(goal).is_file())
        {
            Some(file) => {
                let bytes = files::read(file.as_ref(), MAX_PUZZLE_BYTES)?;
                let name = printable(file);
                let text = text::decode(&bytes);
                variant.goal = Some((&name, &text));
                problem.family.adjust(&variant)?;
            }
            None => adjusted?,
        }
        problem.assumed_goal.take_if(|_| self.goal.is_some());
        Ok(problem)
    }
}
