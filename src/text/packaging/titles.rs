//! Titles: lines above a board that are no part of it.

use super::brackets::OPENING;
use super::frame;
use super::labels::{is_usual, label_of};
use crate::text::lines::Line;

/// The most lines that may stand above a board as its title.
pub const TITLE_LINES: usize = 8;
/// How many of the lines below a title it is compared with.
const LINES_COMPARED: usize = 64;
/// The course's symbols and the tiles' are those of any board, so that a mistyped row cannot pass for a title.
const USUAL_CELLS: &str = "0123456789<>^vV.";

/// Whether a title is marked as one, by a final colon, or by an empty line or the top of a frame below it.
pub fn is_marked(title: &Line, below: &[Line]) -> bool {
    let line_spacing = below.get(1).map_or(0, |second| second.blanks_before);
    // A row of a table stands above a rule too.
    let is_above_frame = frame::has_corners(below[0].text)
        && !below[0].text.contains('.')
        && !title.text.starts_with(frame::BARS);
    title.text.ends_with(':') || is_above_frame || below[0].blanks_before > line_spacing
}

/// Whether a line is unlike the rows below it, so that it may be set aside.
pub fn could_be_title(line: &Line, below: &[Line]) -> bool {
    let rows = &below[..below.len().min(LINES_COMPARED)];
    let characters = || line.text.chars().filter(|c| !c.is_whitespace());
    let is_like_a_row = line.is_about_as_wide_as(&rows[0]) && line.text.contains(['.', '#', '_']);
    let is_labelled_board = label_of(line, None)
        .is_some_and(|(label, rest)| is_usual(label) && rest.starts_with(OPENING));
    if is_like_a_row || is_labelled_board {
        return false;
    }
    let is_cell =
        |c: &char| USUAL_CELLS.contains(*c) || rows.iter().any(|row| row.text.contains(*c));
    let is_mostly_cells = 2 * characters().filter(is_cell).count() >= characters().count();
    let has_words = line
        .text
        .split(' ')
        .any(|word| word.len() > 3 && word.chars().all(char::is_alphabetic));
    !is_mostly_cells
        || (has_words && (is_marked(line, below) || !line.is_about_as_wide_as(&rows[0])))
}
