//! Whether the numbers in a download from Moodle are those of participants or of groups. Only its sheet tells.

use super::matching::{Matching, as_in_download, final_number};
use crate::course::grading::Record;
use crate::course::sheet::Sheet;
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;

pub fn moodles_keys(
    sheet: &Sheet,
    identifiers: usize,
    records: &[Record],
) -> (usize, Matching<'static>) {
    match group_column(sheet, records) {
        Some(column) => (column, Matching::Group),
        None => (identifiers, Matching::Participant),
    }
}

/// The column that has the names of the download as those of groups. In any language it comes after the identifier and
/// the participant's own name or status.
pub fn group_column(sheet: &Sheet, records: &[Record]) -> Option<usize> {
    const FIRST_POSSIBLE: usize = 2;
    let header = &sheet.rows[0];
    let columns = match header.find("Group") {
        Some(column) => column..column + 1,
        None => FIRST_POSSIBLE..header.len(),
    };
    let is_number =
        |record: &Record| record.identity.is_none() && final_number(record.key()) == record.key();
    // Folders that were named by hand for participants' numbers would match any column of numbers.
    if records.iter().all(is_number) {
        return None;
    }
    columns
        .filter(|&column| Some(column) != header.find("Full name"))
        .find(|&column| Matching::Group.cells_matched(sheet, column, records) > 0)
}

/// A group's number looks like a participant's, so the download must have each row's own name under its number. The
/// grader may vouch for the numbers with `--key`, unless they came from a download and the sheet shows groups.
pub fn check_numbers_are_participants(
    sheet: &Sheet,
    key_column: usize,
    owned: &[(usize, &Record)],
    is_vouched_for: bool,
) -> Result<()> {
    const NAMES_IN_ANY_LANGUAGE: usize = 1;
    let header = &sheet.rows[0];
    let has_groups = header.find("Group").is_some();
    let names = match header.find("Identifier") {
        Some(_) => header.find("Full name"),
        None => Some(NAMES_IN_ANY_LANGUAGE),
    };
    let flag = format!("--key {}", header.text(key_column));
    for &(index, record) in owned {
        let row = &sheet.rows[index];
        let Some(identity) = &record.identity else {
            ensure!(
                is_vouched_for || !has_groups,
                "the work was done in groups, and the folder {} may have the number of a group or of a participant; name each folder for its group, or add {flag} if they are participants' numbers",
                record.key()
            );
            continue;
        };
        let in_download = words_of(&identity.name);
        let is_anonymous = in_download.is_subset(&words_of(row.text(key_column)));
        let agrees = match names {
            // Names in some scripts are written with or without a space.
            Some(column) if row.text(column).replace(' ', "") == identity.name.replace(' ', "") => {
                true
            }
            Some(column) => {
                !row.text(column).is_empty() && words_of(row.text(column)).is_subset(&in_download)
            }
            None => false,
        };
        if agrees || is_anonymous {
            continue;
        }
        ensure!(
            !has_groups,
            "its column Group has no {}; if the groups have been renamed, download the submissions again",
            identity.name
        );
        if is_vouched_for {
            continue;
        }
        let Some(names) = names else {
            bail!(
                "it has neither Full name nor Group, so the download's numbers may be those of groups; download the sheet again, or add {flag} if they are participants' numbers"
            );
        };
        bail!(
            "line {} is for {}, but the download has {} under that number. For work in groups, the sheet needs its column Group; if they are one person, add {flag}",
            row.line,
            row.text(names),
            identity.name
        );
    }
    Ok(())
}

fn words_of(name: &str) -> BTreeSet<String> {
    let name = as_in_download(name).to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
