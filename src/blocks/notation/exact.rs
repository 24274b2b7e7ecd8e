//! The exact reader for a grid of marks: from complete settings to rules and a start. It guesses nothing.

use super::assemble::{assemble, with_lanes};
use super::goal::{BoardExit, aim_for_exit, aim_for_grid, edge_name};
use super::pieces::{Found, terrain_of};
use super::terrain_marks::EMPTY_MARKS;
use crate::blocks::marks::{EMPTY, Marks, is_capital};
use crate::blocks::rules::{BlockRules, Terrain};
use crate::rules::Position;
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};

pub struct Settings<'a> {
    pub start: Grid<'a>,
    pub marks: Marks,
    /// Each says whether its mark tells it from others of its shape.
    pub pieces: Vec<Found<'a>>,
    pub goal: Goal<'a>,
    pub has_lanes: bool,
}

pub enum Goal<'a> {
    /// There is nothing to reach. That is of use to a census.
    None,
    /// The pieces must reach the places that a second grid shows.
    Grid(Grid<'a>),
    /// The piece with this index must get out.
    Exit(usize, BoardExit),
}

pub fn puzzle<'a>(settings: &Settings<'a>) -> Reading<'a, (BlockRules, Position)> {
    let Settings {
        start: grid,
        marks,
        pieces,
        ..
    } = settings;
    let mut terrain = terrain_of(grid, marks);
    let mut goal_grid = None;
    if let Goal::Grid(goal) = &settings.goal {
        goal_grid = Some(without_terrain(goal, settings, &mut terrain)?);
    }
    let (mut rules, start) = assemble(grid.size, terrain, pieces.clone(), Some(marks.clone()));
    if let Some(goal) = &goal_grid {
        aim_for_grid(&mut rules, goal)?;
    }
    if let Goal::Exit(target, mut exit) = settings.goal {
        let target = &pieces[target];
        if settings.has_lanes {
            exit = exit_in_lane_of(target, grid, exit)?;
        }
        let index = start
            .iter()
            .position(|&cell| cell == target.first)
            .expect("it is one of the pieces");
        aim_for_exit(&mut rules, index, exit).map_err(|cause| Fault::at(target.mark, cause))?;
    }
    if settings.has_lanes {
        return with_lanes(&rules, &start).map_err(|cause| Fault::at(grid.cells[0], cause));
    }
    Ok((rules, start))
}

/// A goal need not repeat the walls and the doors, and may have other marks for a free cell. What it shows of them must
/// agree with the start, which cannot show a door that a piece is standing in.
fn without_terrain<'a>(
    goal: &Grid<'a>,
    settings: &Settings,
    terrain: &mut [Terrain],
) -> Reading<'a, Grid<'a>> {
    let mut goal = goal.clone();
    for (cell, mark) in goal.cells.iter_mut().enumerate() {
        let is_free_mark =
            || (*mark == "?" || EMPTY_MARKS.contains(mark)) && !settings.start.cells.contains(mark);
        match settings.marks.terrain_of(mark) {
            None if is_free_mark() => *mark = EMPTY,
            None | Some(Terrain::Floor) => {}
            Some(Terrain::Door) if is_capital(settings.start.cells[cell]) => {
                terrain[cell] = Terrain::Door
            }
            Some(shown) if shown == terrain[cell] => {}
            Some(_) => return Err(Fault::at(mark, format!("the start has no '{mark}' here"))),
        }
    }
    Ok(goal)
}

/// A car leaves by its own lane.
fn exit_in_lane_of<'a>(car: &Found<'a>, grid: &Grid, exit: BoardExit) -> Reading<'a, BoardExit> {
    let mark = car.mark;
    if !car.points(exit.side) {
        return Err(Fault::at(
            mark,
            format!(
                "the car '{mark}' cannot drive to the {} edge",
                edge_name(exit.side)
            ),
        ));
    }
    let lane = exit.lane_of(grid.size.row_and_column(car.first.into()));
    if exit.lanes().is_some_and(|lanes| !lanes.contains(&lane)) {
        return Err(Fault::at(
            mark,
            format!("the car '{mark}' is not in line with the exit that the board shows"),
        ));
    }
    Ok(BoardExit::gap(exit.side, lane, 1))
}
