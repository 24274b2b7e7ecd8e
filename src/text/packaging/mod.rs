//! Finding grids of marks in a text. Brackets, quotes, a size line and one flat line are only packaging.

use super::grid::expect_row;
use super::mark_grid::{MarkGrid, cells_of};
use crate::blocks::rules::COURSE_SIZE;
use crate::rules::Size;
use crate::text::lines::{self, Line, Rows, has_spaces_only_between_walls};
use crate::text::{Fault, Reading, offset};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];
/// What a flat line is taken for, when its length fits.
const USUAL_SIZES: [Size; 2] = [COURSE_SIZE, super::rush_hour::SIZE];

pub struct Grids<'a> {
    pub start: MarkGrid<'a>,
    pub goal: Option<MarkGrid<'a>>,
    pub is_separated: bool,
    /// Whether the start came as one line without row ends.
    pub is_flat: bool,
}

pub fn unpack<'a>(lines: &[Line<'a>]) -> Reading<'a, Grids<'a>> {
    if let [first, rest @ ..] = lines
        && let Some(size) = lines::stated_size(first.text).filter(|_| !rest.is_empty())
        && let Ok(grids) = grids(rest, Some(size))
        && (grids.start.size == size
            || grids.start.size
                == Size {
                    rows: size.columns,
                    columns: size.rows,
                })
    {
        return Ok(grids);
    }
    grids(lines, None)
}

fn grids<'a>(lines: &[Line<'a>], stated: Option<Size>) -> Reading<'a, Grids<'a>> {
    let is_list = lines[0].text.starts_with(OPENING)
        && lines[lines.len() - 1]
            .text
            .trim_end_matches([',', ';'])
            .ends_with(CLOSING);
    let mut boards = if is_list {
        innermost_lists(lines)
    } else {
        lines::boards(lines)
    };
    Fault::unless_at_most_two(boards.len(), boards.get(2).map(|rows| rows[0]))?;
    for rows in &mut boards {
        // One line of a few words, all of one length, is a word for each row.
        let words: Vec<_> = cells_of(rows[0], true).into_iter().map(unquoted).collect();
        let is_row = |word: &&str| {
            word.chars().count() > 2 && word.chars().count() == words[0].chars().count()
        };
        if rows.len() == 1 && (2..20).contains(&words.len()) && words.iter().all(is_row) {
            *rows = words;
        }
        for row in rows.iter_mut().filter(|row| cells_of(row, true).len() == 1) {
            *row = unquoted(row.trim_end_matches([',', ';']));
        }
    }
    let first = boards
        .first()
        .ok_or_else(|| Fault::at(lines[0].text, "there is no board here"))?;
    let has_separators = |row: &&str| {
        row.contains([',', ';', '\t']) || !has_spaces_only_between_walls(row) || is_spaced_out(row)
    };
    let is_separated = 2 * first.iter().filter(|row| has_separators(row)).count() > first.len();
    let start = grid(first, is_separated, stated)?;
    let goal = boards
        .get(1)
        .map(|rows| grid(rows, is_separated, Some(start.size)))
        .transpose()?;
    Ok(Grids {
        is_flat: first.len() == 1 && start.size.rows > 1,
        start,
        goal,
        is_separated,
    })
}

/// Whether a line is several short words, as a row with spaces between its cells is.
pub fn is_spaced_out(line: &str) -> bool {
    let cells = cells_of(line, true);
    cells.len() > 2
        && cells
            .iter()
            .all(|cell| cell.chars().count() == 1 || cell.parse::<i8>().is_ok())
}

fn grid<'a>(
    rows: &[&'a str],
    is_separated: bool,
    stated: Option<Size>,
) -> Reading<'a, MarkGrid<'a>> {
    let mut grid = match rows {
        [line] => {
            let cells = cells_of(line, is_separated);
            let fitting = USUAL_SIZES
                .into_iter()
                .chain(stated)
                .rfind(|size| size.cells() == cells.len());
            // A size line may give the width first, and no 4x5 board is meant to lie on its side.
            let size = fitting.map(|size| {
                if size.cells() == COURSE_SIZE.cells() && size.rows == 4 {
                    COURSE_SIZE
                } else {
                    size
                }
            });
            match size {
                Some(size) => {
                    MarkGrid::expect_marks(line, is_separated)?;
                    expect_row(line, size.rows - 1, size.columns, size.columns, &|_| None)?;
                    MarkGrid { size, cells }
                }
                None => MarkGrid::read(rows, is_separated, None)?,
            }
        }
        _ => MarkGrid::read(rows, is_separated, None)?,
    };
    for cell in &mut grid.cells {
        *cell = unquoted(cell);
    }
    Ok(grid)
}

fn unquoted(word: &str) -> &str {
    let inside = |quote| {
        word.strip_prefix(quote)?
            .strip_suffix(quote)
            .filter(|inside: &&str| !inside.is_empty())
    };
    inside('"').or(inside('\'')).unwrap_or(word)
}

/// Each list that holds no other is a row. A board ends with a list of lists, or at an empty line.
fn innermost_lists<'a>(lines: &[Line<'a>]) -> Vec<Rows<'a>> {
    let mut boards = vec![Vec::new()];
    for line in lines {
        boards.extend((line.blanks_before > 0).then(Vec::new));
        for part in line.text.split_inclusive(CLOSING) {
            let inside = part.rsplit(OPENING).next().unwrap_or(part);
            let row = inside
                .trim_end_matches(CLOSING)
                .trim_matches([' ', '\t', ',']);
            if !row.is_empty() {
                boards.last_mut().expect("never empty").push(row);
            }
            if offset(part, inside) == 0 && part.ends_with(CLOSING) {
                boards.push(Vec::new());
            }
        }
    }
    boards.retain(|rows| !rows.is_empty());
    boards
}
