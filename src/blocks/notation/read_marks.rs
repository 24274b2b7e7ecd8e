//! From the grids of a file to a block puzzle: which game they show, and what each mark is.

use super::mark_grid::{MarkGrid, is_connected};
use super::marks::{self, Marks};
use super::packaging::{self, Grids};
use super::pieces::{Found, is_capital};
use super::{digits, hua_rong, rush_hour, symbols};
use crate::blocks::rules::{BlockRules, COURSE_SIZE};
use crate::family::Problem;
use crate::rules::Position;
use crate::text::lines::{self, Line, Rows};
use crate::text::{Dialect, Fault, Reading, TITLE_LINES};

/// In a grid without `.`, whichever one of these appears is the empty cell.
const EMPTY_MARKS: [&str; 6] = ["0", "_", "@", "-1", "空", "口"];

/// What the command line says of a puzzle before it is read.
#[derive(Clone, Copy, Default)]
pub struct Assumptions {
    pub dialect: Option<Dialect>,
    pub is_rush_hour: bool,
    /// Whether a letter grid with no goal is of use as it stands.
    pub may_lack_goal: bool,
}

/// Why a text was not read as a grid of marks.
pub enum Misreading<'a> {
    /// It is one, and this is what is wrong with it.
    Certain(Fault<'a>),
    /// It may have been meant for another dialect.
    Doubtful(Fault<'a>),
}

/// Reads symbols, digits or plain letters.
pub fn read_dialect<'a>(
    dialect: Dialect,
    boards: &[Rows<'a>],
    assumptions: Assumptions,
) -> Reading<'a, Problem> {
    let (rules, start) = match dialect {
        Dialect::Symbols => symbols::read(boards)?,
        Dialect::Digits => digits::read(boards)?,
        _ => {
            Fault::unless_at_most_two(boards.len(), boards.get(2).map(|rows| rows[0]))?;
            let read = |rows: &Rows<'a>| {
                marks::expect_letters(rows).and_then(|()| MarkGrid::read(rows, false, None))
            };
            let start = read(&boards[0])?;
            let goal = boards.get(1).map(read).transpose()?;
            let grids = Grids {
                start,
                goal,
                is_separated: false,
                is_flat: false,
            };
            return interpret(grids, true, assumptions)
                .map_err(|(Misreading::Certain(fault) | Misreading::Doubtful(fault))| fault);
        }
    };
    finish(rules, start, dialect, assumptions.is_rush_hour)
        .map_err(|cause| Fault::at(boards[0][0], cause))
}

/// Reads a grid of any marks, in any packaging. `is_title` says which leading lines may be passed over.
pub fn read_marks<'a>(
    source: &'a str,
    is_title: &dyn Fn(&Line, &[Line]) -> bool,
    assumptions: Assumptions,
) -> Result<Problem, Misreading<'a>> {
    // Between spaces a `#` is a wall, and starts no comment.
    let spaced = lines::lines_keeping(source, &packaging::is_spaced_out);
    let has_spaced_rows = 2 * spaced
        .iter()
        .filter(|line| packaging::is_spaced_out(line.text))
        .count()
        > spaced.len();
    let lines = if has_spaced_rows {
        spaced
    } else {
        lines::lines(source)
    };
    if lines.is_empty() {
        return Err(Misreading::Doubtful(Fault::at(
            source,
            "there is no board here",
        )));
    }
    let titles = (1..lines.len().min(TITLE_LINES + 1))
        .take_while(|&next| is_title(&lines[next - 1], &lines[next..]))
        .count();
    let grids = packaging::unpack(&lines[titles..]).map_err(Misreading::Doubtful)?;
    if let Some(reading) = as_course_board(&grids, assumptions) {
        return reading.map_err(Misreading::Doubtful);
    }
    interpret(grids, false, assumptions)
}

/// A board of the course's is read as one in any packaging, and one with a typo is never another puzzle.
fn as_course_board<'a>(
    grids: &Grids<'a>,
    assumptions: Assumptions,
) -> Option<Reading<'a, Problem>> {
    let read = |dialect, start: &[&str]| {
        let rows = |cells: &[&str]| {
            cells
                .chunks(grids.start.size.columns)
                .map(<[_]>::concat)
                .collect::<Vec<_>>()
        };
        let boards: Vec<_> = [start]
            .into_iter()
            .chain(grids.goal.as_ref().map(|goal| &*goal.cells))
            .map(rows)
            .collect();
        let boards: Vec<Rows> = boards
            .iter()
            .map(|rows| rows.iter().map(String::as_str).collect())
            .collect();
        read_dialect(dialect, &boards, assumptions).map_err(Fault::into_cause)
    };
    let cells = || {
        grids
            .start
            .cells
            .iter()
            .chain(grids.goal.iter().flat_map(|goal| &goal.cells))
    };
    let strangers = cells()
        .filter(|cell| !matches!(**cell, "1" | "2" | "<" | ">" | "^" | "v" | "V" | "."))
        .count();
    let has_symbols = cells().any(|cell| matches!(*cell, "1" | "2" | "<" | "^"));
    let is_a_slip_from_digits = || {
        let mended = |cell: usize, digit: usize| {
            let mut cells = grids.start.cells.clone();
            // A digit beyond the course's is one slip, however many cells its piece covers.
            let slip = cells[cell];
            let meant = &"01234567"[digit..=digit];
            for (index, mark) in cells.iter_mut().enumerate() {
                if index == cell || (*mark == slip && matches!(slip, "8" | "9")) {
                    *mark = meant;
                }
            }
            read(Dialect::Digits, &cells).is_ok()
        };
        grids.start.size == COURSE_SIZE
            && (0..COURSE_SIZE.cells()).any(|cell| (0..8).any(|digit| mended(cell, digit)))
    };
    let dialect = if strangers <= 2 && has_symbols {
        Dialect::Symbols
    } else {
        is_a_slip_from_digits().then_some(Dialect::Digits)?
    };
    Some(read(dialect, &grids.start.cells).map_err(|cause| Fault::at(grids.start.cells[0], cause)))
}

/// With `is_letters` the grids hold only what letter grids do, and each letter is one piece unless the
/// board is plainly Hua Rong Dao or Rush Hour.
fn interpret<'a>(
    grids: Grids<'a>,
    is_letters: bool,
    assumptions: Assumptions,
) -> Result<Problem, Misreading<'a>> {
    let Grids {
        start,
        mut goal,
        is_separated,
        is_flat,
    } = grids;
    let mut marks = Marks {
        is_separated,
        ..Marks::plain()
    };
    if let Some(empty) = empty_mark(&start).map_err(Misreading::Doubtful)? {
        marks.empty = empty.into();
    }
    if goal.is_none()
        && let Some(card) = rush_hour_card(&start, &marks, is_flat, assumptions.is_rush_hour)
    {
        return card.map_err(Misreading::Certain);
    }
    let mut pieces = marks.whole_pieces(&start);
    let are_whole = pieces.iter().all(|piece| is_connected(&piece.shape));
    let cuts = if start.size == COURSE_SIZE {
        hua_rong::standard_cuts(&start, &marks)
    } else {
        Vec::new()
    };
    let serves_as_it_is = is_letters && assumptions.may_lack_goal && (are_whole || cuts.len() != 1);
    let is_hua_rong = goal.is_none() && start.size == COURSE_SIZE && !serves_as_it_is;
    match &cuts[..] {
        [only] if is_hua_rong || (!is_letters && !are_whole) => pieces = only.clone(),
        [one, other] if is_hua_rong => {
            pieces = hua_rong::whole_pieces(&start, &marks)
                .map_err(|_| Misreading::Certain(hua_rong::ambiguity(one, other)))?;
        }
        _ if is_hua_rong => {
            pieces = hua_rong::whole_pieces(&start, &marks).map_err(Misreading::Doubtful)?
        }
        _ if !is_letters => {
            expect_blocks(&start, &pieces, goal.is_some()).map_err(Misreading::Doubtful)?
        }
        _ => {}
    }
    if let Some(goal) = &mut goal {
        let is_free = |cell: &str| {
            (cell == "?" || EMPTY_MARKS.contains(&cell))
                && pieces.iter().all(|piece| piece.mark != cell)
        };
        for cell in goal.cells.iter_mut().filter(|cell| is_free(cell)) {
            *cell = ".";
        }
    }
    for index in (0..pieces.len()).filter(|_| !is_hua_rong) {
        // A mark with no case means that very piece only where the goal names it.
        let mark = pieces[index].mark;
        let is_wanted = !mark.starts_with(char::is_lowercase)
            && goal.as_ref().is_some_and(|goal| goal.cells.contains(&mark));
        pieces[index].is_named = (is_capital(mark) || is_wanted)
            && pieces.iter().filter(|piece| piece.mark == mark).count() == 1;
    }
    let looks_like_rush_hour = !assumptions.is_rush_hour && rush_hour::is_a_card(&start, &pieces);
    let (mut rules, position) =
        marks::assemble(&start, pieces, goal.as_ref(), marks).map_err(Misreading::Doubtful)?;
    let fault = |cause: &str| Misreading::Certain(Fault::at(start.cells[0], cause));
    let mut notes = marks::warnings(&rules);
    if is_hua_rong {
        rules.aim_for_exit().map_err(fault)?;
        notes.push(hua_rong::describe(&rules));
    }
    if looks_like_rush_hour {
        notes.push(
            "hint: this looks like Rush Hour; --rush-hour keeps each piece to its own row or column".into(),
        );
    }
    Ok(Problem {
        notes,
        ..finish(rules, position, Dialect::Letters, assumptions.is_rush_hour).map_err(fault)?
    })
}

fn empty_mark<'a>(grid: &MarkGrid<'a>) -> Reading<'a, Option<&'a str>> {
    let mut found = grid
        .cells
        .iter()
        .copied()
        .filter(|cell| EMPTY_MARKS.contains(cell) && !grid.cells.contains(&"."));
    let Some(first) = found.next() else {
        return Ok(None);
    };
    match found.find(|&other| other != first) {
        Some(other) => Err(Fault::at(
            other,
            format!("either '{first}' or '{other}' could be the empty cell"),
        )
        .hint("write . for empty")),
        None => Ok(Some(first)),
    }
}

/// Almost any text is a grid of some marks, so this asks for more than letters must show.
fn expect_blocks<'a>(grid: &MarkGrid<'a>, pieces: &[Found<'a>], has_goal: bool) -> Reading<'a, ()> {
    let numbered_singles = pieces
        .iter()
        .filter(|piece| piece.shape.len() == 1 && piece.mark.parse::<u32>().is_ok())
        .count();
    if numbered_singles + 3 >= grid.cells.len()
        || (!has_goal && pieces.iter().all(|piece| piece.shape.len() == 1))
    {
        return Err(Fault::at(
            grid.cells[0],
            "these look like numbered tiles, but are not each number once",
        ));
    }
    if pieces.iter().map(|piece| piece.shape.len()).sum::<usize>() == grid.cells.len() {
        return Err(
            Fault::at(grid.cells[0], "the board has no empty cell").hint("write . for empty")
        );
    }
    match pieces
        .iter()
        .find(|piece| !has_goal && (grid.size.rows == 1 || !is_connected(&piece.shape)))
    {
        Some(piece) => Err(Fault::at(
            piece.mark,
            format!(
                "the cells of '{}' are not one piece, and no goal grid follows",
                piece.mark
            ),
        )),
        None => Ok(()),
    }
}

/// A lone grid as Rush Hour, if it is a card or `is_certain`.
fn rush_hour_card<'a>(
    grid: &MarkGrid<'a>,
    marks: &Marks,
    is_flat: bool,
    is_certain: bool,
) -> Option<Reading<'a, Problem>> {
    let mut grid = grid.clone();
    let mut marks = Marks {
        implies_goal: true,
        ..marks.clone()
    };
    if grid.cells.contains(&"o") && !grid.cells.contains(&marks.empty.as_str()) {
        (marks.empty, marks.wall) = ("o".into(), "x".into());
    } else if is_flat {
        grid.cells = grid
            .cells
            .iter()
            .map(|&cell| {
                if cell == "x" {
                    "#"
                } else if cell == "o" {
                    "."
                } else {
                    cell
                }
            })
            .collect();
    }
    let mut pieces = marks.whole_pieces(&grid);
    if !is_certain && !rush_hour::is_a_card(&grid, &pieces) {
        return None;
    }
    let Some(car) = rush_hour::red_car(&grid, &pieces) else {
        return Some(Err(Fault::at(
            grid.cells[0],
            "Rush Hour needs a horizontal piece X or A, or a goal grid",
        )));
    };
    pieces[car].is_named = true;
    let note = format!(
        "read as Rush Hour: pieces slide along their length, and {} must reach the right edge",
        pieces[car].mark
    );
    Some(
        marks::assemble(&grid, pieces, None, marks).and_then(|(mut rules, start)| {
            rush_hour::aim_for_right_edge(&mut rules, &start);
            let problem = finish(rules, start, Dialect::Letters, true)
                .map_err(|cause| Fault::at(grid.cells[0], cause))?;
            Ok(Problem {
                notes: vec![note],
                ..problem
            })
        }),
    )
}

fn finish(
    rules: BlockRules,
    start: Position,
    dialect: Dialect,
    has_lanes: bool,
) -> Result<Problem, &'static str> {
    let (rules, start) = if has_lanes {
        rush_hour::with_lanes(&rules, &start)?
    } else {
        (rules, start)
    };
    Ok(Problem::new(rules, start, dialect))
}
