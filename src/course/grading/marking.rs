//! Running the programs, judging their runs as they end, and making each student's record.

use super::exam::Exam;
use super::jobs::{self, Job};
use super::plan::Plan;
use super::record::{OptionalColumns, Record, Run};
use super::roster::{Roster, Student};
use super::store::Store;
use crate::course::evidence::Evidence;
use crate::course::examiner::Examiner;
use crate::course::interface::named_files;
use crate::course::verdict::Verdict;
use crate::search::Progress;
use crate::search::parallel::{self, Receiver, Task, lock};
use crate::system::{console, interrupt};
use anyhow::{Context, Result, bail};
use std::fs;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The class's tables are written again this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// A finished run that waits for its turn counts as this much memory, and a part of its output's size.
/// That bounds the scratch folders that can pile up behind a slow run.
const WAITING_RUN_BYTES: usize = 1024;
const OUTPUT_BYTES_PER_BYTE: u64 = 64;

/// Whoever is told of the results as they come.
pub trait Observer {
    fn run_ended(&mut self, student: Option<&str>, run: &Run) -> Result<()>;

    fn student_finished(
        &mut self,
        record: &Record,
        plan: &Plan,
        columns: OptionalColumns,
    ) -> Result<()>;

    /// It is called now and then. An error ends the grading.
    fn check_still_wanted(&mut self) -> Result<()>;
}

/// There is no evidence if nothing had to be run.
struct Finished<'a> {
    job: Job<'a>,
    evidence: Option<Evidence>,
}

pub struct Marking<'a> {
    exam: &'a Exam,
    roster: &'a Roster,
    /// The settings in which the plan differs from the stored one.
    changes: &'a [&'a str],
    examiner: Examiner<'a>,
    store: Option<&'a Mutex<Store>>,
    observer: &'a mut dyn Observer,
    /// Those so far of the student who is being graded.
    runs: Vec<Run>,
    runs_done: u64,
    /// Until some program has started, the fault may lie in the command. So the records are held back here.
    unstarted: Option<Vec<Record>>,
    /// Whether any run under the new plan has written a file, and whether any under the old one had passed.
    has_any_output: bool,
    had_any_pass: bool,
    next_save: Instant,
    has_warned_of_tables: bool,
}

impl<'a> Marking<'a> {
    pub fn new(
        exam: &'a Exam,
        roster: &'a Roster,
        changes: &'a [&'a str],
        examiner: Examiner<'a>,
        store: Option<&'a Mutex<Store>>,
        observer: &'a mut dyn Observer,
    ) -> Self {
        Marking {
            exam,
            roster,
            changes,
            examiner,
            store,
            observer,
            runs: Vec::new(),
            runs_done: 0,
            unstarted: Some(Vec::new()),
            has_any_output: false,
            had_any_pass: false,
            next_save: Instant::now(),
            has_warned_of_tables: false,
        }
    }

    /// However the grading ends, the tables show the marks that are in effect.
    pub fn run(mut self, retry: &[Verdict]) -> Result<()> {
        let graded = self.run_programs(retry).and_then(|()| self.conclude());
        if let Some(store) = self.store {
            lock(store)
                .write_tables()
                .context("the marks are kept, but not the tables; close them, and add --resume")?;
            if graded.is_err() && !self.changes.is_empty() {
                console::note("the change of plan has not been made, and the earlier marks stand");
            }
        }
        graded
    }

    /// The programs run on other threads, while this one judges and saves the runs that have ended.
    fn run_programs(&mut self, retry: &[Verdict]) -> Result<()> {
        let exam = self.exam;
        let store = self.store;
        let runner = self.examiner.runner;
        let mut students = self.roster.students.iter();
        let mut jobs = Vec::new().into_iter();
        let mut next_task = || -> Option<Task<Result<Finished>>> {
            if jobs.len() == 0 {
                let student = students.next()?;
                let finished_runs = store.map_or(Ok(Vec::new()), |store| {
                    lock(store).finished_runs(student.key())
                });
                match finished_runs {
                    Ok(runs) => jobs = jobs::jobs_for(student, exam, &runs, retry).into_iter(),
                    Err(error) => return Some(Box::new(|| (Err(error), 0))),
                }
            }
            let job = jobs.next()?;
            Some(Box::new(move || {
                match job.run(runner, exam.plan.time_limit) {
                    Ok(evidence) => {
                        let output_bytes = evidence.as_ref().map_or(0, Evidence::output_bytes);
                        let bytes =
                            WAITING_RUN_BYTES + (output_bytes / OUTPUT_BYTES_PER_BYTE) as usize;
                        (Ok(Finished { job, evidence }), bytes)
                    }
                    Err(error) => (Err(error), 0),
                }
            }))
        };
        parallel::in_order(runner.jobs, &mut next_task, self)
    }

    fn add(&mut self, student: &Student, run: Run) -> Result<()> {
        self.runs_done += 1;
        self.has_any_output |= !matches!(run.result.verdict, Verdict::Crash | Verdict::NoOutput);
        if !run.result.never_started {
            self.release_unstarted(student.name.as_deref())?;
        }
        if self.unstarted.is_none() {
            self.observer.run_ended(student.name.as_deref(), &run)?;
        }
        self.runs.push(run);
        Ok(())
    }

    /// The failures to start that were held back are the students' own after all.
    fn release_unstarted(&mut self, present_student: Option<&str>) -> Result<()> {
        let Some(records) = self.unstarted.take() else {
            return Ok(());
        };
        for record in records {
            for run in &record.runs {
                self.observer.run_ended(record.student.as_deref(), run)?;
            }
            self.settle(record)?;
        }
        for run in &self.runs {
            self.observer.run_ended(present_student, run)?;
        }
        Ok(())
    }

    fn finish_student(&mut self, student: &Student) -> Result<()> {
        let submission = student.submission.as_ref();
        let mut remarks = submission.map_or(Vec::new(), |submission| submission.remarks());
        remarks.extend(
            student
                .identity
                .iter()
                .flat_map(|identity| identity.findings.clone()),
        );
        let record = Record {
            student: student.name.clone(),
            place: Some(student.place.clone()),
            version: submission.map(|submission| submission.version()),
            identity: student.identity.clone(),
            remarks,
            puzzles: self.exam.plan.puzzles.len(),
            searches: self.exam.plan.searches.clone(),
            is_complete: true,
            runs: std::mem::take(&mut self.runs),
            ..Record::default()
        };
        match &mut self.unstarted {
            Some(records) => records.push(record),
            None => self.settle(record)?,
        }
        Ok(())
    }

    fn settle(&mut self, mut record: Record) -> Result<()> {
        let mut columns = OptionalColumns::default();
        if let Some(store) = self.store {
            let mut store = lock(store);
            if let Some(old) = store.record(record.key())? {
                self.had_any_pass |= old.runs.iter().any(|run| run.result.has_passed());
                record.succeed(old, self.changes);
            }
            record.adjustments = store.adjustments_of(record.key());
            if self.changes.is_empty() {
                store.commit(&record)?;
                store.note_finished(record.key());
            } else {
                store.stage(&record)?;
            }
            columns = store.optional_columns();
        }
        columns.identity = self
            .roster
            .students
            .iter()
            .any(|student| student.identity.is_some());
        for remark in &record.remarks {
            console::note(&format!("{}: {remark}", record.key()));
        }
        self.observer
            .student_finished(&record, &self.exam.plan, columns)
    }

    /// Once every run has ended: refuses a command that works for nobody, and makes any change of plan.
    fn conclude(&mut self) -> Result<()> {
        if let Err(error) = self.check_command_works() {
            if let Some(store) = self.store {
                lock(store).drop_change()?;
            }
            return Err(error);
        }
        self.release_unstarted(None)?;
        let Some(store) = self.store else {
            return Ok(());
        };
        let mut store = lock(store);
        if !self.changes.is_empty() {
            store.make_change(&self.exam.plan)?;
            for student in self.roster.names() {
                store.note_finished(student);
            }
        }
        if self.roster.is_everybody {
            store.forget_unfinished();
        }
        Ok(())
    }

    fn check_command_works(&self) -> Result<()> {
        let command = &self.exam.plan.command;
        let is_changed = !self.changes.is_empty();
        if let Some(records) = &self.unstarted {
            let is_own_solver = self.roster.folders().next().is_none();
            // The file may be one that the grader has, and meant.
            let graders_file = named_files(command)
                .filter(|_| !is_own_solver)
                .find_map(|file| fs::canonicalize(file).ok());
            let is_graders_program = command.is_local() && graders_file.is_some();
            // One student alone may well have left the file out.
            let is_a_class = self.roster.is_everybody && records.len() > 1;
            if is_a_class
                || is_own_solver
                || is_graders_program
                || self.changes.contains(&"--command")
            {
                let fault = records[0].runs[0]
                    .result
                    .fault
                    .as_deref()
                    .unwrap_or_default();
                let advice = graders_file.map_or(String::new(), |file| {
                    format!(
                        "; it runs in a copy of each submission, so for your own file write {}",
                        file.display()
                    )
                });
                bail!("cannot run the command for anybody, so nobody is marked: {fault}{advice}");
            }
        }
        if is_changed && self.had_any_pass && !self.has_any_output {
            bail!(
                "with the new {}, no program writes any output, though some passed before; if that is meant, grade into a new --keep folder",
                self.changes.join(" and ")
            );
        }
        Ok(())
    }

    /// A table may be open in a spreadsheet. The records hold the marks, so failing to write it can wait for the end.
    fn save_tables_if_due(&mut self) {
        let Some(store) = self.store else { return };
        if Instant::now() < self.next_save {
            return;
        }
        if let Err(error) = lock(store).write_tables()
            && !self.has_warned_of_tables
        {
            console::warn(&format!(
                "{error:#}; if it is open in a spreadsheet, close it before the grading ends"
            ));
            self.has_warned_of_tables = true;
        }
        self.next_save = Instant::now() + SAVE_INTERVAL;
    }
}

impl Receiver<Result<Finished<'_>>> for Marking<'_> {
    fn receive(&mut self, finished: Result<Finished>) -> Result<()> {
        let Finished { job, evidence } = finished?;
        for part in &job.parts {
            if let Some(result) = &part.known {
                self.add(job.student, part.to_run(result.clone()))?;
                continue;
            }
            let question = &part.question;
            let evidence = evidence
                .as_ref()
                .expect("the program ran for every result that is not known");
            let result = self.examiner.judge(
                evidence,
                job.student.program(),
                question.exercise,
                question.algo,
            );
            let run = part.to_run(result.with_context(|| job.no_verdict(question))?);
            if let Some(store) = self.store {
                lock(store).save_run(job.student.key(), &run, &question.exercise.file, evidence)?;
            }
            self.add(job.student, run)?;
        }
        if job.is_students_last {
            self.finish_student(job.student)?;
        }
        self.while_waiting()
    }

    fn while_waiting(&mut self) -> Result<()> {
        console::show_progress(Progress::new(self.runs_done, "runs marked"));
        self.save_tables_if_due();
        self.observer.check_still_wanted()
    }

    fn call_off(&mut self) {
        interrupt::call_off();
    }
}
