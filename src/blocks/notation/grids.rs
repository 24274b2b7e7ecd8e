//! The third stage: the grids of a text.

use super::assumptions::Assumptions;
use crate::blocks::rules::{CARD_SIZE, COURSE_SIZE};
use crate::rules::Size;
use crate::text::grid::{Grid, Spacing, cells_of, unquoted, usual_length};
use crate::text::lines::Line;
use crate::text::lines::{self, Rows, has_spaces_only_between_walls};
use crate::text::packaging::size_line::SizeLine;
use crate::text::packaging::{Body, ExitSign, brackets, outside_mark};
use crate::text::{Fault, Reading, is_command};

/// What a flat line is taken for, when its length fits.
const USUAL_SIZES: [Size; 2] = [COURSE_SIZE, CARD_SIZE];

pub struct Grids<'a> {
    pub start: Grid<'a>,
    pub goal: Option<Grid<'a>>,
    pub size_line: Option<SizeLine<'a>>,
    pub exit_sign: Option<ExitSign<'a>>,
    /// Whether that sign was a mark beside the grid, which could also be a slip.
    pub has_outside_mark: bool,
    pub is_separated: bool,
    /// Whether the start came as one line without row ends.
    pub is_flat: bool,
    /// Where two separators have nothing between them.
    pub empty_field: Option<&'a str>,
}

impl<'a> Grids<'a> {
    /// The goal of `--goal` replaces the text's own.
    pub fn read(body: Body<'_, 'a>, assumptions: Assumptions<'a>) -> Reading<'a, Self> {
        let (mut rows, mut goal_rows) = start_and_goal(body)?;
        let spacing = spacing_of(&rows, body.is_framed);
        let mut goal_spacing = spacing;
        if let Some(text) = assumptions.goal {
            let rows = goal_rows.insert(rows_of_goal(text)?);
            goal_spacing = spacing_of(rows, false);
        }
        let outside_mark = if goal_rows.is_none() {
            outside_mark::take(&mut rows, spacing, body.lines)
        } else {
            None
        };
        let may_have_gap = goal_rows.is_none();
        let start = start_grid(&rows, spacing, body, may_have_gap, assumptions.columns)?;
        let goal = goal_rows
            .map(|rows| goal_grid(&rows, goal_spacing, &start))
            .transpose();
        let goal = goal.map_err(|fault| match assumptions.goal {
            Some(_) => {
                fault.hint("for sliding blocks, --goal is exit, a board, or a file that holds one")
            }
            None => fault,
        })?;
        Ok(Grids {
            is_flat: rows.len() == 1,
            start,
            goal,
            size_line: body.size_line,
            exit_sign: body.exit_sign.or(outside_mark),
            has_outside_mark: outside_mark.is_some(),
            is_separated: spacing == Spacing::Words,
            empty_field: rows.iter().find_map(|row| empty_field(row)),
        })
    }

    /// Whether it is a plain letter grid, as collections of puzzles write them.
    pub fn has_only_letters(&self) -> bool {
        let is_plain = |cell: &&str| {
            cell.chars()
                .all(|c| c.is_ascii_alphabetic() || ".#- ".contains(c))
        };
        !self.is_separated && self.start.cells.iter().all(is_plain)
    }
}

fn start_and_goal<'a>(body: Body<'_, 'a>) -> Reading<'a, (Rows<'a>, Option<Rows<'a>>)> {
    let boards = if !brackets::is_one_list(body.lines) {
        brackets::plain_boards(body.lines)
    } else if brackets::are_paired(body.lines) {
        brackets::boards(body.lines).map_err(|_| unknown_format(body.lines[0].text))?
    } else {
        brackets::boards_cut_at_brackets(body.lines)
    };
    let mut boards: Vec<Rows> = boards
        .into_iter()
        .map(|board| rows_of(board.rows))
        .collect();
    Fault::unless_at_most_two(boards.len(), boards.get(2).map(|rows| rows[0]))?;
    if body.is_goal_first {
        boards.reverse();
    }
    let mut boards = boards.into_iter();
    let start = boards
        .next()
        .ok_or_else(|| Fault::at(body.lines[0].text, "there is no board here"))?;
    Ok((start, boards.next()))
}

/// The text of `--goal` has a packaging of its own.
fn rows_of_goal(text: &str) -> Reading<'_, Rows<'_>> {
    let lines = lines::lines_with_walls(text);
    if lines.is_empty() {
        return Err(Fault::at(text, "there is no board here"));
    }
    match start_and_goal(Body::of(&lines))? {
        (rows, None) => Ok(rows),
        (_, Some(second)) => Err(Fault::at(second[0], "a goal is one board")),
    }
}

/// The text of each row, without the quotes and commas of a list of strings.
fn rows_of(rows: Vec<brackets::Row<'_>>) -> Rows<'_> {
    let mut texts = rows.concat();
    // One line of a few words, all of one length, is a word for each row.
    let words = cells_of(texts[0], Spacing::Words);
    let is_row = |word: &&str| {
        word.chars().count() > 2
            && !word.contains(['{', ':'])
            && word.chars().count() == words[0].chars().count()
    };
    if texts.len() == 1
        && (2..COURSE_SIZE.cells()).contains(&words.len())
        && words.iter().all(is_row)
    {
        return words;
    }
    for text in &mut texts {
        if cells_of(text, Spacing::Words).len() == 1 {
            *text = unquoted(text.trim_end_matches([',', ';']));
        }
    }
    texts
}

fn spacing_of(rows: &[&str], is_framed: bool) -> Spacing {
    // The course's symbols are one character each, however they are spaced.
    let is_of_course = |row: &&str| row.chars().all(|c| "12<>^vV. \t,;|".contains(c));
    if rows.iter().all(is_of_course) && rows.iter().any(|row| row.contains(['<', '^'])) {
        return Spacing::Loose;
    }
    let is_spaced_out = |row: &str| {
        let cells = cells_of(row, Spacing::Words);
        cells.len() > 2
            && row.contains(' ')
            && cells
                .iter()
                .all(|cell| cell.chars().count() == 1 || cell.parse::<i8>().is_ok())
    };
    let has_separators = |row: &&&str| {
        row.contains([',', ';', '\t'])
            || (is_framed && row.contains(['|', '│']))
            || !has_spaces_only_between_walls(row)
            || is_spaced_out(row)
    };
    // Between two walls, spaces are empty cells only if the rows are then equally long, and have no other mark for one.
    let is_even = |spacing| {
        rows.iter()
            .all(|row| cells_of(row, spacing).len() == cells_of(rows[0], spacing).len())
    };
    let has_even_words = rows.iter().all(|row| row.contains(' ')) && is_even(Spacing::Words);
    let has_lone_dot = || {
        rows.iter()
            .any(|row| cells_of(row, Spacing::Words).contains(&"."))
    };
    if 2 * rows.iter().filter(has_separators).count() > rows.len()
        || (has_even_words && (!is_even(Spacing::Tight) || has_lone_dot()))
    {
        Spacing::Words
    } else {
        Spacing::Tight
    }
}

fn start_grid<'a>(
    rows: &[&'a str],
    spacing: Spacing,
    body: Body<'_, 'a>,
    may_have_gap: bool,
    columns: Option<usize>,
) -> Reading<'a, Grid<'a>> {
    let size_line = body.size_line;
    check_is_a_grid(rows, spacing)?;
    let mut cells = cells_of_rows(rows, spacing)?;
    if may_have_gap {
        open_trimmed_gaps(&mut cells, body.lines);
    }
    let grid = match &cells[..] {
        [line] => Grid::folded(line, size_of_line(line, size_line, columns)?)?,
        _ => Grid::of_cells(&cells, None)?,
    };
    if columns.is_some_and(|columns| columns != grid.size.columns) {
        return Err(Fault::at(
            rows[0],
            format!(
                "--columns: the rows of this board have {}",
                grid.size.columns
            ),
        ));
    }
    if let Some(line) = size_line {
        line.check(grid.size)?;
    }
    Ok(grid)
}

fn goal_grid<'a>(rows: &[&'a str], spacing: Spacing, start: &Grid<'a>) -> Reading<'a, Grid<'a>> {
    let goal = match &cells_of_rows(rows, spacing)?[..] {
        [line] if line.len() == start.cells.len() => Grid::folded(line, start.size)?,
        cells => Grid::of_cells(cells, None)?,
    };
    start.check_same_size(&goal)?;
    Ok(goal)
}

fn cells_of_rows<'a>(rows: &[&'a str], spacing: Spacing) -> Reading<'a, Vec<Vec<&'a str>>> {
    let mut cells = Vec::new();
    for &row in rows {
        check_marks(row, spacing)?;
        let own = cells_of(row, spacing);
        // A row of nothing but separators still needs a place to point at.
        cells.push(if own.is_empty() { vec![row] } else { own });
    }
    Ok(cells)
}

/// A gap in the side of a ring of walls is a space at the end of a row, which has been trimmed off. This puts it back.
/// On the left the row must be indented, or else its wall was merely left out.
fn open_trimmed_gaps(rows: &mut [Vec<&str>], lines: &[Line]) {
    let is_wall = |row: &Vec<&str>| row.iter().all(|&cell| cell == "#");
    let [top, inner @ .., bottom] = rows else {
        return;
    };
    if !is_wall(top) || !is_wall(bottom) {
        return;
    }
    for (row, line) in inner.iter_mut().zip(&lines[1..]) {
        if row.len() + 1 != top.len() {
            continue;
        }
        match (row[0] == "#", row[row.len() - 1] == "#") {
            (true, false) => row.push(" "),
            (false, true) if line.indent > lines[0].indent => row.insert(0, " "),
            _ => {}
        }
    }
}

/// The size of a board that is written on one line. It is a strip unless something says otherwise.
fn size_of_line<'a>(
    cells: &[&'a str],
    size_line: Option<SizeLine>,
    columns: Option<usize>,
) -> Reading<'a, Size> {
    if let Some(columns) = columns {
        return Size::with_columns(cells.len(), columns)
            .map_err(|cause| Fault::at(cells[0], cause));
    }
    let strip = Size {
        rows: 1,
        columns: cells.len(),
    };
    let mut sizes = size_line
        .map(|line| line.size)
        .into_iter()
        .chain(USUAL_SIZES);
    let size = sizes
        .find(|size| size.cells() == cells.len())
        .unwrap_or(strip);
    // A size line may give the width first, and no 4x5 board is meant to lie on its side.
    let lies_on_its_side = size.cells() == COURSE_SIZE.cells() && size.rows == COURSE_SIZE.columns;
    Ok(if lies_on_its_side { COURSE_SIZE } else { size })
}

/// Refuses a text that is in some other format, since any complaint about its rows would mislead.
fn check_is_a_grid<'a>(rows: &[&'a str], spacing: Spacing) -> Reading<'a, ()> {
    if let [line] = rows
        && spacing == Spacing::Tight
    {
        return check_row_ends(line);
    }
    let cells: Vec<Vec<&str>> = rows.iter().map(|row| cells_of(row, spacing)).collect();
    let width = usual_length(&cells);
    let usual_rows = cells.iter().filter(|row| row.len() == width).count();
    let is_code = rows.iter().any(|row| row.contains("\":"));
    if is_code || (rows.len() > 2 && 2 * usual_rows <= rows.len()) {
        return Err(unknown_format(rows[0]));
    }
    Ok(())
}

/// Refuses one line in which some sign comes at even intervals, as the ends of rows would.
fn check_row_ends(line: &str) -> Reading<'_, ()> {
    let mut characters = line.char_indices();
    let Some((at, sign)) =
        characters.find(|&(at, c)| at > 1 && !c.is_alphanumeric() && !"./ <>^#".contains(c))
    else {
        return Ok(());
    };
    let rows: Vec<&str> = line.split(sign).collect();
    if rows.len() < 3 || rows.iter().any(|row| row.len() != at) {
        return Ok(());
    }
    Err(Fault::at(
        &line[at..],
        format!("'{sign}' seems to stand between the rows"),
    )
    .hint("write / there"))
}

pub fn unknown_format(place: &str) -> Fault<'_> {
    Fault::at(place, "this is not a known format").hint(
        "a board is rows with a mark for each piece, such as ABBC/ABBC/DEEF/DGHF/I..J or 1 2 3/4 0 6/7 5 8",
    )
}

/// Refuses what cannot be a cell, or stand between two.
pub fn check_marks(row: &str, spacing: Spacing) -> Reading<'_, ()> {
    let is_separated = spacing != Spacing::Tight;
    let allows_spaces = is_separated || has_spaces_only_between_walls(row);
    let is_wrong = |c: char| match c {
        ' ' => !allows_spaces,
        '\t' | ',' | ';' => !is_separated,
        _ => c == char::REPLACEMENT_CHARACTER || is_command(c),
    };
    match row.find(is_wrong).map(|at| &row[at..]) {
        Some(place) if place.starts_with(' ') => Err(Fault::unknown_character(place)
            .hint("if a space is an empty cell, add --empty ' '; or else put spaces between all cells or none")),
        Some(place) => Err(Fault::unknown_character(place)),
        None => Ok(()),
    }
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
