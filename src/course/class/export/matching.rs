//! The ways in which a cell of a sheet names a graded student.

use crate::course::grading::Record;
use crate::course::sheet::{Sheet, unguarded};
use std::collections::BTreeSet;

/// How a row and a record are known to belong together.
#[derive(Clone, Copy, PartialEq)]
pub enum Matching<'a> {
    /// The cell is the name of the student's folder.
    Folder,
    /// The cell is the site's key.
    Key,
    /// The cell is `AFTER_KEY`. Every username of a class on Blackboard began so, and that was taken for the end of the
    /// assignment's name.
    Username { after: &'a str },
    /// The cell is like Moodle's `Participant 17`.
    Participant,
    /// The cell is the name of a group on Moodle.
    Group,
}

impl Matching<'_> {
    /// In a class that was laid out by hand, the name of a student's folder stands for the key and the name.
    pub fn key_of_record(self, record: &Record) -> String {
        let identity = record.identity.as_ref();
        let key = identity.map_or(record.key(), |identity| &identity.key);
        match self {
            Matching::Folder => record.key().into(),
            Matching::Key | Matching::Participant => key.into(),
            Matching::Username { after } => format!("{after}_{key}"),
            Matching::Group => as_in_download(identity.map_or(key, |identity| &identity.name)),
        }
    }

    pub fn key_of_cell(self, cell: &str) -> String {
        match self {
            Matching::Folder | Matching::Key | Matching::Username { .. } => cell.into(),
            Matching::Participant => final_number(cell).into(),
            Matching::Group => as_in_download(cell),
        }
    }

    pub fn cells_matched(self, sheet: &Sheet, column: usize, records: &[Record]) -> usize {
        let rows = sheet.rows[1..].iter();
        let keys: BTreeSet<String> = rows
            .map(|row| self.key_of_cell(unguarded(row.text(column))))
            .collect();
        records
            .iter()
            .filter(|record| keys.contains(&self.key_of_record(record)))
            .count()
    }
}

pub fn final_number(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// A group's name as Moodle puts it in a file's. It has escaped any `&` by then, and drops what a file may not hold.
pub fn as_in_download(name: &str) -> String {
    let name = name.replace("amp;", "").replace('_', " ");
    let name = name.replace(['&', '<', '>', '"', '`', '|', '\'', ':', '\\', '/'], "");
    Vec::from_iter(name.split_whitespace()).join(" ")
}
