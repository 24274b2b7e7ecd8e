//! What tiles look like.

use super::rules::TileRules;
use crate::picture::scene::{Drawing, Scene, Sprite};

impl Drawing for TileRules {
    /// A tile has the colour of its home row.
    fn scene(&self) -> Scene {
        let sprite = |(home, tile): (usize, usize)| {
            Sprite::new(&[(0, 0)], tile.to_string(), home / self.size.columns)
        };
        Scene {
            title: format!(
                "The {}-puzzle, {}x{}",
                self.size.cells() - 1,
                self.size.rows,
                self.size.columns
            ),
            wraps: self.wraps,
            goal: self.places(&self.goal).into_iter().enumerate().collect(),
            goal_caption: "Goal: every tile\nas on the small board".into(),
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
