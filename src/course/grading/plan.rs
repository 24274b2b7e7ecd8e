//! The plan of a grading: all that its marks depend on, and where the class is.

use super::place::{Home, Place};
use super::puzzles::{Origin, Puzzle, are_same_puzzles, plain_text, read_puzzles};
use super::request::Request;
use super::searches::Searches;
use super::tools::{self, Tool, tools_of};
use crate::family::ReadOptions;
use crate::reader::Reader;
use crate::solver::Algo;
use crate::system::files::display_name;
use crate::system::program::CommandLine;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

pub const FORMAT_VERSION: u32 = 4;
/// The course's own limit.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(300);

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub version: u32,
    pub command: CommandLine,
    /// What the command's words stood for when it was typed. The user's own solver has none.
    #[serde(default)]
    pub tools: Vec<Tool>,
    #[serde(flatten)]
    pub searches: Searches,
    pub time_limit: Duration,
    pub student_memory: Option<usize>,
    pub student_user: Option<String>,
    /// It says how the class was graded, and is no leave to run another program in that way.
    pub is_unconfined: bool,
    pub allowed: Vec<Place>,
    pub reading: ReadOptions,
    pub puzzles: Vec<Puzzle>,
    /// Where these puzzles came from, and any goal.
    #[serde(default)]
    pub exam_origins: Vec<Origin>,
    #[serde(default)]
    pub goal_origin: Option<Origin>,
    /// Where any of the grading's puzzles and goals have ever come from. They are all kept from the programs.
    pub exam_places: Vec<Place>,
    /// The folders in which a new student may turn up. Each record has the place of its own submission.
    pub classes: Vec<Place>,
}

impl Plan {
    /// What the request says, with the rest from the stored plan, or else the defaults.
    pub fn resolve(request: &Request, stored: Option<&Plan>, home: &Home) -> Result<Plan> {
        let mut plan = match stored {
            Some(stored) => stored.clone(),
            None => Plan::with_defaults(request)?,
        };
        plan.take_settings_from(request, home)?;
        plan.searches.add(&request.algos, &plan.command)?;
        plan.searches.take_marks(&request.marks, &request.algos)?;
        let has_new_flags =
            stored.is_some_and(|stored| plan.reading.words() != stored.reading.words());
        if has_new_flags {
            for puzzle in &mut plan.puzzles {
                puzzle.plain = None;
            }
        }
        if !request.puzzles.is_empty() {
            plan.take_puzzles(request, home)?;
        }
        ensure!(
            !plan.puzzles.is_empty(),
            "a PUZZLE is needed: there is no stored plan to take it from"
        );
        plan.check_files_are_as_stored(request, home)?;
        if has_new_flags || !request.puzzles.is_empty() {
            let reader = plan.reader(request);
            for puzzle in &mut plan.puzzles {
                puzzle.read_if_unread(&reader)?;
            }
        }
        Ok(plan)
    }

    pub fn with_defaults(request: &Request) -> Result<Plan> {
        let command = request
            .command
            .clone()
            .context("--command is needed: there is no stored plan to take it from")?;
        Ok(Plan::of_command(command))
    }

    pub fn of_command(command: CommandLine) -> Plan {
        Plan {
            version: FORMAT_VERSION,
            command,
            tools: Vec::new(),
            searches: Searches::in_typed_order(Vec::new()),
            time_limit: DEFAULT_TIME_LIMIT,
            student_memory: None,
            student_user: None,
            is_unconfined: false,
            allowed: Vec::new(),
            reading: ReadOptions::default(),
            puzzles: Vec::new(),
            exam_origins: Vec::new(),
            goal_origin: None,
            exam_places: Vec::new(),
            classes: Vec::new(),
        }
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
        let options = &request.reader.options;
        self.reading = options.clone().or(self.reading.clone());
        if let Some(goal) = &options.goal {
            self.goal_origin = None;
            if let Some(file) = &options.goal_file {
                let place = home.place(file.as_ref());
                self.keep_from_programs(&place);
                self.goal_origin = Some(Origin::new(place, vec![&plain_text(goal.as_bytes())]));
            }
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

    /// A program that needs one of them would fail through no fault of its own.
    pub fn check_allowed_paths_exist(&self, home: &Home) -> Result<()> {
        for path in self.allowed.iter().map(|place| home.path(place)) {
            ensure!(
                path.exists(),
                "{}: the class was graded with --allow-read of it, and it is gone; put it back, or give --allow-read again",
                display_name(&path)
            );
        }
        Ok(())
    }

    /// The same puzzles under other names, or in another order, leave the plan as it is.
    fn take_puzzles(&mut self, request: &Request, home: &Home) -> Result<()> {
        let reader = self.reader(request);
        let (puzzles, origins) = read_puzzles(&request.puzzles, &self.puzzles, &reader, home)?;
        for origin in &origins {
            self.keep_from_programs(&origin.place);
        }
        self.exam_origins = origins;
        if !are_same_puzzles(&puzzles, &self.puzzles) {
            self.puzzles = puzzles;
        }
        Ok(())
    }

    fn reader(&self, request: &Request) -> Reader {
        Reader {
            options: self.reading.clone(),
            inputs: request.reader.inputs.clone(),
        }
    }

    fn keep_from_programs(&mut self, place: &Place) {
        if !self.exam_places.contains(place) {
            self.exam_places.push(place.clone());
        }
    }

    /// A grader who has edited the exam may mean the new one, or may have forgotten that the class had the old one.
    fn check_files_are_as_stored(&self, request: &Request, home: &Home) -> Result<()> {
        if request.puzzles.is_empty()
            && let Some(origin) = self.exam_origins.iter().find(|origin| origin.differs(home))
        {
            bail!(
                "{}: the exam differs from the puzzles that were graded; name the exam again to mark everybody by it, or move it away to go on with the stored puzzles",
                display_name(&home.path(&origin.place))
            );
        }
        if request.reader.options.goal.is_none()
            && let Some(origin) = &self.goal_origin
            && origin.differs(home)
        {
            bail!(
                "{}: the goal differs from the one that was graded; give --goal again to mark everybody by it, or move it away to go on with the stored goal",
                display_name(&home.path(&origin.place))
            );
        }
        Ok(())
    }

    /// For a grading of submissions. Only a command that has been typed again may stand for other files than it did.
    pub fn take_tools(&mut self, request: &Request) -> Result<()> {
        let present = tools_of(&self.command);
        if request.command.is_none()
            && let Some(word) = tools::changed_word(&self.tools, &present)
        {
            bail!(
                "the command's {word} is now {}, but the class was graded with {}; put that back, or give --command again to mark everybody anew",
                tools::in_words(word, &present),
                tools::in_words(word, &self.tools)
            );
        }
        self.tools = present;
        Ok(())
    }

    /// What one run of a search can earn.
    pub fn marks_per_run(&self, algo: Algo) -> f64 {
        self.searches.marks_of(algo) / self.puzzles.len() as f64
    }
}
