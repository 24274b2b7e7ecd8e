//! `hrd audit`: prove or refute a heuristic on every state.

use super::Exit;
use super::flags::{LimitFlags, PuzzleFlags, SearchFlags};
use super::output::OutputFlag;
use super::solvers::{Method, Solvers, heuristic_names};
use crate::referee::audit::{self, Audit, Failures, Witness};
use crate::referee::oracle;
use crate::referee::process::CommandLine;
use crate::report::{Record, RowFormat, RowWriter, Value, counted, side_by_side};
use crate::rules::Rules;
use crate::search::Budget;
use crate::solver::{Algo, Choice, Space};
use crate::text::Problem;
use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
It stops after 300 seconds, unless told otherwise.

Examples:
  hrd audit --heuristic advanced --dominates
  hrd audit --command 'python3 my_h.py'
  hrd audit '1 2 3/4 5 6/7 8 0' --heuristic h_manhattan";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Test on every state of this puzzle's kind [default: all standard Hua Rong Dao boards]
    #[arg(value_name = "PUZZLE")]
    source: Option<PathBuf>,
    /// One of our heuristics
    #[arg(long, value_parser = heuristic_names(), required_unless_present = "command", conflicts_with = "command")]
    heuristic: Option<String>,
    /// A program that reads an inline board on each line and writes a number on each line
    #[arg(long, value_parser = CommandLine::parse)]
    command: Option<CommandLine>,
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

/// Hanoi has no Manhattan distance.
fn baseline_of(rules: &Rules) -> &'static str {
    if matches!(rules, Rules::Hanoi(_)) { "misplaced" } else { "manhattan" }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = self.output.open(&self.source)?;
        let problems = self.puzzle.load_or_standard(self.source.as_deref())?;
        let (solvers, budget) = (Solvers::default(), self.limits.or_seconds(300).start());
        let listers =
            problems.iter().map(|problem| solvers.plain(&problem.rules)).collect::<Result<Vec<_>>>()?;
        let spaces = problems
            .iter()
            .zip(&listers)
            .map(|(problem, lister)| audit::population(&problem.rules, &**lister, budget));
        let spaces = spaces.collect::<Result<Vec<_>>>()?;
        let values = self.values(&problems, &spaces, &solvers, budget)?;

        let (mut audit, mut rest) = (Audit::default(), values.as_slice());
        for (index, (Problem { rules, .. }, space)) in problems.iter().zip(&spaces).enumerate() {
            let truth = solvers.get(rules, Choice::of("exact"), budget)?;
            let baseline = solvers.get(rules, Choice::of(baseline_of(rules)), budget)?;
            audit.add(
                index,
                &**space,
                rest.split_off(..space.len()).expect("a value for each state"),
                &*truth,
                &*baseline,
            );
        }
        match self.format {
            Some(format) => RowWriter::new(format).write_all([record(&audit, &problems)], &mut out)?,
            None => explain(&audit, &problems, &mut out)?,
        }
        out.finish()
            .map(|()| Exit::unless(audit.overestimates.count > 0 || self.dominates && !audit.dominates()))
    }

    /// The heuristic on every state of every space.
    fn values(
        &self,
        problems: &[Problem],
        spaces: &[Box<dyn Space + '_>],
        solvers: &Solvers,
        budget: Budget,
    ) -> Result<Vec<f64>> {
        let (mut boards, mut values) = (String::new(), Vec::new());
        for (problem, space) in problems.iter().zip(spaces) {
            let positions = (0..space.len()).map(|state| space.position(state));
            if self.command.is_some() {
                boards.extend(positions.map(|position| problem.inline(&position) + "\n"));
                continue;
            }
            let flags = SearchFlags { count_blank: self.count_blank, ..SearchFlags::default() };
            let method =
                Method::resolve(&problem.rules, Some(Algo::Astar), self.heuristic.as_deref(), flags)?;
            let solver = solvers.get(&problem.rules, method.choice, budget)?;
            values.extend(positions.map(|position| solver.estimate(&position)));
        }
        self.command.as_ref().map_or(Ok(values), |command| oracle::ask(command, boards, budget))
    }
}

fn record(audit: &Audit, problems: &[Problem]) -> Record {
    let witness = audit.overestimates.nearest.as_ref();
    let (mean_value, mean_distance) = audit.means();
    vec![
        ("boards", audit.boards.into()),
        ("solvable", audit.solvable.into()),
        ("overestimates", audit.overestimates.count.into()),
        ("nonzero_at_goals", audit.nonzero_at_goals.count.into()),
        ("inconsistent", audit.inconsistent.count.into()),
        ("below_manhattan", audit.below_baseline.count.into()),
        ("above_manhattan", audit.above_baseline.into()),
        ("mean_value", mean_value.into()),
        ("mean_distance", mean_distance.into()),
        ("counterexample", witness.map(|witness| problems[witness.puzzle].inline(&witness.position)).into()),
        ("counterexample_value", witness.map(|witness| witness.value).into()),
        ("counterexample_distance", witness.map(|witness| witness.distance).into()),
        ("goal", problems[0].goal_name().into()),
    ]
}

fn explain(audit: &Audit, problems: &[Problem], out: &mut impl Write) -> io::Result<()> {
    let baseline = baseline_of(&problems[0].rules);
    let boards = |count: u64| counted(count as usize, "board");
    let line = |out: &mut dyn Write,
                property: &str,
                failures: &Failures,
                how: &str,
                says: &dyn Fn(&Witness) -> String| {
        let Some(witness) = &failures.nearest else { return writeln!(out, "{property}: yes") };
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
            .map_or(draw(&witness.position), |(next, _)| side_by_side(&draw(&witness.position), &draw(next)));
        drawing.lines().try_for_each(|row| writeln!(out, "  {row}"))
    };
    let number = |value: f64| Value::Number(value).to_string();

    writeln!(
        out,
        "tested: {}, {} of them solvable; goal: {}",
        boards(audit.boards),
        audit.solvable,
        problems[0].goal_name()
    )?;
    line(out, "admissible", &audit.overestimates, "overestimates", &|at| {
        format!("it says {} where the truth is {}", number(at.value), at.distance)
    })?;
    line(out, "zero at goals", &audit.nonzero_at_goals, "is not zero", &|at| {
        format!("it says {}", number(at.value))
    })?;
    line(out, "consistent", &audit.inconsistent, "drops by more than 1 in one move", &|at| {
        format!(
            "from {} to {}",
            number(at.value),
            number(at.neighbour.as_ref().map_or(0.0, |&(_, value)| value))
        )
    })?;
    match (audit.below_baseline.count, audit.above_baseline) {
        (0, 0) => writeln!(out, "dominates {baseline}: no, it is never above it")?,
        (0, above) => writeln!(out, "dominates {baseline}: yes, it is above it on {}", boards(above))?,
        _ => line(out, &format!("dominates {baseline}"), &audit.below_baseline, "is below it", &|at| {
            format!("it says {}, not {}", number(at.value), at.baseline)
        })?,
    }
    let (value, distance) = audit.means();
    writeln!(
        out,
        "on average: {value:.2} against a true {distance:.2}, or {:.1}%",
        100.0 * value / distance.max(f64::MIN_POSITIVE)
    )
}
