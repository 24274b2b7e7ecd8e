//! From an argument or a file to a puzzle, as the user's options say that it is to be read.

use super::dialects::{self, Assumptions};
use super::lists;
use super::options::ReadOptions;
use super::source::{self, Source};
use crate::blocks::BlockRules;
use crate::family::{Problem, Variant};
use crate::rules::Rules;
use crate::search::Limits;
use crate::system::files::display_name;
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use crate::text::{self, Dialect, Located, printable};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;

const NO_GOAL: &str = "this grid has no goal; add --target and --exit, or an empty line and a grid with the pieces that matter";

#[derive(Clone, Default)]
pub struct Reader {
    pub options: ReadOptions,
    pub inputs: Inputs,
}

/// Whether the verb has any use for a board without a goal.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Required,
    Optional,
}

impl Reader {
    /// A puzzle to solve, which must have a goal.
    pub fn puzzle(&self, source: &Source) -> Result<Problem> {
        self.read(source, Goal::Required)
    }

    /// A board to move on, which need not have a goal.
    pub fn board(&self, source: &Source) -> Result<Problem> {
        if self.options.goal.is_some() {
            return self.puzzle(source);
        }
        self.read(source, Goal::Optional)
    }

    /// That puzzle, or without one an example of each standard set of Hua Rong Dao pieces.
    pub fn puzzle_or_standard_boards(&self, argument: Option<&Path>) -> Result<Vec<Problem>> {
        if let Some(argument) = argument {
            return Ok(vec![self.puzzle(&Source::of(argument))?]);
        }
        let options = &self.options;
        let has_own_marks =
            options.target.is_some() || options.empty.is_some() || options.pieces.is_some();
        let has_own_rules =
            options.rush_hour || options.exit.is_some() || options.goal_board().is_some();
        ensure!(
            !(has_own_marks || has_own_rules),
            "--rush-hour, --target, --exit, --empty, --pieces and a board after --goal need a puzzle"
        );
        let mut examples = Vec::new();
        for wide in 0..=5 {
            let rules = BlockRules::standard(wide, Default::default());
            let goals = rules
                .goals(usize::MAX, Limits::default())?
                .unwrap_or_default();
            let example = Problem::new(rules, goals.get(0).to_vec(), Dialect::Symbols);
            examples.push(self.with_rules(example).context("the standard boards")?);
        }
        Ok(examples)
    }

    /// The puzzle that a text holds, with no guess that it is a name or a file.
    pub fn text(&self, text: &str) -> Result<Problem> {
        let problem = self
            .parse(text, Goal::Required)
            .map_err(|fault| self.located(fault, ""))?;
        let problem = self.with_rules(problem)?;
        ensure!(problem.family.has_goal(), "it has no goal");
        Ok(problem)
    }

    fn read(&self, source: &Source, goal: Goal) -> Result<Problem> {
        match source {
            Source::File(path) => self.file(path, &self.inputs.read(path, MAX_PUZZLE_BYTES)?, goal),
            Source::Read(path, bytes) => self.file(path, bytes, goal),
            Source::Text(name) if dialects::is_built_in(name) => self.built_in(name),
            Source::Text(board) => self.inline_board(board, goal),
        }
    }

    fn file(&self, path: &Path, bytes: &[u8], goal: Goal) -> Result<Problem> {
        let name = display_name(path);
        let text = text::decode(bytes);
        let parsed = self.parse(&text, goal);
        let is_one_puzzle = parsed
            .as_ref()
            .is_ok_and(|problem| problem.family.has_goal());
        if !is_one_puzzle
            && let Some(flags) = lists::advice_for_list(&text, &|line| self.text(line).is_ok())
        {
            bail!(
                "{name}: each of its lines is a puzzle; to solve them all, give it to `hrd solve` after {flags}"
            );
        }
        let problem = parsed.map_err(|fault| self.located(fault, &name))?;
        let problem = self.with_rules(problem).context(name.clone())?;
        ensure!(
            goal == Goal::Optional || problem.family.has_goal(),
            "{name}: {NO_GOAL}"
        );
        Ok(problem)
    }

    fn built_in(&self, name: &str) -> Result<Problem> {
        ensure!(
            !self.options.rush_hour,
            "{name}: --rush-hour is not for the built-in puzzles"
        );
        let parsed = dialects::built_in(name, self.assumptions(Goal::Required))
            .expect("the name is built in");
        let problem = parsed.map_err(|fault| self.located(fault, "<name>"))?;
        self.with_rules(problem).with_context(|| name.to_owned())
    }

    /// An argument that names no file and no built-in puzzle. It is a board, or else a mistyped name.
    fn inline_board(&self, argument: &str, goal: Goal) -> Result<Problem> {
        let name = || printable(argument).into_owned();
        let parsed = self.parse(argument, goal);
        let is_surely_a_board = match &parsed {
            Ok(problem) => problem.family.has_goal(),
            Err(fault) => fault.is_in_goal || fault.is_about_a_board,
        };
        if source::has_extension(argument)
            || (!is_surely_a_board && source::looks_like_path(argument))
        {
            self.check_file_exists(argument)?;
        }
        let problem = parsed.map_err(|fault| self.located(fault, "<inline>"))?;
        let problem = self.with_rules(problem).with_context(name)?;
        ensure!(
            goal == Goal::Optional || problem.family.has_goal(),
            "{}: there is no such file, and {NO_GOAL}",
            name()
        );
        Ok(problem)
    }

    /// Gives the system's reason for a path that cannot be opened. A bare word may have been meant as a name.
    fn check_file_exists(&self, argument: &str) -> Result<()> {
        let Err(error) = self.inputs.open(argument.as_ref(), MAX_PUZZLE_BYTES) else {
            return Ok(());
        };
        if argument.contains(['/', '.', '\\']) {
            return Err(error);
        }
        bail!(
            "{}: no such file or built-in puzzle; `hrd list` shows those",
            printable(argument)
        )
    }

    fn assumptions(&self, goal: Goal) -> Assumptions<'_> {
        let options = &self.options;
        Assumptions {
            dialect: options.input_format,
            rush_hour: options.says_rush_hour(),
            pieces: options.pieces,
            alike: options.alike,
            columns: options.columns,
            is_of_old_grading: options.is_of_old_grading,
            target: options.target.as_deref(),
            exit: options.exit,
            empty: options.empty.as_deref(),
            goal: options.goal_board(),
            may_lack_goal: goal == Goal::Optional,
        }
    }

    fn parse(&self, text: &str, goal: Goal) -> Result<Problem, Located> {
        dialects::read(text, self.assumptions(goal))
    }

    /// Applies the options that change the rules.
    fn with_rules(&self, mut problem: Problem) -> Result<Problem> {
        let options = &self.options;
        let variant = Variant {
            metric: options.metric.unwrap_or_default(),
            goal: options
                .goal
                .as_deref()
                .map(|text| (options.goal_name(), text)),
            empty: options.empty.as_deref(),
            wraps: options.wrap || options.free_shifts,
            free_shifts: options.free_shifts,
        };
        problem.family.adjust(&variant)?;
        if options.goal.is_some() {
            problem.assumed_goal = None;
        }
        if options.metric.is_none()
            && let Some(metric) = problem.family.customary_metric()
        {
            problem.notes.push(format!(
                "each step counts as a move here; --metric {} counts as the cards do",
                metric.name()
            ));
        }
        Ok(problem)
    }

    fn located(&self, fault: Located, name: &str) -> anyhow::Error {
        let name = if fault.is_in_goal {
            self.options.goal_name()
        } else {
            name
        };
        anyhow!("{name}:{fault}")
    }
}
