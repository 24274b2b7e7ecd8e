//! A move as somebody has written it, before it is known to be legal.

use crate::rules::{Direction, Move};

/// What the moves of a family can be said of.
pub enum Subjects {
    /// Every name that a piece goes by.
    Pieces(Vec<String>),
    Tiles,
    Disks,
}

#[derive(Clone)]
pub struct WrittenMove<'a> {
    pub subject: Option<Subject<'a>>,
    /// The row and the column of what moves, counted from 1.
    pub cell: Option<(usize, usize)>,
    pub action: Action<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject<'a> {
    Piece(&'a str),
    /// A tile, or a disk counted from 1.
    Numbered(usize),
    Blank,
}

#[derive(Clone, PartialEq)]
pub enum Action<'a> {
    /// A tile has only one way to go.
    Unsaid,
    /// There is at least one leg. With no subject and no cell, it is the blank that goes.
    Route(Vec<Leg>),
    Carry {
        /// It may be left out if the disk is named.
        from: Option<Peg<'a>>,
        to: Peg<'a>,
    },
    Shift(Move),
}

impl Action<'_> {
    pub fn straight(direction: Direction, steps: usize) -> Self {
        let way = Way::Towards(direction);
        Action::Route(vec![Leg { way, steps }])
    }
}

/// So many steps one way.
#[derive(Clone, Copy, PartialEq)]
pub struct Leg {
    pub way: Way,
    pub steps: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Towards(Direction),
    /// For a car, right or down.
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Peg<'a> {
    /// Counted from 1.
    pub number: usize,
    /// As it was written, for a message.
    pub name: &'a str,
}

/// Why a written move was not made, in a student's words.
pub enum BadMove {
    Illegal(String),
    /// It does not say which move of this puzzle is meant.
    Unclear(String),
}
