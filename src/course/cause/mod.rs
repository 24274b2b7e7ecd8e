//! The likely cause of a failed run, in a student's terms. `grade` and `diagnose` both use it.

mod mended;

pub use mended::{MendedOutput, has_printed_solution};

use super::evidence::Evidence;
use super::verdict::{Cause, Exercise, Explanation, Verdict};

/// What one run shows by itself.
pub fn explain(
    reading: &MendedOutput,
    grade: Verdict,
    evidence: &Evidence,
    exercise: &Exercise,
) -> Option<Explanation> {
    match grade {
        Verdict::Pass | Verdict::Timeout => None,
        Verdict::Crash => Some(known_crash(evidence).unwrap_or(other_crash())),
        Verdict::Invalid | Verdict::NoOutput | Verdict::NotOptimal => {
            if let Some(explanation) = reading.faults().into_iter().next() {
                return Some(explanation);
            }
            if exercise.truth.shortest() == Some(0) {
                return Some(solved_start());
            }
            (grade == Verdict::NotOptimal).then(not_shortest)
        }
    }
}

/// The crashes that this assignment is known for, by what Python says of them.
pub fn known_crash(evidence: &Evidence) -> Option<Explanation> {
    let last_line = evidence.streams.stderr_tail();
    if last_line.contains("RecursionError") {
        return Some(Cause::Crash.because("A path here can be thousands of moves long, which is too deep for recursion. Keep the frontier in a list that you use as a stack, and follow the parents in a loop."));
    }
    if last_line.contains("TypeError: '<' not supported") {
        return Some(Cause::Crash.because("The heap likely holds tuples such as (f, state), and compares the states when two have the same f. Put a counter between them: (f, count, state)."));
    }
    None
}

pub fn other_crash() -> Explanation {
    Cause::Crash.because("The program ended with an error. The end of what it printed says where.")
}

pub fn wrong_goal() -> Explanation {
    Cause::WrongGoal.because("The path stops before the goal. The goal test likely accepts too much, such as any place in the bottom two rows: the 2x2 must cover their two middle columns.")
}

pub fn solved_start() -> Explanation {
    Cause::SolvedStart.because("This start is a goal already, so the answer is that one state. The goal is likely tested when a state is generated. Test it when a state is taken off the frontier, which tests the start too.")
}

pub fn not_shortest() -> Explanation {
    Cause::NotShortest.because("A* must find a shortest solution. Likely the frontier is ordered by h where it should be f = g + h, or h can exceed the moves that are left, or the closed set's key is the same for different boards, as when it forgets which way a piece lies.")
}

pub const DFS_IS_SHORTEST: &str = "Your DFS found a shortest solution every time, which a depth-first search all but never does. It may be running A* or BFS. That is no failure here, but a course that asks for DFS expects a stack.";
