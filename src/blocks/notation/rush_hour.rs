//! A lone grid as Rush Hour, in which each piece slides only along its length.

use super::assemble::{assemble, with_lanes};
use super::empty::{EMPTY_HINT, as_on_a_card};
use super::goal::{BoardExit, aim_for_exit, edge_name, gap_in_walls};
use super::grids::{Assumptions, Grids};
use super::pieces::{Found, terrain_of, whole_pieces};
use super::red_car::{self, Choice};
use crate::blocks::marks::Marks;
use crate::blocks::rules::{CARD_SIZE, Terrain};
use crate::family::Problem;
use crate::rules::{Direction, Size};
use crate::text::grid::Grid;
use crate::text::{Dialect, Fault, Reading};

const LONGEST_TRUCK: usize = 3;
/// With fewer cars than this, a board of another size than a card's suggests nothing.
const FEWEST_CARS: usize = 3;

pub fn is_a_card(size: Size, pieces: &[Found]) -> bool {
    size == CARD_SIZE
        && !pieces.is_empty()
        && pieces
            .iter()
            .all(|piece| piece.is_car() && piece.shape.len() <= LONGEST_TRUCK)
}

/// Whether the pieces could well be meant to keep to their lanes.
pub fn could_be_rush_hour(size: Size, pieces: &[Found]) -> bool {
    is_a_card(size, pieces) || (pieces.len() >= FEWEST_CARS && pieces.iter().all(Found::is_car))
}

/// `None` if it is neither said nor seen to be Rush Hour.
pub fn read_if_rush_hour<'a>(
    grids: &Grids<'a>,
    marks: &Marks,
    assumptions: Assumptions<'a>,
) -> Option<Reading<'a, Problem>> {
    let grid = &grids.start;
    let marks = as_on_a_card(grid, marks, grids.is_flat, assumptions.target);
    let pieces = whole_pieces(grid, &marks);
    let exit =
        BoardExit::asked_or_shown(assumptions.exit, grids).or_else(|| gap_in_walls(grid, &marks));
    let is_shown =
        exit.is_some_and(|exit| exit.lane.is_some()) && could_be_rush_hour(grid.size, &pieces);
    if !assumptions.is_rush_hour && !is_shown && !is_a_card(grid.size, &pieces) {
        return None;
    }
    let problem = read(grid, marks, pieces, exit, assumptions.target);
    // A census needs no goal, so there a letter grid with no red car is what it seems to be.
    if problem.is_err()
        && assumptions.may_lack_goal
        && !assumptions.is_rush_hour
        && !assumptions.names_exit()
        && grids.exit_sign.is_none()
    {
        return None;
    }
    Some(problem)
}

fn read<'a>(
    grid: &Grid<'a>,
    marks: Marks,
    mut pieces: Vec<Found<'a>>,
    exit: Option<BoardExit>,
    target: Option<&str>,
) -> Reading<'a, Problem> {
    check_cars(grid, &marks, &pieces)?;
    let way_out = exit.unwrap_or(BoardExit {
        side: Direction::Right,
        lane: None,
    });
    let Choice { car, rival } = match target {
        Some(mark) => Choice {
            car: super::target::piece_named(grid, &pieces, mark)?,
            rival: None,
        },
        None => red_car::choose(&pieces, grid.size, way_out)
            .ok_or_else(|| no_red_car(grid, &pieces, way_out))?,
    };
    let mark = pieces[car].mark;
    let edge = edge_name(way_out.side);
    let lane = lane_to_exit(&pieces[car], grid.size, way_out)?;

    let mut notes = vec![format!(
        "read as Rush Hour: pieces slide along their length, and {mark} must reach the {edge} edge; empty is {}",
        marks.empty
    )];
    if let Some(rival) = rival {
        notes.push(format!(
            "warning: the red car could also be {}; --target says which it is",
            pieces[rival].mark
        ));
    }
    pieces[car].is_named = true;
    let terrain = terrain_of(grid, &marks);
    let (mut rules, start) = assemble(grid.size, terrain, pieces, Some(marks));
    let target = rules
        .marks
        .as_ref()
        .and_then(|marks| marks.piece_with(mark))
        .expect("it is one of the pieces");
    let exit = BoardExit {
        lane: Some(lane),
        ..way_out
    };
    aim_for_exit(&mut rules, target, exit).map_err(|cause| Fault::at(mark, cause))?;
    let (rules, start) = with_lanes(&rules, &start).map_err(|cause| Fault::at(mark, cause))?;
    Ok(Problem {
        notes,
        ..Problem::new(rules, start, Dialect::Letters)
    })
}

/// The car's own lane, by which it must be able to leave.
fn lane_to_exit<'a>(car: &Found<'a>, size: Size, exit: BoardExit) -> Reading<'a, usize> {
    let mark = car.mark;
    if !car.points(exit.side) {
        let edge = edge_name(exit.side);
        let hint = if car.is_horizontal() {
            "add --exit left or --exit right"
        } else {
            "add --exit up or --exit down"
        };
        let cause = format!("the car '{mark}' cannot drive to the {edge} edge");
        return Err(Fault::at(mark, cause).hint(hint));
    }
    let lane = exit.lane_of(size.row_and_column(car.first.into()));
    if exit.lane.is_some_and(|shown| shown != lane) {
        let cause = format!("the car '{mark}' is not in line with the exit that the board shows");
        return Err(Fault::at(mark, cause));
    }
    Ok(lane)
}

fn check_cars<'a>(grid: &Grid<'a>, marks: &Marks, pieces: &[Found<'a>]) -> Reading<'a, ()> {
    let has_empty_cell = grid
        .cells
        .iter()
        .any(|cell| marks.terrain_of(cell) == Some(Terrain::Floor));
    match pieces.iter().find(|piece| !piece.is_car()) {
        Some(piece) => {
            let fault = Fault::at(
                piece.mark,
                format!(
                    "in Rush Hour every piece is straight, and at least two cells long, and '{}' is not",
                    piece.mark
                ),
            );
            Err(if has_empty_cell {
                fault
            } else {
                fault.hint(EMPTY_HINT)
            })
        }
        None => Ok(()),
    }
}

fn no_red_car<'a>(grid: &Grid<'a>, pieces: &[Found<'a>], exit: BoardExit) -> Fault<'a> {
    let lane = exit.lane.unwrap_or(red_car::EXIT_ROW);
    let is_in_lane = |piece: &&Found| {
        piece.points(exit.side)
            && exit.lane_of(grid.size.row_and_column(piece.first.into())) == lane
    };
    let place = pieces
        .iter()
        .find(is_in_lane)
        .map_or(grid.cells[0], |piece| piece.mark);
    Fault::at(
        place,
        "this is Rush Hour, but nothing tells which car must get out",
    )
    .hint("name it with --target MARK, and add --exit unless it leaves to the right")
}
