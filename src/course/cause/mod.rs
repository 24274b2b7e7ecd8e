//! The likely cause of a failed run, in a student's terms. `grade` and `diagnose` both use it.

pub mod advice;
mod mended;

pub use mended::{MendedOutput, has_printed_solution};

use super::evidence::Evidence;
use super::verdict::{Cause, Exercise, Explanation, Verdict};

/// What one run shows by itself.
pub fn explain(
    reading: &MendedOutput,
    verdict: Verdict,
    evidence: &Evidence,
    exercise: &Exercise,
) -> Option<Explanation> {
    match verdict {
        Verdict::Pass | Verdict::Timeout => None,
        Verdict::Crash => Some(known_crash(evidence).unwrap_or(advice::other_crash())),
        Verdict::Invalid | Verdict::NoOutput => reading.faults().into_iter().next(),
        Verdict::NotOptimal if exercise.truth.shortest() == Some(0) => Some(advice::solved_start()),
        Verdict::NotOptimal => Some(advice::not_shortest()),
    }
}

/// The crashes that this assignment is known for, by what Python says of them.
pub fn known_crash(evidence: &Evidence) -> Option<Explanation> {
    let last_line = evidence.streams.stderr_tail();
    if last_line.contains("RecursionError") {
        return Some(Cause::Crash.because("A path here can be thousands of moves long, which is too deep for recursion, or for a deep copy of a state with all its parents. Keep the frontier in a list that you use as a stack, and follow the parents in a loop."));
    }
    if last_line.contains("TypeError: '<' not supported") {
        return Some(Cause::Crash.because("The heap likely holds tuples such as (f, state), and compares the states when two have the same f. Put a counter between them: (f, count, state)."));
    }
    None
}
