//! What a family of puzzles provides. Each has a folder that implements the parts of [`Family`].

mod controls;
mod judge;
mod notation;
mod options;
mod reading;
mod written_move;

pub use controls::{Controls, Grip};
pub use judge::{IllegalStep, Judge, MoveKind};
pub use notation::{Notation, States};
pub use options::{Alike, Choice, EXIT_GOAL, Pieces, ReadOptions};
pub use reading::{Plain, Standing, Unread};
pub use written_move::{Action, BadMove, Leg, Peg, Subject, Subjects, Way, WrittenMove};

use crate::picture::scene::Drawing;
use crate::rules::{Move, Position, cost_of};
use crate::solver::Engines;
use crate::text::{Dialect, counted, one_line};
use std::io::{self, Write};

pub trait Family: Engines + Notation + Judge + Drawing + Controls {
    /// Whether its pieces keep to lanes, so that puzzles like it have them in other lanes too.
    fn can_be_dealt(&self) -> bool {
        false
    }

    /// The file of a puzzle like this one, with one piece put in any lane where it has room.
    fn deal_one_piece(&self, _position: &[u16], _rng: &mut fastrand::Rng) -> Option<String> {
        None
    }
}

/// A puzzle as it was read.
pub struct Problem {
    pub family: Box<dyn Family>,
    pub start: Position,
    pub dialect: Dialect,
    /// What was assumed about the goal, where several are in common use.
    pub assumed_goal: Option<&'static str>,
    /// What else the user should know of how it was read.
    pub notes: Vec<String>,
    /// Every puzzle that was read from a text has one.
    pub plain: Option<Plain>,
}

impl Problem {
    pub fn new(family: impl Family, start: Position, dialect: Dialect) -> Self {
        Problem {
            family: Box::new(family),
            start,
            dialect,
            assumed_goal: None,
            notes: Vec::new(),
            plain: None,
        }
    }

    pub fn is_same_as(&self, other: &Problem) -> bool {
        let family = &self.family;
        family.has_rules_of(&*other.family)
            && family.canonical(&self.start) == family.canonical(&other.start)
    }

    /// What standard error should say of how it was read, and of any goal that was assumed.
    pub fn notes_with_goal(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        if let Some(goal) = self.assumed_goal {
            notes.push(format!("goal: {goal}; --goal chooses another"));
        }
        notes
    }

    pub fn draw(&self, position: &[u16]) -> String {
        self.family.draw(self.dialect, position)
    }

    /// One board on one line, as the start of a puzzle.
    pub fn inline(&self, position: &[u16]) -> String {
        one_line(&self.family.draw_start(self.dialect, position))
    }

    pub fn goal_name(&self) -> String {
        self.family.goal_name(self.dialect)
    }

    /// The file of a puzzle like this one that starts from `position`.
    pub fn puzzle_file(&self, position: &[u16]) -> String {
        let start = self.family.draw_start(self.dialect, position);
        match self.family.goal_in_file(self.dialect) {
            Some(goal) => format!("{start}\n{goal}"),
            None => start,
        }
    }

    /// The goal, if [`Problem::puzzle_file`] leaves it out because it is our default.
    pub fn goal_left_out(&self) -> Option<String> {
        match self.family.goal_in_file(self.dialect) {
            Some(_) => None,
            None => self.family.draw_goal(self.dialect),
        }
    }

    /// Every state from the start to the goal, each followed by an empty line.
    pub fn write_states(&self, moves: &[Move], out: &mut dyn Write) -> io::Result<()> {
        if let Some(label) = self.family.cost_label(self.dialect) {
            writeln!(out, "{label} {}", cost_of(moves))?;
        }
        let mut position = self.start.clone();
        writeln!(out, "{}", self.draw(&position))?;
        for &step in moves {
            self.family.apply(&mut position, step);
            writeln!(out, "{}", self.draw(&position))?;
        }
        Ok(())
    }

    /// A solution in a person's terms: each sentence, with the moves that it stands for.
    pub fn sentences<'a>(
        &'a self,
        mut moves: &'a [Move],
    ) -> impl Iterator<Item = (String, &'a [Move])> + 'a {
        let mut position = self.start.clone();
        std::iter::from_fn(move || {
            if moves.is_empty() {
                return None;
            }
            let (sentence, count) = self.family.sentence(&position, moves);
            let told = moves.split_off(..count)?;
            for &step in told {
                self.family.apply(&mut position, step);
            }
            Some((sentence, told))
        })
    }

    /// The line that ends a solution in words.
    pub fn total(&self, steps: usize, moves: &[Move]) -> String {
        format!(
            "Done in {} and {}. {}",
            counted(steps, "step"),
            counted(cost_of(moves), "move"),
            self.family.what_is_counted()
        )
    }

    /// The moves of a solution as text.
    pub fn move_names<'a>(&'a self, moves: &'a [Move]) -> impl Iterator<Item = String> + 'a {
        let mut position = self.start.clone();
        moves.iter().map(move |&step| {
            let name = self.family.move_name(&position, step);
            self.family.apply(&mut position, step);
            name
        })
    }
}
