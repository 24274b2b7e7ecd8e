//! Reading somebody's solution as a stream: states, moves, or the claim that there is none.

use super::chunk::Chunk;
use super::heading::{Body, find_body};
use super::moves::Moves;
use super::moves::asides::{self, Words};
use super::replay::Replay;
use super::review::{Claim, MAX_SOLUTION_BYTES, Mistake, MistakeKind, Review, wrong_cost};
use super::states::{KeptStates, StateList};
use super::strict_format::Layout;
use crate::family::{Problem, Subjects};
use crate::search::Limits;
use crate::text::lines::{self, Line};
use crate::text::{self, LineBlocks, NO_SOLUTION};
use anyhow::Result;
use serde::Deserialize;

pub const EMPTY: &str = "the file is empty: it holds no states and no moves";
const COST_LABEL: &str = "Cost of the solution:";
/// Text is parsed once there is this much of it.
const CHUNK_BYTES: usize = 48 << 10;
/// This much is judged even when the time is up: it takes a moment, and holds most solutions.
const ALWAYS_JUDGED_BYTES: usize = 4 * CHUNK_BYTES;

pub fn follow(
    problem: &Problem,
    mut blocks: LineBlocks,
    kept_states: KeptStates,
    limits: Limits,
) -> Result<Review> {
    let subjects = problem.family.subjects();
    let mut reader = Reader {
        problem,
        subjects: &subjects,
        kept_states,
        solution: Solution::Unknown,
        mistake: None,
        warnings: Vec::new(),
        stated_cost: None,
        doubtful_title: None,
    };
    let mut layout = Layout::of(problem);
    let mut text = String::new();
    let mut first_line = 1;
    let mut bytes = 0;
    let mut is_last = false;
    while !is_last && !reader.is_settled() {
        let block = blocks.next_block()?.unwrap_or_default();
        if bytes > ALWAYS_JUDGED_BYTES {
            limits.tick(reader.steps() as u64, "moves checked")?;
        }
        bytes += block.len();
        is_last = block.is_empty();
        text::check_size(bytes, MAX_SOLUTION_BYTES)?;
        match text::tidy(&block) {
            Ok(block) => {
                layout.read(&block);
                text += &block;
            }
            Err(fault) => {
                let line = first_line + text.matches('\n').count() + fault.line - 1;
                reader.mistake = Some(Mistake::new(MistakeKind::Unreadable, line, fault.cause));
            }
        }
        if (is_last || text.len() >= CHUNK_BYTES) && !reader.is_settled() {
            let chunk = Chunk {
                text: &text,
                first_line,
                is_last,
            };
            let used = reader.read(chunk);
            first_line = chunk.line_of(&text[used..]);
            text.drain(..used);
        }
    }
    Ok(reader.into_review(layout))
}

enum Solution<'a> {
    /// Nothing but comments has come so far.
    Unknown,
    NoneExists,
    States(Box<StateList<'a>>),
    /// With the number of the last line so far.
    Moves(Moves<'a>, usize),
}

struct Reader<'a> {
    problem: &'a Problem,
    subjects: &'a Subjects,
    kept_states: KeptStates,
    solution: Solution<'a>,
    /// One that keeps the file from being followed at all.
    mistake: Option<Mistake>,
    warnings: Vec<String>,
    /// With the number of its line.
    stated_cost: Option<(usize, String)>,
    /// A title that may be a move in some other form. Moves that then fail cannot be called invalid.
    doubtful_title: Option<Mistake>,
}

/// What matters here of a row of `hrd solve`.
#[derive(Deserialize)]
struct JsonRow<'t> {
    status: Option<&'t str>,
    #[serde(borrow)]
    path: Option<&'t serde_json::value::RawValue>,
}

impl Reader<'_> {
    fn is_settled(&self) -> bool {
        self.mistake.is_some()
            || match &self.solution {
                Solution::Unknown | Solution::NoneExists => false,
                Solution::States(states) => states.is_settled(),
                Solution::Moves(moves, _) => moves.is_settled(),
            }
    }

    fn steps(&self) -> usize {
        match &self.solution {
            Solution::Unknown | Solution::NoneExists => 0,
            Solution::States(states) => states.steps(),
            Solution::Moves(moves, _) => moves.steps(),
        }
    }

    /// Returns how many bytes it has dealt with.
    fn read(&mut self, chunk: Chunk) -> usize {
        let mut rest = chunk.text;
        if matches!(self.solution, Solution::Unknown) {
            rest = self.read_heading(chunk);
        }
        let mut lines = match self.solution {
            // The parser of moves finds the comments itself.
            Solution::Moves(..) => lines::all_lines(rest),
            _ => self.problem.family.solution_lines(rest),
        };
        lines.retain(|line| !self.take_cost(chunk, line));
        let Some(last) = lines.last() else {
            return chunk.text.len();
        };
        match &mut self.solution {
            Solution::States(states) => return states.follow(chunk, &lines),
            Solution::Moves(moves, last_line) => {
                let texts = lines.iter().map(|line| line.text);
                moves.follow_lines(texts, &|text| chunk.line_of(text));
                *last_line = chunk.line_of(last.text);
            }
            Solution::Unknown | Solution::NoneExists => {
                let cause = format!("the file says `{NO_SOLUTION}`, and then goes on");
                let line = chunk.line_of(lines[0].text);
                self.mistake = Some(Mistake::new(MistakeKind::Unreadable, line, cause));
            }
        }
        chunk.text.len()
    }

    /// Notes the cost that a line states, and says whether it does.
    fn take_cost(&mut self, chunk: Chunk, line: &Line) -> bool {
        let Some((label, cost)) = line.text.split_at_checked(COST_LABEL.len()) else {
            return false;
        };
        let is_cost = label.eq_ignore_ascii_case(COST_LABEL);
        if is_cost && self.stated_cost.is_none() {
            self.stated_cost = Some((chunk.line_of(line.text), cost.trim().into()));
        }
        is_cost
    }

    /// Passes over any title, with a warning, and learns what the file holds. Returns the text that is left.
    fn read_heading<'t>(&mut self, chunk: Chunk<'t>) -> &'t str {
        let mut lines = self.problem.family.solution_lines(chunk.text);
        lines.retain(|line| !self.take_cost(chunk, line));
        if lines.is_empty() {
            return "";
        }
        let (body, index) = match find_body(self.problem, self.subjects, &lines) {
            Ok(found) => found,
            Err(index) => {
                let line = lines[index].text;
                self.mistake = Some(Mistake::unreadable(chunk.line_of(line), line));
                return "";
            }
        };
        for title in &lines[..index] {
            if asides::kind_of_words(title.text, self.subjects) == Words::Doubtful
                && !asides::is_total(title.text, self.subjects)
            {
                self.doubtful_title
                    .get_or_insert(Mistake::unreadable(chunk.line_of(title.text), title.text));
            }
            self.warnings.push(format!(
                "line {}: '{:.40}' is taken for a title, and skipped",
                chunk.line_of(title.text),
                title.text
            ));
        }
        let first = lines[index].text;
        let from_first = &chunk.text[text::offset(chunk.text, first)..];
        let after_first = &from_first[first.len()..];
        match body {
            Body::NoSolution => {
                self.solution = Solution::NoneExists;
                after_first
            }
            Body::JsonRow => {
                self.read_json_row(first, chunk.line_of(first));
                after_first
            }
            Body::Moves => {
                self.solution = Solution::Moves(Moves::new(self.problem, self.subjects), 1);
                from_first
            }
            Body::States => {
                let Problem {
                    family,
                    start,
                    dialect,
                    ..
                } = self.problem;
                let dialect = family.dialect_of_states(*dialect, &lines[index..], start);
                let states = StateList::new(self.problem, self.subjects, dialect, self.kept_states);
                self.solution = Solution::States(Box::new(states));
                from_first
            }
        }
    }

    fn read_json_row(&mut self, text: &str, line: usize) {
        match serde_json::from_str(text) {
            Ok(JsonRow {
                path: Some(path), ..
            }) => {
                let mut moves = Moves::new(self.problem, self.subjects);
                moves.follow_lines([path.get()], &|_| line);
                self.solution = Solution::Moves(moves, line);
            }
            Ok(JsonRow {
                status: Some("unsolvable"),
                ..
            }) => self.solution = Solution::NoneExists,
            Ok(_) | Err(_) => {
                let cause = "it is no row of JSON with a list of moves in `path`";
                self.mistake = Some(Mistake::new(MistakeKind::Unreadable, line, cause));
            }
        }
    }

    fn into_review(self, layout: Layout) -> Review {
        let mut review = match self.solution {
            Solution::Unknown => {
                let mut replay = Replay::new(self.problem);
                if !replay.is_at_goal() {
                    replay.mistake = Some(Mistake::new(MistakeKind::NotAGoal, 1, EMPTY));
                }
                let mut review = replay.into_review(Claim::Nothing);
                review.moves = review.mistake.is_none().then_some(0);
                review
            }
            Solution::NoneExists => Review {
                claim: Claim::NoSolution,
                ..Review::default()
            },
            Solution::States(states) => states.into_review(),
            Solution::Moves(moves, last_line) => moves.into_review(last_line),
        };
        review.warnings.splice(0..0, self.warnings);
        let has_failed_moves = review.claim == Claim::Moves && review.mistake.is_some();
        if has_failed_moves && self.doubtful_title.is_some() {
            review.mistake = self.doubtful_title;
            review.moves = None;
        }
        if self.mistake.is_some() {
            review.mistake = self.mistake;
            review.moves = None;
        }
        if matches!(review.claim, Claim::States(_)) && review.moves.is_some() {
            review.layout_mistake = layout.mistake;
        }
        if let (None, Some(moves), Some((line, stated))) =
            (&review.mistake, review.moves, &self.stated_cost)
        {
            review.warnings.extend(wrong_cost(*line, stated, moves));
        }
        review
    }
}
