//! `hrd audit`: prove or refute a heuristic, or a move generator, on every state.

mod asking;
mod heuristic;
mod successors;

use super::exit::Exit;
use super::flags::{LimitFlags, OutputFlag, PuzzleFlags};
use crate::course::python::{Bridge, Function, Role};
use crate::explore::census::population;
use crate::family::Problem;
use crate::referee::audit::boards::Boards;
use crate::referee::audit::heuristic::Audit;
use crate::referee::audit::oracle::Question;
use crate::rows::{RowFormat, RowWriter};
use crate::search::Limits;
use crate::solver::{Algo, HeuristicName, Settings, Solvers};
use crate::system::console::Sink;
use crate::system::program::CommandLine;
use crate::system::{console, host};
use anyhow::Result;
use asking::Answerer;
use std::path::PathBuf;

const EXAMPLES: &str = "\
It stops after 300 seconds, unless told otherwise.

Examples:
  hrd audit --python hrd.py:manhattan
  hrd audit --python hrd.py:get_successors --successors
  hrd audit --heuristic advanced --dominates
  hrd audit --command ./my_h
  hrd audit '1 2 3/4 5 6/7 8 0' --heuristic h_manhattan";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("program").args(["python", "command"]), mut_arg("threads", |flag| flag.hide(true)))]
pub struct Args {
    /// Test on every state of this puzzle's kind [default: all standard Hua Rong Dao boards]
    #[arg(value_name = "PUZZLE")]
    source: Option<PathBuf>,
    /// One of our heuristics
    #[arg(long, required_unless_present_any = ["program", "successors"], conflicts_with = "program")]
    heuristic: Option<HeuristicName>,
    /// A function of a Python file, or a method such as State.h; it is called as it wants to be
    #[arg(long, value_name = "FILE:NAME", value_parser = Function::parse)]
    python: Option<Function>,
    /// For other languages: a program that reads an inline board on each line and writes a number on each line
    #[arg(long, value_parser = CommandLine::parse)]
    command: Option<CommandLine>,
    /// Test a move generator; a --command writes each board's successors on one line, between spaces
    #[arg(long, requires = "program", conflicts_with_all = ["heuristic", "dominates", "count_blank"])]
    successors: bool,
    /// Also fail if it is ever below Manhattan, or never above it
    #[arg(long)]
    dominates: bool,
    /// Tiles: count the blank as a tile
    #[arg(long)]
    count_blank: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// Write a row, not sentences
    #[arg(long, help_heading = "Output")]
    format: Option<RowFormat>,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

const DEFAULT_SECONDS: u64 = 300;
const A_NUMBER: Question = Question {
    wanted: "a number",
    is_answer: |text| text.parse().is_ok_and(|value: f64| !value.is_nan()),
    longest_answer: 1000,
};

/// The heuristic's value on each state of each puzzle, where it is known.
type Values = Vec<Vec<Option<f64>>>;

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut out, inputs) = self.output.open()?;
        let reader = self.puzzle.reader(inputs)?;
        for word in self.command.iter().flat_map(CommandLine::words) {
            reader.inputs.check(word.as_ref())?;
        }
        if let Some(function) = &self.python {
            reader.inputs.check(function.file.as_ref())?;
        }
        let mut limits = self.limits.budget().or_seconds(DEFAULT_SECONDS).start();
        let mut answerer = self.answerer()?;
        let problems = match (&self.source, &mut answerer) {
            (None, Some(answerer)) => answerer.standard_boards(&reader, limits)?,
            (source, _) => reader.puzzle_or_standard_boards(source.as_deref())?,
        };
        console::notes(&problems[0].notes);
        let solvers = host::solvers();
        let mut listers = Vec::new();
        for problem in &problems {
            listers.push(solvers.plain(&*problem.family)?);
        }
        let mut boards = Boards {
            problems: &problems,
            spaces: Vec::new(),
        };
        for (problem, lister) in problems.iter().zip(&listers) {
            boards
                .spaces
                .push(population(&*problem.family, &**lister, limits)?);
        }
        if self.successors
            && let Some(answerer) = &answerer
        {
            return successors::run(answerer, &boards, self.format, &solvers, limits, out);
        }

        let _lease = limits.lease(boards.len() * size_of::<Option<f64>>())?;
        let mut values: Values = boards
            .spaces
            .iter()
            .map(|space| vec![None; space.len()])
            .collect();
        let mut asked = None;
        if let Some(answerer) = &answerer {
            let answered = asked.insert(answerer.ask(&boards, A_NUMBER, &solvers, limits)?);
            for (id, answer) in answered.answers() {
                values[usize::from(id.puzzle)][id.state as usize] = answer.parse().ok();
            }
            // The answers in hand are judged even if they have taken all the time.
            limits.deadline = None;
        } else {
            self.fill_own_values(&boards, &mut values, &solvers, limits)?;
        }

        let mut audit = judge(&boards, &values, &solvers, limits)?;
        let overestimates = audit.overestimates.count > 0;
        if let Some(asked) = asked {
            audit.was_cut_short = !asked.is_complete();
            asked.check_decided(
                overestimates || (self.dominates && audit.below_baseline.count > 0),
                Sink::CONSOLE,
            )?;
        }
        match self.format {
            Some(format) => {
                RowWriter::new(format).write_all([heuristic::row(&audit, &problems)], &mut out)?
            }
            None => heuristic::explain(&audit, &problems, &mut out)?,
        }
        out.finish()?;
        let fails_to_dominate = self.dominates && !audit.dominates();
        Ok(if overestimates || fails_to_dominate {
            Exit::ProvenNo
        } else {
            Exit::Yes
        })
    }

    fn answerer(&self) -> Result<Option<Answerer>> {
        let Some(function) = &self.python else {
            return Ok(self.command.clone().map(Answerer::Command));
        };
        let role = if self.successors {
            Role::Successors
        } else {
            Role::Heuristic
        };
        let bridge = Bridge::new(function, role, self.limits.time_limit)?;
        Ok(Some(Answerer::Python(bridge, None)))
    }

    fn fill_own_values(
        &self,
        boards: &Boards,
        values: &mut Values,
        solvers: &Solvers,
        limits: Limits,
    ) -> Result<()> {
        let settings = Settings {
            heuristic: self.heuristic,
            count_blank: self.count_blank,
            ..Settings::default()
        };
        for (puzzle, Problem { family, .. }) in boards.problems.iter().enumerate() {
            let settings = settings.completed(&**family, Some(Algo::Astar))?;
            let solver = solvers.get(&**family, &settings, limits)?;
            for (state, value) in values[puzzle].iter_mut().enumerate() {
                limits.check()?;
                *value = Some(solver.estimate(&boards.spaces[puzzle].position(state)));
            }
        }
        Ok(())
    }
}

fn judge(boards: &Boards, values: &Values, solvers: &Solvers, limits: Limits) -> Result<Audit> {
    let mut audit = Audit::default();
    for (puzzle, Problem { family, .. }) in boards.problems.iter().enumerate() {
        let solver = |name| solvers.get(&**family, &Settings::with_heuristic(name), limits);
        let truth = solver(HeuristicName::Exact)?;
        let baseline = solver(family.baseline())?;
        audit.add(
            puzzle,
            &*boards.spaces[puzzle],
            &values[puzzle],
            &*truth,
            &*baseline,
            limits,
        )?;
    }
    Ok(audit)
}
