//! From the boards of a text to a tile puzzle's rules and goal.

use super::boards::{BLANK_MARKS, Draft, drafts};
use crate::rules::{Position, Size};
use crate::text::lines::{self, Line};
use crate::text::packaging::Body;
use crate::text::{self, Fault, Located, Reading};
use crate::tiles::rules::{StandardGoal, TileRules};

const INSTANCE_NAME: &str = "CREATE_INITIAL_STATE";

pub struct TilePuzzle {
    pub rules: TileRules,
    pub start: Position,
    pub gives_goal: bool,
}

/// What the user has said of the width of a board that is written as one list.
#[derive(Clone, Copy, Default)]
pub struct Width {
    pub columns: Option<usize>,
    /// Whether a size line such as `3x2` may be taken to give the rows first.
    pub may_be_guessed: bool,
}

pub fn read<'a>(
    body: Body<'_, 'a>,
    empty: Option<&'a str>,
    width: Width,
) -> Reading<'a, TilePuzzle> {
    let mut drafts: Vec<Draft> = drafts(body.lines, empty)?
        .into_iter()
        .flat_map(Draft::halved)
        .collect();
    if body.is_goal_first && drafts.len() == 2 {
        drafts.reverse();
    }
    Fault::unless_at_most_two(drafts.len(), drafts.get(2).map(Draft::place))?;
    let first = drafts
        .first()
        .ok_or_else(|| Fault::at(body.lines[0].text, "there is no board here"))?;
    let stated = match width.columns {
        Some(columns) => Some(
            Size::with_columns(first.cell_count(), columns)
                .map_err(|cause| Fault::at(first.place(), cause))?,
        ),
        None => body.size_line.map(|line| line.size),
    };
    let (size, start) = first.position(stated)?;
    if width.columns.is_some_and(|columns| columns != size.columns) {
        return Err(Fault::at(
            first.place(),
            format!("--columns: the rows of this board have {}", size.columns),
        ));
    }
    if let Some(line) = body.size_line {
        line.check(size)?;
        if first.is_flat() && width.columns.is_none() && !width.may_be_guessed {
            line.check_certain()?;
        }
    }
    let goal = match drafts.get(1) {
        Some(goal) => goal.position_of_size(size)?,
        None => StandardGoal::Last.position(size),
    };
    Ok(TilePuzzle {
        rules: TileRules::new(size, goal),
        start,
        gives_goal: drafts.len() == 2,
    })
}

/// A goal for tiles: the name of a standard one, or a board.
pub fn read_goal(text: &str, size: Size, empty: Option<&str>) -> Result<Position, Located> {
    if let Some(goal) = StandardGoal::named(text) {
        return Ok(goal.position(size));
    }
    let source = text::tidy(text)?;
    let lines = lines::without_hashes(&lines::lines(&source));
    let is_a_word = |line: &Line| {
        line.text.starts_with(|c: char| {
            c.is_alphabetic()
                && !BLANK_MARKS.contains(&c)
                && !empty.is_some_and(|empty| empty.contains(c))
        })
    };
    if lines.first().is_none_or(is_a_word) {
        return Err(Fault::at(&source, "a goal is last, first, snail or a board").locate(&source));
    }
    let read_board = |lines| match &drafts(lines, empty)?[..] {
        [only] => only.position_of_size(size),
        _ => Err(Fault::at(&source, "a goal is one board")),
    };
    read_board(Body::of(&lines).lines).map_err(|fault| fault.locate(&source))
}

/// Whether a file begins as those of a well-known generator do, whose goal is the snail.
pub fn has_snail_header(source: &str) -> bool {
    let first = source.trim_start().lines().next().unwrap_or("").trim_end();
    matches!(
        first,
        "# This puzzle is solvable" | "# This puzzle is unsolvable"
    )
}

/// The assignment in a Python instance file, if this is one. As in Python, the last counts.
pub fn instance_line(lines: &[Line]) -> Option<usize> {
    let is_assignment = |line: &Line| {
        line.text
            .strip_prefix(INSTANCE_NAME)
            .is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    lines.iter().rposition(is_assignment)
}

/// Reads the list after `lambda:` from lines that begin with the assignment. Nothing is run.
pub fn read_instance<'a>(lines: &[Line<'a>], empty: Option<&'a str>) -> Reading<'a, TilePuzzle> {
    let no_list = || {
        Fault::at(lines[0].text, "expected `lambda:` and then a list of tiles")
            .hint("the file is read, never run")
    };
    let (_, body) = lines[0].text.split_once(':').ok_or_else(no_list)?;
    let body = body.trim_start();
    let mut list = vec![Line {
        text: body.strip_prefix("State").unwrap_or(body),
        ..lines[0]
    }];
    let depth_of = |text: &str| {
        text.matches(['[', '(']).count() as isize - text.matches([']', ')']).count() as isize
    };
    let mut depth = depth_of(body);
    for line in &lines[1..] {
        if depth <= 0 {
            break;
        }
        depth += depth_of(line.text);
        list.push(*line);
    }
    let [draft] = &drafts(&list, empty)?[..] else {
        return Err(no_list());
    };
    let (size, start) = draft.position(None)?;
    Ok(TilePuzzle {
        rules: TileRules::new(size, StandardGoal::First.position(size)),
        start,
        gives_goal: true,
    })
}
