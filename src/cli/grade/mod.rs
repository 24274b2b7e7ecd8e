//! `hrd grade`: run somebody's solver, or a whole class's, and mark the results.

mod exam;
mod report;
mod results;
mod store;
mod turns;

use super::flags::{self, LimitFlags, PuzzleFlags};
use super::output::OutputFlag;
use super::{Exit, files, host};
use crate::interrupt;
use crate::referee::grade::Examiner;
use crate::referee::program::CommandLine;
use crate::referee::submission;
use crate::search::parallel::{self, Task};
use crate::solver::Algo;
use anyhow::{Result, ensure};
use exam::Exam;
use results::Results;
use std::path::PathBuf;
use std::time::Duration;
use store::Keep;
use turns::Turns;

const EXAMPLES: &str = "\
The program gets --algo, --inputfile and --outputfile, and 300 seconds a run unless told otherwise.
--max-memory limits hrd itself, not the program: --student-memory does that.
This is no sandbox: the program can do whatever you can.

Examples:
  hrd grade --command 'python3 hrd.py' puzzles/hrd1.txt puzzles/hrd5.txt
  hrd grade --command 'python3 hrd.py' --submissions class --jobs 4 --keep graded exam
  hrd grade --command 'python3 hrd.py' --submissions class/ada --keep graded --resume exam";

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
    /// Run the command in a scratch copy of each subfolder of this one, or of this one if it is one student's
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
    /// Write the marks, a report for each student and the evidence to this folder, as results come
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Reuse the runs in --keep, but for those whose submission, puzzle or settings have changed
    #[arg(long, requires = "keep")]
    resume: bool,
    /// Let each graded program allocate no more than this
    #[arg(long, value_name = "SIZE", value_parser = flags::bytes)]
    student_memory: Option<usize>,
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
    format: Format,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    Gradescope,
}

fn marks(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |part: &str| {
        part.trim()
            .parse()
            .ok()
            .filter(|marks| (0.0..1e9).contains(marks))
    };
    text.split_once(',')
        .and_then(|(dfs, astar)| Some([number(dfs)?, number(astar)?]))
        .ok_or("expected two numbers, such as 30,60")
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut out = self.output.open()?;
        self.command
            .words()
            .iter()
            .try_for_each(|word| files::expect_no_output(word.as_ref()))?;
        ensure!(
            cfg!(unix) || self.student_memory.is_none(),
            "--student-memory needs a Unix system"
        );
        let submissions = &exam::submissions(&self)?;
        let is_inside = out.would_replace()
            && submissions
                .iter()
                .filter_map(|submission| submission.folder.as_ref())
                .any(|folder| out.lies_in(folder));
        ensure!(!is_inside, "the output may not be a file of a submission");
        submission::expect_startable(&self.command, submissions)?;
        let exam = &Exam::read(&self)?;
        let keep = &self
            .keep
            .as_deref()
            .map(|folder| Keep::open(folder, &self, exam, &out))
            .transpose()?;
        let examiner = &Examiner {
            command: self.command.clone(),
            time_limit: self.time_limit(),
            student_bytes: self.student_memory,
            limits: LimitFlags {
                time_limit: None,
                ..self.limits
            }
            .start(),
            solvers: (keep.is_some() || self.format == Format::Gradescope).then(host::solvers),
        };

        let turns = &Turns::new(self.jobs.into());
        let mut numbers = 0..submissions.len() * exam.questions.len();
        let mut fingerprint = 0;
        let mut next_task = || -> Option<Task<_>> {
            let number = numbers.next()?;
            let student = number / exam.questions.len();
            let index = number % exam.questions.len();
            let submission = &submissions[student];
            let question = &exam.questions[index];
            if index == 0 && keep.is_some() {
                fingerprint = store::fingerprint(&self, submission);
            }
            Some(Box::new(move || {
                let turn = turns.take(number);
                let exercise = &exam.exercises[question.exercise];
                let examine = || {
                    examiner.examine(
                        submission.folder.as_deref(),
                        exercise,
                        ALGOS[question.algo],
                        || turn.wait(),
                    )
                };
                let mark = match keep {
                    Some(keep) => {
                        keep.reuse_or(submission, fingerprint, question, Box::new(examine))
                    }
                    None => examine().map(|(mark, _)| mark),
                };
                ((submission, mark), 1024)
            }))
        };
        let _guard = interrupt::Guard::new();
        out.guard_draft();
        let mut results = Results::new(&self, exam, keep.as_ref(), out);
        // The extra thread prepares the next run and judges the last one while the programs run.
        let graded = parallel::in_order(usize::from(self.jobs) + 1, &mut next_task, &mut results);
        results.finish(graded)
    }

    fn time_limit(&self) -> Duration {
        self.limits.time_limit.unwrap_or(Duration::from_secs(300))
    }
}
