//! Lines that hold a board among other fields, and the advice for a list that was given as one puzzle.

use std::ops::RangeInclusive;

/// An index or a known length may stand on either side of a board, in up to this many fields.
const MOST_OTHER_FIELDS: usize = 2;

/// The fields of a line that are its board, counted from 1.
#[derive(Clone, PartialEq)]
pub struct Fields(RangeInclusive<usize>);

fn fields_of(line: &str) -> Vec<&str> {
    line.split([' ', '\t', ',', ';'])
        .filter(|field| !field.is_empty())
        .collect()
}

impl Fields {
    pub fn parse(text: &str) -> Result<Fields, &'static str> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.parse(), last.parse()) {
            (Ok(first), Ok(last)) if 1 <= first && first <= last => Ok(Fields(first..=last)),
            _ => Err("expected a field's number from 1, or a range such as 2-17"),
        }
    }

    /// `None` if the line has too few fields.
    pub fn of(&self, line: &str) -> Option<String> {
        let fields = fields_of(line);
        let board = fields.get(self.0.start() - 1..*self.0.end())?;
        Some(
            board
                .iter()
                .map(|field| field.trim_matches('"'))
                .collect::<Vec<_>>()
                .join(" "),
        )
    }
}

impl std::fmt::Display for Fields {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.0.start() == self.0.end() {
            write!(f, "--fields {}", self.0.start())
        } else {
            write!(f, "--fields {}-{}", self.0.start(), self.0.end())
        }
    }
}

/// The one choice of fields, short of them all, that makes each of some lines a puzzle.
pub fn fields_that_hold_boards(lines: &[&str], is_puzzle: &dyn Fn(&str) -> bool) -> Option<Fields> {
    let count = fields_of(lines.first()?).len();
    let mut choices = Vec::new();
    for first in 1..=count.min(1 + MOST_OTHER_FIELDS) {
        for last in count.saturating_sub(MOST_OTHER_FIELDS).max(first)..=count {
            let fields = Fields(first..=last);
            if (first, last) != (1, count)
                && lines
                    .iter()
                    .all(|line| fields.of(line).is_some_and(|board| is_puzzle(&board)))
            {
                choices.push(fields);
            }
        }
    }
    if choices.len() == 1 {
        choices.pop()
    } else {
        None
    }
}

/// The flags that read a text as the list that it seems to be.
pub fn advice_for_list(text: &str, is_puzzle: &dyn Fn(&str) -> bool) -> Option<String> {
    /// Enough to know it by. No line of a list is long.
    const LINES_TRIED: usize = 3;
    const FEWEST_FLAT_TILES: usize = 9;
    const LONGEST_LINE: usize = 1000;
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("# "));
    let lines: Vec<&str> = lines.take(LINES_TRIED).collect();
    // A short line of numbers is a row of one board, even if it would do as a 2x2 board of its own.
    let could_be_row = |line: &&str| {
        !line.contains('/')
            && (2..FEWEST_FLAT_TILES).contains(&fields_of(line).len())
            && fields_of(line).iter().all(|field| field.len() <= 2)
    };
    if lines.len() < 2
        || lines.iter().all(could_be_row)
        || lines.iter().any(|line| line.len() > LONGEST_LINE)
    {
        return None;
    }
    if lines.iter().all(|line| is_puzzle(line)) {
        return Some("--list".into());
    }
    fields_that_hold_boards(&lines, is_puzzle).map(|fields| format!("--list, and {fields}"))
}
