//! Finding each graded student's rows in a sheet.

use super::blackboard::blackboards_matching;
use super::columns::row_of_maxima;
use super::matching::Matching;
use super::moodle::{check_numbers_are_participants, group_column, moodles_keys};
use super::site::site_of;
use crate::course::class::manifest::Site;
use crate::course::grading::Record;
use crate::course::sheet::{Sheet, unguarded};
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
            check_numbers_are_participants(sheet, column, &rows.owned, key.is_some())?;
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
