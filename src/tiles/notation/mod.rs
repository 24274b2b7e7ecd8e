//! Tiles as text: rows of numbers, and `N`, `W`, `E` or `S` for the way that the blank goes.

mod boards;
mod puzzle;
mod states;

pub use boards::{position_of_size, value};
pub use puzzle::{ImpliedGoal, are_tiles, halves, read};

use super::rules::{StandardGoal, TileRules};
use crate::family::{Notation, States};
use crate::rules::Move;
use crate::text::lines::Line;
use crate::text::{Dialect, Reading, one_line};
use std::fmt::Write;

/// In move order.
const COMPASS: &str = "NWES";
const SHIFTS: [(&str, Move); 2] = [("shift-up", Move::ShiftUp), ("shift-down", Move::ShiftDown)];

impl TileRules {
    fn rows(&self, position: &[u16], width: usize) -> String {
        let mut text = String::with_capacity(3 * position.len());
        for (cell, tile) in position.iter().enumerate() {
            let ends_row = (cell + 1) % self.size.columns == 0;
            let _ = write!(text, "{tile:width$}");
            text.push(if ends_row { '\n' } else { ' ' });
        }
        text
    }
}

impl Notation for TileRules {
    fn draw(&self, _: Dialect, position: &[u16]) -> String {
        self.rows(position, if self.size.cells() > 10 { 2 } else { 1 })
    }

    fn draw_start(&self, _: Dialect, position: &[u16]) -> String {
        self.rows(position, 1)
    }

    fn draw_goal(&self, dialect: Dialect) -> Option<String> {
        Some(self.draw(dialect, &self.goal))
    }

    fn goal_in_file(&self, _: Dialect) -> Option<String> {
        (self.standard_goal() != Some(StandardGoal::Last)).then(|| self.rows(&self.goal, 1))
    }

    fn picture_of_goal(&self, dialect: Dialect) -> String {
        self.draw(dialect, &self.goal)
    }

    fn goal_name(&self, _: Dialect) -> String {
        self.standard_goal().map_or_else(
            || one_line(&self.rows(&self.goal, 1)),
            |goal| goal.name().into(),
        )
    }

    fn move_name(&self, _: &[u16], step: Move) -> String {
        match step.ends() {
            Some((from, to)) => COMPASS[self.direction(from, to) as usize..][..1].into(),
            None => SHIFTS[usize::from(step == Move::ShiftDown)].0.into(),
        }
    }

    fn sentence(&self, position: &[u16], moves: &[Move]) -> (String, usize) {
        let sentence = match moves[0].ends() {
            Some((blank, tile)) => format!(
                "tile {} {}",
                position[tile],
                self.direction(blank, tile).opposite().name()
            ),
            None => format!(
                "{} {}",
                self.move_name(position, moves[0]),
                how_to_shift(moves[0])
            ),
        };
        (sentence, 1)
    }

    fn what_is_counted(&self) -> &'static str {
        if self.free_shifts {
            "A step slides a tile or shifts the rows; only a slide counts as a move."
        } else {
            "A step and a move each slide one tile."
        }
    }

    fn read_states<'a>(
        &self,
        _: Dialect,
        lines: &[Line<'a>],
        _: &[u16],
    ) -> Reading<'a, States<'a>> {
        states::read(lines, self.size)
    }
}

/// What a sentence adds to the name of a shift.
fn how_to_shift(shift: Move) -> &'static str {
    if shift == Move::ShiftUp {
        "(move every row up, and the top row to the bottom)"
    } else {
        "(move every row down, and the bottom row to the top)"
    }
}
