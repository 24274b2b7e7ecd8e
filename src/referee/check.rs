//! Is this a solution? It is replayed on the plain [`rules`](crate::rules), with none of the solvers' code.

use super::steps;
use crate::report::{counted, side_by_side};
use crate::rules::Position;
use crate::text::solution::{self, Claim};
use crate::text::{self, Dialect, Located, Problem, moves::Written};
use rustc_hash::FxHashMap;

/// The most that a solution file may hold.
pub const MAX_SOLUTION_BYTES: u64 = 128 << 20;

/// What a search of our own found out about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Shortest(usize),
    Unsolvable,
    OutOfReach,
}

impl Truth {
    pub fn shortest(self) -> Option<usize> {
        if let Truth::Shortest(moves) = self { Some(moves) } else { None }
    }
}

#[derive(Debug)]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
    pub drawing: String,
}

impl Mistake {
    pub fn summary(&self) -> String {
        format!("line {}: {}", self.line, self.cause)
    }
}

impl From<Located> for Mistake {
    fn from(fault: Located) -> Self {
        Mistake { line: fault.line, cause: fault.cause, drawing: String::new() }
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub mistake: Option<Mistake>,
    /// The moves that the file holds. `None` for "No solution", and for a file that cannot be followed.
    pub moves: Option<usize>,
    pub warnings: Vec<String>,
}

impl Verdict {
    /// `None` when the file says "No solution" and the truth is out of reach.
    pub fn is_valid(&self, truth: Truth) -> Option<bool> {
        let is_decided = self.mistake.is_some() || self.moves.is_some() || truth != Truth::OutOfReach;
        is_decided.then_some(self.mistake.is_none())
    }

    pub fn is_shortest(&self, truth: Truth) -> Option<bool> {
        match (self.is_valid(truth)?, truth) {
            (false, _) => Some(false),
            (true, Truth::OutOfReach) => None,
            (true, _) => Some(self.moves == truth.shortest()),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Any,
    /// States in the puzzle's own dialect, laid out as a grader's script expects.
    Course,
}

pub fn judge(problem: &Problem, text: &str, truth: Truth, form: Form) -> Verdict {
    let mut verdict = Verdict::default();
    let outcome = text::tidy(text)
        .map_err(Mistake::from)
        .and_then(|source| Replay { problem, source: &source }.judge(truth, form, &mut verdict));
    Verdict { mistake: outcome.err(), ..verdict }
}

struct Replay<'a> {
    problem: &'a Problem,
    source: &'a str,
}

impl Replay<'_> {
    fn judge(&self, truth: Truth, form: Form, verdict: &mut Verdict) -> Result<(), Mistake> {
        let solution = solution::read(self.problem, self.source)?;
        let whole_file = |cause: String| Err(self.mistake(self.source, cause, String::new()));
        let moves = match solution.claim {
            Claim::NoSolution => {
                let refute = |moves| {
                    whole_file(format!(
                        "it says there is no solution, but there is one of {}",
                        counted(moves, "move")
                    ))
                };
                return truth.shortest().map_or(Ok(()), refute);
            }
            Claim::Moves(moves)
                if moves.is_empty() && (form == Form::Course || truth != Truth::Shortest(0)) =>
            {
                return whole_file("the file is empty: it holds no states and no moves".into());
            }
            Claim::States(dialect, _) if form == Form::Course && dialect != self.problem.dialect => {
                return whole_file("the states are not in the puzzle's own dialect".into());
            }
            Claim::Moves(_) if form == Form::Course => {
                return whole_file("it lists moves, where states are wanted".into());
            }
            Claim::Moves(moves) => self.follow_moves(&moves, verdict)?,
            Claim::States(dialect, states) => {
                verdict.moves = Some(states.len() - 1);
                self.follow_states(dialect, &states, verdict)?
            }
        };
        verdict.moves = Some(moves);
        if let Some(stated) = solution.stated_cost.filter(|stated| stated.parse() != Ok(moves)) {
            let line = text::line_number(self.source, stated);
            verdict.warnings.push(format!(
                "line {line}: the cost is given as {stated:.20}, but the solution has {}",
                counted(moves, "move")
            ));
        }
        if form == Form::Course { Ok(solution::check_layout(self.problem, self.source)?) } else { Ok(()) }
    }

    fn follow_states(
        &self,
        dialect: Dialect,
        states: &[(&str, Position)],
        verdict: &mut Verdict,
    ) -> Result<usize, Mistake> {
        let rules = &self.problem.rules;
        let shown = Problem { dialect, ..self.problem.clone() };
        let pair = |left: &[u16], right: &[u16]| side_by_side(&shown.draw(left), &shown.draw(right));
        let is_start = |state: &[u16]| rules.canonical(state) == rules.canonical(&self.problem.start);
        let ((first_place, first), (last_place, last)) = (&states[0], &states[states.len() - 1]);
        if !is_start(first) {
            let cause = match is_start(last) {
                true => "the file is backwards: it ends with the puzzle, and must begin with it",
                false => "the first state is not the puzzle (the puzzle is on the left)",
            };
            return Err(self.mistake(first_place, cause.into(), pair(&self.problem.start, first)));
        }
        let (mut trail, mut moves) = (Trail::new(self), 0);
        for (number, ((_, before), (place, after))) in (1..).zip(states.iter().zip(&states[1..])) {
            let fail = |cause| self.mistake(place, format!("move {number}: {cause}"), pair(before, after));
            moves += steps::between(rules, before, after).map_err(fail)?;
            trail.visit(place, after);
        }
        trail.end(last_place, last, verdict).map(|()| moves)
    }

    fn follow_moves(&self, written: &[(&str, Written)], verdict: &mut Verdict) -> Result<usize, Mistake> {
        let (mut position, mut trail, mut moves) = (self.problem.start.clone(), Trail::new(self), 0);
        for (number, (place, step)) in (1..).zip(written) {
            let made = steps::make(&self.problem.rules, &mut position, step);
            moves += made.map_err(|cause| {
                self.mistake(place, format!("move {number}: {cause}"), self.problem.draw(&position))
            })?;
            trail.visit(place, &position);
        }
        verdict.moves = Some(moves);
        trail.end(written.last().map_or(self.source, |(place, _)| place), &position, verdict).map(|()| moves)
    }

    fn mistake(&self, place: &str, cause: String, drawing: String) -> Mistake {
        Mistake { line: text::line_number(self.source, place), cause, drawing }
    }
}

/// The states passed so far, to notice a return to one of them.
struct Trail<'a> {
    replay: &'a Replay<'a>,
    /// Each with the number of the move that reached it.
    seen: FxHashMap<Position, usize>,
    warning: Option<String>,
}

impl<'a> Trail<'a> {
    fn new(replay: &'a Replay<'a>) -> Self {
        let Problem { rules, start, .. } = replay.problem;
        Trail { replay, seen: FxHashMap::from_iter([(rules.canonical(start), 0)]), warning: None }
    }

    fn visit(&mut self, place: &str, position: &[u16]) {
        let number = self.seen.len();
        if self.warning.is_none()
            && let Some(earlier) = self.seen.insert(self.replay.problem.rules.canonical(position), number)
        {
            let line = text::line_number(self.replay.source, place);
            self.warning = Some(format!(
                "line {line}: move {number} returns to an earlier state, the one after {}",
                counted(earlier, "move")
            ));
        }
    }

    fn end(self, place: &str, last: &[u16], verdict: &mut Verdict) -> Result<(), Mistake> {
        verdict.warnings.extend(self.warning);
        match self.replay.problem {
            problem if problem.rules.is_goal(last) => Ok(()),
            problem => {
                Err(self.replay.mistake(place, "the last state is not a goal".into(), problem.draw(last)))
            }
        }
    }
}
