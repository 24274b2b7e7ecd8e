//! How each site names the files of a download, and so whose each file is.

mod blackboard;
mod canvas;
mod moodle;

use super::archive::{Archive, Entry};
use super::manifest::{Manifest, Site};
use anyhow::{Result, bail, ensure};

/// Whose file an entry of a download is, and what the student called it.
#[derive(Debug, Default, PartialEq)]
pub struct Owned {
    pub key: String,
    pub name: String,
    pub is_late: bool,
    /// In the student's folder, with `/` between its parts.
    pub path: String,
    /// It is greater for what was handed in later, where the names show that.
    pub order: Option<u64>,
    /// What Blackboard's names have before the key.
    pub assignment: Option<String>,
}

/// A name may fit several sites. Those whose names are the hardest to fit by chance come first.
const SITES: [Site; 4] = [Site::Moodle, Site::Blackboard, Site::Canvas, Site::Markus];

impl Site {
    fn fits(self, path: &str) -> bool {
        match self {
            Site::Markus => markus(path).is_some(),
            Site::Canvas => canvas::fits(path),
            Site::Moodle => moodle::owner(path).is_some(),
            Site::Blackboard => blackboard::fits(path),
        }
    }

    fn example_path(self) -> &'static str {
        match self {
            Site::Markus => "GROUP/hrd.py",
            Site::Canvas => "lastfirst_USERID_FILEID_hrd.py",
            Site::Moodle => "Full Name_ID_assignsubmission_file/hrd.py",
            Site::Blackboard => "ASSIGNMENT_USERNAME_attempt_YYYY-MM-DD-hh-mm-ss_hrd.py",
        }
    }

    /// The owner of each entry in turn. `class` is what has been unpacked before.
    pub fn owners(
        self,
        entries: &[Entry],
        archive: &mut Archive,
        class: &Manifest,
    ) -> Result<Vec<Owned>> {
        if let Some(stray) = entries.iter().find(|entry| !self.fits(&entry.path)) {
            return Err(self.misfit(&stray.path));
        }
        let paths = entries.iter().map(|entry| entry.path.as_str());
        match self {
            Site::Markus => Ok(paths.filter_map(markus).collect()),
            Site::Moodle => Ok(paths.filter_map(moodle::owner).collect()),
            Site::Canvas => canvas::owners(&Vec::from_iter(paths), class),
            Site::Blackboard => blackboard::owners(entries, archive, class),
        }
    }

    pub fn misfit(self, path: &str) -> anyhow::Error {
        anyhow::anyhow!(
            "{path} does not fit the names of {}, which are like {}; nothing was unpacked",
            self.name(),
            self.example_path()
        )
    }
}

fn likeliest_site(path: &str) -> Option<Site> {
    SITES.into_iter().find(|site| site.fits(path))
}

/// The site that most of the names point to. One that was given must not be another.
pub fn find_site(entries: &[Entry], given: Option<Site>) -> Result<Site> {
    let pointers: Vec<Option<Site>> = entries
        .iter()
        .map(|entry| likeliest_site(&entry.path))
        .collect();
    let count = |site: Site| {
        pointers
            .iter()
            .filter(|&&pointer| pointer == Some(site))
            .count()
    };
    let evident = SITES
        .into_iter()
        .find(|&site| 2 * count(site) > entries.len());
    match (given, evident) {
        (Some(given), Some(evident)) => {
            ensure!(
                given == evident,
                "its names are those of another site; give --site {}",
                evident.name()
            );
            Ok(given)
        }
        (Some(site), None) | (None, Some(site)) => Ok(site),
        (None, None) => bail!(
            "its names, such as {}, do not show which site it is from; give --site",
            entries[0].path
        ),
    }
}

/// A download that was unzipped and zipped again lies in one folder, and would pass for one group of MarkUs.
pub fn strip_outer_folder(entries: &mut [Entry]) {
    let Some((folder, _)) = entries[0].path.split_once('/') else {
        return;
    };
    let outer = format!("{folder}/");
    let is_a_sites_own = |entry: &Entry| {
        let site = entry.path.strip_prefix(&outer).and_then(likeliest_site);
        site.is_some_and(|site| site != Site::Markus)
    };
    if Site::Moodle.fits(&entries[0].path) || !entries.iter().all(is_a_sites_own) {
        return;
    }
    for entry in entries {
        entry.path.drain(..outer.len());
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn markus(path: &str) -> Option<Owned> {
    let (group, path) = path.split_once('/')?;
    Some(Owned {
        key: group.into(),
        name: group.into(),
        path: path.into(),
        ..Owned::default()
    })
}

#[test]
fn a_name_points_to_the_site_that_it_fits_least_by_chance() {
    for (path, site) in [
        ("group_0001/A1/hrd.py", Some(Site::Markus)),
        ("liwei_12_345_hrd.py", Some(Site::Canvas)),
        ("Li Wei_17_assignsubmission_file/hrd.py", Some(Site::Moodle)),
        (
            "Li Wei_17_assignsubmission_file_a_1_2_b.py",
            Some(Site::Moodle),
        ),
        (
            "Lab_1_1004_attempt_2026-01-31-09-00-59_hrd.py",
            Some(Site::Blackboard),
        ),
        ("liwei_12_hrd.py", None),
    ] {
        assert_eq!(likeliest_site(path), site, "{path}");
    }
}
