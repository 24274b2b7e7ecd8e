//! Finding the rows of numbers in a tile puzzle, whether written as a grid or as nested lists.

use crate::text::lines::{self, Line};
use crate::text::{Fault, Reading};

const DEEPEST_LIST: usize = 3;
const HINT: &str = "tiles are numbers, and the blank is 0 or one of _ . x - *";

pub const BLANK_MARKS: [char; 6] = ['_', '.', 'x', 'X', '-', '*'];

/// A board as written. Each cell is a number or a mark for the blank, and no row is empty.
#[derive(Default)]
pub struct Draft<'a> {
    pub rows: Vec<Vec<&'a str>>,
    /// The row and the column that the text claims for the blank.
    pub blank_at: Option<[&'a str; 2]>,
}

impl<'a> Draft<'a> {
    pub fn of(rows: Vec<Vec<&'a str>>) -> Self {
        Draft {
            rows,
            blank_at: None,
        }
    }

    pub fn place(&self) -> &'a str {
        self.rows[0][0]
    }
}

/// Zero for the blank, and huge for a number that is too long.
pub fn value(cell: &str) -> usize {
    if cell.starts_with(|c: char| c.is_ascii_digit()) {
        cell.parse().unwrap_or(usize::MAX)
    } else {
        0
    }
}

pub fn drafts<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Draft<'a>>> {
    let drafts = match lines.iter().any(|line| line.text.contains(['[', '(', '{'])) {
        true => from_lists(lines)?,
        false => from_grid(lines)?,
    };
    Ok(drafts
        .into_iter()
        .filter(|draft| !draft.rows.is_empty())
        .collect())
}

fn from_grid<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Draft<'a>>> {
    let draft = |rows: lines::Rows<'a>| {
        // A semicolon ends a row, unless a spreadsheet put one between all cells.
        let ends_rows = |row: &str| {
            rows.len() == 1
                || row
                    .split(';')
                    .any(|part| part.trim().contains([' ', '\t', ',']))
        };
        let parts = rows
            .iter()
            .flat_map(|&row| row.splitn(if ends_rows(row) { usize::MAX } else { 1 }, ';'));
        let rows: Vec<Vec<&str>> = parts.map(tokens).collect::<Result<_, _>>()?;
        Ok(Draft::of(
            rows.into_iter().filter(|row| !row.is_empty()).collect(),
        ))
    };
    lines::boards(lines).into_iter().map(draft).collect()
}

/// Cells and brackets. A quoted cell loses its quotes, unless it is the blank.
fn tokens(mut text: &str) -> Reading<'_, Vec<&str>> {
    let is_cell = |c: char| c.is_ascii_digit() || BLANK_MARKS.contains(&c);
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches([' ', '\t', ',', ';']);
        let (token, length) = match text.chars().next() {
            None => return Ok(tokens),
            Some('[' | ']' | '(' | ')' | '{' | '}') => (&text[..1], 1),
            Some(quote @ ('\'' | '"')) => {
                let end = text[1..]
                    .find(quote)
                    .ok_or_else(|| Fault::at(text, "this quote is not closed"))?
                    + 1;
                let inside = text[1..end].trim();
                if let Some(at) = inside.find(|c| !is_cell(c)) {
                    return Err(Fault::unknown_character(&inside[at..]).hint(HINT));
                }
                (
                    if inside.is_empty() {
                        &text[..1]
                    } else {
                        inside
                    },
                    end + 1,
                )
            }
            Some(first) if is_cell(first) => {
                let end = text.find(|c| !is_cell(c)).unwrap_or(text.len());
                (&text[..end], end)
            }
            Some(_) => return Err(Fault::unknown_character(text).hint(HINT)),
        };
        tokens.push(token);
        text = &text[length..];
    }
}

enum Item<'a> {
    Cell(&'a str),
    /// With its opening bracket.
    List(&'a str, Vec<Item<'a>>),
}

impl<'a> Item<'a> {
    fn place(&self) -> &'a str {
        let (Item::Cell(place) | Item::List(place, _)) = self;
        place
    }

    fn as_row(&self) -> Reading<'a, Vec<&'a str>> {
        let cell = |item: &Item<'a>| match item {
            Item::Cell(cell) => Ok(*cell),
            Item::List(place, _) => Err(Fault::at(place, "expected a tile here, not a list")),
        };
        match self {
            Item::List(_, items) if !items.is_empty() => items.iter().map(cell).collect(),
            _ => Err(Fault::at(self.place(), "expected a list of tiles here")),
        }
    }
}

fn from_lists<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Draft<'a>>> {
    let rows = |items: &[Item<'a>]| {
        items
            .iter()
            .map(Item::as_row)
            .collect::<Result<Vec<_>, _>>()
    };
    let mut drafts = vec![Draft::default()];
    for item in nest(lines)? {
        let inside = if let Item::List(_, inside) = &item {
            inside.as_slice()
        } else {
            &[]
        };
        let draft = match inside {
            [Item::Cell(row), Item::Cell(column), Item::List(_, grid)] if !grid.is_empty() => {
                Draft {
                    rows: rows(grid)?,
                    blank_at: Some([row, column]),
                }
            }
            [Item::List(..), ..] => Draft::of(rows(inside)?),
            // Flat lists one after another are the rows of a board.
            _ => {
                drafts
                    .last_mut()
                    .expect("never empty")
                    .rows
                    .push(item.as_row()?);
                continue;
            }
        };
        drafts.extend([draft, Draft::default()]);
    }
    Ok(drafts)
}

fn nest<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Item<'a>>> {
    let mut items = Vec::new();
    let mut open = Vec::new();
    for part in lines.iter().flat_map(|line| line.text.split("//")) {
        for token in tokens(part)? {
            match token {
                "[" | "(" | "{" if open.len() == DEEPEST_LIST => {
                    return Err(Fault::at(token, "the lists are nested too deeply"));
                }
                "[" | "(" | "{" => open.push((token, std::mem::take(&mut items))),
                "]" | ")" | "}" => {
                    let (bracket, outer) = open
                        .pop()
                        .ok_or_else(|| Fault::at(token, "this bracket closes nothing"))?;
                    let list = Item::List(bracket, std::mem::replace(&mut items, outer));
                    items.push(list);
                }
                cell => items.push(Item::Cell(cell)),
            }
        }
    }
    open.pop().map_or(Ok(items), |(bracket, _)| {
        Err(Fault::at(bracket, "this bracket is not closed"))
    })
}
