//! Playing tiles by hand.

use super::rules::{TileRules, blank_of};
use crate::family::{Controls, Notation};
use crate::rules::{Direction, Move};

impl Controls for TileRules {
    fn keys(&self) -> &'static str {
        if self.free_shifts {
            "arrows slide a tile   [ ] shift the rows"
        } else {
            "arrows slide a tile"
        }
    }

    fn push(&self, position: &[u16], _: Option<usize>, way: Direction) -> Option<Move> {
        let blank = blank_of(position);
        self.neighbour(blank, way.opposite())
            .map(|tile| Move::slide(blank, tile))
    }

    fn hint(&self, position: &[u16], step: Move) -> String {
        let verb = if step.cost() > 0 { "slide " } else { "" };
        verb.to_string() + &self.sentence(position, &[step]).0
    }
}
