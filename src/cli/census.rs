//! `hrd census`: measure a state space.

use super::Exit;
use super::flags::{LimitFlags, PuzzleFlags};
use super::input::{Source, display_name};
use super::output::{Output, OutputFlag};
use super::solvers::Solvers;
use crate::referee::{audit, census};
use crate::report::{Record, RowFormat, RowWriter, Value, counted, graph};
use crate::rules::{BlockRules, Metric, Rules};
use crate::search::{Budget, Limit};
use crate::solver::Space;
use crate::text::Problem;
use anyhow::{Context, Result, bail};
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
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "all")]
    source: Option<PathBuf>,
    /// Measure all standard Hua Rong Dao boards, by their number of horizontal pieces
    #[arg(long, conflicts_with_all = ["source", "graph", "goal", "wrap", "free_shifts"])]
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
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (mut out, budget) = (self.output.open(&self.source)?, self.limits.start());
        let Some(path) = &self.source else {
            let rows = (0..=5).map(|wide| standard_row(wide, budget)).collect::<Result<Vec<_>>>()?;
            let writer = RowWriter::new(self.format.unwrap_or(RowFormat::Table));
            writer.with_bars(out.is_terminal().then_some("boards")).write_all(rows, &mut out)?;
            return out.finish().map(|()| Exit::Yes);
        };
        let graph = self.graph.as_deref().map(|file| graph_output(file, path)).transpose()?;
        let problem = self.puzzle.load_board(&Source::of(path.clone()))?;
        if let Some(states) = problem
            .rules
            .solvable_states()
            .filter(|states| states * LEAST_STATE_BYTES > budget.max_bytes as f64)
        {
            return Err(Limit::Memory).context(format!("this puzzle has {states:.2e} states"));
        }
        let solver = Solvers::default().plain(&problem.rules)?;
        let space = solver.explore(std::slice::from_ref(&problem.start), u32::MAX, usize::MAX, budget)?;

        if let Some((is_dot, mut file)) = graph {
            let label = |state| problem.inline(&space.position(state));
            if is_dot {
                graph::dot(&*space, label, &mut file)
            } else {
                graph::csv(&*space, label, &mut file)
            }?;
            file.finish()?;
        }
        self.report(&problem, &*space, &mut out)?;
        out.finish().map(|()| Exit::Yes)
    }

    fn report(&self, problem: &Problem, space: &dyn Space, out: &mut Output) -> Result<()> {
        let (histogram, solutions) = (census::histogram(space), census::shortest_solutions(space));
        let at_edge = histogram[histogram.len() - 1];
        let farthest: Vec<String> = (space.len() - at_edge..space.len())
            .take(FARTHEST_SHOWN)
            .map(|state| problem.inline(&space.position(state)))
            .collect();
        let goal = problem.rules.has_goal().then(|| problem.goal_name());
        if let Some(format) = self.format {
            let record = vec![
                ("states", space.len().into()),
                ("farthest", space.farthest().into()),
                ("shortest", solutions.as_ref().map(|&(length, _)| length).into()),
                ("shortest_solutions", solutions.map_or("0".into(), |(_, count)| count.to_string()).into()),
                ("goal", goal.into()),
                ("histogram", Value::list(histogram)),
                ("farthest_states", Value::list(farthest)),
            ];
            return Ok(RowWriter::new(format).write_all([record], out)?);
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
        farthest.iter().try_for_each(|board| writeln!(out, "  {board}"))?;
        writeln!(out, "{}", if at_edge > FARTHEST_SHOWN { "  ...\n" } else { "" })?;
        let rows = histogram
            .into_iter()
            .enumerate()
            .map(|(distance, states)| vec![("distance", distance.into()), ("states", states.into())]);
        Ok(RowWriter::new(RowFormat::Table)
            .with_bars(out.is_terminal().then_some("states"))
            .write_all(rows, out)?)
    }
}

/// Whether the graph is DOT, and where it goes.
fn graph_output(file: &Path, input: &Path) -> Result<(bool, Output)> {
    let is_dot =
        match file.extension().and_then(|extension| extension.to_str()).map(str::to_lowercase).as_deref() {
            Some("dot" | "gv") => true,
            Some("csv") => false,
            _ => bail!("{}: the graph's file must end in .dot, .gv or .csv", display_name(file)),
        };
    let output = Output::to(Some(file));
    output.must_not_be(input).map(|()| (is_dot, output))
}

fn standard_row(wide: usize, budget: Budget) -> Result<Record> {
    let solvers = Solvers::default();
    let solvable_and_hardest = |metric| -> Result<_> {
        let rules = Rules::Blocks(BlockRules::standard(wide, metric));
        let solver = solvers.plain(&rules)?;
        let space =
            solver.explore(&rules.goals(usize::MAX).expect("no limit"), u32::MAX, usize::MAX, budget)?;
        Ok((space.len(), space.farthest()))
    };
    let rules = Rules::Blocks(BlockRules::standard(wide, Metric::Step));
    let solver = solvers.plain(&rules)?;
    let components = census::components(&*audit::population(&rules, &*solver, budget)?);
    let (solvable, hardest_step) = solvable_and_hardest(Metric::Step)?;
    Ok(vec![
        ("horizontal", wide.into()),
        ("boards", components.iter().sum::<usize>().into()),
        ("components", components.len().into()),
        ("largest_component", components.into_iter().max().into()),
        ("solvable", solvable.into()),
        ("hardest_step", hardest_step.into()),
        ("hardest_piece", solvable_and_hardest(Metric::Piece)?.1.into()),
    ])
}
