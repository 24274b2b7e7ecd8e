//! The pieces of a 4x5 grid on which a mark may stand for several pieces: the standard ten of Hua Rong Dao.

use super::pieces::{Found, cells_by_mark, cut};
use crate::blocks::marks::Marks;
use crate::blocks::rules::{BIG, COURSE_SHAPES, shape_name};
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};

/// The standard ten pieces: how many cover four cells, two and one.
const STANDARD_SET: [(usize, usize); 3] = [(4, 1), (2, 5), (1, 4)];

/// The first two ways to cut a grid into the standard ten pieces, with one shape for each mark.
pub fn standard_cuts<'a>(grid: &Grid<'a>, marks: &Marks) -> Vec<Vec<Found<'a>>> {
    let mut cuts = Vec::new();
    extend_cut(grid, &cells_by_mark(grid, marks), Vec::new(), &mut cuts);
    cuts
}

/// Tries each shape for the next mark, given the pieces of the marks before it.
fn extend_cut<'a>(
    grid: &Grid<'a>,
    regions: &[(&str, Vec<usize>)],
    pieces: Vec<Found<'a>>,
    cuts: &mut Vec<Vec<Found<'a>>>,
) {
    let count = |area: usize| {
        pieces
            .iter()
            .filter(|piece| piece.shape.len() == area)
            .count()
    };
    if cuts.len() == 2
        || STANDARD_SET
            .iter()
            .any(|&(area, wanted)| count(area) > wanted)
    {
        return;
    }
    let Some(((_, cells), rest)) = regions.split_first() else {
        if STANDARD_SET
            .iter()
            .all(|&(area, wanted)| count(area) == wanted)
        {
            cuts.push(pieces);
        }
        return;
    };
    for shape in COURSE_SHAPES {
        if let Some(parts) = cut(grid, cells, shape) {
            extend_cut(grid, rest, [pieces.as_slice(), &parts].concat(), cuts);
        }
    }
}

/// Refuses pieces of which not just one is a 2x2.
pub fn check_one_big<'a>(grid: &Grid<'a>, pieces: &[Found<'a>]) -> Reading<'a, ()> {
    let mut bigs = pieces.iter().filter(|piece| *piece.shape == *BIG);
    match (bigs.next(), bigs.next()) {
        (Some(_), None) => Ok(()),
        (None, _) => Err(Fault::at(
            grid.cells[0],
            "the board has no 2x2 piece, and no goal grid follows",
        )),
        (_, Some(second)) => Err(Fault::at(second.mark, "a second 2x2 piece")
            .hint("without a goal grid there is exactly one")),
    }
}

/// Shows the first place where two cuts differ.
pub fn ambiguity<'a>(one: &[Found<'a>], other: &[Found<'a>]) -> Fault<'a> {
    let big = |cut: &[Found<'a>]| {
        cut.iter()
            .find(|piece| *piece.shape == *BIG)
            .map_or("", |piece| piece.mark)
    };
    let hint = "give each piece a mark of its own";
    if big(one) != big(other) {
        let cause = format!(
            "there are two readings: either block of four could be the 2x2, '{}' or '{}'",
            big(one),
            big(other)
        );
        return Fault::at(big(one), cause).hint(hint).about_a_board();
    }
    let (piece, rival) = one
        .iter()
        .zip(other)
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
    .about_a_board()
}
