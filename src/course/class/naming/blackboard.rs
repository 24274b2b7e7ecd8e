//! Blackboard's names: `ASSIGNMENT_USERNAME_attempt_TIME_FILE`, and `ASSIGNMENT_USERNAME_attempt_TIME.txt` for the
//! receipt of each attempt. Both ASSIGNMENT and USERNAME may hold underscores, so a name does not show where they meet.

use super::{Owned, is_number};
use crate::course::class::archive::{Archive, Entry};
use crate::course::class::manifest::Manifest;
use crate::text::decode;
use anyhow::{Context, Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

const TIME_FORM: &str = "YYYY-MM-DD-hh-mm-ss";
/// What the receipt is called in the student's folder.
const RECEIPT: &str = "blackboard-receipt.txt";

struct Name<'a> {
    /// `ASSIGNMENT_USERNAME`.
    head: &'a str,
    /// Its digits as one number.
    time: u64,
    /// `None` for the receipt.
    file: Option<&'a str>,
}

/// A receipt's first line, which is like `Name: Li Wei (liwei)`.
struct Receipt {
    name: String,
    username: String,
}

pub fn fits(path: &str) -> bool {
    Name::of(path).is_some()
}

impl Name<'_> {
    fn of(path: &str) -> Option<Name<'_>> {
        const MARKER: &str = "_attempt_";
        let mut markers = path.match_indices(MARKER);
        markers.find_map(|(start, _)| {
            Name::around_marker(&path[..start], &path[start + MARKER.len()..])
        })
    }

    fn around_marker<'a>(head: &'a str, rest: &'a str) -> Option<Name<'a>> {
        let (time, ending) = rest.split_at_checked(TIME_FORM.len())?;
        let numbers: Vec<&str> = time.split('-').collect();
        let is_a_time = numbers.len() == TIME_FORM.split('-').count()
            && numbers.iter().all(|text| is_number(text));
        if !is_a_time || head.contains('/') || !head.contains('_') {
            return None;
        }
        let file = match ending {
            ".txt" => None,
            _ => Some(ending.strip_prefix('_')?),
        };
        Some(Name {
            head,
            time: numbers.concat().parse().ok()?,
            file,
        })
    }
}

impl Receipt {
    fn read(entry: &Entry, archive: &mut Archive) -> Option<Receipt> {
        const FIRST_BYTES: u64 = 1000;
        if entry.is_link {
            return None;
        }
        let mut bytes = Vec::new();
        archive
            .open(entry)
            .ok()?
            .take(FIRST_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        let text = decode(&bytes);
        let (_, person) = text.lines().next()?.split_once(':')?;
        let (name, username) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
        Some(Receipt {
            name: name.trim().into(),
            username: username.into(),
        })
    }
}

pub fn owners(entries: &[Entry], archive: &mut Archive, class: &Manifest) -> Result<Vec<Owned>> {
    let names: Vec<Name> = entries
        .iter()
        .filter_map(|entry| Name::of(&entry.path))
        .collect();
    let mut receipts = BTreeMap::new();
    for (name, entry) in names.iter().zip(entries) {
        if name.file.is_none()
            && let Some(receipt) = Receipt::read(entry, archive)
        {
            receipts.insert(name.head, receipt);
        }
    }
    let heads: BTreeSet<&str> = names.iter().map(|name| name.head).collect();
    let assignment = find_assignment(&heads, &receipts, class)?;
    let mut owners = Vec::new();
    for (name, entry) in names.iter().zip(entries) {
        let key = name
            .head
            .strip_prefix(assignment)
            .and_then(|rest| rest.strip_prefix('_'));
        let receipt = receipts.get(name.head);
        // A group's receipt has the username of the member who handed it in.
        let username = receipt.map(|receipt| receipt.username.as_str());
        let username = username.filter(|username| name.head.ends_with(&format!("_{username}")));
        let is_on_receipt = |key: &&str| username.is_none_or(|username| username == *key);
        let key = key.filter(is_on_receipt).with_context(|| {
            format!(
                "{} is not of the assignment {assignment}; nothing was unpacked. Another assignment, or one whose name was misread for lack of receipts, needs a new --dir",
                entry.path
            )
        })?;
        owners.push(Owned {
            key: key.into(),
            name: receipt.map_or(String::new(), |receipt| receipt.name.clone()),
            is_late: false,
            path: name.file.unwrap_or(RECEIPT).into(),
            order: Some(name.time),
            assignment: Some(assignment.into()),
        });
    }
    Ok(owners)
}

/// An earlier download tells, or a receipt. Otherwise it is all that the students' names begin with.
fn find_assignment<'a>(
    heads: &BTreeSet<&'a str>,
    receipts: &BTreeMap<&'a str, Receipt>,
    class: &'a Manifest,
) -> Result<&'a str> {
    let mut earlier = class.students.values();
    if let Some(assignment) = earlier.find_map(|student| student.identity.assignment.as_deref()) {
        return Ok(assignment);
    }
    for (head, receipt) in receipts {
        if let Some(assignment) = head.strip_suffix(&format!("_{}", receipt.username)) {
            return Ok(assignment);
        }
    }
    let first = *heads.first().expect("a download has a file");
    let mut shared = Vec::new();
    for (end, _) in first.match_indices('_') {
        if heads.iter().all(|head| head.starts_with(&first[..=end])) {
            shared.push(&first[..end]);
        }
    }
    match shared[..] {
        [] => bail!("its names begin with more than one assignment; nothing was unpacked"),
        [only] => Ok(only),
        [.., longest] if heads.len() > 1 => Ok(longest),
        _ => bail!(
            "{first} does not show where the assignment's name ends and the username begins; download the receipt with it, or the whole class"
        ),
    }
}
