//! The earlier course's digits. A puzzle numbers its 1x2 pieces `2` to `6` and has `7` for singles; a
//! solution has `2` for horizontal, `3` for vertical and `4` for single. In both, `0` is empty and `1` the 2x2.

use super::grid::{self, Alphabet, Grid};
use super::pieces::Found;
use super::symbols::{self, Spelling};
use crate::blocks::rules::{BlockRules, COURSE_SIZE};
use crate::rules::Position;
use crate::text::lines::Rows;
use crate::text::{Fault, Reading};

pub const COST_LINE: &str = "Cost of the solution:";

pub const OUTPUT: Spelling = Spelling {
    empty: b'0',
    pieces: [b"1111", b"22", b"33", b"4"],
    hints: [
        "the 2x2 piece is written 11 over 11",
        "a horizontal piece is written 22",
        "a vertical piece is written 3 over 3",
    ],
};

pub const ALPHABET: Alphabet = Alphabet {
    cell: |byte| matches!(byte, b'0'..=b'7').then_some(byte),
    separators: symbols::ALPHABET.separators,
    hint: "0 is empty, 1 the 2x2, 2 to 6 the 1x2 pieces and 7 a single",
};

pub fn read<'a>(boards: &[Rows<'a>]) -> Reading<'a, (BlockRules, Position)> {
    Fault::unless_at_most_two(boards.len(), boards.get(2).map(|rows| rows[0]))?;
    if let Some(second) = boards.get(1) {
        return Err(Fault::at(second[0], "a puzzle in digits is one board")
            .hint("a goal board needs the course's symbols"));
    }
    let mut grid = Grid::read(&boards[0], &ALPHABET, Some(COURSE_SIZE))?;
    respell(&mut grid)?;
    symbols::with_exit(&grid, &OUTPUT)
}

/// The pieces of a state in a solution, which may keep the puzzle's numbering.
pub fn pieces<'a>(grid: &mut Grid<'a, '_>) -> Reading<'a, Vec<Found<'a>>> {
    if grid.cells.iter().any(|&digit| digit > b'4') {
        respell(grid)?;
    }
    symbols::pieces(grid, &OUTPUT)
}

/// From the puzzle's alphabet to the solution's.
fn respell<'a>(grid: &mut Grid<'a, '_>) -> Reading<'a, ()> {
    let numbered = grid.cells.clone();
    for digit in b'2'..=b'6' {
        let cells: Vec<usize> = (0..numbered.len())
            .filter(|&cell| numbered[cell] == digit)
            .collect();
        let symbol = match cells[..] {
            [] => continue,
            [first, second] if grid.size.offset(first, (0, 1)) == Some(second) => b'2',
            [first, second] if grid.size.offset(first, (1, 0)) == Some(second) => b'3',
            [.., last] => {
                let digit = char::from(digit);
                let count = cells.len();
                let cause = match count {
                    2 => format!("the two cells of piece '{digit}' are not side by side"),
                    _ => format!("piece '{digit}' must cover 2 cells, not {count}"),
                };
                return Err(Fault::at(grid.place(last), cause).hint(ALPHABET.hint));
            }
        };
        for cell in cells {
            grid.cells[cell] = symbol;
        }
    }
    for digit in grid.cells.iter_mut().filter(|digit| **digit == b'7') {
        *digit = b'4';
    }
    Ok(())
}

/// A puzzle has digits for five 1x2 pieces.
pub fn can_write_puzzle(rules: &BlockRules) -> bool {
    rules
        .kinds
        .iter()
        .filter(|kind| kind.shape.len() == 2)
        .map(|kind| kind.pieces.len())
        .sum::<usize>()
        <= 5
}

pub fn write_puzzle(rules: &BlockRules, position: &[u16]) -> String {
    let mut cells = vec![b'0'; rules.size.cells()];
    let mut last_number = b'1';
    for (piece, &first) in position.iter().enumerate() {
        let kind = rules.kind_of(piece);
        last_number += u8::from(kind.shape.len() == 2);
        let digit = if kind.shape.len() == 1 {
            b'7'
        } else {
            last_number
        };
        for cell in rules.cells(kind, first.into()) {
            cells[cell] = digit;
        }
    }
    grid::write(rules.size, &cells)
}
