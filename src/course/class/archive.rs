//! The files of a zip or of a folder, read in the same way.

use crate::system::files::{text_of, with_slashes};
use crate::system::private::is_executable;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use zip::{CompressionMethod, ZipArchive};

const MOST_ENTRIES: usize = 500_000;
/// Those of the `zip` crate's features that `Cargo.toml` turns on.
const READABLE_METHODS: [CompressionMethod; 5] = [
    CompressionMethod::Stored,
    CompressionMethod::Deflated,
    CompressionMethod::Deflate64,
    CompressionMethod::Bzip2,
    CompressionMethod::Lzma,
];

pub enum Archive {
    Zip(ZipArchive<BufReader<File>>),
    /// The whole path of each entry.
    Folder(Vec<PathBuf>),
}

/// A file or a link. Folders are not listed, since they are known by the files in them.
pub struct Entry {
    index: usize,
    /// As the archive has it, but with `/` between its parts. It may lead anywhere.
    pub path: String,
    pub is_link: bool,
    pub is_executable: bool,
    /// The zip has earlier entries of this very name, which cannot be read.
    pub is_repeated: bool,
}

impl Archive {
    pub fn of_zip(file: File) -> Result<(Archive, Vec<Entry>)> {
        let mut zip = ZipArchive::new(BufReader::new(file.try_clone()?))?;
        ensure!(
            zip.len() <= MOST_ENTRIES,
            "it holds over {MOST_ENTRIES} files"
        );
        let mut repeated = BTreeSet::new();
        if zip.has_duplicate_names() {
            repeated = repeated_names(file, zip.central_directory_start())?;
        }
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            // Sites write names in UTF-8, and do not always say so. Old Windows tools write backslashes.
            let path = text_of(file.name_raw()).replace('\\', "/");
            if !path.ends_with('/') {
                let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
                entries.push(Entry {
                    index,
                    path,
                    is_link: file.is_symlink(),
                    is_executable,
                    is_repeated: repeated.contains(file.name_raw()),
                });
            }
        }
        Ok((Archive::Zip(zip), entries))
    }

    pub fn of_folder(folder: &Path) -> Result<(Archive, Vec<Entry>)> {
        let mut files = Vec::new();
        let mut entries = Vec::new();
        for found in WalkDir::new(folder).min_depth(1) {
            let found = found?;
            if found.file_type().is_dir() {
                continue;
            }
            ensure!(
                files.len() < MOST_ENTRIES,
                "it holds over {MOST_ENTRIES} files"
            );
            let inner = found.path().strip_prefix(folder).expect("it lies below");
            entries.push(Entry {
                index: files.len(),
                path: text_of(&with_slashes(inner)),
                is_link: !found.file_type().is_file(),
                is_executable: cfg!(unix) && is_executable(&found.metadata()?),
                is_repeated: false,
            });
            files.push(found.into_path());
        }
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok((Archive::Folder(files), entries))
    }

    pub fn open(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>> {
        match self {
            Archive::Zip(zip) => {
                let file = zip.by_index(entry.index)?;
                let method = file.compression();
                if !READABLE_METHODS.contains(&method) {
                    let flaw = format!("it is compressed with {method}, which hrd cannot read");
                    return Err(io::Error::other(flaw));
                }
                Ok(Box::new(file))
            }
            Archive::Folder(files) => Ok(Box::new(File::open(&files[entry.index])?)),
        }
    }
}

/// The `zip` crate keeps the last of the entries that share a name, and does not say which names those are. So they
/// are read from the zip's directory, where each follows a header of fixed size.
fn repeated_names(mut file: File, directory_start: u64) -> io::Result<BTreeSet<Vec<u8>>> {
    const SIGNATURE: &[u8] = b"PK\x01\x02";
    const NAME_LENGTH: usize = 28;
    const EXTRA_LENGTH: usize = 30;
    const COMMENT_LENGTH: usize = 32;
    // The position is shared with the archive's own reader, and is put back.
    let position = file.stream_position()?;
    file.seek(SeekFrom::Start(directory_start))?;
    let mut reader = BufReader::new(&file);
    let mut seen = BTreeSet::new();
    let mut repeated = BTreeSet::new();
    let mut header = [0; 46];
    while reader.read_exact(&mut header).is_ok() && header.starts_with(SIGNATURE) {
        let length = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let mut name = vec![0; length(NAME_LENGTH).into()];
        reader.read_exact(&mut name)?;
        reader
            .seek_relative(i64::from(length(EXTRA_LENGTH)) + i64::from(length(COMMENT_LENGTH)))?;
        repeated.extend(seen.replace(name));
    }
    file.seek(SeekFrom::Start(position))?;
    Ok(repeated)
}
