//! `hrd check`: is this solution valid, and is it shortest?

use super::exit::Exit;
use super::flags::{LimitFlags, OutputFlag, PuzzleFlags};
use crate::family::Problem;
use crate::reader::Source;
use crate::referee::check::Form;
use crate::referee::review::{MAX_SOLUTION_BYTES, MistakeKind, Review};
use crate::rows::{Row, RowFormat, RowWriter, Value};
use crate::solver::Truth;
use crate::system::files::{self, display_name};
use crate::system::{console, host};
use crate::text::{counted, indented, printable};
use anyhow::{Context, Result, bail, ensure};
use std::io::{self, Write};
use std::path::PathBuf;

/// How long the shortest solution is looked for.
const PROOF_SECONDS: u64 = 15;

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
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        ensure!(
            !(files::is_standard_input(&self.source) && files::is_standard_input(&self.solution)),
            "only one of the two can be standard input"
        );
        let (mut out, inputs) = self.output.open()?;
        let reader = self.puzzle.reader(inputs)?;
        let problem = reader.puzzle(&Source::of(&self.source))?;
        console::notes(&problem.notes_with_goal());
        let mut limits = self.limits.budget().start();
        let review = Review::of(
            &problem,
            reader.inputs.open(&self.solution, MAX_SOLUTION_BYTES)?,
            limits,
        )
        .with_context(|| display_name(&self.solution))?;
        if let Some(mistake) = &review.mistake
            && mistake.kind == MistakeKind::Unreadable
            && !self.strict
        {
            bail!(
                "{}: cannot read {}\n{}",
                display_name(&self.solution),
                printable(&mistake.summary()),
                forms_that_serve(&problem)
            );
        }
        let solvers = host::solvers();
        if limits.deadline.is_none() {
            limits = self.limits.budget().or_seconds(PROOF_SECONDS).start();
        }
        let truth = solvers
            .shortest(&*problem.family, &problem.start, limits)?
            .truth();
        let form = if self.strict { Form::Course } else { Form::Any };
        let review = review.concluded(&problem, truth, form);
        for reading in &review.readings {
            console::note(reading);
        }

        match self.format {
            None => self.explain(
                &review,
                truth,
                review.first_detour(&problem, truth, &solvers, limits),
                &mut out,
            )?,
            Some(format) => {
                let row = Row::new()
                    .with("valid", review.is_valid(truth))
                    .with("moves", review.moves)
                    .with("shortest", truth.shortest())
                    .with("optimal", review.is_shortest(truth))
                    .with(
                        "fault",
                        review.mistake.as_ref().map(|mistake| mistake.summary()),
                    )
                    .with("warnings", Value::list(review.warnings.clone()))
                    .with("goal", problem.goal_name());
                RowWriter::new(format).write_all([row], &mut out)?;
            }
        }
        let passes = if self.optimal {
            review.is_shortest(truth)
        } else {
            review.is_valid(truth)
        };
        out.finish()?;
        Ok(passes.map_or(Exit::GaveUp, Exit::of))
    }

    fn explain(
        &self,
        review: &Review,
        truth: Truth,
        detour: Option<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if let Some(mistake) = &review.mistake {
            writeln!(
                out,
                "invalid: {}, {}",
                display_name(&self.solution),
                printable(&mistake.summary())
            )?;
            write!(out, "{}", indented(&mistake.drawing))?;
        } else {
            writeln!(out, "{}", judgement_of_length(review.moves, truth))?;
        }
        write!(out, "{}", detour.unwrap_or_default())?;
        for warning in &review.warnings {
            writeln!(out, "warning: {}", printable(warning))?;
        }
        Ok(())
    }
}

/// An example of each form of solution, from the puzzle's own start and its first move.
fn forms_that_serve(problem: &Problem) -> String {
    let Problem { family, start, .. } = problem;
    let mut text =
        String::from("a solution is every state from the start on, each drawn like this:\n");
    text += &indented(&problem.draw(start));
    if let Some(&step) = family.moves(start).first() {
        let mut spellings = vec![
            family.move_name(start, step),
            family.sentence(start, &[step]).0,
        ];
        spellings.extend(family.other_spellings(start, step));
        text += "or it is a list of moves, each in one of these forms:\n";
        text += &indented(&(spellings.join("\n") + "\n"));
    }
    text.trim_end().into()
}

/// What is said of a file with no mistake in it. It has no `moves` if it says that there is no solution.
fn judgement_of_length(moves: Option<usize>, truth: Truth) -> String {
    let Some(moves) = moves else {
        if truth == Truth::OutOfReach {
            return "undecided: whether there is a solution is out of reach; raise the limits"
                .into();
        }
        return "valid: there is no solution".into();
    };
    let length = counted(moves, "move");
    match truth.shortest() {
        Some(shortest) if shortest == moves => format!("valid and shortest: {length}"),
        Some(shortest) => format!("valid, but not shortest: {length}, where {shortest} will do"),
        None => format!("valid: {length}; the shortest length is out of reach"),
    }
}
