//! A lone grid as Rush Hour, in which each piece slides only along its length.

use super::assemble::{assemble, with_lanes};
use super::assumptions::Assumptions;
use super::board::Board;
use super::empty::EMPTY_HINT;
use super::goal::{BoardExit, aim_for_exit, edge_name};
use super::pieces::{Found, terrain_of};
use super::red_car::{self, Choice};
use super::target;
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

/// Whether a lone grid of these pieces is Rush Hour: the user says so, it is a card, or it has cars and shows an exit.
pub fn is_rush_hour(
    size: Size,
    pieces: &[Found],
    exit: Option<BoardExit>,
    assumptions: Assumptions,
) -> bool {
    let shows_exit = exit.is_some_and(|exit| exit.lane.is_some());
    assumptions.rush_hour.unwrap_or_else(|| {
        is_a_card(size, pieces) || (shows_exit && could_be_rush_hour(size, pieces))
    })
}

/// The car that must get out, and any other that could be meant.
pub fn red_car<'a>(board: &Board<'a>) -> Reading<'a, Choice> {
    let grid = &board.grids.start;
    match board.assumptions.target {
        Some(mark) => Ok(Choice {
            car: target::piece_named(grid, &board.pieces, mark)?,
            rival: None,
        }),
        None => red_car::choose(&board.pieces, grid.size, way_out(board))
            .ok_or_else(|| no_red_car(grid, &board.pieces, way_out(board))),
    }
}

/// A card that shows no exit has it on the right.
fn way_out(board: &Board) -> BoardExit {
    board.exit.unwrap_or(BoardExit::at(Direction::Right))
}

pub fn read<'a>(board: &Board<'a>) -> Reading<'a, Problem> {
    let grid = &board.grids.start;
    check_cars(grid, &board.marks, &board.pieces)?;
    let car = red_car(board)?.car;
    let Found { mark, first, .. } = board.pieces[car];
    let side = way_out(board).side;
    let lane = lane_to_exit(&board.pieces[car], grid.size, way_out(board))?;
    let mut pieces = board.pieces.clone();
    pieces[car].is_named = true;
    let (mut rules, start) = assemble(
        grid.size,
        terrain_of(grid, &board.marks),
        pieces,
        Some(board.marks.clone()),
    );
    let target = start
        .iter()
        .position(|&cell| cell == first)
        .expect("it is one of the pieces");
    let exit = BoardExit {
        lane: Some(lane),
        ..BoardExit::at(side)
    };
    aim_for_exit(&mut rules, target, exit).map_err(|cause| Fault::at(mark, cause))?;
    let (rules, start) = with_lanes(&rules, &start).map_err(|cause| Fault::at(mark, cause))?;
    let note = format!(
        "read as Rush Hour: pieces slide along their length, and {mark} must reach the {} edge; empty is {}",
        edge_name(side),
        board.marks.empty
    );
    Ok(Problem {
        notes: vec![note],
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
    if exit
        .lane
        .is_some_and(|shown| !(shown..shown + exit.width.unwrap_or(1)).contains(&lane))
    {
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
