//! From a grid of marks to the pieces on it.

use crate::blocks::marks::Marks;
use crate::blocks::rules::{Shape, Terrain};
use crate::family::Pieces;
use crate::rules::{Direction, Size};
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

    /// Whether all its cells touch, on a board of this size.
    pub fn is_connected(&self, size: Size) -> bool {
        let cells = self
            .shape
            .iter()
            .filter_map(|&offset| size.offset(self.first.into(), offset));
        touching_groups(size, &Vec::from_iter(cells)).len() == 1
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
pub fn cells_by_mark<'a>(grid: &Grid<'a>, marks: &Marks) -> Vec<(&'a str, Vec<usize>)> {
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
    pieces_by(Pieces::Mark, grid, marks)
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

/// The first two ways to cut some cells into pieces, each of which has one of these shapes and uses it up.
pub fn tilings<'a>(grid: &Grid<'a>, cells: &[usize], shapes: &[&Shape]) -> Vec<Vec<Found<'a>>> {
    let mut tiling = Tiling {
        grid,
        is_free: vec![false; grid.cells.len()],
        stock: Vec::new(),
        pieces: Vec::new(),
        ways: Vec::new(),
        tries_left: Tiling::MOST_TRIES,
    };
    for &cell in cells {
        tiling.is_free[cell] = true;
    }
    for alike in shapes.chunk_by(|one, next| one == next) {
        tiling.stock.push((alike[0], alike.len()));
    }
    tiling.extend(cells);
    // A way that is not known to be the only one must not pass for it.
    if tiling.tries_left == 0 {
        tiling.ways.push(Vec::new());
        tiling.ways.push(Vec::new());
    }
    tiling.ways
}

struct Tiling<'g, 'a> {
    grid: &'g Grid<'a>,
    is_free: Vec<bool>,
    /// Each shape, with how many pieces of it are left.
    stock: Vec<(&'g Shape, usize)>,
    pieces: Vec<Found<'a>>,
    ways: Vec<Vec<Found<'a>>>,
    tries_left: usize,
}

impl Tiling<'_, '_> {
    const MOST_TRIES: usize = 20_000;

    /// Tries each shape on the first free one of some cells.
    fn extend(&mut self, cells: &[usize]) {
        let Some(index) = cells.iter().position(|&cell| self.is_free[cell]) else {
            return self.ways.push(self.pieces.clone());
        };
        for kind in 0..self.stock.len() {
            let (shape, count) = self.stock[kind];
            let free_cell = |&offset| {
                self.grid
                    .size
                    .offset(cells[index], offset)
                    .filter(|&cell| self.is_free[cell])
            };
            let Some(covered) = shape.iter().map(free_cell).collect::<Option<Vec<usize>>>() else {
                continue;
            };
            if count == 0 || self.ways.len() == 2 || self.tries_left == 0 {
                continue;
            }
            self.tries_left -= 1;
            self.stock[kind].1 -= 1;
            self.mark(&covered, false);
            self.pieces.push(piece_of(self.grid, &covered));
            self.extend(&cells[index..]);
            self.pieces.pop();
            self.mark(&covered, true);
            self.stock[kind].1 += 1;
        }
    }

    fn mark(&mut self, cells: &[usize], is_free: bool) {
        for &cell in cells {
            self.is_free[cell] = is_free;
        }
    }
}

/// The pieces that a rule of `--pieces` makes of a grid.
pub fn pieces_by<'a>(rule: Pieces, grid: &Grid<'a>, marks: &Marks) -> Vec<Found<'a>> {
    let mut pieces = Vec::new();
    for (_, cells) in cells_by_mark(grid, marks) {
        let groups = match rule {
            Pieces::Mark => vec![cells],
            Pieces::Region => touching_groups(grid.size, &cells),
            Pieces::Cell => cells.into_iter().map(|cell| vec![cell]).collect(),
        };
        pieces.extend(groups.iter().map(|group| piece_of(grid, group)));
    }
    pieces
}

/// Some cells in reading order, as the groups in which they touch side by side.
pub fn touching_groups(size: Size, cells: &[usize]) -> Vec<Vec<usize>> {
    let mut left = cells.to_vec();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group = vec![left.remove(0)];
        let mut next = 0;
        while let Some(&cell) = group.get(next) {
            for neighbour in Direction::ALL
                .into_iter()
                .filter_map(|way| size.offset(cell, way.offset()))
            {
                if let Ok(index) = left.binary_search(&neighbour) {
                    group.push(left.remove(index));
                }
            }
            next += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

/// What each cell is made of. Under a piece there is floor.
pub fn terrain_of(grid: &Grid, marks: &Marks) -> Vec<Terrain> {
    grid.cells
        .iter()
        .map(|cell| marks.terrain_of(cell).unwrap_or(Terrain::Floor))
        .collect()
}
