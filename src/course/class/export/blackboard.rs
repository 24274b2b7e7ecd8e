//! Where the username begins in the names of a download from Blackboard that had no receipts. Only its sheet tells.

use super::matching::Matching;
use crate::course::grading::Record;
use crate::course::sheet::Sheet;
use anyhow::{Result, bail};

pub fn blackboards_matching<'a>(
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
