//! Judging runs as they end, saving them, and the rows that tell of them.

use super::jobs::Job;
use super::plan::Plan;
use super::record::{Record, Run};
use super::store::Store;
use super::{Args, Format, gradescope, report};
use crate::cli::Exit;
use crate::course::examiner::{Examiner, Verdict};
use crate::course::interface::ALGOS;
use crate::course::runner::Evidence;
use crate::rows::{RowFormat, RowWriter};
use crate::search::parallel::{Receiver, lock};
use crate::search::{Limit, Progress};
use crate::solver::Algo;
use crate::system::output::Output;
use crate::system::{console, interrupt};
use anyhow::Result;
use std::io::Write;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The class's tables in `--keep` are written again this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// There is no evidence if nothing had to be run.
pub struct Finished<'a> {
    pub job: Job<'a>,
    pub evidence: Option<Evidence>,
}

pub struct Results<'a> {
    args: &'a Args,
    plan: &'a Plan,
    examiner: Examiner<'a>,
    store: Option<&'a Mutex<Store>>,
    out: Output,
    rows: RowWriter,
    /// The runs so far of the student who is being graded.
    record: Record,
    /// The search of each run that was asked for, and whether it passed.
    outcomes: Vec<(Algo, bool)>,
    last_saved: Option<Instant>,
    has_unsaved_marks: bool,
    has_warned_of_tables: bool,
}

impl<'a> Results<'a> {
    pub fn new(
        args: &'a Args,
        plan: &'a Plan,
        examiner: Examiner<'a>,
        store: Option<&'a Mutex<Store>>,
        out: Output,
    ) -> Self {
        let rows = RowWriter::new(match args.format {
            Format::Table => RowFormat::Table,
            Format::Csv => RowFormat::Csv,
            Format::Json | Format::Gradescope => RowFormat::Json,
        });
        Results {
            args,
            plan,
            examiner,
            store,
            out,
            rows,
            record: Record::new(None, plan),
            outcomes: Vec::new(),
            last_saved: None,
            has_unsaved_marks: true,
            has_warned_of_tables: false,
        }
    }

    fn add(&mut self, run: Run) -> Result<()> {
        if self.args.algo.is_empty() || self.args.algo.contains(&run.algo) {
            self.outcomes
                .push((run.algo, run.mark.grade == Verdict::Pass));
            if !self.args.summary && self.args.format != Format::Gradescope {
                let row = run.row(self.record.student.as_deref());
                self.rows.write(&row, &mut self.out)?;
            }
        }
        self.record.runs.push(run);
        Ok(())
    }

    fn finish_student(&mut self, job: &Job) -> Result<()> {
        let record = std::mem::replace(&mut self.record, Record::new(None, self.plan));
        let remark = report::remark_on_folder(job.student.submission.as_ref());
        if let (Some(name), Some(remark)) = (&record.student, &remark) {
            console::note(&format!("{name}: {remark}"));
        }
        if let Some(store) = self.store {
            lock(store).commit(
                &record,
                &report::for_student(&record, self.plan, remark.as_deref()),
            )?;
            self.has_unsaved_marks = true;
        }
        if self.args.format == Format::Gradescope {
            gradescope::write(
                &record,
                self.plan,
                self.args.visibility,
                remark.as_deref(),
                &mut self.out,
            )?;
        } else if self.args.summary {
            self.rows.write(&record.row(), &mut self.out)?;
        }
        Ok(())
    }

    /// A table may be open in a spreadsheet. The records hold the marks, so it can wait.
    fn save_tables_if_due(&mut self) {
        let Some(store) = self.store else { return };
        if !self.has_unsaved_marks
            || self
                .last_saved
                .is_some_and(|saved| saved.elapsed() < SAVE_INTERVAL)
        {
            return;
        }
        self.last_saved = Some(Instant::now());
        match lock(store).write_tables() {
            Ok(()) => self.has_unsaved_marks = false,
            Err(_) if self.has_warned_of_tables => {}
            Err(error) => {
                console::warn(&format!(
                    "{error:#}; if it is open in a spreadsheet, close it before the grading ends"
                ));
                self.has_warned_of_tables = true;
            }
        }
    }

    /// However the grading ended, the finished rows are shown and kept.
    pub fn finish(mut self, graded: Result<()>) -> Result<Exit> {
        let saved = self
            .store
            .map_or(Ok(()), |store| lock(store).write_tables());
        self.rows.flush(&mut self.out)?;
        self.out.flush()?;
        saved.map_err(|error| {
            error.context("the marks are kept, but not the tables; close them, and add --resume")
        })?;
        let exit = Exit::of(self.outcomes.iter().all(|&(_, has_passed)| has_passed));
        if let Err(error) = graded {
            if self.out.is_closed() && exit == Exit::ProvenNo {
                return Ok(exit);
            }
            if error.downcast_ref() != Some(&Limit::Interrupted) {
                return Err(error);
            }
            if self.args.format != Format::Gradescope {
                self.out.finish_early()?;
                return Ok(Exit::Interrupted);
            }
            let remark =
                "The grading was stopped before its end, and the remaining tests were not run.";
            gradescope::write(
                &self.record,
                self.plan,
                self.args.visibility,
                Some(remark),
                &mut self.out,
            )?;
            self.out.finish()?;
            return Ok(Exit::Interrupted);
        }
        let totals = self.totals();
        if self.args.format == Format::Table {
            writeln!(self.out, "\n{totals}")?;
        } else if self.out.is_standard_output() {
            console::note(&totals);
        }
        self.out.finish()?;
        Ok(exit)
    }

    fn totals(&self) -> String {
        let mut lines = Vec::new();
        for algo in ALGOS {
            let runs = self.outcomes.iter().filter(|&&(of, _)| of == algo).count();
            let passed = self
                .outcomes
                .iter()
                .filter(|&&outcome| outcome == (algo, true))
                .count();
            if runs > 0 {
                lines.push(format!("{}: {passed} of {runs} passed", algo.name()));
            }
        }
        lines.join("\n")
    }
}

impl Receiver<Result<Finished<'_>>> for Results<'_> {
    fn receive(&mut self, finished: Result<Finished>) -> Result<()> {
        let Finished { job, evidence } = finished?;
        self.record.student = job.student.name.clone();
        for part in &job.parts {
            let question = &part.question;
            let run_with = |mark| Run::new(question, part.fingerprint.clone(), mark);
            if let Some(mark) = &part.known {
                self.add(run_with(mark.clone()))?;
                continue;
            }
            let evidence = evidence
                .as_ref()
                .expect("the program ran for every mark that is not known");
            let run = run_with(self.examiner.mark(
                evidence,
                job.student.submission.as_ref(),
                question.exercise,
                question.algo,
            )?);
            if let Some(store) = self.store {
                let student = job.student.key();
                lock(store).save_run(student, &run, &question.exercise.file, evidence)?;
            }
            self.add(run)?;
        }
        if job.is_students_last {
            self.finish_student(&job)?;
        }
        self.while_waiting()
    }

    fn while_waiting(&mut self) -> Result<()> {
        console::show_progress(Progress {
            done: self.outcomes.len() as u64,
            unit: "runs marked",
        });
        self.save_tables_if_due();
        self.out.flush()?;
        if self.out.is_closed() {
            return Err(Limit::Interrupted.into());
        }
        Ok(())
    }

    fn call_off(&mut self) {
        interrupt::call_off();
    }
}
