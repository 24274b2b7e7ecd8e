//! A grid once it is known what each of its marks stands for.

use super::assumptions::Assumptions;
use super::goal::BoardExit;
use super::grids::Grids;
use super::pieces::Found;
use crate::blocks::marks::Marks;

pub struct Board<'a> {
    pub grids: Grids<'a>,
    pub marks: Marks,
    pub pieces: Vec<Found<'a>>,
    /// The exit that the user has named, or that the board shows.
    pub exit: Option<BoardExit>,
    pub game: Game,
    pub assumptions: Assumptions<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Game {
    /// Cars keep to their lanes, and one must get out.
    RushHour,
    /// A lone 4x5 board, whose 2x2 must get out.
    HuaRongDao,
    /// Any other board from which one piece must get out.
    Escape,
    /// The pieces must reach the places that a second grid shows.
    GoalGrid,
    /// There is nothing to reach. It is of use for a census.
    NoGoal,
}
