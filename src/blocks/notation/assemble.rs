//! From the pieces of a start to rules, and from those of a later grid to a position.

use super::pieces::{Found, cells_by_mark, is_straight, piece_of, tilings};
use crate::blocks::marks::{Marks, is_capital};
use crate::blocks::rules::{BlockRules, Kind, Shape, Terrain, shape_name};
use crate::rules::{Metric, Position, Size};
use crate::text::grid::Grid;
use crate::text::{Fault, Reading, counted};
use std::cmp::Reverse;

/// The rules, still without a goal, and the start. `marks` are those of the grid, if it is no course's.
pub fn assemble(
    size: Size,
    mut terrain: Vec<Terrain>,
    mut pieces: Vec<Found>,
    marks: Option<Marks>,
) -> (BlockRules, Position) {
    pieces.sort_by(|one, other| kind_key(one).cmp(&kind_key(other)));
    let mut kinds: Vec<Kind> = Vec::new();
    for alike in pieces.chunk_by(|one, other| kind_key(one) == kind_key(other)) {
        let first = kinds.last().map_or(0, |kind| kind.pieces.end);
        let mut kind = Kind::new(alike[0].shape.clone(), first..first + alike.len());
        kind.is_named = alike[0].is_named;
        kind.opens_doors = kind.is_named && is_capital(alike[0].mark);
        kinds.push(kind);
    }
    if terrain.iter().all(|&cell| cell == Terrain::Floor) {
        terrain.clear();
    }
    let marks = marks.map(|marks| Marks {
        pieces: pieces.iter().map(|piece| piece.mark.into()).collect(),
        ..marks
    });
    let rules = BlockRules {
        size,
        terrain,
        kinds,
        marks,
        metric: Metric::Step,
        exit_side: None,
    };
    (rules, pieces.iter().map(|piece| piece.first).collect())
}

/// Equal for interchangeable pieces. Larger pieces sort first.
fn kind_key<'p>(piece: &'p Found) -> (Reverse<usize>, &'p Shape, Option<&'p str>) {
    (
        Reverse(piece.shape.len()),
        &piece.shape,
        piece.is_named.then_some(piece.mark),
    )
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
        let mut goals_left = kind.goals.len();
        for lane in 0..rules.size.rows.max(rules.size.columns) {
            let is_in_lane = |first: u16| rules.lane_at(kind, first.into()) == lane;
            let first = order.len();
            order.extend(
                kind.pieces
                    .clone()
                    .filter(|&piece| is_in_lane(start[piece])),
            );
            let pieces = first..order.len();
            let goals: Vec<u16> = kind
                .goals
                .iter()
                .copied()
                .filter(|&goal| is_in_lane(goal))
                .take(pieces.len())
                .collect();
            goals_left -= goals.len();
            if !pieces.is_empty() {
                kinds.push(Kind {
                    lane: Some(lane),
                    pieces,
                    goals,
                    ..kind.clone()
                });
            }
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
            .map(|&piece| marks.pieces[piece].clone())
            .collect();
    }
    Ok((laned, order.iter().map(|&piece| start[piece]).collect()))
}

/// The pieces on a state of a solution. The cells of a mark that several pieces share are cut into their shapes.
/// `previous` is the position before it.
pub fn pieces_on<'a>(
    rules: &BlockRules,
    marks: &Marks,
    grid: &Grid<'a>,
    previous: &[u16],
) -> Vec<Found<'a>> {
    let mut pieces = Vec::new();
    for (mark, cells) in cells_by_mark(grid, marks) {
        let namesakes: Vec<usize> = (0..marks.pieces.len())
            .filter(|&piece| marks.pieces[piece] == mark)
            .collect();
        let shapes = rules.shapes_marked(mark);
        let mut parts = None;
        if shapes.iter().any(|&shape| shape != shapes[0]) {
            parts = after_one_move(rules, grid, &cells, &namesakes, previous);
        }
        if parts.is_none() && shapes.len() > 1 {
            parts = tilings(grid, &cells, &shapes).into_iter().next();
        }
        pieces.extend(parts.unwrap_or_else(|| vec![piece_of(grid, &cells)]));
    }
    pieces
}

/// Pieces of several shapes that share a mark, on cells where all but one of them stand as before. Where they
/// touch, only that tells them apart. Of two that could have moved, it is the one with the shorter way.
fn after_one_move<'a>(
    rules: &BlockRules,
    grid: &Grid<'a>,
    cells: &[usize],
    pieces: &[usize],
    previous: &[u16],
) -> Option<Vec<Found<'a>>> {
    let cells_before =
        |piece: usize| Vec::from_iter(rules.cells(rules.kind_of(piece), previous[piece].into()));
    let with_mover = |&mover: &usize| {
        let mut left = cells.to_vec();
        let mut found = Vec::new();
        for &piece in pieces.iter().filter(|&&piece| piece != mover) {
            for cell in cells_before(piece) {
                left.remove(left.binary_search(&cell).ok()?);
            }
            found.push(piece_of(grid, &cells_before(piece)));
        }
        let moved = tilings(grid, &left, &[&rules.kind_of(mover).shape])
            .pop()?
            .pop()?;
        let [(row, column), (new_row, new_column)] =
            [previous[mover], moved.first].map(|cell| grid.size.row_and_column(cell.into()));
        found.push(moved);
        Some((row.abs_diff(new_row) + column.abs_diff(new_column), found))
    };
    let (_, found) = pieces
        .iter()
        .filter_map(with_mover)
        .min_by_key(|&(way, _)| way)?;
    Some(found)
}

/// The position that the pieces of a later grid make, if they are exactly the puzzle's. Of pieces that look
/// alike, those that stand as in `previous` keep their entries. `what` names the grid.
pub fn position<'a>(
    rules: &BlockRules,
    previous: &[u16],
    grid: &Grid<'a>,
    pieces: &[Found],
    what: &str,
) -> Reading<'a, Position> {
    let mut was_here = vec![None; rules.size.cells()];
    for (piece, &first) in previous.iter().enumerate() {
        was_here[usize::from(first)] = Some(piece);
    }
    let mut position = vec![None; previous.len()];
    let mut moved = Vec::new();
    for found in pieces {
        match was_here[usize::from(found.first)] {
            Some(piece) if could_be(rules, piece, found) => position[piece] = Some(found.first),
            _ => moved.push(found),
        }
    }
    let miscounted =
        |place, shape: &Shape| Err(Fault::at(place, miscount(rules, pieces, shape, what)));
    for found in moved {
        let place = grid.cells[usize::from(found.first)];
        let mut alike: Vec<usize> = (0..position.len())
            .filter(|&piece| could_be(rules, piece, found))
            .collect();
        if alike.is_empty() && found.mark.is_empty() {
            return miscounted(place, &found.shape);
        }
        if alike.is_empty() {
            return Err(Fault::at(
                place,
                format!("the start has no piece like this '{}'", found.mark),
            ));
        }
        alike.retain(|&piece| position[piece].is_none());
        if alike.is_empty() {
            return miscounted(grid.cells[0], &found.shape);
        }
        let Some(&piece) = alike
            .iter()
            .find(|&&piece| rules.fits(rules.kind_of(piece), found.first.into()))
        else {
            return Err(Fault::at(place, format!("this piece {}", misfit(rules))));
        };
        position[piece] = Some(found.first);
    }
    if let Some(missing) = position.iter().position(Option::is_none) {
        return miscounted(grid.cells[0], &rules.kind_of(missing).shape);
    }
    Ok(position.into_iter().flatten().collect())
}

fn miscount(rules: &BlockRules, pieces: &[Found], shape: &Shape, what: &str) -> String {
    let found = pieces.iter().filter(|piece| *piece.shape == *shape).count();
    let wanted: usize = rules
        .kinds
        .iter()
        .filter(|kind| *kind.shape == *shape)
        .map(|kind| kind.pieces.len())
        .sum();
    let found = counted(found, &format!("{} piece", shape_name(shape)));
    format!("the pieces differ: {what} has {found}, the start has {wanted}")
}

/// Why a piece may not stand where it does.
pub fn misfit(rules: &BlockRules) -> &'static str {
    if rules.has_lanes() {
        "has left its row or column, or stands on a wall"
    } else {
        "stands on a wall, or on a door that it may not enter"
    }
}

fn could_be(rules: &BlockRules, piece: usize, found: &Found) -> bool {
    let kind = rules.kind_of(piece);
    if kind.shape != found.shape {
        return false;
    }
    let Some(marks) = &rules.marks else {
        return true;
    };
    if found.mark.is_empty() || marks.pieces[piece] == found.mark {
        return true;
    }
    let is_plain_mark = match marks.piece_with(found.mark) {
        Some(namesake) => !rules.kind_of(namesake).is_named,
        None => !is_capital(found.mark),
    };
    !kind.is_named && is_plain_mark
}
