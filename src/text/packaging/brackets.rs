//! Boards written as lists in brackets, as in Python, C or JSON.

use crate::text::grid::{Spacing, cells_of};
use crate::text::lines::{self, Line};
use crate::text::{Fault, Reading};

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];
/// A list of states, each of which has the blank's place and then a list of rows.
const DEEPEST_LIST: usize = 4;

/// The text of a row. One that is a list may go on over several lines.
pub type Row<'a> = Vec<&'a str>;

/// A board without its brackets. It has a row, and no row is empty.
#[derive(Default)]
pub struct Board<'a> {
    pub rows: Vec<Row<'a>>,
    /// The row and the column that the text claims for a tile puzzle's blank.
    pub blank_at: Option<[&'a str; 2]>,
}

enum Item<'a> {
    Text(&'a str),
    List {
        bracket: &'a str,
        follows_gap: bool,
        items: Vec<Item<'a>>,
    },
}

/// Whether there is any bracket. Where marks can be anything, [`is_one_list`] is the test.
pub fn has_bracket(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains(OPENING))
}

pub fn is_one_list(lines: &[Line]) -> bool {
    let ends_list = |line: &Line| line.text.trim_end_matches([',', ';']).ends_with(CLOSING);
    lines
        .first()
        .is_some_and(|line| line.text.starts_with(OPENING))
        && lines.last().is_some_and(ends_list)
}

/// The boards of some lines that have no brackets, in the same form.
pub fn plain_boards<'a>(lines: &[Line<'a>]) -> Vec<Board<'a>> {
    let board = |rows: lines::Rows<'a>| Board {
        rows: rows.into_iter().map(|row| vec![row]).collect(),
        blank_at: None,
    };
    lines::boards(lines).into_iter().map(board).collect()
}

/// For lists of rows whose brackets need not pair up, since people cut them out of code. Each bracket ends a row.
pub fn boards_cut_at_brackets<'a>(lines: &[Line<'a>]) -> Vec<Board<'a>> {
    let mut boards = plain_boards(lines);
    for board in &mut boards {
        let parts = board
            .rows
            .concat()
            .into_iter()
            .flat_map(|row| row.split(is_bracket));
        let rows = parts.filter(|part| !cells_of(part, Spacing::Words).is_empty());
        board.rows = rows
            .map(|row| vec![row.trim_matches([' ', '\t', ','])])
            .collect();
    }
    boards.retain(|board| !board.rows.is_empty());
    boards
}

fn is_bracket(character: char) -> bool {
    OPENING.contains(&character) || CLOSING.contains(&character)
}

pub fn are_paired(lines: &[Line]) -> bool {
    let count = |brackets: [char; 3]| {
        lines
            .iter()
            .map(|line| line.text.matches(brackets).count())
            .sum::<usize>()
    };
    count(OPENING) == count(CLOSING)
}

/// Every cell of some lines, whatever brackets stand between them.
pub fn words<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let parts = lines.into_iter().flat_map(|line| line.split(is_bracket));
    parts
        .flat_map(|part| cells_of(part, Spacing::Words))
        .collect()
}

pub fn boards<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Board<'a>>> {
    let mut boards = vec![Board::default()];
    for item in nest(lines)? {
        add_to_boards(&item, &mut boards)?;
    }
    boards.retain(|board| !board.rows.is_empty());
    Ok(boards)
}

fn add_to_boards<'a>(item: &Item<'a>, boards: &mut Vec<Board<'a>>) -> Reading<'a, ()> {
    let (follows_gap, items) = match item {
        Item::List {
            follows_gap, items, ..
        } => (*follows_gap, items),
        Item::Text(text) => return Err(Fault::at(text, "expected a list here")),
    };
    match (item.depth(), &items[..]) {
        // Flat lists one after another are the rows of a board.
        (1, _) => {
            if follows_gap {
                boards.push(Board::default());
            }
            boards
                .last_mut()
                .expect("never empty")
                .rows
                .push(item.as_row()?);
        }
        (2, rows) => boards.extend([
            Board {
                rows: rows_of(rows)?,
                blank_at: None,
            },
            Board::default(),
        ]),
        (_, [before @ .., Item::List { items: rows, .. }])
            if matches!(before.first(), Some(Item::Text(_))) =>
        {
            let numbers: Vec<&str> = texts_of(before)?
                .into_iter()
                .flat_map(|text| cells_of(text, Spacing::Words))
                .collect();
            let blank_at = numbers.try_into().map_err(|_| {
                Fault::at(
                    before[0].place(),
                    "expected the blank's row and column here",
                )
            })?;
            boards.extend([
                Board {
                    rows: rows_of(rows)?,
                    blank_at: Some(blank_at),
                },
                Board::default(),
            ]);
        }
        (_, inner) => {
            for item in inner {
                add_to_boards(item, boards)?;
            }
        }
    }
    Ok(())
}

fn rows_of<'a>(items: &[Item<'a>]) -> Reading<'a, Vec<Row<'a>>> {
    items.iter().map(Item::as_row).collect()
}

fn texts_of<'a>(items: &[Item<'a>]) -> Reading<'a, Vec<&'a str>> {
    let text = |item: &Item<'a>| match item {
        Item::Text(text) => Ok(*text),
        Item::List { bracket, .. } => Err(Fault::at(bracket, "expected a cell here, not a list")),
    };
    items.iter().map(text).collect()
}

impl<'a> Item<'a> {
    fn place(&self) -> &'a str {
        match self {
            Item::Text(place) | Item::List { bracket: place, .. } => place,
        }
    }

    fn depth(&self) -> usize {
        match self {
            Item::Text(_) => 0,
            Item::List { items, .. } => 1 + items.iter().map(Item::depth).max().unwrap_or(0),
        }
    }

    fn as_row(&self) -> Reading<'a, Row<'a>> {
        match self {
            Item::List { items, .. } if !items.is_empty() => texts_of(items),
            _ => Err(Fault::at(self.place(), "expected a list of cells here")),
        }
    }
}

fn nest<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Item<'a>>> {
    // The lists that are open: the bracket of each, whether a gap came before it, and the items outside it.
    let mut open: Vec<(&str, bool, Vec<Item>)> = Vec::new();
    let mut items = Vec::new();
    for board in lines::boards(lines) {
        let mut follows_gap = true;
        for part in board.iter().flat_map(|row| row.split_inclusive(is_bracket)) {
            let has_bracket = part.ends_with(OPENING) || part.ends_with(CLOSING);
            let (text, bracket) = part.split_at(part.len() - usize::from(has_bracket));
            if !cells_of(text, Spacing::Words).is_empty() {
                items.push(Item::Text(text.trim_matches([' ', '\t', ','])));
            }
            if bracket.starts_with(OPENING) {
                if open.len() == DEEPEST_LIST {
                    return Err(Fault::at(bracket, "the lists are nested too deeply"));
                }
                open.push((
                    bracket,
                    std::mem::take(&mut follows_gap),
                    std::mem::take(&mut items),
                ));
            } else if has_bracket {
                let (bracket, follows_gap, outside) = open
                    .pop()
                    .ok_or_else(|| Fault::at(bracket, "this bracket closes nothing"))?;
                let inside = std::mem::replace(&mut items, outside);
                items.push(Item::List {
                    bracket,
                    follows_gap,
                    items: inside,
                });
            }
        }
    }
    match open.pop() {
        Some((bracket, ..)) => Err(Fault::at(bracket, "this bracket is not closed")),
        None => Ok(items),
    }
}
