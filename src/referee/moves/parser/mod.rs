//! The one grammar of a move: a subject, a cell, and then directions or pegs, with signs and small words between them.

mod disks;
mod pieces;
mod tiles;

use super::questions::{Answers, Question};
use super::scanner::Scanner;
use crate::family::{Subjects, WrittenMove};
use crate::rules::Direction;

/// Neither of these says anything, wherever it stands. But a line that begins with one of the first is meant as a move.
pub const WORDS_OF_MOVES: [&str; 15] = [
    "move", "moved", "moving", "slide", "slides", "shift", "swap", "push", "go", "take", "piece",
    "block", "car", "truck", "tile",
];
const SMALL_WORDS: [&str; 11] = [
    "goes", "the", "top", "then", "and", "at", "by", "peg", "rod", "tower", "pole",
];
const SIGNS: &[u8] = b" \t,;:.[](){}\"'->=|*/";
const UNITS: [&str; 10] = [
    "cell", "cells", "step", "steps", "square", "squares", "space", "spaces", "time", "times",
];

/// Why no move was taken.
pub enum Stop {
    NoMove,
    /// The reading must answer this first.
    Asks(Question),
}

impl From<Question> for Stop {
    fn from(question: Question) -> Self {
        Stop::Asks(question)
    }
}

/// A copy of it looks ahead without taking anything.
#[derive(Clone, Copy)]
pub struct Parser<'a, 'r> {
    pub text: Scanner<'a>,
    pub subjects: &'r Subjects,
    pub answers: &'r Answers,
}

impl<'a> Parser<'a, '_> {
    /// Skips what stands between two moves, and says whether anything is left.
    pub fn skip_to_move(&mut self) -> bool {
        loop {
            if self.text.take_numbering() {
                continue;
            }
            // A piece may have a sign or a small word for its name.
            if self.clone().piece_name().is_some() || !self.skip_filler() {
                break;
            }
        }
        !self.text.0.is_empty() && !self.text.0.starts_with('#')
    }

    /// To be called after [`Self::skip_to_move`].
    pub fn written_move(&mut self) -> Result<WrittenMove<'a>, Stop> {
        match self.subjects {
            Subjects::Pieces(_) => self.move_of_piece(),
            Subjects::Tiles => self.move_of_tile(),
            Subjects::Disks => self.move_of_disk(),
        }
    }

    /// Takes one sign or small word. An empty list is a part of some state, and `-2` is a car's move.
    fn skip_filler(&mut self) -> bool {
        let has_pegs = matches!(self.subjects, Subjects::Disks);
        match self.text.0.as_bytes() {
            [] | [b'[', b']', b',' | b']', ..] => false,
            [b'0'..=b'9', ..] => false,
            [b'-', b'0'..=b'9', ..] if !has_pegs => false,
            [sign, ..] if !sign.is_ascii_alphabetic() && SIGNS.contains(sign) => {
                self.text.0 = &self.text.0[1..];
                true
            }
            _ if self.text.0.starts_with('→') => {
                (has_pegs || self.answers.to(Question::ArrowJoins) == Ok(true))
                    && self.text.take("→")
            }
            _ if self.clone().shift().is_some() => false,
            _ if has_pegs => self.text.take("a disk") || self.take_small_word(),
            _ => self.take_small_word() || self.text.take_word(&["to", "from"]),
        }
    }

    fn take_small_word(&mut self) -> bool {
        self.text.take_word(&WORDS_OF_MOVES) || self.text.take_word(&SMALL_WORDS)
    }

    /// Within a move, `moves` is a verb.
    fn skip_fillers(&mut self) {
        while self.skip_filler() || self.text.take_word(&["moves"]) {}
    }

    /// Takes what `part` reads after any fillers. If it reads nothing, the fillers are not taken either.
    fn next<T>(&mut self, part: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        ahead.skip_fillers();
        let found = part(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn has_next<T>(&self, part: impl Fn(&mut Self) -> Option<T>) -> bool {
        self.clone().next(part).is_some()
    }

    /// The number as counted from 1.
    fn counted_from_one(&self, number: usize, from_zero: Question) -> Result<usize, Stop> {
        let is_from_zero = self.answers.to(from_zero)?;
        Ok(number.saturating_add(usize::from(is_from_zero)))
    }

    /// Takes `5,1` or `row 5, column 1`.
    fn row_and_column(&mut self) -> Option<(usize, usize)> {
        self.text.take_word(&["row"]);
        self.text.skip_spaces();
        let row = self.text.number()?;
        self.text.take(",");
        self.text.skip_spaces();
        self.text.take_word(&["column", "col"]);
        self.text.skip_spaces();
        Some((row, self.text.number()?))
    }

    fn cell(&mut self) -> Result<Option<(usize, usize)>, Stop> {
        let Some((row, column)) = self.next(Self::row_and_column) else {
            return Ok(None);
        };
        let row = self.counted_from_one(row, Question::CellsFromZero)?;
        let column = self.counted_from_one(column, Question::CellsFromZero)?;
        Ok(Some((row, column)))
    }

    fn direction_or_arrow(&mut self) -> Option<Direction> {
        self.text.direction().or_else(|| self.text.arrow())
    }

    fn direction(&mut self) -> Result<Option<Direction>, Stop> {
        if self.has_next(|ahead| ahead.text.arrow()) && self.answers.to(Question::ArrowJoins)? {
            return Err(Stop::NoMove);
        }
        Ok(self.next(Self::direction_or_arrow))
    }

    /// Takes the `2`, `x2` or `by 2 cells` that goes with a direction. It is never beyond a closing bracket.
    fn count(&mut self) -> Option<usize> {
        let mut text = Scanner(self.text.0.trim_start_matches([' ', '\t', ',', '\'', '"']));
        text.take_word(&["by", "x"]);
        text.skip_spaces();
        if text.clone().take_numbering() {
            return None;
        }
        let count = text.number()?;
        self.text = text;
        text.skip_spaces();
        if text.take_word(&UNITS) {
            self.text = text;
        }
        Some(count)
    }
}
