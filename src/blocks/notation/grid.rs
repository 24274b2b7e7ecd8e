//! A grid in one of the course's alphabets, with a byte for each cell.

use crate::blocks::rules::MAX_SIDE;
use crate::rules::Size;
use crate::text::{Fault, Reading};

pub struct Alphabet {
    /// The cell that a character stands for, if any.
    pub cell: fn(u8) -> Option<u8>,
    /// What may stand between cells.
    pub separators: &'static [u8],
    pub hint: &'static str,
}

pub struct Grid<'a, 'r> {
    pub size: Size,
    pub cells: Vec<u8>,
    rows: &'r [&'a str],
    separators: &'static [u8],
}

impl<'a, 'r> Grid<'a, 'r> {
    /// Without an `expected` size, any rectangle within the limit will do.
    pub fn read(
        rows: &'r [&'a str],
        alphabet: &Alphabet,
        expected: Option<Size>,
    ) -> Reading<'a, Self> {
        let is_cell = |byte: &u8| !alphabet.separators.contains(byte);
        let mut cells = Vec::with_capacity(20);
        let mut columns = expected.map(|size| size.columns);
        for (index, &row) in rows.iter().enumerate() {
            for (at, byte) in row.bytes().enumerate().filter(|(_, byte)| is_cell(byte)) {
                cells.push(
                    (alphabet.cell)(byte)
                        .ok_or_else(|| Fault::unknown_character(&row[at..]).hint(alphabet.hint))?,
                );
            }
            let found = cells.len() - index * columns.unwrap_or(0);
            let wanted = *columns.get_or_insert(found);
            let place_of = |column: usize| {
                row.bytes()
                    .enumerate()
                    .filter(|(_, byte)| is_cell(byte))
                    .nth(column)
                    .map(|(at, _)| &row[at..])
            };
            expect_row(row, index, found, wanted, &place_of)?;
        }
        expect_height(rows, expected)?;
        let size = Size {
            rows: rows.len(),
            columns: columns.unwrap_or(0),
        };
        Ok(Grid {
            size,
            cells,
            rows,
            separators: alphabet.separators,
        })
    }

    /// Where a cell stands in the source.
    pub fn place(&self, cell: usize) -> &'a str {
        let (row, column) = self.size.row_and_column(cell);
        let mut cells = self.rows[row]
            .bytes()
            .enumerate()
            .filter(|(_, byte)| !self.separators.contains(byte));
        &self.rows[row][cells.nth(column).map_or(0, |(at, _)| at)..]
    }
}

/// Refuses a row of the wrong width, or one that makes the board too large.
pub fn expect_row<'a>(
    row: &'a str,
    index: usize,
    found: usize,
    wanted: usize,
    place_of: &dyn Fn(usize) -> Option<&'a str>,
) -> Reading<'a, ()> {
    if found != wanted || found == 0 {
        let cause = format!("this row has {found} columns, not {wanted}");
        return Err(Fault::at(
            place_of(wanted).unwrap_or(&row[row.len()..]),
            cause,
        ));
    }
    if found > MAX_SIDE || index >= MAX_SIDE {
        let cause = format!("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns");
        return Err(Fault::at(place_of(MAX_SIDE).unwrap_or(row), cause));
    }
    Ok(())
}

pub fn expect_height<'a>(rows: &[&'a str], expected: Option<Size>) -> Reading<'a, ()> {
    let Some(size) = expected.filter(|size| size.rows != rows.len()) else {
        return Ok(());
    };
    let cause = format!("this board has {} rows, not {}", rows.len(), size.rows);
    Err(Fault::at(rows[size.rows.min(rows.len() - 1)], cause))
}

/// Refuses a goal whose size is not the start's.
pub fn expect_same_size(start: Size, goal: Size, place: &str) -> Reading<'_, ()> {
    let words = |size: Size| format!("{} by {}", size.rows, size.columns);
    if goal == start {
        return Ok(());
    }
    let cause = format!(
        "the boards differ in size: the goal is {} and the start {}, in rows and columns",
        words(goal),
        words(start)
    );
    Err(Fault::at(place, cause))
}

/// A grid's rows, each ended by a newline.
pub fn write(size: Size, cells: &[u8]) -> String {
    let mut text = String::with_capacity(cells.len() + size.rows);
    for row in cells.chunks(size.columns) {
        text.extend(row.iter().map(|&cell| char::from(cell)));
        text.push('\n');
    }
    text
}
