//! The third stage: from rows to a grid of marks. Every dialect that has a grid reads it here.

use super::{Fault, Reading};
use crate::rules::Size;

/// The most rows and columns that a grid may have.
pub const MAX_SIDE: usize = 32;
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '|', '│'];
const QUOTES: [char; 2] = ['"', '\''];

/// How a row is cut into cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Every character is a cell, a space too.
    Tight,
    /// Every character but the separators is a cell.
    Loose,
    /// The cells are the words between separators, without their quotes.
    Words,
}

#[derive(Clone)]
pub struct Grid<'a> {
    pub size: Size,
    /// Each is its mark, and its place in the source.
    pub cells: Vec<&'a str>,
}

pub fn cells_of(row: &str, spacing: Spacing) -> Vec<&str> {
    let characters = row.split_inclusive(|_| true);
    match spacing {
        Spacing::Tight => characters.collect(),
        Spacing::Loose => characters
            .filter(|cell| !cell.starts_with(SEPARATORS))
            .collect(),
        Spacing::Words => words_of(row),
    }
}

fn words_of(row: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = row.trim_start_matches(SEPARATORS);
    while !rest.is_empty() {
        // A space between quotes is how lists in Python write an empty cell.
        let is_quoted_space = rest.starts_with("' '") || rest.starts_with("\" \"");
        let length = if is_quoted_space {
            "' '".len()
        } else {
            rest.find(SEPARATORS).unwrap_or(rest.len())
        };
        words.push(unquoted(&rest[..length]));
        rest = rest[length..].trim_start_matches(SEPARATORS);
    }
    words
}

pub fn unquoted(word: &str) -> &str {
    for quote in QUOTES {
        if let Some(inside) = word
            .strip_prefix(quote)
            .and_then(|rest| rest.strip_suffix(quote))
            && !inside.is_empty()
        {
            return inside;
        }
    }
    word
}

impl<'a> Grid<'a> {
    /// Without an `expected` size, any rectangle within the limit will do.
    pub fn read(rows: &[&'a str], spacing: Spacing, expected: Option<Size>) -> Reading<'a, Self> {
        let rows: Vec<Vec<&str>> = rows
            .iter()
            .map(|row| {
                let cells = cells_of(row, spacing);
                // A row of nothing but separators still needs a place to point at.
                if cells.is_empty() { vec![*row] } else { cells }
            })
            .collect();
        Grid::of_cells(&rows, expected)
    }

    /// There must be a row, and no row may be empty.
    pub fn of_cells(rows: &[Vec<&'a str>], expected: Option<Size>) -> Reading<'a, Self> {
        let columns = expected.map_or_else(|| usual_length(rows), |size| size.columns);
        for (index, row) in rows.iter().enumerate() {
            let last = row[row.len() - 1];
            if row.len() != columns {
                let place = row.get(columns).copied().unwrap_or(&last[last.len()..]);
                return Err(Fault::at(
                    place,
                    format!("this row has {} columns, not {columns}", row.len()),
                ));
            }
            if columns > MAX_SIDE || index >= MAX_SIDE {
                let place = row.get(MAX_SIDE).unwrap_or(&row[0]);
                return Err(Fault::at(
                    place,
                    format!("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns"),
                ));
            }
        }
        if let Some(size) = expected
            && size.rows != rows.len()
        {
            let place = rows[size.rows.min(rows.len() - 1)][0];
            return Err(Fault::at(
                place,
                format!("this board has {} rows, not {}", rows.len(), size.rows),
            ));
        }
        Ok(Grid {
            size: Size {
                rows: rows.len(),
                columns,
            },
            cells: rows.concat(),
        })
    }

    /// The cells of one flat line, as a grid of a size that has as many.
    pub fn folded(cells: &[&'a str], size: Size) -> Reading<'a, Self> {
        let rows: Vec<Vec<&str>> = cells.chunks(size.columns).map(<[_]>::to_vec).collect();
        Grid::of_cells(&rows, None)
    }

    /// The row and the column of the first cell at or after a place in the source.
    pub fn row_and_column_at(&self, place: &str) -> (usize, usize) {
        let cell = self
            .cells
            .iter()
            .position(|cell| cell.as_ptr() >= place.as_ptr());
        self.size
            .row_and_column(cell.unwrap_or(self.cells.len() - 1))
    }

    /// Refuses a goal whose size is not this start's.
    pub fn check_same_size(&self, goal: &Grid<'a>) -> Reading<'a, ()> {
        if goal.size == self.size {
            return Ok(());
        }
        let words = |size: Size| format!("{} by {}", size.rows, size.columns);
        let cause = format!(
            "the boards differ in size: the goal is {} and the start {}, in rows and columns",
            words(goal.size),
            words(self.size)
        );
        Err(Fault::at(goal.cells[0], cause))
    }
}

/// The length that most rows have, so that an error points at the odd one. Of equals, the earliest.
pub fn usual_length<T>(rows: &[Vec<T>]) -> usize {
    let lengths: Vec<usize> = rows.iter().take(MAX_SIDE).map(Vec::len).collect();
    let count = |length: &&usize| lengths.iter().filter(|other| other == length).count();
    lengths.iter().rev().max_by_key(count).copied().unwrap_or(0)
}
