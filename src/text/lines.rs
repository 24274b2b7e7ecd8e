//! The first stage: from text to its lines without comments, and from lines to boards of rows.

use super::fault::offset;
use super::grid::{MAX_SIDE, Spacing, cells_of};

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

/// The lines of a text in which no `#` is a wall. A comment is `#`, a space, and then any text.
pub fn lines(source: &str) -> Vec<Line<'_>> {
    without_comments(&all_lines(source), &|_| false)
}

/// The lines of a text that may have walls. A line that could be a row of the grid beside it holds no comment.
pub fn lines_with_walls(source: &str) -> Vec<Line<'_>> {
    let lines = all_lines(source);
    without_comments(&lines, &|index| {
        is_tight_row(&lines, index) || is_spaced_row(&lines, index)
    })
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
                indent: offset(line, text),
            });
        }
    }
    lines
}

/// `is_row` is asked about the index of each line that seems to hold a comment.
pub fn without_comments<'a>(lines: &[Line<'a>], is_row: &dyn Fn(usize) -> bool) -> Vec<Line<'a>> {
    cut_lines(lines, &|index| {
        let text = lines[index].text;
        let before_comment = without_comment(text);
        if before_comment.len() < text.len() && is_row(index) {
            text
        } else {
            before_comment
        }
    })
}

/// The lines right above and right below one, with no empty line between.
fn neighbours<'a>(lines: &[Line<'a>], index: usize) -> [Option<&'a str>; 2] {
    let has_line_above = index > 0 && lines[index].blanks_before == 0;
    let above = has_line_above.then(|| lines[index - 1].text);
    let below = lines
        .get(index + 1)
        .filter(|below| below.blanks_before == 0)
        .map(|below| below.text);
    [above, below]
}

/// Whether a line such as `#  a#` has as many characters as one beside it, and does not read as a remark.
fn is_tight_row(lines: &[Line], index: usize) -> bool {
    let text = lines[index].text;
    let is_as_wide = |other: Option<&str>| {
        other.is_some_and(|other| other.chars().count() == text.chars().count())
    };
    let [above, below] = neighbours(lines, index).map(is_as_wide);
    let is_walled = has_spaces_only_between_walls(text);
    // The cells of a piece share a mark, so three different letters in a row are a word.
    let is_word = |three: &[char]| {
        three.iter().all(|c| c.is_alphanumeric()) && three[0] != three[1] && three[1] != three[2]
    };
    let has_word = Vec::from_iter(text.chars()).windows(3).any(is_word);
    let has_row_beside = neighbours(lines, index)
        .into_iter()
        .flatten()
        .any(|other| without_comment(other) == other);
    (above && below && has_row_beside)
        || ((above || below) && ((is_walled && has_row_beside) || !has_word))
}

/// Whether a line such as `a # b` has as many words as one beside it, and either lies between two walls, or has
/// mostly marks after its `#`. A word is a mark if it comes again, in this line or near it.
fn is_spaced_row(lines: &[Line], index: usize) -> bool {
    /// A mark of this grid is in a line no farther away than this.
    const REACH: usize = 2 * MAX_SIDE;
    let words_of = |text| cells_of(text, Spacing::Words);
    let words = words_of(lines[index].text);
    let mut beside = neighbours(lines, index).into_iter().flatten();
    if words.len() > MAX_SIDE || !beside.any(|other| words_of(other).len() == words.len()) {
        return false;
    }
    if words[0] == "#" && words[words.len() - 1] == "#" {
        return true;
    }
    let others = || {
        (index.saturating_sub(REACH)..lines.len().min(index + REACH))
            .filter(|&other| other != index)
    };
    let is_mark = |word: &&&str| {
        word.chars().count() == 1
            || word.parse::<i8>().is_ok()
            || words.iter().filter(|other| other == word).count() > 1
            || others().any(|other| words_of(lines[other].text).contains(word))
    };
    let after_hash: Vec<&str> = words
        .iter()
        .copied()
        .skip_while(|&word| word != "#")
        .skip(1)
        .collect();
    2 * after_hash.iter().filter(is_mark).count() >= after_hash.len()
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
        let text = without_comment(lines[index].text);
        match text.split_once('#') {
            Some((before, tail)) if is_words(tail) => before,
            _ => text,
        }
    })
}

pub fn without_python_comments<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    cut_lines(lines, &|index| {
        lines[index].text.split('#').next().unwrap_or_default()
    })
}

/// Keeps a part of each line, given its index. A line of which nothing is kept does not count as an empty line.
fn cut_lines<'a>(lines: &[Line<'a>], kept_part: &dyn Fn(usize) -> &'a str) -> Vec<Line<'a>> {
    let mut kept = Vec::with_capacity(lines.len());
    let mut blanks_before = 0;
    for (index, line) in lines.iter().enumerate() {
        blanks_before = line.blanks_before.saturating_add(blanks_before);
        let text = kept_part(index).trim_end();
        if text.bytes().any(|byte| !b",; \t".contains(&byte)) {
            kept.push(Line {
                text,
                blanks_before: std::mem::take(&mut blanks_before),
                ..*line
            });
        }
    }
    kept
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
