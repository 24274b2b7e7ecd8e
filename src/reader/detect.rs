//! Telling the dialect from the content.

use crate::text::Dialect;
use crate::text::lines::Line;

/// A puzzle in digits has twenty, of which four are the 2x2's `1`s. With a slip it may have fewer.
const COURSE_DIGITS: usize = 20;
const COURSE_ONES: usize = 4;
const FEWEST_DIGITS: usize = 15;
const FEWEST_ONES: usize = 3;
/// An 8-puzzle can be written as one run of nine digits, of which one is a `1`.
const EIGHT_PUZZLE_DIGITS: usize = 9;

pub fn dialect(lines: &[Line]) -> Dialect {
    // What follows a `#` may be a comment, so it is no evidence.
    let boards: Vec<&str> = lines
        .iter()
        .map(|line| line.text.split('#').next().unwrap_or(""))
        .collect();
    let mut counts = [0usize; 256];
    for byte in boards.iter().flat_map(|board| board.bytes()) {
        counts[usize::from(byte)] += 1;
    }
    let count = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|&byte| counts[usize::from(byte)])
            .sum::<usize>()
    };
    let digits = count(b"0123456789");
    // A `v` is one of the course's symbols.
    let letters = count(b"abcdefghijklmnopqrstuwxyzABCDEFGHIJKLMNOPQRSTUWXYZ");
    let has_any_letter = || {
        lines
            .iter()
            .any(|line| line.text.contains(char::is_alphabetic))
    };
    let repeats_a_symbol = count(b"1") > 1 || count(b"2") > 1 || count(b".") > 1;

    if lines.iter().all(|line| line.text.starts_with('|')) {
        Dialect::Hanoi
    } else if count(b"<>^") > 0 {
        Dialect::Symbols
    } else if letters > digits || (digits == 0 && has_any_letter()) {
        // With a stray digit among its letters it is still a letter grid, and will be refused as one.
        Dialect::Letters
    } else if digits == count(b"12") && repeats_a_symbol {
        Dialect::Symbols
    } else if count(b"[({") == 0 && is_single_digits(&boards, digits, count(b"1")) {
        Dialect::Digits
    } else {
        Dialect::Tiles
    }
}

/// Twenty digits with four `1`s, or so near it that an error should speak of that dialect.
fn is_single_digits(boards: &[&str], digits: usize, ones: usize) -> bool {
    if digits == COURSE_DIGITS && ones == COURSE_ONES {
        return true;
    }
    let numbers: Vec<&str> = boards
        .iter()
        .flat_map(|line| line.split(|c: char| !c.is_ascii_digit()))
        .filter(|number| !number.is_empty())
        .collect();
    let has_two_digit_tile = numbers.iter().any(|number| number.len() == 2);
    let could_be_eight_puzzles =
        digits == EIGHT_PUZZLE_DIGITS * numbers.len() || ones * EIGHT_PUZZLE_DIGITS <= digits;
    digits >= FEWEST_DIGITS && ones >= FEWEST_ONES && !has_two_digit_tile && !could_be_eight_puzzles
}
