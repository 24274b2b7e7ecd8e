//! Blocks as text: the course's two dialects, grids of marks, and moves such as `5,1 RR`.

mod digits;
mod grid;
mod hua_rong;
mod mark_grid;
mod marks;
mod packaging;
mod pieces;
mod puzzle;
mod rush_hour;
mod symbols;

pub use marks::Marks;
pub use pieces::shape_name;
pub use puzzle::{Assumptions, Misreading, read_dialect, read_marks};

use super::BlockRules;
use crate::family::{Notation, States};
use crate::rules::{Direction, Move, Position, Rules};
use crate::text::lines::{self, Line};
use crate::text::{Dialect, Reading, one_line};
use anyhow::{Result, ensure};
use grid::Grid;
use mark_grid::MarkGrid;

/// In move order.
pub const STEP_LETTERS: &str = "ULRD";

impl Notation for BlockRules {
    fn draw(&self, dialect: Dialect, position: &[u16]) -> String {
        match dialect {
            Dialect::Letters => marks::write(self, &mut position.iter().copied().enumerate()),
            Dialect::Digits => symbols::write(self, position, &digits::OUTPUT),
            _ => symbols::write(self, position, &symbols::SPELLING),
        }
    }

    fn draw_start(&self, dialect: Dialect, position: &[u16]) -> String {
        if dialect == Dialect::Digits {
            digits::write_puzzle(self, position)
        } else {
            self.draw(dialect, position)
        }
    }

    /// The course's dialects can show only the exit, or a place for every piece.
    fn draw_goal(&self, dialect: Dialect) -> Option<String> {
        let is_implied = self.marks.as_ref().is_some_and(|marks| marks.implies_goal);
        if is_implied || (dialect != Dialect::Letters && self.has_course_goal()) {
            return None;
        }
        match self.only_goal() {
            Some(goal) if dialect != Dialect::Letters => Some(self.draw(dialect, &goal)),
            _ => {
                let mut wanted = self
                    .kinds
                    .iter()
                    .flat_map(|kind| kind.pieces.clone().zip(kind.goals.iter().copied()));
                self.marks.as_ref().map(|_| marks::write(self, &mut wanted))
            }
        }
    }

    fn goal_name(&self, dialect: Dialect) -> String {
        self.draw_goal(dialect)
            .map_or("exit".into(), |goal| one_line(&goal))
    }

    fn expect_writable_in(&self, dialect: Dialect, starts: bool) -> Result<()> {
        ensure!(
            symbols::can_write(self),
            "--dialect is for blocks in the course's four shapes, without walls"
        );
        ensure!(
            !starts || dialect != Dialect::Digits || digits::can_write_puzzle(self),
            "a puzzle in digits has at most five 1x2 pieces; use --dialect symbols"
        );
        Ok(())
    }

    fn cost_label(&self, dialect: Dialect) -> Option<&'static str> {
        (dialect == Dialect::Digits).then_some(digits::COST_LINE)
    }

    fn move_name(&self, position: &[u16], step: Move) -> String {
        let (row, column) = self.size.row_and_column(step.ends().unwrap_or_default().0);
        let route: String = self
            .route_of(position, step)
            .into_iter()
            .map(|way| &STEP_LETTERS[way as usize..][..1])
            .collect();
        format!("{},{} {route}", row + 1, column + 1)
    }

    /// A piece's consecutive moves share a sentence.
    fn sentence(&self, position: &[u16], moves: &[Move]) -> (String, usize) {
        let first = moves[0].ends().unwrap_or_default().0;
        let piece = position
            .iter()
            .position(|&cell| usize::from(cell) == first)
            .expect("a legal move");
        let mut position = position.to_vec();
        let mut route = Vec::new();
        let mut count = 0;
        while let Some(&step) = moves.get(count).filter(|step| {
            step.ends()
                .is_some_and(|(from, _)| from == usize::from(position[piece]))
        }) {
            route.extend(self.route_of(&position, step));
            self.apply(&mut position, step);
            count += 1;
        }
        let leg = |steps: &[Direction]| {
            if steps.len() == 1 {
                steps[0].name().into()
            } else {
                format!("{} {}", steps[0].name(), steps.len())
            }
        };
        let legs: Vec<String> = route.chunk_by(|a, b| a == b).map(leg).collect();
        let name = self.marks.as_ref().map_or_else(
            || shape_name(&self.kind_of(piece).shape),
            |marks| marks.pieces[piece].clone(),
        );
        let (row, column) = self.size.row_and_column(first);
        (
            format!(
                "{name} (row {}, column {}) {}",
                row + 1,
                column + 1,
                legs.join(", ")
            ),
            count,
        )
    }

    fn solution_lines<'a>(&self, text: &'a str) -> Vec<Line<'a>> {
        let Some(marks) = &self.marks else {
            return lines::without_hashes(&lines::lines(text));
        };
        lines::lines_keeping(text, &|line| {
            marks.is_separated && marks.could_be_row(line, self.size.columns)
        })
    }

    fn dialect_of_states(&self, own: Dialect, lines: &[Line], start: &[u16]) -> Dialect {
        let first_state = || {
            lines
                .iter()
                .take(self.size.rows)
                .flat_map(|line| line.text.bytes())
        };
        let count = |bytes: &[u8]| first_state().filter(|byte| bytes.contains(byte)).count();
        // A puzzle's own marks may be digits too.
        let reads_in_own = |count| {
            self.read_states(own, &lines[..count], start)
                .is_ok_and(|states| !states.is_empty())
        };
        let has_own_marks = || (1..=lines.len().min(1 + self.size.rows)).any(reads_in_own);
        match own {
            Dialect::Letters
                if has_own_marks() || count(b"0123456789<>^") == 0 || !symbols::can_write(self) =>
            {
                Dialect::Letters
            }
            _ if count(b"034567") > count(b"<>^vV.") => Dialect::Digits,
            _ => Dialect::Symbols,
        }
    }

    fn read_states<'a>(
        &self,
        dialect: Dialect,
        lines: &[Line<'a>],
        previous: &[u16],
    ) -> Reading<'a, States<'a>> {
        let mut states: States = Vec::new();
        for rows in lines::boards(&lines::without_size_lines(lines, self.size))
            .iter()
            .flat_map(|rows| lines::states_of(rows, self.size.rows))
        {
            let previous = states.last().map_or(previous, |(_, position)| position);
            states.push((rows[0], self.read_state(dialect, rows, previous)?));
        }
        Ok(states)
    }
}

impl BlockRules {
    fn read_state<'a>(
        &self,
        dialect: Dialect,
        rows: &[&'a str],
        previous: &[u16],
    ) -> Reading<'a, Position> {
        const WHAT: &str = "this state";
        if let (Dialect::Letters, Some(marks)) = (dialect, &self.marks) {
            let grid = MarkGrid::read(rows, marks.is_separated, Some(self.size))?;
            return pieces::position(
                self,
                previous,
                &marks::pieces_on(self, &grid),
                WHAT,
                &|cell| grid.cells[usize::from(cell)],
            );
        }
        let is_digits = dialect == Dialect::Digits;
        let mut grid = Grid::read(
            rows,
            if is_digits {
                &digits::ALPHABET
            } else {
                &symbols::ALPHABET
            },
            Some(self.size),
        )?;
        let found = if is_digits {
            digits::pieces(&mut grid)?
        } else {
            symbols::pieces(&grid, &symbols::SPELLING)?
        };
        pieces::position(self, previous, &found, WHAT, &|cell| {
            grid.place(cell.into())
        })
    }
}
