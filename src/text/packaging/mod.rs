//! The second stage: taking away what surrounds a board. Each kind of packaging has a file.

pub mod brackets;
mod exit_sign;
pub mod frame;
pub mod labels;
pub mod outside_mark;
pub mod size_line;
pub mod spaces;
pub mod titles;

pub use exit_sign::ExitSign;

use super::lines::Line;
use size_line::SizeLine;

/// The lines of a text's boards, and what its packaging has told of them.
#[derive(Clone, Copy)]
pub struct Body<'b, 'a> {
    /// There is at least one.
    pub lines: &'b [Line<'a>],
    pub size_line: Option<SizeLine<'a>>,
    pub is_goal_first: bool,
    pub is_framed: bool,
    pub exit_sign: Option<ExitSign<'a>>,
}

impl<'b, 'a> Body<'b, 'a> {
    /// Of lines that have no packaging left but a size line.
    pub fn of(lines: &'b [Line<'a>]) -> Self {
        let (size_line, lines) = size_line::split(lines);
        Body {
            lines,
            size_line,
            is_goal_first: false,
            is_framed: false,
            exit_sign: None,
        }
    }
}
