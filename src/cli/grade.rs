//! `hrd grade`: run somebody's solver, or a whole class's, and mark the results.

use super::exit::{Exit, wind_up};
use super::flags::{self, LimitFlags, OutputFlag, PuzzleFlags};
use crate::course::grading::gradescope::{self, Visibility};
use crate::course::grading::{
    self, Concern, FolderKind, Observer, OptionalColumns, Plan, Record, Request, Run, markus,
};
use crate::course::verdict::Verdict;
use crate::rows::{RowFormat, RowWriter};
use crate::search::Limit;
use crate::solver::Algo;
use crate::system::inputs::{Inputs, OutputIsInput};
use crate::system::output::Output;
use crate::system::program::CommandLine;
use crate::system::{console, interrupt};
use crate::text::printable;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "\
The program gets --algo, --inputfile and --outputfile, unless the command has placeholders:
{algo}, {input} and {output}, or {input}, {dfs_output} and {astar_output}.
--max-memory limits hrd itself, not the program: --student-memory does that.
With --submissions each program is confined to its own folder. Your own solver is not.

Examples:
  hrd grade --command \"python3 hrd.py\" puzzles/hrd1.txt puzzles/hrd5.txt
  hrd grade --command \"python3 hrd.py\" --submissions class --keep graded exam
  hrd grade --keep graded --resume --student ada";

const GRADED_ALGOS: [Algo; 5] = [
    Algo::Dfs,
    Algo::Bfs,
    Algo::Astar,
    Algo::Iddfs,
    Algo::Idastar,
];

const CLASS: &str = "Searches, marks and students";
const PROGRAMS: &str = "Running the programs";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time_limit", |flag| flag.help_heading(None).help("The time for each run [default: 300]")))]
pub struct Args {
    /// A file, a folder of them, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE", required_unless_present = "resume")]
    puzzles: Vec<PathBuf>,
    /// The solver to run, such as "python3 hrd.py"; no shell sees it
    #[arg(long, value_parser = CommandLine::parse, required_unless_present = "resume")]
    command: Option<CommandLine>,
    /// The class, with a folder for each student, or one student's folder
    #[arg(long, value_name = "DIR")]
    submissions: Option<PathBuf>,
    /// Write the marks, the reports and the evidence to this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Go on with the grading in --keep; what is not given comes from there
    #[arg(long, requires = "keep")]
    resume: bool,

    /// The searches to run, with commas between; all but dfs must be shortest [default: dfs,astar]
    #[arg(long, help_heading = CLASS, value_delimiter = ',', action = clap::ArgAction::Set, value_parser = flags::algos(&GRADED_ALGOS))]
    algo: Vec<Algo>,
    /// The marks for each search of --algo in turn, shared over the puzzles [default: 30,60]
    #[arg(long, help_heading = CLASS, value_name = "M,N", value_delimiter = ',', action = clap::ArgAction::Set, value_parser = marks)]
    marks: Vec<f64>,
    /// Grade only this student, by the folder's name or the name in the download; may be repeated
    #[arg(long, help_heading = CLASS, value_name = "NAME")]
    student: Vec<String>,
    /// With --resume: repeat the runs that ended so
    #[arg(long, help_heading = CLASS, value_name = "VERDICT", value_delimiter = ',', requires = "resume")]
    retry: Vec<Verdict>,
    /// What the folder of --submissions is, where it could be either
    #[arg(long, help_heading = CLASS, value_name = "KIND", requires = "submissions")]
    folder_is: Option<FolderKind>,

    /// How many runs at a time [default: all cores for submissions; 1 for your own solver]
    #[arg(long, help_heading = PROGRAMS, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Let each graded program allocate no more than this [default on Linux: 4G, or its share of the machine]
    #[arg(long, help_heading = PROGRAMS, value_name = "SIZE", value_parser = flags::bytes)]
    student_memory: Option<usize>,
    /// Run the programs as this user (Unix, as root)
    #[arg(long, help_heading = PROGRAMS, value_name = "NAME")]
    student_user: Option<String>,
    /// Let the submissions read and run this file or folder too; may be repeated
    #[arg(long, help_heading = PROGRAMS, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
    /// Do not confine the submissions: they can then do whatever you can
    #[arg(long, help_heading = PROGRAMS, conflicts_with = "allow_read")]
    unconfined: bool,

    #[command(flatten)]
    output: OutputFlag,
    /// One row for each submission, with marks
    #[arg(long, help_heading = "Output")]
    summary: bool,
    /// Rows, or one submission's results for a site's autotester [default: table; for a class on a terminal, with --summary]
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// With --format gradescope: when students see their tests
    #[arg(
        long,
        help_heading = "Output",
        value_name = "WHEN",
        default_value = "after_published"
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
    Markus,
}

fn marks(text: &str) -> Result<f64, &'static str> {
    match text.trim().parse() {
        Ok(marks) if (0.0..1e9).contains(&marks) => Ok(marks),
        _ => Err("expected numbers such as 30,60"),
    }
}

impl Format {
    /// `None` for an autotester's.
    fn as_rows(self) -> Option<RowFormat> {
        match self {
            Format::Table => Some(RowFormat::Table),
            Format::Csv => Some(RowFormat::Csv),
            Format::Json => Some(RowFormat::Json),
            Format::Gradescope | Format::Markus => None,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (out, inputs) = self.output.open()?;
        // An autotester must get valid results after any signal.
        let _guard = self
            .format()
            .as_rows()
            .is_none()
            .then(interrupt::Guard::new);
        let request = self.request(inputs, &out);
        let mut printer = Printer {
            args: &self,
            out,
            rows: self.format().as_rows().map(RowWriter::new),
            results: Vec::new(),
            tallies: Vec::new(),
            is_summary: self.summary,
            concerns: Vec::new(),
        };
        let graded = request.and_then(|request| grading::grade(&request, &mut printer));
        if self.format().as_rows().is_some() {
            printer.finish_rows(graded)
        } else {
            printer.finish_for_autotester(graded)
        }
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(Format::Table)
    }

    fn request(&self, inputs: Inputs, out: &Output) -> Result<Request> {
        let is_for_autotester = self.format().as_rows().is_none();
        Ok(Request {
            puzzles: self.puzzles.clone(),
            reader: self.puzzle.reader(inputs)?,
            command: self.command.clone(),
            algos: self.algo.clone(),
            marks: self.marks.clone(),
            time_limit: self.limits.time_limit,
            student_memory: self.student_memory,
            student_user: self.student_user.clone(),
            is_unconfined: self.unconfined,
            allowed: self.allow_read.clone(),
            submissions: self.submissions.clone(),
            folder_kind: self.folder_is,
            students: self.student.clone(),
            wants_one_submission: is_for_autotester,
            keep: self.keep.clone(),
            resumes: self.resume,
            retry: self.retry.clone(),
            jobs: self.jobs.map(usize::from),
            budget: self.limits.budget(),
            explains_failures: is_for_autotester,
            output: out.file().map(PathBuf::from),
            sink: console::Sink::CONSOLE,
        })
    }
}

struct Printer<'a> {
    args: &'a Args,
    out: Output,
    rows: Option<RowWriter>,
    /// An autotester's results, which are written only if the grading finishes.
    results: Vec<u8>,
    tallies: Vec<Tally>,
    /// Whether there is a row for each student, and not for each run.
    is_summary: bool,
    /// A line for each student whose result the grader should look at.
    concerns: Vec<String>,
}

/// The runs of one search that was asked for.
struct Tally {
    algo: Algo,
    runs: usize,
    passed: usize,
}

impl Observer for Printer<'_> {
    fn begin(&mut self, students: usize) {
        // A class's runs would fill many screens.
        self.is_summary |= students > 1 && self.args.format.is_none() && self.out.is_terminal();
    }

    fn needs_a_look(&mut self, record: &Record, concerns: &[Concern]) {
        let words: Vec<String> = concerns.iter().map(Concern::in_words).collect();
        let title = record.title();
        self.concerns
            .push(format!("  {}: {}", printable(&title), words.join("; ")));
    }

    fn run_ended(&mut self, student: Option<&str>, run: &Run) -> Result<()> {
        if !self.args.algo.is_empty() && !self.args.algo.contains(&run.algo) {
            return Ok(());
        }
        let passed = usize::from(run.result.has_passed());
        match self.tallies.iter_mut().find(|tally| tally.algo == run.algo) {
            Some(tally) => {
                tally.runs += 1;
                tally.passed += passed;
            }
            None => self.tallies.push(Tally {
                algo: run.algo,
                runs: 1,
                passed,
            }),
        }
        if let Some(rows) = &mut self.rows
            && !self.is_summary
        {
            rows.write(&run.row(student), &mut self.out)?;
        }
        Ok(())
    }

    fn student_finished(
        &mut self,
        record: &Record,
        plan: &Plan,
        columns: OptionalColumns,
    ) -> Result<()> {
        match (&mut self.rows, self.args.format()) {
            (Some(rows), _) if self.is_summary => {
                rows.write(&record.row(columns), &mut self.out)?
            }
            (Some(_), _) => {}
            (None, Format::Markus) => markus::write(record, plan, &mut self.results)?,
            (None, _) => gradescope::write(record, plan, self.args.visibility, &mut self.results)?,
        }
        Ok(())
    }

    fn check_still_wanted(&mut self) -> Result<()> {
        self.out.flush()?;
        if self.out.is_closed() {
            return Err(Limit::Interrupted.into());
        }
        Ok(())
    }
}

impl Printer<'_> {
    fn exit(&self) -> Exit {
        Exit::of(self.tallies.iter().all(|tally| tally.passed == tally.runs))
    }

    /// However the grading ended, the finished rows are shown.
    fn finish_rows(mut self, graded: Result<()>) -> Result<Exit> {
        if let Some(rows) = &mut self.rows {
            rows.flush(&mut self.out)?;
        }
        self.out.flush()?;
        let exit = self.exit();
        match graded {
            Ok(()) => {}
            Err(_) if self.out.is_closed() && exit == Exit::ProvenNo => return Ok(exit),
            Err(error) => return wind_up(self.out, Err(error)),
        }
        let line = |tally: &Tally| {
            format!(
                "{}: {} of {} passed",
                tally.algo.name(),
                tally.passed,
                tally.runs
            )
        };
        let totals = self.tallies.iter().map(line).collect::<Vec<_>>().join("\n");
        if self.args.format() == Format::Table {
            writeln!(self.out, "\n{totals}")?;
        } else if self.out.is_standard_output() {
            console::note(&totals);
        }
        self.out.finish()?;
        if !self.concerns.is_empty() {
            console::note("these need a look:");
            console::notes(&self.concerns);
        }
        Ok(exit)
    }

    /// However the grading ended, the site gets nothing that it could take for a mark.
    fn finish_for_autotester(mut self, graded: Result<()>) -> Result<Exit> {
        let exit = self.exit();
        match graded {
            Ok(()) => self.out.write_all(&self.results)?,
            Err(error) if error.is::<OutputIsInput>() => return Err(error),
            // MarkUs records any test that it is given as a finished mark.
            Err(_) if self.args.format() == Format::Markus => {}
            Err(_) => gradescope::write_failure(&mut self.out)?,
        }
        self.out.finish()?;
        graded.map(|()| exit)
    }
}
