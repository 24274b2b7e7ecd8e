//! The folder of saved tables. `docs/formats.md` describes a file.

use super::interrupt;
use crate::search::parallel;
use crate::solver::TableStore;
use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const MAGIC: &[u8; 8] = b"HRDTABLE";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 28;
const EXTENSION: &str = "hrdtable";
/// A file is written under this extension, and renamed once it is whole.
const PARTIAL_EXTENSION: &str = "hrdpartial";
/// Each part is checked straight after it is read, while it is still in the processor's cache.
const PART_BYTES: usize = 2 << 20;

pub struct Cache {
    /// Told of trouble that does not stop the work.
    pub warn: fn(&str),
}

pub struct Entry {
    pub path: PathBuf,
    pub bytes: u64,
    pub is_whole: bool,
}

fn header(recipe_checksum: u32, length: u64, checksum: u32) -> Vec<u8> {
    let fields: [&[u8]; 5] = [
        MAGIC,
        &FORMAT_VERSION.to_le_bytes(),
        &recipe_checksum.to_le_bytes(),
        &length.to_le_bytes(),
        &checksum.to_le_bytes(),
    ];
    fields.concat()
}

impl Cache {
    pub fn folder(&self) -> Result<PathBuf> {
        match std::env::var_os("HRD_CACHE_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => Ok(folder.into()),
            None => Ok(etcetera::base_strategy::choose_native_strategy()
                .context("no cache folder; set HRD_CACHE_DIR")?
                .cache_dir()
                .join("hrd")),
        }
    }

    pub fn path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.folder()?.join(name).with_extension(EXTENSION))
    }

    /// A new file in the folder, deleted when dropped.
    pub fn draft(&self) -> Result<tempfile::NamedTempFile> {
        let folder = self.folder()?;
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let suffix = format!(".{PARTIAL_EXTENSION}");
        let draft = fs::create_dir_all(&folder).and_then(|()| {
            tempfile::Builder::new()
                .suffix(&suffix)
                .make_in(&folder, create)
        });
        draft.with_context(|| format!("cannot write to {}", folder.display()))
    }

    fn files(&self, extensions: &[&str]) -> Result<Vec<PathBuf>> {
        let folder = self.folder()?;
        let entries = match fs::read_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
        };
        let is_ours = |path: &PathBuf| {
            path.is_file()
                && extensions
                    .iter()
                    .any(|&ours| path.extension() == Some(ours.as_ref()))
        };
        let mut files: Vec<_> = entries
            .flatten()
            .map(|entry| entry.path())
            .filter(is_ours)
            .collect();
        files.sort();
        Ok(files)
    }

    pub fn entries(&self) -> Result<Vec<Entry>> {
        let entry = |path: PathBuf| {
            let bytes = fs::metadata(&path).map_or(0, |metadata| metadata.len());
            Entry {
                is_whole: is_whole(&path).unwrap_or(false),
                path,
                bytes,
            }
        };
        Ok(self.files(&[EXTENSION])?.into_iter().map(entry).collect())
    }

    /// Deletes the tables and nothing else, and says how many there were.
    pub fn clear(&self) -> Result<usize> {
        let files = self.files(&[EXTENSION, PARTIAL_EXTENSION])?;
        for path in &files {
            fs::remove_file(path).with_context(|| format!("cannot delete {}", path.display()))?;
        }
        Ok(files.len())
    }

    fn try_save(&self, name: &str, recipe: &str, bytes: &[u8]) -> Result<()> {
        let _guard = interrupt::Guard::new();
        let mut draft = self.draft()?;
        draft.write_all(&header(
            crc32fast::hash(recipe.as_bytes()),
            bytes.len() as u64,
            crc32fast::hash(bytes),
        ))?;
        draft.write_all(bytes)?;
        draft.persist(self.path(name)?)?;
        Ok(())
    }
}

impl TableStore for Cache {
    fn contains(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| path.is_file())
    }

    fn load(&self, name: &str, recipe: &str, bytes: &mut [u8], threads: usize) -> bool {
        let Some(path) = self.path(name).ok().filter(|path| path.is_file()) else {
            return false;
        };
        let is_sound = read(&path, recipe, bytes, threads).unwrap_or(false);
        if !is_sound {
            (self.warn)(&format!("{} is damaged; building it again", path.display()));
        }
        is_sound
    }

    fn save(&self, name: &str, recipe: &str, bytes: &[u8]) {
        if let Err(error) = self.try_save(name, recipe, bytes) {
            (self.warn)(&format!("the tables will not be kept: {error:#}"));
        }
    }
}

fn read(path: &Path, recipe: &str, bytes: &mut [u8], threads: usize) -> io::Result<bool> {
    let mut found = [0; HEADER_BYTES];
    File::open(path)?.read_exact(&mut found)?;
    let length = bytes.len() as u64;
    let mut parts: Vec<_> = bytes
        .chunks_mut(PART_BYTES)
        .map(|part| (part, crc32fast::Hasher::new()))
        .collect();
    parallel::for_each_mut(threads, &mut parts, &|index, (part, checksum)| {
        let start = SeekFrom::Start((HEADER_BYTES + index * PART_BYTES) as u64);
        // A part that cannot be read is left out of the checksum, which then fails.
        if read_part(path, start, part).is_ok() {
            checksum.update(part);
        }
    });
    let mut whole = crc32fast::Hasher::new();
    for (_, checksum) in &parts {
        whole.combine(checksum);
    }
    let has_no_tail = fs::metadata(path)?.len() == HEADER_BYTES as u64 + length;
    let expected = header(crc32fast::hash(recipe.as_bytes()), length, whole.finalize());
    Ok(has_no_tail && expected == found)
}

fn read_part(path: &Path, start: SeekFrom, part: &mut [u8]) -> io::Result<()> {
    let mut file = File::open(path)?;
    file.seek(start)?;
    file.read_exact(part)
}

/// Whether a file agrees with its own header.
fn is_whole(path: &Path) -> io::Result<bool> {
    let mut file = File::open(path)?;
    let mut found = [0; HEADER_BYTES];
    file.read_exact(&mut found)?;
    let mut checksum = crc32fast::Hasher::new();
    let mut length = 0;
    let mut part = vec![0; PART_BYTES];
    while let read @ 1.. = file.read(&mut part)? {
        checksum.update(&part[..read]);
        length += read as u64;
    }
    let recipe_checksum = u32::from_le_bytes([found[12], found[13], found[14], found[15]]);
    Ok(header(recipe_checksum, length, checksum.finalize()) == found)
}
