//! A line that gives a board's size: `3`, `5 4` or `5x4`.

use super::brackets;
use crate::rules::Size;
use crate::text::lines::{self, Line};
use crate::text::{Fault, Reading};

#[derive(Clone, Copy)]
pub struct SizeLine<'a> {
    text: &'a str,
    /// Some give the rows first, and some the columns.
    pub size: Size,
}

/// Takes a size line off the front, and any line after it that counts the pieces. A first line such as `3 2` could
/// also be a row. It is one if it is as wide as the next, unless a board of that very size follows it.
pub fn split<'l, 'a>(lines: &'l [Line<'a>]) -> (Option<SizeLine<'a>>, &'l [Line<'a>]) {
    let [first, next, ..] = lines else {
        return (None, lines);
    };
    let Some(size) = stated_size(first.text) else {
        return (None, lines);
    };
    let size_line = Some(SizeLine {
        text: first.text,
        size,
    });
    let has_count = lines.len() > 2 && next.text.len() <= 2 && next.text.parse::<u8>().is_ok();
    // A mark outside the grid, which shows the exit, is one cell more than the size says.
    let is_board = |lines: &[Line]| {
        has_size(lines, size) || (lines.len() == size.rows && lines[0].text.len() > next.text.len())
    };
    if has_count && !has_size(&lines[1..], size) && is_board(&lines[2..]) {
        return (size_line, &lines[2..]);
    }
    let words = |line: &Line| brackets::words([line.text]).len();
    let could_be_row = next.blanks_before == 0
        && words(first) == words(next)
        && !first.text.contains(['x', 'X', '×']);
    let is_row = could_be_row
        && (has_each_tile_once(lines)
            || (first.looks_like_row_above(next) && !has_size(&lines[1..], size)));
    if is_row {
        (None, lines)
    } else {
        (size_line, &lines[1..])
    }
}

fn first_board<'a>(lines: &[Line<'a>]) -> Vec<&'a str> {
    brackets::words(lines::boards(lines).into_iter().next().unwrap_or_default())
}

fn has_size(lines: &[Line], size: Size) -> bool {
    let words = first_board(lines);
    words.len() == size.cells()
        || words.iter().map(|word| word.chars().count()).sum::<usize>() == size.cells()
}

/// Whether the first board holds the numbers from 1 up and one thing more, or holds all those twice.
fn has_each_tile_once(lines: &[Line]) -> bool {
    let words = first_board(lines);
    let has_each = |words: &[&str]| {
        (1..words.len()).all(|tile| words.iter().any(|word| word.parse() == Ok(tile)))
    };
    has_each(&words) || (has_each(&words[..words.len() / 2]) && has_each(&words[words.len() / 2..]))
}

impl<'a> SizeLine<'a> {
    /// Refuses a board of another size.
    pub fn check(&self, size: Size) -> Reading<'a, ()> {
        if fits(self.size, size) {
            return Ok(());
        }
        let cause = format!(
            "the size is given as {}, but the board is {}",
            dimensions(self.size),
            dimensions(size)
        );
        Err(Fault::at(self.text, cause))
    }

    /// For a board on one line, which has only this to tell its width.
    pub fn check_certain(&self) -> Reading<'a, ()> {
        let Size { rows, columns } = self.size;
        if rows == columns {
            return Ok(());
        }
        Err(Fault::two_readings(
            self.text,
            &format!("{rows} rows of {columns}"),
            &format!("{columns} rows of {rows}"),
            format!("add --columns {columns} or --columns {rows}"),
        ))
    }
}

/// The lines of some states, less the line that gives the size above each, if each has one.
pub fn strip_from_states<'a>(lines: &[Line<'a>], size: Size) -> Vec<Line<'a>> {
    // On a board two wide a row may look like a size, but then no empty line is where it should be.
    let has_size_line = |state: &[Line]| {
        state.len() > size.rows
            && stated_size(state[0].text).is_some_and(|stated| fits(stated, size))
            && state[2..]
                .iter()
                .all(|row| row.blanks_before == state[size.rows].blanks_before)
    };
    if size.rows == 1 || !lines.chunks(size.rows + 1).all(has_size_line) {
        return lines.to_vec();
    }
    let rows = lines.chunks(size.rows + 1).flat_map(|state| &state[1..]);
    rows.map(|&line| Line {
        blanks_before: 0,
        ..line
    })
    .collect()
}

pub fn dimensions(size: Size) -> String {
    format!("{}x{}", size.rows, size.columns)
}

/// Some give the width first.
fn fits(stated: Size, size: Size) -> bool {
    stated == size || (stated.columns, stated.rows) == (size.rows, size.columns)
}

fn stated_size(line: &str) -> Option<Size> {
    // An `x` of a size stands between two numbers. At an end of the line it is a mark.
    if line.starts_with(['x', 'X'])
        || line.ends_with(['x', 'X'])
        || line.to_lowercase().contains("xx")
    {
        return None;
    }
    let mut sides = Vec::new();
    for word in line
        .split([' ', '\t', ',', ';', 'x', 'X', '×'])
        .filter(|word| !word.is_empty())
    {
        sides.push(
            word.parse()
                .ok()
                .filter(|&side: &usize| side >= 2 && word.len() <= 2)?,
        );
    }
    match sides[..] {
        [side] => Some(Size {
            rows: side,
            columns: side,
        }),
        [rows, columns] => Some(Size { rows, columns }),
        _ => None,
    }
}
