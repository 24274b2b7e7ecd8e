//! A frame of bars and dashes round a board. A gap in it shows the exit.

use super::exit_sign::ExitSign;
use crate::rules::Direction;
use crate::text::grid::usual_length;
use crate::text::lines::Rows;
use crate::text::{Fault, Reading};
use std::ops::Range;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const BARS: [char; 4] = ['|', '│', '║', '┃'];
const DASHES: &str = "-=_─═━";
const CORNERS: &str = "+┌┐└┘├┤┬┴┼╔╗╚╝╭╮╰╯┏┓┗┛";

pub fn is_framed(rows: &[&str]) -> bool {
    let framed = rows.iter().filter(|row| inside_bars(row).is_some()).count();
    let has_bars = || {
        rows.iter()
            .any(|row| row.starts_with(BARS) || row.ends_with(BARS))
    };
    2 * framed > rows.len() || (has_bars() && rows.iter().any(|row| is_border(row)))
}

/// The rows of a framed board without the frame, and its gap.
pub fn strip<'a>(rows: &[&'a str]) -> Reading<'a, (Rows<'a>, Option<ExitSign<'a>>)> {
    let inner_rows = || rows.iter().copied().filter(|row| !is_border(row));
    let insides: Vec<Vec<char>> = inner_rows()
        .filter_map(|row| Some(inside_bars(row)?.chars().collect()))
        .collect();
    let width = usual_length(&insides);
    let mut insides = Rows::new();
    let mut gaps: Vec<ExitSign> = Vec::new();
    let mut side_above = None;
    for row in inner_rows() {
        let (inside, open_side) = between_sides(row, width)?;
        match (open_side, gaps.last_mut()) {
            (None, _) => {}
            (Some(_), Some(gap)) if open_side == side_above => gap.rows += 1,
            (Some(side), _) => gaps.push(gap(side, inside)),
        }
        side_above = open_side;
        insides.push(inside);
    }
    let (Some(top_row), Some(bottom_row)) = (insides.first(), insides.last()) else {
        return Err(Fault::at(rows[0], "there is nothing in this frame"));
    };
    for (side, border, beside) in [
        (Direction::Up, rows[0], top_row),
        (Direction::Down, rows[rows.len() - 1], bottom_row),
    ] {
        for columns in gaps_in(border) {
            gaps.push(gap(side, in_columns(beside, columns, border)));
        }
    }
    if let [_, second, ..] = gaps[..] {
        return Err(
            Fault::at(second.in_line_with, "the frame has a second gap here")
                .hint("one gap shows the exit"),
        );
    }
    let trimmed = |inside: &'a str| {
        if inside.trim().is_empty() {
            inside
        } else {
            inside.trim()
        }
    };
    Ok((insides.into_iter().map(trimmed).collect(), gaps.pop()))
}

fn gap(side: Direction, in_line_with: &str) -> ExitSign<'_> {
    ExitSign {
        side,
        in_line_with,
        rows: 1,
        is_a_mark: false,
    }
}

fn inside_bars(row: &str) -> Option<&str> {
    row.strip_prefix(BARS)?
        .strip_suffix(BARS)
        .filter(|inside| !inside.is_empty())
}

/// The inside of a row, and the side on which it has no bar. An arrow or a word may stand in such a gap, beyond the
/// `width` in characters that most rows have.
fn between_sides(row: &str, width: usize) -> Reading<'_, (&str, Option<Direction>)> {
    if let Some(inside) = inside_bars(row) {
        return Ok((inside, None));
    }
    let boundary = |text: &str, characters: usize| {
        text.char_indices()
            .nth(characters)
            .map_or(text.len(), |(at, _)| at)
    };
    let (inside, outside, side) = if let Some(rest) = row.strip_prefix(BARS) {
        let (inside, outside) = rest.split_at(boundary(rest, width));
        (inside, outside, Direction::Right)
    } else if let Some(rest) = row.strip_suffix(BARS) {
        let (outside, inside) =
            rest.split_at(boundary(rest, rest.chars().count().saturating_sub(width)));
        (inside, outside, Direction::Left)
    } else {
        return Err(Fault::at(
            row,
            "this line is neither a row of the frame nor its border",
        ));
    };
    if super::outside_mark::is_exit_mark(outside.trim()) {
        return Ok((inside, Some(side)));
    }
    Ok((row.trim_matches(BARS), Some(side)))
}

/// The top or the bottom of a frame, or a rule between the rows of a table.
pub fn is_border(row: &str) -> bool {
    let is_dash = |c: char| DASHES.contains(c);
    let is_markdown_rule = row.matches("---").count() > 1
        && row.matches('|').count() > 2
        && row.chars().all(|c| "|-: ".contains(c));
    let is_plain_line = row.chars().count() > 2 && row.chars().all(|c| is_dash(c) || c == ' ');
    has_corners(row) || is_markdown_rule || is_plain_line
}

pub fn has_corners(row: &str) -> bool {
    let is_corner = |c: char| CORNERS.contains(c);
    let is_between = |c: char| DASHES.contains(c) || c == ' ';
    row.len() > 2
        && row.starts_with(is_corner)
        && row.ends_with(is_corner)
        && row.contains(is_between)
}

/// The columns of a border's gaps, counted from the inside of the frame.
fn gaps_in(border: &str) -> Vec<Range<usize>> {
    let mut gaps = Vec::new();
    if !is_border(border) || border.starts_with('|') {
        return gaps;
    }
    let is_open: Vec<bool> = border
        .chars()
        .skip(1)
        .map(|c| !DASHES.contains(c) && !CORNERS.contains(c))
        .collect();
    let mut column = 0;
    for run in is_open.chunk_by(|one, next| one == next) {
        if run[0] {
            gaps.push(column..column + run.len());
        }
        column += run.len();
    }
    gaps
}

/// The part of a row that lies in some columns of a border. Wide characters take two, if the border allows for that.
fn in_columns<'a>(row: &'a str, columns: Range<usize>, border: &str) -> &'a str {
    let counts_width = border.chars().count() > row.width();
    let offset_of = |wanted: usize| {
        let mut column = 0;
        for (at, c) in row.char_indices() {
            if column >= wanted {
                return at;
            }
            column += if counts_width {
                c.width().unwrap_or(1)
            } else {
                1
            };
        }
        row.len()
    };
    &row[offset_of(columns.start)..offset_of(columns.end)]
}

/// Some rows of one width inside a frame. The gap is in these rows, or these columns of the terminal.
pub fn drawn(rows: &[String], side: Direction, gap: Range<usize>) -> Vec<String> {
    let border = |own_side: Direction| {
        let dash = |column: usize| {
            if side == own_side && gap.contains(&column) {
                ' '
            } else {
                '-'
            }
        };
        format!("+{}+", String::from_iter((0..rows[0].width()).map(dash)))
    };
    let mut lines = vec![border(Direction::Up)];
    for (index, row) in rows.iter().enumerate() {
        let bar = |own_side: Direction| {
            if side == own_side && gap.contains(&index) {
                ' '
            } else {
                '|'
            }
        };
        lines.push(format!(
            "{}{row}{}",
            bar(Direction::Left),
            bar(Direction::Right)
        ));
    }
    lines.push(border(Direction::Down));
    lines
}
