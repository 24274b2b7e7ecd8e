//! From packaged rows to grids of tiles, and from a grid to a checked position.

use crate::rules::{Position, Size};
use crate::text::grid::{Grid, Spacing, cells_of, usual_length};
use crate::text::lines::Line;
use crate::text::packaging::brackets::{self, Board};
use crate::text::packaging::size_line::dimensions;
use crate::text::{Fault, Reading};
use crate::tiles::rules::{SIDES, blank_of};

pub const BLANK_MARKS: [char; 6] = ['_', '.', 'x', 'X', '-', '*'];
const HINT: &str =
    "tiles are numbers, and the blank is 0, -1 or one of _ . x - *; --empty names another";
/// Digits can be run together only while every tile has one.
const MOST_CELLS_RUN_TOGETHER: usize = 10;

/// A board as written. No row is empty.
pub struct Draft<'a> {
    pub rows: Vec<Vec<&'a str>>,
    /// The row and the column that the text claims for the blank.
    pub blank_at: Option<[&'a str; 2]>,
    /// What the user says stands for the blank.
    pub empty: Option<&'a str>,
}

pub fn drafts<'a>(lines: &[Line<'a>], empty: Option<&'a str>) -> Reading<'a, Vec<Draft<'a>>> {
    let has_lists = brackets::has_bracket(lines);
    let boards = if has_lists {
        brackets::boards(lines)?
    } else {
        brackets::plain_boards(lines)
    };
    let mut drafts = Vec::new();
    for Board { mut rows, blank_at } in boards {
        if !has_lists {
            rows = split_at_semicolons(&rows.concat());
        }
        let cells_of_row = |row: &Vec<&'a str>| {
            row.iter()
                .flat_map(|text| cells_of(text, Spacing::Words))
                .collect()
        };
        let mut draft = Draft {
            rows: rows.iter().map(cells_of_row).collect(),
            blank_at,
            empty,
        };
        draft.rows.retain(|row| !row.is_empty());
        for &cell in draft.rows.iter().flatten() {
            draft.check_known_characters(cell)?;
        }
        if !draft.rows.is_empty() {
            drafts.push(draft);
        }
    }
    Ok(drafts)
}

/// A semicolon ends a row, unless a spreadsheet put one between all cells.
fn split_at_semicolons<'a>(rows: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut split = Vec::new();
    for &row in rows {
        let ends_rows = rows.len() == 1
            || row
                .split(';')
                .any(|part| part.trim().contains([' ', '\t', ',']));
        if ends_rows {
            split.extend(row.split(';').map(|part| vec![part]));
        } else {
            split.push(vec![row]);
        }
    }
    split
}

impl<'a> Draft<'a> {
    pub fn place(&self) -> &'a str {
        self.rows[0][0]
    }

    pub fn cell_count(&self) -> usize {
        spelled_out(&self.rows).concat().len()
    }

    /// Whether it is one list, in a row or in a column, so that it does not show its width.
    pub fn is_flat(&self) -> bool {
        let rows = spelled_out(&self.rows).len();
        rows == 1 || rows == self.cell_count()
    }

    fn is_blank_mark(&self, cell: &str) -> bool {
        Some(cell) == self.empty
            || matches!(cell, "-1" | " " | "''" | "\"\"")
            || cell.chars().all(|c| BLANK_MARKS.contains(&c))
    }

    /// Zero for the blank, and huge for a number that is too long.
    fn value(&self, cell: &str) -> usize {
        if self.is_blank_mark(cell) {
            0
        } else {
            cell.parse().unwrap_or(usize::MAX)
        }
    }

    fn check_known_characters(&self, cell: &'a str) -> Reading<'a, ()> {
        if self.is_blank_mark(cell) {
            return Ok(());
        }
        let is_known = |c: char| {
            c.is_ascii_digit()
                || BLANK_MARKS.contains(&c)
                || self.empty.is_some_and(|empty| empty.contains(c))
        };
        match cell.find(|c| !is_known(c)) {
            Some(at) => Err(Fault::unknown_character(&cell[at..]).hint(HINT)),
            None => Ok(()),
        }
    }

    /// A start and a goal with no empty line between them show by holding every number twice.
    pub fn halved(mut self) -> Vec<Draft<'a>> {
        const FEWEST_CELLS: usize = 4;
        let sorted_values = |rows: &[Vec<&str>]| {
            let mut values: Vec<usize> = spelled_out(rows)
                .iter()
                .flatten()
                .map(|cell| self.value(cell))
                .collect();
            values.sort_unstable();
            values
        };
        let (upper, lower) = self.rows.split_at(self.rows.len() / 2);
        let values = sorted_values(upper);
        if values.len() < FEWEST_CELLS || values != sorted_values(lower) {
            return vec![self];
        }
        let second = Draft {
            rows: self.rows.split_off(upper.len()),
            blank_at: None,
            empty: self.empty,
        };
        vec![self, second]
    }

    pub fn position_of_size(&self, size: Size) -> Reading<'a, Position> {
        let (found, position) = self.position(Some(size))?;
        if found != size {
            return Err(Fault::at(
                self.place(),
                format!(
                    "this board is {}, but the start is {}",
                    dimensions(found),
                    dimensions(size)
                ),
            ));
        }
        Ok(position)
    }

    /// A flat list takes the `likely` size if it has as many cells, and is otherwise square.
    pub fn position(&self, likely: Option<Size>) -> Reading<'a, (Size, Position)> {
        let grid = self.grid(likely)?;
        if !SIDES.contains(&grid.size.rows) || !SIDES.contains(&grid.size.columns) {
            return Err(Fault::at(
                self.place(),
                format!(
                    "this board is {}; tile puzzles go from 2x2 to 10x10",
                    dimensions(grid.size)
                ),
            ));
        }
        let position = self.permutation(&grid.cells)?;
        let (row, column) = grid.size.row_and_column(blank_of(&position));
        if let Some(claim) = self.blank_at
            && claim.map(|number| number.parse().ok()) != [Some(row), Some(column)]
        {
            let cause = format!(
                "the blank is at row {row}, column {column}, not at row {}, column {}",
                claim[0], claim[1]
            );
            return Err(Fault::at(claim[0], cause).hint("rows and columns count from 0"));
        }
        Ok((grid.size, position))
    }

    fn grid(&self, likely: Option<Size>) -> Reading<'a, Grid<'a>> {
        let rows = spelled_out(&self.rows);
        let cells = rows.concat();
        let is_mixed = |cell: &&&str| {
            !self.is_blank_mark(cell) && !cell.bytes().all(|byte| byte.is_ascii_digit())
        };
        if let Some(cell) = cells.iter().find(is_mixed) {
            return Err(Fault::at(
                cell,
                format!("'{cell:.40}' is neither a tile nor the blank"),
            ));
        }
        if self.is_flat() {
            let square = Size {
                rows: cells.len().isqrt(),
                columns: cells.len().isqrt(),
            };
            let Some(size) = likely
                .into_iter()
                .chain([square])
                .find(|size| size.cells() == cells.len())
            else {
                return Err(Fault::at(
                    self.place(),
                    format!("a list of {} tiles is not a square", cells.len()),
                )
                .hint("put / between the rows, or add --columns N"));
            };
            return Grid::folded(&cells, size);
        }
        let columns = usual_length(&rows).max(rows[0].len());
        if cells.len() + 1 == rows.len() * columns
            && cells.iter().all(|cell| self.value(cell) != 0)
            && let Some(short) = rows.iter().find(|row| row.len() < columns)
        {
            return Err(Fault::at(
                short[short.len() - 1],
                "this row is one short: the blank is missing",
            )
            .hint("write it as 0 or _; if it is a space, add --empty ' '"));
        }
        Grid::of_cells(&rows, None)
    }

    fn permutation(&self, cells: &[&'a str]) -> Reading<'a, Position> {
        let name = |tile: usize| {
            if tile == 0 {
                "the blank".to_string()
            } else {
                format!("tile {tile}")
            }
        };
        let tiles: Vec<usize> = cells.iter().map(|cell| self.value(cell)).collect();
        for (index, (&cell, &tile)) in cells.iter().zip(&tiles).enumerate() {
            let is_too_high = tile >= cells.len();
            if !is_too_high && !tiles[..index].contains(&tile) {
                continue;
            }
            let problem = if is_too_high {
                format!("tile {cell:.20} is too high for {} cells", cells.len())
            } else {
                format!("{} is repeated", name(tile))
            };
            let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or(0);
            let fault = Fault::at(cell, format!("{problem}, and {} is missing", name(missing)));
            if is_too_high && missing == 0 {
                return Err(fault.hint(format!("if this is the blank, add --empty {cell:.20}")));
            }
            if is_too_high {
                return Err(fault);
            }
            return Err(fault.hint("if tiles or blanks are meant to repeat, add --pieces cell and a goal; for larger pieces, --pieces mark").about_a_board());
        }
        Ok(tiles.into_iter().map(|tile| tile as u16).collect())
    }
}

/// Separates digits that were run together: `123456780`, `123/456/780` or `123 456 780`.
fn spelled_out<'a>(rows: &[Vec<&'a str>]) -> Vec<Vec<&'a str>> {
    let words = rows.concat();
    let is_run = |word: &&str| word.len() > 1 && word.len() == words[0].len();
    let is_one_word_a_row = rows.len() == words.len() || (rows.len() == 1 && words.len() == 3);
    if is_one_word_a_row
        && words.iter().all(is_run)
        && words.concat().len() <= MOST_CELLS_RUN_TOGETHER
    {
        words
            .iter()
            .map(|word| cells_of(word, Spacing::Tight))
            .collect()
    } else {
        rows.to_vec()
    }
}
