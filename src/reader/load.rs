//! From an argument to a puzzle, as the flags say it is to be read.

use super::lists;
use super::source::{self, Source};

use crate::blocks::{BlockRules, EXIT_GOAL};
use crate::cli::flags::PuzzleFlags;
use crate::family::{Problem, Variant};
use crate::reader::{self, Assumptions};
use crate::rules::Rules;
use crate::search::Limits;
use crate::system::console;
use crate::system::files::{self, MAX_PUZZLE_BYTES, display_name};
use crate::text::{self, Dialect, Located, printable};
use crate::tiles::StandardGoal;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;

/// What `--goal` gives, and what to call that in an error.
struct Goal {
    name: String,
    text: String,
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

impl PuzzleFlags {
    /// A puzzle to solve, which must have a goal.
    pub fn load(&self, source: &Source) -> Result<Problem> {
        self.read(source, false)
    }

    /// A board to move on, which need not have a goal.
    pub fn load_board(&self, source: &Source) -> Result<Problem> {
        self.read(source, self.goal.is_none())
    }

    /// That puzzle, or without one an example of each standard set of Hua Rong Dao pieces.
    pub fn load_or_standard(&self, argument: Option<&Path>) -> Result<Vec<Problem>> {
        if let Some(argument) = argument {
            let problem = self.load(&Source::of(argument))?;
            print_reading(&problem);
            return Ok(vec![problem]);
        }
        let goal = self.read_goal()?;
        let has_goal_grid = goal
            .as_ref()
            .is_some_and(|goal| !goal.text.eq_ignore_ascii_case(EXIT_GOAL));
        ensure!(
            !self.rush_hour
                && !has_goal_grid
                && self.target.is_none()
                && self.exit.is_none()
                && self.empty.is_none(),
            "--rush-hour, --target, --exit, --empty and a board after --goal need a puzzle"
        );
        let mut examples = Vec::new();
        for wide in 0..=5 {
            let rules = BlockRules::standard(wide, Default::default());
            let start = rules
                .goals(usize::MAX, Limits::default())?
                .unwrap_or_default()
                .get(0)
                .to_vec();
            let example = self.adjust(Problem::new(rules, start, Dialect::Symbols), goal.as_ref());
            examples.push(example.context("the standard boards")?);
        }
        Ok(examples)
    }

    /// The puzzle that a text holds, with no guess that it is a name or a file.
    pub fn read_text(&self, text: &str) -> Result<Problem> {
        let goal = self.read_goal()?;
        let problem = self.adjust(self.parse(text, "", goal.as_ref(), false)?, goal.as_ref())?;
        ensure!(problem.family.has_goal(), "it has no goal");
        Ok(problem)
    }

    fn read(&self, source: &Source, may_lack_goal: bool) -> Result<Problem> {
        match source {
            Source::File(path) => {
                self.read_file(path, &files::read(path, MAX_PUZZLE_BYTES)?, may_lack_goal)
            }
            Source::Read(path, bytes) => self.read_file(path, bytes, may_lack_goal),
            Source::Text(argument) => self.read_argument(argument, may_lack_goal),
        }
    }

    fn read_file(&self, path: &Path, bytes: &[u8], may_lack_goal: bool) -> Result<Problem> {
        let name = display_name(path);
        let text = text::decode(bytes);
        let goal = self.read_goal()?;
        let parsed = self.parse(&text, &name, goal.as_ref(), may_lack_goal);
        if !parsed
            .as_ref()
            .is_ok_and(|problem| problem.family.has_goal())
            && let Some(flags) = lists::advice_for_list(&text, &|line| self.read_text(line).is_ok())
        {
            bail!(
                "{name}: each of its lines is a puzzle; to solve them all, give it to `hrd solve` after {flags}"
            );
        }
        let problem = self.adjust(parsed?, goal.as_ref()).context(name.clone())?;
        ensure!(
            may_lack_goal || problem.family.has_goal(),
            "{name}: {NO_GOAL}"
        );
        Ok(problem)
    }

    fn read_argument(&self, argument: &str, may_lack_goal: bool) -> Result<Problem> {
        let name = || printable(argument).into_owned();
        let goal = self.read_goal()?;
        let goal = goal.as_ref();
        if let Some(problem) = reader::built_in(argument, self.assumptions(goal, false)) {
            ensure!(
                !self.rush_hour,
                "{}: --rush-hour is not for the built-in puzzles",
                name()
            );
            let problem = problem.map_err(|fault| located(fault, "<name>", goal))?;
            return self.adjust(problem, goal).with_context(name);
        }
        let reading = reader::read(argument, self.assumptions(goal, may_lack_goal));
        let is_a_puzzle = match &reading {
            Ok(problem) => problem.family.has_goal(),
            Err(fault) => fault.is_in_goal,
        };
        let parsed = reading.map_err(|fault| located(fault, "<inline>", goal));
        if source::has_extension(argument) || (!is_a_puzzle && source::looks_like_path(argument)) {
            let opened = files::open(argument.as_ref());
            ensure!(
                opened.is_ok() || argument.contains(['/', '.', '\\']),
                "{}: no such file or built-in puzzle; `hrd list` shows those",
                name()
            );
            opened?;
        }
        let problem = self.adjust(parsed?, goal).with_context(name)?;
        ensure!(
            may_lack_goal || problem.family.has_goal(),
            "{}: there is no such file, and {NO_GOAL}",
            name()
        );
        Ok(problem)
    }

    /// A name wins over a file, and a file over a board.
    fn read_goal(&self) -> Result<Option<Goal>> {
        let Some(argument) = &self.goal else {
            return Ok(None);
        };
        let is_a_name =
            argument.eq_ignore_ascii_case(EXIT_GOAL) || StandardGoal::named(argument).is_some();
        if is_a_name || !Path::new(argument).is_file() {
            return Ok(Some(Goal {
                name: "--goal".into(),
                text: argument.clone(),
            }));
        }
        let bytes = files::read(argument.as_ref(), MAX_PUZZLE_BYTES)?;
        Ok(Some(Goal {
            name: printable(argument).into_owned(),
            text: text::decode(&bytes).into_owned(),
        }))
    }

    fn assumptions<'a>(&'a self, goal: Option<&'a Goal>, may_lack_goal: bool) -> Assumptions<'a> {
        let goal_grid = goal
            .map(|goal| goal.text.as_str())
            .filter(|text| !text.eq_ignore_ascii_case(EXIT_GOAL));
        Assumptions {
            dialect: self.input_format,
            is_rush_hour: self.rush_hour,
            target: self.target.as_deref(),
            exit: self.exit,
            empty: self.empty.as_deref(),
            goal: goal_grid,
            may_lack_goal,
        }
    }

    fn parse(
        &self,
        text: &str,
        name: &str,
        goal: Option<&Goal>,
        may_lack_goal: bool,
    ) -> Result<Problem> {
        reader::read(text, self.assumptions(goal, may_lack_goal))
            .map_err(|fault| located(fault, name, goal))
    }

    /// Applies the flags that change the rules.
    fn adjust(&self, mut problem: Problem, goal: Option<&Goal>) -> Result<Problem> {
        let variant = Variant {
            metric: self.metric.unwrap_or_default(),
            goal: goal.map(|goal| (goal.name.as_str(), goal.text.as_str())),
            empty: self.empty.as_deref(),
            wraps: self.wrap || self.free_shifts,
            free_shifts: self.free_shifts,
        };
        problem.family.adjust(&variant)?;
        if goal.is_some() {
            problem.assumed_goal = None;
        }
        if self.metric.is_none()
            && let Some(metric) = problem.family.customary_metric()
        {
            problem.notes.push(format!(
                "each step counts as a move here; --metric {} counts as the cards do",
                metric.name()
            ));
        }
        Ok(problem)
    }
}

const NO_GOAL: &str = "this grid has no goal; add --target and --exit, or an empty line and a grid with the pieces that matter";

fn located(fault: Located, name: &str, goal: Option<&Goal>) -> anyhow::Error {
    match goal {
        Some(goal) if fault.is_in_goal => anyhow!("{}:{fault}", goal.name),
        _ => anyhow!("{name}:{fault}"),
    }
}
