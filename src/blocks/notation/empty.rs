//! Which mark of a grid is its empty cell, and which its wall, where the user has not said.

use super::assumptions::Assumptions;
use super::pieces::{piece_marked, whole_pieces};
use super::red_car::{Convention, EXIT_ROW};
use crate::blocks::marks::{DOOR, EMPTY, Marks, is_capital};
use crate::blocks::rules::CARD_SIZE;
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};

/// In a grid without `.`, whichever one of these appears is the empty cell.
pub const EMPTY_MARKS: [&str; 6] = ["0", "_", "@", "-1", "空", "口"];
pub const EMPTY_HINT: &str = "write . for an empty cell, or name yours with --empty MARK";

/// The mark of the empty cell. `has_goal` says whether a goal grid follows, since without one doors have little use.
pub fn find_empty<'a>(
    grid: &Grid<'a>,
    has_goal: bool,
    assumptions: Assumptions<'a>,
) -> Reading<'a, &'a str> {
    match assumptions.empty {
        Some(empty) if empty == EMPTY || grid.cells.contains(&empty) => return Ok(empty),
        Some(empty) => {
            return Err(Fault::at(
                grid.cells[0],
                format!("--empty: the board has no '{empty}'"),
            ));
        }
        None if grid.cells.contains(&EMPTY) => return Ok(EMPTY),
        None => {}
    }
    // Where cars are numbered from 0, the empty cell is -1.
    let is_zero_a_car =
        grid.cells.contains(&"-1") && piece_marked(grid, "0").is_some_and(|piece| piece.is_car());
    let is_a_piece =
        |cell: &str| Some(cell) == assumptions.target || (cell == "0" && is_zero_a_car);
    let mut found: Vec<&str> = grid
        .cells
        .iter()
        .copied()
        .filter(|cell| EMPTY_MARKS.contains(cell) && !is_a_piece(cell))
        .collect();
    // Doors are as good as floor to capitals, and a board with no floor at all was never meant for the others.
    let has_only_capitals = whole_pieces(grid, &Marks::plain(false))
        .iter()
        .all(|piece| is_capital(piece.mark));
    let has_floor = !found.is_empty() || grid.cells.contains(&" ");
    if !has_goal || (!has_floor && !has_only_capitals) {
        found.extend(grid.cells.iter().find(|&&cell| cell == DOOR));
    }
    let Some(&first) = found.first() else {
        return Ok(EMPTY);
    };
    if let Some(other) = found.iter().find(|&&other| other != first) {
        return Err(Fault::at(
            other,
            format!("either '{first}' or '{other}' could be the empty cell"),
        )
        .hint("--empty says which"));
    }
    Ok(first)
}

/// One family of Rush Hour files has `o` for empty and `x` for a wall. These are the marks with that allowed
/// for, unless the letters are plainly cars.
pub fn as_on_a_card(grid: &Grid, marks: &Marks, is_flat: bool, target: Option<&str>) -> Marks {
    let mut marks = marks.clone();
    let has_empty = grid.cells.contains(&marks.empty.as_str());
    let is_car = |mark: &str| {
        piece_marked(grid, mark).is_some_and(|piece| piece.is_car() && piece.shape.len() <= 3)
    };
    let uses_o = target != Some("o")
        && grid.cells.contains(&"o")
        && (!has_empty || (is_flat && !is_car("o")))
        || marks.empty == "o";
    if uses_o && has_empty {
        marks.other_empty = Some("o");
    } else if uses_o {
        marks.empty = "o".into();
    }

    let is_in_exit_row =
        |first: u16| grid.size == CARD_SIZE && usize::from(first) / CARD_SIZE.columns == EXIT_ROW;
    let mut red_cars = whole_pieces(grid, &marks);
    red_cars.retain(|piece| {
        piece.is_horizontal() && is_in_exit_row(piece.first) && Convention::of(piece.mark).is_some()
    });
    let is_red = target == Some("x")
        || matches!(&red_cars[..], [only] if only.mark == "x" && target.is_none());
    if !is_red && (uses_o || is_flat) {
        if marks.empty == "o" {
            marks.wall = "x".into();
        } else {
            marks.other_wall = Some("x");
        }
    }
    marks
}
