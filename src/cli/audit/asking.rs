//! `hrd audit`: whose answers are tested, and putting the boards to them.

use crate::course::edition::{Edition, hard_board};
use crate::course::python::{Bridge, Samples};
use crate::family::Problem;
use crate::reader::Reader;
use crate::referee::audit::boards::{Asked, Boards};
use crate::referee::audit::oracle::{Question, Stopped};
use crate::search::{Limits, parallel};
use crate::solver::Solvers;
use crate::system::console;
use crate::system::program::CommandLine;
use crate::text::{Dialect, printable};
use anyhow::{Error, Result, anyhow};

pub enum Answerer {
    Command(CommandLine),
    /// With its edition, once that has been asked for the standard boards.
    Python(Bridge, Option<Edition>),
}

impl Answerer {
    /// The standard boards, as the answerer's edition of the course has them.
    pub fn standard_boards(&mut self, reader: &Reader, limits: Limits) -> Result<Vec<Problem>> {
        let mut problems = reader.puzzle_or_standard_boards(None)?;
        let Answerer::Python(bridge, edition) = self else {
            return Ok(problems);
        };
        match edition.insert(bridge.edition(limits).map_err(in_bridges_words)?) {
            Edition::Symbols => {}
            Edition::Digits => {
                console::note("the file is for the digits edition");
                for problem in &mut problems {
                    problem.dialect = Dialect::Digits;
                }
            }
            Edition::GoalBoard => {
                console::note(
                    "the file is for the goal-board edition, so it is tested with one goal board; a PUZZLE gives another",
                );
                let file = Edition::GoalBoard.pose(hard_board()).file();
                problems = vec![reader.text(&file).map_err(|fault| anyhow!("{fault}"))?];
            }
        }
        Ok(problems)
    }

    pub fn ask(
        &self,
        boards: &Boards,
        question: Question,
        solvers: &Solvers,
        limits: Limits,
    ) -> Result<Asked> {
        let order = boards.spread_over_distances(solvers, limits)?;
        let (bridge, samples) = match self {
            Answerer::Command(command) => return boards.ask(command, 1, question, order, limits),
            Answerer::Python(bridge, Some(edition)) => (bridge, Samples::of_edition(*edition)),
            Answerer::Python(bridge, None) => {
                let nearest = order.iter().take(Samples::COUNT);
                let positions: Vec<_> = nearest.map(|&id| boards.get(id).1).collect();
                (bridge, Samples::of_puzzle(&boards.problems[0], &positions))
            }
        };
        let (command, way) = bridge
            .find_way(&samples, limits)
            .map_err(in_bridges_words)?;
        console::note(&format!("called as {}", printable(&way)));
        let copies = limits.threads().min(parallel::cores());
        boards
            .ask(&command, copies, question, order, limits)
            .map_err(in_bridges_words)
    }
}

/// When the bridge stops, it says all that the student needs to know.
fn in_bridges_words(error: Error) -> Error {
    match error.downcast_ref::<Stopped>() {
        Some(stopped) if !stopped.traceback.trim().is_empty() => {
            anyhow!("{}", stopped.traceback.trim())
        }
        _ => error,
    }
}
