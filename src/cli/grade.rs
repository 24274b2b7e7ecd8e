//! `hrd grade`: run somebody's solver, or a whole class's, and mark the results.

use super::check::PROOF_SECONDS;
use super::files::{self, entries};
use super::flags::{LimitFlags, PuzzleFlags};
use super::input::Source;
use super::output::{Output, OutputFlag};
use super::{Exit, console, host};
use crate::batch::{self, Task};
use crate::interrupt;
use crate::referee::grade::{Examiner, Exercise, Grade};
use crate::referee::process::CommandLine;
use crate::report::{RowFormat, RowWriter, rounded, seconds};
use crate::search::{Limit, Progress};
use crate::solver::{Algo, Truth};
use anyhow::{Result, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
The program gets --algo, --inputfile and --outputfile, and 300 seconds a run unless told otherwise.
This is no sandbox: the program can do whatever you can.

Examples:
  hrd grade --command 'python3 hrd.py' puzzles/hrd1.txt puzzles/hrd5.txt
  hrd grade --command 'python3 hrd.py' --submissions class --jobs 4 --summary --format csv puzzles";

const ALGOS: [Algo; 2] = [Algo::Dfs, Algo::Astar];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a folder of them, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required = true)]
    puzzles: Vec<PathBuf>,
    /// The solver to run; it is split into words, and no shell sees it
    #[arg(long, value_parser = CommandLine::parse)]
    command: CommandLine,
    /// Run only one of the two algorithms
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = ["dfs", "astar"])]
    algo: Vec<String>,
    /// Run the command in a scratch copy of each subfolder of this one
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
    /// How many runs at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// One row for each submission, with marks
    #[arg(long)]
    summary: bool,
    /// The marks for DFS and for A*, each shared over the puzzles
    #[arg(long, value_name = "DFS,ASTAR", default_value = "30,60", value_parser = marks)]
    marks: [f64; 2],
    #[command(flatten)]
    output: OutputFlag,
    #[arg(long, default_value = "table", help_heading = "Output")]
    format: RowFormat,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

fn marks(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|marks| (0.0..1e9).contains(marks));
    text.split_once(',')
        .and_then(|(dfs, astar)| Some([number(dfs)?, number(astar)?]))
        .ok_or("expected two numbers, such as 30,60")
}

#[derive(serde::Serialize)]
struct RunRow<'a> {
    submission: Option<String>,
    puzzle: &'a str,
    algo: &'static str,
    verdict: &'static str,
    moves: Option<usize>,
    shortest: Option<usize>,
    seconds: f64,
    fault: Option<String>,
}

#[derive(serde::Serialize)]
struct MarksRow {
    submission: Option<String>,
    puzzles: usize,
    dfs_passed: usize,
    astar_passed: usize,
    dfs_marks: f64,
    astar_marks: f64,
    marks: f64,
}

struct Results {
    out: Output,
    writer: RowWriter,
    passes: Vec<[usize; 2]>,
    done: usize,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = self.output.open()?;
        self.command.words().iter().try_for_each(|word| files::expect_no_output(word.as_ref()))?;
        let folders = match &self.submissions {
            Some(folder) => entries(folder, Path::is_dir, "subfolders")?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        ensure!(
            !folders.iter().flatten().any(|folder| out.lies_in(folder)),
            "the output may not be a file of a submission"
        );
        let exercises = self.exercises()?;
        let name_of =
            |folder: usize| Some(folders[folder].as_ref()?.file_name()?.to_string_lossy().into_owned());
        let algos: Vec<usize> = (0..ALGOS.len())
            .filter(|&algo| self.algo.is_empty() || self.algo.iter().any(|name| name == ALGOS[algo].name()))
            .collect();
        let examiner = Examiner {
            command: self.command.clone(),
            time_limit: self.limits.time_limit.unwrap_or(Duration::from_secs(300)),
            limits: LimitFlags { time_limit: None, ..self.limits }.start(),
        };
        let (folders, exercises, examiner, is_summary) = (&folders, &exercises, &examiner, self.summary);
        let total = folders.len() * exercises.len() * algos.len();
        let mut numbers = 0..total;
        let mut next_task = || -> Option<Task<Results>> {
            let number = numbers.next()?;
            let (folder, algo) = (number / algos.len() / exercises.len(), algos[number % algos.len()]);
            let exercise = &exercises[number / algos.len() % exercises.len()];
            Some(Box::new(move || {
                let mark = examiner.examine(folders[folder].as_deref(), exercise, ALGOS[algo]);
                let deliver = move |results: &mut Results| {
                    let mark = mark?;
                    results.passes[folder][algo] += usize::from(mark.grade == Grade::Pass);
                    results.done += 1;
                    let row = RunRow {
                        submission: name_of(folder),
                        puzzle: &exercise.name,
                        algo: ALGOS[algo].name(),
                        verdict: mark.grade.name(),
                        moves: mark.moves,
                        shortest: exercise.truth.shortest(),
                        seconds: seconds(mark.time),
                        fault: mark.fault,
                    };
                    if is_summary { Ok(()) } else { Ok(results.writer.write(&row, &mut results.out)?) }
                };
                (Box::new(deliver) as _, 512)
            }))
        };
        let _guard = interrupt::Guard::new();
        out.guard_draft();
        let mut results = Results {
            out,
            writer: RowWriter::new(self.format),
            passes: vec![[0; 2]; folders.len()],
            done: 0,
        };
        let graded = batch::in_order(self.jobs.into(), &mut next_task, &mut results, &|results| {
            console::show_progress(Progress { done: results.done as u64, of_what: "runs marked" });
            results.out.flush()?;
            if results.out.is_closed() { Err(Limit::Interrupted.into()) } else { Ok(()) }
        });
        let Results { mut out, mut writer, passes, done } = results;
        for (folder, &[dfs_passed, astar_passed]) in
            passes.iter().enumerate().take(done * folders.len() / total).filter(|_| self.summary)
        {
            let [dfs, astar] = [(0, dfs_passed), (1, astar_passed)]
                .map(|(algo, passed)| self.marks[algo] * passed as f64 / exercises.len() as f64);
            let (dfs_marks, astar_marks, marks) = (rounded(dfs), rounded(astar), rounded(dfs + astar));
            let row = MarksRow {
                submission: name_of(folder),
                puzzles: exercises.len(),
                dfs_passed,
                astar_passed,
                dfs_marks,
                astar_marks,
                marks,
            };
            writer.write(&row, &mut out)?;
        }
        writer.flush(&mut out)?;
        let (runs, passed) = (folders.len() * exercises.len(), |algo: usize| {
            passes.iter().map(|passes| passes[algo]).sum::<usize>()
        });
        match graded {
            Err(error) if error.downcast_ref() != Some(&Limit::Interrupted) => return Err(error),
            Err(_) if out.is_closed() && passed(0) + passed(1) < done => return Ok(Exit::ProvenNo),
            Err(_) => return out.finish_early(Exit::Interrupted),
            Ok(()) => {}
        }
        let totals: Vec<String> = algos
            .iter()
            .map(|&algo| format!("{}: {} of {runs} passed", ALGOS[algo].name(), passed(algo)))
            .collect();
        match self.format {
            RowFormat::Table => writeln!(out, "\n{}", totals.join("\n"))?,
            _ if out.is_file() => {}
            _ => console::note(&totals.join("\n")),
        }
        out.finish(Exit::unless(algos.iter().any(|&algo| passed(algo) < runs)))
    }

    /// All puzzles are read before any is solved, so that a malformed one is refused at once.
    fn exercises(&self) -> Result<Vec<Exercise>> {
        let mut exercises = Vec::new();
        for argument in &self.puzzles {
            for path in if argument.is_dir() {
                entries(argument, Path::is_file, "files")?
            } else {
                vec![argument.clone()]
            } {
                let source = Source::of(&path).read()?;
                let (name, problem) = (source.name().into_owned(), self.puzzle.load(&source)?);
                let file = if let Source::Read(_, bytes) = source {
                    bytes
                } else {
                    problem.puzzle_file(&problem.start).into()
                };
                exercises.push(Exercise { name, problem, file, truth: Truth::OutOfReach });
            }
        }
        let (solvers, limits) =
            (host::solvers(), LimitFlags { time_limit: None, ..self.limits }.or_seconds(PROOF_SECONDS));
        for Exercise { name, problem, truth, .. } in &mut exercises {
            *truth = solvers.shortest(&*problem.family, &problem.start, limits.start())?.truth();
            if *truth == Truth::OutOfReach {
                console::warn(&format!(
                    "{name}: the shortest length is out of reach, so any valid solution passes"
                ));
            }
        }
        Ok(exercises)
    }
}
