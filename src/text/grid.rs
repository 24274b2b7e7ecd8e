//! A grid whose cells are any marks, and the pieces that they make.

use super::grid;
use super::pieces::Found;
use crate::blocks::rules::Shape;
use crate::report::is_command;
use crate::rules::Size;
use crate::text::lines::has_spaces_only_between_walls;
use crate::text::{Fault, Reading};

#[derive(Clone)]
pub struct MarkGrid<'a> {
    pub size: Size,
    /// Each is its mark, and its place in the source.
    pub cells: Vec<&'a str>,
}

/// The cells of a row: its words if they are separated, and otherwise its characters.
pub fn cells_of(row: &str, is_separated: bool) -> Vec<&str> {
    if is_separated {
        return row
            .split([' ', '\t', ',', ';'])
            .filter(|cell| !cell.is_empty())
            .collect();
    }
    row.split_inclusive(|_| true).collect()
}

impl<'a> MarkGrid<'a> {
    /// Without an `expected` size, any rectangle within the limit will do.
    pub fn read(rows: &[&'a str], is_separated: bool, expected: Option<Size>) -> Reading<'a, Self> {
        let mut cells = Vec::new();
        let mut columns = expected.map(|size| size.columns);
        for (index, &row) in rows.iter().enumerate() {
            Self::expect_marks(row, is_separated)?;
            let found = cells_of(row, is_separated);
            let wanted = *columns.get_or_insert(found.len());
            grid::expect_row(row, index, found.len(), wanted, &|column| {
                found.get(column).copied()
            })?;
            cells.extend(found);
        }
        grid::expect_height(rows, expected)?;
        Ok(MarkGrid {
            size: Size {
                rows: rows.len(),
                columns: columns.unwrap_or(0),
            },
            cells,
        })
    }

    /// Refuses what cannot be a cell, or stand between two.
    pub fn expect_marks(row: &'a str, is_separated: bool) -> Reading<'a, ()> {
        let allows_spaces = is_separated || has_spaces_only_between_walls(row);
        let is_wrong = |c: char| match c {
            ' ' => !allows_spaces,
            '\t' | ',' | ';' => !is_separated,
            _ => c == char::REPLACEMENT_CHARACTER || is_command(c),
        };
        row.find(is_wrong)
            .map_or(Ok(()), |at| Err(Fault::unknown_character(&row[at..])))
    }

    /// Each mark that `is_piece` accepts, with its cells, in the order of their first cells.
    pub fn regions(&self, is_piece: &dyn Fn(&str) -> bool) -> Vec<(&'a str, Vec<usize>)> {
        let mut regions: Vec<(&str, Vec<usize>)> = Vec::new();
        for (cell, &mark) in self
            .cells
            .iter()
            .enumerate()
            .filter(|(_, mark)| is_piece(mark))
        {
            match regions.iter_mut().rfind(|(known, _)| *known == mark) {
                Some((_, cells)) => cells.push(cell),
                None => regions.push((mark, vec![cell])),
            }
        }
        regions
    }

    /// These cells as one piece.
    pub fn piece(&self, cells: &[usize]) -> Found<'a> {
        let (top, left) = self.size.row_and_column(cells[0]);
        let offset = |&cell: &usize| {
            let (row, column) = self.size.row_and_column(cell);
            (row as i8 - top as i8, column as i8 - left as i8)
        };
        Found {
            shape: cells.iter().map(offset).collect(),
            mark: self.cells[cells[0]],
            is_named: false,
            first: cells[0] as u16,
        }
    }

    /// These cells as pieces of one shape, if they can be cut so. There is never more than one way.
    pub fn cut(&self, cells: &[usize], shape: &Shape) -> Option<Vec<Found<'a>>> {
        let mut left = cells.to_vec();
        let mut pieces = Vec::new();
        while let Some(&first) = left.first() {
            let covered: Vec<usize> = shape
                .iter()
                .map(|&offset| self.size.offset(first, offset))
                .collect::<Option<_>>()?;
            for cell in &covered {
                left.remove(left.binary_search(cell).ok()?);
            }
            pieces.push(self.piece(&covered));
        }
        Some(pieces)
    }
}

/// Whether every cell of a shape can be reached from the first, side by side.
pub fn is_connected(shape: &Shape) -> bool {
    let mut reached = vec![shape[0]];
    let mut next = 0;
    while let Some(&(row, column)) = reached.get(next) {
        for cell in [
            (row - 1, column),
            (row, column - 1),
            (row, column + 1),
            (row + 1, column),
        ] {
            if shape.binary_search(&cell).is_ok() && !reached.contains(&cell) {
                reached.push(cell);
            }
        }
        next += 1;
    }
    reached.len() == shape.len()
}
