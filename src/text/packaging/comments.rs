//! Comments: `#`, a space and some text. A `#` is also a wall, so a line that could be a row holds no comment.

use super::frame::{BARS, is_border};
use crate::text::grid::{
    Spacing, cells_of, has_spaces_only_between_walls, spacing_of, usual_length,
};
use crate::text::lines::{Line, before_comment, cut_lines};
use std::collections::BTreeSet;

/// No piece is called so, where pieces have words for names.
const SMALL_WORDS: [&str; 9] = ["an", "the", "of", "my", "is", "this", "to", "in", "for"];

/// What the lines that surely hold no comment show of the grid.
struct Rows<'a> {
    spacing: Spacing,
    width: usize,
    marks: BTreeSet<&'a str>,
    has_words: bool,
}

/// What a line with a seeming comment is.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Row,
    Comment,
    /// At the top or the bottom of a grid, a wall and some names look just like a few words.
    Either,
}

/// Where a line stands among the lines that it is not set apart from.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Apart,
    AtEdge,
    Inside,
}

/// The lines without their comments, and those among them that may yet be comments as a whole.
pub fn strip<'a>(lines: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<&'a str>) {
    if lines
        .iter()
        .all(|line| before_comment(line.text) == line.text)
    {
        return (lines.to_vec(), Vec::new());
    }
    let rows = Rows::of(lines);
    let line_spacing = lines[1..].iter().map(|line| line.blanks_before).min();
    let mut kept_parts = Vec::new();
    let mut doubtful = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_joined = |line: &Line| Some(line.blanks_before) == line_spacing;
        let above = if is_joined(line) {
            lines[..index].last()
        } else {
            None
        };
        let below = lines.get(index + 1).filter(|below| is_joined(below));
        let place = match (above, below) {
            (None, None) => Place::Apart,
            (Some(above), Some(below)) if !is_prose(above.text) && !is_prose(below.text) => {
                Place::Inside
            }
            _ => Place::AtEdge,
        };
        let kind = rows.kind_of(line.text, place);
        if kind == Kind::Either {
            doubtful.push(line.text);
        }
        kept_parts.push(match kind {
            Kind::Row | Kind::Either => line.text,
            Kind::Comment => before_comment(line.text),
        });
    }
    (cut_lines(lines, &|index| kept_parts[index]), doubtful)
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

    /// A row with a cell too many or too few must be refused, so it counts too.
    fn kind_of(&self, text: &str, place: Place) -> Kind {
        let head = before_comment(text);
        if head == text || is_framed_row(text) {
            return Kind::Row;
        }
        let width = cells_of(text, self.spacing).len();
        let is_about_as_wide = width.abs_diff(self.width) <= 1;
        if self.spacing != Spacing::Words {
            // An editor takes the spaces of a gap in the right wall off the end of a row.
            let may_be_trimmed =
                place == Place::Inside && head.is_empty() && self.marks.contains("#");
            let is_well_formed = has_spaces_only_between_walls(text) || may_be_trimmed;
            let is_row = is_well_formed && (is_about_as_wide || !has_word(text));
            return if is_row { Kind::Row } else { Kind::Comment };
        }
        let tail = &cells_of(&text[head.len()..], Spacing::Words)[1..];
        if tail
            .iter()
            .all(|cell| !is_word(cell) || self.marks.contains(cell))
        {
            return Kind::Row;
        }
        let has_cells = !head.is_empty()
            || tail.iter().any(|cell| is_terrain(cell))
            || tail.windows(2).any(|pair| pair[0] == pair[1]);
        if is_about_as_wide && (has_cells || place == Place::Inside) {
            return Kind::Row;
        }
        let could_be_names =
            place != Place::Apart && !tail.iter().any(|cell| SMALL_WORDS.contains(cell));
        if could_be_names && width == self.width {
            Kind::Either
        } else if could_be_names && is_about_as_wide && self.has_words {
            Kind::Row
        } else {
            Kind::Comment
        }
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
