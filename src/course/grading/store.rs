//! The folder of `--keep`: the plan, each student's record, report and evidence, and the class's tables.
//!
//! New runs wait in a hidden folder until the student's are all finished, so an old mark stands until its
//! replacement is complete.

use super::plan::{FORMAT_VERSION, Plan};
use super::record::{Record, Run};
use super::{Args, format1};
use crate::course::runner::Evidence;
use crate::rows::{RowFormat, RowWriter};
use crate::system::files::display_name;
use crate::system::output::{Output, write_file};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

const PLAN: &str = "plan.json";
pub const RUNS_TABLE: &str = "runs.csv";
pub const MARKS_TABLE: &str = "marks.csv";
const PENDING: &str = ".pending";
pub const RECORD: &str = "record.json";
pub const REPORT: &str = "report.md";
/// It is written last, so a run that has one is finished.
pub const RESULT: &str = "result.json";
/// What a program that is graded where it is gets called.
pub const UNNAMED: &str = "submission";
/// Of a larger output file only the head is kept.
const KEPT_OUTPUT_BYTES: u64 = 16 << 20;

pub struct Store {
    folder: PathBuf,
    pub plan: Option<Plan>,
    /// The name of each student's folder here, by the student's name. Records stay on the disk.
    folders: BTreeMap<String, String>,
    /// Those of format 1 that have yet to be written in ours.
    unsaved: Vec<Record>,
}

impl Store {
    /// It writes nothing, so that a grading that is refused leaves the folder as it was.
    pub fn open(folder: &Path, args: &Args) -> Result<Store> {
        let name = display_name(folder);
        let mut store = Store {
            folder: folder.into(),
            plan: None,
            folders: BTreeMap::new(),
            unsaved: Vec::new(),
        };
        if folder
            .read_dir()
            .map_or(true, |mut entries| entries.next().is_none())
        {
            return Ok(store);
        }
        let has_plan = folder.join(PLAN).is_file();
        ensure!(
            has_plan || folder.join(RUNS_TABLE).is_file(),
            "{name}: it holds other files; choose a new folder for --keep"
        );
        ensure!(
            args.resume,
            "{name}: it holds an earlier grading; add --resume, or choose a new folder"
        );
        if !has_plan {
            (store.plan, store.unsaved) = format1::read(folder, args)
                .with_context(|| format!("{name}: a grading of format 1"))?;
            for record in &store.unsaved {
                store.folders.insert(key(record).into(), key(record).into());
            }
            return Ok(store);
        }
        #[derive(serde::Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = read_json(&folder.join(PLAN))?;
        ensure!(
            version == FORMAT_VERSION,
            "{name}: its format is {version}, which needs a newer hrd"
        );
        store.plan = Some(read_json(&folder.join(PLAN))?);
        for entry in folder.read_dir()? {
            let entry = entry?;
            if entry.path().join(RECORD).is_file() {
                let record: Record = read_json(&entry.path().join(RECORD))?;
                store.folders.insert(
                    key(&record).into(),
                    entry.file_name().to_string_lossy().into_owned(),
                );
            }
        }
        Ok(store)
    }

    /// Everybody who has a record.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.folders.keys().map(String::as_str)
    }

    pub fn has_no_named_student(&self) -> bool {
        self.names().all(|name| name == UNNAMED)
    }

    pub fn adopt(&mut self, plan: &Plan) -> Result<()> {
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("{}: cannot make the folder", display_name(&self.folder)))?;
        for record in std::mem::take(&mut self.unsaved) {
            write_json(&self.folder.join(key(&record)).join(RECORD), &record)?;
        }
        write_json(&self.folder.join(PLAN), plan)
    }

    /// The runs that a student has finished, the newest first.
    pub fn finished_runs(&self, student: &str) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for entry in self
            .pending_folder(student)
            .read_dir()
            .into_iter()
            .flatten()
        {
            runs.extend(read_json(&entry?.path().join(RESULT)).ok());
        }
        if let Some(folder) = self.folders.get(student) {
            runs.extend(self.record_in(folder)?.runs);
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

    /// Makes a student's new runs the ones that count.
    pub fn commit(&mut self, record: &Record, report: &str) -> Result<()> {
        let student = key(record);
        let old_runs = match self.folders.get(student) {
            Some(folder) => self.record_in(folder)?.runs,
            None => Vec::new(),
        };
        let name = self.folder_name(student);
        let folder = self.folder.join(&name);
        let cannot_write = || format!("{}: cannot write it", display_name(&folder));
        fs::create_dir_all(&folder).with_context(cannot_write)?;
        write_json(&folder.join(RECORD), record)?;
        self.folders.insert(student.into(), name);
        write_file(&folder.join(REPORT), report.as_bytes())?;

        for old in old_runs {
            let is_a_plain_name = Path::new(&old.name).file_name() == Some(old.name.as_ref());
            if is_a_plain_name && record.runs.iter().all(|run| run.name != old.name) {
                remove_folder(&folder.join(old.name)).with_context(cannot_write)?;
            }
        }
        let pending = self.pending_folder(student);
        for run in &record.runs {
            let waiting = pending.join(&run.name);
            if read_json(&waiting.join(RESULT))
                .is_ok_and(|saved: Run| saved.fingerprint == run.fingerprint)
            {
                remove_folder(&folder.join(&run.name)).with_context(cannot_write)?;
                fs::rename(waiting, folder.join(&run.name)).with_context(cannot_write)?;
            }
        }
        remove_folder(&pending).with_context(cannot_write)?;
        // This fails, as it should, while somebody else's runs are waiting.
        let _ = fs::remove_dir(self.folder.join(PENDING));
        Ok(())
    }

    /// They cover everybody who has a record, so that regrading one student loses nobody.
    pub fn write_tables(&self) -> Result<()> {
        let mut runs = RowWriter::new(RowFormat::Csv);
        let mut marks = RowWriter::new(RowFormat::Csv);
        let mut runs_file = Output::to(Some(&self.folder.join(RUNS_TABLE)));
        let mut marks_file = Output::to(Some(&self.folder.join(MARKS_TABLE)));
        for (student, folder) in &self.folders {
            let mut record = self.record_in(folder)?;
            record.student = Some(student.clone());
            for run in &record.runs {
                runs.write(&run.row(Some(student)), &mut runs_file)?;
            }
            if record.is_complete {
                marks.write(&record.row(), &mut marks_file)?;
            }
        }
        let runs_saved = runs_file.finish();
        marks_file.finish()?;
        Ok(runs_saved?)
    }

    fn record_in(&self, folder: &str) -> Result<Record> {
        read_json(&self.folder.join(folder).join(RECORD))
    }

    fn pending_folder(&self, student: &str) -> PathBuf {
        self.folder.join(PENDING).join(short_hash(student))
    }

    /// The student's own name, unless that is hidden, too long, or taken where case makes no difference.
    fn folder_name(&self, student: &str) -> String {
        /// Most systems allow 255 bytes.
        const LONGEST_NAME: usize = 200;
        if let Some(folder) = self.folders.get(student) {
            return folder.clone();
        }
        let mut taken =
            self.folders
                .values()
                .map(String::as_str)
                .chain([PLAN, RUNS_TABLE, MARKS_TABLE]);
        let is_taken = taken.any(|name| name.to_lowercase() == student.to_lowercase());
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

fn key(record: &Record) -> &str {
    record.student.as_deref().unwrap_or(UNNAMED)
}

fn short_hash(name: &str) -> String {
    format!("{:016x}", xxh3_64(name.as_bytes()))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let cannot_read = || format!("{}: cannot read it", display_name(path));
    let bytes = fs::read(path).with_context(cannot_read)?;
    serde_json::from_slice(&bytes).with_context(cannot_read)
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    Ok(write_file(path, &serde_json::to_vec_pretty(value)?)?)
}

fn remove_folder(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

fn save_evidence(folder: &Path, run: &Run, input: &[u8], evidence: &Evidence) -> io::Result<()> {
    remove_folder(folder)?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join("input.txt"), input)?;
    fs::write(folder.join("stdout.txt"), &evidence.streams.stdout)?;
    fs::write(folder.join("stderr.txt"), &evidence.streams.stderr)?;
    let mut copy = File::create(folder.join("output.txt"))?;
    if let Some(output) = evidence.open_output(run.algo)? {
        io::copy(&mut output.take(KEPT_OUTPUT_BYTES), &mut copy)?;
    }
    fs::write(folder.join(RESULT), serde_json::to_vec(run)?)
}
