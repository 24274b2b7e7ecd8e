//! The first stage: from text to its lines without comments, and from lines to boards of rows.

use super::grid::{Spacing, cells_of};
use super::offset;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Trimmed, and never empty.
    pub text: &'a str,
    pub blanks_before: usize,
    /// The characters that were trimmed off its front.
    pub indent: usize,
}

/// As a line's `blanks_before`: it begins a board, whatever the spacing of the others.
pub const NEW_BOARD: usize = usize::MAX;

/// The rows of one board.
pub type Rows<'a> = Vec<&'a str>;

impl Line<'_> {
    /// Whether it is as wide as the row right below it, so that it had better be treated as a row.
    pub fn looks_like_row_above(&self, next: &Line) -> bool {
        let width = |line: &Line| line.text.chars().filter(|c| !c.is_whitespace()).count();
        next.blanks_before == 0 && width(self) == width(next)
    }
}

/// A comment is `#`, a space, then text. Any other `#` may be a wall. Markdown's fences are skipped.
pub fn lines(source: &str) -> Vec<Line<'_>> {
    lines_keeping(source, &|_| false)
}

/// The same, but a line that `is_row` accepts holds no comment.
pub fn lines_keeping<'a>(source: &'a str, is_row: &dyn Fn(&str) -> bool) -> Vec<Line<'a>> {
    let untrimmed: Vec<&str> = source
        .split('\n')
        .filter(|line| !line.trim_start().starts_with("```"))
        .collect();
    let all: Vec<&str> = untrimmed.iter().map(|line| line.trim()).collect();
    let mut lines: Vec<Line> = Vec::with_capacity(all.len());
    let mut blanks_before = 0;
    for (index, &line) in all.iter().enumerate() {
        let mut text = without_comment(line);
        if text.len() < line.len() && (is_row(line) || is_walled_row(&all, index)) {
            text = line;
        }
        // A spreadsheet saves an empty row as its separators alone.
        if text.bytes().any(|byte| !b",; \t".contains(&byte)) {
            lines.push(Line {
                text,
                blanks_before: std::mem::take(&mut blanks_before),
                indent: offset(untrimmed[index], line),
            });
        } else if text.len() == line.len() {
            blanks_before += 1;
        }
    }
    lines
}

/// The lines of a grid whose cells may be separated. Between spaces a `#` is a wall and starts no comment, if
/// its line has as many cells as one beside it and is made of the grid's marks.
pub fn lines_of_marks(source: &str) -> Vec<Line<'_>> {
    /// A grid of more lines than this is too large in any case.
    const MOST_LINES: usize = 200;
    let rows: Vec<&str> = source
        .split('\n')
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .take(MOST_LINES)
        .collect();
    let words: Vec<Vec<&str>> = rows
        .iter()
        .map(|row| cells_of(row, Spacing::Words))
        .collect();
    let is_row = |line: &str| {
        let Some(index) = rows.iter().position(|row| std::ptr::eq(*row, line)) else {
            return false;
        };
        let own = &words[index];
        let is_like = |other: usize| {
            words
                .get(other)
                .is_some_and(|other| other.len() == own.len())
        };
        let is_used_elsewhere = |word: &&str| {
            words
                .iter()
                .enumerate()
                .any(|(other, words)| other != index && words.contains(word))
        };
        let is_mark = |word: &&&str| {
            word.chars().count() == 1 || word.parse::<i8>().is_ok() || is_used_elsewhere(word)
        };
        let first_hash = own.iter().position(|&word| word == "#").unwrap_or(0);
        let after_hash = &own[own.len().min(first_hash + 1)..];
        (is_like(index.wrapping_sub(1)) || is_like(index + 1))
            && 2 * after_hash.iter().filter(is_mark).count() >= after_hash.len()
    };
    lines_keeping(source, &is_row)
}

fn without_comment(line: &str) -> &str {
    let is_space = |byte: Option<&u8>| matches!(byte, Some(b' ' | b'\t'));
    let bytes = line.as_bytes();
    let starts_comment = |&at: &usize| {
        bytes[at] == b'#' && (at == 0 || is_space(bytes.get(at - 1))) && is_space(bytes.get(at + 1))
    };
    (0..bytes.len())
        .find(starts_comment)
        .map_or(line, |at| line[..at].trim_end())
}

/// Whether all of a row's spaces lie between walls or doors, where they are empty cells.
pub fn has_spaces_only_between_walls(row: &str) -> bool {
    let outside = [row.split(['#', '-']).next(), row.rsplit(['#', '-']).next()];
    !outside.into_iter().flatten().any(|part| part.contains(' '))
}

/// A line such as `#  a#` is a row, and no comment, if a grid of its width goes on above or below it.
fn is_walled_row(lines: &[&str], index: usize) -> bool {
    const TALLEST_GRID: usize = 32;
    let width = lines[index].chars().count();
    let could_be_row = |line: &&&str| {
        line.len() >= width
            && line.chars().count() == width
            && has_spaces_only_between_walls(line)
            && !line.contains(|c: char| c.is_ascii_digit() || "<>^".contains(c))
    };
    let is_plain_row = |line: &&str| without_comment(line) == *line;
    let above = lines[..index]
        .iter()
        .rev()
        .take(TALLEST_GRID)
        .take_while(could_be_row);
    let below = lines[index + 1..]
        .iter()
        .take(TALLEST_GRID)
        .take_while(could_be_row);
    could_be_row(&&lines[index]) && above.chain(below).any(is_plain_row)
}

/// For dialects without walls, where a `#` needs no space after it to start a comment. One that is
/// followed mostly by cells is left in, to be refused: it may be a slip in a row, or a spreadsheet's error.
pub fn without_hashes<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_words = |tail: &str| {
        tail.len() < 4
            || 2 * tail
                .matches(|c: char| c.is_ascii_digit() || "<>^.,;".contains(c))
                .count()
                < tail.len()
    };
    cut_at_hashes(lines, is_words)
}

pub fn without_python_comments<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    cut_at_hashes(lines, |_| true)
}

fn cut_at_hashes<'a>(lines: &[Line<'a>], is_comment: fn(&str) -> bool) -> Vec<Line<'a>> {
    let mut blanks_before = 0;
    let uncommented = |line: &Line<'a>| {
        blanks_before = line.blanks_before.saturating_add(blanks_before);
        let comment = line
            .text
            .split_once('#')
            .filter(|(_, tail)| is_comment(tail));
        let text = comment.map_or(line.text, |(text, _)| text.trim_end());
        if text.is_empty() {
            return None;
        }
        Some(Line {
            text,
            blanks_before: std::mem::take(&mut blanks_before),
            ..*line
        })
    };
    lines.iter().filter_map(uncommented).collect()
}

/// Rows end at a line's end or at `/`; boards end at an empty line or at `//`.
pub fn boards<'a>(lines: &[Line<'a>]) -> Vec<Rows<'a>> {
    // In a double-spaced file, one empty line is only the line spacing.
    let spacing = match lines {
        [_, rest @ ..] if rest.len() > 1 && !lines[0].text.contains('/') => rest
            .iter()
            .map(|line| line.blanks_before)
            .min()
            .filter(|&blanks| blanks < NEW_BOARD),
        _ => None,
    };
    let mut boards: Vec<Rows> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut is_new_board = line.blanks_before > spacing.unwrap_or(0)
            || (index > 0 && lines[index - 1].text.ends_with("//"));
        for part in line.text.split('/') {
            let row = part.trim();
            match boards.last_mut() {
                _ if row.is_empty() => {}
                Some(rows) if !is_new_board => rows.push(row),
                _ => boards.push(vec![row]),
            }
            // Nothing at all between two slashes ends a board.
            let is_inside = offset(line.text, part) > 0;
            is_new_board = (is_new_board && row.is_empty()) || (part.is_empty() && is_inside);
        }
    }
    boards
}

/// The rows of each state in a solution. States need no empty line between them, as their height is known.
pub fn states_of<T>(rows: &[T], height: usize) -> std::slice::Chunks<'_, T> {
    rows.chunks(if rows.len().is_multiple_of(height) {
        height
    } else {
        rows.len()
    })
}
