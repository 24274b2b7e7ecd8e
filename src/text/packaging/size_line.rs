//! A line that gives a board's size: `3`, `5 4` or `5x4`.

use crate::rules::Size;
use crate::text::lines::Line;
use crate::text::{Fault, Reading};

/// Reads some lines into a board and its size, given the size that they were said to have.
pub type Read<'r, 'a, T> = &'r dyn Fn(&[Line<'a>], Option<Size>) -> Reading<'a, (Size, T)>;

/// A first line that could be a size could also be a row. It is a size if the rest is a board of that size.
/// A line with one number may follow it, which counts the pieces.
pub fn read_below<'a, T>(lines: &[Line<'a>], read: Read<'_, 'a, T>) -> Reading<'a, T> {
    let as_rows = || read(lines, None).map(|(_, board)| board);
    let [first, next, ..] = lines else {
        return as_rows();
    };
    let Some(stated) = stated_size(first.text) else {
        return as_rows();
    };
    let has_count = lines.len() > 2 && next.text.len() <= 2 && next.text.parse::<u8>().is_ok();
    if has_count
        && let Ok((size, board)) = read(&lines[2..], Some(stated))
        && fits(stated, size)
    {
        return Ok(board);
    }
    let fault = match read(&lines[1..], Some(stated)) {
        Ok((size, board)) if fits(stated, size) => return Ok(board),
        Ok((size, _)) => Fault::at(
            first.text,
            format!(
                "the size is given as {}, but the board is {}",
                dimensions(stated),
                dimensions(size)
            ),
        ),
        Err(fault) => fault,
    };
    let could_be_row = first.looks_like_row_above(next);
    as_rows().map_err(|fault_as_row| if could_be_row { fault_as_row } else { fault })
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
