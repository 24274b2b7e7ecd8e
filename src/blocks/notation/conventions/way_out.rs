//! Which piece must get out of a grid that has no goal, and where.

use super::{Board, Game};
use crate::blocks::marks::is_capital;
use crate::blocks::notation::exact::Goal;
use crate::blocks::notation::goal::BoardExit;
use crate::blocks::notation::pieces::Found;
use crate::blocks::notation::standard_set::only_big;
use crate::family::{Choice, Unread};
use crate::rules::Direction;
use crate::text::{Fault, Reading};
use std::cmp::Reverse;

impl<'a> Board<'_, 'a> {
    /// The 2x2 of Hua Rong Dao leaves at the bottom. Any other target is the largest piece, and needs an exit.
    pub fn way_out(&self, pieces: &mut [Found<'a>], game: Game) -> Result<Goal<'a>, Unread<'a>> {
        if game == Game::HuaRongDao {
            let exit = self.exit.unwrap_or(BoardExit::at(Direction::Down));
            let big = only_big(self.grid(), pieces)
                .map_err(|fault| Unread::offering(fault, targets(&likeliest_targets(pieces))))?;
            return Ok(Goal::Exit(big, exit));
        }
        let likeliest = likeliest_targets(pieces);
        let target = match (&self.options.target, &likeliest[..]) {
            (Some(mark), _) => self.piece_named(pieces, mark)?,
            (None, [one, other, ..]) if one.shape.len() == other.shape.len() => {
                let fault = Fault::at(
                    self.grid().cells[0],
                    "nothing tells which piece must get out",
                );
                return Err(Unread::offering(fault, targets(&likeliest)));
            }
            (None, _) => pieces
                .iter()
                .position(|piece| piece.first == likeliest[0].first)
                .expect("it is one of them"),
        };
        let mark = pieces[target].mark;
        let Some(exit) = self.exit else {
            let fault = Fault::at(mark, format!("nothing tells where '{mark}' must get out"));
            let fault = fault.hint("add --exit, or give --goal a grid");
            return Err(Unread::offering(fault, exits()));
        };
        pieces[target].is_named = true;
        Ok(Goal::Exit(target, exit))
    }

    pub fn piece_named(&self, pieces: &[Found<'a>], mark: &str) -> Reading<'a, usize> {
        let mut named = (0..pieces.len()).filter(|&piece| pieces[piece].mark == mark);
        match (named.next(), named.next()) {
            (Some(only), None) => Ok(only),
            (None, _) => Err(Fault::at(
                self.grid().cells[0],
                format!("--target: the board has no piece '{mark}'"),
            )),
            (_, Some(second)) => Err(Fault::at(
                pieces[second].mark,
                format!("--target: more than one piece has the mark '{mark}'"),
            )),
        }
    }
}

/// The largest first, and of those the capitals.
pub fn likeliest_targets<'p, 'a>(pieces: &'p [Found<'a>]) -> Vec<&'p Found<'a>> {
    let mut sorted: Vec<&Found> = pieces.iter().collect();
    sorted.sort_by_key(|piece| Reverse((piece.shape.len(), is_capital(piece.mark))));
    sorted
}

pub fn targets(pieces: &[&Found]) -> Vec<Choice> {
    pieces
        .iter()
        .map(|piece| Choice::Target(piece.mark.into()))
        .collect()
}

pub fn exits() -> [Choice; 4] {
    [
        Direction::Down,
        Direction::Right,
        Direction::Left,
        Direction::Up,
    ]
    .map(Choice::Exit)
}
