//! Tiles as text: rows of numbers, and `N`, `W`, `E` or `S` for the way that the blank goes.

mod boards;
mod numbers;

pub use boards::{instance_line, label_of, read, read_instance};
pub use numbers::BLANK_MARKS;

use super::rules::{StandardGoal, TileRules};
use crate::family::{Notation, States};
use crate::rules::{Move, Position, Size};
use crate::text::lines::{self, Line};
use crate::text::{self, Dialect, Fault, Located, Reading, one_line};
use numbers::Draft;
use std::fmt::Write;

/// In move order.
pub const COMPASS: &str = "NWES";
pub const SHIFTS: [(&str, Move); 2] =
    [("shift-up", Move::ShiftUp), ("shift-down", Move::ShiftDown)];

/// Whether a file begins as those of a well-known generator do, whose goal is the snail.
pub fn has_snail_header(source: &str) -> bool {
    let first = source.trim_start().lines().next().unwrap_or("").trim_end();
    matches!(
        first,
        "# This puzzle is solvable" | "# This puzzle is unsolvable"
    )
}

/// A goal for tiles: the name of a standard one, or a board.
pub fn read_goal(text: &str, size: Size) -> Result<Position, Located> {
    if let Some(goal) = StandardGoal::ALL
        .into_iter()
        .find(|goal| goal.name().eq_ignore_ascii_case(text))
    {
        return Ok(goal.position(size));
    }
    let source = text::tidy(text)?;
    let lines = lines::without_hashes(&lines::lines(&source));
    let goal = match lines.first() {
        Some(line)
            if !line
                .text
                .starts_with(|c: char| c.is_alphabetic() && !numbers::BLANK_MARKS.contains(&c)) =>
        {
            boards::read_goal(&lines, size)
        }
        _ => Err(Fault::at(
            &source,
            "a goal is last, first, snail or a board",
        )),
    };
    goal.map_err(|fault| fault.locate(&source))
}

impl TileRules {
    fn rows(&self, position: &[u16], width: usize) -> String {
        let mut text = String::with_capacity(3 * position.len());
        for (cell, tile) in position.iter().enumerate() {
            let _ = write!(
                text,
                "{tile:width$}{}",
                if (cell + 1) % self.size.columns == 0 {
                    '\n'
                } else {
                    ' '
                }
            );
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
        let slide = |(blank, tile): (usize, usize)| {
            format!(
                "tile {} {}",
                position[tile],
                self.direction(blank, tile).opposite().name()
            )
        };
        (
            moves[0]
                .ends()
                .map_or_else(|| self.move_name(position, moves[0]), slide),
            1,
        )
    }

    fn read_states<'a>(
        &self,
        _: Dialect,
        lines: &[Line<'a>],
        _: &[u16],
    ) -> Reading<'a, States<'a>> {
        let mut states = Vec::new();
        let cells = self.size.cells();
        for Draft { rows, blank_at } in
            numbers::drafts(&lines::without_size_lines(lines, self.size))?
        {
            let is_flat =
                rows[0].len() == cells || (rows[0].len() == 1 && rows[0][0].len() == cells);
            for rows in lines::states_of(&rows, if is_flat { 1 } else { self.size.rows }) {
                let draft = Draft {
                    rows: rows.to_vec(),
                    blank_at,
                };
                states.push((draft.place(), boards::board_of_size(&draft, self.size)?));
            }
        }
        Ok(states)
    }
}
