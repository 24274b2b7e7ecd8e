//! One student's folder: what it holds, and where the command runs in it.

use super::copies::earlier_names;
use super::interface::named_files;
use crate::system::files::{is_leftover, listed, with_slashes};
use crate::system::private::create_runnable;
use crate::system::program::CommandLine;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

pub struct Submission {
    pub folder: PathBuf,
    /// Every file and folder in it but for what tools leave behind, by its path from there, in order.
    contents: Vec<PathBuf>,
    /// The subfolder that the command runs in. It is empty for the folder itself.
    pub working_folder: PathBuf,
    /// The files that a site has renamed, by the paths that they had before. A copy has them under both.
    renamed: BTreeMap<PathBuf, PathBuf>,
    /// That of the command's file.
    extension: Option<OsString>,
    /// Links that lead out of the submission, or to a folder. They are left out of it.
    links_left_out: Vec<PathBuf>,
    hash: u128,
}

/// What lies below a folder, by the paths from there, in order.
#[derive(Default)]
pub struct Contents {
    pub entries: Vec<PathBuf>,
    pub links_left_out: Vec<PathBuf>,
}

impl Contents {
    pub fn of(folder: &Path) -> io::Result<Contents> {
        Contents::without(folder, |_| false)
    }

    /// A link counts as a file only if it leads to one in the same folder. We read with the grader's rights, so
    /// any other could hand a student what is not theirs.
    pub fn without(folder: &Path, is_left_out: fn(&OsStr) -> bool) -> io::Result<Contents> {
        let whole_folder = fs::canonicalize(folder)?;
        let is_own_file = |link: &Path| {
            fs::canonicalize(link)
                .is_ok_and(|target| target.starts_with(&whole_folder) && target.is_file())
        };
        let mut contents = Contents::default();
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
        for entry in walk
            .into_iter()
            .filter_entry(|entry| !is_left_out(entry.file_name()))
        {
            let entry = entry?;
            let inner = entry.path().strip_prefix(folder).expect("it lies below");
            let kind = entry.file_type();
            if kind.is_dir() || kind.is_file() || (kind.is_symlink() && is_own_file(entry.path())) {
                contents.entries.push(inner.into());
            } else if kind.is_symlink() {
                contents.links_left_out.push(inner.into());
            }
        }
        Ok(contents)
    }
}

impl Submission {
    pub fn read(folder: &Path, command: &CommandLine) -> Result<Submission> {
        let cannot_read = || format!("{}: cannot read the submission", folder.display());
        let contents = Contents::without(folder, is_leftover).with_context(cannot_read)?;
        let mut submission = Submission {
            folder: folder.into(),
            hash: hash_and_copy(folder, &contents.entries, None).with_context(cannot_read)?,
            renamed: renamed_files(folder, &contents.entries),
            extension: None,
            contents: contents.entries,
            working_folder: PathBuf::new(),
            links_left_out: contents.links_left_out,
        };
        if let Some(file) = named_files(command).next() {
            submission.extension = Path::new(file).extension().map(OsString::from);
            if !named_files(command).any(|file| submission.has(file)) {
                submission.look_for(file);
            }
        }
        Ok(submission)
    }

    /// Finds the command's file in exactly one subfolder, or else under exactly one name that a site has changed.
    fn look_for(&mut self, file: &str) {
        let mut folders = self.folders_with(file);
        if folders.is_empty() {
            let file = plain(file);
            let paths = self.renamed.keys().filter(|path| path.ends_with(&file));
            let depth = file.components().count();
            folders.extend(
                paths
                    .filter_map(|path| path.ancestors().nth(depth))
                    .map(PathBuf::from),
            );
        }
        if let [only] = &folders[..] {
            self.working_folder.clone_from(only);
        }
    }

    fn holds(&self, path: &PathBuf) -> bool {
        self.contents.binary_search(path).is_ok()
    }

    /// Whether a relative path leads to something from the folder that the command runs in.
    pub fn has(&self, file: &str) -> bool {
        let path = self.working_folder.join(plain(file));
        self.holds(&path) || self.renamed.contains_key(&path)
    }

    /// The subfolders from which a relative path leads to something.
    pub fn folders_with(&self, file: &str) -> Vec<PathBuf> {
        let has_it = |inner: &&PathBuf| self.holds(&inner.join(plain(file)));
        self.contents.iter().filter(has_it).cloned().collect()
    }

    /// The room that a copy takes.
    pub fn bytes(&self) -> u64 {
        let files = self
            .contents
            .iter()
            .flat_map(|inner| self.folder.join(inner).metadata());
        files.map(|file| file.len()).sum()
    }

    /// A text that changes whenever any of its files does.
    pub fn version(&self) -> String {
        format!("{:x}", self.hash)
    }

    /// Each file of the program's kind that is named like a copy of another, with that other, which keeps its name.
    pub fn unused_copies(&self) -> Vec<(&PathBuf, PathBuf)> {
        let mut copies = Vec::new();
        for path in &self.contents {
            let original = earlier_names(path)
                .into_iter()
                .find(|name| self.holds(name));
            if let Some(original) = original
                && path.extension() == self.extension.as_deref()
                && !self.renamed.values().any(|found| found == path)
            {
                copies.push((path, original));
            }
        }
        copies
    }

    /// What the student should know of how the submission was taken.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.working_folder != Path::new("") {
            remarks.push(format!(
                "The program was found in the subfolder {}, and was run there.",
                self.working_folder.display()
            ));
        }
        for (wanted, found) in &self.renamed {
            // A write-up under another name makes no difference to any run.
            if wanted.extension() == self.extension.as_deref() {
                remarks.push(format!(
                    "There is no {}, so {} was taken for it.",
                    wanted.display(),
                    found.display()
                ));
            }
        }
        for (copy, original) in self.unused_copies() {
            remarks.push(format!(
                "{} may be a later version of {}, and was not taken for it.",
                copy.display(),
                original.display()
            ));
        }
        if !self.links_left_out.is_empty() {
            remarks.push(format!(
                "These links lead to no file of the submission, and were not followed: {}.",
                listed(&self.links_left_out)
            ));
        }
        remarks
    }

    /// Why a file that the command names is not where the command runs, if it is not.
    pub fn explain_missing(&self, file: &str) -> Option<String> {
        if self.has(file) {
            return None;
        }
        let places = self.folders_with(file);
        if places.len() > 1 {
            return Some(format!(
                "the submission has {file} in more than one folder, so none was run: {}",
                listed(&places)
            ));
        }
        let mut files = self.contents.clone();
        files.retain(|file| self.folder.join(file).is_file());
        Some(format!(
            "the submission has no {file}; it holds {}",
            listed(&files)
        ))
    }

    /// A link to a file becomes a copy, so that writing to it harms nothing. Every file of the copy may be run, since
    /// most sites drop that right.
    pub fn copy_to(&self, copy: &Path) -> Result<()> {
        fs::create_dir(copy)?;
        ensure!(
            hash_and_copy(&self.folder, &self.contents, Some(copy))? == self.hash,
            "it has changed while it was being graded"
        );
        for (wanted, found) in &self.renamed {
            fs::copy(copy.join(found), copy.join(wanted))?;
        }
        Ok(())
    }
}

/// Each name that no file has, with the one file that had it before it was uploaded again. Several may have had it,
/// if one of them is a copy of all the others.
fn renamed_files(folder: &Path, contents: &[PathBuf]) -> BTreeMap<PathBuf, PathBuf> {
    let mut claims: BTreeMap<PathBuf, Vec<&PathBuf>> = BTreeMap::new();
    for path in contents {
        for name in earlier_names(path) {
            claims.entry(name).or_default().push(path);
        }
    }
    let mut renamed = BTreeMap::new();
    for (name, claimants) in claims {
        let is_last_copy = |path: &&&PathBuf| {
            let earlier = earlier_names(path);
            claimants
                .iter()
                .all(|other| other == *path || earlier.contains(other))
        };
        // Asking the disk also finds a name that differs only in case, where that makes it the same file.
        if let Some(&only) = claimants.iter().find(is_last_copy)
            && folder.join(only).is_file()
            && folder.join(&name).symlink_metadata().is_err()
        {
            renamed.insert(name, only.clone());
        }
    }
    renamed
}

/// A relative path without its `./`.
fn plain(file: &str) -> PathBuf {
    Path::new(file)
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect()
}

/// A hash of the names and the bytes of a folder's contents, which is the same in every release. Each file is read
/// once, so any copy that is made on the way holds exactly what was hashed.
fn hash_and_copy(folder: &Path, contents: &[PathBuf], copy: Option<&Path>) -> Result<u128> {
    let mut hasher = Xxh3Default::new();
    for inner in contents {
        hasher.update(&with_slashes(inner));
        hasher.update(&[0]);
        let path = folder.join(inner);
        let target = copy.map(|copy| copy.join(inner));
        if path.is_dir() {
            if let Some(target) = target {
                fs::create_dir(target)?;
            }
            continue;
        }
        let hash = hash_and_copy_file(&path, target.as_deref())
            .with_context(|| path.display().to_string())?;
        hasher.update(&hash.to_le_bytes());
    }
    Ok(hasher.digest128())
}

fn hash_and_copy_file(path: &Path, target: Option<&Path>) -> io::Result<u128> {
    let mut file = fs::File::open(path)?;
    let mut copy = target.map(create_runnable).transpose()?;
    let mut hasher = Xxh3Default::new();
    let mut buffer = [0; 64 << 10];
    while let length @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
        if let Some(copy) = &mut copy {
            copy.write_all(&buffer[..length])?;
        }
    }
    Ok(hasher.digest128())
}
