//! The pieces of a 4x5 grid on which a mark may stand for several pieces: the standard ten of Hua Rong Dao.

use super::pieces::{Found, piece_of};
use crate::blocks::marks::Marks;
use crate::blocks::rules::{BIG, COURSE_SHAPES, shape_name};
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};

/// The standard ten pieces: how many cover four cells, two and one.
const STANDARD_SET: [(usize, usize); 3] = [(4, 1), (2, 5), (1, 4)];

/// What the cells of one piece may show.
#[derive(Clone, Copy, PartialEq)]
pub enum Names {
    OneMark,
    /// In Chinese and Japanese a piece often bears a name of two characters, which no other piece has.
    OrTwoCharacters,
}

struct Cutting<'g, 'a> {
    grid: &'g Grid<'a>,
    names: Names,
    cuts: Vec<Vec<Found<'a>>>,
}

/// The first two ways to cut a grid into the standard ten pieces, with one shape for each mark.
pub fn standard_cuts<'a>(grid: &Grid<'a>, marks: &Marks, names: Names) -> Vec<Vec<Found<'a>>> {
    let mut cutting = Cutting {
        grid,
        names,
        cuts: Vec::new(),
    };
    let cells: Vec<usize> = (0..grid.cells.len())
        .filter(|&cell| marks.is_piece(grid.cells[cell]))
        .collect();
    cutting.extend(&cells, &mut Vec::new());
    // The pieces of one mark stand together, as they do when each mark is one piece.
    for cut in &mut cutting.cuts {
        cut.sort_by_key(|piece| grid.cells.iter().position(|&cell| cell == piece.mark));
    }
    cutting.cuts
}

pub fn is_standard(areas: impl Iterator<Item = usize> + Clone) -> bool {
    let count = |area: usize| areas.clone().filter(|&own| own == area).count();
    areas.clone().count() == 10
        && STANDARD_SET
            .iter()
            .all(|&(area, wanted)| count(area) == wanted)
}

impl<'a> Cutting<'_, 'a> {
    /// Tries each shape on the first of the cells that are left.
    fn extend(&mut self, left: &[usize], pieces: &mut Vec<Found<'a>>) {
        let count = |area: usize| {
            pieces
                .iter()
                .filter(|piece| piece.shape.len() == area)
                .count()
        };
        if self.cuts.len() == 2
            || STANDARD_SET
                .iter()
                .any(|&(area, wanted)| count(area) > wanted)
        {
            return;
        }
        let Some(&first) = left.first() else {
            if is_standard(pieces.iter().map(|piece| piece.shape.len())) {
                self.cuts.push(pieces.clone());
            }
            return;
        };
        for shape in COURSE_SHAPES {
            let cells = shape.iter().map(|&offset| {
                self.grid
                    .size
                    .offset(first, offset)
                    .filter(|cell| left.contains(cell))
            });
            let Some(cells) = cells.collect::<Option<Vec<usize>>>() else {
                continue;
            };
            let piece = piece_of(self.grid, &cells);
            let has_other_shape = pieces
                .iter()
                .any(|other| other.mark == piece.mark && other.shape != piece.shape);
            if has_other_shape || !self.bear_one_name(&cells) {
                continue;
            }
            let rest: Vec<usize> = left
                .iter()
                .copied()
                .filter(|cell| !cells.contains(cell))
                .collect();
            pieces.push(piece);
            self.extend(&rest, pieces);
            pieces.pop();
        }
    }

    fn bear_one_name(&self, cells: &[usize]) -> bool {
        let marks: Vec<&str> = cells.iter().map(|&cell| self.grid.cells[cell]).collect();
        let count =
            |among: &[&str], mark: &str| among.iter().filter(|&&other| other == mark).count();
        let is_half_of_name = |mark: &&str| {
            let is_ideograph = mark.starts_with(|c| ('\u{3040}'..='\u{9FFF}').contains(&c));
            is_ideograph
                && 2 * count(&marks, mark) == marks.len()
                && 2 * count(&self.grid.cells, mark) == marks.len()
        };
        count(&marks, marks[0]) == marks.len()
            || (self.names == Names::OrTwoCharacters && marks.iter().all(is_half_of_name))
    }
}

/// The index of the 2x2, of which there must be just one.
pub fn only_big<'a>(grid: &Grid<'a>, pieces: &[Found]) -> Reading<'a, usize> {
    let mut bigs = (0..pieces.len()).filter(|&piece| *pieces[piece].shape == *BIG);
    match (bigs.next(), bigs.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(Fault::at(
            grid.cells[0],
            "the board has no 2x2 piece, and no goal board follows",
        )),
        (_, Some(second)) => {
            let place = grid.cells[usize::from(pieces[second].first)];
            Err(Fault::at(place, "a second 2x2 piece")
                .hint("without a goal board there is exactly one"))
        }
    }
}

/// Shows the first place where two cuts differ.
pub fn ambiguity<'a>(one: &[Found<'a>], other: &[Found<'a>], names: Names) -> Fault<'a> {
    let big = |cut: &[Found<'a>]| {
        cut.iter()
            .find(|piece| *piece.shape == *BIG)
            .map_or("", |piece| piece.mark)
    };
    let hint = match names {
        Names::OneMark => "give each piece a mark of its own",
        Names::OrTwoCharacters => {
            "write one character on all the cells of each piece, as 关关 for 关羽"
        }
    };
    if big(one) != big(other) {
        let cause = format!(
            "there are two readings: either block of four could be the 2x2, '{}' or '{}'",
            big(one),
            big(other)
        );
        return Fault::at(big(one), cause).hint(hint);
    }
    let mut pairs = one.iter().zip(other);
    let (piece, rival) = pairs
        .find(|(piece, rival)| piece.shape != rival.shape)
        .expect("the cuts differ");
    let [name, rival_name] = [&piece.shape, &rival.shape].map(|shape| shape_name(shape));
    Fault::at(
        piece.mark,
        format!(
            "there are two readings: '{}' could be {name} or {rival_name}",
            piece.mark
        ),
    )
    .hint(hint)
}
