//! Labels: the words above a board, such as `Start`, `Goal state:` or `% Goal`.

use crate::text::lines::{Line, NEW_BOARD};

const START_WORDS: [&str; 3] = ["start", "initial", "初始"];
const GOAL_WORDS: [&str; 4] = ["goal", "target", "final", "目标"];

/// Which lines of bare words are labels.
#[derive(Clone, Copy, PartialEq)]
pub enum BareWords {
    /// Among numbers, all are.
    All,
    /// Among letters, only those that name a start or a goal.
    Usual,
}

pub struct Unlabelled<'a> {
    pub lines: Vec<Line<'a>>,
    pub is_goal_first: bool,
}

/// A label ends the board before it, as an empty line does.
pub fn strip<'a>(lines: &[Line<'a>], bare_words: BareWords) -> Unlabelled<'a> {
    let mut kept = Vec::new();
    let mut is_goal_first = false;
    let mut is_after_label = false;
    for (index, line) in lines.iter().enumerate() {
        let mut text = line.text;
        if let Some((label, rest)) = label_of(line, lines.get(index + 1), bare_words) {
            if kept.is_empty() {
                is_goal_first = begins_with_one_of(label, &GOAL_WORDS);
            }
            is_after_label = true;
            text = rest;
        }
        if text.is_empty() {
            continue;
        }
        let blanks_before = if std::mem::take(&mut is_after_label) {
            NEW_BOARD
        } else {
            line.blanks_before
        };
        kept.push(Line {
            text,
            blanks_before,
            ..*line
        });
    }
    if kept.is_empty() {
        kept = lines.to_vec();
    }
    Unlabelled {
        lines: kept,
        is_goal_first,
    }
}

/// Whether a line names a start or a goal.
pub fn is_label(line: &Line) -> bool {
    label_of(line, None, BareWords::Usual).is_some()
}

/// The label that begins a line, and what follows it.
fn label_of<'a>(
    line: &Line<'a>,
    next: Option<&Line>,
    bare_words: BareWords,
) -> Option<(&'a str, &'a str)> {
    if let Some(words) = line.text.strip_prefix('%') {
        let words = words.trim_start_matches(['%', ' ']);
        let count_words = |line: &Line| line.text.split_whitespace().count();
        let could_be_row = next.is_none_or(|next| {
            line.looks_like_row_above(next) || count_words(line) == count_words(next)
        });
        let has_a_word = words
            .split(' ')
            .any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2);
        let is_label = is_usual(words.trim_end_matches(':'))
            || (has_a_word && line.text.contains(' ') && !could_be_row);
        return is_label.then_some((words, ""));
    }
    let (label, rest) = line.text.split_once(':').unwrap_or((line.text, ""));
    // An `x` may be a tile puzzle's blank.
    let is_words = label.chars().all(|c| c.is_alphabetic() || c == ' ')
        && label.chars().filter(|c| !"xX ".contains(*c)).count() > 1;
    let is_label = is_words && (bare_words == BareWords::All || is_usual(label));
    is_label.then(|| (label, rest.trim_start()))
}

/// Such as `Goal` or `initial state`.
fn is_usual(label: &str) -> bool {
    const NOUNS: [&str; 6] = ["", "state", "board", "position", "grid", "状态"];
    let label = label.to_lowercase();
    let mut nouns = START_WORDS
        .iter()
        .chain(&GOAL_WORDS)
        .filter_map(|word| label.strip_prefix(word));
    nouns.any(|noun| NOUNS.contains(&noun.trim()))
}

fn begins_with_one_of(label: &str, words: &[&str]) -> bool {
    words
        .iter()
        .any(|word| label.to_lowercase().starts_with(word))
}
