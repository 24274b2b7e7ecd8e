//! What shows the way out of a board.

use crate::rules::Direction;

#[derive(Clone, Copy)]
pub struct ExitSign<'a> {
    pub side: Direction,
    /// The part of the grid's text that is in line with it. At the left or the right, that of its first row.
    pub in_line_with: &'a str,
    /// How many rows it spans, if it is at the left or the right.
    pub rows: usize,
    /// Whether it is a mark beside the grid, which could also be a slip. Otherwise it is a gap in a frame.
    pub is_a_mark: bool,
}
