//! What a student is told of each kind of failure.
//!
//! A confident wrong cause costs a student more than none. So advice names one cause only where a run has told it
//! from its rivals, and otherwise lists all that fit.

use crate::course::verdict::{Cause, Explanation};

pub const DFS_IS_SHORTEST: &str = "Your DFS found a shortest solution every time, which a depth-first search all but never does. It may be running A* or BFS. That is no failure here, but a course that asks for DFS expects a stack.";

pub const NO_PATH: &str = "This board has a solution, and your program gave none. Any of these would do that: a move is missing from your successors, perhaps only beside certain pieces; the closed set's key is the same for different boards; the goal test misses this goal.";

pub const ONLY_THE_START: &str = "Your program wrote the start alone. Either your goal test accepts this start, or your search found nothing. Any of these would do the latter: a move is missing from your successors, perhaps only beside certain pieces; the closed set's key is the same for different boards.";

pub const NO_PATH_OF_ONE_STATE: &str = "This start is a goal already, so the answer is that one state. Your program solves other boards, but gave nothing here. Either it never tests the start for being a goal, or the code that builds or writes the path cannot cope with a state that has no parent.";

pub const IGNORES_INPUT: &str = "Your program did not end on an empty input file either, so it had likely not read that file. See that it takes the names of its files from its arguments, and solves no board of its own. If it only starts very slowly, add --time-limit.";

pub fn other_crash() -> Explanation {
    Cause::Crash.because("The program ended with an error. The end of what it printed says where.")
}

pub fn crash_on_solved_start() -> Explanation {
    Cause::Crash.because("This start is a goal already, so the answer is a path of that one state. The end of what your program printed says which line fails on it.")
}

pub fn wrong_goal() -> Explanation {
    Cause::WrongGoal.because("The path is legal, but it stops before the goal. Either the goal test accepts too much, or the path is cut short when it is built or written. See whether your goal test accepts the path's last state.")
}

/// Only for a solver that has moved away from a solved start.
pub fn solved_start() -> Explanation {
    Cause::SolvedStart.because("This start is a goal already, so the answer is that one state. Your search moved on from it, so it never tested the start. Test for the goal when a state is taken off the frontier, not when it is generated.")
}

pub fn not_shortest() -> Explanation {
    Cause::NotShortest.because("A* must find a shortest solution. Any of these would make it longer, and a path alone does not tell which: a move is missing from your successors, perhaps only beside certain pieces; h can exceed the moves that are left; the frontier is not ordered by f = g + h, or another search is run; a state is closed before its shortest path is known; the closed set's key is the same for different boards, as when it forgets which way a piece lies.")
}

pub fn two_cells_at_once(fault: &str) -> Explanation {
    Cause::IllegalMove.because(format!("No one move leads from the one state to the other: {fault}. Two moves of that piece do. So either your successors slide a piece two cells at once, or the path leaves out the state between."))
}

pub fn illegal_move(fault: &str) -> Explanation {
    Cause::IllegalMove.because(format!("No move leads from the one state to the other: {fault}. Any of these would do that: a piece goes off the edge (in Python an index of -1 is the far side); it goes onto another piece; a board that several states share is changed in place; the path leaves out or repeats states."))
}
