//! The records of a grading that is finished, for those who pass its marks on.

use super::layout::{Layout, student_name};
use super::record::Record;
use super::request::Request;
use super::store::Store;
use super::stored_files::{PLAN, RUNS_TABLE};
use crate::course::submission::Submission;
use crate::system::files::display_name;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;
use std::path::Path;

pub struct Finished {
    /// There is at least one. They have the adjustments as those stand now.
    pub records: Vec<Record>,
    /// The students whose reports do not show those yet.
    pub newly_adjusted: Vec<String>,
}

/// A grading is refused if any mark in it is not the final one.
pub fn finished(folder: &Path) -> Result<Finished> {
    let name = display_name(folder);
    let resume = format!("run `hrd grade --keep {name} --resume`");
    if !folder.join(PLAN).is_file() {
        ensure!(
            !folder.join(RUNS_TABLE).is_file(),
            "{name}: it is a grading of format 1; {resume} once, with --command and --submissions"
        );
        bail!("{name}: there is no grading in it");
    }
    let mut store = Store::open(
        folder,
        &Request {
            resumes: true,
            ..Request::default()
        },
    )?;
    ensure!(
        !store.is_marks_table_edited(),
        "{name}: marks.csv has been edited, and those changes would be left out; put them in adjustments.csv, and {resume}"
    );
    store.read_adjustments(&store.unfinished().clone())?;
    let mut records = Vec::new();
    let mut newly_adjusted = Vec::new();
    for record in store.records() {
        let mut record = record?;
        let adjustments = store.adjustments_of(record.key());
        if record.adjustments != adjustments {
            newly_adjusted.push(record.key().into());
        }
        record.adjustments = adjustments;
        record.earlier.clear();
        records.push(record);
    }
    if let Some(student) = ungraded(&store, &records)?.first() {
        bail!(
            "{name}: the grading is unfinished, since the present submission of {student} has no mark; {resume}"
        );
    }
    ensure!(!records.is_empty(), "{name}: nobody has been graded there");
    Ok(Finished {
        records,
        newly_adjusted,
    })
}

/// Those who were not graded to the end, or whose submissions are new or have changed since.
fn ungraded(store: &Store, records: &[Record]) -> Result<BTreeSet<String>> {
    let plan = store.plan().context("the grading has no plan")?;
    let home = store.home();
    let mut students = store.unfinished().clone();
    for record in records {
        let folder = record.place.as_ref().map(|place| home.path(place));
        let has_changed = match (folder, &record.version) {
            (Some(folder), Some(version)) if folder.is_dir() => {
                Submission::read(&folder, &plan.command)?.version() != *version
            }
            _ => false,
        };
        if has_changed || !record.is_complete {
            students.insert(record.key().into());
        }
    }
    let graded: BTreeSet<&str> = records.iter().map(Record::key).collect();
    for class in plan
        .classes
        .iter()
        .map(|class| home.path(class))
        .filter(|class| class.is_dir())
    {
        let names = Layout::of(&class, &plan.command)?
            .subfolders
            .into_iter()
            .map(|folder| student_name(&folder));
        students.extend(names.filter(|name| !graded.contains(name.as_str())));
    }
    Ok(students)
}
