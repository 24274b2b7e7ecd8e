//! What shows the way out of a board.

use crate::rules::Direction;

/// A gap in a frame, or a mark outside the grid: it shows the way out.
#[derive(Clone, Copy)]
pub struct ExitSign<'a> {
    pub side: Direction,
    /// A place in the grid's text that is in line with it.
    pub in_line_with: &'a str,
    /// How many rows or columns it is wide, where the text shows that exactly.
    pub width: Option<usize>,
}

/// What is left of a row from so many characters on, or its last character.
pub fn from_column(row: &str, column: usize) -> &str {
    let last_or_wanted = row.char_indices().take(column + 1).last();
    &row[last_or_wanted.map_or(0, |(at, _)| at)..]
}
