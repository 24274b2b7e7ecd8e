//! The plan of a grading: all that its marks depend on, and where the class is.

use super::Args;
use crate::course::interface::ALGOS;
use crate::reader::Source;
use crate::reader::{ReadOptions, Reader};
use crate::solver::Algo;
use crate::system::files;
use crate::system::inputs::Inputs;
use crate::system::program::CommandLine;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FORMAT_VERSION: u32 = 2;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(300);
pub const DEFAULT_MARKS: Points = Points {
    dfs: 30.0,
    astar: 60.0,
};
/// A longer name is cut short, to leave room in a path.
const LONGEST_STEM: usize = 60;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub version: u32,
    pub command: CommandLine,
    pub algos: Vec<Algo>,
    pub marks: Points,
    pub time_limit: Duration,
    pub student_memory: Option<usize>,
    pub student_user: Option<String>,
    pub puzzle_flags: ReadOptions,
    pub puzzles: Vec<Puzzle>,
    /// The folder of the class, or of the one submission. Without one the command runs where it is.
    pub class: Option<Class>,
}

/// The marks for each search, shared over the puzzles.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Points {
    pub dfs: f64,
    pub astar: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Puzzle {
    /// As the grader gave it.
    pub name: String,
    /// Fit for a folder, and unlike any other's.
    pub stem: String,
    pub file: Bytes,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub folder: Bytes,
    pub is_one_submission: bool,
}

/// Stored as text where they are text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Bytes {
    Text(String),
    Other(Vec<u8>),
}

impl Bytes {
    pub fn new(bytes: Vec<u8>) -> Bytes {
        String::from_utf8(bytes).map_or_else(|error| Bytes::Other(error.into_bytes()), Bytes::Text)
    }

    pub fn of_path(path: &Path) -> Bytes {
        Bytes::new(path.as_os_str().as_encoded_bytes().to_vec())
    }

    pub fn as_slice(&self) -> &[u8] {
        match self {
            Bytes::Text(text) => text.as_bytes(),
            Bytes::Other(bytes) => bytes,
        }
    }

    #[cfg(unix)]
    pub fn to_path(&self) -> PathBuf {
        use std::os::unix::ffi::OsStrExt;
        std::ffi::OsStr::from_bytes(self.as_slice()).into()
    }

    #[cfg(not(unix))]
    pub fn to_path(&self) -> PathBuf {
        String::from_utf8_lossy(self.as_slice()).into_owned().into()
    }
}

impl Points {
    pub fn of(self, algo: Algo) -> f64 {
        if algo == Algo::Dfs {
            self.dfs
        } else {
            self.astar
        }
    }

    pub fn parse(text: &str) -> Result<Points, &'static str> {
        const EXPECTED: &str = "expected two numbers, such as 30,60";
        let number = |part: &str| match part.trim().parse() {
            Ok(marks) if (0.0..1e9).contains(&marks) => Ok(marks),
            _ => Err(EXPECTED),
        };
        let (dfs, astar) = text.split_once(',').ok_or(EXPECTED)?;
        Ok(Points {
            dfs: number(dfs)?,
            astar: number(astar)?,
        })
    }
}

impl Plan {
    /// What the command line says, with the rest from the stored plan, or else the defaults.
    pub fn resolve(args: &Args, stored: Option<&Plan>) -> Result<Plan> {
        let mut plan = match stored {
            Some(stored) => stored.clone(),
            None => Plan::with_defaults(args)?,
        };
        plan.take_settings_from(args)?;

        for &algo in &args.algo {
            ensure!(
                plan.command.serves(algo),
                "--algo {}: --command has no output for it",
                algo.name()
            );
        }
        // `--algo` can add a search to a grading, and takes none away.
        let wants_all = args.algo.is_empty() && plan.algos.is_empty();
        let is_wanted = |algo: &Algo| {
            plan.command.serves(*algo)
                && (wants_all || args.algo.contains(algo) || plan.algos.contains(algo))
        };
        plan.algos = ALGOS.into_iter().filter(is_wanted).collect();
        ensure!(
            !plan.algos.is_empty(),
            "--command has no output for the search that was graded; add --algo"
        );

        if !args.puzzles.is_empty() {
            let puzzles = read_puzzles(
                &args.puzzles,
                &Reader {
                    options: plan.puzzle_flags.clone(),
                    inputs: Inputs::apart_from(&[&args.output.output()]),
                },
            )?;
            if !are_same_puzzles(&puzzles, &plan.puzzles) {
                plan.puzzles = puzzles;
            }
        }
        ensure!(
            !plan.puzzles.is_empty(),
            "a PUZZLE is needed: there is no stored plan to take it from"
        );
        Ok(plan)
    }

    pub fn with_defaults(args: &Args) -> Result<Plan> {
        let command = args
            .command
            .clone()
            .context("--command is needed: there is no stored plan to take it from")?;
        Ok(Plan {
            version: FORMAT_VERSION,
            command,
            algos: Vec::new(),
            marks: DEFAULT_MARKS,
            time_limit: DEFAULT_TIME_LIMIT,
            student_memory: None,
            student_user: None,
            puzzle_flags: ReadOptions::default(),
            puzzles: Vec::new(),
            class: None,
        })
    }

    /// All that is given, but for the searches and the puzzles.
    pub fn take_settings_from(&mut self, args: &Args) -> Result<()> {
        if let Some(command) = &args.command {
            self.command = command.clone();
        }
        self.marks = args.marks.unwrap_or(self.marks);
        self.time_limit = args.limits.time_limit.unwrap_or(self.time_limit);
        self.student_memory = args.student_memory.or(self.student_memory);
        self.student_user = args.student_user.clone().or(self.student_user.take());
        self.puzzle_flags = args
            .puzzle
            .reader(Inputs::default())?
            .options
            .or(self.puzzle_flags.clone());
        Ok(())
    }

    /// The names of the settings in which two plans differ.
    pub fn differences(&self, other: &Plan) -> Vec<&'static str> {
        let settings = [
            (
                "the puzzles",
                are_same_puzzles(&self.puzzles, &other.puzzles),
            ),
            ("--command", self.command == other.command),
            ("--algo", self.algos == other.algos),
            ("--marks", self.marks == other.marks),
            ("--time-limit", self.time_limit == other.time_limit),
            (
                "--student-memory",
                self.student_memory == other.student_memory,
            ),
            ("--student-user", self.student_user == other.student_user),
        ];
        let mut names: Vec<_> = settings
            .into_iter()
            .filter(|&(_, is_same)| !is_same)
            .map(|(name, _)| name)
            .collect();
        names.extend(self.puzzle_flags.differences(&other.puzzle_flags));
        names
    }
}

/// In any order, and under any names.
fn are_same_puzzles(one: &[Puzzle], other: &[Puzzle]) -> bool {
    let files = |puzzles: &[Puzzle]| {
        let mut files: Vec<Bytes> = puzzles.iter().map(|puzzle| puzzle.file.clone()).collect();
        files.sort();
        files
    };
    files(one) == files(other)
}

fn read_puzzles(arguments: &[PathBuf], reader: &Reader) -> Result<Vec<Puzzle>> {
    let mut paths = Vec::new();
    for argument in arguments {
        if argument.is_dir() {
            paths.extend(files::files_in(argument)?);
        } else {
            paths.push(argument.clone());
        }
    }
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for path in paths {
        let source = Source::of(&path).read(&reader.inputs)?;
        let problem = reader.puzzle(&source)?;
        let name = source.name().into_owned();
        let number = puzzles.len() + 1;
        let mut stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace(|c: char| !c.is_alphanumeric(), "_");
        if source.is_inline_board() {
            stem = format!("board{number}");
        }
        let is_taken = puzzles
            .iter()
            .any(|other| other.stem.to_lowercase() == stem.to_lowercase());
        if is_taken || stem.is_empty() || stem.len() > LONGEST_STEM {
            stem = format!("{stem:.15}.{number}");
        }
        let file = match source {
            Source::Read(_, bytes) => bytes,
            Source::File(_) | Source::Text(_) => problem.puzzle_file(&problem.start).into(),
        };
        puzzles.push(Puzzle {
            name,
            stem,
            file: Bytes::new(file),
        });
    }
    Ok(puzzles)
}
