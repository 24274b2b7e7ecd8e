//! Tiles as text: rows of numbers, and `N`, `W`, `E` or `S` for the way that the blank goes.

mod boards;
mod puzzle;

pub use boards::BLANK_MARKS;
pub use puzzle::{
    TilePuzzle, Width, has_snail_header, instance_line, read, read_goal, read_instance,
};

use super::rules::{StandardGoal, TileRules};
use crate::family::{Notation, States};
use crate::rules::Move;
use crate::text::lines::{self, Line};
use crate::text::packaging::size_line;
use crate::text::{Dialect, Reading, one_line};
use boards::Draft;
use std::fmt::Write;

/// In move order.
pub const COMPASS: &str = "NWES";
pub const SHIFTS: [(&str, Move); 2] =
    [("shift-up", Move::ShiftUp), ("shift-down", Move::ShiftDown)];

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
        let mut states = Vec::new();
        let cells = self.size.cells();
        for Draft { rows, blank_at, .. } in
            boards::drafts(&size_line::strip_from_states(lines, self.size), None)?
        {
            // A list of strings has a state in each word.
            let is_list_of_words = rows.iter().flatten().all(|word| word.len() == cells);
            let rows = if is_list_of_words {
                rows.concat().into_iter().map(|word| vec![word]).collect()
            } else {
                rows
            };
            let is_flat =
                rows[0].len() == cells || (rows[0].len() == 1 && rows[0][0].len() == cells);
            for rows in lines::states_of(&rows, if is_flat { 1 } else { self.size.rows }) {
                // No tile has the number of the cells, so that can only be the blank.
                let empty = rows
                    .iter()
                    .flatten()
                    .copied()
                    .find(|cell| cell.parse() == Ok(cells));
                let draft = Draft {
                    rows: rows.to_vec(),
                    blank_at,
                    empty,
                };
                states.push((draft.place(), draft.position_of_size(self.size)?));
            }
        }
        Ok(states)
    }
}

/// What a sentence adds to the name of a shift.
pub fn how_to_shift(shift: Move) -> &'static str {
    if shift == Move::ShiftUp {
        "(move every row up, and the top row to the bottom)"
    } else {
        "(move every row down, and the bottom row to the top)"
    }
}
