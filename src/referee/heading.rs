//! What the first lines of a solution show it to be, once any title is set aside.

use super::moves::asides::{self, Words};
use super::states::could_be_row;
use crate::family::{Problem, Subjects};
use crate::text::lines::Line;
use crate::text::{NO_SOLUTION, TITLE_LINES};

#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    States,
    Moves,
    NoSolution,
    /// A row of `hrd solve --format json`.
    JsonRow,
}

/// The kind of solution, and the index of its first line. The error is the index of a line that cannot be read.
pub fn find_body(
    problem: &Problem,
    subjects: &Subjects,
    lines: &[Line],
) -> Result<(Body, usize), usize> {
    for index in 0..lines.len().min(TITLE_LINES + 1) {
        let line = lines[index].text;
        match body_of(problem, subjects, &lines[index..]) {
            Some(body) => return Ok((body, index)),
            None if is_title(line, subjects) => {}
            None => return Err(index),
        }
    }
    // A solved start needs no moves.
    let has_only_totals = lines
        .iter()
        .all(|line| asides::is_total(line.text, subjects));
    if has_only_totals && problem.family.is_goal(&problem.start) {
        return Ok((Body::Moves, 0));
    }
    Err(0)
}

fn is_title(line: &str, subjects: &Subjects) -> bool {
    asides::kind_of_words(line, subjects) != Words::Unreadable
        || asides::is_total(line, subjects)
        || line.parse::<usize>().is_ok()
}

fn body_of(problem: &Problem, subjects: &Subjects, lines: &[Line]) -> Option<Body> {
    let first = lines[0].text;
    let begins_with_state = |lines: &[Line]| {
        let is_row = lines
            .first()
            .is_some_and(|line| could_be_row(problem, line.text));
        is_row && problem.family.begins_with_state(lines, &problem.start)
    };
    let has_moves_next = lines
        .get(1)
        .is_some_and(|next| begins_with_moves(next.text, subjects));
    let is_number = first.parse::<usize>().is_ok();
    if first
        .trim_end_matches(['.', '!'])
        .eq_ignore_ascii_case(NO_SOLUTION)
    {
        Some(Body::NoSolution)
    } else if first.starts_with("{\"") {
        Some(Body::JsonRow)
    } else if begins_with_state(lines) {
        Some(Body::States)
    } else if (is_number && begins_with_state(&lines[1..]))
        || (has_moves_next && asides::is_total(first, subjects))
    {
        None
    } else if begins_with_moves(first, subjects) || (is_number && lines.len() == 1) || first == "[]"
    {
        Some(Body::Moves)
    } else if has_moves_next {
        is_number.then_some(Body::Moves)
    } else {
        // The first state may be a broken one.
        could_be_row(problem, first).then_some(Body::States)
    }
}

/// A label or a number may stand before them.
fn begins_with_moves(line: &str, subjects: &Subjects) -> bool {
    let is_moves = |text: &str| {
        let Some(first) = asides::first_move(text, subjects) else {
            return text.trim() == "[]";
        };
        if first.has_action {
            return !asides::begins_with_unit(first.rest);
        }
        // A title may begin with a number, as `8-puzzle` does.
        let has_word_next = first
            .rest
            .trim_start_matches([' ', '-'])
            .starts_with(char::is_alphabetic);
        !has_word_next || asides::first_move(first.rest, subjects).is_some()
    };
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '(' || c == '[');
    if asides::is_total(line, subjects) && !(asides::is_label_of_moves(line) && line.contains(':'))
    {
        return false;
    }
    is_moves(line)
        || is_moves(unnumbered)
        || asides::after_label(line, subjects).is_some_and(is_moves)
}
