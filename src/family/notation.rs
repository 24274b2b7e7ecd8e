//! How a family's boards and moves are written.

use crate::rules::{Move, Position};
use crate::text::lines::{self, Line};
use crate::text::{Dialect, Reading};
use anyhow::{Result, bail};

/// Some states of a solution, each with its place in the source.
pub type States<'a> = Vec<(&'a str, Position)>;

/// Boards are rows, each ended by a newline. Only blocks have more than one dialect.
pub trait Notation {
    /// A state, as a solution shows it.
    fn draw(&self, dialect: Dialect, position: &[u16]) -> String;

    /// A position as the start board of a puzzle.
    fn draw_start(&self, dialect: Dialect, position: &[u16]) -> String {
        self.draw(dialect, position)
    }

    /// The goal as a board, unless it goes without saying.
    fn draw_goal(&self, _dialect: Dialect) -> Option<String> {
        None
    }

    /// The goal as a board, even if it goes without saying.
    fn picture_of_goal(&self, dialect: Dialect) -> String;

    /// The board that follows the start in a puzzle's file.
    fn goal_in_file(&self, dialect: Dialect) -> Option<String> {
        self.draw_goal(dialect)
    }

    /// The goal's name, or else the goal inline.
    fn goal_name(&self, dialect: Dialect) -> String;

    /// Refuses a dialect of the course that cannot show its states, or cannot show them as `starts`.
    fn check_writable_in(&self, _dialect: Dialect, _starts: bool) -> Result<()> {
        bail!("--dialect is for blocks in the course's four shapes, without walls")
    }

    /// What begins the line that gives a solution's cost, in a dialect that has one.
    fn cost_label(&self, _dialect: Dialect) -> Option<&'static str> {
        None
    }

    /// A legal move from `position`.
    fn move_name(&self, position: &[u16], step: Move) -> String;

    /// The first of some moves in a person's terms, and how many of them that tells of.
    fn sentence(&self, position: &[u16], moves: &[Move]) -> (String, usize) {
        (self.move_name(position, moves[0]), 1)
    }

    /// What a step, which is one sentence, and a move each stand for.
    fn what_is_counted(&self) -> &'static str {
        "A step is one move."
    }

    /// Whether a count of its own shows that no row of its board is missing, as when each tile comes once.
    fn is_complete_by_count(&self) -> bool {
        true
    }

    /// The lines of a solution, without its comments.
    fn solution_lines<'a>(&self, text: &'a str) -> Vec<Line<'a>> {
        lines::without_hashes(&lines::lines(text))
    }

    /// The dialect of a solution that begins with these lines, for a puzzle written in `own`.
    fn dialect_of_states(&self, own: Dialect, _lines: &[Line], _start: &[u16]) -> Dialect {
        own
    }

    /// Reads the states that follow `previous`, which tells like pieces apart where the dialect does not.
    fn read_states<'a>(
        &self,
        dialect: Dialect,
        lines: &[Line<'a>],
        previous: &[u16],
    ) -> Reading<'a, States<'a>>;
}
