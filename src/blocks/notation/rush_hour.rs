//! Reading a grid as Rush Hour, in which each piece slides only along its length.

use super::mark_grid::MarkGrid;
use super::marks::marks_of;
use super::pieces::Found;
use crate::blocks::rules::{BlockRules, Kind, Shape};
use crate::rules::{Position, Size};

pub const SIZE: Size = Size {
    rows: 6,
    columns: 6,
};
/// The row of the way out, from 0.
const EXIT_ROW: usize = 2;

fn is_straight(shape: &Shape) -> bool {
    let runs = |step: (i8, i8)| {
        (0..)
            .zip(shape)
            .all(|(index, &cell)| cell == (index * step.0, index * step.1))
    };
    shape.len() > 1 && (runs((0, 1)) || runs((1, 0)))
}

/// The car that must get out: `X`, or else `A`. One in the usual row is preferred.
pub fn red_car(grid: &MarkGrid, pieces: &[Found]) -> Option<usize> {
    let car = |mark| {
        pieces
            .iter()
            .position(|piece| piece.mark == mark && piece.shape.iter().all(|&(down, _)| down == 0))
    };
    let cars = [car("X"), car("A")].into_iter().flatten();
    cars.clone()
        .find(|&car| is_in_exit_row(grid, &pieces[car]))
        .or(cars.min_by_key(|&car| pieces[car].mark != "X"))
}

fn is_in_exit_row(grid: &MarkGrid, piece: &Found) -> bool {
    usize::from(piece.first) / grid.size.columns == EXIT_ROW
}

pub fn is_a_card(grid: &MarkGrid, pieces: &[Found]) -> bool {
    grid.size == SIZE
        && pieces
            .iter()
            .all(|piece| is_straight(&piece.shape) && piece.shape.len() <= 3)
        && red_car(grid, pieces).is_some_and(|car| is_in_exit_row(grid, &pieces[car]))
}

/// Makes the goal that of getting the only named piece to the right edge.
pub fn aim_for_right_edge(rules: &mut BlockRules, start: &[u16]) {
    let columns = rules.size.columns;
    for kind in rules.kinds.iter_mut().filter(|kind| kind.is_named) {
        let row = usize::from(start[kind.pieces.start]) / columns;
        kind.goals = vec![((row + 1) * columns - kind.shape.len()) as u16];
    }
}

/// The same puzzle with each piece kept to its own row or column. Pieces in different lanes are not alike.
pub fn with_lanes(
    rules: &BlockRules,
    start: &[u16],
) -> Result<(BlockRules, Position), &'static str> {
    let mut kinds = Vec::new();
    let mut order = Vec::new();
    for kind in &rules.kinds {
        if !is_straight(&kind.shape) {
            return Err("in Rush Hour every piece is straight, and at least two cells long");
        }
        let lane_of = |first: u16| rules.lane_at(kind, first.into());
        let mut goals_left = kind.goals.len();
        for lane in 0..rules.size.rows.max(rules.size.columns) {
            let first = order.len();
            order.extend(
                kind.pieces
                    .clone()
                    .filter(|&piece| lane_of(start[piece]) == lane),
            );
            let goals: Vec<u16> = kind
                .goals
                .iter()
                .copied()
                .filter(|&goal| lane_of(goal) == lane)
                .take(order.len() - first)
                .collect();
            goals_left -= goals.len();
            kinds.extend((order.len() > first).then(|| Kind {
                lane: Some(lane),
                pieces: first..order.len(),
                goals,
                ..kind.clone()
            }));
        }
        if goals_left > 0 {
            return Err(
                "the goal has a piece in another row or column than the start, which Rush Hour does not allow",
            );
        }
    }
    let mut laned = BlockRules {
        kinds,
        ..rules.clone()
    };
    if let Some(marks) = &mut laned.marks {
        marks.pieces = order
            .iter()
            .map(|&piece| marks_of(rules).pieces[piece].clone())
            .collect();
    }
    Ok((laned, order.iter().map(|&piece| start[piece]).collect()))
}
