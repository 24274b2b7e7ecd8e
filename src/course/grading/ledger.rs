//! What becomes of the runs and records of one grading: they go to the store, and the observer is told of them.

use super::changes::Changes;
use super::concerns::Concern;
use super::plan::Plan;
use super::record::{OptionalColumns, Record, Run};
use super::roster::Roster;
use super::safeguards::{self, Success};
use super::store::Store;
use crate::search::parallel::lock;
use crate::system::console::Sink;
use anyhow::{Context, Result};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The class's tables are written again this often.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// Whoever is told of the results as they come.
pub trait Observer {
    /// It is called once, before any result.
    fn begin(&mut self, students: usize);

    fn run_ended(&mut self, student: Option<&str>, run: &Run) -> Result<()>;

    fn student_finished(
        &mut self,
        record: &Record,
        plan: &Plan,
        columns: OptionalColumns,
    ) -> Result<()>;

    fn needs_a_look(&mut self, record: &Record, concerns: &[Concern]);

    /// It is called now and then. An error ends the grading.
    fn check_still_wanted(&mut self) -> Result<()>;
}

pub enum Entry {
    /// With the student's name.
    Run(Option<String>, Run),
    /// It follows the last of its runs.
    Record(Record),
}

pub struct Ledger<'a> {
    plan: &'a Plan,
    roster: &'a Roster,
    changes: &'a Changes,
    store: Option<&'a Mutex<Store>>,
    observer: &'a mut dyn Observer,
    sink: Sink,
    /// Until some program has started, the fault may lie in the command. So the entries are held back here.
    held_back: Option<Vec<Entry>>,
    /// Among the records that are replaced, and among the new ones.
    success_before: Success,
    success_now: Success,
    next_save: Instant,
    has_warned_of_tables: bool,
}

impl<'a> Ledger<'a> {
    pub fn new(
        plan: &'a Plan,
        roster: &'a Roster,
        changes: &'a Changes,
        store: Option<&'a Mutex<Store>>,
        observer: &'a mut dyn Observer,
        sink: Sink,
    ) -> Self {
        observer.begin(roster.students.len());
        Ledger {
            plan,
            roster,
            changes,
            store,
            observer,
            sink,
            held_back: Some(Vec::new()),
            success_before: Success::None,
            success_now: Success::None,
            next_save: Instant::now(),
            has_warned_of_tables: false,
        }
    }

    pub fn add(&mut self, entry: Entry) -> Result<()> {
        if let Entry::Run(_, run) = &entry
            && !run.result.never_started
        {
            self.release_held_entries()?;
        }
        if let Some(held_back) = &mut self.held_back {
            held_back.push(entry);
            return Ok(());
        }
        match entry {
            Entry::Run(student, run) => self.observer.run_ended(student.as_deref(), &run),
            Entry::Record(record) => self.settle(record),
        }
    }

    /// The failures to start that were held back are the students' own after all.
    fn release_held_entries(&mut self) -> Result<()> {
        for entry in self.held_back.take().unwrap_or_default() {
            self.add(entry)?;
        }
        Ok(())
    }

    fn settle(&mut self, mut record: Record) -> Result<()> {
        let mut columns = OptionalColumns::default();
        let mut earlier_marks = None;
        self.success_now = self.success_now.max(Success::of(&record));
        if let Some(store) = self.store {
            let mut store = lock(store);
            if let Some(old) = store.record(record.key())? {
                self.success_before = self.success_before.max(Success::of(&old));
                earlier_marks = Some(old.earned_in_all());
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
        columns.identity = self.roster.has_identities();
        for remark in &record.remarks {
            self.sink.note(&format!("{}: {remark}", record.key()));
        }
        let concerns = Concern::all_of(&record, earlier_marks);
        if self.roster.has_submissions() && !concerns.is_empty() {
            self.observer.needs_a_look(&record, &concerns);
        }
        self.observer.student_finished(&record, self.plan, columns)
    }

    /// To be called now and then.
    pub fn keep_up(&mut self) -> Result<()> {
        self.save_tables_if_due();
        self.observer.check_still_wanted()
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
            self.sink.note(&format!(
                "warning: {error:#}; if it is open in a spreadsheet, close it before the grading ends"
            ));
            self.has_warned_of_tables = true;
        }
        self.next_save = Instant::now() + SAVE_INTERVAL;
    }

    /// Ends the grading, given how its runs ended. Either way the tables show the marks that are in effect.
    pub fn close(mut self, marked: Result<()>) -> Result<()> {
        let graded = marked.and_then(|()| self.conclude());
        if let Some(store) = self.store {
            lock(store)
                .write_tables()
                .context("the marks are kept, but not the tables; close them, and add --resume")?;
            if graded.is_err() && !self.changes.is_empty() {
                self.sink
                    .note("the change of plan has not been made, and the earlier marks stand");
            }
        }
        graded
    }

    /// Once every run has ended: makes any change of plan, unless it is a mistake.
    fn conclude(&mut self) -> Result<()> {
        let checked = self.check_for_mistakes();
        let Some(store) = self.store else {
            return checked;
        };
        let mut store = lock(store);
        if checked.is_err() {
            store.drop_change()?;
            return checked;
        }
        if !self.changes.is_empty() {
            store.make_change(self.plan)?;
            for student in self.roster.names() {
                store.note_finished(student);
            }
        }
        if self.roster.is_everybody {
            store.forget_unfinished();
        }
        Ok(())
    }

    fn check_for_mistakes(&mut self) -> Result<()> {
        if let Some([Entry::Run(_, run), ..]) = self.held_back.as_deref() {
            safeguards::check_failure_to_start(run, self.plan, self.roster, self.changes)?;
        }
        self.release_held_entries()?;
        safeguards::check_somebody_passes(self.success_before, self.success_now, self.changes)
    }
}
