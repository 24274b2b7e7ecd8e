//! The piece that must get out.

use super::pieces::Found;
use crate::text::grid::Grid;
use crate::text::{Fault, Reading};

/// The piece that `--target` names.
pub fn piece_named<'a>(grid: &Grid<'a>, pieces: &[Found<'a>], mark: &str) -> Reading<'a, usize> {
    let named: Vec<usize> = (0..pieces.len())
        .filter(|&piece| pieces[piece].mark == mark)
        .collect();
    match named[..] {
        [only] => Ok(only),
        [] => Err(Fault::at(
            grid.cells[0],
            format!("--target: the board has no piece '{mark}'"),
        )),
        [_, second, ..] => Err(Fault::at(
            pieces[second].mark,
            format!("--target: more than one piece has the mark '{mark}'"),
        )),
    }
}

/// The piece that is larger than all others.
pub fn largest<'a>(grid: &Grid<'a>, pieces: &[Found<'a>]) -> Reading<'a, usize> {
    let area = pieces.iter().map(|piece| piece.shape.len()).max();
    let largest: Vec<usize> = (0..pieces.len())
        .filter(|&piece| Some(pieces[piece].shape.len()) == area)
        .collect();
    match largest[..] {
        [only] => Ok(only),
        _ => Err(
            Fault::at(grid.cells[0], "nothing tells which piece must get out")
                .hint("name it with --target MARK"),
        ),
    }
}
