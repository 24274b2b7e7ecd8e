//! A mark that stands outside the grid, in line with the exit: an arrow, or a letter that no piece has.

use super::exit_sign::{ExitSign, from_column};
use crate::rules::Direction;
use crate::text::grid::{Spacing, cells_of, usual_length};
use crate::text::lines::Line;
use crate::text::offset;

const ARROW_HEADS: [char; 8] = ['<', '>', '←', '→', '↑', '↓', '⇐', '⇒'];
/// With fewer rows than this, nothing tells which is the odd one.
const FEWEST_ROWS: usize = 3;

/// Takes such a mark off the rows, if just one reading of them has one. `lines` tell how they were indented.
pub fn take<'a>(rows: &mut Vec<&'a str>, spacing: Spacing, lines: &[Line]) -> Option<ExitSign<'a>> {
    let cells: Vec<Vec<&str>> = rows.iter().map(|row| cells_of(row, spacing)).collect();
    let width = usual_length(&cells);
    let odd_rows: Vec<usize> = (0..rows.len())
        .filter(|&row| cells[row].len() != width)
        .collect();
    let [odd] = odd_rows[..] else { return None };
    if rows.len() < FEWEST_ROWS || width < 2 {
        return None;
    }
    let is_sign = |extra: &[&str]| {
        let text = extra.concat();
        let text = text.trim();
        let words = text.trim_matches(|c: char| ARROW_HEADS.contains(&c) || "-= ".contains(c));
        let is_arrow =
            words.eq_ignore_ascii_case("exit") || (words.is_empty() && text.contains(ARROW_HEADS));
        let is_unused_letter = text.chars().all(char::is_alphabetic)
            && cells.iter().flatten().filter(|&&cell| cell == text).count() == 1;
        is_arrow || is_unused_letter || (text == "^" && extra.len() == cells[odd].len())
    };
    let row = rows[odd];
    let indent = |row: &str| {
        lines
            .iter()
            .find(|line| line.text.as_ptr() == row.as_ptr())
            .map_or(0, |line| line.indent)
    };

    if let Some(extra) = cells[odd].len().checked_sub(width) {
        let is_right = is_sign(&cells[odd][width..]);
        let is_left = is_sign(&cells[odd][..extra]);
        let (side, rest) = match (is_left, is_right) {
            (false, true) => (
                Direction::Right,
                row[..offset(row, cells[odd][width])].trim_end(),
            ),
            (true, false) => (Direction::Left, &row[offset(row, cells[odd][extra])..]),
            _ => return None,
        };
        rows[odd] = rest;
        return Some(ExitSign {
            side,
            in_line_with: rest,
            width: None,
        });
    }
    if !is_sign(&cells[odd]) {
        return None;
    }
    let (side, beside) = if odd == 0 {
        (Direction::Up, rows[1])
    } else if odd + 1 == rows.len() {
        (Direction::Down, rows[odd - 1])
    } else {
        return None;
    };
    let column = indent(row)
        .checked_sub(indent(beside))
        .filter(|&column| column < beside.chars().count())?;
    rows.remove(odd);
    Some(ExitSign {
        side,
        in_line_with: from_column(beside, column),
        width: None,
    })
}
