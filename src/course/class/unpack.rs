//! From a site's download to a folder for each student.

use super::archive::{Archive, Entry};
use super::manifest::{Identity, Manifest, Site, Unpacked};
use super::naming::Owned;
use super::student_files::{StudentFiles, hash_of_file, safe_path};
use crate::course::submission::Contents;
use crate::search::Progress;
use crate::system::files::{self, display_name, is_hidden, is_leftover, lies_in};
use crate::system::private::{lock_folder, remove_folder};
use crate::system::{console, interrupt};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

const MOST_ENTRIES: usize = 500_000;
/// A student's files are written here, and the folder is renamed once it is whole.
const DRAFT: &str = ".hrd-unpacking";

/// What became of one student's folder.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Added,
    Unchanged,
    Replaced,
    /// The submission has changed, but the grader has edited these files of it, so it was left alone.
    HeldBack(Vec<String>),
}

pub struct Unpacking {
    pub students: Vec<(Identity, Change)>,
    /// The keys of those who were in an earlier download only. Their folders stay.
    pub absent: Vec<String>,
}

/// One student's part of a download.
struct Submitted {
    identity: Identity,
    /// Each with its path in the student's folder.
    entries: Vec<(String, Entry)>,
}

pub fn unpack(download: &Path, site: Site, class: &Path) -> Result<Unpacking> {
    let name = display_name(download);
    ensure!(
        !lies_in(class, download),
        "--dir may not lie in the download"
    );
    let opened = if download.is_dir() {
        Archive::of_folder(download, MOST_ENTRIES)
    } else {
        let file = File::open(download).with_context(|| format!("{name}: cannot open it"))?;
        Archive::of_zip(file, MOST_ENTRIES)
    };
    let (mut archive, entries) =
        opened.with_context(|| format!("{name}: cannot read it as a zip or a folder"))?;
    let submissions = by_student(entries, site).with_context(|| name.clone())?;
    ensure!(
        !submissions.is_empty(),
        "{name}: there is no submission in it"
    );

    fs::create_dir_all(class)
        .with_context(|| format!("{}: cannot make the folder", display_name(class)))?;
    let _lock =
        lock_folder(class)?.context("another hrd is at work in --dir; wait until it has ended")?;
    let mut manifest = Manifest::read(class)?;
    check_class_is_ours(class, &manifest, site)?;
    let absent = manifest
        .students
        .keys()
        .filter(|key| !submissions.contains_key(*key));
    let mut unpacking = Unpacking {
        students: Vec::new(),
        absent: absent.cloned().collect(),
    };

    // However this ends, the manifest tells of every folder that has been written.
    let _guard = interrupt::Guard::new();
    let unpacked = submissions.into_values().try_for_each(|submitted| {
        console::show_progress(Progress::new(
            unpacking.students.len() as u64,
            "students unpacked",
        ));
        let key = submitted.identity.key.clone();
        let student = unpack_student(submitted, &mut archive, class, &mut manifest)
            .with_context(|| format!("student {key}"))?;
        unpacking.students.push(student);
        anyhow::Ok(())
    });
    remove_folder(&class.join(DRAFT))?;
    manifest.write(class)?;
    unpacked.map(|()| unpacking)
}

/// Every entry must be somebody's. It is checked for all of them before anything is written.
fn by_student(mut entries: Vec<Entry>, site: Site) -> Result<BTreeMap<String, Submitted>> {
    entries.retain(|entry| !entry.path.split('/').any(|part| is_leftover(part.as_ref())));
    check_site(&entries, site)?;
    let mut submissions: BTreeMap<String, Submitted> = BTreeMap::new();
    let mut keys_in_lower_case = BTreeMap::new();
    for entry in entries {
        let is_a_folder_name =
            |owned: &Owned| safe_path(&owned.key).is_some() && !is_hidden(owned.key.as_ref());
        let Some(Owned {
            key,
            name,
            is_late,
            path,
        }) = site.owner_of(&entry.path).filter(is_a_folder_name)
        else {
            bail!(
                "{} does not fit the names of that site, which are like {}; nothing was unpacked",
                entry.path,
                site.example_path()
            );
        };
        if let Some(other) = keys_in_lower_case.insert(key.to_lowercase(), key.clone())
            && other != key
        {
            // Linux tells the two folders apart, and Windows and macOS would merge them.
            ensure!(
                cfg!(target_os = "linux"),
                "the keys {other} and {key} differ only in case, so their folders would be one here"
            );
        }
        let identity = Identity {
            site,
            key: key.clone(),
            name: name.clone(),
            is_late,
            findings: Vec::new(),
        };
        let submitted = submissions.entry(key).or_insert(Submitted {
            identity,
            entries: Vec::new(),
        });
        ensure!(
            submitted.identity.name == name,
            "{} has the key of {}, and another name; nothing was unpacked",
            entry.path,
            submitted.identity.name
        );
        submitted.identity.is_late |= is_late;
        submitted.entries.push((path, entry));
    }
    Ok(submissions)
}

/// Any folder fits the names of MarkUs, so a download from Moodle could be taken for one of those.
fn check_site(entries: &[Entry], site: Site) -> Result<()> {
    for other in [Site::Canvas, Site::Moodle] {
        let fits_other = !entries.is_empty()
            && entries
                .iter()
                .all(|entry| other.owner_of(&entry.path).is_some());
        let fits_own = site != Site::Markus
            && entries
                .iter()
                .all(|entry| site.owner_of(&entry.path).is_some());
        ensure!(
            fits_own || !fits_other,
            "its names are those of another site; give --site {}",
            <&str>::from(other)
        );
    }
    Ok(())
}

fn check_class_is_ours(class: &Path, manifest: &Manifest, site: Site) -> Result<()> {
    let name = display_name(class);
    match manifest.students.values().next() {
        Some(student) => ensure!(
            student.identity.site == site,
            "{name}: it holds a class from another site; choose a new --dir"
        ),
        None => ensure!(
            files::entries(class, Path::is_dir)?.is_empty(),
            "{name}: it holds folders that were not unpacked by hrd; choose a new --dir"
        ),
    }
    Ok(())
}

fn unpack_student(
    submitted: Submitted,
    archive: &mut Archive,
    class: &Path,
    manifest: &mut Manifest,
) -> Result<(Identity, Change)> {
    let Submitted {
        mut identity,
        entries,
    } = submitted;
    let draft = class.join(DRAFT);
    let folder = class.join(&identity.key);
    let mut written = StudentFiles::new(&draft)?;
    written.add_all(archive, &entries, 0)?;
    identity.findings = written.findings;

    let no_files = BTreeMap::new();
    let earlier_files = manifest
        .students
        .get(&identity.key)
        .map_or(&no_files, |earlier| &earlier.files);
    let change = if folder.symlink_metadata().is_err() {
        Change::Added
    } else if *earlier_files == written.files {
        Change::Unchanged
    } else {
        match edited_files(&folder, earlier_files, &written.files)? {
            edited if edited.is_empty() => Change::Replaced,
            edited => return Ok((identity, Change::HeldBack(edited))),
        }
    };
    if change != Change::Unchanged {
        remove_folder(&folder)?;
        fs::rename(&draft, &folder)?;
    }
    manifest.students.insert(
        identity.key.clone(),
        Unpacked {
            identity: identity.clone(),
            files: written.files,
        },
    );
    Ok((identity, change))
}

/// The files that the grader has changed or added, and that replacing the folder would lose.
fn edited_files(
    folder: &Path,
    earlier: &BTreeMap<String, String>,
    new: &BTreeMap<String, String>,
) -> Result<Vec<String>> {
    let contents = Contents::of(folder)?;
    let mut edited = Vec::new();
    for inner in contents.entries.iter().chain(&contents.links_left_out) {
        let whole_path = folder.join(inner);
        if whole_path.symlink_metadata()?.is_dir() || inner.iter().any(is_leftover) {
            continue;
        }
        let parts: Vec<String> = inner
            .iter()
            .map(|part| files::text_of(part.as_encoded_bytes()))
            .collect();
        let path = parts.join("/");
        let hash = if whole_path.is_symlink() {
            None
        } else {
            Some(hash_of_file(&whole_path)?)
        };
        let is_as_unpacked = hash.is_some()
            && (hash.as_ref() == earlier.get(&path) || hash.as_ref() == new.get(&path));
        if !is_as_unpacked {
            edited.push(path);
        }
    }
    Ok(edited)
}
