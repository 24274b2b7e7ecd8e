//! Reading a solver's output charitably: what would have to be mended to make it a solution.

use super::advice;
use crate::course::evidence::Evidence;
use crate::course::verdict::{Cause, Exercise, Explanation};
use crate::family::Problem;
use crate::referee::check::Form;
use crate::referee::review::{Claim, MistakeKind, Review};
use crate::rules::Position;
use crate::solver::{Algo, Truth};
use crate::text::{NO_SOLUTION, decode, lines, side_by_side};
use anyhow::Result;
use std::io::Read;

/// A longer output is left unexplained. The longest DFS on a standard board writes a tenth of this.
const LONGEST_OUTPUT: u64 = 4 << 20;

/// What is wrong with a list of states, though each step in it is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mending {
    pub is_reversed: bool,
    pub lacks_start: bool,
    pub lacks_goal: bool,
}

#[derive(Default)]
pub struct MendedOutput {
    /// Why a grader refuses its form, though the states in it can be read.
    pub format: Option<Explanation>,
    /// With the two states side by side.
    pub illegal_move: Option<(Explanation, String)>,
    pub mending: Mending,
    /// Its legal states from the start on, once mended. There are none if it gave no path.
    pub path: Vec<Position>,
    /// The path is legal, and ends at no goal.
    pub stops_early: bool,
    /// Some of it could not be read, for no reason that we know.
    pub is_unclear: bool,
}

/// Many programs print the start as they read it, so a printout is a solution only if it shows a goal too.
pub fn has_printed_solution(evidence: &Evidence, exercise: &Exercise) -> bool {
    let Exercise { problem, truth, .. } = exercise;
    let printed = evidence.streams.stdout.replace('\r', "");
    if *truth == Truth::Unsolvable {
        return printed.contains(NO_SOLUTION);
    }
    let start = problem.draw(&problem.start);
    if truth.shortest() == Some(0) || !printed.contains(start.trim()) {
        return false;
    }
    let family = &*problem.family;
    let is_goal = |rows: &[lines::Line]| {
        let states = family.read_states(problem.dialect, rows, &problem.start);
        states.is_ok_and(|states| states.iter().any(|(_, state)| family.is_goal(state)))
    };
    let printed_lines = lines::lines(&printed);
    let mut boards = printed_lines.windows(start.lines().count());
    // A program that reads a goal board may print that as well, and a solution has more than those two.
    let has_step = family
        .moves(&problem.start)
        .into_iter()
        .any(|step| printed.contains(problem.draw(&family.after(&problem.start, step)).trim()));
    has_step && boards.any(is_goal)
}

impl MendedOutput {
    pub fn of(evidence: &Evidence, exercise: &Exercise, algo: Algo) -> Result<MendedOutput> {
        let problem = &exercise.problem;
        let mut reading = MendedOutput::default();
        let mut bytes = Vec::new();
        if let Some(file) = evidence.open_output(algo)? {
            file.take(LONGEST_OUTPUT).read_to_end(&mut bytes)?;
        } else if has_printed_solution(evidence, exercise) {
            reading.format = Some(Cause::Format.because(
                "The states were printed. Write them to the output file that the command names.",
            ));
            // Only the head and the tail of a long printout are kept, and other lines may be among the states.
            match Review::with_states(problem, evidence.streams.stdout.clone().into()) {
                Ok(mut review) => reading.take_states(&mut review, problem),
                Err(_) => reading.is_unclear = true,
            }
            if reading.illegal_move.is_some() || reading.is_unclear || reading.stops_early {
                return Ok(MendedOutput {
                    format: reading.format,
                    is_unclear: true,
                    ..MendedOutput::default()
                });
            }
            return Ok(reading);
        }
        if bytes.len() as u64 == LONGEST_OUTPUT {
            reading.is_unclear = true;
            return Ok(reading);
        }
        if decode(&bytes).trim().is_empty() {
            return Ok(reading);
        }
        let Ok(mut review) = Review::with_states(problem, bytes) else {
            reading.is_unclear = true;
            return Ok(reading);
        };
        reading.take_states(&mut review, problem);
        let layout_mistake = review.layout_mistake.clone();
        let mistake = review
            .concluded(problem, exercise.truth, Form::Course)
            .mistake;
        if let Some(mistake) = mistake
            .filter(|mistake| mistake.kind == MistakeKind::Form)
            .or(layout_mistake)
        {
            reading.format = Some(Cause::Format.because(format!(
                "A grader refuses the file's form: {}.",
                mistake.cause
            )));
        }
        Ok(reading)
    }

    /// The faults that the output shows by itself, the gravest first.
    pub fn faults(&self) -> Vec<Explanation> {
        let mut faults = Vec::new();
        if let Some((explanation, _)) = &self.illegal_move {
            faults.push(explanation.clone());
        }
        if self.stops_early {
            faults.push(advice::wrong_goal());
        }
        faults.extend(self.mending.explanation());
        faults.extend(self.format.clone());
        faults
    }

    fn take_states(&mut self, review: &mut Review, problem: &Problem) {
        let states = std::mem::take(&mut review.states);
        if let Some(broken) = &review.broken_state {
            // A state of the right size and symbols that is no board comes of a move that no piece can make.
            let before = problem.draw(states.last().unwrap_or(&problem.start));
            let explanation = advice::illegal_move("a piece is broken, lost or doubled");
            self.illegal_move = Some((explanation, side_by_side(&before, broken)));
            return;
        }
        match review.claim {
            Claim::States(_) if review.moves.is_some() => self.follow(states, problem),
            Claim::NoSolution => {}
            Claim::Nothing
                if review
                    .mistake
                    .as_ref()
                    .is_none_or(|mistake| mistake.kind == MistakeKind::NotAGoal) => {}
            Claim::Nothing | Claim::States(_) | Claim::Moves => self.is_unclear = true,
        }
    }

    fn follow(&mut self, mut states: Vec<Position>, problem: &Problem) {
        let family = &*problem.family;
        let is_start =
            |state: &Position| family.canonical(state) == family.canonical(&problem.start);
        let first_is_start = is_start(&states[0]);
        let last = &states[states.len() - 1];
        let is_next_to_start =
            |state: &Position| step_between(problem, &problem.start, state).is_ok();
        let begins_nearer = first_is_start
            || (!is_start(last) && is_next_to_start(&states[0]) && !family.is_goal(&states[0]));
        if states.len() > 1 && !begins_nearer && (is_start(last) || is_next_to_start(last)) {
            self.mending.is_reversed = true;
            states.reverse();
        }
        if !is_start(&states[0]) {
            self.mending.lacks_start = true;
            states.insert(0, problem.start.clone());
        }

        for (index, pair) in states.windows(2).enumerate() {
            if let Err(fault) = step_between(problem, &pair[0], &pair[1]) {
                let explanation = if are_two_moves_of_one_piece(problem, &pair[0], &pair[1]) {
                    advice::two_cells_at_once(&fault)
                } else {
                    advice::illegal_move(&fault)
                };
                let drawing = side_by_side(&problem.draw(&pair[0]), &problem.draw(&pair[1]));
                self.illegal_move = Some((explanation, drawing));
                // A path that does not hold together says nothing of its order.
                self.mending = Mending::default();
                self.path = states[..=index].to_vec();
                return;
            }
        }
        let last = &states[states.len() - 1];
        if !family.is_goal(last) {
            let mut successors = family
                .moves(last)
                .into_iter()
                .map(|step| family.after(last, step));
            match successors.find(|next| family.is_goal(next)) {
                Some(goal) => {
                    self.mending.lacks_goal = true;
                    states.push(goal);
                }
                None => self.stops_early = true,
            }
        }
        self.path = states;
    }
}

/// Why one state is not a move away from another, however each numbers its like pieces.
fn step_between(problem: &Problem, before: &[u16], after: &[u16]) -> Result<(), String> {
    let family = &*problem.family;
    let drawing = problem.draw(after);
    let states = family
        .read_states(problem.dialect, &family.solution_lines(&drawing), before)
        .map_err(|fault| fault.into_cause())?;
    let Some((_, after)) = states.first().filter(|(_, after)| after != before) else {
        return Err("nothing moved".into());
    };
    family
        .judge_step(before, after)
        .map(drop)
        .map_err(|illegal| illegal.kind)
}

fn are_two_moves_of_one_piece(problem: &Problem, before: &[u16], after: &[u16]) -> bool {
    let family = &*problem.family;
    let successors = |state: &[u16]| {
        Vec::from_iter(
            family
                .moves(state)
                .into_iter()
                .map(|step| family.after(state, step)),
        )
    };
    let wanted = family.canonical(after);
    let is_wanted = |state: &Position| {
        let pieces_moved = state
            .iter()
            .zip(before)
            .filter(|(now, then)| now != then)
            .count();
        pieces_moved == 1 && family.canonical(state) == wanted
    };
    successors(before)
        .iter()
        .any(|between| successors(between).iter().any(is_wanted))
}

impl Mending {
    pub fn explanation(self) -> Option<Explanation> {
        let mut faults = Vec::new();
        if self.is_reversed {
            faults.push("it runs from the goal back to the start, so reverse it");
        }
        if self.lacks_start {
            faults.push("the start is left out");
        }
        if self.lacks_goal {
            faults.push("the goal is likely left out");
        }
        if faults.is_empty() {
            return None;
        }
        Some(Cause::Path.because(format!(
            "The path must hold every state from the start to the goal, and {}.",
            faults.join(", and ")
        )))
    }
}
