//! Giving every file of a download its one owner. All of it is checked before anything is written.

use super::archive::{Archive, Entry};
use super::manifest::{Identity, Manifest, Site};
use super::naming::Owned;
use super::student_files::safe_path;
use crate::system::files::is_hidden;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// One student's part of a download.
pub struct Submitted {
    pub identity: Identity,
    /// Each with its path in the student's folder.
    pub entries: Vec<(String, Entry)>,
    /// That of its latest file.
    pub order: Option<u64>,
}

/// By the students' keys.
pub type Submissions = BTreeMap<String, Submitted>;

pub fn by_student(
    entries: Vec<Entry>,
    site: Site,
    archive: &mut Archive,
    class: &Manifest,
) -> Result<Submissions> {
    let owners = site.owners(&entries, archive, class)?;
    let mut files: BTreeMap<String, Vec<(Owned, Entry)>> = BTreeMap::new();
    for (owned, entry) in owners.into_iter().zip(entries) {
        if safe_path(&owned.key).is_none() || is_hidden(owned.key.as_ref()) {
            return Err(site.misfit(&entry.path));
        }
        files
            .entry(owned.key.clone())
            .or_default()
            .push((owned, entry));
    }
    check_keys_differ(files.keys())?;
    let mut submissions = Submissions::new();
    for (key, files) in files {
        submissions.insert(key, Submitted::of(files, site)?);
    }
    Ok(submissions)
}

/// Linux tells two folders apart by their case, and Windows and macOS would merge them.
fn check_keys_differ<'a>(keys: impl Iterator<Item = &'a String>) -> Result<()> {
    let mut in_lower_case = BTreeMap::new();
    for key in keys {
        if let Some(other) = in_lower_case.insert(key.to_lowercase(), key) {
            ensure!(
                cfg!(target_os = "linux"),
                "the keys {other} and {key} differ only in case, so their folders would be one here"
            );
        }
    }
    Ok(())
}

impl Submitted {
    /// Of some files that have one key.
    fn of(files: Vec<(Owned, Entry)>, site: Site) -> Result<Submitted> {
        let (first, _) = &files[0];
        let mut identity = Identity {
            site,
            key: first.key.clone(),
            name: first.name.clone(),
            is_late: files.iter().any(|(owned, _)| owned.is_late),
            assignment: first.assignment.clone(),
            findings: Vec::new(),
        };
        let order = files.iter().filter_map(|(owned, _)| owned.order).max();
        let mut entries = Vec::new();
        let mut has_earlier_attempts = false;
        for (owned, entry) in files {
            ensure!(
                owned.name == identity.name,
                "{} has the key of {}, and another name; nothing was unpacked",
                entry.path,
                identity.name
            );
            // The other sites send only the latest attempt.
            if site == Site::Blackboard && owned.order < order {
                has_earlier_attempts = true;
            } else {
                entries.push((owned.path, entry));
            }
        }
        if has_earlier_attempts {
            identity
                .findings
                .push("There are several attempts, and only the latest was taken.".into());
        }
        Ok(Submitted {
            identity,
            entries,
            order,
        })
    }
}
