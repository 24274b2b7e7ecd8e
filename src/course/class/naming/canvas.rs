//! Canvas's names: `NAME_[LATE_]USERID_FILEID_FILE`, or `[LATE_]anon_ID_FILEID_FILE`. A typed answer has no FILEID.
//!
//! Canvas sees to it that NAME holds no number between two underscores. But it may end in a number, as a group's
//! often does, and FILE may begin with one. So `group_1_104_9005_hrd.py` has two readings: the **short** one, in which
//! the name is `group`, and the **long** one, in which it is `group_1`. The rest of the download tells them apart.

use super::{Owned, is_number};
use crate::course::class::manifest::Manifest;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

const TYPED_ANSWERS: [&str; 2] = ["text.html", "link.html"];

/// The readings of one name. The short one comes first.
type Readings = Vec<Owned>;

/// Whether some files, all in one of their readings, are as they should be.
type Test<'a> = &'a dyn Fn(&[&Owned]) -> bool;

pub fn fits(path: &str) -> bool {
    !readings(path).is_empty()
}

fn readings(path: &str) -> Readings {
    if path.contains('/') {
        return Vec::new();
    }
    let parts: Vec<&str> = path.split('_').collect();
    let anonymous = match parts[..] {
        ["anon", ..] => with_key_at(&parts, 1),
        ["LATE", "anon", ..] => with_key_at(&parts, 2),
        _ => None,
    };
    if let Some(owned) = anonymous {
        return vec![Owned {
            name: String::new(),
            is_late: parts[0] == "LATE",
            ..owned
        }];
    }
    let is_key = |&index: &usize| is_number(parts[index]) && with_key_at(&parts, index).is_some();
    let Some(first) = (1..parts.len()).find(is_key) else {
        return Vec::new();
    };
    let mut readings = Vec::from_iter(with_key_at(&parts, first));
    if !readings[0].is_late && is_key(&(first + 1)) {
        readings.extend(with_key_at(&parts, first + 1));
    }
    readings
}

fn with_key_at(parts: &[&str], index: usize) -> Option<Owned> {
    let (order, path) = match parts.get(index + 1..)? {
        [typed] if TYPED_ANSWERS.contains(typed) => (None, typed.to_string()),
        [id, file @ ..] if is_number(id) && !file.is_empty() => (id.parse().ok(), file.join("_")),
        _ => return None,
    };
    // A name is always in lower case.
    let is_late = index > 1 && parts[index - 1] == "LATE";
    Some(Owned {
        key: parts[index].into(),
        name: parts[..index - usize::from(is_late)].join("_"),
        is_late,
        path,
        order,
        assignment: None,
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Short,
    Long,
}

/// What the names of one reading show.
struct Certain<'a> {
    /// The name and the key of each owner, with those who were unpacked before.
    owners: BTreeSet<(&'a str, &'a str)>,
    /// Canvas numbers all its files in turn, so those of one assignment lie near each other.
    likely_file_ids: Option<RangeInclusive<u64>>,
}

pub fn owners(paths: &[&str], class: &Manifest) -> Result<Vec<Owned>> {
    let all: Vec<Readings> = paths.iter().map(|path| readings(path)).collect();
    let certain = Certain::of(&all, class);
    // The files that may be one owner's are read in the same way.
    let mut doubtful: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, readings) in all.iter().enumerate() {
        if let [_, long] = &readings[..] {
            doubtful.entry(&long.name).or_default().push(index);
        }
    }
    let mut chosen = vec![Reading::Short; all.len()];
    for indices in doubtful.values() {
        let pairs: Vec<(&Owned, &Owned)> = indices
            .iter()
            .map(|&index| (&all[index][0], &all[index][1]))
            .collect();
        let Some(reading) = certain.choose(&pairs) else {
            let (short, long) = pairs[0];
            bail!(
                "{} may be the file {} of user {}, or the file {} of user {}; unzip the download, and rename it to {} or to {}",
                paths[indices[0]],
                short.path,
                short.key,
                long.path,
                long.key,
                certain_name(&short.name, short, &short.path.replacen('_', "-", 1)),
                certain_name(&long.name.replace('_', ""), long, &long.path)
            );
        };
        for &index in indices {
            chosen[index] = reading;
        }
    }
    let pick = |(mut readings, reading): (Readings, Reading)| match reading {
        Reading::Short => readings.remove(0),
        Reading::Long => readings.remove(1),
    };
    Ok(all.into_iter().zip(chosen).map(pick).collect())
}

/// A name that has only the owner's reading, if `name` does not end in a number and `file` does not begin with one.
fn certain_name(name: &str, owner: &Owned, file: &str) -> String {
    format!("{name}_{}_{}_{file}", owner.key, owner.order.unwrap_or(0))
}

impl<'a> Certain<'a> {
    fn of(all: &'a [Readings], class: &'a Manifest) -> Self {
        let mut owners = BTreeSet::new();
        let mut file_ids = BTreeSet::new();
        for readings in all {
            if let [only] = &readings[..] {
                owners.insert((&*only.name, &*only.key));
                file_ids.extend(only.order);
            }
        }
        for student in class.students.values() {
            owners.insert((&student.identity.name, &student.identity.key));
            file_ids.extend(student.order);
        }
        let ends = file_ids.first().zip(file_ids.last());
        Certain {
            owners,
            likely_file_ids: ends.map(|(least, most)| least / 2..=most.saturating_mul(2)),
        }
    }

    /// Goes by what the other names prove, or else by the signs, if they all point one way. Each pair is the two readings of a file.
    fn choose(&self, pairs: &[(&Owned, &Owned)]) -> Option<Reading> {
        let shorts: Vec<&Owned> = pairs.iter().map(|pair| pair.0).collect();
        let longs: Vec<&Owned> = pairs.iter().map(|pair| pair.1).collect();
        let proofs: [Test; 2] = [&are_one_owners, &|files| {
            self.owners.contains(&(&*files[0].name, &*files[0].key))
        }];
        let signs: [Test; 3] = [
            &|files| self.are_near_the_others(files),
            &|files| is_numbered_group(&files[0].name),
            // A site has more files than users.
            &|files| files.iter().all(|file| file.order > file.key.parse().ok()),
        ];
        let favoured_by = |test: Test| match (test(&shorts), test(&longs)) {
            (true, false) => Some(Reading::Short),
            (false, true) => Some(Reading::Long),
            (true, true) | (false, false) => None,
        };
        if let Some(proven) = proofs.into_iter().find_map(favoured_by) {
            return Some(proven);
        }
        let mut favoured = signs.into_iter().filter_map(favoured_by);
        let first = favoured.next()?;
        favoured.all(|other| other == first).then_some(first)
    }

    fn are_near_the_others(&self, files: &[&Owned]) -> bool {
        let Some(likely) = &self.likely_file_ids else {
            return false;
        };
        files
            .iter()
            .all(|file| file.order.is_none_or(|id| likely.contains(&id)))
    }
}

/// Whether they have one key, and no two have the same FILEID.
fn are_one_owners(files: &[&Owned]) -> bool {
    let ids: BTreeSet<Option<u64>> = files.iter().map(|file| file.order).collect();
    ids.len() == files.len() && files.iter().all(|file| file.key == files[0].key)
}

fn is_numbered_group(name: &str) -> bool {
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit());
    word.ends_with("group_") || word.ends_with("team_")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first name's key, lateness and file.
    fn first_owner(paths: &[&str]) -> String {
        let owned = owners(paths, &Manifest::default()).unwrap().remove(0);
        let late = if owned.is_late { " late" } else { "" };
        format!("{}{late} {}", owned.key, owned.path)
    }

    #[test]
    fn a_name_gives_the_key_and_the_students_own_name_for_the_file() {
        for (path, expected) in [
            ("liwei_12_345_hrd.py", "12 hrd.py"),
            ("de_la_cruz_LATE_12_345_a_1_2_b.py", "12 late a_1_2_b.py"),
            ("team_7_LATE_12_345_1_hrd.py", "12 late 1_hrd.py"),
            ("late_12_345_hrd.py", "12 hrd.py"),
            ("李伟_12_text.html", "12 text.html"),
            ("LATE_anon_aB3xZ_345_hrd.py", "aB3xZ late hrd.py"),
            ("group_1_104_9005_hrd.py", "104 hrd.py"),
            ("liwei_12_345_1_hrd.py", "12 1_hrd.py"),
        ] {
            assert_eq!(first_owner(&[path]), expected);
        }
    }

    #[test]
    fn the_other_names_tell_two_readings_apart() {
        let doubtful = "lab_7_104_9005_hrd.py";
        for (other, expected) in [
            ("lab_7_104_9006_a.pdf", "104 hrd.py"),
            ("lab_7_105_9005_a.pdf", "7 9005_hrd.py"),
            ("lab_7_9000_a.pdf", "7 9005_hrd.py"),
            ("ada_3_9100_hrd.py", "104 hrd.py"),
            ("ada_3_110_hrd.py", "7 9005_hrd.py"),
        ] {
            assert_eq!(first_owner(&[doubtful, other]), expected, "{other}");
        }
        let error = owners(&[doubtful], &Manifest::default())
            .unwrap_err()
            .to_string();
        assert!(
            error.ends_with("lab_7_104_9005-hrd.py or to lab7_104_9005_hrd.py"),
            "{error}"
        );
        let signs_disagree = ["group_1_104_9005_hrd.py", "stars_106_190_hrd.py"];
        assert!(owners(&signs_disagree, &Manifest::default()).is_err());
    }
}
