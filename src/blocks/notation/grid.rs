//! What the three dialects for blocks share: a grid of characters, and the pieces found on it.

use super::fault::{Fault, Reading};
use crate::rules::blocks::{BIG, Kind, MAX_SIDE, SINGLE, Shape, TALL, Terrain, WIDE};
use crate::rules::{BlockRules, Metric, Position, Size};
use std::borrow::Cow;
use std::cmp::Reverse;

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
    pub fn read(rows: &'r [&'a str], alphabet: &Alphabet, expected: Option<Size>) -> Reading<'a, Self> {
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
            let excess = |from: usize| {
                row.bytes().enumerate().filter(|(_, byte)| is_cell(byte)).nth(from).map(|(at, _)| &row[at..])
            };
            if found != wanted || found == 0 {
                let cause = format!("this row has {found} columns, not {wanted}");
                return Err(Fault::at(excess(wanted).unwrap_or(&row[row.len()..]), cause));
            }
            if found > MAX_SIDE || index >= MAX_SIDE {
                let cause = format!("a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns");
                return Err(Fault::at(excess(MAX_SIDE).unwrap_or(row), cause));
            }
        }
        if let Some(size) = expected.filter(|size| size.rows != rows.len()) {
            let cause = format!("this board has {} rows, not {}", rows.len(), size.rows);
            return Err(Fault::at(rows[size.rows.min(rows.len() - 1)], cause));
        }
        let size = Size { rows: rows.len(), columns: columns.unwrap_or(0) };
        Ok(Grid { size, cells, rows, separators: alphabet.separators })
    }

    /// Where a cell stands in the source.
    pub fn place(&self, cell: usize) -> &'a str {
        let (row, column) = self.size.row_and_column(cell);
        let mut cells =
            self.rows[row].bytes().enumerate().filter(|(_, byte)| !self.separators.contains(byte));
        &self.rows[row][cells.nth(column).map_or(0, |(at, _)| at)..]
    }

    /// Refuses a goal whose size is not the start's.
    pub fn expect_size_of(&self, start: &Grid) -> Reading<'a, ()> {
        let words = |size: Size| format!("{} by {}", size.rows, size.columns);
        if self.size == start.size {
            return Ok(());
        }
        Err(Fault::at(
            self.place(0),
            format!(
                "the boards differ in size: the goal is {} and the start {}, in rows and columns",
                words(self.size),
                words(start.size)
            ),
        ))
    }
}

/// Refuses a third board: that is no puzzle.
pub fn at_most_two<'a>(firsts: impl ExactSizeIterator<Item = &'a str>) -> Reading<'a, ()> {
    let count = firsts.len();
    firsts.skip(2).take(1).try_for_each(|third| {
        let cause = format!("this file holds {count} boards, so it is a solution, not a puzzle");
        Err(Fault::at(third, cause)
            .hint("a puzzle is a start and at most one goal; `hrd check` reads solutions"))
    })
}

/// A piece as it was found on a grid.
pub struct Found {
    pub shape: Cow<'static, Shape>,
    /// Zero outside letter grids.
    pub letter: u8,
    pub first: u16,
}

impl Found {
    /// Equal for interchangeable pieces. Larger pieces sort first.
    fn kind(&self) -> (Reverse<usize>, &Shape, u8) {
        (
            Reverse(self.shape.len()),
            &self.shape,
            if self.letter.is_ascii_uppercase() { self.letter } else { 0 },
        )
    }

    /// Which of a puzzle's kinds it is.
    pub fn kind_in(&self, rules: &BlockRules) -> Option<usize> {
        let capital = |kind: &Kind| if kind.opens_doors { rules.letters[kind.pieces.start] } else { 0 };
        rules.kinds.iter().position(|kind| kind.shape == self.shape && capital(kind) == self.kind().2)
    }
}

/// The rules, still without a goal, and the start.
pub fn assemble(size: Size, terrain: Vec<Terrain>, mut pieces: Vec<Found>) -> (BlockRules, Position) {
    pieces.sort_by(|a, b| a.kind().cmp(&b.kind()));
    let mut first = 0;
    let kind = |alike: &[Found]| {
        first += alike.len();
        let (shape, opens_doors) = (alike[0].shape.clone(), alike[0].letter.is_ascii_uppercase());
        Kind { shape, opens_doors, pieces: first - alike.len()..first, goals: Vec::new() }
    };
    let kinds = pieces.chunk_by(|a, b| a.kind() == b.kind()).map(kind).collect();
    let letters = pieces.iter().map(|piece| piece.letter).filter(|&letter| letter != 0).collect();
    (
        BlockRules { size, terrain, kinds, letters, metric: Metric::Step },
        pieces.iter().map(|piece| piece.first).collect(),
    )
}

/// The position that these pieces make, if they are exactly the puzzle's. `what` names the board.
pub fn position<'a>(
    rules: &BlockRules,
    grid: &Grid<'a, '_>,
    pieces: &[Found],
    what: &str,
) -> Reading<'a, Position> {
    let differ = |place, shape: &Shape, found: usize, wanted: usize| {
        let (name, plural) = (shape_name(shape), if found == 1 { "" } else { "s" });
        Fault::at(
            place,
            format!("the pieces differ: {what} has {found} {name} piece{plural}, the start has {wanted}"),
        )
    };
    let mut by_kind = vec![Vec::new(); rules.kinds.len()];
    for piece in pieces {
        let place = || grid.place(piece.first.into());
        let Some(kind) = piece.kind_in(rules) else {
            return Err(match piece.letter {
                0 => differ(
                    place(),
                    &piece.shape,
                    pieces.iter().filter(|other| other.shape == piece.shape).count(),
                    0,
                ),
                letter => {
                    Fault::at(place(), format!("the start has no piece like this '{}'", char::from(letter)))
                }
            });
        };
        if !rules.fits(&rules.kinds[kind], piece.first.into()) {
            return Err(Fault::at(
                place(),
                "this piece stands on a wall, or on a door that it may not enter",
            ));
        }
        by_kind[kind].push(piece.first);
    }
    match rules.kinds.iter().zip(&by_kind).find(|(kind, found)| kind.pieces.len() != found.len()) {
        Some((kind, found)) => Err(differ(grid.place(0), &kind.shape, found.len(), kind.pieces.len())),
        None => Ok(by_kind.concat()),
    }
}

pub fn shape_name(shape: &Shape) -> String {
    let names = [(BIG, "2x2"), (WIDE, "horizontal"), (TALL, "vertical"), (SINGLE, "single")];
    names
        .into_iter()
        .find(|&(known, _)| known == shape)
        .map_or(format!("{}-cell", shape.len()), |(_, name)| name.into())
}

/// Appends a grid's rows, each ended by a newline.
pub fn write(size: Size, cells: &[u8], out: &mut String) {
    for row in cells.chunks(size.columns) {
        out.extend(row.iter().map(|&cell| char::from(cell)));
        out.push('\n');
    }
}
