//! Boards of blocks as text.

use super::course::Spelling;
use crate::blocks::marks::Marks;
use crate::blocks::rules::{BlockRules, COURSE_SHAPES, Kind};
use crate::rules::Size;
use unicode_width::UnicodeWidthStr;

/// Whether the course's dialects can show the puzzle.
pub fn has_course_shapes(rules: &BlockRules) -> bool {
    rules.terrain.is_empty()
        && rules
            .kinds
            .iter()
            .all(|kind| COURSE_SHAPES.contains(&&*kind.shape))
}

/// A puzzle has digits for five 1x2 pieces.
pub fn has_enough_digits(rules: &BlockRules) -> bool {
    let dominoes = rules.kinds.iter().filter(|kind| kind.shape.len() == 2);
    dominoes.map(|kind| kind.pieces.len()).sum::<usize>() <= 5
}

pub fn in_spelling(rules: &BlockRules, position: &[u16], spelling: &Spelling) -> String {
    some_in_spelling(rules, spelling, |kind| &position[kind.pieces.clone()])
}

/// Only the pieces that the goal has a place for.
pub fn goal_in_spelling(rules: &BlockRules, spelling: &Spelling) -> String {
    some_in_spelling(rules, spelling, |kind| &kind.goals)
}

/// `first_cells` gives the places of the pieces of a kind that are to be drawn.
fn some_in_spelling<'a>(
    rules: &'a BlockRules,
    spelling: &Spelling,
    first_cells: impl Fn(&'a Kind) -> &'a [u16],
) -> String {
    let mut cells = vec![spelling.empty; rules.size.cells()];
    for kind in &rules.kinds {
        let shape = COURSE_SHAPES
            .iter()
            .position(|&shape| *shape == *kind.shape)
            .expect("a course shape");
        for &first in first_cells(kind) {
            for (cell, &symbol) in rules.cells(kind, first.into()).zip(spelling.pieces[shape]) {
                cells[cell] = symbol;
            }
        }
    }
    rows_of_bytes(rules.size, &cells)
}

/// In the digits of a puzzle, which number the 1x2 pieces.
pub fn in_numbered_digits(rules: &BlockRules, position: &[u16]) -> String {
    let mut cells = vec![b'0'; rules.size.cells()];
    let mut last_number = b'1';
    for (piece, &first) in position.iter().enumerate() {
        let kind = rules.kind_of(piece);
        let digit = match kind.shape.len() {
            1 => b'7',
            2 => {
                last_number += 1;
                last_number
            }
            _ => b'1',
        };
        for cell in rules.cells(kind, first.into()) {
            cells[cell] = digit;
        }
    }
    rows_of_bytes(rules.size, &cells)
}

fn rows_of_bytes(size: Size, cells: &[u8]) -> String {
    let mut text = String::with_capacity(cells.len() + size.rows);
    for row in cells.chunks(size.columns) {
        text.extend(row.iter().map(|&cell| char::from(cell)));
        text.push('\n');
    }
    text
}

pub fn goal_in_marks(rules: &BlockRules, marks: &Marks) -> String {
    let kinds = rules.kinds.iter();
    let mut wanted = kinds.flat_map(|kind| kind.pieces.clone().zip(kind.goals.iter().copied()));
    in_marks(rules, marks, &mut wanted)
}

/// Draws the walls and doors, and each piece that is given a first cell.
pub fn in_marks(
    rules: &BlockRules,
    marks: &Marks,
    pieces: &mut dyn Iterator<Item = (usize, u16)>,
) -> String {
    let mut cells: Vec<&str> = (0..rules.size.cells())
        .map(|cell| marks.of_terrain(rules.terrain(cell)))
        .collect();
    for (piece, first) in pieces {
        for cell in rules.cells(rules.kind_of(piece), first.into()) {
            cells[cell] = &marks.pieces[piece];
        }
    }
    let widest = if marks.is_separated {
        cells.iter().map(|cell| cell.width()).max().unwrap_or(0)
    } else {
        0
    };
    let mut text = String::with_capacity(2 * cells.len());
    for row in cells.chunks(rules.size.columns) {
        for (column, cell) in row.iter().enumerate() {
            if marks.is_separated && column > 0 {
                text.extend(std::iter::repeat_n(
                    ' ',
                    widest + 1 - row[column - 1].width(),
                ));
            }
            text.push_str(cell);
        }
        text.push('\n');
    }
    text
}
