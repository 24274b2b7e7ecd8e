//! The boards of an audit, and asking a program about them.

use super::oracle::{self, Answers, Question};
use crate::family::Problem;
use crate::rules::Position;
use crate::search::{Lease, Limit, Limits, parallel};
use crate::solver::{HeuristicName, Settings, Solvers, Space};
use crate::system::console::Sink;
use crate::system::program::CommandLine;
use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

/// Every state of some puzzles' kinds.
pub struct Boards<'a> {
    pub problems: &'a [Problem],
    pub spaces: Vec<Box<dyn Space + 'a>>,
}

/// One of the boards. They sort by their distance from the goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct BoardId {
    distance: u32,
    pub puzzle: u8,
    pub state: u32,
}

/// What a program said.
pub struct Asked {
    order: Vec<BoardId>,
    /// Those of each copy of the program. The copies take the boards in turn.
    answers: Vec<Answers>,
    _lease: Lease,
}

impl Boards<'_> {
    pub fn len(&self) -> usize {
        self.spaces.iter().map(|space| space.len()).sum()
    }

    pub fn get(&self, id: BoardId) -> (&Problem, Position) {
        let puzzle = usize::from(id.puzzle);
        (
            &self.problems[puzzle],
            self.spaces[puzzle].position(id.state as usize),
        )
    }

    /// Asks so many copies of the program, each about its share of the boards.
    pub fn ask(
        &self,
        command: &CommandLine,
        copies: usize,
        question: Question,
        order: Vec<BoardId>,
        limits: Limits,
    ) -> Result<Asked> {
        let order_bytes = order.len() * size_of::<BoardId>();
        let mut lease = limits.lease(order_bytes)?;
        let mut shares = vec![String::new(); copies];
        for (index, &id) in order.iter().enumerate() {
            limits.check()?;
            lease.resize(order_bytes + copies * shares[0].len(), &limits)?;
            shares[index % copies] += &self.inline(id);
            shares[index % copies].push('\n');
        }
        let answers = parallel::map(copies, copies, &|copy| {
            oracle::ask(command, shares[copy].clone(), question, limits)
        });
        let answers = answers.into_iter().collect::<Result<Vec<Answers>>>()?;
        let answer_bytes: usize = answers.iter().map(|answers| answers.lines.len()).sum();
        lease.resize(order_bytes + answer_bytes, &limits)?;
        Ok(Asked {
            order,
            answers,
            _lease: lease,
        })
    }

    pub fn inline(&self, id: BoardId) -> String {
        let (problem, position) = self.get(id);
        problem.inline(&position)
    }

    /// One board of each distance from the goal, nearest first, then another of each, and so on. So a program that
    /// is too slow to answer them all is still tested at every distance.
    pub fn spread_over_distances(&self, solvers: &Solvers, limits: Limits) -> Result<Vec<BoardId>> {
        let _lease = limits.lease(2 * self.len() * size_of::<(u32, BoardId)>())?;
        let exact = Settings::with_heuristic(HeuristicName::Exact);
        let mut boards = Vec::with_capacity(self.len());
        for (puzzle, space) in self.spaces.iter().enumerate() {
            let truth = solvers.get(&*self.problems[puzzle].family, &exact, limits)?;
            for state in 0..space.len() {
                limits.check()?;
                let distance = truth.estimate(&space.position(state)) as u32;
                boards.push(BoardId {
                    distance,
                    puzzle: puzzle as u8,
                    state: state as u32,
                });
            }
        }
        // Boards that are listed together are much alike.
        fastrand::Rng::with_seed(0).shuffle(&mut boards);
        let mut taken: FxHashMap<u32, u32> = FxHashMap::default();
        let mut turns: Vec<(u32, BoardId)> = Vec::with_capacity(boards.len());
        for id in boards {
            let turn = taken.entry(id.distance).or_default();
            turns.push((*turn, id));
            *turn += 1;
        }
        turns.sort_unstable();
        Ok(turns.into_iter().map(|(_, id)| id).collect())
    }
}

impl Asked {
    pub fn answers(&self) -> impl Iterator<Item = (BoardId, &str)> {
        self.answers.iter().enumerate().flat_map(|(copy, answers)| {
            let share = self
                .order
                .iter()
                .copied()
                .skip(copy)
                .step_by(self.answers.len());
            share.zip(answers.lines.lines())
        })
    }

    pub fn is_complete(&self) -> bool {
        self.answers.iter().all(|answers| answers.is_complete)
    }

    /// A program that ran out of time is refuted by any fault that was found, and otherwise undecided.
    pub fn check_decided(&self, has_fault: bool, sink: Sink) -> Result<()> {
        if self.is_complete() {
            return Ok(());
        }
        let progress = format!(
            "the program answered {} of {} boards",
            self.answers().count(),
            self.order.len()
        );
        if !has_fault {
            return Err(Limit::Time).context(format!(
                "{progress} with no fault, which proves nothing of the others"
            ));
        }
        sink.note(&format!("time limit reached: {progress}"));
        Ok(())
    }
}

#[test]
fn a_run_that_was_cut_short_is_refuted_by_a_fault_and_otherwise_undecided() {
    let id = |state| BoardId {
        distance: 0,
        puzzle: 0,
        state,
    };
    let answers = |lines: &str, is_complete| Answers {
        lines: lines.into(),
        is_complete,
        ..Answers::default()
    };
    let asked = Asked {
        order: (0..5).map(id).collect(),
        answers: vec![answers("a\n", false), answers("b\nd\n", true)],
        _lease: Limits::default().lease(0).unwrap(),
    };
    let answered: Vec<(u32, &str)> = asked
        .answers()
        .map(|(id, answer)| (id.state, answer))
        .collect();
    assert_eq!(answered, [(0, "a"), (1, "b"), (3, "d")]);
    assert!(asked.check_decided(true, Sink::default()).is_ok());
    let error = asked.check_decided(false, Sink::default()).unwrap_err();
    assert!(error.is::<Limit>() && error.to_string().contains("3 of 5"));
}
