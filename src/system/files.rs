//! Opening the user's files. No output may be an input or another output, and this is where that is seen to.

use super::interrupt;
use super::pipe::Interruptible;
use crate::course::submission::is_leftover;
use crate::search::parallel::lock;
use crate::text::{check_size, printable};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

pub const MAX_PUZZLE_BYTES: usize = 1 << 20;

/// The files that outputs are to replace. They are noted before any input is opened.
static REPLACED: Mutex<Vec<FileId>> = Mutex::new(Vec::new());
/// The complaint about the first input that was one of them.
static CLASH: OnceLock<String> = OnceLock::new();

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn display_name(path: &Path) -> String {
    if is_standard_input(path) {
        "<stdin>".into()
    } else {
        printable(&path.to_string_lossy()).into_owned()
    }
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if interrupt::is_guarded() && is_a_pipe(path) {
        return open_pipe(path);
    }
    check_no_output(path)?;
    ensure!(
        is_standard_input(path) || !path.is_dir(),
        "{}: this is a directory, not a file",
        display_name(path)
    );
    open_source(path).with_context(|| format!("{}: cannot open it", display_name(path)))
}

/// Whether reading it may wait for somebody.
pub fn is_a_pipe(path: &Path) -> bool {
    is_standard_input(path)
        || path
            .metadata()
            .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Opens a pipe so that a signal can end the wait for it.
pub fn open_pipe(path: &Path) -> Result<Box<dyn Read + Send>> {
    check_no_output(path)?;
    let path = path.to_owned();
    Ok(Box::new(Interruptible::new(move || open_source(&path))?))
}

fn open_source(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_standard_input(path) {
        Ok(Box::new(io::stdin()))
    } else {
        Ok(Box::new(File::open(path)?))
    }
}

/// Stops just past the limit, so that an endless stream is refused too.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(256);
    let read = open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes);
    read.with_context(|| format!("{}: cannot read it", display_name(path)))?;
    check_size(bytes.len(), limit).with_context(|| display_name(path))?;
    Ok(bytes)
}

/// Notes an existing file that an output is to replace.
pub fn will_replace(path: &Path) {
    lock(&REPLACED).extend(file_id(path));
}

/// Refuses an input that an output would replace.
pub fn check_no_output(input: &Path) -> Result<()> {
    let replaced = lock(&REPLACED).clone();
    let path = if is_standard_input(input) {
        Path::new("/dev/stdin")
    } else {
        input
    };
    if !replaced.is_empty() && file_id(path).is_some_and(|id| replaced.contains(&id)) {
        return refuse_output(&format!(
            "{}: the output may not be the input file",
            display_name(input)
        ));
    }
    Ok(())
}

/// Fails, and keeps every output from being put in place.
pub fn refuse_output(complaint: &str) -> Result<()> {
    CLASH.get_or_init(|| complaint.into());
    check_no_clash()
}

/// A batch goes on after a bad input, so this is asked again before a file is replaced.
pub fn check_no_clash() -> Result<()> {
    CLASH.get().map_or(Ok(()), |complaint| bail!("{complaint}"))
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    if let Some(id) = file_id(one) {
        return file_id(other) == Some(id);
    }
    let place = |path: &Path| {
        Some(
            fs::canonicalize(folder_of(path))
                .ok()?
                .join(path.file_name()?),
        )
    };
    place(one).is_some() && place(one) == place(other)
}

/// Whether something, which need not exist yet, is anywhere below a folder.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    let whole_paths = fs::canonicalize(folder_of(path))
        .ok()
        .zip(fs::canonicalize(folder).ok());
    whole_paths.is_some_and(|(parent, folder)| parent.starts_with(folder))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Where a path leads, even if nothing is there yet.
pub fn through_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| {
        fs::read_link(link)
            .ok()
            .map(|target| folder_of(link).join(target))
    };
    std::iter::successors(Some(path.to_owned()), next)
        .take(MOST_LINKS)
        .last()
        .unwrap_or_default()
}

/// The entries of a folder that `keep` accepts, sorted. Hidden ones and tools' leftovers are left out.
pub fn entries(folder: &Path, keep: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let listing = folder
        .read_dir()
        .with_context(|| format!("{}: cannot read it", display_name(folder)))?;
    let is_shown =
        |name: OsString| !name.as_encoded_bytes().starts_with(b".") && !is_leftover(&name);
    let mut paths: Vec<_> = listing
        .flatten()
        .filter(|entry| is_shown(entry.file_name()))
        .map(|entry| entry.path())
        .collect();
    paths.retain(|path| keep(path));
    paths.sort();
    Ok(paths)
}

/// The puzzles of a folder.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = entries(folder, Path::is_file)?;
    ensure!(
        !files.is_empty(),
        "{}: there are no files in it",
        display_name(folder)
    );
    Ok(files)
}

/// Equal for two paths to one regular file.
#[cfg(unix)]
type FileId = (u64, u64);
#[cfg(not(unix))]
type FileId = PathBuf;

#[cfg(unix)]
fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn file_id(path: &Path) -> Option<FileId> {
    fs::canonicalize(path).ok().filter(|path| path.is_file())
}
