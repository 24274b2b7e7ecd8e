//! The three editions of the course's assignment, and a puzzle as each of them sets it.

use crate::huarong::board::Board;
use crate::huarong::{HuaRong, text};
use crate::reader;
use crate::rules::Metric;
use crate::search::{Limits, Meter, bfs};
use crate::text::Dialect;
use strum_macros::IntoStaticStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Edition {
    /// A board in the symbols 1, 2, <> and ^v, whose 2x2 must reach the exit
    #[default]
    Symbols,
    /// A board in the digits 0 to 7, and a solution that begins with its cost
    Digits,
    /// A board in symbols, and below it the board that must be reached
    GoalBoard,
}

/// A standard board, with its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoursePuzzle {
    pub edition: Edition,
    pub start: Board,
    /// Without one, the 2x2 must reach the exit.
    pub goal: Option<Board>,
}

impl Edition {
    pub const ALL: [Edition; 3] = [Edition::Symbols, Edition::Digits, Edition::GoalBoard];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A solvable board as a puzzle of this edition. A goal board is the end of a shortest way to the exit, so that
    /// the puzzle is as long as before, and still needs every kind of move that it needed.
    pub fn pose(self, start: Board) -> CoursePuzzle {
        let to_exit = CoursePuzzle::to_exit(start);
        let goal = match self {
            Edition::Symbols | Edition::Digits => None,
            Edition::GoalBoard => to_exit.shortest_path().last().copied(),
        };
        CoursePuzzle {
            edition: self,
            start,
            goal,
        }
    }
}

impl CoursePuzzle {
    pub fn to_exit(start: Board) -> Self {
        CoursePuzzle {
            edition: Edition::Symbols,
            start,
            goal: None,
        }
    }

    /// From its goal board back to its start, which takes the 2x2 away from the exit. Without a goal board there is
    /// no such puzzle, and it stays as it is.
    pub fn reversed(self) -> Self {
        match self.goal {
            Some(goal) => CoursePuzzle {
                start: goal,
                goal: Some(self.start),
                ..self
            },
            None => self,
        }
    }

    /// With mirror images kept apart, as a student's solver has them.
    pub fn rules(self) -> HuaRong {
        match self.goal {
            Some(goal) => HuaRong::new(goal, Metric::Step, false),
            None => HuaRong::unfolded(),
        }
    }

    /// It is empty if there is none.
    pub fn shortest_path(self) -> Vec<Board> {
        let mut meter = Meter::new(Limits::default());
        let outcome = match self.goal {
            Some(_) => bfs(&self.rules(), self.start, &mut meter),
            None => HuaRong::course().astar(self.start, &mut meter),
        };
        outcome.unwrap_or_default()
    }

    /// The input file of a solver.
    pub fn file(self) -> String {
        let start = in_symbols(self.start);
        if let Some(goal) = self.goal {
            return format!("{start}\n{}", in_symbols(goal));
        }
        if self.edition != Edition::Digits {
            return start;
        }
        let problem = reader::read(&start, &Default::default()).expect("we wrote it");
        problem.family.draw_start(Dialect::Digits, &problem.start)
    }
}

/// The classic layout, which the course counts as hard.
pub fn hard_board() -> Board {
    text::read(b"^11^\nv11v\n^<>^\nv22v\n2..2\n").expect("it is a board")
}

pub fn in_symbols(board: Board) -> String {
    let mut bytes = Vec::new();
    text::write(&[board], &mut bytes).expect("a list takes any bytes");
    format!("{}\n", String::from_utf8_lossy(&bytes).trim_end())
}
