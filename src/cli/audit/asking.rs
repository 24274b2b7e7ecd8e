//! `hrd audit`: whose answers are tested, and putting the boards to them.

use crate::course::edition::{Edition, hard_board};
use crate::course::python::Bridge;
use crate::family::Problem;
use crate::reader::Reader;
use crate::referee::audit::boards::{Asked, Boards};
use crate::referee::audit::oracle::{Question, Stopped};
use crate::search::{Limits, parallel};
use crate::solver::Solvers;
use crate::system::console;
use crate::system::program::CommandLine;
use crate::text::Dialect;
use anyhow::{Error, Result, anyhow};

/// The bridge tries each way to call a function on so many boards.
const SAMPLES: usize = 12;

pub enum Answerer {
    Command(CommandLine),
    Python(Bridge),
}

impl Answerer {
    /// The standard boards, as the answerer's edition of the course has them.
    pub fn standard_boards(&self, reader: &Reader, limits: Limits) -> Result<Vec<Problem>> {
        let mut problems = reader.puzzle_or_standard_boards(None)?;
        let Answerer::Python(bridge) = self else {
            return Ok(problems);
        };
        match bridge.edition(limits).map_err(in_bridges_words)? {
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
        let bridge = match self {
            Answerer::Command(command) => return boards.ask(command, 1, question, order, limits),
            Answerer::Python(bridge) => bridge,
        };
        let samples: Vec<String> = order
            .iter()
            .take(SAMPLES)
            .map(|&id| boards.inline(id))
            .collect();
        let (command, way) = bridge
            .find_way(&boards.problems[0], &samples, limits)
            .map_err(in_bridges_words)?;
        console::note(&format!("called as {way}"));
        boards
            .ask(&command, parallel::cores(), question, order, limits)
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
