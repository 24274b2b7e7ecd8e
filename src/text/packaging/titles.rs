//! Titles: lines above a board that are no part of it.

use crate::text::Dialect;
use crate::text::grid::{Spacing, cells_of};
use crate::text::lines::Line;

/// How many of the lines below a title it is compared with.
const LINES_COMPARED: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Title {
    Certain,
    /// It could be a row of some marks, so it is a title only above a board whose alphabet is fixed.
    Doubtful,
    No,
}

/// A title is unlike the rows: fewer than half of its characters could be on the board. `dialect` is what the
/// lines below look like, and there must be some.
pub fn judge(line: &Line, below: &[Line], dialect: Dialect) -> Title {
    if line.text.ends_with(':') {
        return Title::Certain;
    }
    let rows = &below[..below.len().min(LINES_COMPARED)];
    let is_on_board =
        |c: &char| Dialect::Digits.has_symbol(*c) || rows.iter().any(|row| row.text.contains(*c));
    let characters = || line.text.chars().filter(|c| !c.is_whitespace());
    let is_unlike_rows = 2 * characters().filter(is_on_board).count() < characters().count();

    let could_be_exit_mark = characters().count() == 1;
    let could_be_strip_above_goal =
        matches!(below, [goal] if goal.text.chars().count() == line.text.chars().count());
    let could_be_board = line.looks_like_row_above(&below[0])
        || could_be_strip_above_goal
        || has_as_many_cells(line, &below[0])
        || could_be_exit_mark
        || line.text.contains(['/', '[', '{']);
    if is_unlike_rows && !could_be_board {
        Title::Certain
    } else if dialect.is_title(line.text) {
        Title::Doubtful
    } else {
        Title::No
    }
}

/// Whether a line stands directly above another, and separators cut both into the same number of cells.
pub fn has_as_many_cells(line: &Line, below: &Line) -> bool {
    let cells = |line: &Line| cells_of(line.text, Spacing::Words).len();
    below.blanks_before == 0 && cells(line) > 1 && cells(line) == cells(below)
}
