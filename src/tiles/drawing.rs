//! Tiles on a screen: their picture, and their keys.

use super::rules::{TileRules, blank_of};
use crate::family::{Controls, Grip, Notation};
use crate::report::scene::{Drawing, Scene, Sprite};
use crate::rules::{Direction, Move};

impl Drawing for TileRules {
    /// A tile has the colour of its home row.
    fn scene(&self) -> Scene {
        let sprite = |(home, tile): (usize, usize)| {
            Sprite::new(&[(0, 0)], tile.to_string(), home / self.size.columns)
        };
        Scene {
            sprites: self
                .places(&self.goal)
                .into_iter()
                .zip(1..)
                .map(sprite)
                .collect(),
            ..Scene::bare(self.size)
        }
    }

    fn places(&self, position: &[u16]) -> Vec<usize> {
        let mut cells = vec![0; position.len()];
        for (cell, &tile) in position.iter().enumerate() {
            cells[usize::from(tile)] = cell;
        }
        cells.split_off(1)
    }
}

impl Controls for TileRules {
    fn grip(&self) -> Grip {
        Grip::Nothing
    }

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
