//! The course's symbols: `1` the 2x2, `2` a single, `<>` horizontal, `^` over `v` vertical, `.` empty.

use super::grid::{self, Alphabet, Grid};
use super::pieces::{self, Found};
use crate::blocks::rules::{BIG, BlockRules, COURSE_SHAPES, COURSE_SIZE, EXIT};
use crate::rules::{Position, Rules};
use crate::text::lines::Rows;
use crate::text::{Fault, Reading};

/// The empty cell's character, and those of each of the [`COURSE_SHAPES`] in reading order.
pub struct Spelling {
    pub empty: u8,
    pub pieces: [&'static [u8]; 4],
    pub hints: [&'static str; 3],
}

pub const SPELLING: Spelling = Spelling {
    empty: b'.',
    pieces: [b"1111", b"<>", b"^v", b"2"],
    hints: [
        "the 2x2 piece is written 11 over 11",
        "a horizontal piece is written <>",
        "a vertical piece is written ^ over v",
    ],
};

pub const ALPHABET: Alphabet = Alphabet {
    cell: |byte| {
        matches!(byte, b'1' | b'2' | b'<' | b'>' | b'^' | b'v' | b'V' | b'.')
            .then_some(if byte == b'V' { b'v' } else { byte })
    },
    separators: b" \t,;",
    hint: "a cell is one of 1 2 < > ^ v .",
};

pub fn read<'a>(boards: &[Rows<'a>]) -> Reading<'a, (BlockRules, Position)> {
    Fault::unless_at_most_two(boards.len(), boards.get(2).map(|rows| rows[0]))?;
    let [start, goal] = boards else {
        return with_exit(
            &Grid::read(&boards[0], &ALPHABET, Some(COURSE_SIZE))?,
            &SPELLING,
        );
    };
    let start = Grid::read(start, &ALPHABET, None)?;
    let goal = Grid::read(goal, &ALPHABET, None)?;
    grid::expect_same_size(start.size, goal.size, goal.place(0))?;
    let (mut rules, position) =
        pieces::assemble(start.size, Vec::new(), &mut pieces(&start, &SPELLING)?);
    if rules.kinds.is_empty() {
        return Err(Fault::at(start.place(0), "the board has no pieces"));
    }
    let found = pieces(&goal, &SPELLING)?;
    let goal = rules.canonical(&pieces::position(
        &rules,
        &position,
        &found,
        "the goal",
        &|cell| goal.place(cell.into()),
    )?);
    for kind in &mut rules.kinds {
        kind.goals = goal[kind.pieces.clone()].to_vec();
    }
    Ok((rules, position))
}

/// A 4x5 board without a goal board: its one 2x2 must get to the exit.
pub fn with_exit<'a>(
    grid: &Grid<'a, '_>,
    spelling: &Spelling,
) -> Reading<'a, (BlockRules, Position)> {
    let mut pieces = pieces(grid, spelling)?;
    let mut bigs = pieces.iter().filter(|piece| *piece.shape == *BIG);
    if bigs.next().is_none() {
        return Err(Fault::at(
            grid.place(0),
            "the board has no 2x2 piece, and no goal board follows",
        )
        .hint(spelling.hints[0]));
    }
    if let Some(second) = bigs.next() {
        return Err(
            Fault::at(grid.place(second.first.into()), "a second 2x2 piece")
                .hint("without a goal board there is exactly one"),
        );
    }
    let (mut rules, position) = pieces::assemble(grid.size, Vec::new(), &mut pieces);
    rules.kinds[0].goals.push(EXIT);
    Ok((rules, position))
}

/// In reading order, a cell that no piece has claimed must be the first cell of one.
pub fn pieces<'a>(grid: &Grid<'a, '_>, spelling: &Spelling) -> Reading<'a, Vec<Found<'a>>> {
    let mut unclaimed = grid.cells.clone();
    let mut pieces = Vec::with_capacity(12);
    for first in 0..unclaimed.len() {
        let symbol = unclaimed[first];
        let Some(kind) = spelling
            .pieces
            .iter()
            .position(|letters| letters.contains(&symbol))
        else {
            continue;
        };
        for (&offset, &wanted) in COURSE_SHAPES[kind].iter().zip(spelling.pieces[kind]) {
            match grid
                .size
                .offset(first, offset)
                .filter(|&cell| unclaimed[cell] == wanted)
            {
                Some(cell) => unclaimed[cell] = spelling.empty,
                None => {
                    return Err(broken(grid.place(first), symbol, wanted, kind, offset)
                        .hint(spelling.hints[kind]));
                }
            }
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

fn broken(place: &str, symbol: u8, wanted: u8, kind: usize, offset: (i8, i8)) -> Fault<'_> {
    let side = match (offset, kind) {
        ((0, 0), 1) => "to its left",
        ((0, 0), _) => "above it",
        ((0, _), _) => "to its right",
        ((_, 0), _) => "below it",
        _ => "below and to its right",
    };
    let piece = if kind == 0 {
        "the 2x2 piece is broken: "
    } else {
        ""
    };
    Fault::at(
        place,
        format!(
            "{piece}'{}' has no '{}' {side}",
            char::from(symbol),
            char::from(wanted)
        ),
    )
}

/// Whether these symbols can show the puzzle.
pub fn can_write(rules: &BlockRules) -> bool {
    rules.terrain.is_empty()
        && rules
            .kinds
            .iter()
            .all(|kind| COURSE_SHAPES.contains(&&*kind.shape))
}

pub fn write(rules: &BlockRules, position: &[u16], spelling: &Spelling) -> String {
    let mut cells = vec![spelling.empty; rules.size.cells()];
    for kind in &rules.kinds {
        let shape = COURSE_SHAPES
            .iter()
            .position(|&shape| *shape == *kind.shape)
            .expect("a course shape");
        for &first in &position[kind.pieces.clone()] {
            for (cell, &symbol) in rules.cells(kind, first.into()).zip(spelling.pieces[shape]) {
                cells[cell] = symbol;
            }
        }
    }
    grid::write(rules.size, &cells)
}
