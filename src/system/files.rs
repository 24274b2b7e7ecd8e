//! Paths: their names in messages, where they lead, and what a folder holds.

use crate::text::printable;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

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

/// Whether reading it may wait for somebody.
pub fn is_a_pipe(path: &Path) -> bool {
    is_standard_input(path)
        || path
            .metadata()
            .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match file_id(one) {
        Some(id) => file_id(other) == Some(id),
        None => whole_path(one) == whole_path(other),
    }
}

/// The path from the root, through all links. The part of it that does not exist yet is taken as written.
pub fn whole_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let mut whole = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            whole.pop();
            continue;
        }
        whole.push(part);
        if let Component::Normal(_) = part
            && let Ok(resolved) = fs::canonicalize(&whole)
        {
            whole = resolved;
        }
    }
    whole
}

/// Whether something, which need not exist yet, is a folder or lies anywhere below it.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    whole_path(path).starts_with(whole_path(folder))
}

/// The way from a folder to a path, through no links. It is empty for the folder itself, and what lies on another
/// drive keeps its path.
pub fn relative_path(path: &Path, folder: &Path) -> PathBuf {
    match pathdiff::diff_paths(whole_path(path), whole_path(folder)) {
        Some(way) if way.is_relative() => way,
        _ => path.into(),
    }
}

/// Whether a folder's disk, or the user's quota on it, has next to no room.
pub fn is_full(folder: &Path) -> bool {
    const PROBE_BYTES: usize = 64 << 10;
    let probe =
        tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; PROBE_BYTES]));
    probe.is_err_and(|error| {
        matches!(
            error.kind(),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded
        )
    })
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// A path, and then each that a link leads on to. Nothing need be at the last.
pub fn chain_of_links(path: &Path) -> Vec<PathBuf> {
    /// No system follows so many.
    const MOST_LINKS: usize = 100;
    let next = |link: &PathBuf| {
        let target = fs::read_link(link).ok()?;
        Some(folder_of(link).join(target))
    };
    std::iter::successors(Some(path.to_owned()), next)
        .take(MOST_LINKS)
        .collect()
}

/// Whether a name is one that a system or a tool leaves in other people's folders.
pub fn is_leftover(name: &OsStr) -> bool {
    const LEFTOVERS: [&str; 9] = [
        "desktop.ini",
        "Thumbs.db",
        ".DS_Store",
        "__MACOSX",
        "__pycache__",
        ".git",
        ".idea",
        ".vscode",
        ".ipynb_checkpoints",
    ];
    // macOS keeps the attributes of `hrd.py` in `._hrd.py`, on a disk that has no place for them.
    let is_of_attributes = name.as_encoded_bytes().starts_with(b"._");
    is_of_attributes
        || LEFTOVERS
            .iter()
            .any(|leftover| name.eq_ignore_ascii_case(leftover))
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// A key that sorts names as people do, with `hrd2` before `hrd10`.
pub fn natural_order(name: &[u8]) -> Vec<u8> {
    const NUMBER_WIDTH: usize = 20;
    let mut key = Vec::new();
    for part in name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if part[0].is_ascii_digit() {
            key.resize(key.len() + NUMBER_WIDTH.saturating_sub(part.len()), b'0');
        }
        key.extend(part);
    }
    key
}

/// The entries of a folder that `keep` accepts, in natural order. Hidden ones and tools' leftovers are left out.
pub fn entries(folder: &Path, keep: fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let cannot_read = || format!("{}: cannot read it", display_name(folder));
    let mut paths = Vec::new();
    for entry in folder.read_dir().with_context(cannot_read)? {
        let entry = entry.with_context(cannot_read)?;
        let name = entry.file_name();
        if !is_hidden(&name) && !is_leftover(&name) && keep(&entry.path()) {
            paths.push(entry.path());
        }
    }
    paths.sort_by_cached_key(|path| {
        (
            natural_order(path.as_os_str().as_encoded_bytes()),
            path.clone(),
        )
    });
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
pub type FileId = (u64, u64);
#[cfg(not(unix))]
pub type FileId = PathBuf;

#[cfg(unix)]
pub fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
pub fn file_id(path: &Path) -> Option<FileId> {
    fs::canonicalize(path).ok().filter(|path| path.is_file())
}

/// Some paths for a message.
pub fn listed(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 12;
    let names: Vec<_> = paths
        .iter()
        .take(MOST_NAMED)
        .map(|path| printable(&path.to_string_lossy()).into_owned())
        .collect();
    match paths.len() {
        0 => "nothing".into(),
        1..=MOST_NAMED => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - MOST_NAMED),
    }
}

/// The bytes of a relative path, with `/` between its parts on every system.
pub fn with_slashes(path: &Path) -> Vec<u8> {
    let parts: Vec<&[u8]> = path.iter().map(OsStr::as_encoded_bytes).collect();
    parts.join(&b'/')
}

/// A name as text. A byte that is not UTF-8 is written as in a URL, so that different names stay different.
pub fn text_of(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        for byte in chunk.invalid() {
            text += &format!("%{byte:02X}");
        }
    }
    text
}
