//! The texts of a puzzle and of its goal in plain characters, and the way back from a fault to what was typed.

use crate::family::ReadOptions;
use crate::text::packaging::spaces;
use crate::text::{Fault, Located, Reading, tidy};
use crate::tiles::StandardGoal;
use std::borrow::Cow;

/// No puzzle needs more, even with its frame, its goal and its comments. The stages hold lists of rows and cells
/// that are many times the text's size, so a longer text is refused before them.
const MOST_ROWS: usize = 1000;
const MOST_CHARACTERS: usize = 100_000;

pub struct Prepared<'t> {
    typed: &'t str,
    pub source: Cow<'t, str>,
}

pub struct Texts<'t> {
    pub puzzle: Prepared<'t>,
    /// That of `--goal`, unless it is the name of one.
    pub goal: Option<Prepared<'t>>,
}

pub fn is_name_of_goal(goal: &str) -> bool {
    goal.eq_ignore_ascii_case(crate::family::EXIT_GOAL) || StandardGoal::named(goal).is_some()
}

impl<'t> Texts<'t> {
    pub fn new(text: &'t str, options: &'t ReadOptions) -> Result<Self, Located> {
        let puzzle = Prepared::new(text, options)?;
        let goal = options
            .goal
            .as_deref()
            .filter(|goal| !is_name_of_goal(goal));
        let goal = goal
            .map(|goal| Prepared::new(goal, options))
            .transpose()
            .map_err(Located::in_goal)?;
        Ok(Texts { puzzle, goal })
    }

    pub fn locate(&self, fault: Fault) -> Located {
        match &self.goal {
            Some(goal) if fault.lies_in(&goal.source) => goal.locate(fault).in_goal(),
            _ => self.puzzle.locate(fault),
        }
    }
}

impl<'t> Prepared<'t> {
    fn new(typed: &'t str, options: &ReadOptions) -> Result<Self, Located> {
        let mut source = tidy(typed)?;
        check_could_be_puzzle(&source).map_err(|fault| fault.locate(&source))?;
        if options.empty.as_deref() == Some(" ") {
            source = spaces::fill_spaces(&source).into();
        }
        Ok(Prepared { typed, source })
    }

    /// Marks that were filled in for empty cells make a line longer, so a fault at its end can lie beyond the typed line.
    fn locate(&self, fault: Fault) -> Located {
        let mut fault = fault.locate(&self.source);
        let typed = tidy(self.typed).unwrap_or_default();
        let line = typed.split('\n').nth(fault.line - 1).unwrap_or_default();
        fault.column = fault.column.min(line.chars().count() + 1);
        fault
    }
}

fn check_could_be_puzzle(source: &str) -> Reading<'_, ()> {
    if source.starts_with(r"{\rtf") {
        return Err(
            Fault::at(source, "this is rich text; save the file as plain text")
                .hint("in TextEdit, choose Format, Make Plain Text"),
        );
    }
    let mut characters = 0;
    let rows = source
        .split(['\n', '/'])
        .map(str::trim)
        .filter(|row| !row.is_empty());
    for (index, row) in rows.enumerate() {
        characters += row.len();
        if index == MOST_ROWS || characters > MOST_CHARACTERS {
            let cause = format!(
                "this is longer than any puzzle, which has at most {MOST_ROWS} rows and {MOST_CHARACTERS} characters with its comments"
            );
            return Err(Fault::at(row, cause).hint("`hrd check` reads solutions"));
        }
    }
    Ok(())
}
