//! Writing states, solutions and puzzles in a problem's dialect.

use super::{Dialect, Problem, digits, hanoi, letters, symbols, tiles};
use crate::rules::{Move, Rules, cost_of};
use std::io::{self, Write};

pub const NO_SOLUTION: &str = "No solution";

impl Problem {
    /// Whether its states can be shown in another dialect.
    pub fn can_be_written_in(&self, dialect: Dialect) -> bool {
        let is_course = matches!(dialect, Dialect::Symbols | Dialect::Digits);
        dialect == self.dialect
            || is_course && matches!(&self.rules, Rules::Blocks(rules) if symbols::can_write(rules))
    }

    /// Appends one state's rows, each ended by a newline.
    fn write_state(&self, position: &[u16], out: &mut String) {
        match (&self.rules, self.dialect) {
            (Rules::Blocks(rules), Dialect::Letters) => {
                letters::write(rules, position.iter().copied().enumerate(), out)
            }
            (Rules::Blocks(rules), Dialect::Digits) => symbols::write(rules, position, &digits::OUTPUT, out),
            (Rules::Blocks(rules), _) => symbols::write(rules, position, &symbols::SPELLING, out),
            (Rules::Tiles(rules), _) => tiles::write(rules.size, position, true, out),
            (Rules::Hanoi(rules), _) => hanoi::write(rules, position, out),
        }
    }

    pub fn draw(&self, position: &[u16]) -> String {
        let mut text = String::new();
        self.write_state(position, &mut text);
        text
    }

    /// Every state from the start to the goal, each followed by an empty line.
    pub fn write_solution(&self, moves: &[Move], out: &mut impl Write) -> io::Result<()> {
        if self.dialect == Dialect::Digits {
            writeln!(out, "{} {}", digits::COST_LINE, cost_of(moves))?;
        }
        let (mut position, mut text) = (self.start.clone(), String::new());
        for step in moves.iter().map(Some).chain([None]) {
            text.clear();
            self.write_state(&position, &mut text);
            text.push('\n');
            out.write_all(text.as_bytes())?;
            step.inspect(|&&step| self.rules.apply(&mut position, step));
        }
        Ok(())
    }

    /// The goal as a board, unless it goes without saying.
    pub fn draw_goal(&self) -> Option<String> {
        match &self.rules {
            Rules::Blocks(rules) if self.dialect == Dialect::Letters => {
                let mut text = String::new();
                let wanted =
                    rules.kinds.iter().flat_map(|kind| kind.pieces.clone().zip(kind.goals.iter().copied()));
                letters::write(rules, wanted, &mut text);
                Some(text)
            }
            Rules::Blocks(rules) if rules.has_course_goal() => None,
            Rules::Blocks(rules) => rules.only_goal().map(|goal| self.draw(&goal)),
            Rules::Tiles(rules) => Some(self.draw(&rules.goal)),
            Rules::Hanoi(_) => None,
        }
    }

    /// The goal's name, or else the goal inline.
    pub fn goal_name(&self) -> String {
        match &self.rules {
            Rules::Tiles(rules) => {
                rules.standard_goal().map_or_else(|| self.inline(&rules.goal), |goal| goal.name().into())
            }
            Rules::Blocks(_) => self.draw_goal().map_or("exit".into(), |goal| one_line(&goal)),
            Rules::Hanoi(rules) => format!("peg {}", rules.pegs),
        }
    }

    /// A position as the start board of a puzzle.
    fn draw_start(&self, position: &[u16]) -> String {
        let mut text = String::new();
        match (&self.rules, self.dialect) {
            (Rules::Blocks(rules), Dialect::Digits) => digits::write_puzzle(rules, position, &mut text),
            (Rules::Tiles(rules), _) => tiles::write(rules.size, position, false, &mut text),
            _ => self.write_state(position, &mut text),
        }
        text
    }

    /// One board on one line.
    pub fn inline(&self, position: &[u16]) -> String {
        one_line(&self.draw_start(position))
    }

    /// The file of a puzzle like this one that starts from `position`.
    pub fn puzzle_file(&self, position: &[u16]) -> String {
        let goal = match &self.rules {
            Rules::Tiles(rules) => (self.goal_name() != "last").then(|| self.draw_start(&rules.goal)),
            _ => self.draw_goal(),
        };
        self.draw_start(position) + &goal.map_or(String::new(), |goal| format!("\n{goal}"))
    }

    pub fn puzzle_inline(&self, position: &[u16]) -> String {
        one_line(&self.puzzle_file(position))
    }
}

fn one_line(boards: &str) -> String {
    boards.trim_end().replace('\n', "/")
}
