//! `hrd census`: measure a state space.

use super::exit::Exit;
use super::flags::{LimitFlags, OutputFlag, PuzzleFlags};
use crate::blocks::BlockRules;
use crate::explore::{census, graph};
use crate::family::Problem;
use crate::reader::Source;
use crate::rows::{Row, RowFormat, RowWriter, Value};
use crate::rules::{Metric, Positions, Rules};
use crate::search::{Limit, Limits};
use crate::solver::Space;
use crate::system::files;
use crate::system::files::display_name;
use crate::system::inputs::Inputs;
use crate::system::output::Output;
use crate::system::{console, host};
use crate::text::{counted, printable};
use anyhow::{Context, Result, bail, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  hrd census classic
  hrd census hanoi:3 --graph hanoi.dot
  hrd census --all --format csv";

/// How many of the farthest states are named.
const FARTHEST_SHOWN: usize = 20;
/// No state is listed in less memory than this.
const LEAST_STATE_BYTES: f64 = 32.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("threads", |flag| flag.hide(true)))]
pub struct Args {
    /// A file, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "all")]
    source: Option<PathBuf>,
    /// Measure all standard Hua Rong Dao boards, by their number of horizontal pieces, in the step and piece metrics
    #[arg(long, conflicts_with_all = ["source", "graph", "PuzzleFlags"])]
    all: bool,
    /// Write the state graph: DOT for .dot or .gv, an edge list for .csv
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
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
        let (mut out, _) = self.output.open()?;
        let limits = self.limits.budget().start();
        let Some(path) = &self.source else {
            let rows = (0..=5)
                .map(|wide| standard_row(wide, limits))
                .collect::<Result<Vec<_>>>()?;
            let mut writer = RowWriter::new(self.format.unwrap_or(RowFormat::Table));
            writer.table.bars = out.is_terminal().then_some("boards");
            writer.write_all(rows, &mut out)?;
            out.finish()?;
            return Ok(Exit::Yes);
        };
        let graph = self
            .graph
            .as_deref()
            .map(|file| graph_output(file, &out))
            .transpose()?;
        let mut outputs = vec![&out];
        outputs.extend(graph.as_ref().map(|(_, file)| file));
        let reader = self.puzzle.reader(Inputs::apart_from(&outputs))?;
        let problem = reader.board(&Source::of(path))?;
        console::notes(&problem.notes);
        if let Some(states) = problem
            .family
            .solvable_states()
            .filter(|states| states * LEAST_STATE_BYTES > limits.max_bytes as f64)
        {
            return Err(Limit::Memory).context(format!("this puzzle has {states:.2e} states"));
        }
        let solver = host::solvers().plain(&*problem.family)?;
        let space = solver.explore(
            &Positions::only(&problem.start),
            u32::MAX,
            usize::MAX,
            limits,
        )?;

        if let Some((is_dot, mut file)) = graph {
            let write = if is_dot { graph::dot } else { graph::csv };
            write(
                &*space,
                &|state| problem.inline(&space.position(state)),
                limits,
                &mut file,
            )?;
            file.finish()?;
        }
        self.report(&problem, &*space, limits, &mut out)?;
        out.finish()?;
        Ok(Exit::Yes)
    }

    fn report(
        &self,
        problem: &Problem,
        space: &dyn Space,
        limits: Limits,
        out: &mut Output,
    ) -> Result<()> {
        let histogram = census::histogram(space);
        let solutions = census::shortest_solutions(space, limits)?;
        let at_edge = histogram[histogram.len() - 1];
        let inline = |state| problem.inline(&space.position(state));
        let farthest: Vec<String> = space
            .layer(space.farthest())
            .take(FARTHEST_SHOWN)
            .map(inline)
            .collect();
        let goal = problem.family.has_goal().then(|| problem.goal_name());
        if let Some(format) = self.format {
            let shortest = solutions.as_ref().map(|&(length, _)| length);
            let count = solutions.map_or("0".into(), |(_, count)| count.to_string());
            let row = Row::new()
                .with("states", space.len())
                .with("farthest", space.farthest())
                .with("shortest", shortest)
                .with("shortest_solutions", count)
                .with("goal", goal)
                .with("histogram", Value::list(histogram))
                .with("farthest_states", Value::list(farthest));
            return Ok(RowWriter::new(format).write_all([row], out)?);
        }
        writeln!(out, "reachable states: {}", space.len())?;
        match (goal, solutions) {
            (None, _) => {}
            (Some(goal), None) => writeln!(out, "shortest solutions: none (goal: {goal})")?,
            (Some(goal), Some((length, count))) => writeln!(
                out,
                "shortest solutions: {count}, of {} (goal: {goal})",
                counted(length as usize, "move")
            )?,
        }
        writeln!(
            out,
            "farthest: {}, {} away",
            counted(at_edge, "state"),
            counted(histogram.len() - 1, "move")
        )?;
        for board in &farthest {
            writeln!(out, "  {}", printable(board))?;
        }
        if at_edge > FARTHEST_SHOWN {
            writeln!(out, "  ...")?;
        }
        writeln!(out)?;
        let mut writer = RowWriter::new(RowFormat::Table);
        writer.table.bars = out.is_terminal().then_some("states");
        for (distance, states) in histogram.into_iter().enumerate() {
            writer.write(
                &Row::new().with("distance", distance).with("states", states),
                out,
            )?;
        }
        Ok(writer.flush(out)?)
    }
}

/// Whether the graph is DOT, and where it goes.
fn graph_output(file: &Path, report: &Output) -> Result<(bool, Output)> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let is_dot = match extension.to_str() {
        Some("dot" | "gv") => true,
        Some("csv") => false,
        _ => bail!(
            "{}: the graph's file must end in .dot, .gv or .csv",
            display_name(file)
        ),
    };
    let output = Output::to(Some(file));
    output.check_writable()?;
    ensure!(
        !report
            .file()
            .is_some_and(|report| files::is_same_file(report, file)),
        "{}: the graph and the report may not be one file",
        display_name(file)
    );
    Ok((is_dot, output))
}

fn standard_row(horizontal: usize, limits: Limits) -> Result<Row<'static>> {
    let solvers = host::solvers();
    let solvable_and_hardest = |metric| -> Result<_> {
        let rules = BlockRules::standard(horizontal, metric);
        let solver = solvers.plain(&rules)?;
        let goals = rules.goals(usize::MAX, limits)?.unwrap_or_default();
        let space = solver.explore(&goals, u32::MAX, usize::MAX, limits)?;
        Ok((space.len(), space.farthest()))
    };
    let rules = BlockRules::standard(horizontal, Metric::Step);
    let lister = solvers.plain(&rules)?;
    let components = census::components(&*census::population(&rules, &*lister, limits)?);
    let (solvable, hardest_step) = solvable_and_hardest(Metric::Step)?;
    let (_, hardest_piece) = solvable_and_hardest(Metric::Piece)?;
    Ok(Row::new()
        .with("horizontal", horizontal)
        .with("boards", components.iter().sum::<usize>())
        .with("components", components.len())
        .with("largest_component", components.into_iter().max())
        .with("solvable", solvable)
        .with("hardest_step", hardest_step)
        .with("hardest_piece", hardest_piece))
}
