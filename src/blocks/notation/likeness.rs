//! The conventions for which pieces may end in each other's places.

use super::pieces::Found;
use crate::blocks::marks::is_capital;
use crate::family::{Alike, Choice, Pieces, ReadOptions, Unread};
use crate::text::cutting::Grids;
use std::collections::{BTreeMap, BTreeSet};

/// Names the pieces that their marks tell from others of their shape. A capital always does, unless several pieces
/// share it unasked. So does any mark in the goal, but for a lower-case letter.
pub fn name_pieces<'a>(
    pieces: &mut [Found<'a>],
    grids: &Grids<'a>,
    options: &ReadOptions,
) -> Result<(), Unread<'a>> {
    let likeness = match options.pieces {
        Some(Pieces::Region | Pieces::Cell) => options.alike.or(Some(Alike::Mark)),
        Some(Pieces::Mark) | None => options.alike,
    };
    let in_goal: BTreeSet<&str> = grids
        .goal
        .iter()
        .flat_map(|goal| goal.cells.iter().copied())
        .collect();
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for piece in pieces.iter() {
        *counts.entry(piece.mark).or_default() += 1;
    }
    for piece in pieces.iter_mut() {
        let mark = piece.mark;
        let is_word = mark.chars().count() > 1;
        let is_plain =
            mark.starts_with(char::is_lowercase) && (!is_word || likeness == Some(Alike::Shape));
        piece.is_named = match likeness {
            Some(Alike::Mark) => true,
            _ if counts[mark] > 1 && options.pieces.is_none() => false,
            _ => is_capital(mark) || (in_goal.contains(mark) && !is_plain),
        };
    }
    if likeness.is_some() {
        return Ok(());
    }
    let is_twin = |piece: &Found, other: &Found| {
        let is_letter =
            |piece: &Found| !piece.is_named && piece.mark.starts_with(char::is_lowercase);
        is_letter(piece)
            && is_letter(other)
            && other.shape == piece.shape
            && other.mark != piece.mark
    };
    let mut shown = pieces.iter().filter(|piece| in_goal.contains(piece.mark));
    let Some(Found { mark, .. }) =
        shown.find(|piece| pieces.iter().any(|other| is_twin(piece, other)))
    else {
        return Ok(());
    };
    // Beside capitals, lower case plainly marks the pieces that do not matter, unless nothing else is to move.
    if pieces.iter().any(|piece| is_capital(piece.mark))
        && !only_swaps_twins(pieces, grids, &is_twin)
    {
        return Ok(());
    }
    let question = format!("whether another piece of its shape will do for '{mark}'");
    Err(Unread::doubt(
        mark,
        &question,
        [Alike::Shape, Alike::Mark].map(Choice::Alike),
    ))
}

/// Whether the goal differs from the start, and only where it has one twin in the place of another.
fn only_swaps_twins(
    pieces: &[Found],
    grids: &Grids,
    is_twin: &dyn Fn(&Found, &Found) -> bool,
) -> bool {
    let piece_marked = |mark: &str| pieces.iter().find(|piece| piece.mark == mark);
    let mut has_swap = false;
    let goal_cells = grids.goal.iter().flat_map(|goal| &goal.cells);
    for (&there, &wanted) in grids.start.cells.iter().zip(goal_cells) {
        match (piece_marked(there), piece_marked(wanted)) {
            (_, None) => {}
            _ if there == wanted => {}
            (Some(one), Some(other)) if is_twin(one, other) => has_swap = true,
            _ => return false,
        }
    }
    has_swap
}
