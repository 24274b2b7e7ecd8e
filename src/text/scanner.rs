//! Taking words and numbers off the front of a line of moves.

use crate::rules::Direction;

/// What is left of the line.
#[derive(Clone, Copy)]
pub struct Scanner<'a>(pub &'a str);

impl Scanner<'_> {
    /// Skips what may stand between two moves, and says whether anything is left.
    pub fn skip_separators(&mut self) -> bool {
        self.0 = self
            .0
            .trim_start_matches([' ', '\t', ',', ';', '[', ']', '(', ')', '"', '\'']);
        !self.0.is_empty()
    }

    /// Takes a word, in any case.
    pub fn word(&mut self, word: &str) -> Option<()> {
        self.0
            .get(..word.len())
            .filter(|found| found.eq_ignore_ascii_case(word))?;
        self.0 = &self.0[word.len()..];
        Some(())
    }

    /// Takes a number, and the spaces round it.
    pub fn number(&mut self) -> Option<usize> {
        let text = self.0.trim_start();
        let (digits, rest) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        let number = digits.parse().ok()?;
        self.0 = rest.trim_start();
        Some(number)
    }

    /// Takes the one digit that says how often a move is made, if that follows at once. Without one it is once.
    pub fn count(&mut self) -> usize {
        match self.0.as_bytes() {
            [digit @ b'1'..=b'9', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_digit) => {
                self.0 = &self.0[1..];
                usize::from(digit - b'0')
            }
            _ => 1,
        }
    }

    /// Takes the `12. ` that begins a sentence, and says whether there was one.
    pub fn sentence_number(&mut self) -> bool {
        let mut rest = *self;
        let is_there = rest.number().and_then(|_| rest.word(". ")).is_some();
        if is_there {
            *self = rest;
        }
        is_there
    }

    /// Takes `up`, `left`, `right` or `down`.
    pub fn direction_word(&mut self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|way| self.word(way.name()).is_some())
    }

    /// Takes one of four letters, which are in move order.
    pub fn direction_letter(&mut self, letters: &str) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|&way| self.word(&letters[way as usize..][..1]).is_some())
    }
}
