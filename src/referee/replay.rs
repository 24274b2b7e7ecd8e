//! Following a solution from the start, a state or a move at a time.

use super::review::{Mistake, MistakeKind};
use crate::family::{Mover, Problem};
use crate::rules::Position;
use crate::text::{Dialect, Scanner, counted, side_by_side};
use rustc_hash::FxHashMap;
use std::hash::{BuildHasher, RandomState};

/// A return to an earlier state is noticed among this many.
const REMEMBERED_STATES: usize = 100_000;
const OPENING_STATES: usize = 1000;

/// Finds the number of the line that is being read. It is slow, and called only when there is a fault.
pub type LineNumber<'a> = &'a dyn Fn() -> usize;

pub struct Replay<'a> {
    problem: &'a Problem,
    /// The dialect to draw in.
    pub dialect: Dialect,
    pub mover: Mover,
    pub position: Position,
    /// The states or the moves read so far, and what the moves cost.
    pub steps: usize,
    pub cost: usize,
    pub mistake: Option<Mistake>,
    pub warning: Option<String>,
    /// The first positions, each with the cost of reaching it.
    pub opening: Vec<(usize, Position)>,
    /// The hash of each state passed, with the number of the move that reached it.
    passed: FxHashMap<u64, usize>,
    hasher: RandomState,
}

impl<'a> Replay<'a> {
    pub fn new(problem: &'a Problem, mover: Mover) -> Self {
        let mut replay = Replay {
            problem,
            dialect: problem.dialect,
            mover,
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

    /// Follows the moves on one line, up to a mistake.
    pub fn follow_moves(&mut self, text: &str, line: LineNumber) {
        let mut text = Scanner(text);
        let family = &self.problem.family;
        while self.mistake.is_none() && text.skip_separators() {
            self.steps += 1;
            match family.follow_move(&mut text, &mut self.position, self.mover) {
                Some(Ok(cost)) => {
                    self.cost += cost;
                    self.pass(self.steps, line);
                }
                Some(Err(cause)) => self.fail(
                    MistakeKind::IllegalMove,
                    line(),
                    format!("move {}: {cause}", self.steps),
                ),
                None => {
                    self.mistake = Some(Mistake::new(
                        MistakeKind::Unreadable,
                        line(),
                        format!("this is not a move; {}", family.move_example()),
                    ))
                }
            }
        }
    }

    pub fn check_goal(&mut self, line: usize) {
        if self.mistake.is_none() && !self.problem.family.is_goal(&self.position) {
            self.fail(
                MistakeKind::NotAGoal,
                line,
                "the last state is not a goal".into(),
            );
        }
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
