//! From a grid of tiles to a checked position.

use crate::rules::{Position, Size};
use crate::text::grid::Grid;
use crate::text::packaging::size_line::dimensions;
use crate::text::{Fault, Reading};
use crate::tiles::rules::{SIDES, blank_of};

pub const BLANK_MARKS: [char; 6] = ['_', '.', 'x', 'X', '-', '*'];
const HINT: &str = "tiles are numbers, and the blank is 0, -1 or one of _ . x - *";

/// Zero for the blank, for which `empty` is the user's own mark, and huge for a number that is too long.
pub fn value(cell: &str, empty: Option<&str>) -> Option<usize> {
    let is_blank = Some(cell) == empty
        || matches!(cell, "-1" | " " | "''" | "\"\"")
        || cell.chars().all(|c| BLANK_MARKS.contains(&c));
    if is_blank {
        Some(0)
    } else if cell.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(cell.parse().unwrap_or(usize::MAX))
    } else {
        None
    }
}

/// For a goal or a state. One that is written as a line takes the size.
pub fn position_of_size<'a>(
    grid: &Grid<'a>,
    size: Size,
    empty: Option<&str>,
) -> Reading<'a, Position> {
    let is_a_line = grid.size.rows == 1 || grid.size.columns == 1;
    if grid.size != size && !(is_a_line && grid.cells.len() == size.cells()) {
        values(&grid.cells, empty)?;
        let cause = format!(
            "this board is {}, but the start is {}",
            dimensions(grid.size),
            dimensions(size)
        );
        return Err(Fault::at(grid.cells[0], cause));
    }
    if !SIDES.contains(&size.rows) || !SIDES.contains(&size.columns) {
        let cause = format!(
            "this board is {}; tile puzzles go from 2x2 to 10x10",
            dimensions(size)
        );
        return Err(Fault::at(grid.cells[0], cause));
    }
    let position = permutation(&grid.cells, empty)?;
    let (row, column) = size.row_and_column(blank_of(&position));
    if let Some(claim) = grid.blank_at
        && claim.map(|number| number.parse().ok()) != [Some(row), Some(column)]
    {
        let cause = format!(
            "the blank is at row {row}, column {column}, not at row {}, column {}",
            claim[0], claim[1]
        );
        return Err(Fault::at(claim[0], cause).hint("rows and columns count from 0"));
    }
    Ok(position)
}

fn values<'a>(cells: &[&'a str], empty: Option<&str>) -> Reading<'a, Vec<usize>> {
    let mut tiles = Vec::with_capacity(cells.len());
    for &cell in cells {
        let Some(tile) = value(cell, empty) else {
            let strange = cell.find(|c: char| !c.is_ascii_digit() && !BLANK_MARKS.contains(&c));
            return Err(match strange {
                Some(at) => Fault::unknown_character(&cell[at..]).hint(HINT),
                None => Fault::at(
                    cell,
                    format!("'{cell:.40}' is neither a tile nor the blank"),
                ),
            });
        };
        tiles.push(tile);
    }
    Ok(tiles)
}

pub fn permutation<'a>(cells: &[&'a str], empty: Option<&str>) -> Reading<'a, Position> {
    let name = |tile: usize| {
        if tile == 0 {
            "the blank".to_string()
        } else {
            format!("tile {tile}")
        }
    };
    let tiles = values(cells, empty)?;
    for (index, (&cell, &tile)) in cells.iter().zip(&tiles).enumerate() {
        let problem = if tile >= cells.len() {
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
