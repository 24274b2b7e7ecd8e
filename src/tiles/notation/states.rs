//! The states of a solution, in any of the forms that programs print them in.

use super::boards::position_of_size;
use crate::family::States;
use crate::rules::Size;
use crate::text::Reading;
use crate::text::cutting::cut_at_semicolons;
use crate::text::grid::{Grid, Spacing, cells_of};
use crate::text::lines::{self, Line};
use crate::text::packaging::{brackets, size_line};

pub fn read<'a>(lines: &[Line<'a>], size: Size) -> Reading<'a, States<'a>> {
    let lines = size_line::strip_from_states(lines, size);
    let boards = if brackets::has_bracket(&lines) {
        brackets::boards(&lines)?
    } else {
        brackets::plain_boards(&lines)
    };
    let mut states = Vec::new();
    for board in boards {
        let rows = rows_of(&board.rows, size);
        let height = match rows.first().map(Vec::len) {
            None => continue,
            Some(width) if width == size.cells() => 1,
            Some(_) => size.rows,
        };
        for rows in lines::states_of(&rows, height) {
            let mut grid = Grid::of_rows(rows)?;
            grid.blank_at = board.blank_at;
            // No tile has the number of the cells, so that can only be the blank.
            let empty = grid
                .cells
                .iter()
                .copied()
                .find(|cell| cell.parse() == Ok(size.cells()));
            states.push((grid.cells[0], position_of_size(&grid, size, empty)?));
        }
    }
    Ok(states)
}

/// Where every word is as long as a row or as a whole state, each word is one, with its digits run together.
fn rows_of<'a>(parts: &[brackets::Row<'a>], size: Size) -> Vec<Vec<&'a str>> {
    let words_of = |parts: &[&'a str]| {
        Vec::from_iter(parts.iter().flat_map(|part| cells_of(part, Spacing::Words)))
    };
    let mut rows = Vec::with_capacity(parts.len());
    for parts in parts {
        match parts[..] {
            [row] if row.contains(';') => {
                rows.extend(cut_at_semicolons(row).chunks(1).map(words_of))
            }
            _ => rows.push(words_of(parts)),
        }
    }
    rows.retain(|row| !row.is_empty());
    let are_all = |length: usize| rows.iter().flatten().all(|word| word.len() == length);
    let is_zero_padded = size.columns == 2 && rows.iter().any(|row| row.len() > 1);
    if are_all(size.cells()) || (are_all(size.columns) && !is_zero_padded) {
        return rows
            .concat()
            .into_iter()
            .map(|word| cells_of(word, Spacing::Tight))
            .collect();
    }
    rows
}
