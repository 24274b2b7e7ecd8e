//! Filling in a site's own sheet with the marks of a grading.

use super::manifest::Site;
use crate::course::grading::{OptionalColumns, Record, finished_records};
use crate::course::sheet::{Edits, Sheet, SheetRow, parse_number};
use crate::rows::Value;
use crate::system::files::display_name;
use crate::system::inputs::Inputs;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A column of the sheet, as `NAME` or `NAME=FIELD`. The field is a column of `marks.csv`.
pub struct Column(pub String);

pub struct Export {
    /// The whole sheet.
    pub file: Vec<u8>,
    pub rows_filled: usize,
    /// The keys of the sheet's students who have no submission. Their cells are left as they are.
    pub without_submission: Vec<String>,
    /// A line for each mark in the sheet that was replaced by another.
    pub changes: Vec<String>,
}

/// Where a sheet has its students' keys.
struct KeyColumn {
    site: Site,
    index: usize,
}

pub fn export(
    keep: &Path,
    gradebook: &Path,
    columns: &[Column],
    inputs: &Inputs,
) -> Result<Export> {
    let (records, optional) = finished_records(keep)?;
    ensure!(
        !records.is_empty(),
        "{}: nobody has been graded there",
        display_name(keep)
    );
    let sheet = Sheet::read(gradebook, inputs)?;
    fill_in(&sheet, &records, optional, columns).with_context(|| display_name(gradebook))
}

fn fill_in(
    sheet: &Sheet,
    records: &[Record],
    optional: OptionalColumns,
    columns: &[Column],
) -> Result<Export> {
    let header = sheet.rows.first().context("the sheet is empty")?;
    let keys = KeyColumn::find(sheet, records)?;
    let mut targets: Vec<(usize, &str)> = Vec::new();
    for column in columns {
        let (index, field) = column.find_in(header)?;
        let is_free = index != keys.index && targets.iter().all(|&(taken, _)| taken != index);
        ensure!(
            is_free,
            "--column {}: that column holds the keys, or is named twice",
            column.0
        );
        targets.push((index, field));
    }
    let by_key: BTreeMap<&str, &Record> = records
        .iter()
        .map(|record| (site_key(record), record))
        .collect();
    ensure!(
        by_key.len() == records.len(),
        "two graded students have the same key"
    );

    let write_number = sheet.number_writer();
    let mut export = Export {
        file: Vec::new(),
        rows_filled: 0,
        without_submission: Vec::new(),
        changes: Vec::new(),
    };
    let mut edits = Edits::new();
    let mut found = BTreeSet::new();
    for (index, row) in sheet.rows.iter().enumerate().skip(1) {
        let Some(key) = keys.key_of(row) else {
            continue;
        };
        let is_first_row = found.insert(key);
        let Some(record) = by_key.get(key) else {
            if is_first_row {
                export.without_submission.push(key.into());
            }
            continue;
        };
        export.rows_filled += 1;
        for &(column, field) in &targets {
            let marks = number_of(record, optional, field)?;
            let old = row.text(column);
            if parse_number(old) == Some(marks) {
                continue;
            }
            if !old.is_empty() {
                export.changes.push(format!(
                    "{key}, {}: {old} becomes {}",
                    header.text(column),
                    write_number(marks)
                ));
            }
            edits.insert((index, column), write_number(marks));
        }
    }
    let lost: Vec<&str> = by_key
        .keys()
        .copied()
        .filter(|key| !found.contains(key))
        .collect();
    ensure!(
        lost.is_empty(),
        "its column {} has no row for these graded students: {:.500}. Download the sheet again; for a student who has left, delete the folder in the class and in --keep",
        header.text(keys.index),
        lost.join(", ")
    );
    export.file = sheet.edited(&edits);
    Ok(export)
}

/// In a class that was laid out by hand, the name of a student's folder is the key.
fn site_key(record: &Record) -> &str {
    record
        .identity
        .as_ref()
        .map_or(record.key(), |identity| &identity.key)
}

fn number_of(record: &Record, optional: OptionalColumns, field: &str) -> Result<f64> {
    let row = record.row(OptionalColumns {
        adjustment: true,
        ..optional
    });
    match row.get(field) {
        Some(&Value::Decimal(number)) => Ok(number),
        Some(&Value::Count(count)) => Ok(count as f64),
        _ => bail!(
            "{field} is no column of numbers in marks.csv, whose columns are {}",
            row.names().join(", ")
        ),
    }
}

impl Column {
    /// The index of the sheet's column, and the field for it. A heading may have a `=` of its own.
    fn find_in(&self, header: &SheetRow) -> Result<(usize, &str)> {
        let readings = [Some((self.0.as_str(), "marks")), self.0.rsplit_once('=')];
        for (name, field) in readings.into_iter().flatten() {
            let matching: Vec<usize> = (0..header.len())
                .filter(|&index| header.text(index) == name.trim())
                .collect();
            match matching[..] {
                [] => {}
                [only] => return Ok((only, field.trim())),
                _ => bail!("more than one column is called {name}"),
            }
        }
        let names: Vec<&str> = header.texts().collect();
        bail!(
            "--column {}: there is no such column; the sheet has these: {:.2000}",
            self.0,
            names.join(", ")
        )
    }
}

impl KeyColumn {
    /// The site is the one that the class was unpacked from. For any other class, the sheet must show it.
    fn find(sheet: &Sheet, records: &[Record]) -> Result<KeyColumn> {
        let known_site = records
            .iter()
            .find_map(|record| Some(record.identity.as_ref()?.site));
        let sites = known_site.map_or(vec![Site::Markus, Site::Canvas, Site::Moodle], |site| {
            vec![site]
        });
        let mut found = sites
            .into_iter()
            .filter_map(|site| KeyColumn::of_site(sheet, site));
        found.next().context("it has no column of keys: that is `Group name` for MarkUs, `ID` for Canvas, and the first for Moodle")
    }

    fn of_site(sheet: &Sheet, site: Site) -> Option<KeyColumn> {
        let heading = match site {
            Site::Markus => "Group name",
            Site::Canvas => "ID",
            Site::Moodle => "Identifier",
        };
        if let Some(index) = sheet.rows[0]
            .texts()
            .position(|text| text.eq_ignore_ascii_case(heading))
        {
            return Some(KeyColumn { site, index });
        }
        // Moodle's headings are in the site's language, and its keys come first, each after the same word.
        let first = KeyColumn { site, index: 0 };
        let has_key = |row: &SheetRow| first.key_of(row).is_some_and(|key| key != row.text(0));
        (site == Site::Moodle && sheet.rows[1..].iter().all(has_key)).then_some(first)
    }

    /// `None` for a row that is no student's, such as that of the highest marks.
    fn key_of<'a>(&self, row: &'a SheetRow) -> Option<&'a str> {
        let cell = row.text(self.index);
        let key = match self.site {
            Site::Markus | Site::Canvas => cell,
            Site::Moodle => &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..],
        };
        (!key.is_empty()).then_some(key)
    }
}
