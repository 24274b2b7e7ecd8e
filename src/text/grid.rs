//! From rows to a grid of marks. Every dialect that has a grid reads it here.

use super::{Fault, Reading, is_command};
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
    /// The row and the column that the text claims for the blank of a tile puzzle.
    pub blank_at: Option<[&'a str; 2]>,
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

/// How some rows are to be cut.
pub fn spacing_of(rows: &[&str]) -> Spacing {
    // The course's symbols are one character each, however they are spaced.
    let is_of_course = |row: &&str| row.chars().all(|c| "12<>^vV. \t,;|".contains(c));
    if rows.iter().all(is_of_course) && rows.iter().any(|row| row.contains(['<', '^'])) {
        return Spacing::Loose;
    }
    let is_even = |spacing| {
        rows.iter()
            .all(|row| cells_of(row, spacing).len() == cells_of(rows[0], spacing).len())
    };
    let separated_rows = rows.iter().filter(|row| row.contains(SEPARATORS)).count();
    if separated_rows == 0 {
        // Lines of different lengths may be a column of words, one of which is the empty cell.
        let is_sign =
            |row: &&str| row.chars().count() == 1 && !row.starts_with(char::is_alphabetic);
        let is_cell = |row: &&str| is_sign(row) || row.chars().all(char::is_alphanumeric);
        let is_column =
            rows.iter().any(is_sign) && rows.iter().all(is_cell) && !is_even(Spacing::Tight);
        return if is_column {
            Spacing::Words
        } else {
            Spacing::Tight
        };
    }
    // Between two walls a space is an empty cell, if a wall is no word of its own or the words make no rectangle.
    let could_be_tight = rows
        .iter()
        .all(|row| has_spaces_only_between_walls(row) && !row.contains(['\t', ',', ';']));
    let has_wall_in_word = rows
        .iter()
        .flat_map(|row| words_of(row))
        .any(|word| word.len() > 1 && word.contains('#'));
    let has_spaces_for_cells = could_be_tight
        && (has_wall_in_word || (is_even(Spacing::Tight) && !is_even(Spacing::Words)));
    if has_spaces_for_cells || 2 * separated_rows < rows.len() {
        Spacing::Tight
    } else {
        Spacing::Words
    }
}

/// Whether all of a row's spaces lie between walls or doors, where they are empty cells.
pub fn has_spaces_only_between_walls(row: &str) -> bool {
    let outside = [row.split(['#', '-']).next(), row.rsplit(['#', '-']).next()];
    !outside.into_iter().flatten().any(|part| part.contains(' '))
}

/// Refuses what cannot be a cell of a row.
pub fn check_marks<'a>(cells: &[&'a str], spacing: Spacing) -> Reading<'a, ()> {
    let is_tight = spacing == Spacing::Tight;
    if let Some(space) = cells.iter().find(|&&cell| is_tight && cell == " ")
        && !is_between_walls(cells)
    {
        return Err(Fault::unknown_character(space).hint("write . for an empty cell, and put spaces between all cells or none; put # before a title"));
    }
    for &cell in cells {
        let is_wrong = |c: char| {
            c == char::REPLACEMENT_CHARACTER || is_command(c) || (is_tight && ",;".contains(c))
        };
        if let Some(at) = cell.find(is_wrong) {
            return Err(Fault::unknown_character(&cell[at..]));
        }
    }
    Ok(())
}

/// A space at the end of a row is a gap in the wall, and so bounds the others as the wall would.
fn is_between_walls(cells: &[&str]) -> bool {
    let row = cells.concat();
    row.starts_with(' ') || row.ends_with(' ') || has_spaces_only_between_walls(&row)
}

impl<'a> Grid<'a> {
    pub fn new(size: Size, cells: Vec<&'a str>) -> Self {
        Grid {
            size,
            cells,
            blank_at: None,
        }
    }

    pub fn read(rows: &[&'a str], spacing: Spacing, size: Size) -> Reading<'a, Self> {
        let cells_of_row = |&row: &&'a str| {
            let cells = cells_of(row, spacing);
            // A row of nothing but separators still needs a place to point at.
            if cells.is_empty() { vec![row] } else { cells }
        };
        Grid::of_size(&Vec::from_iter(rows.iter().map(cells_of_row)), size)
    }

    /// Any rectangle. There must be a row, and no row may be empty.
    pub fn of_rows(rows: &[Vec<&'a str>]) -> Reading<'a, Self> {
        let size = Size {
            rows: rows.len(),
            columns: usual_length(rows),
        };
        Grid::of_size(rows, size)
    }

    pub fn of_size(rows: &[Vec<&'a str>], size: Size) -> Reading<'a, Self> {
        if let Some(row) = rows.iter().find(|row| row.len() != size.columns) {
            let last = row[row.len() - 1];
            let place = row
                .get(size.columns)
                .copied()
                .unwrap_or(&last[last.len()..]);
            return Err(Fault::at(
                place,
                format!(
                    "this row has {}, not {}",
                    super::counted(row.len(), "column"),
                    size.columns
                ),
            ));
        }
        if rows.len() != size.rows {
            let place = rows[size.rows.min(rows.len() - 1)][0];
            return Err(Fault::at(
                place,
                format!("this board has {} rows, not {}", rows.len(), size.rows),
            ));
        }
        Ok(Grid::new(size, rows.concat()))
    }

    pub fn check_size(&self, size: Size) -> Reading<'a, ()> {
        let rows: Vec<Vec<&str>> = self
            .cells
            .chunks(self.size.columns)
            .map(<[_]>::to_vec)
            .collect();
        Grid::of_size(&rows, size).map(drop)
    }

    pub fn check_within_limit(&self) -> Reading<'a, ()> {
        let first_beyond = if self.size.columns > MAX_SIDE {
            MAX_SIDE
        } else {
            MAX_SIDE * self.size.columns
        };
        match self.cells.get(first_beyond) {
            Some(place) => Err(Fault::at(
                place,
                format!("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns"),
            )),
            None => Ok(()),
        }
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
