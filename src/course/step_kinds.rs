//! The sixteen kinds of move on the 4x5 board, and what a solver that lacks some of them can find.

use super::edition::CoursePuzzle;
use crate::huarong::HuaRong;
use crate::huarong::board::{Board, Piece};
use crate::rules::Direction;
use crate::search::{Flood, Limit, Limits, Meter, Puzzle};
use std::fmt;

/// A shape, and a way that it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepKind {
    piece: Piece,
    way: Direction,
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepKinds(u16);

impl StepKind {
    pub fn all() -> impl Iterator<Item = StepKind> {
        Piece::ALL
            .into_iter()
            .flat_map(|piece| Direction::ALL.map(|way| StepKind { piece, way }))
    }

    /// The kind of a legal step.
    pub fn between(board: Board, next: Board) -> StepKind {
        let has_moved = |piece: &Piece| piece.on(board) != piece.on(next);
        let piece = Piece::ALL
            .into_iter()
            .find(has_moved)
            .expect("a piece has moved");
        let from = (piece.on(board) & !piece.on(next)).trailing_zeros();
        let to = (piece.on(next) & !piece.on(board)).trailing_zeros();
        let way = match to as i32 - from as i32 {
            ..-1 => Direction::Up,
            -1 => Direction::Left,
            0 | 1 => Direction::Right,
            2.. => Direction::Down,
        };
        StepKind { piece, way }
    }

    pub fn piece_name(self) -> &'static str {
        match self.piece {
            Piece::Big => "the 2x2 piece",
            Piece::Wide => "a horizontal piece",
            Piece::Tall => "a vertical piece",
            Piece::Single => "a single piece",
        }
    }

    pub fn way(self) -> Direction {
        self.way
    }

    fn bit(self) -> u16 {
        1 << (self.piece as usize * Direction::ALL.len() + self.way as usize)
    }
}

impl fmt::Display for StepKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} moves {}", self.piece_name(), self.way.name())
    }
}

impl StepKinds {
    pub const NONE: StepKinds = StepKinds(0);
    pub const ALL: StepKinds = StepKinds(u16::MAX);

    pub fn only(kind: StepKind) -> StepKinds {
        StepKinds(kind.bit())
    }

    pub fn along(path: &[Board]) -> StepKinds {
        path.windows(2)
            .map(|pair| StepKind::between(pair[0], pair[1]))
            .collect()
    }

    pub fn contains(self, kind: StepKind) -> bool {
        self.0 & kind.bit() != 0
    }

    pub fn with(self, others: StepKinds) -> StepKinds {
        StepKinds(self.0 | others.0)
    }

    pub fn without(self, others: StepKinds) -> StepKinds {
        StepKinds(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = StepKind> {
        StepKind::all().filter(move |&kind| self.contains(kind))
    }
}

impl FromIterator<StepKind> for StepKinds {
    fn from_iter<I: IntoIterator<Item = StepKind>>(kinds: I) -> Self {
        StepKinds(kinds.into_iter().fold(0, |bits, kind| bits | kind.bit()))
    }
}

/// The course's puzzle without some kinds of move. Not every move can be undone, so only a flood suits it.
struct Lacking {
    rules: HuaRong,
    kinds: StepKinds,
}

impl Puzzle<Board> for Lacking {
    fn is_goal(&self, board: Board) -> bool {
        self.rules.is_goal(board)
    }

    fn successors(&self, board: Board, out: &mut Vec<Board>) {
        let first = out.len();
        self.rules.successors(board, out);
        if self.kinds != StepKinds::NONE {
            out.extract_if(first.., |&mut next| {
                self.kinds.contains(StepKind::between(board, next))
            })
            .for_each(drop);
        }
    }

    fn most_successors(&self) -> usize {
        self.rules.most_successors()
    }
}

/// The length of the shortest solution that makes no move of the `lacking` kinds, if there is one.
pub fn distance_without(posed: CoursePuzzle, lacking: StepKinds) -> Result<Option<usize>, Limit> {
    let start = posed.start;
    let puzzle = Lacking {
        rules: posed.rules(),
        kinds: lacking,
    };
    let mut meter = Meter::new(Limits::default());
    let mut flood = Flood::new(&puzzle, &mut [start].into_iter(), &mut meter)?;
    while !flood.frontier().is_empty() {
        if flood.frontier().iter().any(|&board| puzzle.is_goal(board)) {
            return Ok(Some(flood.depth() as usize));
        }
        flood.advance(&mut meter)?;
    }
    Ok(None)
}

/// Those of some kinds without which a solvable board cannot be solved as quickly.
pub fn needed_kinds(posed: CoursePuzzle, among: StepKinds) -> Result<StepKinds, Limit> {
    let path = posed.shortest_path();
    let mut needed = StepKinds::NONE;
    // A kind that one shortest solution does without is not needed.
    for kind in StepKinds::along(&path)
        .iter()
        .filter(|&kind| among.contains(kind))
    {
        if distance_without(posed, StepKinds::only(kind))? != Some(path.len() - 1) {
            needed = needed.with(StepKinds::only(kind));
        }
    }
    Ok(needed)
}

/// How many states lie within so many moves of a board, with mirror images counted apart.
pub fn states_within(start: Board, moves: u32) -> Result<usize, Limit> {
    let puzzle = HuaRong::unfolded();
    let mut meter = Meter::new(Limits::default());
    let flood = Flood::new(&puzzle, &mut [start].into_iter(), &mut meter)?;
    Ok(flood.spread(moves, usize::MAX, &mut meter)?.states().len())
}
