//! What comes of reading one layout by some settings.

use super::options::{Choice, ReadOptions};
use crate::text::Fault;
use serde::{Deserialize, Serialize};

/// The arguments of `hrd solve` that give a puzzle with nothing left to guess.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Plain {
    /// The start and any goal, on one line.
    pub boards: String,
    pub options: ReadOptions,
}

/// Why a layout gives no puzzle, and the settings to try in its place.
pub struct Unread<'a> {
    pub fault: Fault<'a>,
    pub choices: Vec<Choice>,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// A convention fits each of the choices, so if only one of them gives a puzzle, that is the answer.
    Conventions,
    /// The choices are only offered. Any that gives a puzzle is named in the refusal.
    Offers,
}

impl Plain {
    pub fn words(&self) -> Vec<String> {
        // A leading dash would make it a flag, and a leading space changes nothing.
        let space = if self.boards.starts_with('-') {
            " "
        } else {
            ""
        };
        let mut words = vec![format!("{space}{}", self.boards)];
        words.extend(self.options.words());
        words
    }
}

impl<'a> Unread<'a> {
    /// Several conventions fit. `question` completes "it is not certain".
    pub fn doubt(
        place: &'a str,
        question: &str,
        choices: impl IntoIterator<Item = Choice>,
    ) -> Self {
        Unread {
            fault: Fault::at(place, format!("it is not certain {question}")),
            choices: choices.into_iter().collect(),
            standing: Standing::Conventions,
        }
    }

    pub fn offering(fault: Fault<'a>, choices: impl IntoIterator<Item = Choice>) -> Self {
        Unread {
            fault,
            choices: choices.into_iter().collect(),
            standing: Standing::Offers,
        }
    }
}

impl<'a> From<Fault<'a>> for Unread<'a> {
    fn from(fault: Fault<'a>) -> Self {
        Unread::offering(fault, [])
    }
}
