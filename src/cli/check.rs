//! `hrd check`: is this solution valid, and is it shortest?

use super::Exit;
use super::flags::{LimitFlags, PuzzleFlags};
use super::input::{self, Source, display_name};
use super::output::OutputFlag;
use super::solvers::Solvers;
use crate::referee::check::{self, Form, MAX_SOLUTION_BYTES, Mistake, Truth, Verdict};
use crate::report::{RowFormat, RowWriter, Value, counted, printable};
use crate::text;
use anyhow::{Result, ensure};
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

impl Args {
    pub fn run(self) -> Result<Exit> {
        let inputs = [&self.source, &self.solution];
        ensure!(
            !inputs.iter().all(|path| input::is_standard_input(path)),
            "only one of the two can be standard input"
        );
        let mut out = self.output.open(inputs)?;
        let problem = self.puzzle.load(&Source::of(self.source.clone()))?;
        let bytes = input::read_file(&self.solution, MAX_SOLUTION_BYTES)?;
        let truth = Solvers::default().truth(
            &problem.rules,
            &problem.start,
            self.limits.or_seconds(PROOF_SECONDS).start(),
        )?;
        let verdict = check::judge(&problem, &text::decode(&bytes), truth, Form::Any);
        if problem.goal_is_assumed {
            super::console::note(super::case::ASSUMED_GOAL);
        }

        match self.format {
            None => self.explain(&verdict, truth, &mut out)?,
            Some(format) => {
                let record = vec![
                    ("valid", verdict.is_valid(truth).into()),
                    ("moves", verdict.moves.into()),
                    ("shortest", truth.shortest().into()),
                    ("optimal", verdict.is_shortest(truth).into()),
                    ("fault", verdict.mistake.as_ref().map(Mistake::summary).into()),
                    ("warnings", Value::list(verdict.warnings.clone())),
                    ("goal", problem.goal_name().into()),
                ];
                RowWriter::new(format).write_all([record], &mut out)?;
            }
        }
        out.finish()?;
        let passes = if self.optimal { verdict.is_shortest(truth) } else { verdict.is_valid(truth) };
        Ok(passes.map_or(Exit::GaveUp, |passes| Exit::unless(!passes)))
    }

    fn explain(&self, verdict: &Verdict, truth: Truth, out: &mut impl Write) -> io::Result<()> {
        match (&verdict.mistake, verdict.moves.map(|moves| counted(moves, "move")), truth) {
            (Some(mistake), ..) => {
                writeln!(
                    out,
                    "invalid: {}, {}",
                    display_name(&self.solution),
                    printable(&mistake.summary())
                )?;
                mistake.drawing.lines().try_for_each(|line| writeln!(out, "  {line}"))
            }
            (_, None, Truth::OutOfReach) => {
                writeln!(out, "undecided: whether there is a solution is out of reach; raise the limits")
            }
            (_, None, _) => writeln!(out, "valid: there is no solution"),
            (_, Some(moves), Truth::Shortest(shortest)) if verdict.moves != Some(shortest) => {
                writeln!(out, "valid, but not shortest: {moves}, where {shortest} will do")
            }
            (_, Some(moves), Truth::Shortest(_)) => writeln!(out, "valid and shortest: {moves}"),
            (_, Some(moves), _) => writeln!(out, "valid: {moves}; the shortest length is out of reach"),
        }?;
        verdict.warnings.iter().try_for_each(|warning| writeln!(out, "warning: {}", printable(warning)))
    }
}
