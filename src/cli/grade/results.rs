//! The marks of a grading as they come, and the rows that tell of them.

use super::exam::{Exam, Question};
use super::store::Keep;
use super::{ALGOS, Args, Format, report};
use crate::cli::output::Output;
use crate::cli::{Exit, console};
use crate::referee::grade::{Grade, Mark};
use crate::referee::submission::Submission;
use crate::report::{RowFormat, RowWriter, rounded};
use crate::search::{Limit, Progress};
use anyhow::Result;
use std::io::Write;
use std::time::{Duration, Instant};

/// The class's tables in `--keep` are written again this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// One submission's marks.
pub type Script<'a> = [(&'a Question, Mark)];

#[derive(serde::Serialize)]
pub struct RunRow<'a> {
    submission: Option<&'a str>,
    puzzle: &'a str,
    algo: &'static str,
    verdict: Grade,
    moves: Option<usize>,
    shortest: Option<usize>,
    seconds: f64,
    fault: Option<&'a str>,
}

impl<'a> RunRow<'a> {
    pub fn new(
        submission: Option<&'a str>,
        exam: &'a Exam,
        question: &Question,
        mark: &'a Mark,
    ) -> Self {
        let exercise = &exam.exercises[question.exercise];
        RunRow {
            submission,
            puzzle: &exercise.name,
            algo: ALGOS[question.algo].name(),
            verdict: mark.grade,
            moves: mark.moves,
            shortest: exercise.truth.shortest(),
            seconds: mark.seconds,
            fault: mark.fault.as_deref(),
        }
    }
}

#[derive(serde::Serialize)]
pub struct MarksRow<'a> {
    submission: Option<&'a str>,
    pub puzzles: usize,
    pub dfs_passed: usize,
    pub astar_passed: usize,
    pub dfs_marks: f64,
    pub astar_marks: f64,
    pub marks: f64,
}

impl<'a> MarksRow<'a> {
    pub fn new(submission: Option<&'a str>, args: &Args, exam: &Exam, script: &Script) -> Self {
        let passed = |algo| {
            script
                .iter()
                .filter(|(question, mark)| question.algo == algo && mark.grade == Grade::Pass)
                .count()
        };
        let marks =
            |algo: usize| args.marks[algo] * passed(algo) as f64 / exam.exercises.len() as f64;
        MarksRow {
            submission,
            puzzles: exam.exercises.len(),
            dfs_passed: passed(0),
            astar_passed: passed(1),
            dfs_marks: rounded(marks(0)),
            astar_marks: rounded(marks(1)),
            marks: rounded(marks(0) + marks(1)),
        }
    }
}

pub struct Results<'a> {
    args: &'a Args,
    exam: &'a Exam,
    keep: Option<&'a Keep<'a>>,
    out: Output,
    rows: RowWriter,
    /// The marks of the submission that is being graded.
    script: Vec<(&'a Question, Mark)>,
    /// For each algorithm, the runs that passed and all runs.
    totals: [(usize, usize); ALGOS.len()],
    last_saved: Instant,
}

impl<'a> Results<'a> {
    pub fn new(args: &'a Args, exam: &'a Exam, keep: Option<&'a Keep<'a>>, out: Output) -> Self {
        let rows = RowWriter::new(match args.format {
            Format::Table => RowFormat::Table,
            Format::Csv => RowFormat::Csv,
            Format::Json | Format::Gradescope => RowFormat::Json,
        });
        Results {
            args,
            exam,
            keep,
            out,
            rows,
            script: Vec::new(),
            totals: Default::default(),
            last_saved: Instant::now(),
        }
    }

    /// Takes the mark for the next question.
    pub fn add(&mut self, submission: &Submission, mark: Mark) -> Result<()> {
        let args = self.args;
        let exam = self.exam;
        let name = submission.name.as_deref();
        let question = &exam.questions[self.script.len()];
        let (passed, runs) = &mut self.totals[question.algo];
        *passed += usize::from(mark.grade == Grade::Pass);
        *runs += 1;
        if !args.summary && args.format != Format::Gradescope {
            self.rows
                .write(&RunRow::new(name, exam, question, &mark), &mut self.out)?;
        }
        self.script.push((question, mark));
        if self.script.len() == exam.questions.len() {
            let script = std::mem::take(&mut self.script);
            if args.format == Format::Gradescope {
                self.rows
                    .write(&report::for_gradescope(args, exam, &script), &mut self.out)?;
            } else if args.summary {
                self.rows
                    .write(&MarksRow::new(name, args, exam, &script), &mut self.out)?;
            }
            self.keep
                .map_or(Ok(()), |keep| keep.write_report(submission))?;
        }
        self.while_waiting()
    }

    pub fn while_waiting(&mut self) -> Result<()> {
        console::show_progress(Progress {
            done: self.totals.iter().map(|&(_, runs)| runs as u64).sum(),
            unit: "runs marked",
        });
        if let Some(keep) = self
            .keep
            .filter(|_| self.last_saved.elapsed() > SAVE_INTERVAL)
        {
            keep.write_tables()?;
            self.last_saved = Instant::now();
        }
        self.out.flush()?;
        if self.out.is_closed() {
            Err(Limit::Interrupted.into())
        } else {
            Ok(())
        }
    }

    /// However the grading ended, the finished rows are shown and kept.
    pub fn finish(mut self, graded: Result<()>) -> Result<Exit> {
        self.keep.map_or(Ok(()), Keep::write_tables)?;
        self.rows.flush(&mut self.out)?;
        let exit = Exit::unless(self.totals.iter().any(|(passed, runs)| passed < runs));
        match graded {
            Ok(()) => {}
            Err(_) if self.out.is_closed() && exit == Exit::ProvenNo => return Ok(exit),
            Err(error) if error.downcast_ref() == Some(&Limit::Interrupted) => {
                return self.out.finish_early(Exit::Interrupted);
            }
            Err(error) => return self.out.flush().map_err(Into::into).and(Err(error)),
        }
        let totals = ALGOS
            .iter()
            .zip(self.totals)
            .filter(|(_, (_, runs))| *runs > 0);
        let totals: Vec<String> = totals
            .map(|(algo, (passed, runs))| format!("{}: {passed} of {runs} passed", algo.name()))
            .collect();
        match self.args.format {
            Format::Table => writeln!(self.out, "\n{}", totals.join("\n"))?,
            _ if self.out.is_file() => {}
            _ => console::note(&totals.join("\n")),
        }
        self.out.finish(exit)
    }
}

impl crate::search::parallel::Receiver<(&Submission, Result<Mark>)> for Results<'_> {
    fn receive(&mut self, (submission, mark): (&Submission, Result<Mark>)) -> Result<()> {
        self.add(submission, mark?)
    }
    fn while_waiting(&mut self) -> Result<()> {
        Results::while_waiting(self)
    }
    fn call_off(&mut self) {
        crate::interrupt::call_off();
    }
}
