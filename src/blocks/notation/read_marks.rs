//! Puzzles in letters or any other marks: what each mark is, and which game the grids show.

use super::assemble::{assemble, with_lanes};
use super::assumptions::{Alike, Assumptions};
use super::board::{Board, Game};
use super::empty::{EMPTY_MARKS, as_on_a_card, find_empty};
use super::goal::{BoardExit, aim_for_exit, aim_for_grid};
use super::grids::{Grids, unknown_format};
use super::pieces::{Found, pieces_by, terrain_of, whole_pieces};
use super::standard_set::{ambiguity, check_one_big, standard_cuts};
use super::{doubts, notes, red_car, ring, rush_hour, target};
use crate::blocks::marks::{EMPTY, Marks, is_capital};
use crate::blocks::rules::{BIG, BlockRules, COURSE_SIZE, Terrain};
use crate::family::Problem;
use crate::rules::{Direction, Position};
use crate::text::{Dialect, Fault, Reading};

pub fn read<'a>(grids: Grids<'a>, assumptions: Assumptions<'a>) -> Reading<'a, Problem> {
    let has_a_goal = grids.goal.is_some() || assumptions.names_exit();
    let is_one_row = grids.start.size.rows == 1;
    if is_one_row && !has_a_goal && !grids.start.cells.contains(&EMPTY) {
        return Err(unknown_format(grids.start.cells[0]));
    }
    let read = || {
        let board = board_of(grids, assumptions)?;
        // Twenty characters that make no Hua Rong Dao board are more likely some code than a grid.
        let is_scattered = |piece: &Found| !piece.is_connected(board.grids.start.size);
        if board.grids.is_flat
            && board.game == Game::HuaRongDao
            && assumptions.pieces.is_none()
            && board.pieces.iter().any(is_scattered)
        {
            return Err(unknown_format(board.grids.start.cells[0]));
        }
        doubts::check_pieces(&board)?;
        let problem = puzzle_of(&board)?;
        doubts::check_rules(&board)?;
        Ok(problem)
    };
    read().map_err(|fault: Fault| {
        if is_one_row {
            fault
        } else {
            fault.about_a_board()
        }
    })
}

/// Finds the empty cells, the walls, the exit and the pieces.
fn board_of<'a>(mut grids: Grids<'a>, assumptions: Assumptions<'a>) -> Reading<'a, Board<'a>> {
    if assumptions.names_exit() {
        grids.goal = None;
    }
    let mut marks = Marks::plain(grids.is_separated);
    marks.empty = find_empty(&grids.start, grids.goal.is_some(), assumptions)?.into();
    let shown_exit = take_ring(&mut grids, &mut marks, assumptions).or(BoardExit::shown_by(&grids));
    let exit = BoardExit::asked_or(assumptions.exit, shown_exit);
    let mut board = Board {
        grids,
        marks,
        pieces: Vec::new(),
        exit,
        game: Game::NoGoal,
        assumptions,
    };
    if !take_as_rush_hour(&mut board) {
        (board.pieces, board.game) = pieces_and_game(&board)?;
    }
    Ok(board)
}

/// Makes a ring round the grid its wall. With one gap and no goal grid it is a frame, and that gap is returned.
fn take_ring(grids: &mut Grids, marks: &mut Marks, assumptions: Assumptions) -> Option<BoardExit> {
    let ring = ring::find(&grids.start, marks)?;
    marks.wall = ring.mark.into();
    if grids.goal.is_some() {
        return None;
    }
    let gap = ring.gap?;
    if assumptions.is_of_old_grading {
        return (gap.width == Some(1)).then_some(gap);
    }
    let (inside, exit) = ring::strip(&grids.start, gap);
    grids.start = inside;
    Some(exit)
}

/// Says whether the board is Rush Hour, and if so gives it a card's marks and its cars.
fn take_as_rush_hour(board: &mut Board) -> bool {
    let Board {
        grids,
        assumptions,
        exit,
        ..
    } = &*board;
    let grid = &grids.start;
    let marks = as_on_a_card(grid, &board.marks, grids.is_flat, assumptions.target);
    let cars = assumptions.pieces.map_or_else(
        || whole_pieces(grid, &marks),
        |rule| pieces_by(rule, grid, &marks),
    );
    if grids.goal.is_some() || !rush_hour::is_rush_hour(grid.size, &cars, *exit, *assumptions) {
        return false;
    }
    // A census needs no goal, so there a card with no red car is only cars.
    let is_told = assumptions.rush_hour.is_some() || assumptions.target.is_some() || exit.is_some();
    if assumptions.may_lack_goal
        && !is_told
        && red_car::choose(&cars, grid.size, BoardExit::at(Direction::Right)).is_none()
    {
        return false;
    }
    board.marks = marks;
    board.pieces = cars;
    board.game = Game::RushHour;
    true
}

/// Each mark is one piece, unless the user says otherwise or the board is plainly Hua Rong Dao.
fn pieces_and_game<'a>(board: &Board<'a>) -> Reading<'a, (Vec<Found<'a>>, Game)> {
    let Board {
        grids,
        marks,
        assumptions,
        ..
    } = board;
    let grid = &grids.start;
    let game = match (&grids.goal, board.exit) {
        (Some(_), _) => Game::GoalGrid,
        (None, None) if assumptions.target.is_none() => Game::NoGoal,
        (None, _) => Game::Escape,
    };
    let mut pieces = assumptions.pieces.map_or_else(
        || whole_pieces(grid, marks),
        |rule| pieces_by(rule, grid, marks),
    );
    if grid.size != COURSE_SIZE {
        return Ok((pieces, game));
    }
    let are_joined = pieces.iter().all(|piece| piece.is_connected(grid.size));
    let cuts = if assumptions.pieces.is_none() {
        standard_cuts(grid, marks)
    } else {
        Vec::new()
    };
    // A letter grid whose pieces are joined says all that it has to, if it has a goal or needs none.
    let is_complete = game == Game::GoalGrid
        || (game == Game::NoGoal && assumptions.may_lack_goal && grids.has_only_letters());
    let is_read_by_mark = are_joined
        || cuts.len() != 1
        || (assumptions.is_of_old_grading && grids.has_only_letters());
    if is_complete && is_read_by_mark {
        return Ok((pieces, game));
    }
    let has_one_big = check_one_big(grid, &pieces).is_ok();
    match &cuts[..] {
        [only] => pieces.clone_from(only),
        [one, other] if !(are_joined && has_one_big) && assumptions.target.is_none() => {
            return Err(ambiguity(one, other));
        }
        _ => {
            let is_other_target = |piece: &Found| {
                Some(piece.mark) == assumptions.target && (*piece.shape != *BIG || !has_one_big)
            };
            if pieces.iter().any(is_other_target) {
                return Ok((pieces, game));
            }
        }
    }
    Ok((
        pieces,
        if game == Game::GoalGrid {
            game
        } else {
            Game::HuaRongDao
        },
    ))
}

/// Makes the rules, the goal and the start.
fn puzzle_of<'a>(board: &Board<'a>) -> Reading<'a, Problem> {
    let grids = &board.grids;
    let first_cell = grids.start.cells[0];
    if board.game == Game::RushHour {
        return rush_hour::read(board);
    }
    if let Some(sign) = grids.exit_sign
        && grids.has_outside_mark
    {
        let fault = Fault::at(
            sign.in_line_with,
            "a mark stands outside the grid beside this row",
        );
        return Err(
            fault.hint("such a mark shows the exit only in Rush Hour; --exit does for any board")
        );
    }
    if board.pieces.is_empty() {
        return Err(Fault::at(first_cell, "the board has no pieces"));
    }
    // Every cell of Hua Rong Dao's is accounted for, so there a stray separator can hide nothing.
    if let Some(field) = grids.empty_field
        && board.game != Game::HuaRongDao
    {
        let fault = Fault::at(field, "there is nothing between these two separators");
        return Err(
            fault.hint("write . for an empty cell, add --empty ' ', or take the column out")
        );
    }
    let could_be_cars = rush_hour::could_be_rush_hour(grids.start.size, &board.pieces);
    if board.game == Game::NoGoal && could_be_cars && !board.assumptions.may_lack_goal {
        let hint = "if it is Rush Hour, add --rush-hour --target MARK; if its pieces slide any way, add --no-rush-hour and a goal";
        return Err(Fault::at(first_cell, "this grid has no goal").hint(hint));
    }
    let mut notes = Vec::new();
    let (mut rules, mut start) = if matches!(board.game, Game::HuaRongDao | Game::Escape) {
        with_exit(board, &mut notes)?
    } else {
        with_goal_grid(board, &mut notes)?
    };
    if board.assumptions.rush_hour == Some(true) {
        (rules, start) =
            with_lanes(&rules, &start).map_err(|cause| Fault::at(first_cell, cause))?;
    }
    Ok(Problem {
        notes,
        ..Problem::new(rules, start, Dialect::Letters)
    })
}

/// The pieces, with those named that their marks tell from others of their shape. A capital always does, unless
/// several pieces share it unasked. So does any mark in the goal, but for a lower-case letter.
fn named_pieces<'a>(board: &Board<'a>) -> Vec<Found<'a>> {
    let likeness = board.assumptions.likeness();
    let is_in_goal = |mark: &str| {
        board
            .grids
            .goal
            .as_ref()
            .is_some_and(|goal| goal.cells.contains(&mark))
    };
    let mut pieces = board.pieces.clone();
    for piece in &mut pieces {
        let mark = piece.mark;
        let is_shared = board
            .pieces
            .iter()
            .filter(|other| other.mark == mark)
            .count()
            > 1;
        let is_word = mark.chars().count() > 1;
        let is_plain =
            mark.starts_with(char::is_lowercase) && (!is_word || likeness == Some(Alike::Shape));
        piece.is_named = match likeness {
            Some(Alike::Mark) => true,
            _ if is_shared && board.assumptions.pieces.is_none() => false,
            _ => is_capital(mark) || (is_in_goal(mark) && !is_plain),
        };
    }
    pieces
}

fn with_exit<'a>(
    board: &Board<'a>,
    notes: &mut Vec<String>,
) -> Reading<'a, (BlockRules, Position)> {
    let grid = &board.grids.start;
    let is_hua_rong = board.game == Game::HuaRongDao;
    let mut pieces = if is_hua_rong {
        board.pieces.clone()
    } else {
        named_pieces(board)
    };
    if is_hua_rong {
        check_one_big(grid, &pieces)?;
    }
    let is_big = |piece: &Found| *piece.shape == *BIG;
    let target = match board.assumptions.target {
        Some(mark) => target::piece_named(grid, &pieces, mark)?,
        None if is_hua_rong => pieces.iter().position(is_big).expect("it has one 2x2"),
        None => target::largest(grid, &pieces)?,
    };
    let Found { mark, first, .. } = pieces[target];
    let is_usual_target = is_hua_rong && is_big(&pieces[target]);
    let exit = match board.exit {
        Some(exit) => exit,
        None if is_usual_target => BoardExit::at(Direction::Down),
        None => {
            return Err(
                Fault::at(mark, format!("nothing tells where '{mark}' must get out"))
                    .hint("add --exit left, right, up or down"),
            );
        }
    };
    pieces[target].is_named = !is_usual_target;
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
    aim_for_exit(&mut rules, target, exit).map_err(|cause| Fault::at(mark, cause))?;
    notes.push(notes::reading_with_exit(
        &rules,
        mark,
        exit.side,
        is_hua_rong,
    ));
    Ok((rules, start))
}

/// The goal may be missing, and then the puzzle has none.
fn with_goal_grid<'a>(
    board: &Board<'a>,
    notes: &mut Vec<String>,
) -> Reading<'a, (BlockRules, Position)> {
    let Board { grids, marks, .. } = board;
    let grid = &grids.start;
    let mut terrain = terrain_of(grid, marks);
    let mut goal = grids.goal.clone();
    for (cell, mark) in goal.iter_mut().flat_map(|goal| &mut goal.cells).enumerate() {
        let is_free_mark = (*mark == "?" || EMPTY_MARKS.contains(mark))
            && board.pieces.iter().all(|piece| piece.mark != *mark);
        match marks.terrain_of(mark) {
            None if is_free_mark => *mark = EMPTY,
            None | Some(Terrain::Floor) => {}
            // The start cannot show a door that a piece is standing in.
            Some(Terrain::Door) if is_capital(grid.cells[cell]) => terrain[cell] = Terrain::Door,
            Some(shown) if shown == terrain[cell] => {}
            Some(_) => return Err(Fault::at(mark, format!("the start has no '{mark}' here"))),
        }
    }
    let (mut rules, start) = assemble(grid.size, terrain, named_pieces(board), Some(marks.clone()));
    if let Some(goal) = &goal {
        let marks = rules.marks.clone().expect("it was read from marks");
        aim_for_grid(&mut rules, &marks, goal)?;
        if marks.empty != EMPTY {
            notes.push(format!(
                "read as sliding blocks with a goal grid; empty is {}",
                marks.empty
            ));
        }
    }
    Ok((rules, start))
}
