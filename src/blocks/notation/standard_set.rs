//! Reading a 4x5 grid of marks as Hua Rong Dao, by its shapes.

use super::mark_grid::{MarkGrid, is_connected};
use super::marks::{Marks, marks_of};
use super::pieces::{Found, shape_name};
use crate::blocks::rules::{BIG, BlockRules, COURSE_SHAPES, Shape};
use crate::text::{Fault, Reading};

/// The standard ten pieces: how many cover four cells, two and one.
const STANDARD_SET: [(usize, usize); 3] = [(4, 1), (2, 5), (1, 4)];

/// The first two ways to cut a grid into the standard ten pieces, with one shape for each mark.
pub fn standard_cuts<'a>(grid: &MarkGrid<'a>, marks: &Marks) -> Vec<Vec<Found<'a>>> {
    fn extend<'a>(
        grid: &MarkGrid<'a>,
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
            return cuts.extend((pieces.len() == 10).then_some(pieces));
        };
        for parts in COURSE_SHAPES
            .into_iter()
            .filter_map(|shape| grid.cut(cells, shape))
        {
            extend(grid, rest, [pieces.as_slice(), &parts].concat(), cuts);
        }
    }
    let mut cuts = Vec::new();
    extend(
        grid,
        &grid.regions(&|cell| marks.is_piece(cell)),
        Vec::new(),
        &mut cuts,
    );
    cuts
}

/// Each mark as one piece, if that makes a board with one 2x2.
pub fn whole_pieces<'a>(grid: &MarkGrid<'a>, marks: &Marks) -> Reading<'a, Vec<Found<'a>>> {
    let pieces = marks.whole_pieces(grid);
    if let Some(piece) = pieces.iter().find(|piece| !is_connected(&piece.shape)) {
        return Err(Fault::at(
            piece.mark,
            format!("the cells of '{}' are not one piece", piece.mark),
        )
        .hint("a mark may stand for several pieces only on a board with the standard ten"));
    }
    let mut bigs = pieces.iter().filter(|piece| *piece.shape == *BIG);
    match (bigs.next(), bigs.next()) {
        (Some(_), None) => Ok(pieces),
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
        return Fault::at(big(one), cause).hint(hint);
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
}

/// Tells the user which mark was taken for which shape.
pub fn describe(rules: &BlockRules) -> String {
    let marks = marks_of(rules);
    let with_shape =
        |shape: &Shape, pieces: &[String]| format!("{} {}", shape_name(shape), pieces.join(" "));
    let kinds: Vec<_> = rules
        .kinds
        .iter()
        .map(|kind| with_shape(&kind.shape, &marks.pieces[kind.pieces.clone()]))
        .collect();
    format!(
        "read as Hua Rong Dao, with the usual exit: {}; empty {}",
        kinds.join("; "),
        marks.empty
    )
}
