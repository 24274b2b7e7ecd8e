//! Telling the dialect from the content.

use crate::text::Dialect;
use crate::text::lines::Line;
use crate::tiles::notation::label_of;

pub fn dialect<'a>(lines: &[Line<'a>]) -> Dialect {
    // Only tiles may have a label above each board, and its letters are no evidence against them.
    let unlabelled = |line: &Line<'a>| Line {
        text: label_of(line.text).map_or(line.text, |(_, rest)| rest),
        ..*line
    };
    match by_characters(lines) {
        Dialect::Letters => {
            let rest: Vec<Line> = lines
                .iter()
                .map(unlabelled)
                .filter(|line| !line.text.is_empty())
                .collect();
            let has_numbers = rest
                .iter()
                .any(|line| line.text.contains(|c: char| c.is_ascii_digit()));
            if has_numbers && by_characters(&rest) == Dialect::Tiles {
                Dialect::Tiles
            } else {
                Dialect::Letters
            }
        }
        dialect => dialect,
    }
}

fn by_characters(lines: &[Line]) -> Dialect {
    let mut counts = [0usize; 256];
    // What follows a `#` may be a comment, so it is no evidence.
    let boards = lines
        .iter()
        .map(|line| line.text.split('#').next().unwrap_or(""));
    for byte in boards.clone().flat_map(str::bytes) {
        counts[usize::from(byte)] += 1;
    }
    let count = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|&byte| counts[usize::from(byte)])
            .sum::<usize>()
    };
    let digits = count(b"0123456789");
    let arrows = count(b"<>^");
    let letters = count(b"abcdefghijklmnopqrstuwxyzABCDEFGHIJKLMNOPQRSTUWXYZ");

    if lines.iter().all(|line| line.text.starts_with('|')) {
        Dialect::Hanoi
    } else if arrows > 0 {
        Dialect::Symbols
    } else if letters > digits
        || (digits == 0
            && lines
                .iter()
                .any(|line| line.text.contains(char::is_alphabetic)))
    {
        // With a stray digit among its letters it is still a letter grid, and will be refused as one.
        Dialect::Letters
    } else if digits == count(b"12") && (count(b"1") > 1 || count(b"2") > 1 || count(b".") > 1) {
        Dialect::Symbols
    } else if count(b"1") >= 3
        && count(b"[({") == 0
        && is_single_digits(boards, digits, count(b"1"))
    {
        Dialect::Digits
    } else {
        Dialect::Tiles
    }
}

/// Twenty digits with four `1`s, or so near it that an error should speak of that dialect.
fn is_single_digits<'a>(lines: impl Iterator<Item = &'a str>, digits: usize, ones: usize) -> bool {
    let numbers = lines
        .flat_map(|line| line.split(|c: char| !c.is_ascii_digit()))
        .filter(|number| !number.is_empty());
    let (count, pairs) = numbers.fold((0, 0), |(count, pairs), number| {
        (count + 1, pairs + usize::from(number.len() == 2))
    });
    (digits, ones) == (20, 4)
        || (digits >= 15 && pairs == 0 && digits != 9 * count && ones * 9 > digits)
}
