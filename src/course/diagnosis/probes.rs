//! The boards that a solver is tried on. `choice/` finds them, by searching the census.

use crate::course::edition::{CoursePuzzle, Edition, hard_board};
use crate::huarong::board::Board;
use crate::huarong::text;
use crate::text::one_line;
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
    /// The output file exists already.
    Overwriting,
    /// It is one of the course's hard boards, and tells how long the solver needs for those.
    Hard,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Probe {
    pub purpose: Purpose,
    pub puzzle: CoursePuzzle,
}

/// The boards of the table, from the easiest.
pub fn of_table(edition: Edition) -> impl Iterator<Item = Probe> {
    let read = |line: &str| {
        let (purpose, inline) = line.split_once('\t')?;
        let board = text::read(inline.replace('/', "\n").as_bytes())?;
        Some((Purpose::from_str(purpose, false).ok()?, board))
    };
    TABLE.lines().skip(1).enumerate().map(move |(index, line)| {
        let (purpose, board) = read(line).expect("a test derives the table");
        let mut puzzle = edition.pose(board);
        // A solver that heads for the exit, and not for the goal board, must fail some.
        if purpose == Purpose::Small && index % 3 == 2 {
            puzzle = puzzle.reversed();
        }
        Probe { purpose, puzzle }
    })
}

/// Few states can be reached from any of these.
pub fn small_boards() -> impl Iterator<Item = Board> {
    let probes = of_table(Edition::Symbols);
    probes
        .filter(|probe| probe.purpose == Purpose::Small)
        .map(|probe| probe.puzzle.start)
}

pub fn hard(edition: Edition) -> Probe {
    Probe {
        purpose: Purpose::Hard,
        puzzle: edition.pose(hard_board()),
    }
}

impl Purpose {
    /// It completes "boards for".
    pub fn in_words(self) -> &'static str {
        match self {
            Purpose::Small => "the search as a whole",
            Purpose::Solved => "a solved start",
            Purpose::Corner => "the goal test",
            Purpose::Control | Purpose::Permuting | Purpose::Orientation => "the closed set's key",
            Purpose::Needs => "missing moves",
            Purpose::Wrap => "moves off the edge",
            Purpose::Detour => "the order of A*'s frontier",
            Purpose::Deep => "a deep DFS",
            Purpose::Overwriting => "an output file that exists",
            Purpose::Hard => "speed",
        }
    }
}

impl Probe {
    /// As it is typed on a command line.
    pub fn inline(self) -> String {
        one_line(&self.puzzle.file())
    }
}
