//! Testing somebody's move generator on every state, against the plain rules.

use crate::family::{IllegalStep, MoveKind, Problem};
use crate::rules::Move;
use crate::text::lines::lines;
use crate::text::side_by_side;

/// With more kinds of missing move than this, naming them would say nothing.
const MOST_KINDS_NAMED: usize = 4;

/// How often a kind of move was legal, and how often it was left out.
struct Tally {
    kind: MoveKind,
    legal: u64,
    missing: u64,
}

/// A legal move, and whether the program gave it.
struct Expected {
    step: Move,
    board: String,
    is_given: bool,
}

/// A wrong move. The simplest is the one from the board with the fewest legal moves.
pub struct Example {
    legal_moves: usize,
    pub board: String,
    pub successor: String,
    pub cause: String,
    pub drawing: String,
}

#[derive(Default)]
pub struct SuccessorAudit {
    /// Some states were not tested, so a fault that was not found may still be there.
    pub was_cut_short: bool,
    pub boards: u64,
    pub wrong_boards: u64,
    pub missing: u64,
    pub illegal: u64,
    pub simplest_missing: Option<Example>,
    pub simplest_illegal: Option<Example>,
    tallies: Vec<Tally>,
    kinds_of_fault: Vec<String>,
}

impl SuccessorAudit {
    /// `answer` is the program's successors of the position, inline, between spaces.
    pub fn add(&mut self, problem: &Problem, position: &[u16], answer: &str) {
        let family = &*problem.family;
        let faults_before = self.missing + self.illegal;
        let mut expected = Vec::new();
        for step in family.moves(position) {
            let board = problem.inline(&family.after(position, step));
            expected.push(Expected {
                step,
                board,
                is_given: false,
            });
        }
        let legal_moves = expected.len();
        let keep_if_simpler = |simplest: &mut Option<Example>, successor: &str, cause: String| {
            if simplest
                .as_ref()
                .is_some_and(|simplest| simplest.legal_moves <= legal_moves)
            {
                return;
            }
            let board = problem.inline(position);
            let drawing = side_by_side(&board.replace('/', "\n"), &successor.replace('/', "\n"));
            *simplest = Some(Example {
                legal_moves,
                board,
                successor: successor.into(),
                cause,
                drawing,
            });
        };
        for given in answer.split_whitespace() {
            match find_among(problem, position, given, &expected) {
                Ok(index) => expected[index].is_given = true,
                Err(IllegalStep { cause, kind }) => {
                    self.illegal += 1;
                    // Two kinds are enough to know that there is no one kind.
                    if self.kinds_of_fault.len() < 2 && !self.kinds_of_fault.contains(&kind) {
                        self.kinds_of_fault.push(kind);
                    }
                    keep_if_simpler(&mut self.simplest_illegal, given, cause);
                }
            }
        }
        for Expected {
            step,
            board,
            is_given,
        } in expected
        {
            let tally = self.tally_of(family.kind_of_move(position, step));
            tally.legal += 1;
            if !is_given {
                tally.missing += 1;
                self.missing += 1;
                let (sentence, _) = family.sentence(position, &[step]);
                keep_if_simpler(&mut self.simplest_missing, &board, sentence);
            }
        }
        self.boards += 1;
        if self.missing + self.illegal > faults_before {
            self.wrong_boards += 1;
        }
    }

    fn tally_of(&mut self, kind: MoveKind) -> &mut Tally {
        let known = self.tallies.iter().position(|tally| tally.kind == kind);
        let index = known.unwrap_or(self.tallies.len());
        if known.is_none() {
            self.tallies.push(Tally {
                kind,
                legal: 0,
                missing: 0,
            });
        }
        &mut self.tallies[index]
    }

    /// What the missing moves share, if they are of only a few kinds.
    pub fn missing_in_words(&self) -> Option<String> {
        let mut sentences = Vec::new();
        for tally in self.tallies.iter().filter(|tally| tally.missing > 0) {
            let verb = if tally.missing == tally.legal {
                "never moves"
            } else {
                "does not always move"
            };
            let piece = &tally.kind.piece;
            sentences.push(match tally.kind.way {
                Some(way) => format!("{piece} {verb} {way}"),
                None => format!("{piece} {verb}"),
            });
        }
        if sentences.is_empty() || sentences.len() > MOST_KINDS_NAMED {
            return None;
        }
        Some(sentences.join("; "))
    }

    /// What the illegal moves share, if they are all of one kind.
    pub fn illegal_in_words(&self) -> Option<String> {
        match &self.kinds_of_fault[..] {
            [only] => Some(only.clone()),
            _ => None,
        }
    }
}

/// Which of the legal successors a board is, however it names its pieces, or else what is wrong with it.
fn find_among(
    problem: &Problem,
    position: &[u16],
    board: &str,
    expected: &[Expected],
) -> Result<usize, IllegalStep> {
    if let Some(index) = expected.iter().position(|legal| legal.board == board) {
        return Ok(index);
    }
    let family = &*problem.family;
    let states = family
        .read_states(problem.dialect, &lines(board), position)
        .map_err(|fault| fault.into_cause())?;
    let [(_, next)] = &states[..] else {
        return Err(String::from("this is not one board").into());
    };
    if next == position {
        return Err(String::from("nothing moved").into());
    }
    family.judge_step(position, next)?;
    let index = expected
        .iter()
        .position(|legal| family.after(position, legal.step) == *next);
    index.ok_or_else(|| String::from("this is no legal move").into())
}
