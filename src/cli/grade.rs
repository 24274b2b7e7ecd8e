//! `hrd grade`: run somebody's solver, or a whole class's, and mark the results.

use super::batch::{self, Event};
use super::check::PROOF_SECONDS;
use super::flags::{LimitFlags, PuzzleFlags};
use super::input::{Source, display_name};
use super::output::OutputFlag;
use super::solvers::Solvers;
use super::{Exit, console};
use crate::referee::check::Truth;
use crate::referee::grade::{Examiner, Exercise, Grade, Mark};
use crate::referee::process::CommandLine;
use crate::report::{Record, RowFormat, RowWriter};
use crate::search::Progress;
use crate::solver::Algo;
use anyhow::{Context, Result, ensure};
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

/// The entries of a folder that `keep` accepts, sorted. Hidden ones and archives' leftovers are left out.
fn entries(folder: &Path, keep: fn(&Path) -> bool, what: &str) -> Result<Vec<PathBuf>> {
    let listing = folder.read_dir().with_context(|| format!("{}: cannot read it", display_name(folder)))?;
    let is_shown = |entry: &std::fs::DirEntry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.file_name() != "__MACOSX"
    };
    let mut paths: Vec<_> =
        listing.flatten().filter(is_shown).map(|entry| entry.path()).filter(|path| keep(path)).collect();
    paths.sort();
    ensure!(!paths.is_empty(), "{}: there are no {what} in it", display_name(folder));
    Ok(paths)
}

/// One run: which submission, which puzzle, which of the [`ALGOS`].
type Sitting<'a> = (usize, &'a Exercise, usize);

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut paths = Vec::new();
        for path in &self.puzzles {
            paths.extend(if path.is_dir() {
                entries(path, Path::is_file, "files")?
            } else {
                vec![path.clone()]
            });
        }
        let mut out = self.output.open(&paths)?;
        let folders = match &self.submissions {
            Some(folder) => entries(folder, Path::is_dir, "subfolders")?.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let exercises = self.exercises(paths)?;
        let name_of =
            |folder: usize| Some(folders[folder].as_ref()?.file_name()?.to_string_lossy().into_owned());
        let algos: Vec<usize> = (0..ALGOS.len())
            .filter(|&algo| self.algo.is_empty() || self.algo.iter().any(|name| name == ALGOS[algo].name()))
            .collect();
        let mut sittings: Vec<Sitting> = Vec::new();
        for folder in 0..folders.len() {
            sittings.extend(
                exercises.iter().flat_map(|exercise| algos.iter().map(move |&algo| (folder, exercise, algo))),
            );
        }

        let examiner = Examiner {
            command: self.command.clone(),
            time_limit: self.limits.time_limit.unwrap_or(Duration::from_secs(300)),
        };
        let examine = |sitting @ (folder, exercise, algo): Sitting<'_>| {
            examiner
                .examine(folders[folder].as_deref(), exercise, ALGOS[algo])
                .map(|mark| (folder, algo, mark.grade, row(name_of(folder), sitting, mark)))
        };
        let (mut writer, mut passes, mut done) =
            (RowWriter::new(self.format), vec![[0; ALGOS.len()]; folders.len()], 0);
        // An iterator that promises no more items is asked for one at a time, so no run waits behind another.
        let one_by_one = sittings.iter().copied().filter(|_| true);
        batch::in_order(
            self.jobs.into(),
            one_by_one,
            |chunk| chunk.into_iter().map(examine).collect::<Result<Vec<_>>>(),
            |event| {
                console::show_progress(Progress { done, of_what: "runs marked" });
                let Event::Done(results) = event else { return Ok(out.flush()?) };
                for (folder, algo, grade, record) in results? {
                    passes[folder][algo] += usize::from(grade == Grade::Pass);
                    done += 1;
                    writer.write(self.format.prepare((!self.summary).then_some(record)), &mut out)?;
                }
                Ok(())
            },
        )?;

        let summaries = passes
            .iter()
            .enumerate()
            .map(|(folder, passes)| self.summary_row(name_of(folder), passes, exercises.len()));
        writer.write_all(summaries.filter(|_| self.summary), &mut out)?;
        let (runs, passed) = (folders.len() * exercises.len(), |algo: usize| {
            passes.iter().map(|passes| passes[algo]).sum::<usize>()
        });
        let totals: Vec<String> = algos
            .iter()
            .map(|&algo| format!("{}: {} of {runs} passed", ALGOS[algo].name(), passed(algo)))
            .collect();
        match self.format {
            RowFormat::Table => writeln!(out, "\n{}", totals.join("\n"))?,
            _ if out.is_file() => {}
            _ => console::note(&totals.join("\n")),
        }
        out.finish().map(|()| Exit::unless(algos.iter().any(|&algo| passed(algo) < runs)))
    }

    /// All puzzles are read before any is solved, so that a malformed one is refused at once.
    fn exercises(&self, paths: Vec<PathBuf>) -> Result<Vec<Exercise>> {
        let read = |path| {
            let source = Source::of(path);
            let (problem, file) = self.puzzle.load_with_file(&source)?;
            Ok(Exercise { name: source.name(), problem, file, truth: Truth::OutOfReach })
        };
        let mut exercises = paths.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        let (solvers, limits) =
            (Solvers::default(), LimitFlags { time_limit: None, ..self.limits }.or_seconds(PROOF_SECONDS));
        for Exercise { name, problem, truth, .. } in &mut exercises {
            *truth = solvers.truth(&problem.rules, &problem.start, limits.start())?;
            if *truth == Truth::OutOfReach {
                console::warn(&format!(
                    "{name}: the shortest length is out of reach, so any valid solution passes"
                ));
            }
        }
        Ok(exercises)
    }

    fn summary_row(&self, submission: Option<String>, passes: &[usize; 2], puzzles: usize) -> Record {
        let [dfs, astar] = [0, 1].map(|algo| self.marks[algo] * passes[algo] as f64 / puzzles as f64);
        vec![
            ("submission", submission.into()),
            ("puzzles", puzzles.into()),
            ("dfs_passed", passes[0].into()),
            ("astar_passed", passes[1].into()),
            ("dfs_marks", dfs.into()),
            ("astar_marks", astar.into()),
            ("marks", (dfs + astar).into()),
        ]
    }
}

fn row(submission: Option<String>, (_, exercise, algo): Sitting, mark: Mark) -> Record {
    vec![
        ("submission", submission.into()),
        ("puzzle", exercise.name.clone().into()),
        ("algo", ALGOS[algo].name().into()),
        ("verdict", mark.grade.name().into()),
        ("moves", mark.moves.into()),
        ("shortest", exercise.truth.shortest().into()),
        ("seconds", mark.time.into()),
        ("fault", mark.fault.into()),
    ]
}
