//! What the user has said of a puzzle before it is read.

use crate::rules::Direction;
use crate::text::Dialect;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pieces {
    /// All cells with one mark are one piece, touching or not
    Mark,
    /// Each group of touching cells with one mark is a piece
    Region,
    /// Each cell is a piece: repeated tiles, colours, several blanks
    Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Alike {
    /// Lower-case pieces of one shape
    Shape,
    /// Only pieces with the same mark
    Mark,
}

#[derive(Clone, Copy, Default)]
pub struct Assumptions<'a> {
    pub dialect: Option<Dialect>,
    /// Whether the pieces keep to their lanes.
    pub rush_hour: Option<bool>,
    pub pieces: Option<Pieces>,
    pub alike: Option<Alike>,
    pub columns: Option<usize>,
    pub target: Option<&'a str>,
    pub exit: Option<Direction>,
    pub empty: Option<&'a str>,
    /// The text of a goal grid, which replaces any in the puzzle's own.
    pub goal: Option<&'a str>,
    /// Whether a letter grid with no goal is of use as it stands.
    pub may_lack_goal: bool,
    /// The text was stored by a grading of format 1 or 2, whose marks rest on the reading that it had then: it
    /// raises no doubt, a ring of walls is part of its board, and its letters are pieces by mark and alike by shape.
    pub is_of_old_grading: bool,
}

impl Assumptions<'_> {
    /// Whether the flags say which piece must get out, or where.
    pub fn names_exit(&self) -> bool {
        self.target.is_some() || self.exit.is_some()
    }

    /// `None` if the user has said nothing that decides it.
    pub fn likeness(&self) -> Option<Alike> {
        match self.pieces {
            _ if self.alike.is_some() => self.alike,
            Some(Pieces::Region | Pieces::Cell) => Some(Alike::Mark),
            _ if self.is_of_old_grading => Some(Alike::Shape),
            Some(Pieces::Mark) | None => None,
        }
    }
}
