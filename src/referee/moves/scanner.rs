//! Taking words, numbers and directions off the front of a line of moves.

use crate::rules::Direction;

/// In move order.
const WAY_WORDS: [[&str; 3]; 4] = [
    ["up", "north", "upwards"],
    ["left", "west", "leftwards"],
    ["right", "east", "rightwards"],
    ["down", "south", "downwards"],
];
const WAY_LETTERS: [&[u8; 4]; 2] = [b"ULRD", b"NWES"];
/// For each byte, one bit for its alphabet and its case. The letters of a run all have the same bit.
const RUN_CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < 8 {
        let letter = WAY_LETTERS[index / 4][index % 4];
        classes[letter as usize] = 1 << (index / 4 * 2);
        classes[letter.to_ascii_lowercase() as usize] = 2 << (index / 4 * 2);
        index += 1;
    }
    classes
};
const WAY_SIGNS: [char; 4] = ['↑', '←', '→', '↓'];
/// No word that we know is longer. A run of letters may fill a file, so no more of it is looked at.
const LONGEST_WORD: usize = 12;

/// What is left of the line.
#[derive(Clone, Copy)]
pub struct Scanner<'a>(pub &'a str);

impl<'a> Scanner<'a> {
    pub fn skip_spaces(&mut self) {
        self.0 = self.0.trim_ascii_start();
    }

    /// Takes some exact text, and says whether it was there.
    pub fn take(&mut self, text: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(text) else {
            return false;
        };
        self.0 = rest;
        true
    }

    /// The letters that come next, which are not taken.
    pub fn letters(&self) -> &'a str {
        let bytes = self.0.bytes().take(LONGEST_WORD);
        &self.0[..bytes.take_while(u8::is_ascii_alphabetic).count()]
    }

    /// Takes a whole word in any case, if it is one of these, which are in lower case.
    #[inline]
    pub fn take_word(&mut self, words: &[&str]) -> bool {
        // Most tries fail, and the first letter tells that soonest.
        let Some(first) = self.0.bytes().next().filter(u8::is_ascii_alphabetic) else {
            return false;
        };
        let first = first.to_ascii_lowercase();
        words.iter().any(|word| word.as_bytes()[0] == first) && self.take_whole_word(words)
    }

    fn take_whole_word(&mut self, words: &[&str]) -> bool {
        let letters = self.letters();
        let is_there = is_among(letters, words);
        if is_there {
            self.0 = &self.0[letters.len()..];
        }
        is_there
    }

    /// Takes a whole number. A decimal fraction is none.
    pub fn number(&mut self) -> Option<usize> {
        let length = self.0.bytes().take_while(u8::is_ascii_digit).count();
        if length == 0 {
            return None;
        }
        let (digits, rest) = self.0.split_at(length);
        if matches!(rest.as_bytes(), [b'.', b'0'..=b'9', ..]) {
            return None;
        }
        let number = digits.parse().ok()?;
        self.0 = rest;
        Some(number)
    }

    /// Takes a word such as `up` or `north`, or one letter of a run such as `uurd` or `NNE`.
    pub fn direction(&mut self) -> Option<Direction> {
        let letters = self.letters().as_bytes();
        let first = *letters.first()?;
        let mut classes = u8::MAX;
        for &letter in letters {
            classes &= RUN_CLASSES[usize::from(letter)];
        }
        if classes == 0 {
            return self.direction_word();
        }
        self.0 = &self.0[1..];
        let alphabet = WAY_LETTERS[classes.trailing_zeros() as usize / 2];
        let first = first.to_ascii_uppercase();
        let index = alphabet.iter().position(|&letter| letter == first)?;
        Some(Direction::ALL[index])
    }

    pub fn direction_word(&mut self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|&way| self.take_word(&WAY_WORDS[way as usize]))
    }

    pub fn arrow(&mut self) -> Option<Direction> {
        let sign = self.0.chars().next()?;
        let index = WAY_SIGNS.iter().position(|&known| known == sign)?;
        self.0 = &self.0[sign.len_utf8()..];
        Some(Direction::ALL[index])
    }

    /// Takes the `12.`, `12)`, `Step 12`, `Move 12:` or `#12` that stands before a move, and says whether there was one.
    pub fn take_numbering(&mut self) -> bool {
        let mut rest = *self;
        let is_step = rest.take_word(&["step"]);
        let is_move = rest.take_word(&["move"]);
        rest.skip_spaces();
        let has_hash = rest.take("#");
        if rest.number().is_none() {
            return false;
        }
        let after_sign = |sign: &str| rest.0.strip_prefix(sign).map(str::trim_ascii_start);
        let is_marked = after_sign(".").is_some_and(|after| !after.is_empty())
            || after_sign(")").is_some_and(|after| after.starts_with(char::is_alphanumeric))
            || (is_move && after_sign(":").is_some());
        let is_there = is_step || has_hash || is_marked;
        if is_there {
            self.0 = rest.0.trim_start_matches(['.', ')', ':']);
        }
        is_there
    }
}

pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// A word such as `New` or `Ed` is no run of moves.
pub fn is_of_one_case(letters: &[u8]) -> bool {
    letters.iter().all(u8::is_ascii_uppercase) || letters.iter().all(u8::is_ascii_lowercase)
}
