//! From a site's download to a folder for each student.

use super::archive::Archive;
use super::manifest::{Identity, Manifest, Site, Unpacked};
use super::naming::{find_site, strip_outer_folder};
use super::owners::{Submissions, Submitted, by_student};
use super::student_files::{StudentFiles, hash_of_file};
use crate::course::submission::Contents;
use crate::search::Progress;
use crate::system::console::Sink;
use crate::system::files::{self, display_name, is_leftover, lies_in};
use crate::system::interrupt;
use crate::system::private::{lock_folder, remove_folder};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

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
    pub site: Site,
    pub students: Vec<(Identity, Change)>,
    /// The keys of those who were in an earlier download only. Their folders stay.
    pub absent: Vec<String>,
}

pub fn unpack(download: &Path, site: Option<Site>, class: &Path, sink: Sink) -> Result<Unpacking> {
    let name = display_name(download);
    ensure!(
        !lies_in(class, download),
        "--dir may not lie in the download"
    );
    let opened = if download.is_dir() {
        Archive::of_folder(download)
    } else {
        let file = File::open(download).with_context(|| format!("{name}: cannot open it"))?;
        Archive::of_zip(file)
    };
    let (mut archive, mut entries) =
        opened.with_context(|| format!("{name}: cannot read it as a zip or a folder"))?;
    entries.retain(|entry| !entry.path.split('/').any(|part| is_leftover(part.as_ref())));
    ensure!(!entries.is_empty(), "{name}: there is no submission in it");
    strip_outer_folder(&mut entries);
    let site = find_site(&entries, site).with_context(|| name.clone())?;

    // The folder is made only once nothing is left to refuse, and is read only under its lock.
    let mut lock = None;
    if class.exists() {
        lock = Some(lock_class(class)?);
    }
    let mut manifest = Manifest::read(class)?;
    let submissions =
        by_student(entries, site, &mut archive, &manifest).with_context(|| name.clone())?;
    check_nothing_is_older(&submissions, &manifest, class).with_context(|| name.clone())?;
    if site == Site::Canvas {
        check_no_group_has_two_keys(&submissions, &manifest, class)
            .with_context(|| name.clone())?;
    }
    let _lock = match lock {
        Some(lock) => lock,
        None => lock_class(class)?,
    };
    check_class_is_ours(class, &manifest, site)?;
    let absent = manifest
        .students
        .keys()
        .filter(|key| !submissions.contains_key(*key));
    let mut unpacking = Unpacking {
        site,
        students: Vec::new(),
        absent: absent.cloned().collect(),
    };

    // However this ends, the manifest tells of every folder that has been written.
    let _guard = interrupt::Guard::new();
    let total = submissions.len() as u64;
    let unpacked = submissions.into_values().try_for_each(|submitted| {
        sink.show_progress(Progress::of_total(
            unpacking.students.len() as u64,
            total,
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

/// Makes the folder if need be, and takes it for this process alone.
fn lock_class(class: &Path) -> Result<File> {
    fs::create_dir_all(class)
        .with_context(|| format!("{}: cannot make the folder", display_name(class)))?;
    lock_folder(class)?.context("another hrd is at work in --dir; wait until it has ended")
}

fn check_nothing_is_older(
    submissions: &Submissions,
    manifest: &Manifest,
    class: &Path,
) -> Result<()> {
    let mut newer = Vec::new();
    for (key, submitted) in submissions {
        if let Some(unpacked) = manifest.students.get(key)
            && unpacked.identity.site == submitted.identity.site
            && submitted.order.is_some()
            && submitted.order < unpacked.order
            && class.join(key).exists()
        {
            newer.push(unpacked.identity.title());
        }
    }
    ensure!(
        newer.is_empty(),
        "it is older than what {} holds for {:.500}; nothing was unpacked. To go back to these submissions, move those folders away first",
        display_name(class),
        newer.join(", ")
    );
    Ok(())
}

/// Canvas files a group's work under one member's ID, and a later download may choose another. The first member
/// would then keep the mark of the old work.
fn check_no_group_has_two_keys(
    submissions: &Submissions,
    manifest: &Manifest,
    class: &Path,
) -> Result<()> {
    let mut newcomers = BTreeMap::new();
    for (key, submitted) in submissions {
        if !class.join(key).exists() && !submitted.identity.name.is_empty() {
            newcomers.insert(&submitted.identity.name, key);
        }
    }
    for (key, unpacked) in &manifest.students {
        let name = &unpacked.identity.name;
        let has_gone = !submissions.contains_key(key) && class.join(key).exists();
        if has_gone && let Some(new_key) = newcomers.get(name) {
            bail!(
                "it has {name} under the ID {new_key}, and no longer under {key}; nothing was unpacked. If that is one group, delete the folder {key}, in the class and in any --keep. If they are namesakes, move it away while you unpack"
            );
        }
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
        order,
    } = submitted;
    let draft = class.join(DRAFT);
    let folder = class.join(&identity.key);
    let mut written = StudentFiles::new(&draft)?;
    written.add_all(archive, &entries, 0)?;
    identity.findings.extend(written.findings);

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
            order,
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
        let path = files::text_of(&files::with_slashes(inner));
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
