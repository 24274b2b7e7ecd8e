//! From an argument or a file to a puzzle, as the user's options say that it is to be read.

use super::candidates::read;
use super::source::{self, Source};
use super::texts::is_name_of_goal;
use super::{lists, named};
use crate::blocks::BlockRules;
use crate::family::{Plain, Problem, ReadOptions};
use crate::rules::Rules;
use crate::search::Limits;
use crate::system::files::display_name;
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use crate::text::{self, Dialect, Located, printable};
use anyhow::{Result, anyhow, bail, ensure};
use std::path::Path;

#[derive(Clone, Default)]
pub struct Reader {
    pub options: ReadOptions,
    pub inputs: Inputs,
}

impl Reader {
    /// A goal that names a file is replaced by that file's text. The name of a goal wins over a file.
    pub fn new(mut options: ReadOptions, inputs: Inputs) -> Result<Reader> {
        if let Some(argument) = &options.goal
            && !is_name_of_goal(argument)
            && Path::new(argument).is_file()
        {
            let bytes = inputs.read(argument.as_ref(), MAX_PUZZLE_BYTES)?;
            options.goal_file = Some(printable(argument).into_owned());
            options.goal = Some(text::decode(&bytes).into_owned());
        }
        Ok(Reader { options, inputs })
    }

    /// A puzzle to solve, which must have a goal.
    pub fn puzzle(&self, source: &Source) -> Result<Problem> {
        match source {
            Source::File(path) => self.file(path, &self.inputs.read(path, MAX_PUZZLE_BYTES)?),
            Source::Read(path, bytes) => self.file(path, bytes),
            Source::Text(name) if named::is_built_in(name) => self.built_in(name),
            Source::Text(board) => self.inline_board(board),
        }
    }

    /// A board to move on, which need not have a goal.
    pub fn board(&self, source: &Source) -> Result<Problem> {
        let mut reader = self.clone();
        reader.options.may_lack_goal = self.options.goal.is_none();
        reader.puzzle(source)
    }

    /// That puzzle, or without one an example of each standard set of Hua Rong Dao pieces.
    pub fn puzzle_or_standard_boards(&self, argument: Option<&Path>) -> Result<Vec<Problem>> {
        if let Some(argument) = argument {
            return Ok(vec![self.puzzle(&Source::of(argument))?]);
        }
        let options = &self.options;
        let has_own_marks = options.flag_for_blocks().is_some() || options.empty.is_some();
        let has_own_goal = options.goal.is_some() && !options.has_exit_goal();
        ensure!(
            !(has_own_marks || has_own_goal || options.wrap || options.free_shifts),
            "of the flags for reading, only --metric is for the standard boards; the others need a puzzle"
        );
        let mut examples = Vec::new();
        for wide in 0..=5 {
            let rules = BlockRules::standard(wide, options.metric.unwrap_or_default());
            let goals = rules
                .goals(usize::MAX, Limits::default())?
                .unwrap_or_default();
            examples.push(Problem::new(rules, goals.get(0).to_vec(), Dialect::Symbols));
        }
        Ok(examples)
    }

    /// The puzzle that a text holds, with no guess that it is a name or a file.
    pub fn text(&self, text: &str) -> Result<Problem> {
        read(text, &self.options).map_err(|fault| self.located(fault, ""))
    }

    pub fn plain(plain: &Plain) -> Result<Problem> {
        read(&plain.boards, &plain.options).map_err(|fault| anyhow!("{fault}"))
    }

    fn file(&self, path: &Path, bytes: &[u8]) -> Result<Problem> {
        let name = display_name(path);
        let text = text::decode(bytes);
        let fault = match read(&text, &self.options) {
            Ok(problem) if problem.family.has_goal() => return Ok(problem),
            parsed => parsed,
        };
        if let Some(flags) = lists::advice_for_list(&text, &|line| {
            self.text(line)
                .is_ok_and(|problem| problem.family.has_goal())
        }) {
            bail!(
                "{name}: each of its lines is a puzzle; to solve them all, give it to `hrd solve` after {flags}"
            );
        }
        fault.map_err(|fault| self.located(fault, &name))
    }

    fn built_in(&self, name: &str) -> Result<Problem> {
        ensure!(
            !self.options.rush_hour,
            "{name}: --rush-hour is not for the built-in puzzles"
        );
        let text =
            named::text_of(name).map_err(|fault| anyhow!("<name>:{}", fault.locate(name)))?;
        let options = ReadOptions {
            input_format: None,
            may_lack_goal: false,
            ..self.options.clone()
        };
        read(&text, &options).map_err(|fault| self.located(fault, name))
    }

    /// An argument that names no file and no built-in puzzle. It is a board, or else a mistyped name.
    fn inline_board(&self, argument: &str) -> Result<Problem> {
        let parsed = read(argument, &self.options);
        let has_width = self.options.columns.is_some();
        let has_rows_of_blocks = self.options.flag_for_blocks().is_some()
            && argument.trim_start_matches(['.', '/']).contains("./");
        let is_surely_a_board = match &parsed {
            Ok(problem) => problem.family.has_goal(),
            Err(fault) => fault.is_about_a_board || fault.is_in_goal,
        };
        let is_surely_a_file = source::has_extension(argument)
            && !(is_surely_a_board && (has_width || argument.contains('/')));
        if is_surely_a_file
            || (!is_surely_a_board
                && !has_width
                && !has_rows_of_blocks
                && source::looks_like_path(argument))
        {
            self.check_file_exists(
                argument,
                "no such file or built-in puzzle; `hrd list` shows those",
            )?;
        }
        parsed.map_err(|fault| self.located(fault, "<inline>"))
    }

    /// Gives the system's reason for a path that cannot be opened. A bare word may have been meant as a name.
    fn check_file_exists(&self, argument: &str, if_a_word: &str) -> Result<()> {
        let Err(error) = self.inputs.open(argument.as_ref(), MAX_PUZZLE_BYTES) else {
            return Ok(());
        };
        if argument.contains(['/', '.', '\\']) {
            return Err(error);
        }
        bail!("{}: {if_a_word}", printable(argument))
    }

    fn located(&self, fault: Located, name: &str) -> anyhow::Error {
        if !fault.is_in_goal {
            return anyhow!("{name}:{fault}");
        }
        if let Some(file) = &self.options.goal_file {
            return anyhow!("{file}:{fault}");
        }
        let goal = self.options.goal.as_deref().unwrap_or_default();
        let is_word = |part: &str| part.len() > 2 && part.chars().all(|c| c.is_ascii_lowercase());
        if (source::has_extension(goal)
            || goal.split('/').all(is_word)
            || (goal.contains('/') && source::looks_like_path(goal) && !goal.contains(' ')))
            && let Err(error) = self.check_file_exists(
                goal,
                "no such file; a goal is last, first, snail, exit or a board",
            )
        {
            return error.context("--goal");
        }
        anyhow!("--goal:{fault}")
    }
}
