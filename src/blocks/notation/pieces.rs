//! The fourth stage: from a grid of marks to the pieces on it.

use crate::blocks::marks::Marks;
use crate::blocks::rules::{Shape, Terrain};
use crate::rules::Direction;
use crate::text::grid::Grid;
use std::borrow::Cow;

/// A piece as it was found on a grid.
#[derive(Clone)]
pub struct Found<'a> {
    pub shape: Cow<'static, Shape>,
    /// Empty in the course's dialects.
    pub mark: &'a str,
    /// Whether its mark tells it from other pieces of its shape.
    pub is_named: bool,
    pub first: u16,
}

impl Found<'_> {
    pub fn is_horizontal(&self) -> bool {
        runs_along(&self.shape, (0, 1))
    }

    pub fn is_vertical(&self) -> bool {
        runs_along(&self.shape, (1, 0))
    }

    pub fn is_car(&self) -> bool {
        is_straight(&self.shape)
    }

    /// Whether it is a car that can drive that way.
    pub fn points(&self, way: Direction) -> bool {
        match way {
            Direction::Left | Direction::Right => self.is_horizontal(),
            Direction::Up | Direction::Down => self.is_vertical(),
        }
    }
}

/// Whether a shape is a line of at least two cells.
pub fn is_straight(shape: &Shape) -> bool {
    runs_along(shape, (0, 1)) || runs_along(shape, (1, 0))
}

fn runs_along(shape: &Shape, (down, right): (i8, i8)) -> bool {
    shape.len() > 1
        && shape
            .windows(2)
            .all(|pair| pair[1] == (pair[0].0 + down, pair[0].1 + right))
}

/// Each mark that names a piece, with its cells, in the order of their first cells.
pub fn regions<'a>(grid: &Grid<'a>, marks: &Marks) -> Vec<(&'a str, Vec<usize>)> {
    let mut regions: Vec<(&str, Vec<usize>)> = Vec::new();
    for (cell, &mark) in grid.cells.iter().enumerate() {
        if !marks.is_piece(mark) {
            continue;
        }
        match regions.iter_mut().rfind(|(known, _)| *known == mark) {
            Some((_, cells)) => cells.push(cell),
            None => regions.push((mark, vec![cell])),
        }
    }
    regions
}

/// Each mark on a grid as one piece, joined or not.
pub fn whole_pieces<'a>(grid: &Grid<'a>, marks: &Marks) -> Vec<Found<'a>> {
    regions(grid, marks)
        .iter()
        .map(|(_, cells)| piece_of(grid, cells))
        .collect()
}

/// All the cells of one mark as a piece, if the grid has that mark.
pub fn piece_marked<'a>(grid: &Grid<'a>, mark: &str) -> Option<Found<'a>> {
    let cells: Vec<usize> = (0..grid.cells.len())
        .filter(|&cell| grid.cells[cell] == mark)
        .collect();
    if cells.is_empty() {
        return None;
    }
    Some(piece_of(grid, &cells))
}

pub fn piece_of<'a>(grid: &Grid<'a>, cells: &[usize]) -> Found<'a> {
    let (top, left) = grid.size.row_and_column(cells[0]);
    let offset = |&cell: &usize| {
        let (row, column) = grid.size.row_and_column(cell);
        (row as i8 - top as i8, column as i8 - left as i8)
    };
    Found {
        shape: cells.iter().map(offset).collect(),
        mark: grid.cells[cells[0]],
        is_named: false,
        first: cells[0] as u16,
    }
}

/// These cells as pieces of one shape, if they can be cut so. There is never more than one way.
pub fn cut<'a>(grid: &Grid<'a>, cells: &[usize], shape: &Shape) -> Option<Vec<Found<'a>>> {
    let mut left = cells.to_vec();
    let mut pieces = Vec::new();
    while let Some(&first) = left.first() {
        let covered: Vec<usize> = shape
            .iter()
            .map(|&offset| grid.size.offset(first, offset))
            .collect::<Option<_>>()?;
        for cell in &covered {
            left.remove(left.binary_search(cell).ok()?);
        }
        pieces.push(piece_of(grid, &covered));
    }
    Some(pieces)
}

/// Whether every cell of a shape can be reached from the first, side by side.
pub fn is_connected(shape: &Shape) -> bool {
    let mut reached = vec![shape[0]];
    let mut next = 0;
    while let Some(&(row, column)) = reached.get(next) {
        for (down, right) in Direction::ALL.map(Direction::offset) {
            let cell = (row + down, column + right);
            if shape.binary_search(&cell).is_ok() && !reached.contains(&cell) {
                reached.push(cell);
            }
        }
        next += 1;
    }
    reached.len() == shape.len()
}

/// What each cell is made of. Under a piece there is floor.
pub fn terrain_of(grid: &Grid, marks: &Marks) -> Vec<Terrain> {
    grid.cells
        .iter()
        .map(|cell| marks.terrain_of(cell).unwrap_or(Terrain::Floor))
        .collect()
}
