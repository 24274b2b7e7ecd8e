//! Following a solution from the start, a state or a move at a time.

use super::review::{Claim, Mistake, MistakeKind, Review};
use crate::family::{BadMove, Problem, WrittenMove};
use crate::rules::Position;
use crate::text::{Dialect, counted, side_by_side};
use rustc_hash::FxHashMap;
use std::hash::{BuildHasher, RandomState};

/// A return to an earlier state is noticed among this many.
const REMEMBERED_STATES: usize = 100_000;
const OPENING_STATES: usize = 1000;

/// Finds the number of the line that is being read. It is slow, and called only when there is a fault.
pub type LineNumber<'a> = &'a dyn Fn() -> usize;

#[derive(Clone)]
pub struct Replay<'a> {
    problem: &'a Problem,
    /// The dialect to draw in.
    pub dialect: Dialect,
    pub position: Position,
    /// The states read or the moves made so far, and what the moves cost.
    pub steps: usize,
    pub cost: usize,
    pub mistake: Option<Mistake>,
    warning: Option<String>,
    /// The first positions, each with the cost of reaching it.
    opening: Vec<(usize, Position)>,
    /// The hash of each state passed, with the number of the move that reached it.
    passed: FxHashMap<u64, usize>,
    hasher: RandomState,
}

impl<'a> Replay<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut replay = Replay {
            problem,
            dialect: problem.dialect,
            position: problem.start.clone(),
            steps: 0,
            cost: 0,
            mistake: None,
            warning: None,
            opening: Vec::new(),
            passed: FxHashMap::default(),
            hasher: RandomState::new(),
        };
        replay.pass(0, &|| 0);
        replay
    }

    pub fn is_at_start(&self) -> bool {
        self.problem.family.canonical(&self.position)
            == self.problem.family.canonical(&self.problem.start)
    }

    /// After a mistake, states are only counted.
    pub fn follow_state(&mut self, state: Position, line: LineNumber) {
        let before = std::mem::replace(&mut self.position, state);
        let number = self.steps;
        self.steps += 1;
        if self.mistake.is_some() || (number == 0 && self.is_at_start()) {
            return;
        }
        let (kind, cause) = if number == 0 {
            (
                MistakeKind::WrongStart,
                "the first state is not the puzzle (the puzzle is on the left)".into(),
            )
        } else if before == self.position {
            (
                MistakeKind::IllegalMove,
                format!("move {number}: nothing moved"),
            )
        } else {
            match self.problem.family.judge_step(&before, &self.position) {
                Ok(cost) => {
                    self.cost += cost;
                    self.pass(number, line);
                    return;
                }
                Err(illegal) => (
                    MistakeKind::IllegalMove,
                    format!("move {number}: {}", illegal.cause),
                ),
            }
        };
        let drawing = side_by_side(&self.draw(&before), &self.draw(&self.position));
        self.mistake = Some(Mistake::new(kind, line(), cause).with_drawing(drawing));
    }

    pub fn is_at_goal(&self) -> bool {
        self.problem.family.is_goal(&self.position)
    }

    /// A bad move changes nothing.
    pub fn follow_move(&mut self, written: &WrittenMove, line: LineNumber) -> Result<(), BadMove> {
        self.cost += self.problem.family.make_move(written, &mut self.position)?;
        self.steps += 1;
        self.pass(self.steps, line);
        Ok(())
    }

    /// Ends the replay at the next move.
    pub fn refuse_move(&mut self, cause: &str, line: usize) {
        let cause = format!("move {}: {cause}", self.steps + 1);
        self.fail(MistakeKind::IllegalMove, line, cause);
    }

    /// Nothing follows this line, so it must be at a goal.
    pub fn finish(&mut self, line: usize) {
        if self.mistake.is_none() && !self.is_at_goal() {
            self.fail(
                MistakeKind::NotAGoal,
                line,
                "the last state is not a goal".into(),
            );
        }
    }

    pub fn into_review(self, claim: Claim) -> Review {
        let is_legal = self
            .mistake
            .as_ref()
            .is_none_or(|mistake| mistake.kind == MistakeKind::NotAGoal);
        let mut review = Review {
            claim,
            mistake: self.mistake,
            opening: self.opening,
            ..Review::default()
        };
        if is_legal {
            review.moves = Some(self.cost);
            review.warnings.extend(self.warning);
        }
        review
    }

    fn fail(&mut self, kind: MistakeKind, line: usize, cause: String) {
        let drawing = self.draw(&self.position);
        self.mistake = Some(Mistake::new(kind, line, cause).with_drawing(drawing));
    }

    fn draw(&self, position: &[u16]) -> String {
        self.problem.family.draw(self.dialect, position)
    }

    fn pass(&mut self, number: usize, line: LineNumber) {
        if number < OPENING_STATES {
            self.opening.push((self.cost, self.position.clone()));
        }
        if self.warning.is_some() || number > REMEMBERED_STATES {
            return;
        }
        let hash = self
            .hasher
            .hash_one(self.problem.family.canonical(&self.position));
        if let Some(earlier) = self.passed.insert(hash, number) {
            let earlier = counted(earlier, "move");
            self.warning = Some(format!(
                "line {}: move {number} returns to an earlier state, the one after {earlier}",
                line()
            ));
        }
    }
}
