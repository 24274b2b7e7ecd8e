//! A move of the Towers of Hanoi: two pegs, and perhaps the disk before them.

use super::{Parser, Stop};
use crate::family::{Action, Peg, Subject, WrittenMove};
use crate::referee::moves::questions::Question;
use crate::referee::moves::scanner::{is_among, is_of_one_case};

const DISK_WORDS: [&str; 3] = ["disk", "disc", "ring"];
/// What programs call the pegs where there are three.
const PEG_WORDS: [&[&str]; 3] = [
    &["source", "src", "left"],
    &["auxiliary", "aux", "helper", "spare", "middle"],
    &["destination", "dest", "target", "right"],
];
const PEG_LETTERS: &str = "ABCDEFGH";

/// The word before a peg.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    From,
    To,
    None,
}

impl<'a> Parser<'a, '_> {
    /// Takes a peg's name, with the word before it. Two letters or digits in one word are two pegs.
    fn peg_name(&mut self) -> Option<(Cue, &'a str)> {
        let cue = if self.text.take_word(&["from"]) {
            Cue::From
        } else if self.text.take_word(&["to", "onto"]) {
            Cue::To
        } else {
            Cue::None
        };
        self.skip_fillers();
        // In `from source A`, the letter is the name.
        let mut ahead = *self;
        if PEG_WORDS.iter().any(|words| ahead.text.take_word(words)) {
            ahead.text.skip_spaces();
            if ahead.text.letters().len() == 1 {
                *self = ahead;
            }
        }
        let letters = self.text.letters();
        let digits = self
            .text
            .0
            .bytes()
            .take(3)
            .take_while(u8::is_ascii_digit)
            .count();
        let are_peg_letters = letters
            .chars()
            .all(|letter| peg_of_letter(letter).is_some());
        let is_number = (1..=2).contains(&digits) && self.text.clone().number().is_some();
        let length = if is_number
            || ((1..=2).contains(&letters.len())
                && are_peg_letters
                && is_of_one_case(letters.as_bytes()))
        {
            1
        } else if peg_of_word(letters).is_some() {
            letters.len()
        } else {
            return None;
        };
        let (name, rest) = self.text.0.split_at(length);
        self.text.0 = rest;
        Some((cue, name))
    }

    fn peg(&self, name: &'a str) -> Result<Peg<'a>, Stop> {
        let number = match name.parse() {
            Ok(number) => self.counted_from_one(number, Question::PegsFromZero)?,
            Err(_) => peg_of_word(name)
                .or(name.chars().next().and_then(peg_of_letter))
                .ok_or(Stop::NoMove)?,
        };
        Ok(Peg { number, name })
    }

    /// Takes a disk's number. Without a word for it, it must have two pegs after it.
    fn disk(&mut self) -> Result<Option<usize>, Stop> {
        if self.text.take_word(&DISK_WORDS) {
            self.text.skip_spaces();
            self.text.take("#");
            return Ok(self.next(|ahead| ahead.text.number()));
        }
        let mut ahead = *self;
        let Some(number) = ahead.text.number() else {
            return Ok(None);
        };
        let has_arrow = ahead
            .text
            .0
            .trim_ascii_start()
            .starts_with(['-', '>', '=', '→']);
        let mut pegs = ahead;
        let is_a_disk = match pegs.next(Self::peg_name) {
            Some((Cue::From, _)) => true,
            Some((_, name)) if name.starts_with(char::is_alphabetic) => true,
            Some((Cue::None, _)) if !has_arrow && pegs.has_next(Self::peg_name) => {
                self.answers.to(Question::DiskComesFirst)?
            }
            _ => false,
        };
        if !is_a_disk {
            return Ok(None);
        }
        *self = ahead;
        Ok(Some(number))
    }

    pub(super) fn move_of_disk(&mut self) -> Result<WrittenMove<'a>, Stop> {
        let disk = self.disk()?;
        let (cue, first) = self.next(Self::peg_name).ok_or(Stop::NoMove)?;
        let mut ahead = *self;
        let (from, to) = match (cue, ahead.next(Self::peg_name)) {
            (Cue::To, Some((Cue::From, second))) => (Some(second), first),
            (Cue::To, _) if disk.is_some() => (None, first),
            (Cue::From | Cue::None, Some((Cue::To | Cue::None, second))) => (Some(first), second),
            _ => return Err(Stop::NoMove),
        };
        if from.is_some() {
            *self = ahead;
        }
        let subject = match disk {
            Some(number) => Some(Subject::Numbered(
                self.counted_from_one(number, Question::DisksFromZero)?,
            )),
            None => None,
        };
        let from = from.map(|name| self.peg(name)).transpose()?;
        let to = self.peg(to)?;
        Ok(WrittenMove {
            subject,
            cell: None,
            action: Action::Carry { from, to },
        })
    }
}

fn peg_of_letter(letter: char) -> Option<usize> {
    Some(PEG_LETTERS.find(letter.to_ascii_uppercase())? + 1)
}

fn peg_of_word(word: &str) -> Option<usize> {
    Some(PEG_WORDS.iter().position(|words| is_among(word, words))? + 1)
}
