//! Reading somebody's solution as a stream: states, moves, or the claim that there is none.

use super::replay::Replay;
use super::review::{Claim, MAX_SOLUTION_BYTES, Mistake, MistakeKind, Review};
use super::strict_format::Layout;
use crate::family::{Mover, Problem, States, TOTAL_LABEL};
use crate::search::Limits;
use crate::text::lines::Line;
use crate::text::{self, Dialect, LineBlocks, NO_SOLUTION, Reading, Scanner, TITLE_LINES, counted};
use anyhow::Result;

pub const EMPTY: &str = "the file is empty: it holds no states and no moves";
const COST_LABEL: &str = "Cost of the solution:";
/// Text is parsed once there is this much of it.
const CHUNK_BYTES: usize = 48 << 10;
/// This much is judged even when the time is up: it takes a moment, and holds most solutions.
const ALWAYS_JUDGED_BYTES: usize = 4 * CHUNK_BYTES;
/// A word this short may be a mistyped move.
const LONGEST_MOVE_WORD: usize = 5;
/// No state takes more lines than this.
const TALLEST_STATE: usize = 128;

pub fn follow(problem: &Problem, mut blocks: LineBlocks, limits: Limits) -> Result<Review> {
    let mut reader = Reader {
        problem,
        replay: Replay::new(problem, Mover::Blank),
        other_reading: None,
        review: Review::default(),
        first_line: 1,
        last_line: 1,
        state_lines: None,
        stated_cost: None,
    };
    let mut layout = Layout::of(problem);
    let mut chunk = String::new();
    let mut bytes = 0;
    let mut is_last = false;
    while !is_last && !reader.is_settled() {
        let block = blocks.next_block()?.unwrap_or_default();
        if bytes > ALWAYS_JUDGED_BYTES {
            limits.tick(reader.replay.steps as u64, "moves checked")?;
        }
        bytes += block.len();
        is_last = block.is_empty();
        text::check_size(bytes, MAX_SOLUTION_BYTES)?;
        match text::tidy(&block) {
            Ok(block) => {
                layout.read(&block);
                chunk += &block;
            }
            Err(fault) => {
                let line = reader.line_of(&chunk, &chunk[chunk.len()..]) + fault.line - 1;
                reader.review.mistake =
                    Some(Mistake::new(MistakeKind::Unreadable, line, fault.cause));
            }
        }
        if (is_last || chunk.len() >= CHUNK_BYTES) && !reader.is_settled() {
            let used = reader.read(&chunk, is_last);
            reader.first_line = reader.line_of(&chunk, &chunk[used..]);
            chunk.drain(..used);
        }
    }
    Ok(reader.into_review(layout))
}

struct Reader<'a> {
    problem: &'a Problem,
    replay: Replay<'a>,
    /// Of moves whose directions may be the tile's, not the blank's.
    other_reading: Option<Replay<'a>>,
    /// Its mistake is one that ends the reading.
    review: Review,
    /// The numbers of the chunk's first line, and of the line of the last state or move.
    first_line: usize,
    last_line: usize,
    /// How many lines the first state took.
    state_lines: Option<usize>,
    stated_cost: Option<(usize, String)>,
}

impl Reader<'_> {
    fn is_settled(&self) -> bool {
        self.review.mistake.is_some()
            || (self.review.claim == Claim::Moves
                && self.replay.mistake.is_some()
                && self
                    .other_reading
                    .as_ref()
                    .is_none_or(|other| other.mistake.is_some()))
    }

    fn line_of(&self, chunk: &str, place: &str) -> usize {
        self.first_line + text::line_number(chunk, place) - 1
    }

    /// Returns how many bytes it has dealt with. The rest begins a state that the next chunk ends.
    fn read(&mut self, chunk: &str, is_last: bool) -> usize {
        let mut lines = self.problem.family.solution_lines(chunk);
        lines.retain(|line| !self.is_cost_line(chunk, line) && !line.text.starts_with(TOTAL_LABEL));
        let mut lines = lines.as_slice();
        if self.review.claim == Claim::Nothing && !lines.is_empty() {
            lines = self.read_heading(chunk, lines);
        }
        let Some(last) = lines.last() else {
            return chunk.len();
        };
        match self.review.claim {
            Claim::States(dialect) => return self.read_states(dialect, chunk, lines, is_last),
            Claim::Moves => {
                let first_line = self.first_line;
                for replay in [&mut self.replay]
                    .into_iter()
                    .chain(&mut self.other_reading)
                {
                    for line in lines {
                        replay.follow_moves(line.text, &|| {
                            first_line + text::line_number(chunk, line.text) - 1
                        });
                    }
                }
                self.last_line = self.line_of(chunk, last.text);
            }
            Claim::Nothing | Claim::NoSolution => {
                let cause = format!("the file says `{NO_SOLUTION}`, and then goes on");
                self.review.mistake = Some(Mistake::new(
                    MistakeKind::Unreadable,
                    self.line_of(chunk, lines[0].text),
                    cause,
                ));
            }
        }
        chunk.len()
    }

    fn is_cost_line(&mut self, chunk: &str, line: &Line) -> bool {
        let mut text = Scanner(line.text);
        let is_cost = text.word(COST_LABEL).is_some();
        if is_cost && self.stated_cost.is_none() {
            self.stated_cost = Some((self.line_of(chunk, line.text), text.0.trim().into()));
        }
        is_cost
    }

    /// Passes over any title, with a warning, and learns what the file claims. Returns the lines that are left.
    fn read_heading<'t, 'l>(&mut self, chunk: &str, mut lines: &'l [Line<'t>]) -> &'l [Line<'t>] {
        let is_no_solution = |line: &Line| {
            line.text
                .trim_end_matches(['.', '!'])
                .eq_ignore_ascii_case(NO_SOLUTION)
        };
        for _ in 0..TITLE_LINES {
            let [title, _, ..] = lines else { break };
            if is_no_solution(title) || !self.is_title(title.text) {
                break;
            }
            let line = self.line_of(chunk, title.text);
            self.review.warnings.push(format!(
                "line {line}: '{:.40}' is taken for a title, and skipped",
                title.text
            ));
            lines = &lines[1..];
        }
        let Problem {
            family,
            start,
            dialect,
            ..
        } = self.problem;
        if is_no_solution(&lines[0]) {
            self.review.claim = Claim::NoSolution;
            return &lines[1..];
        }
        if family.is_list_of_moves(lines, start) {
            self.review.claim = Claim::Moves;
            self.other_reading = family
                .has_two_readings(lines[0].text)
                .then(|| Replay::new(self.problem, Mover::Tile));
        } else {
            self.replay.dialect = family.dialect_of_states(*dialect, lines, start);
            self.review.claim = Claim::States(self.replay.dialect);
        }
        lines
    }

    /// A line that could be a mistyped move or row is no title.
    fn is_title(&self, line: &str) -> bool {
        let width = |text: &str| text.chars().filter(|c| !c.is_whitespace()).count();
        let is_label = line.ends_with(':');
        let could_be_row = self
            .problem
            .draw(&self.problem.start)
            .lines()
            .any(|row| width(row) == width(line));
        let is_short_word = !line.contains(' ') && width(line) <= LONGEST_MOVE_WORD;
        let in_moves = line
            .chars()
            .filter(|c| "udlrnsew,>- ".contains(c.to_ascii_lowercase()) || c.is_ascii_digit());
        let mut text = Scanner(line);
        let mut position = self.problem.start.clone();
        let begins_with_move = text.skip_separators()
            && (text.0.starts_with(|c: char| c.is_ascii_digit())
                || (self
                    .problem
                    .family
                    .follow_move(&mut text, &mut position, Mover::Blank)
                    .is_some()
                    && !text.0.starts_with(char::is_alphabetic)));
        let is_three_quarters_moves = 4 * in_moves.count() >= 3 * line.len();
        let could_be_move = is_short_word || begins_with_move || is_three_quarters_moves;
        Dialect::Digits.is_title(line)
            && self.problem.dialect.is_title(line)
            && (is_label || !(could_be_row || could_be_move))
    }

    fn read_states(
        &mut self,
        dialect: Dialect,
        chunk: &str,
        lines: &[Line],
        is_last: bool,
    ) -> usize {
        let (states, rest) = match self.whole_states(dialect, lines, is_last) {
            Ok((states, taken)) => (states, lines.get(taken)),
            Err(fault) => {
                let fault = fault.locate(chunk);
                let drawing = board_round(
                    chunk,
                    fault.line - 1,
                    self.problem.draw(&self.problem.start).lines().count(),
                );
                self.review.mistake = Some(Mistake {
                    kind: MistakeKind::Unreadable,
                    line: self.first_line + fault.line - 1,
                    cause: fault.cause,
                    drawing,
                });
                return chunk.len();
            }
        };
        let first_line = self.first_line;
        self.last_line = states
            .last()
            .map_or(self.last_line, |(place, _)| self.line_of(chunk, place));
        for (place, state) in states {
            self.replay
                .follow_state(state, &|| first_line + text::line_number(chunk, place) - 1);
        }
        rest.map_or(chunk.len(), |line| text::offset(chunk, line.text))
    }

    /// The states that these lines hold whole, and how many lines they take.
    fn whole_states<'t>(
        &mut self,
        dialect: Dialect,
        lines: &[Line<'t>],
        is_last: bool,
    ) -> Reading<'t, (States<'t>, usize)> {
        let read = |count: usize| {
            Ok((
                self.problem
                    .family
                    .read_states(dialect, &lines[..count], &self.replay.position)?,
                count,
            ))
        };
        if is_last {
            return read(lines.len());
        }
        let holds_a_state =
            |&count: &usize| read(count).is_ok_and(|(states, _)| !states.is_empty());
        self.state_lines = self
            .state_lines
            .or_else(|| (1..=lines.len().min(TALLEST_STATE)).find(holds_a_state));
        // States are nearly always laid out alike. If not, try each place where the last one could end.
        read(lines.len() - lines.len() % self.state_lines.unwrap_or(1)).or_else(|fault| {
            (0..=lines.len())
                .rev()
                .take(TALLEST_STATE)
                .find_map(|count| read(count).ok())
                .ok_or(fault)
        })
    }

    fn into_review(self, layout: Layout) -> Review {
        let Reader {
            mut replay,
            mut review,
            ..
        } = self;
        if let Some(other) = self.other_reading {
            // If neither reading holds, the fault told is that of the one which gets further.
            let merit = |replay: &Replay| {
                (
                    replay.mistake.is_none(),
                    self.problem.family.is_goal(&replay.position),
                    replay.steps,
                )
            };
            if merit(&other) > merit(&replay) {
                replay = other;
            }
            review.mover = Some(replay.mover);
        }
        if review.mistake.is_some() {
            return review;
        }
        match review.claim {
            Claim::NoSolution => return review,
            Claim::Nothing if !self.problem.family.is_goal(&replay.position) => {
                replay.mistake = Some(Mistake::new(MistakeKind::Unreadable, 1, EMPTY));
            }
            Claim::States(_) if replay.steps == 0 => {
                replay.mistake = Some(Mistake::new(
                    MistakeKind::Unreadable,
                    1,
                    "there is no state here",
                ));
            }
            Claim::States(_) => {
                review.moves = Some(replay.steps - 1);
                review.layout_mistake = layout.mistake;
                if replay.is_at_start()
                    && let Some(mistake) = &mut replay.mistake
                    && mistake.kind == MistakeKind::WrongStart
                {
                    mistake.cause =
                        "the file is backwards: it ends with the puzzle, and must begin with it"
                            .into();
                }
            }
            Claim::Nothing | Claim::Moves => {
                review.moves = replay.mistake.is_none().then_some(replay.cost)
            }
        }
        if replay.mistake.is_none() {
            review.warnings.extend(replay.warning.take());
        }
        replay.check_goal(self.last_line);
        if replay.mistake.is_none() {
            review.moves = Some(replay.cost);
            if let Some((line, stated)) = self
                .stated_cost
                .filter(|(_, stated)| stated.parse() != Ok(replay.cost))
            {
                let moves = counted(replay.cost, "move");
                review.warnings.push(format!(
                    "line {line}: the cost is given as {stated:.20}, but the solution has {moves}"
                ));
            }
        }
        Review {
            mistake: replay.mistake,
            opening: replay.opening,
            ..review
        }
    }
}

/// The state that a line is part of, as it was written, with that line pointed out.
fn board_round(text: &str, index: usize, height: usize) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let Some((above, below)) = lines
        .split_at_checked(index)
        .filter(|(_, below)| !below.is_empty())
    else {
        return String::new();
    };
    let rows_above = above
        .iter()
        .rev()
        .take_while(|line| !line.is_empty())
        .count()
        % (height + 1);
    let rows = lines[index - rows_above..index].iter().chain(
        below
            .iter()
            .take(height)
            .take_while(|line| !line.is_empty()),
    );
    rows.enumerate()
        .map(|(row, line)| {
            format!(
                "{line:.100}{}\n",
                if row == rows_above { "  <-" } else { "" }
            )
        })
        .collect()
}
