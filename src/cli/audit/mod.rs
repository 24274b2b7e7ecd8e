//! `hrd audit`: prove or refute a heuristic, or a move generator, on every state.

mod successors;

use super::flags::{LimitFlags, PuzzleFlags};
use super::output::OutputFlag;
use super::{Exit, files, host};
use crate::explore::census::population;
use crate::family::Problem;
use crate::referee::audit::{Audit, Failures, Witness};
use crate::referee::oracle::{self, Question};
use crate::referee::process::CommandLine;
use crate::report::{RowFormat, RowWriter, indented, rounded, side_by_side};
use crate::search::{Lease, Limits};
use crate::solver::{Algo, HeuristicName, Settings, Solvers, Space};
use crate::text::counted;
use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
It stops after 300 seconds, unless told otherwise.

Examples:
  hrd audit --heuristic advanced --dominates
  hrd audit --command 'python3 my_h.py'
  hrd audit --successors --command 'python3 my_moves.py'
  hrd audit '1 2 3/4 5 6/7 8 0' --heuristic h_manhattan";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("threads", |flag| flag.hide(true)))]
pub struct Args {
    /// Test on every state of this puzzle's kind [default: all standard Hua Rong Dao boards]
    #[arg(value_name = "PUZZLE")]
    source: Option<PathBuf>,
    /// One of our heuristics
    #[arg(long, required_unless_present = "command", conflicts_with = "command")]
    heuristic: Option<HeuristicName>,
    /// A program that reads an inline board on each line and writes a number on each line
    #[arg(long, value_parser = CommandLine::parse)]
    command: Option<CommandLine>,
    /// Test a move generator: the program writes each board's successors on one line, between spaces
    #[arg(long, requires = "command", conflicts_with_all = ["heuristic", "dominates", "count_blank"])]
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
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = self.output.open()?;
        for word in self.command.iter().flat_map(CommandLine::words) {
            files::expect_no_output(word.as_ref())?;
        }
        let problems = self.puzzle.load_or_standard(self.source.as_deref())?;
        let solvers = host::solvers();
        let limits = self.limits.or_seconds(300).start();
        let listers = problems
            .iter()
            .map(|problem| solvers.plain(&*problem.family))
            .collect::<Result<Vec<_>>>()?;
        let mut spaces = Vec::new();
        for (problem, lister) in problems.iter().zip(&listers) {
            spaces.push(population(&*problem.family, &**lister, limits)?);
        }
        if let Some(command) = self.command.as_ref().filter(|_| self.successors) {
            return successors::run(command, &problems, &spaces, self.format, limits, out);
        }
        let _lease = limits
            .lease(2 * size_of::<f64>() * spaces.iter().map(|space| space.len()).sum::<usize>())?;
        let values = match &self.command {
            Some(command) => {
                let (boards, _lease) = inline_boards(&problems, &spaces, limits)?;
                let is_answer = |text: &str| text.parse().is_ok_and(|value: f64| !value.is_nan());
                let answers = oracle::ask(
                    command,
                    boards,
                    Question {
                        wanted: "a number",
                        is_answer,
                        longest_answer: 1000,
                    },
                    limits,
                )?;
                answers.lines().flat_map(str::parse).collect()
            }
            None => self.own_values(&problems, &spaces, &solvers, limits)?,
        };

        let mut audit = Audit::default();
        let mut rest = values.as_slice();
        for (index, (Problem { family, .. }, space)) in problems.iter().zip(&spaces).enumerate() {
            let truth = solvers.get(
                &**family,
                &Settings::with_heuristic(HeuristicName::Exact),
                limits,
            )?;
            let baseline = solvers.get(
                &**family,
                &Settings::with_heuristic(family.baseline()),
                limits,
            )?;
            let values = rest
                .split_off(..space.len())
                .expect("a value for each state");
            audit.add(index, &**space, values, &*truth, &*baseline, limits)?;
        }
        match self.format {
            Some(format) => {
                RowWriter::write_only(format, &AuditRow::of(&audit, &problems), &mut out)?
            }
            None => explain(&audit, &problems, &mut out)?,
        }
        out.finish(Exit::unless(
            audit.overestimates.count > 0 || (self.dominates && !audit.dominates()),
        ))
    }

    /// One of our heuristics on every state of every space.
    fn own_values(
        &self,
        problems: &[Problem],
        spaces: &[Box<dyn Space + '_>],
        solvers: &Solvers,
        limits: Limits,
    ) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        for (Problem { family, .. }, space) in problems.iter().zip(spaces) {
            let settings = Settings {
                heuristic: self.heuristic,
                count_blank: self.count_blank,
                ..Settings::default()
            };
            let solver = solvers.get(
                &**family,
                &settings.completed(&**family, Some(Algo::Astar))?,
                limits,
            )?;
            for state in 0..space.len() {
                limits.check()?;
                values.push(solver.estimate(&space.position(state)));
            }
        }
        Ok(values)
    }
}

/// Every state of every space, one on each line.
fn inline_boards(
    problems: &[Problem],
    spaces: &[Box<dyn Space + '_>],
    limits: Limits,
) -> Result<(String, Lease)> {
    let mut boards = String::new();
    let mut lease = Lease::default();
    for (problem, space) in problems.iter().zip(spaces) {
        for state in 0..space.len() {
            lease
                .resize(boards.len(), &limits)
                .and_then(|()| limits.check())?;
            boards += &(problem.inline(&space.position(state)) + "\n");
        }
    }
    Ok((boards, lease))
}

#[derive(serde::Serialize)]
struct AuditRow {
    boards: u64,
    solvable: u64,
    overestimates: u64,
    nonzero_at_goals: u64,
    inconsistent: u64,
    below_manhattan: u64,
    above_manhattan: u64,
    mean_value: f64,
    mean_distance: f64,
    counterexample: Option<String>,
    counterexample_value: Option<f64>,
    counterexample_distance: Option<f64>,
    goal: String,
}

impl AuditRow {
    fn of(audit: &Audit, problems: &[Problem]) -> Self {
        let witness = audit.overestimates.nearest.as_ref();
        let (mean_value, mean_distance) = audit.means();
        AuditRow {
            boards: audit.boards,
            solvable: audit.solvable,
            overestimates: audit.overestimates.count,
            nonzero_at_goals: audit.nonzero_at_goals.count,
            inconsistent: audit.inconsistent.count,
            below_manhattan: audit.below_baseline.count,
            above_manhattan: audit.above_baseline,
            mean_value: rounded(mean_value),
            mean_distance: rounded(mean_distance),
            counterexample: witness
                .map(|witness| problems[witness.puzzle].inline(&witness.position)),
            counterexample_value: witness.map(|witness| rounded(witness.value)),
            counterexample_distance: witness.map(|witness| witness.distance),
            goal: problems[0].goal_name(),
        }
    }
}

fn explain(audit: &Audit, problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    let baseline = problems[0].family.baseline().name();
    let boards = |count: u64| counted(count as usize, "board");
    let line = |out: &mut dyn Write,
                property: &str,
                failures: &Failures,
                how: &str,
                says: &dyn Fn(&Witness) -> String| {
        let Some(witness) = &failures.nearest else {
            return writeln!(out, "{property}: yes");
        };
        writeln!(
            out,
            "{property}: no, it {how} on {}. Nearest the goal, {}:",
            boards(failures.count),
            says(witness)
        )?;
        let draw = |position| problems[witness.puzzle].draw(position);
        let drawing = witness
            .neighbour
            .as_ref()
            .map_or(draw(&witness.position), |(next, _)| {
                side_by_side(&draw(&witness.position), &draw(next))
            });
        write!(out, "{}", indented(&drawing))
    };

    writeln!(
        out,
        "tested: {}, {} of them solvable; goal: {}",
        boards(audit.boards),
        audit.solvable,
        problems[0].goal_name()
    )?;
    line(
        out,
        "admissible",
        &audit.overestimates,
        "overestimates",
        &|at| {
            format!(
                "it says {} where the truth is {}",
                rounded(at.value),
                at.distance
            )
        },
    )?;
    line(
        out,
        "zero at goals",
        &audit.nonzero_at_goals,
        "is not zero",
        &|at| format!("it says {}", rounded(at.value)),
    )?;
    line(
        out,
        "consistent",
        &audit.inconsistent,
        "drops by more than 1 in one move",
        &|at| {
            format!(
                "from {} to {}",
                rounded(at.value),
                rounded(at.neighbour.as_ref().map_or(0.0, |&(_, value)| value))
            )
        },
    )?;
    match (audit.below_baseline.count, audit.above_baseline) {
        (0, 0) => writeln!(out, "dominates {baseline}: no, it is never above it")?,
        (0, above) => writeln!(
            out,
            "dominates {baseline}: yes, it is above it on {}",
            boards(above)
        )?,
        _ => line(
            out,
            &format!("dominates {baseline}"),
            &audit.below_baseline,
            "is below it",
            &|at| format!("it says {}, not {}", rounded(at.value), at.baseline),
        )?,
    }
    let (value, distance) = audit.means();
    writeln!(
        out,
        "on average: {value:.2} against a true {distance:.2}, or {:.1}%",
        100.0 * value / distance.max(f64::MIN_POSITIVE)
    )
}
