//! `hrd grade`: run somebody's solver, or a whole class's, and mark the results.
//!
//! A grading has three parts that know little of each other: the [`Plan`], the [`Runner`] and the [`Store`].

mod class;
mod exam;
mod format1;
mod gradescope;
mod jobs;
mod plan;
mod record;
mod report;
mod results;
mod store;

use super::examiner::{Examiner, Verdict};
use super::runner::Runner;
use super::submission::check_startable;
use crate::cli::Exit;
use crate::cli::flags::{self, LimitFlags, OutputFlag, PuzzleFlags};
use crate::search::parallel::{self, Task, lock};
use crate::solver::Algo;
use crate::system::inputs::{Inputs, OutputIsInput};
use crate::system::output::Output;
use crate::system::program::CommandLine;
use crate::system::{console, files, host, interrupt};
use anyhow::{Result, bail, ensure};
use class::Roster;
use exam::Exam;
use gradescope::Visibility;
use plan::{Plan, Points};
use results::{Finished, Results};
use std::path::PathBuf;
use std::sync::Mutex;
use store::Store;

const EXAMPLES: &str = "\
The program gets --algo, --inputfile and --outputfile, unless the command has placeholders:
{algo}, {input} and {output}, or {input}, {dfs_output} and {astar_output}.
A run gets 300 seconds unless told otherwise.
--max-memory limits hrd itself, not the program: --student-memory does that.
This is no sandbox: the program can do whatever you can.

Examples:
  hrd grade --command \"python3 hrd.py\" puzzles/hrd1.txt puzzles/hrd5.txt
  hrd grade --command \"python3 hrd.py\" --submissions class --jobs 4 --keep graded exam
  hrd grade --keep graded --resume --student ada";

/// A finished run that waits for its turn counts as this much memory, and a part of its output's size.
/// That bounds the scratch folders that can pile up behind a slow run.
const WAITING_RUN_BYTES: usize = 1024;
const OUTPUT_BYTES_PER_BYTE: u64 = 64;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a folder of them, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "resume")]
    puzzles: Vec<PathBuf>,
    /// The solver to run; it is split into words, and no shell sees it
    #[arg(long, value_parser = CommandLine::parse, required_unless_present = "resume")]
    command: Option<CommandLine>,
    /// Run only one of the two algorithms
    #[arg(long, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = flags::course_algos())]
    algo: Vec<Algo>,
    /// Run the command in a scratch copy of each subfolder of this one, or of this one if it is one student's
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
    /// Grade only this one of the class; may be repeated
    #[arg(long, value_name = "NAME")]
    student: Vec<String>,
    /// Write the plan, the marks, a report for each student and the evidence to this folder, as results come
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Go on with the grading in --keep: what is not given comes from there, and runs that still hold are reused
    #[arg(long, requires = "keep")]
    resume: bool,
    /// With --resume: repeat the runs that ended so
    #[arg(
        long,
        value_name = "VERDICT",
        value_delimiter = ',',
        requires = "resume"
    )]
    retry: Vec<Verdict>,
    /// Let each graded program allocate no more than this
    #[arg(long, value_name = "SIZE", value_parser = flags::bytes)]
    student_memory: Option<usize>,
    /// Run the programs as this user (Unix, as root)
    #[arg(long, value_name = "NAME")]
    student_user: Option<String>,
    /// How many runs at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// One row for each submission, with marks
    #[arg(long)]
    summary: bool,
    /// The marks for DFS and for A*, each shared over the puzzles [default: 30,60]
    #[arg(long, value_name = "DFS,ASTAR", value_parser = Points::parse)]
    marks: Option<Points>,
    #[command(flatten)]
    output: OutputFlag,
    #[arg(long, default_value = "table", help_heading = "Output")]
    format: Format,
    /// With --format gradescope: when students see their tests
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "after_published",
        help_heading = "Output"
    )]
    visibility: Visibility,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    Gradescope,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (out, _) = self.output.open()?;
        if self.format != Format::Gradescope {
            return self.grade(out);
        }
        let _guard = interrupt::Guard::new();
        let is_file = !out.is_standard_output();
        let graded = self.grade(out);
        if is_file
            && graded
                .as_ref()
                .is_err_and(|error| !error.is::<OutputIsInput>())
        {
            gradescope::write_failure(self.output.output())?;
        }
        graded
    }

    fn grade(&self, out: Output) -> Result<Exit> {
        let mut store = self
            .keep
            .as_deref()
            .map(|folder| Store::open(folder, self))
            .transpose()?;
        let stored_plan = store.as_mut().and_then(|store| store.plan.take());
        let mut plan = Plan::resolve(self, stored_plan.as_ref())?;
        let roster = Roster::find(self, &plan, store.as_ref())?;
        plan.class = roster.class.clone();
        if let (Some(stored_plan), Some(store)) = (&stored_plan, &store) {
            check_one_plan(&plan, stored_plan, &roster, store)?;
        }
        self.check_separate_places(&plan, &roster, &out)?;
        let runner = Runner::new(
            plan.command.clone(),
            plan.student_memory,
            plan.student_user.as_deref(),
        )?;
        let submissions = roster
            .students
            .iter()
            .filter_map(|student| student.submission.as_ref());
        let working_folders: Vec<PathBuf> = submissions
            .map(|submission| submission.folder.join(&submission.working_folder))
            .collect();
        check_startable(&plan.command, &working_folders)?;
        let exam = Exam::solve(&plan, self.limits.budget())?;

        let _guard = interrupt::Guard::new();
        if let Some(store) = &mut store {
            store.adopt(&plan)?;
        }
        let store = store.map(Mutex::new);
        let explains_failures = store.is_some() || self.format == Format::Gradescope;
        let examiner = Examiner {
            runner: &runner,
            limits: self.limits.budget().for_judging(),
            solvers: explains_failures.then(host::solvers),
        };
        let mut results = Results::new(self, &plan, examiner, store.as_ref(), out);
        let graded = self.run_programs(&roster, &exam, &runner, store.as_ref(), &mut results);
        results.finish(graded)
    }

    /// The programs run on `--jobs` threads, while this one judges and saves the runs that have ended.
    fn run_programs<'a>(
        &self,
        roster: &'a Roster,
        exam: &'a Exam,
        runner: &'a Runner,
        store: Option<&Mutex<Store>>,
        results: &mut Results,
    ) -> Result<()> {
        let mut students = roster.students.iter();
        let mut jobs = Vec::new().into_iter();
        let mut next_task = || -> Option<Task<Result<Finished>>> {
            if jobs.len() == 0 {
                let student = students.next()?;
                let stored_runs = store.map(|store| lock(store).finished_runs(student.key()));
                let finished_runs = match stored_runs {
                    None => Vec::new(),
                    Some(Ok(runs)) => runs,
                    Some(Err(error)) => return Some(Box::new(|| (Err(error), 0))),
                };
                jobs = jobs::jobs_for(student, exam, &finished_runs, &self.retry).into_iter();
            }
            let job = jobs.next()?;
            Some(Box::new(move || {
                match job.run(runner, exam.plan.time_limit) {
                    Ok(evidence) => {
                        let output_bytes = evidence
                            .as_ref()
                            .map_or(0, |evidence| evidence.output_bytes());
                        let weight =
                            WAITING_RUN_BYTES + (output_bytes / OUTPUT_BYTES_PER_BYTE) as usize;
                        (Ok(Finished { job, evidence }), weight)
                    }
                    Err(error) => (Err(error), 0),
                }
            }))
        };
        parallel::in_order(self.jobs.into(), &mut next_task, results)
    }

    /// Nothing that a grading writes may lie in what it reads.
    fn check_separate_places(&self, plan: &Plan, roster: &Roster, out: &Output) -> Result<()> {
        for word in plan.command.words() {
            Inputs::apart_from(&[out]).check(word.as_ref())?;
        }
        for submission in roster
            .students
            .iter()
            .filter_map(|student| student.submission.as_ref())
        {
            if out.would_replace()
                && out
                    .file()
                    .is_some_and(|file| files::lies_in(file, &submission.folder))
            {
                return Err(OutputIsInput(files::display_name(&submission.folder)).into());
            }
        }
        if let Some(keep) = &self.keep {
            let classes = [
                self.submissions.clone(),
                plan.class.as_ref().map(|class| class.folder.to_path()),
            ];
            let is_among_submissions = classes
                .iter()
                .flatten()
                .any(|class| files::lies_in(keep, class));
            ensure!(
                !is_among_submissions && !out.file().is_some_and(|file| files::lies_in(file, keep)),
                "{}: --keep may not lie among the submissions, nor the output in it",
                files::display_name(keep)
            );
        }
        Ok(())
    }
}

/// A plan may change only for everybody at once.
fn check_one_plan(plan: &Plan, stored_plan: &Plan, roster: &Roster, store: &Store) -> Result<()> {
    let changed = plan.differences(stored_plan).join(" and ");
    if changed.is_empty() {
        return Ok(());
    }
    if !roster.is_whole_class {
        bail!(
            "the stored grading differs in {changed}; leave that out to regrade as the others were graded, or grade the whole class"
        );
    }
    console::note(&format!(
        "the stored grading differs in {changed}, so everybody is marked anew"
    ));
    let is_graded = |name: &str| roster.students.iter().any(|student| student.key() == name);
    let absent: Vec<&str> = store.names().filter(|name| !is_graded(name)).collect();
    if !absent.is_empty() {
        console::warn(&format!(
            "these have no submission now, and keep their marks under the earlier plan: {}",
            absent.join(", ")
        ));
    }
    Ok(())
}
