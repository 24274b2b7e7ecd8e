//! The names of the files in a store, and how its JSON is read and written.

use crate::system::files::display_name;
use crate::system::output::write_file;
use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs;
use std::path::Path;

pub const PLAN: &str = "plan.json";
pub const RUNS_TABLE: &str = "runs.csv";
pub const MARKS_TABLE: &str = "marks.csv";
/// What we know of the tables, and whose grading has been begun and not finished.
pub const STATE: &str = ".state.json";
/// It holds a student's new runs until they are all finished.
pub const PENDING: &str = ".pending";
/// It holds the new records during a change of plan. Once it has the new plan too, the change has been made.
pub const STAGED: &str = ".staged";

// These are in each student's folder.
pub const RECORD: &str = "record.json";
pub const REPORT: &str = "report.md";
/// It has a numbered folder with the evidence for each mark that was replaced.
pub const EARLIER: &str = "earlier";

/// In each run's folder. It is written last, so a run that has one is finished.
pub const RESULT: &str = "result.json";

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let cannot_read = || format!("{}: cannot read it", display_name(path));
    let bytes = fs::read(path).with_context(cannot_read)?;
    serde_json::from_slice(&bytes).with_context(cannot_read)
}

pub fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    Ok(write_file(path, &serde_json::to_vec_pretty(value)?)?)
}
