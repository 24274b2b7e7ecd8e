//! The pieces of the course's two dialects, in which a cell's symbol tells its piece's shape.
//!
//! In symbols, `1` is the 2x2, `2` a single, `<>` horizontal, `^` over `v` vertical and `.` empty. In digits,
//! `0` is empty and `1` the 2x2. A puzzle numbers its 1x2 pieces `2` to `6` and has `7` for singles, while a
//! solution has `2` for horizontal, `3` for vertical and `4` for single.

use super::pieces::Found;
use crate::blocks::rules::COURSE_SHAPES;
use crate::text::grid::{Grid, Spacing, cells_of};
use crate::text::{Dialect, Fault, Reading};

pub const COST_LINE: &str = "Cost of the solution:";
const DIGITS_HINT: &str = "0 is empty, 1 the 2x2, 2 to 6 the 1x2 pieces and 7 a single";

pub struct Spelling {
    pub empty: u8,
    /// The symbols of each of the [`COURSE_SHAPES`], in reading order.
    pub pieces: [&'static [u8]; 4],
    /// Every character that may be a cell.
    alphabet: &'static str,
    alphabet_hint: &'static str,
    piece_hints: [&'static str; 3],
}

pub const SYMBOLS: Spelling = Spelling {
    empty: b'.',
    pieces: [b"1111", b"<>", b"^v", b"2"],
    alphabet: "12<>^vV.",
    alphabet_hint: "a cell is one of 1 2 < > ^ v .",
    piece_hints: [
        "the 2x2 piece is written 11 over 11",
        "a horizontal piece is written <>",
        "a vertical piece is written ^ over v",
    ],
};

pub const DIGITS: Spelling = Spelling {
    empty: b'0',
    pieces: [b"1111", b"22", b"33", b"4"],
    alphabet: "01234567",
    alphabet_hint: DIGITS_HINT,
    piece_hints: [
        "the 2x2 piece is written 11 over 11",
        "a horizontal piece is written 22",
        "a vertical piece is written 3 over 3",
    ],
};

impl Spelling {
    /// `empty` is the user's own mark for an empty cell.
    pub fn symbol(&self, cell: &str, empty: Option<&str>) -> Option<u8> {
        if Some(cell) == empty || cell == " " {
            return Some(self.empty);
        }
        match cell.as_bytes() {
            [byte] if self.alphabet.as_bytes().contains(byte) => Some(byte.to_ascii_lowercase()),
            _ => None,
        }
    }

    pub fn symbols<'a>(&self, cells: &[&'a str], empty: Option<&str>) -> Reading<'a, Vec<u8>> {
        let symbol = |&cell: &&'a str| {
            self.symbol(cell, empty)
                .ok_or_else(|| Fault::unknown_character(cell).hint(self.alphabet_hint))
        };
        cells.iter().map(symbol).collect()
    }

    /// A strange character is a better clue than the wrong width that it may cause, so it is looked for first.
    pub fn check_alphabet<'a>(&self, rows: &[&'a str], empty: Option<&str>) -> Reading<'a, ()> {
        for row in rows {
            self.symbols(&cells_of(row, Spacing::Loose), empty)?;
        }
        Ok(())
    }

    /// In reading order, a cell that no piece has claimed must be the first cell of one.
    pub fn pieces<'a>(
        &self,
        grid: &Grid<'a>,
        mut unclaimed: Vec<u8>,
    ) -> Reading<'a, Vec<Found<'a>>> {
        let mut pieces = Vec::new();
        for first in 0..unclaimed.len() {
            let symbol = unclaimed[first];
            let Some(kind) = self
                .pieces
                .iter()
                .position(|symbols| symbols.contains(&symbol))
            else {
                continue;
            };
            for (&offset, &wanted) in COURSE_SHAPES[kind].iter().zip(self.pieces[kind]) {
                let Some(cell) = grid
                    .size
                    .offset(first, offset)
                    .filter(|&cell| unclaimed[cell] == wanted)
                else {
                    return Err(
                        Fault::at(grid.cells[first], broken_piece(symbol, wanted, offset))
                            .hint(self.piece_hints[kind]),
                    );
                };
                unclaimed[cell] = self.empty;
            }
            pieces.push(Found {
                shape: COURSE_SHAPES[kind].into(),
                mark: "",
                is_named: false,
                first: first as u16,
            });
        }
        Ok(pieces)
    }
}

fn broken_piece(symbol: u8, wanted: u8, offset: (i8, i8)) -> String {
    let side = match offset {
        (0, 0) if symbol == b'>' => "to its left",
        (0, 0) => "above it",
        (0, _) => "to its right",
        (_, 0) => "below it",
        _ => "below and to its right",
    };
    let piece = if symbol == b'1' {
        "the 2x2 piece is broken: "
    } else {
        ""
    };
    format!(
        "{piece}'{}' has no '{}' {side}",
        char::from(symbol),
        char::from(wanted)
    )
}

/// From a puzzle's digits to a solution's.
pub fn respelled<'a>(grid: &Grid<'a>, numbered: &[u8]) -> Reading<'a, Vec<u8>> {
    let mut symbols: Vec<u8> = numbered
        .iter()
        .map(|&digit| if digit == b'7' { b'4' } else { digit })
        .collect();
    for digit in b'2'..=b'6' {
        let cells: Vec<usize> = (0..numbered.len())
            .filter(|&cell| numbered[cell] == digit)
            .collect();
        let digit = char::from(digit);
        let fault =
            |cell: usize, cause: String| Err(Fault::at(grid.cells[cell], cause).hint(DIGITS_HINT));
        let symbol = match cells[..] {
            [] => continue,
            [first, second] if grid.size.offset(first, (0, 1)) == Some(second) => b'2',
            [first, second] if grid.size.offset(first, (1, 0)) == Some(second) => b'3',
            [_, second] => {
                return fault(
                    second,
                    format!("the two cells of piece '{digit}' are not side by side"),
                );
            }
            [.., last] => {
                return fault(
                    last,
                    format!("piece '{digit}' must cover 2 cells, not {}", cells.len()),
                );
            }
        };
        for cell in cells {
            symbols[cell] = symbol;
        }
    }
    Ok(symbols)
}

pub fn spelling_of(dialect: Dialect) -> &'static Spelling {
    if dialect == Dialect::Digits {
        &DIGITS
    } else {
        &SYMBOLS
    }
}
