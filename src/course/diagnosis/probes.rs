//! The boards that a solver is tried on. `choice/` finds them, by searching the census.

use crate::huarong::board::Board;
use crate::huarong::text;
use clap::ValueEnum;

pub const TABLE: &str = include_str!("../../../puzzles/diagnosis/boards.tsv");

/// What a board was chosen to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Purpose {
    /// Few states can be reached from it, so any search with a closed set soon ends.
    Small,
    /// It is a goal already.
    Solved,
    /// The 2x2 begins in a bottom corner.
    Corner,
    /// Its pieces hardly ever change places, so its time tells what one state costs the solver.
    Control,
    /// Its like pieces change places in very many ways.
    Permuting,
    /// It needs some kind of move.
    Needs,
    /// A single that goes off one edge and in at the other would make it shorter.
    Wrap,
    /// An A* with a bad f takes too many moves.
    Detour,
    /// So does an A* whose key forgets which way a piece lies, if it finds a solution at all.
    Orientation,
    /// DFS goes deeper than Python recurses.
    Deep,
}

#[derive(Clone, Copy)]
pub struct Probe {
    pub purpose: Purpose,
    pub inline: &'static str,
    pub board: Board,
}

/// In the order in which they are tried.
pub fn all() -> Vec<Probe> {
    let probe = |line: &'static str| {
        let (purpose, inline) = line.split_once('\t')?;
        let board = text::read(inline.replace('/', "\n").as_bytes())?;
        Some(Probe {
            purpose: Purpose::from_str(purpose, false).ok()?,
            inline,
            board,
        })
    };
    TABLE
        .lines()
        .skip(1)
        .map(|line| probe(line).expect("a test derives the table"))
        .collect()
}
