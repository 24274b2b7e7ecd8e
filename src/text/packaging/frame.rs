//! A frame of bars and dashes round a board. A gap in it shows the exit.

use super::exit_sign::{ExitSign, from_column};
use crate::rules::Direction;
use crate::text::grid::usual_length;
use crate::text::lines::{self, Line, NEW_BOARD};
use crate::text::{Fault, Reading};

pub const BARS: [char; 4] = ['|', '│', '║', '┃'];
const DASHES: &str = "-=_─═━";
const CORNERS: &str = "+┌┐└┘├┤┬┴┼╔╗╚╝╭╮╰╯┏┓┗┛";

pub struct Unframed<'a> {
    pub lines: Vec<Line<'a>>,
    pub exit: Option<ExitSign<'a>>,
}

/// `None` if there is no frame.
pub fn strip<'a>(lines: &[Line<'a>]) -> Reading<'a, Option<Unframed<'a>>> {
    if !lines.iter().any(|line| line.text.contains(BARS)) {
        return Ok(None);
    }
    let boards = lines::boards(lines);
    let rows = || boards.iter().flatten().filter(|row| !is_border(row));
    let framed = rows().filter(|row| inside_bars(row).is_some()).count();
    let has_border = boards.iter().flatten().any(|row| is_border(row));
    if framed == 0 || (!has_border && (framed < 2 || 2 * framed <= rows().count())) {
        return Ok(None);
    }
    let mut unframed = Unframed {
        lines: Vec::new(),
        exit: None,
    };
    for (number, rows) in boards.iter().enumerate() {
        let first_line = unframed.lines.len();
        let gaps = strip_board(rows, &mut unframed.lines);
        if let Some(line) = unframed.lines.get_mut(first_line) {
            line.blanks_before = NEW_BOARD;
        }
        if let [_, second, ..] = gaps[..] {
            return Err(
                Fault::at(second.in_line_with, "the frame has a second gap here")
                    .hint("one gap shows the exit"),
            );
        }
        if number == 0 || unframed.exit.is_none() {
            unframed.exit = gaps.first().copied();
        }
    }
    Ok(Some(unframed))
}

/// Appends the rows without their frame, and returns its gaps. Lines above the frame are left as they are.
fn strip_board<'a>(rows: &[&'a str], out: &mut Vec<Line<'a>>) -> Vec<ExitSign<'a>> {
    let insides: Vec<Vec<char>> = rows
        .iter()
        .filter(|row| !is_border(row))
        .filter_map(|row| Some(inside_bars(row)?.chars().collect()))
        .collect();
    let width = usual_length(&insides);
    let mut gaps = Vec::new();
    let mut top_gap = None;
    let mut gap_above = None;
    let mut last_inside: Option<&str> = None;
    for &row in rows {
        if is_border(row) {
            match (gap_in(row), last_inside) {
                (Some(column), Some(inside)) => gaps.push(ExitSign {
                    side: Direction::Down,
                    in_line_with: from_column(inside, column),
                    width: None,
                }),
                (column, _) => top_gap = top_gap.or(column),
            }
            continue;
        }
        let (inside, gap) = between_sides(row, width);
        match (gap, gaps.last_mut()) {
            (None, _) => {}
            (
                Some(_),
                Some(ExitSign {
                    width: Some(width), ..
                }),
            ) if gap == gap_above => *width += 1,
            (Some(side), _) => gaps.push(ExitSign {
                side,
                in_line_with: inside,
                width: Some(1),
            }),
        }
        gap_above = gap;
        if inside.len() < row.len() {
            if let Some(column) = top_gap.take() {
                gaps.push(ExitSign {
                    side: Direction::Up,
                    in_line_with: from_column(inside, column),
                    width: None,
                });
            }
            last_inside = Some(inside);
        }
        let text = if inside.trim().is_empty() {
            row
        } else {
            inside.trim()
        };
        out.push(Line {
            text,
            blanks_before: 0,
            indent: 0,
        });
    }
    gaps
}

fn inside_bars(row: &str) -> Option<&str> {
    row.strip_prefix(BARS)?
        .strip_suffix(BARS)
        .filter(|inside| !inside.is_empty())
}

/// The inside of a row, which is so many characters wide, and the side on which it has no bar.
fn between_sides(row: &str, width: usize) -> (&str, Option<Direction>) {
    if let Some(inside) = inside_bars(row) {
        return (inside, None);
    }
    if let Some(rest) = row.strip_prefix(BARS) {
        let end = rest
            .char_indices()
            .nth(width)
            .map_or(rest.len(), |(at, _)| at);
        return (&rest[..end], Some(Direction::Right));
    }
    match row.strip_suffix(BARS) {
        Some(rest) => (
            from_column(rest, rest.chars().count().saturating_sub(width)),
            Some(Direction::Left),
        ),
        None => (row, None),
    }
}

/// The top or the bottom of a frame, or a rule between the rows of a table.
pub fn is_border(row: &str) -> bool {
    let is_corner = |c: char| CORNERS.contains(c);
    let is_dash = |c: char| DASHES.contains(c);
    let has_corners =
        row.starts_with(is_corner) && row.ends_with(is_corner) && row.contains(is_dash);
    let is_markdown_rule = row.matches("---").count() > 1
        && row.matches('|').count() > 2
        && row.chars().all(|c| "|-: ".contains(c));
    let is_plain_line = row.chars().count() > 2 && row.chars().all(|c| is_dash(c) || c == ' ');
    has_corners || is_markdown_rule || is_plain_line
}

/// Where a border's gap begins, in characters from the inside of the frame.
fn gap_in(border: &str) -> Option<usize> {
    if border.starts_with('|') {
        return None;
    }
    let column = border
        .chars()
        .position(|c| !DASHES.contains(c) && !CORNERS.contains(c))?;
    Some(column.saturating_sub(1))
}
