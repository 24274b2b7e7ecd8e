//! Which site a sheet is from, and where that site puts its keys.

use super::columns::{is_blackboards, row_of_maxima};
use super::matching::final_number;
use crate::course::class::manifest::Site;
use crate::course::sheet::{Sheet, SheetRow};

/// The sheet's site, with its column of keys. The site that the class came from is believed on less evidence, and
/// others on more if the grader has named the keys, since any sheet may then have a column called `ID`.
pub fn site_of(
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
