//! The grids of a text, and what the command line says of them.

use crate::blocks::rules::{CARD_SIZE, COURSE_SIZE};
use crate::rules::{Direction, Size};
use crate::text::grid::{Grid, Spacing, cells_of, unquoted};
use crate::text::lines::{self, Line, Rows, has_spaces_only_between_walls};
use crate::text::packaging::{ExitSign, brackets, outside_mark, size_line};
use crate::text::{Dialect, Fault, Reading, is_command};

/// What a flat line is taken for, when its length fits.
const USUAL_SIZES: [Size; 2] = [COURSE_SIZE, CARD_SIZE];

/// What the command line says of a puzzle before it is read.
#[derive(Clone, Copy, Default)]
pub struct Assumptions<'a> {
    pub dialect: Option<Dialect>,
    pub is_rush_hour: bool,
    pub target: Option<&'a str>,
    pub exit: Option<Direction>,
    pub empty: Option<&'a str>,
    /// The text of a goal grid, which replaces any in the puzzle's own.
    pub goal: Option<&'a str>,
    /// Whether a letter grid with no goal is of use as it stands.
    pub may_lack_goal: bool,
}

/// A text without its titles, labels and frame.
#[derive(Clone, Copy)]
pub struct Body<'b, 'a> {
    pub lines: &'b [Line<'a>],
    pub is_goal_first: bool,
    pub is_framed: bool,
    pub exit_sign: Option<ExitSign<'a>>,
}

pub struct Grids<'a> {
    pub start: Grid<'a>,
    pub goal: Option<Grid<'a>>,
    pub exit_sign: Option<ExitSign<'a>>,
    /// Whether that sign was a mark beside the grid, which could also be a slip.
    pub has_outside_mark: bool,
    pub is_separated: bool,
    /// Whether the start came as one line without row ends.
    pub is_flat: bool,
    /// Where two separators have nothing between them.
    pub empty_field: Option<&'a str>,
}

impl Assumptions<'_> {
    /// Whether the flags say which piece must get out, or where.
    pub fn names_exit(&self) -> bool {
        self.target.is_some() || self.exit.is_some()
    }
}

/// The rows of the start and of any goal, in a dialect whose boards are plain rows.
pub fn plain_rows<'a>(body: Body<'_, 'a>) -> Reading<'a, (Rows<'a>, Option<Rows<'a>>)> {
    start_and_goal(lines::boards(body.lines), body)
}

fn start_and_goal<'a>(
    mut boards: Vec<Rows<'a>>,
    body: Body<'_, 'a>,
) -> Reading<'a, (Rows<'a>, Option<Rows<'a>>)> {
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

impl<'a> Grids<'a> {
    pub fn plain(start: Grid<'a>, goal: Option<Grid<'a>>, body: Body<'_, 'a>) -> Self {
        Grids {
            start,
            goal,
            exit_sign: body.exit_sign,
            has_outside_mark: false,
            is_separated: false,
            is_flat: false,
            empty_field: None,
        }
    }

    /// Grids of any marks, which may come in brackets, below a size line or as one flat line.
    pub fn of_marks(body: Body<'_, 'a>) -> Reading<'a, Self> {
        size_line::read_below(body.lines, &|lines, stated| {
            let grids = Grids::below_size_line(Body { lines, ..body }, stated)?;
            Ok((grids.start.size, grids))
        })
    }

    fn below_size_line(body: Body<'_, 'a>, stated: Option<Size>) -> Reading<'a, Self> {
        if !brackets::is_one_list(body.lines) {
            return Grids::of_boards(brackets::plain_boards(body.lines), body, stated);
        }
        match brackets::boards(body.lines) {
            Ok(boards) => Grids::of_boards(boards, body, stated),
            Err(fault) => {
                Grids::of_boards(brackets::boards_cut_at_brackets(body.lines), body, stated)
                    .map_err(|_| fault)
            }
        }
    }

    fn of_boards(
        boards: Vec<brackets::Board<'a>>,
        body: Body<'_, 'a>,
        stated: Option<Size>,
    ) -> Reading<'a, Self> {
        let boards = boards
            .into_iter()
            .map(|board| rows_of(board.rows))
            .collect();
        let (mut rows, goal_rows) = start_and_goal(boards, body)?;
        let spacing = spacing_of(&rows, body.is_framed);
        let outside_mark = if goal_rows.is_none() {
            outside_mark::take(&mut rows, spacing, body.lines)
        } else {
            None
        };
        let start = grid_of(&rows, spacing, stated)?;
        let goal = goal_rows
            .map(|rows| grid_of(&rows, spacing, Some(start.size)))
            .transpose()?;
        Ok(Grids {
            is_flat: rows.len() == 1 && start.size.rows > 1,
            start,
            goal,
            exit_sign: body.exit_sign.or(outside_mark),
            has_outside_mark: outside_mark.is_some(),
            is_separated: spacing == Spacing::Words,
            empty_field: rows.iter().find_map(|row| empty_field(row)),
        })
    }

    /// Replaces the goal with that of `--goal`, which has a packaging of its own.
    pub fn take_goal_from(&mut self, text: Option<&'a str>) -> Reading<'a, ()> {
        let Some(text) = text else { return Ok(()) };
        let lines = lines::lines_of_marks(text);
        if lines.is_empty() {
            return Err(Fault::at(text, "there is no board here"));
        }
        let goal = Grids::of_marks(Body {
            lines: &lines,
            is_goal_first: false,
            is_framed: false,
            exit_sign: None,
        })?;
        if let Some(second) = goal.goal {
            return Err(Fault::at(second.cells[0], "a goal is one board"));
        }
        let mut goal = goal.start;
        if goal.size.rows == 1 && goal.cells.len() == self.start.cells.len() {
            goal.size = self.start.size;
        }
        self.start.check_same_size(&goal).map_err(|fault| {
            fault.hint("for sliding blocks, --goal is exit, a board, or a file that holds one")
        })?;
        self.goal = Some(goal);
        Ok(())
    }
}

/// The text of each row, without the quotes and commas of a list of strings.
fn rows_of(rows: Vec<brackets::Row<'_>>) -> Rows<'_> {
    let mut texts = rows.concat();
    // One line of a few words, all of one length, is a word for each row.
    let words = cells_of(texts[0], Spacing::Words);
    let is_row =
        |word: &&str| word.chars().count() > 2 && word.chars().count() == words[0].chars().count();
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
    // Between two walls, spaces are empty cells only if that makes the rows equally long.
    let is_even = |spacing| {
        rows.iter()
            .all(|row| cells_of(row, spacing).len() == cells_of(rows[0], spacing).len())
    };
    let has_even_words = rows.iter().all(|row| row.contains(' ')) && is_even(Spacing::Words);
    if 2 * rows.iter().filter(has_separators).count() > rows.len()
        || (has_even_words && !is_even(Spacing::Tight))
    {
        Spacing::Words
    } else {
        Spacing::Tight
    }
}

fn grid_of<'a>(rows: &[&'a str], spacing: Spacing, stated: Option<Size>) -> Reading<'a, Grid<'a>> {
    for row in rows {
        check_marks(row, spacing)?;
    }
    if let [line] = rows {
        let cells = cells_of(line, spacing);
        let mut sizes = stated.into_iter().chain(USUAL_SIZES);
        if let Some(size) = sizes.find(|size| size.cells() == cells.len()) {
            // A size line may give the width first, and no 4x5 board is meant to lie on its side.
            let lies_on_its_side =
                size.cells() == COURSE_SIZE.cells() && size.rows == COURSE_SIZE.columns;
            return Grid::folded(&cells, if lies_on_its_side { COURSE_SIZE } else { size });
        }
    }
    Grid::read(rows, spacing, None)
}

/// Refuses what cannot be a cell, or stand between two.
pub fn check_marks(row: &str, spacing: Spacing) -> Reading<'_, ()> {
    let is_separated = spacing == Spacing::Words;
    let allows_spaces = is_separated || has_spaces_only_between_walls(row);
    let is_wrong = |c: char| match c {
        ' ' => !allows_spaces,
        '\t' | ',' | ';' => !is_separated,
        _ => c == char::REPLACEMENT_CHARACTER || is_command(c),
    };
    match row.find(is_wrong) {
        Some(at) => Err(Fault::unknown_character(&row[at..])),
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
