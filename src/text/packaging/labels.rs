//! Labels: the words above or before a board, such as `Start`, `Goal state:`, `% Goal` or `start =`.

use super::code;
use crate::text::lines::{Line, NEW_BOARD};
use crate::text::{Fault, Reading};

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
enum Role {
    Start,
    Goal,
}

pub struct Labels<'a> {
    /// Each is of the board that follows it.
    pub above: Vec<&'a str>,
    /// Each is of the board whose row it follows.
    pub beside: Vec<&'a str>,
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

/// The comments that stand after a row and say what its board is, as in `[[1, 2], [3, 0]]  # goal`.
pub fn beside_rows<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    let mut labels = Vec::new();
    for line in lines {
        let text = line.text.trim_end_matches(['*', '/', ' ', ':']);
        if let Some((row, comment)) = text.rsplit_once(['#', '/', '*'])
            && row.contains(|c: char| !"#/* ".contains(c))
            && comment.starts_with(' ')
            && is_usual(comment)
        {
            labels.push(comment.trim_start());
        }
    }
    labels
}

/// In lower case, with a space between the words of a name such as `theGoal`.
fn in_plain_words(label: &str) -> String {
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
fn role_of(label: &str) -> Option<Role> {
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

/// Whether the first of two boards is the goal. Each is given by a place in its first row.
pub fn is_goal_first<'a>(labels: &Labels<'a>, first: &str, second: &str) -> Reading<'a, bool> {
    let before = |labels: &[&str], board: &str| {
        labels.partition_point(|label| label.as_ptr() < board.as_ptr())
    };
    let Labels { above, beside } = labels;
    let (beside_first, beside_second) = beside.split_at(before(beside, second));
    let above_first = &above[..before(above, first)];
    let above_second = &above[above_first.len()..before(above, second)];
    let of_first = above_first.last().or(beside_first.first());
    let of_second = above_second.last().or(beside_second.first());
    let sure_role = |label: &&str| {
        if is_usual(label.trim_end_matches([':', ' '])) {
            role_of(label)
        } else {
            None
        }
    };
    let Some(place) = of_second else {
        // Words above both boards may be a title, such as `The final level:`.
        return Ok(of_first.and_then(sure_role) == Some(Role::Goal));
    };
    match (of_first.and_then(sure_role), sure_role(place)) {
        (Some(Role::Start) | None, Some(Role::Goal)) | (Some(Role::Start), None) => {
            return Ok(false);
        }
        (Some(Role::Goal) | None, Some(Role::Start)) | (Some(Role::Goal), None) => return Ok(true),
        _ => {}
    }
    // One word in a longer label, as in `Not solved:`, is too little to turn the boards round.
    match (of_first.and_then(|label| role_of(label)), role_of(place)) {
        (Some(Role::Start) | None, Some(Role::Goal)) | (Some(Role::Start), None) => Ok(false),
        (Some(Role::Goal), Some(Role::Start)) => Ok(true),
        _ => Err(
            Fault::at(place, "the labels do not tell which board is the goal")
                .hint("write Start: and Goal:"),
        ),
    }
}
