//! Telling a file with a slip in it from one in a format that we do not know.

use crate::text::lines::{self, Line, has_spaces_only_between_walls};
use crate::text::{Dialect, Fault};

/// Whether enough of the text is in a dialect for that dialect's complaint to help.
pub fn fits(dialect: Dialect, lines: &[Line]) -> bool {
    let is_row = |row: &&&str| {
        let cells = || row.chars().filter(|c| !" \t,;".contains(*c));
        let quarters =
            4 * cells().filter(|&c| dialect.has_symbol(c)).count() / cells().count().max(1);
        match dialect {
            Dialect::Symbols => quarters >= 2,
            Dialect::Letters => {
                row.is_ascii() && quarters >= 3 && has_spaces_only_between_walls(row)
            }
            _ => quarters >= 3,
        }
    };
    let rows = lines::boards(lines).concat();
    // No board is one long word.
    let is_code = matches!(rows[..], [only] if only.len() > 10 && only.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    !is_code && 2 * rows.iter().filter(is_row).count() >= rows.len()
}

/// Whether most rows are of one width, as those of a grid are.
pub fn is_a_grid(lines: &[Line]) -> bool {
    let width = |row: &&str| match row.split_whitespace().count() {
        1 => row.chars().count(),
        words => words,
    };
    let widths: Vec<usize> = lines::boards(lines)
        .concat()
        .iter()
        .take(64)
        .map(width)
        .collect();
    let alike = |width: &usize| widths.iter().filter(|other| *other == width).count();
    widths
        .iter()
        .any(|width| alike(width) >= 3 && 2 * alike(width) > widths.len())
}

pub fn unknown_format(place: &str) -> Fault<'_> {
    Fault::at(place, "this is not a known format").hint(
        "a board is rows with a mark for each piece, such as ABBC/ABBC/DEEF/DGHF/I..J or 1 2 3/4 0 6/7 5 8",
    )
}
