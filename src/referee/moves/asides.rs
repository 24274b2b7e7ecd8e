//! The words round a solution that are no part of it: labels, totals and titles. None of them may hold a move.

use super::parser::{Parser, Stop, WORDS_OF_MOVES};
use super::questions::Answers;
use super::scanner::{Scanner, is_among};
use crate::family::{Action, Subjects};

/// What a solution's length is counted in.
pub const COUNT_WORDS: [&str; 2] = ["moves", "steps"];
/// What else a program may measure.
const MEASURES: [&str; 19] = [
    "total",
    "number",
    "cost",
    "length",
    "depth",
    "done",
    "solved",
    "time",
    "runtime",
    "seconds",
    "ms",
    "nodes",
    "states",
    "expanded",
    "explored",
    "visited",
    "generated",
    "memory",
    "usage",
];
/// The other words of a total that has no label.
const LINKING_WORDS: [&str; 20] = [
    "move", "step", "s", "in", "of", "is", "was", "the", "and", "with", "after", "solution",
    "path", "puzzle", "goal", "found", "reached", "taken", "optimal", "elapsed",
];
/// A short word that is none of these may be a mistyped move.
const LAST_WORDS: [&str; 3] = ["done", "end", "goal"];
const LONGEST_MOVE_WORD: usize = 5;
/// A longer line is no aside.
const LONGEST_ASIDE: usize = 300;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn is_measure(word: &str) -> bool {
    is_among(word, &COUNT_WORDS) || is_among(word, &MEASURES)
}

/// Whether a move with a direction or with pegs begins at any word. Digits alone are too common to count as pegs, and
/// so are small letters that run together, as in `in` for piece `i` going north.
fn holds_move(text: &str, subjects: &Subjects) -> bool {
    let separators = text.match_indices([' ', '\t', '[', '(', ':', ',']);
    let mut starts = [0].into_iter().chain(separators.map(|(at, _)| at + 1));
    let is_telling = |written: &str| {
        let has_sign =
            written.contains(|c: char| c.is_uppercase() || !c.is_ascii() || "+>".contains(c));
        has_sign || has_direction_word(written) || words(written).any(|word| word == "to")
    };
    starts.any(|at| {
        first_move(&text[at..], subjects)
            .is_some_and(|found| found.has_action && is_telling(found.text))
    })
}

fn has_direction_word(text: &str) -> bool {
    words(text).any(|word| Scanner(word).direction_word().is_some())
}

pub struct FirstMove<'a> {
    /// With any fillers before it.
    pub text: &'a str,
    pub rest: &'a str,
    /// Whether it says where anything goes. A tile's number alone does not.
    pub has_action: bool,
}

/// The move that a text begins with, given the usual answer to every question.
pub fn first_move<'a>(text: &'a str, subjects: &Subjects) -> Option<FirstMove<'a>> {
    let mut answers = Answers::default();
    loop {
        let mut parser = Parser {
            text: Scanner(text),
            subjects,
            answers: &answers,
        };
        if !parser.skip_to_move() {
            return None;
        }
        match parser.written_move() {
            Ok(written) => {
                let rest = parser.text.0;
                return Some(FirstMove {
                    text: &text[..text.len() - rest.len()],
                    rest,
                    has_action: written.action != Action::Unsaid,
                });
            }
            Err(Stop::Asks(question)) => answers.add(question, false),
            Err(Stop::NoMove) => return None,
        }
    }
}

/// Whether a text begins with a word of totals, so that a number before it is no move.
pub fn begins_with_unit(text: &str) -> bool {
    is_measure(Scanner(text.trim_ascii_start()).letters())
}

/// It is a label of a measure with its value, as in `Nodes left: 57`, or has only the words of totals, as in `Solved in
/// 2 moves`. That of `--format words` goes on with a sentence.
pub fn is_total(text: &str, subjects: &Subjects) -> bool {
    if text.len() > LONGEST_ASIDE || !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    if let Some((label, value)) = text.split_once([':', '=']) {
        let is_labelled =
            words(label).any(is_measure) && !label.contains(|c: char| c.is_ascii_digit());
        if is_labelled {
            return !holds_move(value, subjects) && !begins_with_list(value);
        }
    }
    let sentence = match text.split_once(". A step ") {
        Some((total, _)) => total,
        None => text,
    };
    let is_known = |word: &str| is_measure(word) || is_among(word, &LINKING_WORDS);
    words(sentence).any(is_measure) && words(sentence).all(is_known) && !begins_with_list(sentence)
}

/// Whether a text begins with a bracket, or with two numbers.
fn begins_with_list(text: &str) -> bool {
    let mut text = Scanner(text.trim_ascii_start());
    if text.number().is_none() {
        return text.0.starts_with('[');
    }
    let rest = text.0.trim_start_matches([' ', '\t', ',', ';', '>', '-']);
    let is_thousands =
        text.0.starts_with(',') && rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
    !is_thousands && rest.starts_with(|c: char| c.is_ascii_digit())
}

/// What follows a label such as `Solution:` or `path =`. One such as `Piece Z:` is a part of its move.
pub fn after_label<'a>(text: &'a str, subjects: &Subjects) -> Option<&'a str> {
    let head = text.bytes().take(LONGEST_ASIDE);
    let end = head.take_while(|byte| !b":=".contains(byte)).count();
    let (label, rest) = text.split_at_checked(end)?;
    let rest = rest.strip_prefix([':', '='])?;
    let has_word = words(label).any(|word| word.len() > 1);
    let may_name_piece = words(label).count() > 1
        && begins_as_move(label)
        && words(label).any(|word| word.len() == 1);
    (has_word && !may_name_piece && !holds_move(label, subjects)).then_some(rest)
}

fn begins_as_move(text: &str) -> bool {
    words(text)
        .next()
        .is_some_and(|word| is_among(word, &WORDS_OF_MOVES))
}

/// Whether a label says no more than `Moves:`, so that one number after it may be the count or the only move.
pub fn is_label_of_moves(text: &str) -> bool {
    words(text).all(|word| is_among(word, &COUNT_WORDS))
}

/// What a line is that cannot be read as moves or as a total.
#[derive(Clone, Copy, PartialEq)]
pub enum Words {
    /// It can be no move, however badly typed.
    Prose,
    /// It has a number or a direction, so it may be a move in a form that we do not know.
    Doubtful,
    /// It holds a move, or is too like one to be passed over.
    Unreadable,
}

pub fn kind_of_words(text: &str, subjects: &Subjects) -> Words {
    if text.len() > LONGEST_ASIDE || holds_move(text, subjects) {
        return Words::Unreadable;
    }
    let letters: usize = words(text).map(|word| word.chars().count()).sum();
    let is_rule = text.len() > 2 && text.chars().all(|c| "-=_*~".contains(c));
    let is_label = letters > 1 && text.ends_with(':');
    if is_rule || is_label || is_among(text.trim_end_matches(['.', '!']), &LAST_WORDS) {
        return Words::Prose;
    }
    let is_mostly_letters = 2 * letters > text.chars().filter(|c| !c.is_whitespace()).count();
    let is_short_word = text.len() <= LONGEST_MOVE_WORD && !text.contains(' ');
    if !is_mostly_letters || is_short_word || begins_as_move(text) {
        Words::Unreadable
    } else if text.contains(|c: char| c.is_ascii_digit()) || has_direction_word(text) {
        Words::Doubtful
    } else {
        Words::Prose
    }
}
