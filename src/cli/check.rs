//! `hrd check`: is this solution valid, and is it shortest?

use super::files::{self, display_name};
use super::flags::{LimitFlags, PuzzleFlags};
use super::input::{self, Source};
use super::output::OutputFlag;
use super::{Exit, console, host};
use crate::family::Mover;
use crate::referee::check::{Form, Mistake, Verdict};
use crate::referee::grade::Grade;
use crate::report::{RowFormat, RowWriter, indented, printable};
use crate::search::Limits;
use crate::solver::Truth;
use crate::text::counted;
use anyhow::{Context, Result, ensure};
use std::io::{self, Write};
use std::path::PathBuf;

/// How long `check` and `grade` look for the shortest solution.
pub const PROOF_SECONDS: u64 = 15;

const EXAMPLES: &str = "\
It looks for the shortest solution for 15 seconds, unless told otherwise.

Examples:
  hrd check puzzles/hrd5.txt sol.txt
  hrd solve classic --algo dfs | hrd check classic - --optimal";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE")]
    source: PathBuf,
    /// A file of states or of moves, or - for standard input
    solution: PathBuf,
    /// Fail a solution that is valid but longer than the shortest
    #[arg(long)]
    optimal: bool,
    /// Judge the file exactly as grade does: states in the puzzle's dialect, one empty line apart
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// Write a row, not sentences
    #[arg(long, help_heading = "Output")]
    format: Option<RowFormat>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(serde::Serialize)]
struct CheckRow<'a> {
    valid: Option<bool>,
    moves: Option<usize>,
    shortest: Option<usize>,
    optimal: Option<bool>,
    fault: Option<String>,
    warnings: &'a [String],
    goal: String,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        ensure!(
            !(files::is_standard_input(&self.source) && files::is_standard_input(&self.solution)),
            "only one of the two can be standard input"
        );
        let mut out = self.output.open()?;
        let problem = self.puzzle.load(&Source::of(&self.source))?;
        input::print_notes(&problem);
        let limits = self.limits.start();
        let verdict = Verdict::of(&problem, files::open(&self.solution)?, limits)
            .with_context(|| display_name(&self.solution))?;
        let solvers = host::solvers();
        let deadline = limits
            .deadline
            .or(self.limits.or_seconds(PROOF_SECONDS).start().deadline);
        let truth = solvers
            .shortest(
                &*problem.family,
                &problem.start,
                Limits { deadline, ..limits },
            )?
            .truth();
        let verdict = verdict.concluded(
            &problem,
            truth,
            if self.strict { Form::Course } else { Form::Any },
        );
        if let Some(mover) = verdict.mover {
            console::note(&format!(
                "the directions are read as the way that the {} goes",
                if mover == Mover::Tile {
                    "tile"
                } else {
                    "blank"
                }
            ));
        }

        match self.format {
            None => self.explain(
                &verdict,
                truth,
                verdict.first_detour(&problem, truth, &solvers, limits),
                &mut out,
            )?,
            Some(format) => {
                let row = CheckRow {
                    valid: verdict.is_valid(truth),
                    moves: verdict.moves,
                    shortest: truth.shortest(),
                    optimal: verdict.is_shortest(truth),
                    fault: verdict.mistake.as_ref().map(Mistake::summary),
                    warnings: &verdict.warnings,
                    goal: problem.goal_name(),
                };
                RowWriter::write_only(format, &row, &mut out)?;
            }
        }
        let passes = match (self.strict, self.optimal) {
            (true, _) => Some(Grade::of(&verdict, truth, self.optimal) == Grade::Pass),
            (false, true) => verdict.is_shortest(truth),
            (false, false) => verdict.is_valid(truth),
        };
        out.finish(passes.map_or(Exit::GaveUp, |passes| Exit::unless(!passes)))
    }

    fn explain(
        &self,
        verdict: &Verdict,
        truth: Truth,
        detour: Option<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (
            &verdict.mistake,
            verdict.moves.map(|moves| counted(moves, "move")),
            truth,
        ) {
            (Some(mistake), ..) => {
                writeln!(
                    out,
                    "invalid: {}, {}",
                    display_name(&self.solution),
                    printable(&mistake.summary())
                )?;
                write!(out, "{}", indented(&mistake.drawing))
            }
            (_, None, Truth::OutOfReach) => {
                writeln!(
                    out,
                    "undecided: whether there is a solution is out of reach; raise the limits"
                )
            }
            (_, None, _) => writeln!(out, "valid: there is no solution"),
            (_, Some(moves), Truth::Shortest(shortest)) if verdict.moves != Some(shortest) => {
                writeln!(
                    out,
                    "valid, but not shortest: {moves}, where {shortest} will do"
                )
            }
            (_, Some(moves), Truth::Shortest(_)) => writeln!(out, "valid and shortest: {moves}"),
            (_, Some(moves), _) => {
                writeln!(out, "valid: {moves}; the shortest length is out of reach")
            }
        }?;
        write!(out, "{}", detour.unwrap_or_default())?;
        verdict
            .warnings
            .iter()
            .try_for_each(|warning| writeln!(out, "warning: {}", printable(warning)))
    }
}
