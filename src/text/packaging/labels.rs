//! Labels: the words above or before a board, such as `Start`, `Goal state:`, `% Goal` or `start =`.

use super::code;
use crate::text::lines::{Line, NEW_BOARD};

const START_WORDS: [&str; 11] = [
    "start", "init", "begin", "source", "current", "before", "input", "from", "初始", "开始",
    "起始",
];
const GOAL_WORDS: [&str; 15] = [
    "goal",
    "target",
    "final",
    "end",
    "finish",
    "solved",
    "solution",
    "desired",
    "destination",
    "after",
    "output",
    "result",
    "wanted",
    "目标",
    "结束",
];
/// What may follow one of those in a label that has no colon to show what it is.
const ENDINGS: [&str; 8] = [
    "", "ial", "ing", "state", "board", "position", "grid", "状态",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    Goal,
}

/// Takes the labels off, and returns them too. A label ends the board before it, as an empty line does.
pub fn strip<'a>(lines: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<&'a str>) {
    let mut kept = Vec::with_capacity(lines.len());
    let mut labels = Vec::new();
    let mut is_after_label = false;
    for (index, &line) in lines.iter().enumerate() {
        let mut line = line;
        if let Some((label, rest)) = label_of(&line, lines.get(index + 1)) {
            labels.push(label);
            line.text = rest.trim_start();
            is_after_label = true;
        }
        if line.text.is_empty() {
            continue;
        }
        if std::mem::take(&mut is_after_label) {
            line.blanks_before = NEW_BOARD;
        }
        kept.push(line);
    }
    (kept, labels)
}

/// The label that begins a line, and what follows it.
pub fn label_of<'a>(line: &Line<'a>, next: Option<&Line>) -> Option<(&'a str, &'a str)> {
    let text = line.text;
    if text.chars().filter(|c| c.is_alphabetic()).count() < 2 && !text.contains('=') {
        return None;
    }
    if let Some(found) = code::assignment(text) {
        return Some(found);
    }
    let is_as_wide_as_next = next.is_some_and(|next| line.is_about_as_wide_as(next));
    let words = text.trim_start_matches(['%', '#', ' ']);
    // Three letters such as `end` may well be three pieces.
    let could_be_row = is_as_wide_as_next
        && text.chars().count() <= 3
        && next.is_some_and(|next| !next.text.contains(' '));
    if is_usual(words.trim_end_matches(':')) && !(could_be_row && text.is_ascii()) {
        return Some((words, ""));
    }
    if text.starts_with("% ") && !is_as_wide_as_next && !text.contains(" .") {
        return Some((words, ""));
    }
    let (label, rest) = text.split_once([':', '='])?;
    let has_cells = is_as_wide_as_next && label.contains(['.', '#']);
    let is_heading = text.ends_with(':') && !text.starts_with('#') && !has_cells;
    if is_heading {
        return Some((text, ""));
    }
    is_usual(label.trim_end()).then_some((label, rest))
}

/// In lower case, with a space between the words of a name such as `theGoal`.
pub fn in_plain_words(label: &str) -> String {
    let mut words = String::new();
    let mut previous = ' ';
    for c in label.trim().chars() {
        if previous.is_lowercase() && c.is_uppercase() {
            words.push(' ');
        }
        words.extend(c.to_lowercase());
        previous = c;
    }
    words.replace('_', " ")
}

/// Such as `Goal`, `initial state` or `theGoal`.
pub fn is_usual(label: &str) -> bool {
    let words = in_plain_words(label);
    let label = words.trim_start_matches("the ").trim_start_matches("my ");
    let mut rests = START_WORDS
        .iter()
        .chain(&GOAL_WORDS)
        .filter_map(|word| label.strip_prefix(word));
    rests.any(|rest| rest.split(' ').all(|part| ENDINGS.contains(&part)))
}

/// `None` if its words tell neither, or both.
pub fn role_of(label: &str) -> Option<Role> {
    let label = in_plain_words(label);
    let has_one_of = |known: &[&str]| {
        let mut words = label.split(|c: char| !c.is_alphabetic());
        words.any(|word| known.iter().any(|known| word.starts_with(known)))
    };
    match (has_one_of(&START_WORDS), has_one_of(&GOAL_WORDS)) {
        (true, false) => Some(Role::Start),
        (false, true) => Some(Role::Goal),
        (true, true) | (false, false) => None,
    }
}
