//! The words round a solution that are no part of it: labels, totals and titles. None of them may hold a move.

use super::parser::{Parser, Stop};
use super::questions::Answers;
use super::scanner::{Scanner, is_among};
use crate::family::{Action, Subjects};

const COUNT_WORDS: [&str; 3] = ["move", "moves", "steps"];
const TOTAL_WORDS: [&str; 19] = [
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
/// What a title may number without that being a tile.
const NUMBERED_THINGS: [&str; 7] = [
    "puzzle", "case", "level", "problem", "test", "board", "solution",
];
/// A longer line is none of these.
const LONGEST_ASIDE: usize = 300;
/// A lone word that is no longer than this may be a mistyped move.
const LONGEST_MOVE_WORD: usize = 5;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether a move with a direction or with pegs begins at any word.
pub fn holds_move(text: &str, subjects: &Subjects) -> bool {
    let separators = text.match_indices([' ', '\t', '[', '(', ':', ',']);
    let mut starts = [0].into_iter().chain(separators.map(|(at, _)| at + 1));
    starts.any(|at| match first_move(&text[at..], subjects) {
        Some(found) => found.has_action && !is_chance_move(found.text.trim(), subjects),
        None => false,
    })
}

/// Totals are full of what would do as a move: two digits as two pegs, the `s` of seconds as south, or the word `in` as
/// piece `i` going north.
fn is_chance_move(written: &str, subjects: &Subjects) -> bool {
    let first_word = Scanner(written).letters();
    match subjects {
        Subjects::Disks => {
            written.is_ascii() && !written.contains(|c: char| c.is_alphabetic() || c == '>')
        }
        Subjects::Tiles => written == "s" || written.ends_with(" s"),
        Subjects::Pieces(names) => {
            let is_english =
                first_word.len() > 1 && first_word.bytes().all(|byte| byte.is_ascii_lowercase());
            is_english
                && !written.contains(char::is_uppercase)
                && !words(written).any(|word| names.iter().any(|name| name == word))
        }
    }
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
    let word = Scanner(text.trim_ascii_start()).letters();
    is_among(word, &COUNT_WORDS[1..]) || is_among(word, &TOTAL_WORDS)
}

/// Such as `Nodes expanded: 57` or `Solved in 2 moves`.
pub fn is_total(text: &str, subjects: &Subjects) -> bool {
    text.len() <= LONGEST_ASIDE
        && has_digit(text)
        && words(text).any(|word| is_among(word, &COUNT_WORDS[1..]) || is_among(word, &TOTAL_WORDS))
        && !holds_move(text, subjects)
        && after_label(text, subjects).is_none_or(|rest| !is_list_of_numbers(rest))
}

fn is_list_of_numbers(text: &str) -> bool {
    let is_of_list = |c: char| c.is_ascii_digit() || " \t,;[]()".contains(c);
    text.chars().all(is_of_list) && text.trim().contains([' ', '[', '('])
}

/// What follows a label such as `Solution:` or `path =`.
pub fn after_label<'a>(text: &'a str, subjects: &Subjects) -> Option<&'a str> {
    let head = text.bytes().take(LONGEST_ASIDE);
    let end = head.take_while(|byte| !b":=".contains(byte)).count();
    let (label, rest) = text.split_at_checked(end)?;
    let rest = rest.strip_prefix([':', '='])?;
    let has_word = words(label).any(|word| word.len() > 1);
    (has_word && !holds_move(label, subjects)).then_some(rest)
}

/// Whether a label says no more than `Moves:`, so that one number after it may be the count or the only move.
pub fn is_label_of_moves(text: &str) -> bool {
    words(text).all(|word| is_among(word, &COUNT_WORDS))
}

/// Whether a line is words that can be no move, however badly typed.
pub fn is_prose(text: &str, subjects: &Subjects) -> bool {
    if text.len() > LONGEST_ASIDE || holds_move(text, subjects) {
        return false;
    }
    let letters: usize = words(text).map(|word| word.chars().count()).sum();
    let characters = text.chars().filter(|c| !c.is_whitespace()).count();
    let is_known =
        words(text).any(|word| is_among(word, &NUMBERED_THINGS) || is_among(word, &TOTAL_WORDS));
    let is_short = characters <= LONGEST_MOVE_WORD && text.is_ascii();
    let is_rule = text.len() > 2 && text.chars().all(|c| "-=_*~".contains(c));
    let has_stray_direction = words(text).any(|word| {
        let mut word = Scanner(word);
        word.0.len() > 1 && word.direction().is_some() && word.0.is_empty()
    });
    let is_words = 2 * letters > characters && !is_short && !has_stray_direction;
    is_rule
        || (is_known && !has_stray_direction)
        || (letters > 1 && text.ends_with(':'))
        || is_words
}

/// Whether some prose has a number that nothing in it accounts for.
pub fn has_stray_number(text: &str) -> bool {
    let is_known = |word| {
        is_among(word, &NUMBERED_THINGS)
            || is_among(word, &TOTAL_WORDS)
            || is_among(word, &COUNT_WORDS[1..])
    };
    has_digit(text) && !text.ends_with(':') && !words(text).any(is_known)
}
