//! The settings in which a plan differs from the stored one.

use super::plan::Plan;
use super::puzzles::{Puzzle, are_same_puzzles};
use super::tools;
use crate::system::files::listed;
use crate::system::program::typed;
use crate::text::counted;
use std::path::PathBuf;

const NOT_GIVEN: &str = "not given";

#[derive(Default)]
pub struct Changes {
    list: Vec<Change>,
    pub has_new_command: bool,
}

struct Change {
    setting: String,
    old: String,
    new: String,
}

impl Changes {
    pub fn between(old: &Plan, new: &Plan) -> Changes {
        let mut changes = Vec::new();
        if !are_same_puzzles(&old.puzzles, &new.puzzles) {
            changes.push(Change {
                setting: "the puzzles".into(),
                old: puzzles_in_words(&old.puzzles, &new.puzzles),
                new: puzzles_in_words(&new.puzzles, &old.puzzles),
            });
        }
        for ((setting, old), (_, new)) in settings(old).into_iter().zip(settings(new)) {
            if old != new {
                changes.push(Change {
                    setting: setting.into(),
                    old: old.unwrap_or(NOT_GIVEN.into()),
                    new: new.unwrap_or(NOT_GIVEN.into()),
                });
            }
        }
        if old.command == new.command
            && let Some(word) = tools::changed_word(&old.tools, &new.tools)
        {
            changes.push(Change {
                setting: format!("the command's {word}"),
                old: tools::in_words(word, &old.tools),
                new: tools::in_words(word, &new.tools),
            });
        }
        Changes {
            list: changes,
            has_new_command: old.command != new.command,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// As in "--marks and --time-limit".
    pub fn names(&self) -> String {
        let names: Vec<&str> = self
            .list
            .iter()
            .map(|change| change.setting.as_str())
            .collect();
        names.join(" and ")
    }

    /// An indented line for each, with a line's end before it.
    pub fn old_and_new(&self) -> String {
        let mut text = String::new();
        for Change { setting, old, new } in &self.list {
            text += &format!("\n  {setting}: before, {old}; now, {new}");
        }
        text
    }
}

/// Each flag that the marks depend on, with its value if it has one. Different values have different texts.
fn settings(plan: &Plan) -> Vec<(&'static str, Option<String>)> {
    let algos: Vec<&str> = plan
        .searches
        .algos()
        .iter()
        .map(|algo| algo.name())
        .collect();
    let seconds = format!("{} s", plan.time_limit.as_secs_f64());
    let allowed: Vec<String> = plan.allowed.iter().map(|place| place.text()).collect();
    let mut settings = vec![
        ("--command", Some(typed(plan.command.words()))),
        ("--algo", Some(algos.join(","))),
        ("--marks", Some(plan.searches.marks_in_words())),
        ("--time-limit", Some(seconds)),
        ("--student-memory", plan.student_memory.map(size_in_words)),
        ("--student-user", plan.student_user.clone()),
        ("--unconfined", plan.is_unconfined.then(|| "given".into())),
        (
            "--allow-read",
            (!allowed.is_empty()).then(|| allowed.join(", ")),
        ),
    ];
    for (flag, words) in plan.reading.each() {
        let value = match &words[..] {
            [] => None,
            [_flag] => Some("given".into()),
            [.., value] => Some(value.clone()),
        };
        settings.push((flag, value));
    }
    settings
}

fn size_in_words(bytes: usize) -> String {
    const MEBIBYTE: usize = 1 << 20;
    if bytes.is_multiple_of(MEBIBYTE) {
        format!("{}M", bytes / MEBIBYTE)
    } else {
        counted(bytes, "byte")
    }
}

/// How many there are, and which of them the others lack.
fn puzzles_in_words(puzzles: &[Puzzle], others: &[Puzzle]) -> String {
    let mut own: Vec<PathBuf> = Vec::new();
    for puzzle in puzzles {
        if others.iter().all(|other| other.text != puzzle.text) {
            own.push(puzzle.name.clone().into());
        }
    }
    let count = counted(puzzles.len(), "puzzle");
    if own.is_empty() {
        count
    } else {
        format!("{count}, with {}", listed(&own))
    }
}
