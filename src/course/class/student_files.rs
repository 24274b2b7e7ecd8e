//! Writing one student's files into a new folder, with their own zips opened. Whatever is wrong with those is a
//! finding about the student, and only a failure to write is an error.

use super::archive::{Archive, Entry};
use super::environments::Environments;
use crate::system::files::is_leftover;
use crate::system::interrupt;
use crate::system::private::{remove_folder, set_mode};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use xxhash_rust::xxh3::Xxh3Default;

/// The limits on what one student hands in, once it is unpacked.
const MOST_BYTES: u64 = 256 << 20;
const MOST_FILES: usize = 10_000;
/// A zip in a zip is opened, and so on to this depth.
const DEEPEST_ZIP: usize = 3;
const DEEPEST_FOLDER: usize = 32;
/// Most systems allow no more than this in one name.
const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 1000;
/// A student with very many findings is told of no more than these.
const MOST_FINDINGS: usize = 10;

pub struct StudentFiles<'a> {
    folder: &'a Path,
    /// The hash of each file, by its path.
    pub files: BTreeMap<String, String>,
    pub findings: Vec<String>,
    bytes: u64,
    /// Files that were written and then taken out again count too, so that no zip can keep us busy for ever.
    files_written: usize,
    buffer: Vec<u8>,
}

/// Why a file was not unpacked. It completes "was left out: ".
type Flaw = String;

impl<'a> StudentFiles<'a> {
    pub fn new(folder: &'a Path) -> Result<Self> {
        remove_folder(folder)?;
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot make the folder", folder.display()))?;
        Ok(StudentFiles {
            folder,
            files: BTreeMap::new(),
            findings: Vec::new(),
            bytes: 0,
            files_written: 0,
            buffer: vec![0; 32 << 10],
        })
    }

    /// Adds some entries of an archive, each under its path. Loose files come first, so that they win over the
    /// files of a zip. The deepest come last, so that a limit cuts off libraries and not the program.
    pub fn add_all(
        &mut self,
        archive: &mut Archive,
        entries: &[(String, Entry)],
        depth: usize,
    ) -> Result<()> {
        let mut zips = Vec::new();
        for (path, entry) in self.worth_unpacking(entries) {
            if entry.is_repeated {
                self.note(format!(
                    "The zip has two entries called {path:.200}, and only the last was unpacked."
                ));
            }
            match self.add(archive, entry, path)? {
                Ok(Some(path)) if path.to_lowercase().ends_with(".zip") => zips.push(path),
                Ok(_) => {}
                Err(flaw) => self.note(format!("{path:.200} was left out: {flaw}.")),
            }
            if self.is_past_limits() {
                return Ok(());
            }
        }
        for zip in zips {
            if let Err(flaw) = self.open_zip(&zip, depth + 1)? {
                self.note(format!("{zip} was not opened: {flaw}."));
            }
        }
        Ok(())
    }

    fn worth_unpacking<'e>(&mut self, entries: &'e [(String, Entry)]) -> Vec<&'e (String, Entry)> {
        let environments = Environments::among(entries.iter().map(|(path, _)| path.as_str()));
        let mut wanted: Vec<&(String, Entry)> = entries.iter().collect();
        wanted.retain(|(path, _)| !environments.hold(path));
        if wanted.len() < entries.len() {
            self.note("A virtual environment of Python was left out.".into());
        }
        wanted.retain(|(path, _)| !path.split('/').any(|part| is_leftover(part.as_ref())));
        wanted.sort_by_key(|(path, _)| path.matches('/').count());
        wanted
    }

    fn is_past_limits(&self) -> bool {
        self.bytes > MOST_BYTES || self.files_written > MOST_FILES
    }

    fn note(&mut self, finding: String) {
        if self.findings.len() < MOST_FINDINGS {
            self.findings.push(finding);
        }
    }

    /// Puts a zip's files where the zip is. It stays there itself only if it cannot be opened.
    fn open_zip(&mut self, zip: &str, depth: usize) -> Result<Result<(), Flaw>> {
        if depth > DEEPEST_ZIP {
            return Ok(Err(format!("zips are opened only {DEEPEST_ZIP} deep")));
        }
        if self.is_past_limits() {
            return Ok(Err("the submission is too large already".into()));
        }
        let (mut archive, entries) = match Archive::of_zip(File::open(self.folder.join(zip))?) {
            Ok(opened) => opened,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let prefix = zip
            .rsplit_once('/')
            .map_or(String::new(), |(folder, _)| format!("{folder}/"));
        let entries: Vec<_> = entries
            .into_iter()
            .map(|entry| (format!("{prefix}{}", entry.path), entry))
            .collect();
        self.add_all(&mut archive, &entries, depth)?;
        drop(archive);
        fs::remove_file(self.folder.join(zip))?;
        self.files.remove(zip);
        Ok(Ok(()))
    }

    /// Returns the path that the file has been given, or `None` if the same file is there already.
    fn add(
        &mut self,
        archive: &mut Archive,
        entry: &Entry,
        path: &str,
    ) -> Result<Result<Option<String>, Flaw>> {
        interrupt::check()?;
        if entry.is_link {
            return Ok(Err("it is a link".into()));
        }
        let Some(wanted) = safe_path(path) else {
            return Ok(Err(
                "its path leads out of the folder, or cannot be a path here".into(),
            ));
        };
        self.files_written += 1;
        if self.is_past_limits() {
            return Ok(Err(format!(
                "a submission may hold {MOST_FILES} files, so the rest are left out too"
            )));
        }
        let (path, file) = match self.create(&wanted) {
            Ok(created) => created,
            Err(error) if is_flaw_of_name(&error) => return Ok(Err(error.to_string())),
            Err(error) => return Err(error).with_context(|| format!("{wanted}: cannot write it")),
        };
        let whole_path = self.folder.join(&path);
        let hash = match self
            .copy(archive, entry, file)
            .with_context(|| format!("{path}: cannot write it"))?
        {
            Ok(hash) => hash,
            Err(flaw) => {
                fs::remove_file(whole_path)?;
                return Ok(Err(flaw));
            }
        };
        if path != wanted {
            if self.files.get(&wanted) == Some(&hash) {
                fs::remove_file(whole_path)?;
                return Ok(Ok(None));
            }
            self.note(format!(
                "There are two different files called {wanted}, and the second is kept as {path}."
            ));
        }
        if entry.is_executable {
            set_mode(&whole_path, 0o755)?;
        }
        self.files.insert(path.clone(), hash);
        Ok(Ok(Some(path)))
    }

    /// A new file at that path, or else beside it under a numbered name.
    fn create(&self, wanted: &str) -> io::Result<(String, File)> {
        if let Some((inner, _)) = wanted.rsplit_once('/') {
            fs::create_dir_all(self.folder.join(inner))?;
        }
        let mut path = wanted.to_owned();
        for number in 2..=MOST_FINDINGS {
            match File::create_new(self.folder.join(&path)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    path = format!("{wanted}.{number}")
                }
                created => return Ok((path, created?)),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    /// Returns the file's hash. The sizes that a zip states are not believed.
    fn copy(
        &mut self,
        archive: &mut Archive,
        entry: &Entry,
        mut file: File,
    ) -> io::Result<Result<String, Flaw>> {
        let mut source = match archive.open(entry) {
            Ok(source) => source,
            Err(error) => return Ok(Err(error.to_string())),
        };
        let mut hasher = Xxh3Default::new();
        loop {
            let block = match source.read(&mut self.buffer) {
                Ok(0) => return Ok(Ok(format!("{:016x}", hasher.digest()))),
                Ok(length) => &self.buffer[..length],
                Err(error) => return Ok(Err(format!("it is damaged ({error})"))),
            };
            self.bytes += block.len() as u64;
            if self.bytes > MOST_BYTES {
                return Ok(Err(format!(
                    "a submission may take {} MiB, so the rest are left out too",
                    MOST_BYTES >> 20
                )));
            }
            hasher.update(block);
            file.write_all(block)?;
        }
    }
}

/// The same hash, of a file that is on the disk.
pub fn hash_of_file(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Xxh3Default::new();
    let mut buffer = [0; 16 << 10];
    while let length @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    Ok(format!("{:016x}", hasher.digest()))
}

/// The path in its plain form, if it stays inside its folder.
pub fn safe_path(path: &str) -> Option<String> {
    let parts: Vec<&str> = path.split('/').filter(|&part| part != ".").collect();
    let is_safe = |part: &&str| {
        // Windows drops dots and spaces from the end of a name, and takes a colon for a drive or a stream.
        let is_only_dots = part.trim_end_matches(['.', ' ']).is_empty();
        let has_drive = cfg!(windows) && part.contains(':');
        let is_refused = is_only_dots || has_drive || part.contains(['\\', '\0']);
        !is_refused && part.len() <= LONGEST_NAME
    };
    let has_room = (1..=DEEPEST_FOLDER).contains(&parts.len()) && path.len() <= LONGEST_PATH;
    (has_room && parts.iter().all(is_safe)).then(|| parts.join("/"))
}

/// Whether a file could not be made because of what it is called, as when a file has the name of its folder.
fn is_flaw_of_name(error: &io::Error) -> bool {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    };
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    )
}
