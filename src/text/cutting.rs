//! Cutting the rows of a start and a goal into cells. One separator cuts them all.

use super::grid::{Grid, Spacing, cells_of, check_marks, spacing_of, unquoted, usual_length};
use super::lines::Rows;
use super::packaging::brackets::Board;
use super::packaging::frame::{self, BARS};
use super::packaging::size_line::SizeLine;
use super::packaging::{ExitSign, outside_mark};
use super::{Fault, Reading, offset};

/// A line with this many words is no list of rows, but a flat board.
const FEWEST_FLAT_CELLS: usize = 20;

#[derive(Clone)]
pub struct Grids<'a> {
    pub start: Grid<'a>,
    pub goal: Option<Grid<'a>>,
    pub size_line: Option<SizeLine<'a>>,
    pub exit_sign: Option<ExitSign<'a>>,
    pub is_separated: bool,
    /// Whether the start came as one line without row ends.
    pub is_flat: bool,
    /// Where two separators have nothing between them.
    pub empty_field: Option<&'a str>,
    /// A row that is whole only if a gap in a ring of walls has been trimmed off it.
    pub trimmed_row: Option<&'a str>,
}

pub fn grids<'a>(
    source: &'a str,
    start: Board<'a>,
    goal: Option<Board<'a>>,
    size_line: Option<SizeLine<'a>>,
) -> Reading<'a, Grids<'a>> {
    let (rows, mut exit_sign) = rows_of(&start)?;
    let mut goal_rows = None;
    if let Some(goal) = &goal {
        goal_rows = Some(rows_of(goal)?.0);
    }
    let all_rows = [&rows[..], goal_rows.as_deref().unwrap_or_default()].concat();
    let spacing = spacing_of(&all_rows.concat());
    let mut cells = cells_of_rows(&rows, spacing);
    let mut trimmed_row = None;
    if goal.is_none() && exit_sign.is_none() {
        let column_of = |cell: &str| {
            source[..offset(source, cell)]
                .chars()
                .rev()
                .take_while(|&c| c != '\n')
                .count()
        };
        exit_sign = outside_mark::take(&mut cells, &column_of);
        trimmed_row = open_trimmed_gap(&mut cells, &column_of);
    }
    let start = grid_of(&cells, &start, spacing)?;
    let mut grids = Grids {
        is_flat: start.size.rows == 1,
        start,
        goal: None,
        size_line,
        exit_sign,
        is_separated: spacing == Spacing::Words,
        empty_field: all_rows.iter().flatten().find_map(|row| empty_field(row)),
        trimmed_row,
    };
    if let (Some(goal), Some(rows)) = (&goal, &goal_rows) {
        grids.goal = Some(grid_of(&cells_of_rows(rows, spacing), goal, spacing)?);
    }
    Ok(grids)
}

/// The parts of each row, without any frame and without the quotes of a list of strings.
fn rows_of<'a>(board: &Board<'a>) -> Reading<'a, (Vec<Rows<'a>>, Option<ExitSign<'a>>)> {
    let mut texts = board.rows.concat();
    let mut exit_sign = None;
    if frame::is_framed(&texts) {
        (texts, exit_sign) = frame::strip(&texts)?;
    } else if board.rows.iter().any(|parts| parts.len() > 1)
        && (board.rows.len() > 1 || is_square_of_numbers(&texts))
    {
        // The ends of the lines within these lists are not those of rows.
        return Ok((board.rows.clone(), None));
    }
    let texts: Rows = texts.into_iter().flat_map(cut_at_semicolons).collect();
    let rows = match texts[..] {
        [line] => words_that_are_rows(line).unwrap_or(texts),
        _ => texts,
    };
    Ok((
        rows.into_iter()
            .map(|row| vec![without_quotes(row)])
            .collect(),
        exit_sign,
    ))
}

fn is_square_of_numbers(texts: &[&str]) -> bool {
    let words: Vec<&str> = texts
        .iter()
        .flat_map(|text| cells_of(text, Spacing::Words))
        .collect();
    words.len().isqrt().pow(2) == words.len()
        && words
            .iter()
            .all(|word| word.len() == 1 || word.parse::<i8>().is_ok())
}

/// A semicolon ends a row, unless a spreadsheet has put one between all cells.
pub fn cut_at_semicolons(row: &str) -> Rows<'_> {
    let parts = || {
        row.split(';')
            .map(str::trim)
            .filter(|part| !part.is_empty())
    };
    if row.contains(';') && parts().any(|part| cells_of(part, Spacing::Words).len() > 1) {
        parts().collect()
    } else {
        vec![row]
    }
}

/// One line of a few words, all of one length, has a word for each row: `123 456 780`.
fn words_that_are_rows(line: &str) -> Option<Rows<'_>> {
    let words = cells_of(line, Spacing::Words);
    let length = words.first()?.chars().count();
    let is_row = |word: &&str| word.chars().count() == length;
    let are_rows =
        length > 2 && (2..FEWEST_FLAT_CELLS).contains(&words.len()) && words.iter().all(is_row);
    are_rows.then_some(words)
}

/// A row that is one word or one string, as a list in a program has it.
fn without_quotes(row: &str) -> &str {
    let bare = row.trim_end_matches([',', ';']);
    let inside = unquoted(bare);
    let is_one_string = inside != bare && !inside.contains(['"', '\'']);
    let is_one_word = cells_of(row, Spacing::Words).len() == 1 && !bare.contains([',', ';']);
    if is_one_string || (is_one_word && bare.chars().count() > 1) {
        inside
    } else {
        row
    }
}

fn cells_of_rows<'a>(rows: &[Rows<'a>], spacing: Spacing) -> Vec<Vec<&'a str>> {
    let is_ruled = spacing != Spacing::Tight && rows.iter().all(|parts| parts[0].contains(BARS));
    let mut all = Vec::with_capacity(rows.len());
    for parts in rows {
        let cells: Vec<&str> = match parts[..] {
            [row] if is_ruled => boxes_of(row, spacing),
            _ => parts
                .iter()
                .flat_map(|part| cells_of(part, spacing))
                .collect(),
        };
        // A row of nothing but separators still needs a place to point at.
        all.push(if cells.is_empty() {
            parts.clone()
        } else {
            cells
        });
    }
    all
}

/// In a grid with rules between its cells, an empty box is an empty cell, and is given as a space.
fn boxes_of(row: &str, spacing: Spacing) -> Vec<&str> {
    let mut cells = Vec::new();
    for inside in row.split(BARS) {
        if inside.trim().is_empty() {
            cells.push(inside.get(..1).unwrap_or(" "));
        } else {
            cells.extend(cells_of(inside, spacing));
        }
    }
    cells
}

fn grid_of<'a>(
    cells: &[Vec<&'a str>],
    board: &Board<'a>,
    spacing: Spacing,
) -> Reading<'a, Grid<'a>> {
    let width = usual_length(cells);
    let usual_rows = cells.iter().filter(|row| row.len() == width).count();
    // Any complaint about the rows of a text in some other format would mislead.
    if cells.len() > 2 && 2 * usual_rows <= cells.len() {
        return Err(Fault::unknown_format(cells[0][0]));
    }
    for row in cells {
        check_marks(row, spacing)?;
    }
    let is_tile = |cell: &&str| cell.parse::<u32>().is_ok_and(|tile| tile > 0);
    if let Some(short) = cells.iter().find(|row| row.len() + 1 == width)
        && cells.iter().flatten().all(is_tile)
    {
        return Err(Fault::at(
            short[short.len() - 1],
            "this row is one short: the blank is missing",
        )
        .hint("write it as 0 or _"));
    }
    let mut grid = Grid::of_rows(cells)?;
    grid.blank_at = board.blank_at;
    Ok(grid)
}

/// A gap in the side of a ring of walls is a space at the end of a row, which has been trimmed off. This puts it back.
/// On the left the row must be indented, or else its wall was merely left out.
fn open_trimmed_gap<'a>(
    rows: &mut [Vec<&'a str>],
    column_of: &dyn Fn(&str) -> usize,
) -> Option<&'a str> {
    let is_wall = |row: &Vec<&str>| row.iter().all(|&cell| cell == "#");
    let [top, inner @ .., bottom] = rows else {
        return None;
    };
    if !is_wall(top) || !is_wall(bottom) {
        return None;
    }
    let mut trimmed_row = None;
    for row in inner.iter_mut().filter(|row| row.len() + 1 == top.len()) {
        trimmed_row = Some(row[0]);
        match (row[0] == "#", row[row.len() - 1] == "#") {
            (true, false) => row.push(" "),
            (false, true) if column_of(row[0]) > column_of(top[0]) => row.insert(0, " "),
            _ => {}
        }
    }
    trimmed_row
}

/// The first field of a spreadsheet's row that holds nothing, between two that hold something.
fn empty_field(row: &str) -> Option<&str> {
    let inside = row.trim_matches([' ', '\t', ',', ';']);
    let delimiter = [',', ';', '\t']
        .into_iter()
        .find(|&delimiter| inside.contains(delimiter))?;
    inside
        .split(delimiter)
        .find(|field| field.trim().is_empty())
}
