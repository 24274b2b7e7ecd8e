//! Tile boards: from rows of numbers to a checked position.

use super::numbers::{self, Draft, value};
use crate::rules::{Position, Size};
use crate::text::lines::{Line, stated_size};
use crate::text::{Fault, Reading};
use crate::tiles::rules::{SIDES, StandardGoal, TileRules, blank_of};

const INSTANCE_NAME: &str = "CREATE_INITIAL_STATE";

/// The rules, the start, and whether the text gave the goal.
pub fn read<'a>(lines: &[Line<'a>]) -> Reading<'a, (TileRules, Position, bool)> {
    let is_goal_first = lines
        .first()
        .and_then(|line| label_of(line.text))
        .is_some_and(|(label, _)| names_goal(label));
    let unlabelled = without_labels(lines);
    let lines = if unlabelled.is_empty() {
        lines
    } else {
        &unlabelled
    };
    let (stated, drafts) = with_size(lines)?;
    let mut drafts: Vec<Draft> = drafts.into_iter().flat_map(halve).collect();
    if is_goal_first && drafts.len() == 2 {
        drafts.reverse();
    }
    Fault::unless_at_most_two(drafts.len(), drafts.get(2).map(Draft::place))?;
    let first = drafts
        .first()
        .ok_or_else(|| Fault::at(lines[0].text, "there is no board here"))?;
    let (size, start) = board(first, stated)?;
    if let Some(stated) = stated.filter(|&stated| {
        stated != size && (stated.columns, stated.rows) != (size.rows, size.columns)
    }) {
        let cause = format!(
            "the size is given as {}, but the board is {}",
            dimensions(stated),
            dimensions(size)
        );
        return Err(Fault::at(lines[0].text, cause));
    }
    let goal = drafts
        .get(1)
        .map(|draft| board_of_size(draft, size))
        .transpose()?;
    let is_given = goal.is_some();
    Ok((
        TileRules::new(
            size,
            goal.unwrap_or_else(|| StandardGoal::Last.position(size)),
        ),
        start,
        is_given,
    ))
}

/// The words that begin a line such as `Start` or `Goal state: 1 2 3 0`, and what follows them.
pub fn label_of(line: &str) -> Option<(&str, &str)> {
    let (label, rest) = line.split_once(':').unwrap_or((line, ""));
    let is_words = label.chars().all(|c| c.is_alphabetic() || c == ' ')
        && label.chars().filter(|c| !"xX ".contains(*c)).count() > 1;
    is_words.then(|| (label, rest.trim_start()))
}

fn names_goal(label: &str) -> bool {
    ["goal", "target", "final", "目标"]
        .iter()
        .any(|word| label.to_lowercase().starts_with(word))
}

/// A label ends the board before it, as an empty line does.
fn without_labels<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut kept = Vec::new();
    let mut is_after_label = false;
    for line in lines {
        let label = label_of(line.text);
        is_after_label |= label.is_some();
        let text = label.map_or(line.text, |(_, rest)| rest);
        if !text.is_empty() {
            kept.push(Line {
                text,
                blanks_before: if std::mem::take(&mut is_after_label) {
                    usize::MAX
                } else {
                    line.blanks_before
                },
            });
        }
    }
    kept
}

/// The one board of `--goal`.
pub fn read_goal<'a>(lines: &[Line<'a>], size: Size) -> Reading<'a, Position> {
    match with_size(lines)?.1.as_slice() {
        [draft] => board_of_size(draft, size),
        _ => Err(Fault::at(lines[0].text, "a goal is one board")),
    }
}

/// The assignment in a Python instance file, if this is one. As in Python, the last counts.
pub fn instance_line(lines: &[Line]) -> Option<usize> {
    lines.iter().rposition(|line| {
        line.text
            .strip_prefix(INSTANCE_NAME)
            .is_some_and(|rest| rest.trim_start().starts_with('='))
    })
}

/// Reads the list after `lambda:` from lines that begin with the assignment. Nothing is run.
pub fn read_instance<'a>(lines: &[Line<'a>]) -> Reading<'a, (TileRules, Position, bool)> {
    let no_list = || {
        Fault::at(lines[0].text, "expected `lambda:` and then a list of tiles")
            .hint("the file is read, never run")
    };
    let body = lines[0]
        .text
        .split_once(':')
        .ok_or_else(no_list)?
        .1
        .trim_start();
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
    let [draft] = &numbers::drafts(&list)?[..] else {
        return Err(no_list());
    };
    let (size, start) = board(draft, None)?;
    Ok((
        TileRules::new(size, StandardGoal::First.position(size)),
        start,
        true,
    ))
}

/// Takes off a first line that gives the size: `3`, `3 4` or `3x4`.
fn with_size<'a>(lines: &[Line<'a>]) -> Reading<'a, (Option<Size>, Vec<Draft<'a>>)> {
    if let Some(size) = stated_size(lines[0].text)
        && let Ok(rest) = numbers::drafts(&lines[1..])
        && !rest.is_empty()
    {
        // It could also be the first row of a narrow board.
        let whole = numbers::drafts(lines);
        if !whole.is_ok_and(|whole| {
            whole
                .into_iter()
                .flat_map(halve)
                .take(1)
                .any(|draft| board(&draft, None).is_ok())
        }) {
            return Ok((Some(size), rest));
        }
    }
    Ok((None, numbers::drafts(lines)?))
}

/// A start and a goal with no empty line between them show by holding every number twice.
fn halve(mut draft: Draft<'_>) -> Vec<Draft<'_>> {
    let values = |rows: &[Vec<&str>]| {
        let mut values: Vec<usize> = spelled_out(rows)
            .iter()
            .flatten()
            .map(|cell| value(cell))
            .collect();
        values.sort_unstable();
        values
    };
    let (upper, lower) = draft.rows.split_at(draft.rows.len() / 2);
    if values(upper).len() < 4 || values(upper) != values(lower) {
        return vec![draft];
    }
    let second = Draft::of(draft.rows.split_off(upper.len()));
    vec![draft, second]
}

/// Separates digits that were run together: `123456780`, `123/456/780` or `123 456 780`.
fn spelled_out<'a>(rows: &[Vec<&'a str>]) -> Vec<Vec<&'a str>> {
    let words = rows.concat();
    let is_run = |word: &&str| word.len() > 1 && word.len() == words[0].len();
    let is_one_word_a_row = rows.len() == words.len() || rows.len() == 1 && words.len() == 3;
    if !(is_one_word_a_row && words.iter().all(is_run) && words.concat().len() <= 10) {
        return rows.to_vec();
    }
    words
        .iter()
        .map(|word| (0..word.len()).map(|at| &word[at..=at]).collect())
        .collect()
}

pub fn board_of_size<'a>(draft: &Draft<'a>, size: Size) -> Reading<'a, Position> {
    match board(draft, Some(size))? {
        (found, position) if found == size => Ok(position),
        (found, _) => Err(Fault::at(
            draft.place(),
            format!(
                "this board is {}, but the start is {}",
                dimensions(found),
                dimensions(size)
            ),
        )),
    }
}

/// A flat list takes the `likely` size if it has as many cells, and is otherwise square.
fn board<'a>(draft: &Draft<'a>, likely: Option<Size>) -> Reading<'a, (Size, Position)> {
    let rows = spelled_out(&draft.rows);
    let cells = rows.concat();
    let size = if rows.len() == 1 || rows.len() == cells.len() {
        let square = Size {
            rows: cells.len().isqrt(),
            columns: cells.len().isqrt(),
        };
        let fault = || {
            Fault::at(
                draft.place(),
                format!("a list of {} tiles is not a square", cells.len()),
            )
            .hint("put / between the rows")
        };
        likely
            .into_iter()
            .chain([square])
            .find(|size| size.cells() == cells.len())
            .ok_or_else(fault)?
    } else if let Some(row) = rows.iter().find(|row| row.len() != rows[0].len()) {
        if cells.len() + 1 == rows.len() * rows[0].len()
            && cells.iter().all(|cell| value(cell) != 0)
        {
            return Err(Fault::at(
                row[row.len() - 1],
                "this row is one short: the blank is missing",
            )
            .hint("write it as 0 or _"));
        }
        return Err(Fault::at(
            row[0],
            format!(
                "this row has {} columns, but the first has {}",
                row.len(),
                rows[0].len()
            ),
        ));
    } else {
        Size {
            rows: rows.len(),
            columns: rows[0].len(),
        }
    };
    if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
        return Err(Fault::at(
            draft.place(),
            format!(
                "this board is {}; tile puzzles go from 2x2 to 10x10",
                dimensions(size)
            ),
        ));
    }
    let position = permutation(&cells)?;
    let (row, column) = size.row_and_column(blank_of(&position));
    match draft.blank_at {
        Some(claim) if claim.map(value) != [row, column] => {
            let cause = format!(
                "the blank is at row {row}, column {column}, not at row {}, column {}",
                claim[0], claim[1]
            );
            Err(Fault::at(claim[0], cause).hint("rows and columns count from 0"))
        }
        _ => Ok((size, position)),
    }
}

fn permutation<'a>(cells: &[&'a str]) -> Reading<'a, Position> {
    let name = |tile: usize| {
        if tile == 0 {
            "the blank".to_string()
        } else {
            format!("tile {tile}")
        }
    };
    let tiles: Vec<usize> = cells.iter().map(|cell| value(cell)).collect();
    for (index, (&cell, &tile)) in cells.iter().zip(&tiles).enumerate() {
        let problem =
            if cell.contains(numbers::BLANK_MARKS) && cell.contains(|c: char| c.is_ascii_digit()) {
                return Err(Fault::at(
                    cell,
                    format!("'{cell}' is neither a tile nor the blank"),
                ));
            } else if tile >= cells.len() {
                format!("tile {cell:.20} is too high for {} cells", cells.len())
            } else if tiles[..index].contains(&tile) {
                format!("{} is repeated", name(tile))
            } else {
                continue;
            };
        let missing = (0..).find(|tile| !tiles.contains(tile)).unwrap_or(0);
        return Err(Fault::at(
            cell,
            format!("{problem}, and {} is missing", name(missing)),
        ));
    }
    Ok(tiles.into_iter().map(|tile| tile as u16).collect())
}

fn dimensions(size: Size) -> String {
    format!("{}x{}", size.rows, size.columns)
}
