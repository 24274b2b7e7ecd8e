//! `adjustments.csv`, in which the grader adds marks for a write-up or takes some off. We never write it.

use crate::course::sheet::{DELIMITERS, Sheet, SheetRow, parse_number, unguarded};
use crate::system::files::display_name;
use crate::system::inputs::Inputs;
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub const ADJUSTMENTS: &str = "adjustments.csv";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub marks: f64,
    pub reason: String,
}

/// By the students' names.
pub type Adjustments = BTreeMap<String, Vec<Adjustment>>;

/// Refuses to go on without the file, if the marks of these students include rows of it.
pub fn check_not_lost(store: &Path, adjusted: &[&str]) -> Result<()> {
    let path = store.join(ADJUSTMENTS);
    let has_a_row = || Sheet::read(&path, &Inputs::default()).map(|sheet| !sheet.rows.is_empty());
    ensure!(
        adjusted.is_empty() || (path.exists() && has_a_row()?),
        "{}: it is gone or empty, and it adjusted the marks of {:.500}; put it back, or take the adjustments away with a file that has only the line student,marks,reason",
        display_name(&path),
        adjusted.join(", ")
    );
    Ok(())
}

/// Each row is a student, marks and a reason. The first may be a header.
pub fn read(store: &Path, is_a_student: &dyn Fn(&str) -> bool) -> Result<Adjustments> {
    let path = store.join(ADJUSTMENTS);
    let mut adjustments = Adjustments::new();
    if !path.exists() {
        return Ok(adjustments);
    }
    let sheet = Sheet::read(&path, &Inputs::default())?;
    for (index, row) in sheet.rows.iter().enumerate() {
        let place = format!("{}:{}", display_name(&path), row.line);
        if let Some(student) = swallowed_student(row, is_a_student) {
            bail!("{place}: a quote runs on over the row of {student}; close it on this line");
        }
        let student = unguarded(row.text(0));
        let is_known = is_a_student(student);
        let marks = match parse_number(row.text(1)) {
            Some(marks) => marks,
            None if index == 0 && !is_known => continue,
            None => bail!(
                "{place}: '{}' is no number; a row is a student, marks such as 10 or -4.5, and a reason",
                row.text(1)
            ),
        };
        ensure!(
            is_known,
            "{place}: there is no student '{student}'; write the name as marks.csv does"
        );
        let reason: Vec<&str> = (2..row.len())
            .map(|column| row.text(column))
            .filter(|text| !text.is_empty())
            .collect();
        // In a file with commas between its cells, `-4,5` is two cells, and would be read as -4.
        ensure!(
            reason
                .first()
                .is_none_or(|first| first.parse::<u32>().is_err()),
            "{place}: the reason is a number; if it belongs to the marks, write them with a decimal point"
        );
        let adjustment = Adjustment {
            marks,
            reason: reason.join(", "),
        };
        adjustments
            .entry(student.into())
            .or_default()
            .push(adjustment);
    }
    Ok(adjustments)
}

/// A reason may have several lines. But one that begins as a student's row does lies between two stray quotes.
fn swallowed_student<'a>(
    row: &'a SheetRow,
    is_a_student: &dyn Fn(&str) -> bool,
) -> Option<&'a str> {
    let later_lines = row.texts().flat_map(|text| text.lines().skip(1));
    let cut_lines = later_lines.filter_map(|line| line.split_once(DELIMITERS.map(char::from)));
    let mut first_cells = cut_lines.map(|(first, _)| unguarded(first.trim()));
    first_cells.find(|first| is_a_student(first))
}
