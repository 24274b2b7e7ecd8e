//! The other members of Canvas's groups. Its download names one member for each group, and its gradebook has no groups,
//! so they come from a third file: the roster of the group set.

use super::rows::Rows;
use crate::course::grading::Record;
use crate::course::sheet::{Sheet, unguarded};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;

const MEMBER: &str = "canvas_user_id";
const GROUP: &str = "group_name";

/// The name of each user's group, by the user's ID. It is empty for one who is in no group.
pub struct Groups<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Groups<'a> {
    pub fn of(roster: &'a Sheet) -> Result<Self> {
        let (header, rows) = roster.rows.split_first().context("it is empty")?;
        let column = |heading: &str| {
            header.find(heading).with_context(|| {
                format!(
                    "it has no column {heading}; download the roster of the group set from Canvas"
                )
            })
        };
        let members = column(MEMBER)?;
        let names = column(GROUP)?;
        let mut groups = BTreeMap::new();
        for row in rows {
            let member = row.text(members);
            let group = unguarded(row.text(names));
            if member.is_empty() {
                ensure!(group.is_empty(), "line {} has no {MEMBER}", row.line);
            } else if let Some(other) = groups.insert(member, group) {
                ensure!(
                    other == group,
                    "line {}: user {member} is in both {other} and {group}; give the roster of one group set",
                    row.line
                );
            }
        }
        Ok(Groups(groups))
    }

    fn group_of(&self, user: &str) -> Option<&'a str> {
        let group = self.0.get(user).copied();
        group.filter(|group| !group.is_empty())
    }

    fn check_work_is_no_groups(&self, record: &Record) -> Result<()> {
        let name = record
            .identity
            .as_ref()
            .map_or("", |identity| &identity.name);
        let name = letters_and_digits(name);
        let is_namesake = |group: &&&str| !name.is_empty() && letters_and_digits(group) == name;
        if let Some(group) = self.0.values().find(is_namesake) {
            bail!(
                "it has user {} in no group, but the download has that work under {group}; download the roster again",
                record.key()
            );
        }
        Ok(())
    }

    /// Gives each group's record to the rows of those members whom the download did not name.
    pub fn add_members(&self, sheet: &Sheet, rows: &mut Rows) -> Result<()> {
        let user_in = |row: usize| sheet.rows[row].text(rows.key_column);
        let mut records: BTreeMap<&str, &Record> = BTreeMap::new();
        for &(row, record) in &rows.owned {
            ensure!(
                self.0.contains_key(user_in(row)),
                "it does not have {}; download the roster again",
                record.title()
            );
            let Some(group) = self.group_of(user_in(row)) else {
                self.check_work_is_no_groups(record)?;
                continue;
            };
            check_work_is_the_groups(record, group)?;
            if let Some(other) = records.insert(group, record)
                && other.key() != record.key()
            {
                bail!(
                    "both {} and {} are the work of {group}; delete the older one's folder, in the class and in --keep",
                    other.title(),
                    record.title()
                );
            }
        }
        for row in 1..sheet.rows.len() {
            let user = user_in(row);
            let Some(record) = self.group_of(user).and_then(|group| records.get(group)) else {
                continue;
            };
            if rows.without_submission.iter().any(|key| key == user) {
                rows.owned.push((row, record));
            }
        }
        rows.without_submission.retain(|user| {
            let group = self.group_of(user);
            group.is_none_or(|group| !records.contains_key(group))
        });
        Ok(())
    }
}

/// A course may have several group sets, and the roster of another would give the mark to the wrong people.
fn check_work_is_the_groups(record: &Record, group: &str) -> Result<()> {
    let Some(identity) = &record.identity else {
        return Ok(());
    };
    ensure!(
        letters_and_digits(&identity.name) == letters_and_digits(group),
        "it has user {} in {group}, but the download has that work under the name {}; give the roster of this assignment's group set",
        identity.key,
        identity.name
    );
    Ok(())
}

/// What is sure to be left of a name in the name of a file.
fn letters_and_digits(name: &str) -> String {
    let mut kept = name.to_lowercase();
    kept.retain(char::is_alphanumeric);
    kept
}
