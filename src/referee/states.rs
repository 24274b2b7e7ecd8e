//! Following a list of states, a chunk of the file at a time.

use super::chunk::Chunk;
use super::moves::asides;
use super::replay::Replay;
use super::review::{Claim, Mistake, MistakeKind, Review};
use crate::family::{Problem, States, Subjects};
use crate::rules::Position;
use crate::text::lines::Line;
use crate::text::{self, Dialect, Fault, Reading};

/// No state takes more lines than this.
const TALLEST_STATE: usize = 128;
/// So much of a line shows whether it is a row.
const CHARACTERS_COMPARED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum KeptStates {
    None,
    All,
}

pub struct StateList<'a> {
    problem: &'a Problem,
    subjects: &'a Subjects,
    replay: Replay<'a>,
    /// How many lines the first state took.
    state_lines: Option<usize>,
    last_line: usize,
    /// One that ends the reading. After a mistake of the replay's, states are still read and counted.
    mistake: Option<Mistake>,
    broken_state: Option<String>,
    /// Every state, if they are wanted.
    kept: Option<Vec<Position>>,
}

/// Whether a line is written in the marks of the puzzle's boards, but for one slip.
pub fn could_be_row(problem: &Problem, line: &str) -> bool {
    let model = problem.draw(&problem.start);
    let is_of_a_board = |c: char| model.contains(c) || problem.dialect.has_symbol(c);
    let characters = line.chars().take(CHARACTERS_COMPARED);
    let marks: Vec<char> = characters
        .filter(|&c| !" \t,;/[](){}'\"".contains(c))
        .collect();
    let slips = marks.iter().filter(|&&c| !is_of_a_board(c)).count();
    let has_its_bar = problem.dialect != Dialect::Hanoi || line.starts_with('|');
    has_its_bar && (slips == 0 || (slips == 1 && marks.len() > 1))
}

impl<'a> StateList<'a> {
    pub fn new(
        problem: &'a Problem,
        subjects: &'a Subjects,
        dialect: Dialect,
        kept_states: KeptStates,
    ) -> Self {
        let mut replay = Replay::new(problem);
        replay.dialect = dialect;
        StateList {
            problem,
            subjects,
            replay,
            state_lines: None,
            last_line: 1,
            mistake: None,
            broken_state: None,
            kept: (kept_states == KeptStates::All).then(Vec::new),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.mistake.is_some()
    }

    pub fn steps(&self) -> usize {
        self.replay.steps
    }

    /// Returns how many bytes of the chunk it has dealt with. The rest begins a state that the next chunk ends.
    pub fn follow(&mut self, chunk: Chunk, mut lines: &[Line]) -> usize {
        while let [before @ .., last] = lines
            && chunk.is_last
            && self.is_total(last)
        {
            lines = before;
        }
        match self.whole_states(lines, chunk.is_last) {
            Ok((states, taken)) => {
                self.follow_states(chunk, states);
                let rest = lines.get(taken);
                rest.map_or(chunk.text.len(), |line| text::offset(chunk.text, line.text))
            }
            Err(fault) => {
                self.stop_at(fault, chunk, lines);
                chunk.text.len()
            }
        }
    }

    /// A count alone stands apart from the last state, and has a mark fewer than a row at least.
    fn is_total(&self, line: &Line) -> bool {
        let model = self.problem.draw(&self.problem.start);
        let is_shorter_than_rows = model.lines().any(|row| row.len() > line.text.len());
        let is_count =
            line.blanks_before > 0 && line.text.parse::<u32>().is_ok() && is_shorter_than_rows;
        is_count || asides::is_total(line.text, self.subjects)
    }

    fn read<'t>(&self, lines: &[Line<'t>]) -> Reading<'t, (States<'t>, usize)> {
        let family = &self.problem.family;
        let states = family.read_states(self.replay.dialect, lines, &self.replay.position)?;
        Ok((states, lines.len()))
    }

    /// The states that these lines hold whole, and how many lines they take.
    fn whole_states<'t>(
        &mut self,
        lines: &[Line<'t>],
        is_last: bool,
    ) -> Reading<'t, (States<'t>, usize)> {
        if is_last {
            return self.read(lines);
        }
        if self.state_lines.is_none() {
            let holds_a_state = |&count: &usize| {
                self.read(&lines[..count])
                    .is_ok_and(|(states, _)| !states.is_empty())
            };
            self.state_lines = (1..=lines.len().min(TALLEST_STATE)).find(holds_a_state);
        }
        // States are nearly always laid out alike. If not, try each place where the last one could end.
        let whole = lines.len() - lines.len() % self.state_lines.unwrap_or(1);
        self.read(&lines[..whole])
            .or_else(|fault| self.most_states(lines).ok_or(fault))
    }

    /// The same, if no more than one state's lines at the end have to be left.
    fn most_states<'t>(&self, lines: &[Line<'t>]) -> Option<(States<'t>, usize)> {
        let mut counts = (0..=lines.len()).rev().take(TALLEST_STATE);
        counts.find_map(|count| self.read(&lines[..count]).ok())
    }

    fn follow_states(&mut self, chunk: Chunk, states: States) {
        if let Some((place, _)) = states.last() {
            self.last_line = chunk.line_of(place);
        }
        for (place, state) in states {
            if let Some(kept) = &mut self.kept {
                kept.push(state.clone());
            }
            self.replay.follow_state(state, &|| chunk.line_of(place));
        }
    }

    /// Follows the states before a fault. The next one is broken if all its lines are rows, and else cannot be read.
    fn stop_at(&mut self, fault: Fault, chunk: Chunk, lines: &[Line]) {
        let fault = fault.locate(chunk.text);
        let fault_line = chunk.first_line + fault.line - 1;
        let index = lines.partition_point(|line| chunk.line_of(line.text) < fault_line);
        let (states, taken) = self
            .most_states(&lines[..index])
            .unwrap_or((Vec::new(), index));
        self.follow_states(chunk, states);

        let model = self.problem.draw(&self.problem.start);
        let height = model.lines().count();
        let end = lines.len().min((taken + height).max(index + 1));
        let rows = &lines[taken..end];
        if let Some(line) = lines[taken..]
            .iter()
            .find(|line| !could_be_row(self.problem, line.text))
        {
            let unreadable = Mistake::unreadable(chunk.line_of(line.text), line.text);
            self.mistake = self.replay.mistake.take().or(Some(unreadable));
            return;
        }
        let drawing = |pointer: &str| {
            String::from_iter(rows.iter().map(|row| {
                let is_at_fault = chunk.line_of(row.text) == fault_line;
                format!(
                    "{:.100}{}\n",
                    row.text,
                    if is_at_fault { pointer } else { "" }
                )
            }))
        };
        let widths = |board: &str| Vec::from_iter(board.lines().map(|row| row.chars().count()));
        let has_own_marks = |board: &str| {
            board
                .chars()
                .all(|c| model.contains(c) || self.problem.dialect.has_symbol(c))
        };
        let state = drawing("");
        if widths(&state) == widths(&model) && has_own_marks(&state) {
            self.broken_state = Some(state);
        }
        // Until one state has been read, a strange one may be in a form that we do not know.
        let kind = if self.replay.steps > 0 || self.broken_state.is_some() {
            MistakeKind::BrokenState
        } else {
            MistakeKind::Unreadable
        };
        let mistake = Mistake::new(kind, fault_line, fault.cause);
        self.mistake = Some(mistake.with_drawing(drawing("  <-")));
    }

    pub fn into_review(mut self) -> Review {
        let claim = Claim::States(self.replay.dialect);
        let steps = self.replay.steps;
        if steps == 0 && self.mistake.is_none() {
            self.mistake = Some(Mistake::new(
                MistakeKind::Unreadable,
                1,
                "there is no state here",
            ));
        }
        let is_backwards = self.replay.is_at_start();
        self.replay.finish(self.last_line);
        let mut review = self.replay.into_review(claim);
        review.states = self.kept.unwrap_or_default();
        review.broken_state = self.broken_state;
        if self.mistake.is_some() {
            review.mistake = self.mistake;
            review.moves = None;
        } else if let Some(mistake) = &mut review.mistake {
            review.moves = Some(steps - 1);
            if is_backwards && mistake.kind == MistakeKind::WrongStart {
                mistake.cause =
                    "the file is backwards: it ends with the puzzle, and must begin with it".into();
            }
        }
        review
    }
}
