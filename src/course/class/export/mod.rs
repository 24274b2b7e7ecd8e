//! Filling in a site's own sheet with the marks of a grading.
//!
//! | Word | Meaning |
//! |---|---|
//! | column | One of the sheet's |
//! | field | A column of `marks.csv`, or a sum of some, from which a column is filled |
//! | target | A column with its field |

mod blackboard;
mod columns;
mod fields;
mod groups;
mod matching;
mod moodle;
mod rows;
mod site;

use crate::course::class::manifest::Site;
use crate::course::grading::{Finished, Record};
use crate::course::sheet::{Edits, Sheet, parse_number};
use crate::rows::rounded;
use anyhow::{Context, Result, ensure};
use columns::Columns;
use fields::Field;
use groups::Groups;
use rows::Rows;

pub struct Request<'a> {
    /// Each is `NAME` or `NAME=FIELD`.
    pub columns: &'a [String],
    /// The heading of a column that holds the names of the students' folders.
    pub key: Option<&'a str>,
    /// Canvas's roster of the groups that the work was done in.
    pub roster: Option<&'a Sheet>,
}

#[derive(Default)]
pub struct Export {
    /// The whole sheet.
    pub file: Vec<u8>,
    pub rows_filled: usize,
    /// The keys of the sheet's students who have no submission. Their cells are left as they are.
    pub without_submission: Vec<String>,
    /// The keys that more than one row has, in a column that the grader named.
    pub shared_keys: Vec<String>,
    /// A line for each mark in the sheet that was replaced by another.
    pub changes: Vec<String>,
    /// A line for each mark that an adjustment has taken past its column's range.
    pub out_of_range: Vec<String>,
}

struct Target {
    column: usize,
    field: Field,
    /// Where the sheet states one.
    maximum: Option<f64>,
}

/// Every mark and adjustment reaches a cell of its owner's row, or else nothing is filled in.
pub fn export(grading: &Finished, sheet: &Sheet, request: &Request) -> Result<Export> {
    ensure!(!sheet.rows.is_empty(), "the sheet is empty");
    let records = &grading.records;
    let mut rows = Rows::find(sheet, records, request.key)?;
    if let Some(roster) = request.roster {
        ensure!(
            rows.site == Some(Site::Canvas),
            "--groups is for Canvas, and this is not its gradebook; leave it out"
        );
        let groups = Groups::of(roster).context("--groups")?;
        groups.add_members(sheet, &mut rows).context("--groups")?;
    }
    let targets = targets(sheet, &rows, records, request)?;
    let fields: Vec<&Field> = targets.iter().map(|target| &target.field).collect();
    fields::check_nothing_is_lost(&fields, records, rows.site)?;
    Ok(fill_in(sheet, rows, &targets))
}

fn targets(
    sheet: &Sheet,
    rows: &Rows,
    records: &[Record],
    request: &Request,
) -> Result<Vec<Target>> {
    let columns = Columns {
        sheet,
        site: rows.site,
    };
    let mut targets: Vec<Target> = Vec::new();
    for argument in request.columns {
        let flag = || format!("--column {argument}");
        let target = target(argument, &columns, rows, records).with_context(flag)?;
        ensure!(
            targets.iter().all(|other| other.column != target.column),
            "{}: that column is named twice",
            flag()
        );
        targets.push(target);
    }
    Ok(targets)
}

fn target(argument: &str, columns: &Columns, rows: &Rows, records: &[Record]) -> Result<Target> {
    let (column, field) = columns.find(argument)?;
    ensure!(column != rows.key_column, "that column holds the keys");
    let field = Field::parse(field, &records[0])?;
    let maximum = columns.maximum(column)?;
    let full_marks = field.full_marks(&records[0]);
    if let Some(maximum) = maximum {
        ensure!(
            full_marks <= maximum,
            "the column is out of {maximum}, but {field} is out of {full_marks}; name another field after a =, as in DFS=dfs_marks, or regrade with other --marks"
        );
    }
    Ok(Target {
        column,
        field,
        maximum,
    })
}

fn fill_in(sheet: &Sheet, rows: Rows, targets: &[Target]) -> Export {
    let write_number = sheet.number_writer();
    let mut export = Export {
        rows_filled: rows.owned.len(),
        without_submission: rows.without_submission,
        shared_keys: Vec::from_iter(rows.shared_keys),
        ..Export::default()
    };
    let mut edits = Edits::new();
    for (row, record) in rows.owned {
        let mut all_marks = Vec::from_iter(targets.iter().map(|target| target.field.value(record)));
        if rows.site == Some(Site::Markus) {
            spread_penalty(&mut all_marks);
        }
        for (target, marks) in targets.iter().zip(all_marks) {
            let new = write_number(marks);
            let old = sheet.rows[row].text(target.column);
            let cell = || format!("{}, {}", record.key(), sheet.rows[0].text(target.column));
            if let Some(maximum) = target.maximum
                && !(0.0..=maximum).contains(&marks)
            {
                export
                    .out_of_range
                    .push(format!("{}: {new} of {maximum}", cell()));
            }
            if parse_number(old) == Some(marks) {
                continue;
            }
            if !old.is_empty() {
                export
                    .changes
                    .push(format!("{}: {old} becomes {new}", cell()));
            }
            edits.insert((row, target.column), new);
        }
    }
    // The members of a group have the same lines.
    export.out_of_range.dedup();
    export.file = sheet.edited(&edits);
    export
}

/// MarkUs takes no mark below 0, so what a penalty cannot take from its own criterion comes off the others in turn.
fn spread_penalty(all_marks: &mut [f64]) {
    let mut owed: f64 = all_marks.iter().map(|marks| (-marks).max(0.0)).sum();
    for marks in all_marks {
        let earned = marks.max(0.0);
        let taken = owed.min(earned);
        *marks = rounded(earned - taken);
        owed -= taken;
    }
}
