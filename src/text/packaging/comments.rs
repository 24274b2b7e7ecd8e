//! Comments: `#`, a space and some text. A `#` is also a wall, so a line that could be a row holds no comment.

use super::frame::{BARS, is_border};
use crate::text::grid::{
    Spacing, cells_of, has_spaces_only_between_walls, spacing_of, usual_length,
};
use crate::text::lines::{Line, before_comment, cut_lines};
use std::collections::BTreeSet;

/// No piece is called so, in a grid whose pieces have words for names.
const SMALL_WORDS: [&str; 10] = [
    "a", "an", "the", "of", "my", "is", "this", "to", "in", "for",
];

/// What the lines that surely hold no comment show of the grid.
struct Rows<'a> {
    spacing: Spacing,
    width: usize,
    marks: BTreeSet<&'a str>,
    has_words: bool,
}

pub fn strip<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    if lines
        .iter()
        .all(|line| before_comment(line.text) == line.text)
    {
        return lines.to_vec();
    }
    let rows = Rows::of(lines);
    cut_lines(lines, &|index| {
        let text = lines[index].text;
        let head = before_comment(text);
        let is_joined = |index: usize| lines.get(index).is_some_and(|line| line.blanks_before == 0);
        let is_inside = index > 0 && is_joined(index) && is_joined(index + 1);
        if head != text && (is_framed_row(text) || rows.could_have(text, head, is_inside)) {
            text
        } else {
            head
        }
    })
}

/// Whether a line that is not yet cut at its slashes is a comment as a whole.
pub fn is_prose(line: &str) -> bool {
    let words = cells_of(line, Spacing::Words);
    line.starts_with("# ")
        && has_word(line)
        && !words[1..]
            .iter()
            .any(|word| word.split('/').any(is_terrain))
}

fn is_framed_row(text: &str) -> bool {
    text.ends_with(BARS) && !is_prose(text)
}

fn is_terrain(cell: &str) -> bool {
    matches!(cell, "." | "#" | "_")
}

fn is_word(cell: &str) -> bool {
    cell.chars().count() > 1 && cell.parse::<i32>().is_err()
}

/// Whether three letters stand in a row.
fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|letters| letters.chars().count() > 2)
}

impl<'a> Rows<'a> {
    fn of(lines: &[Line<'a>]) -> Self {
        let texts = || lines.iter().map(|line| line.text);
        let is_whole = |&text: &&str| {
            before_comment(text) == text || text.ends_with('#') || is_framed_row(text)
        };
        let mut rows: Vec<&str> = texts()
            .filter(is_whole)
            .filter(|text| !is_border(text))
            .collect();
        if rows.is_empty() {
            rows = texts().filter(|text| !is_prose(text)).collect();
        }
        let spacing = spacing_of(&rows);
        let cells: Vec<Vec<&str>> = rows.iter().map(|row| cells_of(row, spacing)).collect();
        let marks: BTreeSet<&str> = cells.iter().flatten().copied().collect();
        Rows {
            spacing,
            width: usual_length(&cells),
            has_words: marks.iter().any(|mark| is_word(mark)),
            marks,
        }
    }

    /// A row with a cell too many or too few must be refused, so it counts too. `head` is what stands before the
    /// seeming comment, and `is_inside` says that there are lines right above and right below.
    fn could_have(&self, text: &str, head: &str, is_inside: bool) -> bool {
        let cells = cells_of(text, self.spacing);
        let is_about_as_wide = cells.len().abs_diff(self.width) <= 1;
        if self.spacing != Spacing::Words {
            // An editor takes the spaces of a gap in the right wall off the end of a row.
            let may_be_trimmed = is_inside && head.is_empty() && self.marks.contains("#");
            let is_well_formed = has_spaces_only_between_walls(text) || may_be_trimmed;
            return is_well_formed && (is_about_as_wide || !has_word(text));
        }
        let tail = &cells_of(&text[head.len()..], Spacing::Words)[1..];
        let is_known = |cell: &&str| !is_word(cell) || self.marks.contains(cell);
        let could_be_name = |cell: &&str| {
            self.marks.contains(cell)
                || (cell.chars().all(char::is_alphanumeric) && !SMALL_WORDS.contains(cell))
        };
        let has_names = self.has_words && tail.iter().all(could_be_name);
        tail.iter().all(is_known)
            || (is_about_as_wide && (has_names || tail.iter().any(|cell| is_terrain(cell))))
    }
}

/// For a board that can have no walls, where a `#` needs no space after it. One that is followed mostly by cells is
/// left in, to be refused, unless it numbers the puzzle as in `#12`.
pub fn strip_all<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let first_row = lines.iter().position(|line| !line.text.starts_with('#'));
    cut_lines(lines, &|index| {
        let text = lines[index].text;
        let Some((head, tail)) = text.split_once('#') else {
            return text;
        };
        let is_heading = Some(index) < first_row && cells_of(tail, Spacing::Words).len() <= 1;
        let letters = tail.chars().filter(|c| c.is_alphabetic()).count();
        let is_remark = 3 * letters >= tail.chars().count() || head.ends_with([' ', '\t']);
        if is_heading || is_remark { head } else { text }
    })
}
