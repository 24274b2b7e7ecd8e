//! The plan of a grading: all that its marks depend on, and where the class is.

use super::place::{Home, Place};
use super::request::Request;
use crate::course::interface::ALGOS;
use crate::reader::{ReadOptions, Reader, Source};
use crate::solver::{Algo, Truth};
use crate::system::files::{self, display_name};
use crate::system::program::CommandLine;
use crate::text::{decode, tidy};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const FORMAT_VERSION: u32 = 3;
/// The course's own limit.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(300);
/// A longer name is cut short, to leave room in a path.
const LONGEST_STEM: usize = 60;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub version: u32,
    pub command: CommandLine,
    pub searches: Vec<Search>,
    pub time_limit: Duration,
    pub student_memory: Option<usize>,
    pub student_user: Option<String>,
    pub is_unconfined: bool,
    pub allowed: Vec<Place>,
    pub reading: ReadOptions,
    pub puzzles: Vec<Puzzle>,
    /// The files that the puzzles came from. They are never read again, only kept from the programs.
    pub exam_places: Vec<Place>,
    /// The folders in which a new student may turn up. Each record has the place of its own submission.
    pub classes: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub algo: Algo,
    /// They are shared over the puzzles.
    pub marks: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Puzzle {
    /// As the grader gave it.
    pub name: String,
    /// Fit for a folder, and unlike any other's.
    pub stem: String,
    /// What the programs get as their input file.
    pub text: String,
    /// Its shortest length, once that has been found.
    pub truth: Option<Truth>,
}

impl Search {
    pub fn with_usual_marks(algo: Algo) -> Search {
        let marks = if algo.is_optimal() { 60.0 } else { 30.0 };
        Search { algo, marks }
    }
}

impl Plan {
    /// What the request says, with the rest from the stored plan, or else the defaults.
    pub fn resolve(request: &Request, stored: Option<&Plan>, home: &Home) -> Result<Plan> {
        let mut plan = match stored {
            Some(stored) => stored.clone(),
            None => Plan::with_defaults(request)?,
        };
        plan.take_settings_from(request, home)?;
        plan.choose_searches(&request.algos)?;
        plan.take_marks(&request.marks, &request.algos)?;

        let is_read_anew =
            stored.is_none_or(|stored| !plan.reading.differences(&stored.reading).is_empty());
        let reader = Reader {
            options: ReadOptions {
                is_of_old_grading: false,
                ..plan.reading.clone()
            },
            inputs: request.reader.inputs.clone(),
        };
        if !request.puzzles.is_empty() {
            plan.take_puzzles(&request.puzzles, &reader, home)?;
        }
        ensure!(
            !plan.puzzles.is_empty(),
            "a PUZZLE is needed: there is no stored plan to take it from"
        );
        if is_read_anew {
            for puzzle in &mut plan.puzzles {
                puzzle.truth = None;
            }
        }
        Ok(plan)
    }

    pub fn with_defaults(request: &Request) -> Result<Plan> {
        let command = request
            .command
            .clone()
            .context("--command is needed: there is no stored plan to take it from")?;
        Ok(Plan {
            version: FORMAT_VERSION,
            command,
            searches: Vec::new(),
            time_limit: DEFAULT_TIME_LIMIT,
            student_memory: None,
            student_user: None,
            is_unconfined: false,
            allowed: Vec::new(),
            reading: ReadOptions::default(),
            puzzles: Vec::new(),
            exam_places: Vec::new(),
            classes: Vec::new(),
        })
    }

    /// All that is given, but for the searches and the puzzles.
    pub fn take_settings_from(&mut self, request: &Request, home: &Home) -> Result<()> {
        if let Some(command) = &request.command {
            self.command = command.clone();
        }
        self.time_limit = request.time_limit.unwrap_or(self.time_limit);
        self.student_memory = request.student_memory.or(self.student_memory);
        self.student_user = request.student_user.clone().or(self.student_user.take());
        self.is_unconfined |= request.is_unconfined;
        self.reading = request.reader.options.clone().or(self.reading.clone());
        if let Some(file) = &request.reader.options.goal_file {
            self.remember_exam_place(file.as_ref(), home);
        }
        self.take_allowed_paths(&request.allowed, home)
    }

    /// Any that are given replace the stored ones.
    pub fn take_allowed_paths(&mut self, paths: &[PathBuf], home: &Home) -> Result<()> {
        if !paths.is_empty() {
            self.allowed.clear();
        }
        for path in paths {
            ensure!(
                path.exists(),
                "--allow-read {}: there is no such file or folder",
                display_name(path)
            );
            self.allowed.push(if path.is_absolute() {
                Place::fixed(path)
            } else {
                home.place(path)
            });
        }
        Ok(())
    }

    /// `--algo` can add a search to a stored grading, and takes none away.
    fn choose_searches(&mut self, asked: &[Algo]) -> Result<()> {
        for &algo in asked {
            ensure!(
                self.command.serves(algo),
                "--algo {}: --command has no output for it",
                algo.name()
            );
        }
        let wanted = if asked.is_empty() && self.searches.is_empty() {
            &ALGOS
        } else {
            asked
        };
        for &algo in wanted {
            if self.algos().all(|known| known != algo) {
                self.searches.push(Search::with_usual_marks(algo));
            }
        }
        self.searches
            .retain(|search| self.command.serves(search.algo));
        ensure!(
            !self.searches.is_empty(),
            "--command has no output for the search that was graded; add --algo"
        );
        if has_only_usual_searches(&self.searches) {
            self.searches.sort_by_key(|search| search.algo != Algo::Dfs);
        }
        Ok(())
    }

    fn take_marks(&mut self, marks: &[f64], asked: &[Algo]) -> Result<()> {
        if marks.is_empty() {
            return Ok(());
        }
        let named: Vec<Algo> = if asked.is_empty() {
            self.algos().collect()
        } else {
            asked.to_vec()
        };
        let algos = if marks.len() == named.len() {
            &named[..]
        } else if marks.len() == ALGOS.len() && has_only_usual_searches(&self.searches) {
            &ALGOS
        } else {
            let names: Vec<&str> = named.iter().map(|algo| algo.name()).collect();
            bail!(
                "--marks needs a number for each search, in this order: {}",
                names.join(", ")
            );
        };
        for search in &mut self.searches {
            if let Some(index) = algos.iter().position(|&algo| algo == search.algo) {
                search.marks = marks[index];
            }
        }
        Ok(())
    }

    /// The same puzzles under other names, or in another order, leave the plan as it is.
    fn take_puzzles(&mut self, arguments: &[PathBuf], reader: &Reader, home: &Home) -> Result<()> {
        let mut puzzles = Vec::new();
        for argument in arguments {
            let paths = if argument.is_dir() {
                files::files_in(argument)?
            } else {
                vec![argument.clone()]
            };
            for path in paths {
                puzzles.push(read_puzzle(&path, &puzzles, &self.puzzles, reader)?);
            }
            if argument.exists() {
                self.remember_exam_place(argument, home);
            }
        }
        if !are_same_puzzles(&puzzles, &self.puzzles) {
            self.puzzles = puzzles;
            self.reading.is_of_old_grading = false;
        }
        Ok(())
    }

    fn remember_exam_place(&mut self, path: &Path, home: &Home) {
        let place = home.place(path);
        if !self.exam_places.contains(&place) {
            self.exam_places.push(place);
        }
    }

    pub fn algos(&self) -> impl Iterator<Item = Algo> {
        self.searches.iter().map(|search| search.algo)
    }

    /// What one run of a search can earn.
    pub fn marks_per_run(&self, algo: Algo) -> f64 {
        let search = self.searches.iter().find(|search| search.algo == algo);
        search.map_or(0.0, |search| search.marks / self.puzzles.len() as f64)
    }

    /// The names of the settings in which two plans differ.
    pub fn differences(&self, other: &Plan) -> Vec<&'static str> {
        let has_same_algos = self.algos().eq(other.algos());
        let settings = [
            (
                "the puzzles",
                are_same_puzzles(&self.puzzles, &other.puzzles),
            ),
            ("--command", self.command == other.command),
            ("--algo", has_same_algos),
            (
                "--marks",
                !has_same_algos || self.searches == other.searches,
            ),
            ("--time-limit", self.time_limit == other.time_limit),
            (
                "--student-memory",
                self.student_memory == other.student_memory,
            ),
            ("--student-user", self.student_user == other.student_user),
            ("--unconfined", self.is_unconfined == other.is_unconfined),
            ("--allow-read", self.allowed == other.allowed),
        ];
        let mut names = Vec::new();
        for (name, is_same) in settings {
            if !is_same {
                names.push(name);
            }
        }
        names.extend(self.reading.differences(&other.reading));
        names
    }
}

/// Whether some searches are DFS, A* or both, for which the tables have fixed columns.
pub fn has_only_usual_searches(searches: &[Search]) -> bool {
    searches.iter().all(|search| ALGOS.contains(&search.algo))
}

/// A file as programs get it: in UTF-8 with no byte-order mark, and with LF line ends, however it was saved.
pub fn plain_text(file: &[u8]) -> String {
    let text = decode(file);
    match tidy(&text) {
        Ok(tidied) => tidied.into_owned(),
        Err(_) => text.into_owned(),
    }
}

fn are_same_puzzles(one: &[Puzzle], other: &[Puzzle]) -> bool {
    fn sorted_texts(puzzles: &[Puzzle]) -> Vec<&str> {
        let mut texts: Vec<&str> = puzzles.iter().map(|puzzle| puzzle.text.as_str()).collect();
        texts.sort_unstable();
        texts
    }
    sorted_texts(one) == sorted_texts(other)
}

fn read_puzzle(
    argument: &Path,
    earlier: &[Puzzle],
    stored: &[Puzzle],
    reader: &Reader,
) -> Result<Puzzle> {
    let source = Source::of(argument).read(&reader.inputs)?;
    let text = match &source {
        Source::Read(_, bytes) => plain_text(bytes),
        Source::File(_) | Source::Text(_) => {
            let problem = reader.puzzle(&source)?;
            problem.puzzle_file(&problem.start)
        }
    };
    if stored.iter().all(|puzzle| puzzle.text != text) {
        ensure!(
            reader.puzzle(&source)?.assumed_goal.is_none(),
            "{}: these tiles have no stated goal, and courses differ in theirs; add --goal last, first or snail, or a board",
            display_name(argument)
        );
    }
    let number = earlier.len() + 1;
    let file_stem = argument.file_stem().unwrap_or_default().to_string_lossy();
    let mut stem = file_stem.replace(|c: char| !c.is_alphanumeric(), "_");
    if source.is_inline_board() {
        stem = format!("board{number}");
    }
    let is_taken = earlier
        .iter()
        .any(|other| other.stem.to_lowercase() == stem.to_lowercase());
    if is_taken || stem.is_empty() || stem.len() > LONGEST_STEM {
        stem = format!("{stem:.15}.{number}");
    }
    Ok(Puzzle {
        name: source.name().into_owned(),
        stem,
        text,
        truth: None,
    })
}
