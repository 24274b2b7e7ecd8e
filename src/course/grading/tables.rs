//! `marks.csv` and `runs.csv`. They are views of the records, but the grader may have edited them.

use super::record::{OptionalColumns, Record};
use super::stored_files::{MARKS_TABLE, RUNS_TABLE};
use crate::rows::{EncodedRows, RowFormat, RowWriter};
use crate::system::console::Sink;
use crate::system::files::display_name;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

pub struct Table {
    pub name: &'static str,
    pub text: Vec<u8>,
}

pub fn of(
    records: impl Iterator<Item = Result<Record>>,
    optional: OptionalColumns,
) -> Result<[Table; 2]> {
    let mut runs = EncodedRows::new(RowFormat::Csv);
    let mut marks = EncodedRows::new(RowFormat::Csv);
    for record in records {
        let mut record = record?;
        record.student = Some(record.key().into());
        for run in &record.runs {
            runs.add(&run.row(record.student.as_deref()));
        }
        if record.is_complete {
            marks.add(&record.row(optional));
        }
    }
    Ok([Table::of(RUNS_TABLE, runs)?, Table::of(MARKS_TABLE, marks)?])
}

pub fn hash(text: &[u8]) -> String {
    format!("{:016x}", xxh3_64(text))
}

impl Table {
    fn of(name: &'static str, rows: EncodedRows) -> Result<Table> {
        let mut text = Vec::new();
        RowWriter::new(RowFormat::Csv).write_encoded(rows, &mut text)?;
        Ok(Table { name, text })
    }
}

/// Whether a file is there, and is none of those that we have written.
pub fn is_edited(path: &Path, our_hashes: &[String]) -> bool {
    fs::read(path).is_ok_and(|text| !our_hashes.contains(&hash(&text)))
}

/// Moves an edited table out of the way, and says so.
pub fn set_aside(path: &Path, sink: Sink) -> Result<()> {
    let mut names = (1..).map(|number| path.with_extension(format!("edited-{number}.csv")));
    let copy = names
        .find(|name| !name.exists())
        .expect("the numbers never end");
    fs::rename(path, &copy).with_context(|| {
        format!(
            "{}: it has been edited, and cannot be moved aside",
            display_name(path)
        )
    })?;
    sink.note(&format!(
        "{} had been edited, and is kept as {}. Its changes are not in the new table; changes to marks belong in adjustments.csv",
        display_name(path),
        display_name(&copy)
    ));
    Ok(())
}
