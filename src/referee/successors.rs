//! Testing somebody's move generator on every state, against the plain rules.

use crate::family::Problem;
use crate::report::side_by_side;
use crate::rules::Move;
use crate::text::lines::lines;

/// A kind of move or of fault, and how often it occurs.
struct Tally {
    name: String,
    count: u64,
    /// Of a kind of move, how many were left out.
    missing: u64,
}

fn tally<'a>(tallies: &'a mut Vec<Tally>, name: &str) -> &'a mut Tally {
    let index = tallies
        .iter()
        .position(|tally| tally.name == name)
        .unwrap_or_else(|| {
            tallies.push(Tally {
                name: name.into(),
                count: 0,
                missing: 0,
            });
            tallies.len() - 1
        });
    tallies[index].count += 1;
    &mut tallies[index]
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
    pub boards: u64,
    pub wrong_boards: u64,
    pub missing: u64,
    pub illegal: u64,
    pub simplest_missing: Option<Example>,
    pub simplest_illegal: Option<Example>,
    kinds_of_move: Vec<Tally>,
    kinds_of_fault: Vec<Tally>,
}

impl SuccessorAudit {
    /// `answer` is the program's successors of the position, inline, between spaces.
    pub fn add(&mut self, problem: &Problem, position: &[u16], answer: &str) {
        let family = &*problem.family;
        let faults_before = self.missing + self.illegal;
        let mut legal: Vec<(Move, String, bool)> = family
            .moves(position)
            .into_iter()
            .map(|step| (step, problem.inline(&family.after(position, step)), false))
            .collect();
        let legal_moves = legal.len();
        let note = |simplest: &mut Option<Example>, successor: &str, cause: &str| {
            if simplest
                .as_ref()
                .is_none_or(|simplest| legal_moves < simplest.legal_moves)
            {
                let drawing = side_by_side(
                    &family.draw_start(problem.dialect, position),
                    &successor.replace('/', "\n"),
                );
                *simplest = Some(Example {
                    legal_moves,
                    board: problem.inline(position),
                    successor: successor.into(),
                    cause: cause.into(),
                    drawing,
                });
            }
        };
        for given in answer.split_whitespace() {
            match legal
                .iter()
                .position(|(_, board, _)| board == given)
                .map_or_else(|| find_among(problem, position, given, &legal), Ok)
            {
                Ok(index) => legal[index].2 = true,
                Err(cause) => {
                    self.illegal += 1;
                    tally(&mut self.kinds_of_fault, &without_place(&cause));
                    note(&mut self.simplest_illegal, given, &cause);
                }
            }
        }
        for (step, successor, is_given) in legal {
            tally(
                &mut self.kinds_of_move,
                &family.kind_of_move(position, step),
            )
            .missing += u64::from(!is_given);
            if !is_given {
                self.missing += 1;
                note(
                    &mut self.simplest_missing,
                    &successor,
                    &family.sentence(position, &[step]).0,
                );
            }
        }
        self.boards += 1;
        self.wrong_boards += u64::from(self.missing + self.illegal > faults_before);
    }

    /// What the missing moves share, if they are of only a few kinds.
    pub fn missing_in_words(&self) -> Option<String> {
        let in_words = |kind: &Tally| {
            kind.name.replacen(
                " moves",
                if kind.missing == kind.count {
                    " never moves"
                } else {
                    " does not always move"
                },
                1,
            )
        };
        let kinds: Vec<String> = self
            .kinds_of_move
            .iter()
            .filter(|kind| kind.missing > 0)
            .map(in_words)
            .collect();
        (1..=4).contains(&kinds.len()).then(|| kinds.join("; "))
    }

    /// What the illegal moves share, if they are all of one kind.
    pub fn illegal_in_words(&self) -> Option<String> {
        if let [only] = &self.kinds_of_fault[..] {
            Some(only.name.clone())
        } else {
            None
        }
    }
}

/// Which of the legal successors a board is, however it names its pieces, or else what is wrong with it.
fn find_among(
    problem: &Problem,
    position: &[u16],
    board: &str,
    legal: &[(Move, String, bool)],
) -> Result<usize, String> {
    let family = &*problem.family;
    let states = family
        .read_states(problem.dialect, &lines(board), position)
        .map_err(|fault| fault.into_cause())?;
    let [(_, next)] = &states[..] else {
        return Err("this is not one board".into());
    };
    if next == position {
        return Err("nothing moved".into());
    }
    family.judge_step(position, next)?;
    legal
        .iter()
        .position(|&(step, ..)| family.after(position, step) == *next)
        .ok_or("this is no legal move".into())
}

fn without_place(cause: &str) -> String {
    let Some((piece, rest)) = cause.split_once(" at row ") else {
        return cause.into();
    };
    format!("{piece} {}", rest.splitn(4, ' ').last().unwrap_or_default())
}
