//! Following a list of moves, however it is written.
//!
//! | Word | Meaning | Where |
//! |---|---|---|
//! | written move | A subject, a cell, and directions or pegs | `parser/` |
//! | question | Something that the text leaves open, such as whether pegs count from 0 | `questions.rs` |
//! | reading | An answer to each question so far, and the replay that they give | `reading.rs` |
//! | aside | A label, a total or a title | `asides.rs` |
//!
//! There is one reading at first. When a move raises a question, the reading goes on with one answer and a copy of it
//! with the other. Most copies meet a mistake within a few moves, so a long list is followed only once or twice.

pub mod asides;
mod parser;
mod questions;
mod reading;
mod run;
mod scanner;
#[cfg(test)]
mod tests;

use super::review::Review;
use crate::family::{Problem, Subjects};
use reading::{KnownLines, Reading};

pub struct Moves<'a> {
    subjects: &'a Subjects,
    readings: Vec<Reading<'a>>,
}

impl<'a> Moves<'a> {
    pub fn new(problem: &'a Problem, subjects: &'a Subjects) -> Self {
        Moves {
            subjects,
            readings: vec![Reading::new(problem)],
        }
    }

    /// Whether every reading has met a mistake.
    pub fn is_settled(&self) -> bool {
        self.readings.iter().all(Reading::has_ended)
    }

    pub fn steps(&self) -> usize {
        self.readings.iter().map(Reading::steps).max().unwrap_or(0)
    }

    /// `line_of` finds the number of a line from its text.
    pub fn follow_lines<'t>(
        &mut self,
        lines: impl IntoIterator<Item = &'t str>,
        line_of: &dyn Fn(&str) -> usize,
    ) {
        let mut known_lines = vec![KnownLines::default(); self.readings.len()];
        let mut copies = Vec::new();
        for text in lines {
            let line = &|| line_of(text);
            for (reading, known) in self.readings.iter_mut().zip(&mut known_lines) {
                reading.follow_line(text, known, self.subjects, line, &mut copies);
            }
            while let Some((mut copy, place)) = copies.pop() {
                copy.follow(place, self.subjects, line, &mut copies);
                self.readings.push(copy);
                known_lines.push(KnownLines::default());
            }
        }
    }

    /// That of a reading under which all is valid, or else of the one that got farthest.
    pub fn into_review(self, last_line: usize) -> Review {
        let mut readings = self.readings;
        for reading in &mut readings {
            reading.finish(last_line);
        }
        let best = readings.into_iter().max_by_key(Reading::merit);
        best.expect("there is always a reading").into_review()
    }
}
