//! Telling the dialect from the content.

use crate::blocks::notation::Assumptions;
use crate::text::Dialect;
use crate::text::lines::{self, Line};
use crate::text::packaging::{brackets, size_line};

/// A puzzle in digits has twenty, of which four are the 2x2's `1`s. With a slip it may have fewer.
const COURSE_DIGITS: usize = 20;
const FEWEST_DIGITS: usize = 15;
const FEWEST_ONES: usize = 3;
/// A slip among tiles leaves this many cells that are no number of their own: the blank, and two that are alike.
const CELLS_SPOILED_BY_A_SLIP: usize = 3;
/// A board with more than this is refused as tiles, with a message that says so.
const MOST_TILES: usize = 32 * 32;
/// Digits can be run together only while every tile has one.
const MOST_TILES_RUN_TOGETHER: usize = 10;

/// The three dialects of blocks differ here only in that the course's two have no walls. Which of them a grid is
/// in is told by its cells.
pub fn dialect(lines: &[Line], assumptions: Assumptions) -> Dialect {
    if let Some(dialect) = assumptions.dialect {
        return dialect;
    }
    if lines.iter().all(|line| line.text.starts_with('|')) {
        return Dialect::Hanoi;
    }
    // What follows a `#` may be a comment, so it is no evidence.
    let uncommented = lines::without_python_comments(lines);
    let (_, board_lines) = size_line::split(&uncommented);
    let rows = lines::boards(board_lines)
        .into_iter()
        .next()
        .unwrap_or_default();
    let words = brackets::words(rows.iter().copied());
    let text = words.concat();
    let count = |wanted: &str| text.matches(|c| wanted.contains(c)).count();
    let cells = text.chars().count();
    let digits = count("0123456789");
    let has_walls = lines.iter().any(|line| line.text.ends_with('#'));

    let has_course_pieces = count("<>^") > 0 || (digits == count("12") && digits > 2);
    if has_walls || assumptions.pieces.is_some() {
        Dialect::Letters
    } else if has_course_pieces && 4 * count("12<>^vV.") >= 3 * cells {
        Dialect::Symbols
    } else if are_tiles(&rows, &words, assumptions) {
        Dialect::Tiles
    } else if digits == cells
        && (FEWEST_DIGITS..=COURSE_DIGITS).contains(&digits)
        && count("1") >= FEWEST_ONES
    {
        Dialect::Digits
    } else {
        Dialect::Letters
    }
}

/// Whether the words of a board are numbers that come once each, but for a slip.
fn are_tiles(rows: &[&str], words: &[&str], assumptions: Assumptions) -> bool {
    // One course writes the blank's row and column before the list of rows.
    let has_place_of_blank = |row: &&str| {
        row.match_indices('[')
            .any(|(at, _)| brackets::begins_with_place_of_blank(&row[at..]))
    };
    if rows
        .first()
        .is_some_and(|row| brackets::begins_with_place_of_blank(row) || has_place_of_blank(row))
    {
        return true;
    }
    let text = words.concat();
    let is_run_together = words
        .iter()
        .all(|word| word.len() > 1 && word.len() == words[0].len())
        && (words.len() == rows.len() || words.len() == 3);
    let cells: Vec<&str> = if is_run_together {
        text.split_inclusive(|_| true).collect()
    } else {
        words.to_vec()
    };
    let is_number = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
    let spoiled = |cells: &[&str]| {
        let is_tile = |cell: &&&str| {
            is_number(cell) && cells.iter().filter(|other| other == cell).count() == 1
        };
        cells.len() - cells.iter().filter(is_tile).count()
    };
    let numbers = cells.iter().filter(|cell| is_number(cell)).count();
    if 2 * numbers <= cells.len() || cells.len() > 2 * MOST_TILES {
        return false;
    }
    // A goal may follow the start with no empty line between them.
    let (first_half, second_half) = cells.split_at(cells.len() / 2);
    let has_goal_below = first_half.len() >= 4
        && spoiled(first_half).min(spoiled(second_half)) <= 1
        && spoiled(first_half).max(spoiled(second_half)) <= CELLS_SPOILED_BY_A_SLIP;
    let board_cells = if has_goal_below {
        first_half.len()
    } else {
        cells.len()
    };
    let is_for_blocks = assumptions.names_exit() || assumptions.rush_hour.is_some();
    let slips = if is_for_blocks {
        1
    } else {
        CELLS_SPOILED_BY_A_SLIP
    };
    (spoiled(&cells) <= slips || has_goal_below)
        && (!is_run_together || board_cells <= MOST_TILES_RUN_TOGETHER)
}
