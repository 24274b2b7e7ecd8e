//! Finding each graded student's rows in a sheet.

use super::columns::{is_blackboards, row_of_maxima};
use crate::course::class::manifest::Site;
use crate::course::grading::Record;
use crate::course::sheet::{Sheet, SheetRow, unguarded};
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};

pub struct Rows<'a> {
    /// The one whose sheet it is, if it is any that we know.
    pub site: Option<Site>,
    pub key_column: usize,
    /// Each row that is to be filled in, by its index. A group has one for each member.
    pub owned: Vec<(usize, &'a Record)>,
    /// The keys of the other rows.
    pub without_submission: Vec<String>,
    /// The folders' names that stand in more than one row of a column that the grader named.
    pub shared_keys: BTreeSet<String>,
}

/// How a row and a record are known to belong together.
#[derive(Clone, Copy, PartialEq)]
enum Matching<'a> {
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

impl<'a> Rows<'a> {
    pub fn find(sheet: &Sheet, records: &'a [Record], key: Option<&str>) -> Result<Rows<'a>> {
        let unpacked_from = records
            .iter()
            .find_map(|record| Some(record.identity.as_ref()?.site));
        let own_keys = site_of(sheet, unpacked_from, key.is_some());
        let (column, matching) = match (key, own_keys) {
            (Some(key), _) => given_keys(sheet, key, own_keys, records)?,
            (None, Some((Site::Moodle, column))) => moodles_keys(sheet, column, records),
            (None, Some((Site::Blackboard, column))) => {
                (column, blackboards_matching(sheet, column, records)?)
            }
            (None, Some((Site::Markus | Site::Canvas, column))) => (column, Matching::Key),
            (None, None) => bail!(
                "it has no column of keys, which is `Group name` for MarkUs, `ID` for Canvas, `Identifier` for Moodle and `Username` for Blackboard; add --key with the column that holds the names of the students' folders"
            ),
        };
        let mut rows = Rows {
            site: own_keys.map(|(site, _)| site),
            key_column: column,
            owned: Vec::new(),
            without_submission: Vec::new(),
            shared_keys: BTreeSet::new(),
        };
        rows.pair_up(sheet, records, matching)?;
        if matching == Matching::Participant {
            check_numbers_are_participants(sheet, &rows, key.is_some())?;
        }
        Ok(rows)
    }

    fn pair_up(&mut self, sheet: &Sheet, records: &'a [Record], matching: Matching) -> Result<()> {
        let mut by_key = BTreeMap::new();
        for record in records {
            if let Some(other) = by_key.insert(matching.key_of_record(record), record) {
                bail!(
                    "the sheet cannot tell {} from {}; give them different names on the site, or add a column of the folders' names for --key",
                    other.title(),
                    record.title()
                );
            }
        }
        let maxima = row_of_maxima(sheet);
        let mut cells_by_key = BTreeMap::new();
        for (index, row) in sheet.rows.iter().enumerate().skip(1) {
            let cell = unguarded(row.text(self.key_column));
            let key = matching.key_of_cell(cell);
            if key.is_empty() || Some(index) == maxima {
                continue;
            }
            let earlier_cell = cells_by_key.insert(key.clone(), cell);
            match (by_key.get(&key), earlier_cell) {
                (Some(record), Some(earlier)) if earlier != cell => {
                    bail!(
                        "both {earlier} and {cell} could be {}; give them names that differ more",
                        record.title()
                    )
                }
                (Some(record), Some(_)) if matching == Matching::Folder => {
                    self.shared_keys.insert(key);
                    self.owned.push((index, record));
                }
                (Some(record), _) => self.owned.push((index, record)),
                (None, None) if matching == Matching::Group => {
                    self.without_submission.push(cell.into())
                }
                (None, None) => self.without_submission.push(key),
                (None, Some(_)) => {}
            }
        }
        by_key.retain(|key, _| !cells_by_key.contains_key(key));
        let lost: Vec<String> = by_key.values().map(|record| record.title()).collect();
        ensure!(
            lost.is_empty(),
            "its column {} has no row for these graded students: {:.500}. Download the sheet again; for a student who has left, delete the folder in the class and in --keep",
            sheet.rows[0].text(self.key_column),
            lost.join(", ")
        );
        Ok(())
    }
}

impl Matching<'_> {
    /// In a class that was laid out by hand, the name of a student's folder stands for the key and the name.
    fn key_of_record(self, record: &Record) -> String {
        let identity = record.identity.as_ref();
        let key = identity.map_or(record.key(), |identity| &identity.key);
        match self {
            Matching::Folder => record.key().into(),
            Matching::Key | Matching::Participant => key.into(),
            Matching::Username { after } => format!("{after}_{key}"),
            Matching::Group => as_in_download(identity.map_or(key, |identity| &identity.name)),
        }
    }

    fn key_of_cell(self, cell: &str) -> String {
        match self {
            Matching::Folder | Matching::Key | Matching::Username { .. } => cell.into(),
            Matching::Participant => final_number(cell).into(),
            Matching::Group => as_in_download(cell),
        }
    }

    fn cells_matched(self, sheet: &Sheet, column: usize, records: &[Record]) -> usize {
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

fn final_number(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]
}

/// A group's name as Moodle puts it in a file's. It has escaped any `&` by then, and drops what a file may not hold.
fn as_in_download(name: &str) -> String {
    let name = name.replace("amp;", "").replace('_', " ");
    let name = name.replace(['&', '<', '>', '"', '`', '|', '\'', ':', '\\', '/'], "");
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// The sheet's site, with its column of keys. The site that the class came from is believed on less evidence, and
/// others on more if the grader has named the keys, since any sheet may then have a column called `ID`.
fn site_of(
    sheet: &Sheet,
    unpacked_from: Option<Site>,
    has_given_keys: bool,
) -> Option<(Site, usize)> {
    let with_keys = |site: Site| Some((site, keys_of(sheet, site)?));
    if let Some(site) = unpacked_from
        && !has_given_keys
    {
        return with_keys(site);
    }
    let header = &sheet.rows[0];
    let is_evident = |site: Site| match site {
        Site::Markus => !has_given_keys || row_of_maxima(sheet).is_some(),
        Site::Blackboard => is_blackboards(header),
        Site::Canvas => !has_given_keys || row_of_maxima(sheet).is_some(),
        Site::Moodle => !has_given_keys || header.find("Identifier").is_some(),
    };
    let mut sites = Vec::from_iter(unpacked_from);
    sites.extend(
        [Site::Markus, Site::Blackboard, Site::Canvas, Site::Moodle]
            .into_iter()
            .filter(|&site| is_evident(site)),
    );
    sites.into_iter().find_map(with_keys)
}

fn keys_of(sheet: &Sheet, site: Site) -> Option<usize> {
    let (header, students) = sheet.rows.split_first()?;
    match site {
        Site::Markus => header.find("Group name"),
        Site::Canvas => header.find("ID"),
        Site::Blackboard => header.find("Username"),
        Site::Moodle => {
            // Its headings are in the site's language, and its keys come first, each after a word.
            let has_key = |row: &SheetRow| !["", row.text(0)].contains(&final_number(row.text(0)));
            header
                .find("Identifier")
                .or(students.iter().all(has_key).then_some(0))
        }
    }
}

/// The column of `--key`. One of Moodle's own is read as Moodle writes it.
fn given_keys(
    sheet: &Sheet,
    heading: &str,
    own_keys: Option<(Site, usize)>,
    records: &[Record],
) -> Result<(usize, Matching<'static>)> {
    let header = &sheet.rows[0];
    let column = header.find(heading.trim()).with_context(|| {
        let names: Vec<&str> = header.texts().collect();
        format!(
            "--key {heading}: there is no such column; the sheet has these: {:.2000}",
            names.join(", ")
        )
    })?;
    let holds_folders = Matching::Folder.cells_matched(sheet, column, records) > 0;
    let matching = match own_keys {
        Some((Site::Moodle, _)) if group_column(sheet, records) == Some(column) => Matching::Group,
        Some((Site::Moodle, _)) if holds_folders => Matching::Folder,
        Some((Site::Moodle, identifiers)) if column == identifiers => {
            ensure!(
                group_column(sheet, records).is_none(),
                "--key {heading}: the work was done in groups, whose numbers are no participant's; leave --key out"
            );
            Matching::Participant
        }
        Some((Site::Moodle, _)) => Matching::Group,
        _ => Matching::Folder,
    };
    Ok((column, matching))
}

fn moodles_keys(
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
fn group_column(sheet: &Sheet, records: &[Record]) -> Option<usize> {
    const FIRST_POSSIBLE: usize = 2;
    let header = &sheet.rows[0];
    let columns = match (header.find("Group"), header.find("Identifier")) {
        (Some(column), _) => column..column + 1,
        (None, Some(_)) => return None,
        (None, None) => FIRST_POSSIBLE..header.len(),
    };
    let is_number =
        |record: &Record| record.identity.is_none() && final_number(record.key()) == record.key();
    // Folders that were named by hand for participants' numbers would match any column of numbers.
    if records.iter().all(is_number) {
        return None;
    }
    columns
        .into_iter()
        .find(|&column| Matching::Group.cells_matched(sheet, column, records) > 0)
}

/// A group's number looks like a participant's, so the download must have each row's own name under its number. The
/// grader may vouch for the numbers with `--key`, unless they came from a download and the sheet shows groups.
fn check_numbers_are_participants(sheet: &Sheet, rows: &Rows, is_vouched_for: bool) -> Result<()> {
    const NAMES_IN_ANY_LANGUAGE: usize = 1;
    let header = &sheet.rows[0];
    let has_groups = header.find("Group").is_some();
    let names = match header.find("Identifier") {
        Some(_) => header.find("Full name"),
        None => Some(NAMES_IN_ANY_LANGUAGE),
    };
    let flag = format!("--key {}", header.text(rows.key_column));
    for &(index, record) in &rows.owned {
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
        let is_anonymous = in_download.is_subset(&words_of(row.text(rows.key_column)));
        let agrees = match names {
            // Names in some scripts are written with or without a space.
            Some(column) if row.text(column).replace(' ', "") == identity.name.replace(' ', "") => {
                true
            }
            Some(column) => {
                !row.text(column).is_empty() && words_of(row.text(column)).is_subset(&in_download)
            }
            None => !has_groups,
        };
        if agrees || is_anonymous {
            continue;
        }
        ensure!(
            !has_groups,
            "its column Group has no {}; if the groups have been renamed, download the submissions again",
            identity.name
        );
        ensure!(
            is_vouched_for,
            "line {} is for {}, but the download has {} under that number. For work in groups, the sheet needs its column Group; if they are one person, add {flag}",
            row.line,
            row.text(names.unwrap_or(rows.key_column)),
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

fn blackboards_matching<'a>(
    sheet: &Sheet,
    column: usize,
    records: &'a [Record],
) -> Result<Matching<'a>> {
    let identity = records.iter().find_map(|record| record.identity.as_ref());
    let assignment = identity
        .and_then(|identity| identity.assignment.as_deref())
        .unwrap_or_default();
    let endings = assignment
        .rmatch_indices('_')
        .map(|(at, _)| &assignment[at + 1..]);
    let mut matchings = vec![Matching::Key];
    // A receipt gives the student's name, and leaves no doubt of the username.
    if identity.is_some_and(|identity| identity.name.is_empty()) {
        matchings.extend(endings.map(|ending| Matching::Username { after: ending }));
    }
    matchings.retain(|matching| matching.cells_matched(sheet, column, records) == records.len());
    match matchings[..] {
        [] => Ok(Matching::Key),
        [only] => Ok(only),
        [one, other, ..] => bail!(
            "the download had no receipts, so the same work could be that of {} or of {}; delete the rows of those who are not in the class, or unpack a download that has its receipts",
            one.key_of_record(&records[0]),
            other.key_of_record(&records[0])
        ),
    }
}
