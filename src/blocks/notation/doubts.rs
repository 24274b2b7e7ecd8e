//! The last stage: other readings of a text that are as plausible as ours.
//!
//! A proof about the wrong puzzle is worse than a refusal. So each doubt is an error that shows both readings and
//! names the flag that chooses, and it is skipped when that flag was given.

use super::board::{Board, Game};
use super::empty::EMPTY_HINT;
use super::pieces::Found;
use super::rush_hour::{could_be_rush_hour, red_car};
use crate::blocks::marks::is_capital;
use crate::blocks::rules::{COURSE_SIZE, Terrain};
use crate::rules::Direction;
use crate::text::{Fault, Reading};

/// These are about what the cells and the pieces are. They come before any complaint about the rules or the goal,
/// because the other reading may well be free of that fault.
pub fn check_pieces<'a>(board: &Board<'a>) -> Reading<'a, ()> {
    let doubt = width_of_a_line(board)
        .or_else(|| no_empty_cell(board))
        .or_else(|| repeated_numbers(board))
        .or_else(|| scattered_mark(board))
        .or_else(|| name_of_two_characters(board));
    refuse(board, doubt)
}

/// These are about a puzzle that has been read without a fault.
pub fn check_rules<'a>(board: &Board<'a>) -> Reading<'a, ()> {
    let doubt = cars_that_slide_any_way(board)
        .or_else(|| lower_case_in_the_goal(board))
        .or_else(|| second_red_car(board));
    refuse(board, doubt)
}

/// A stored grading keeps the reading that it was made with, so it has no doubts.
fn refuse<'a>(board: &Board<'a>, doubt: Option<Fault<'a>>) -> Reading<'a, ()> {
    match doubt {
        Some(fault) if !board.assumptions.is_of_old_grading => Err(fault),
        _ => Ok(()),
    }
}

fn width_of_a_line<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    let grid = &board.grids.start;
    if !board.grids.is_flat || board.assumptions.columns.is_some() || grid.size == COURSE_SIZE {
        return None;
    }
    if let Some(line) = board.grids.size_line {
        return line.check_certain().err();
    }
    let cells = grid.cells.len();
    let side = cells.isqrt();
    if grid.size.rows > 1 || side < 2 || side * side != cells {
        return None;
    }
    Some(Fault::two_readings(
        grid.cells[0],
        &format!("a strip of {cells} cells"),
        &format!("{side} rows of {side}"),
        format!("add --columns {cells} or --columns {side}"),
    ))
}

/// Some mark that we took for a piece is then surely the empty one.
fn no_empty_cell<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    let grid = &board.grids.start;
    let is_room = |cell: &&str| {
        matches!(
            board.marks.terrain_of(cell),
            Some(Terrain::Floor | Terrain::Door)
        )
    };
    if board.assumptions.empty.is_some() || grid.cells.iter().any(is_room) {
        return None;
    }
    let scattered = board
        .pieces
        .iter()
        .find(|piece| !piece.is_connected(grid.size));
    let sign = board
        .pieces
        .iter()
        .find(|piece| !piece.mark.contains(char::is_alphanumeric));
    let place = scattered.or(sign).map_or(grid.cells[0], |piece| piece.mark);
    Some(Fault::at(place, "the board has no empty cell that we know").hint(EMPTY_HINT))
}

/// With one empty cell a larger piece can hardly move, so these may well be tiles.
fn repeated_numbers<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    let cells = &board.grids.start.cells;
    let empty_cells = cells
        .iter()
        .filter(|cell| board.marks.terrain_of(cell) == Some(Terrain::Floor))
        .count();
    let are_numbers = board
        .pieces
        .iter()
        .all(|piece| piece.mark.parse::<u32>().is_ok());
    if board.assumptions.pieces.is_some() || empty_cells != 1 || !are_numbers {
        return None;
    }
    let mark = board
        .pieces
        .iter()
        .find(|piece| piece.shape.len() > 1)?
        .mark;
    Some(Fault::two_readings(
        mark,
        &format!("the cells marked {mark} are one piece"),
        "each is a tile",
        "add --pieces mark or --pieces cell",
    ))
}

fn scattered_mark<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    if board.assumptions.pieces.is_some() {
        return None;
    }
    let mark = board
        .pieces
        .iter()
        .find(|piece| !piece.is_connected(board.grids.start.size))?
        .mark;
    Some(Fault::two_readings(
        mark,
        &format!("the cells of '{mark}' do not all touch, and are one piece all the same"),
        "they are several pieces",
        "add --pieces mark; or --pieces region for each group that touches, or --pieces cell for each cell",
    ))
}

/// In Chinese and Japanese a 1x2 piece often bears a name of two characters, one on each of its cells.
fn name_of_two_characters<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    let size = board.grids.start.size;
    let count = |area: usize| {
        board
            .pieces
            .iter()
            .filter(|piece| piece.shape.len() == area)
            .count()
    };
    let names_wanted = 5usize.checked_sub(count(2)).filter(|&wanted| wanted > 0)?;
    if board.assumptions.pieces.is_some()
        || size != COURSE_SIZE
        || count(4) != 1
        || count(1) != 4 + 2 * names_wanted
    {
        return None;
    }
    let is_ideograph = |piece: &&Found| {
        piece.shape.len() == 1
            && piece
                .mark
                .starts_with(|c| ('\u{3040}'..='\u{9FFF}').contains(&c))
    };
    let singles: Vec<&Found> = board.pieces.iter().filter(is_ideograph).collect();
    let follows = |one: &Found, next: &Found| {
        let cells_after = [Direction::Right, Direction::Down]
            .map(|way| size.offset(one.first.into(), way.offset()));
        cells_after.contains(&Some(next.first.into()))
    };
    let mut pairs = singles
        .iter()
        .flat_map(|one| singles.iter().map(move |next| (one, next)));
    let (one, next) = pairs.find(|(one, next)| follows(one, next))?;
    Some(Fault::two_readings(
        one.mark,
        &format!("{} and {} are two singles", one.mark, next.mark),
        "they are the name of one piece",
        format!(
            "for singles add --pieces mark; for one piece write {0}{0}",
            one.mark
        ),
    ))
}

fn cars_that_slide_any_way<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    let is_open = board.assumptions.rush_hour.is_none() && board.game != Game::RushHour;
    if !is_open || !could_be_rush_hour(board.grids.start.size, &board.pieces) {
        return None;
    }
    Some(Fault::two_readings(
        board.pieces[0].mark,
        "the pieces keep to their lanes",
        "they slide any way",
        "add --rush-hour or --no-rush-hour",
    ))
}

/// Where there are capitals, lower case plainly marks the pieces that do not matter.
fn lower_case_in_the_goal<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    let goal = board.grids.goal.as_ref()?;
    if board.assumptions.likeness().is_some()
        || board.pieces.iter().any(|piece| is_capital(piece.mark))
    {
        return None;
    }
    let is_letter = |piece: &&Found| {
        piece.mark.chars().count() == 1 && piece.mark.starts_with(char::is_lowercase)
    };
    let letters = || board.pieces.iter().filter(is_letter);
    let rival_of = |piece: &Found| {
        letters().find(|other| other.shape == piece.shape && other.mark != piece.mark)
    };
    let mut shown = letters().filter(|piece| goal.cells.contains(&piece.mark));
    let (mark, rival) = shown.find_map(|piece| Some((piece.mark, rival_of(piece)?.mark)))?;
    Some(Fault::two_readings(
        mark,
        &format!("the goal wants '{mark}' itself in its place"),
        &format!("'{rival}' will do there too, as it has the same shape"),
        "add --alike mark or --alike shape",
    ))
}

fn second_red_car<'a>(board: &Board<'a>) -> Option<Fault<'a>> {
    if board.game != Game::RushHour {
        return None;
    }
    let choice = red_car(board).ok()?;
    let [car, rival] = [choice.car, choice.rival?].map(|index| board.pieces[index].mark);
    Some(Fault::two_readings(
        car,
        &format!("the red car is {car}"),
        &format!("it is {rival}"),
        format!("add --target {car} or --target {rival}"),
    ))
}
