//! The folder of `--keep`: the plan, each student's record, report and evidence, and the class's tables.
//!
//! New runs are pending until all of a student's are finished, so an old mark stands until its replacement is
//! complete. During a change of plan the finished records are staged too, and take effect together at the end.

use super::adjustments::{self, ADJUSTMENTS, Adjustment, Adjustments};
use super::evidence_files::{replace_evidence, save_evidence};
use super::place::{Home, Place};
use super::plan::{FORMAT_VERSION, Plan};
use super::record::{Filed, OptionalColumns, Record, Run, UNNAMED};
use super::request::Request;
use super::stored_files::{
    MARKS_TABLE, PENDING, PLAN, RECORD, REPORT, RESULT, RUNS_TABLE, STAGED, STATE, read_json,
    write_json,
};
use super::{format1, format2, format3, report, tables};
use crate::course::evidence::Evidence;
use crate::system::console::Sink;
use crate::system::files::{self, display_name};
use crate::system::output::write_file;
use crate::system::private::{lock_folder, make_private, remove_folder};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub struct Store {
    folder: PathBuf,
    lock: Option<File>,
    /// The folders that were made in order to lock it, the innermost first.
    new_folders: Vec<PathBuf>,
    plan: Option<Plan>,
    /// By the students' names. The records themselves stay on the disk.
    entries: BTreeMap<String, Entry>,
    /// The records of an older format, until they have been written in ours.
    unsaved: BTreeMap<String, Record>,
    adjustments: Adjustments,
    state: State,
    sink: Sink,
}

/// What is kept in memory of one record.
struct Entry {
    /// The name of the student's folder in the store.
    folder: String,
    place: Option<Place>,
    is_own_solver: bool,
    has_identity: bool,
    is_adjusted: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The hashes of the tables that we wrote last, and of those before them, which a crash may have left.
    table_hashes: Vec<String>,
    unfinished: BTreeSet<String>,
}

impl Store {
    /// Takes the folder for this grading alone. A grading that is then refused leaves it as it was.
    pub fn open(folder: &Path, request: &Request) -> Result<Store> {
        let mut store = Store::lock(folder, request.sink)?;
        let name = display_name(folder);
        if folder.join(STAGED).join(PLAN).is_file() {
            store.finish_change()?;
        }
        if folder.join(PLAN).is_file() {
            store.read(request)?;
        } else if folder.join(RUNS_TABLE).is_file() {
            ensure!(
                request.resumes,
                "{name}: it holds an earlier grading; add --resume, or choose a new folder"
            );
            let (plan, records) = format1::read(folder, request)
                .with_context(|| format!("{name}: a grading of format 1"))?;
            store.take_over(plan, records, request);
            store.recognise_tables()?;
        } else {
            let is_foreign = |path: &PathBuf| !path.ends_with(ADJUSTMENTS);
            let entries = files::entries(folder, |_| true)?;
            ensure!(
                !entries.iter().any(is_foreign),
                "{name}: it holds other files; choose a new folder for --keep"
            );
        }
        if !request.resumes {
            ensure!(
                store.entries.is_empty(),
                "{name}: it holds an earlier grading; add --resume, or choose a new folder"
            );
            store.plan = None;
        }
        Ok(store)
    }

    fn lock(folder: &Path, sink: Sink) -> Result<Store> {
        let name = display_name(folder);
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        let mut store = Store {
            folder: folder.into(),
            lock: None,
            new_folders: folder
                .ancestors()
                .take_while(is_missing)
                .map(PathBuf::from)
                .collect(),
            plan: None,
            entries: BTreeMap::new(),
            unsaved: BTreeMap::new(),
            adjustments: Adjustments::new(),
            state: State::default(),
            sink,
        };
        fs::create_dir_all(folder).with_context(|| format!("{name}: cannot make the folder"))?;
        store.lock = lock_folder(folder).with_context(|| format!("{name}: cannot lock it"))?;
        if store.lock.is_none() {
            store.new_folders.clear();
            bail!("{name}: another hrd is at work in this folder; wait until it has ended");
        }
        Ok(store)
    }

    fn read(&mut self, request: &Request) -> Result<()> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = read_json(&self.folder.join(PLAN))?;
        if self.folder.join(STATE).exists() {
            self.state = read_json(&self.folder.join(STATE))?;
        }
        match version {
            format2::VERSION => {
                let (plan, records) = format2::read(&self.folder, request)?;
                self.take_over(Some(plan), records, request);
                self.recognise_tables()
            }
            format3::VERSION => {
                let (plan, records) = format3::read(&self.folder)?;
                self.take_over(Some(plan), records, request);
                Ok(())
            }
            FORMAT_VERSION => self.read_own_format(),
            _ => bail!(
                "{}: its format is {version}, which needs a newer hrd",
                display_name(&self.folder)
            ),
        }
    }

    fn read_own_format(&mut self) -> Result<()> {
        self.plan = Some(read_json(&self.folder.join(PLAN))?);
        for folder in files::entries(&self.folder, |path| path.join(RECORD).is_file())? {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            self.note_entry(&name, &read_json(&folder.join(RECORD))?);
        }
        Ok(())
    }

    /// Takes what was read from an older format.
    fn take_over(&mut self, mut plan: Option<Plan>, mut records: Vec<Filed>, request: &Request) {
        if let Some(plan) = &mut plan {
            format3::carry_over(plan, &mut records, request, &self.folder);
        }
        self.plan = plan;
        for (folder, record) in records {
            self.note_entry(&folder, &record);
            self.unsaved.insert(record.key().into(), record);
        }
    }

    /// For a format that kept no hashes of its tables.
    fn recognise_tables(&mut self) -> Result<()> {
        let unedited = tables::of(self.records(), OptionalColumns::default())?;
        self.state.table_hashes = unedited.map(|table| tables::hash(&table.text)).into();
        Ok(())
    }

    fn note_entry(&mut self, folder: &str, record: &Record) {
        let entry = Entry {
            folder: folder.into(),
            place: record.place.clone(),
            is_own_solver: record.student.is_none(),
            has_identity: record.identity.is_some(),
            is_adjusted: !record.adjustments.is_empty(),
        };
        self.entries.insert(record.key().into(), entry);
    }

    /// For a grading of everybody: a student who has left the class is no longer waited for.
    pub fn forget_unfinished(&mut self) {
        self.state.unfinished.clear();
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    pub fn home(&self) -> Home {
        Home::new(Some(&self.folder))
    }

    /// Each student who has a record, with the place of the submission where that is known.
    pub fn students(&self) -> impl Iterator<Item = (&str, Option<&Place>)> {
        let students = self
            .entries
            .iter()
            .filter(|(_, entry)| !entry.is_own_solver);
        students.map(|(name, entry)| (name.as_str(), entry.place.as_ref()))
    }

    /// If the grading is of the user's own solver: where that runs, if it is known.
    pub fn own_solver(&self) -> Option<Option<&Place>> {
        let entry = self
            .entries
            .get(UNNAMED)
            .filter(|entry| entry.is_own_solver)?;
        Some(entry.place.as_ref())
    }

    pub fn record(&self, student: &str) -> Result<Option<Record>> {
        if let Some(record) = self.unsaved.get(student) {
            return Ok(Some(record.clone()));
        }
        match self.entries.get(student) {
            Some(entry) => read_json(&self.folder.join(&entry.folder).join(RECORD)).map(Some),
            None => Ok(None),
        }
    }

    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.entries
            .keys()
            .filter_map(|student| self.record(student).transpose())
    }

    /// Those whose grading was begun and not finished.
    pub fn unfinished(&self) -> &BTreeSet<String> {
        &self.state.unfinished
    }

    pub fn is_marks_table_edited(&self) -> bool {
        tables::is_edited(&self.folder.join(MARKS_TABLE), &self.state.table_hashes)
    }

    pub fn read_adjustments(&mut self, newcomers: &BTreeSet<String>) -> Result<()> {
        let adjusted = self.entries.iter().filter(|(_, entry)| entry.is_adjusted);
        let adjusted: Vec<&str> = adjusted.map(|(name, _)| name.as_str()).collect();
        adjustments::check_not_lost(&self.folder, &adjusted)?;
        let is_a_student = |name: &str| self.entries.contains_key(name) || newcomers.contains(name);
        self.adjustments = adjustments::read(&self.folder, &is_a_student)?;
        Ok(())
    }

    pub fn adjustments_of(&self, student: &str) -> Vec<Adjustment> {
        self.adjustments.get(student).cloned().unwrap_or_default()
    }

    pub fn optional_columns(&self) -> OptionalColumns {
        OptionalColumns {
            adjustment: !self.adjustments.is_empty(),
            identity: self.entries.values().any(|entry| entry.has_identity),
        }
    }

    /// Begins to write, for a grading of some students. A plan that changes the stored one is not written yet.
    pub fn begin<'a>(
        &mut self,
        plan: &Plan,
        is_a_change: bool,
        students: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let mut unfinished = self.state.unfinished.clone();
        unfinished.extend(students.map(String::from));
        self.read_adjustments(&unfinished)?;
        self.state.unfinished = unfinished;
        make_private(&self.folder)
            .with_context(|| format!("{}: cannot make it private", display_name(&self.folder)))?;
        self.save_state()?;
        if self.folder.join(STAGED).exists() && !is_a_change {
            self.sink.note(
                "a change of plan was interrupted, and is not in effect; give its settings again to make it",
            );
        }
        remove_folder(&self.folder.join(STAGED))?;

        if !self.unsaved.is_empty() {
            self.upgrade(plan)?;
        }
        if !is_a_change || self.entries.is_empty() {
            write_json(&self.folder.join(PLAN), plan)?;
            self.plan = Some(plan.clone());
        }
        self.apply_adjustments()
    }

    /// Writes an older format's records in ours, all at once. It may have had no plan.
    fn upgrade(&mut self, new_plan: &Plan) -> Result<()> {
        for record in self.unsaved.values() {
            self.stage(record)?;
        }
        let plan = self.plan.clone().unwrap_or_else(|| new_plan.clone());
        self.make_change(&plan)
    }

    /// The adjustments hold for everybody at once, whoever is graded this time.
    fn apply_adjustments(&mut self) -> Result<()> {
        let plan = self
            .plan
            .as_ref()
            .expect("a grading that has begun has a plan");
        for (student, entry) in &self.entries {
            let folder = self.folder.join(&entry.folder);
            let mut record: Record = read_json(&folder.join(RECORD))?;
            let adjustments = self.adjustments_of(student);
            if record.adjustments != adjustments {
                let old_total = record.total();
                record.adjustments = adjustments;
                self.sink.note(&format!(
                    "{}: with the changes in {ADJUSTMENTS}, {old_total} becomes {}",
                    record.title(),
                    record.total()
                ));
                write_record(&folder, &record, plan)?;
            }
        }
        Ok(())
    }

    /// The runs that a student has finished, the newest first.
    pub fn finished_runs(&self, student: &str) -> Result<Vec<Run>> {
        let mut runs: Vec<Run> = Vec::new();
        for entry in self
            .pending_folder(student)
            .read_dir()
            .into_iter()
            .flatten()
        {
            runs.extend(read_json(&entry?.path().join(RESULT)).ok());
        }
        // Such a run may be left from a grading that was refused for a fault of the grader's.
        runs.retain(|run| !run.result.never_started);
        if let Some(record) = self.record(student)? {
            runs.extend(record.runs);
        }
        Ok(runs)
    }

    pub fn save_run(
        &self,
        student: &str,
        run: &Run,
        input: &[u8],
        evidence: &Evidence,
    ) -> Result<()> {
        let folder = self.pending_folder(student).join(&run.name);
        save_evidence(&folder, run, input, evidence)
            .with_context(|| format!("{}: cannot write it", display_name(&folder)))
    }

    /// Sets a record aside until [`Store::make_change`].
    pub fn stage(&self, record: &Record) -> Result<()> {
        let staged = self.folder.join(STAGED);
        fs::create_dir_all(&staged)?;
        let folder = self.entries.get(record.key()).map(|entry| &entry.folder);
        write_json(&staged.join(short_hash(record.key())), &(folder, record))
    }

    /// Makes a plan and all the staged records take effect. Writing the plan is the one step that decides: if we
    /// are killed after it, whoever opens the store next does the rest.
    pub fn make_change(&mut self, plan: &Plan) -> Result<()> {
        fs::create_dir_all(self.folder.join(STAGED))?;
        write_json(&self.folder.join(STAGED).join(PLAN), plan)?;
        self.finish_change()
    }

    fn finish_change(&mut self) -> Result<()> {
        let staged = self.folder.join(STAGED);
        self.plan = Some(read_json(&staged.join(PLAN))?);
        self.unsaved.clear();
        let mut newcomers = Vec::new();
        for file in files::entries(&staged, |path| !path.ends_with(PLAN))? {
            match read_json::<(Option<String>, Record)>(&file)? {
                (Some(folder), record) => self.put_in_place(&folder, &record)?,
                (None, record) => newcomers.push(record),
            }
        }
        // They get their folders last, when it is known which names are taken.
        for record in newcomers {
            self.put_in_place(&self.folder_name(record.key()), &record)?;
        }
        fs::rename(staged.join(PLAN), self.folder.join(PLAN))?;
        Ok(remove_folder(&staged)?)
    }

    pub fn drop_change(&self) -> io::Result<()> {
        remove_folder(&self.folder.join(STAGED))
    }

    /// Makes a student's new runs the ones that count.
    pub fn commit(&mut self, record: &Record) -> Result<()> {
        self.put_in_place(&self.folder_name(record.key()), record)
    }

    /// For a student whose new record has taken effect. Any runs that are still pending were of another plan.
    pub fn note_finished(&mut self, student: &str) {
        self.state.unfinished.remove(student);
        let _ = remove_folder(&self.pending_folder(student));
        // This fails, as it should, while anybody else's runs are pending.
        let _ = fs::remove_dir(self.folder.join(PENDING));
    }

    /// It can be repeated after a crash at any point, since the record is written last.
    fn put_in_place(&mut self, name: &str, record: &Record) -> Result<()> {
        let folder = self.folder.join(name);
        let pending = self.pending_folder(record.key());
        let cannot_write = || format!("{}: cannot write it", display_name(&folder));
        // An older format's record cannot be read here, and has no evidence to be replaced.
        let old: Option<Record> = read_json(&folder.join(RECORD)).ok();
        replace_evidence(&folder, &pending, old.as_ref(), record).with_context(cannot_write)?;
        write_record(
            &folder,
            record,
            self.plan
                .as_ref()
                .expect("a grading that has begun has a plan"),
        )?;
        self.note_entry(name, record);
        Ok(())
    }

    /// They cover everybody who has a record, so that regrading one student loses nobody.
    pub fn write_tables(&mut self) -> Result<()> {
        let tables = tables::of(self.records(), self.optional_columns())?;
        let mut hashes = Vec::new();
        for table in &tables {
            let path = self.folder.join(table.name);
            if tables::is_edited(&path, &self.state.table_hashes) {
                tables::set_aside(&path, self.sink)?;
            }
            hashes.extend(fs::read(&path).map(|text| tables::hash(&text)));
            hashes.push(tables::hash(&table.text));
        }
        self.state.table_hashes = hashes;
        self.save_state()?;
        let [runs_saved, marks_saved] =
            tables.map(|table| write_file(&self.folder.join(table.name), &table.text));
        Ok(marks_saved.and(runs_saved)?)
    }

    fn save_state(&self) -> Result<()> {
        write_json(&self.folder.join(STATE), &self.state)
    }

    fn pending_folder(&self, student: &str) -> PathBuf {
        self.folder.join(PENDING).join(short_hash(student))
    }

    /// The student's own name, unless that is hidden, too long, or taken where case makes no difference.
    fn folder_name(&self, student: &str) -> String {
        /// Most systems allow 255 bytes.
        const LONGEST_NAME: usize = 200;
        if let Some(entry) = self.entries.get(student) {
            return entry.folder.clone();
        }
        let lower_case = student.to_lowercase();
        let folders = self.entries.values().map(|entry| entry.folder.as_str());
        let is_taken = folders
            .chain([PLAN, RUNS_TABLE, MARKS_TABLE, ADJUSTMENTS])
            .any(|name| name.to_lowercase() == lower_case);
        if is_taken
            || student.starts_with('.')
            || student.is_empty()
            || student.len() > LONGEST_NAME
        {
            format!(
                "{:.40}~{}",
                student.trim_start_matches('.'),
                short_hash(student)
            )
        } else {
            student.into()
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.lock = None;
        // This fails, as it should, once anything has been stored.
        for folder in &self.new_folders {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn short_hash(name: &str) -> String {
    tables::hash(name.as_bytes())
}

fn write_record(folder: &Path, record: &Record, plan: &Plan) -> Result<()> {
    write_file(
        &folder.join(REPORT),
        report::for_student(record, plan).as_bytes(),
    )?;
    write_json(&folder.join(RECORD), record)
}
