//! The conventions for which mark of a grid is its empty cell, and which its wall.

use super::pieces::{piece_marked, whole_pieces};
use super::red_car::{Convention, EXIT_ROW};
use crate::blocks::marks::{DOOR, EMPTY, Marks, is_capital};
use crate::blocks::rules::{CARD_SIZE, Terrain};
use crate::family::{Choice, ReadOptions, Unread};
use crate::text::Fault;
use crate::text::cutting::Grids;
use crate::text::grid::Grid;

/// In a grid without `.`, whichever one of these appears is the empty cell.
pub const EMPTY_MARKS: [&str; 6] = ["0", "_", "@", "-1", "空", "口"];

pub fn find_empty<'a>(grids: &Grids<'a>, options: &ReadOptions) -> Result<String, Unread<'a>> {
    let grid = &grids.start;
    match options.empty.as_deref() {
        Some(" " | EMPTY) => return Ok(EMPTY.into()),
        Some(empty) if grid.cells.contains(&empty) => return Ok(empty.into()),
        Some(empty) => {
            return Err(Fault::at(
                grid.cells[0],
                format!("--empty: the board has no '{empty}'"),
            )
            .into());
        }
        None if grid.cells.contains(&EMPTY) => return Ok(EMPTY.into()),
        None => {}
    }
    // Where cars are numbered from 0, the empty cell is -1.
    let is_zero_a_car =
        grid.cells.contains(&"-1") && piece_marked(grid, "0").is_some_and(|piece| piece.is_car());
    let is_a_piece =
        |mark: &str| Some(mark) == options.target.as_deref() || (mark == "0" && is_zero_a_car);
    let on_grid = |mark: &str| grid.cells.iter().copied().find(|&cell| cell == mark);
    let mut found: Vec<&str> = EMPTY_MARKS
        .into_iter()
        .filter(|mark| !is_a_piece(mark))
        .filter_map(on_grid)
        .collect();
    // Doors are as good as floor to capitals, and a board with no floor at all was never meant for the others.
    let has_only_capitals = whole_pieces(grid, &Marks::plain(false))
        .iter()
        .all(|piece| is_capital(piece.mark));
    let has_floor = !found.is_empty() || grid.cells.contains(&" ");
    if grids.goal.is_none() || (!has_floor && !has_only_capitals) {
        found.extend(on_grid(DOOR));
    }
    match found[..] {
        [] => Ok(EMPTY.into()),
        [only] => Ok(only.into()),
        [one, other, ..] => {
            let fault = Fault::at(
                other,
                format!("either '{one}' or '{other}' could be the empty cell"),
            );
            Err(Unread::offering(
                fault,
                found.iter().map(|&mark| Choice::Empty(mark.into())),
            ))
        }
    }
}

/// Without one, some mark that was taken for a piece is surely the empty cell.
pub fn check_has_room<'a>(
    grid: &Grid<'a>,
    marks: &Marks,
    options: &ReadOptions,
) -> Result<(), Unread<'a>> {
    let is_room =
        |cell: &&str| matches!(marks.terrain_of(cell), Some(Terrain::Floor | Terrain::Door));
    if options.empty.is_some() || grid.cells.iter().any(is_room) {
        return Ok(());
    }
    let mut likely = whole_pieces(grid, marks);
    likely.retain(|piece| {
        !piece.mark.contains(char::is_alphanumeric) || !piece.is_connected(grid.size)
    });
    let place = likely.first().map_or(grid.cells[0], |piece| piece.mark);
    let fault = Fault::at(place, "the board has no empty cell that we know")
        .hint("write . for an empty cell");
    Err(Unread::offering(
        fault,
        likely.iter().map(|piece| Choice::Empty(piece.mark.into())),
    ))
}

/// One family of Rush Hour files has `o` for empty and `x` for a wall. These are the marks with that allowed
/// for, unless the letters are plainly cars.
pub fn as_on_a_card(grids: &Grids, marks: &Marks, options: &ReadOptions) -> Marks {
    let grid = &grids.start;
    let target = options.target.as_deref();
    let mut marks = marks.clone();
    let has_empty = grid.cells.contains(&marks.empty.as_str());
    let is_o_a_car =
        piece_marked(grid, "o").is_some_and(|piece| piece.is_car() && piece.shape.len() <= 3);
    let could_be_empty = target != Some("o") && grid.cells.contains(&"o");
    if could_be_empty && !has_empty {
        marks.empty = "o".into();
    } else if could_be_empty && grids.is_flat && !is_o_a_car {
        marks.other_empty = Some("o");
    }

    let is_in_exit_row =
        |first: u16| grid.size == CARD_SIZE && usize::from(first) / CARD_SIZE.columns == EXIT_ROW;
    let mut red_cars = whole_pieces(grid, &marks);
    red_cars.retain(|piece| {
        piece.is_horizontal() && is_in_exit_row(piece.first) && Convention::of(piece.mark).is_some()
    });
    let is_x_red = target == Some("x")
        || (target.is_none() && matches!(&red_cars[..], [only] if only.mark == "x"));
    if is_x_red || options.wall.is_some() {
        return marks;
    }
    if marks.empty == "o" {
        marks.wall = "x".into();
    } else if grids.is_flat {
        marks.other_wall = Some("x");
    }
    marks
}
