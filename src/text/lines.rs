//! From text to its lines without comments, and from lines to boards of rows.

use super::grid::{Spacing, cells_of};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Trimmed, and never empty.
    pub text: &'a str,
    pub blanks_before: usize,
}

/// As a line's `blanks_before`: it begins a board, whatever the spacing of the others.
pub const NEW_BOARD: usize = usize::MAX;

/// The rows of one board.
pub type Rows<'a> = Vec<&'a str>;

impl Line<'_> {
    /// Whether it has as many cells as another, give or take one, when both are cut as the other one would be.
    pub fn is_about_as_wide_as(&self, other: &Line) -> bool {
        let words = |line: &Line| cells_of(line.text, Spacing::Words).len();
        let characters = |line: &Line| line.text.chars().count();
        if words(other) > 1 {
            words(self).abs_diff(words(other)) <= 1
        } else {
            characters(self).abs_diff(characters(other)) <= 1
        }
    }
}

/// The lines of a text in which no `#` is a wall.
pub fn lines(source: &str) -> Vec<Line<'_>> {
    without_comments(&all_lines(source), &|_| false)
}

/// Every line that holds anything, but for Markdown's fences.
pub fn all_lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut blanks_before = 0;
    for line in source.split('\n') {
        let text = line.trim();
        // A spreadsheet saves an empty row as its separators alone.
        if text.bytes().all(|byte| b",; \t".contains(&byte)) {
            blanks_before += 1;
        } else if !text.starts_with("```") {
            lines.push(Line {
                text,
                blanks_before: std::mem::take(&mut blanks_before),
            });
        }
    }
    lines
}

/// `is_row` is asked about the index of each line that seems to hold a comment.
pub fn without_comments<'a>(lines: &[Line<'a>], is_row: &dyn Fn(usize) -> bool) -> Vec<Line<'a>> {
    cut_lines(lines, &|index| {
        let text = lines[index].text;
        let head = before_comment(text);
        if head.len() < text.len() && is_row(index) {
            text
        } else {
            head
        }
    })
}

/// A comment is `#`, a space, and then any text.
pub fn before_comment(line: &str) -> &str {
    let is_space = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
    let bytes = line.as_bytes();
    let starts_comment = |&at: &usize| {
        bytes[at] == b'#' && (at == 0 || is_space(bytes.get(at - 1))) && is_space(bytes.get(at + 1))
    };
    (0..bytes.len())
        .find(starts_comment)
        .map_or(line, |at| line[..at].trim_end())
}

/// For dialects without walls, where a `#` needs no space after it to start a comment. One that is
/// followed mostly by cells is left in, to be refused: it may be a slip in a row, or a spreadsheet's error.
pub fn without_hashes<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_words = |tail: &str| {
        let cells = tail
            .matches(|c: char| c.is_ascii_digit() || "<>^.,;".contains(c))
            .count();
        tail.len() < 4 || 2 * cells < tail.len()
    };
    cut_lines(lines, &|index| {
        let text = before_comment(lines[index].text);
        match text.split_once('#') {
            Some((before, tail)) if is_words(tail) && !is_numbering(before, tail) => before,
            _ => text,
        }
    })
}

/// Whether the text on the two sides of a `#` is like `Move #1: up`.
fn is_numbering(before: &str, after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < after.len()
        && !rest.is_empty()
        && before.trim_end().chars().all(char::is_alphabetic)
}

/// Keeps a part of each line, given its index. A line of which nothing is kept does not count as an empty line.
pub fn cut_lines<'a>(lines: &[Line<'a>], kept_part: &dyn Fn(usize) -> &'a str) -> Vec<Line<'a>> {
    let mut kept = Vec::with_capacity(lines.len());
    let mut blanks_before = 0;
    for (index, line) in lines.iter().enumerate() {
        blanks_before = line.blanks_before.saturating_add(blanks_before);
        let text = kept_part(index).trim_end();
        if text.bytes().any(|byte| !b",; \t".contains(&byte)) {
            kept.push(Line {
                text,
                blanks_before: std::mem::take(&mut blanks_before),
            });
        }
    }
    kept
}

/// Gives each row a line of its own. Rows end at `/`, and boards at `//`.
pub fn cut_at_slashes<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut rows = Vec::with_capacity(lines.len());
    let mut blanks_before = 0;
    for line in lines {
        blanks_before = line.blanks_before.max(blanks_before);
        for (index, board) in line.text.split("//").enumerate() {
            if index > 0 {
                blanks_before = NEW_BOARD;
            }
            for text in board
                .split('/')
                .map(str::trim)
                .filter(|text| !text.is_empty())
            {
                let blanks_before = std::mem::take(&mut blanks_before);
                rows.push(Line {
                    text,
                    blanks_before,
                });
            }
        }
    }
    rows
}

/// Boards end at an empty line. In a double-spaced file, one empty line is only the line spacing.
pub fn boards<'a>(lines: &[Line<'a>]) -> Vec<Rows<'a>> {
    let rows = cut_at_slashes(lines);
    let mut line_spacing = 0;
    if rows.len() > 2 {
        let blanks = rows[1..].iter().map(|row| row.blanks_before);
        line_spacing = blanks
            .min()
            .filter(|&blanks| blanks < NEW_BOARD)
            .unwrap_or(0);
    }
    let boards = rows.chunk_by(|_, next| next.blanks_before <= line_spacing);
    boards
        .map(|board| board.iter().map(|row| row.text).collect())
        .collect()
}

/// The rows of each state in a solution. States need no empty line between them, as their height is known.
pub fn states_of<T>(rows: &[T], height: usize) -> std::slice::Chunks<'_, T> {
    rows.chunks(if rows.len().is_multiple_of(height) {
        height
    } else {
        rows.len()
    })
}
