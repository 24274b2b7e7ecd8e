//! One student's folder: what it holds, where the command runs in it, and whether that can start at all.

use super::interface::has_placeholder;
use crate::system::files::is_leftover;
use crate::system::program::{CommandLine, is_executable};
use crate::text::printable;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use xxhash_rust::xxh3::Xxh3Default;

/// How many of a folder's files a message names.
const MOST_NAMED: usize = 12;

pub struct Submission {
    pub folder: PathBuf,
    /// Every file and folder in it, by its path from there, in order.
    pub contents: Vec<PathBuf>,
    /// The subfolder that the command runs in. It is empty for the folder itself.
    pub working_folder: PathBuf,
    pub hash: u128,
}

impl Submission {
    pub fn read(folder: &Path, command: &CommandLine) -> Result<Submission> {
        let cannot_read = || format!("{}: cannot read the submission", folder.display());
        let contents = files_below(folder).with_context(cannot_read)?;
        let hash = hash_of(folder, &contents).with_context(cannot_read)?;
        let mut submission = Submission {
            folder: folder.into(),
            contents,
            working_folder: PathBuf::new(),
            hash,
        };
        if !has_named_file(command, folder)
            && let Some(file) = named_files(command).next()
            && let [only] = &submission.folders_with(file)[..]
        {
            submission.working_folder = only.clone();
        }
        Ok(submission)
    }

    /// The subfolders from which a relative path leads to something.
    fn folders_with(&self, file: &str) -> Vec<PathBuf> {
        let has_it = |inner: &&PathBuf| {
            !inner.iter().any(is_leftover) && self.folder.join(inner).join(file).exists()
        };
        self.contents.iter().filter(has_it).cloned().collect()
    }

    /// Why a file that the command names is not where the command runs, if it is not.
    pub fn explain_missing(&self, file: &str) -> Option<String> {
        if self.folder.join(&self.working_folder).join(file).exists() {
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

    /// A link to a file becomes a copy, so that writing to it harms nothing.
    pub fn copy_to(&self, copy: &Path) -> Result<()> {
        fs::create_dir(copy)?;
        for inner in &self.contents {
            let original = self.folder.join(inner);
            if original.is_dir() {
                fs::create_dir(copy.join(inner))?;
            } else {
                fs::copy(&original, copy.join(inner))
                    .with_context(|| original.display().to_string())?;
            }
        }
        ensure!(
            hash_of(copy, &self.contents)? == self.hash,
            "it has changed while it was being graded"
        );
        Ok(())
    }
}

/// A hash of some files' names, contents and right to run, which is the same in every release.
pub fn hash_of(folder: &Path, contents: &[PathBuf]) -> io::Result<u128> {
    let mut hasher = Xxh3Default::new();
    let mut buffer = [0; 16 << 10];
    for inner in contents {
        hasher.update(inner.as_os_str().as_encoded_bytes());
        hasher.update(&[0]);
        let path = folder.join(inner);
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            continue;
        }
        hasher.update(&[is_executable(&metadata).into()]);
        hasher.update(&metadata.len().to_le_bytes());
        let mut file = fs::File::open(path)?;
        while let length @ 1.. = io::Read::read(&mut file, &mut buffer)? {
            hasher.update(&buffer[..length]);
        }
    }
    Ok(hasher.digest128())
}

/// The words of a command that look like files in the folder that it runs in.
pub fn named_files(command: &CommandLine) -> impl Iterator<Item = &str> {
    let is_file_name = |word: &&str| {
        let path = Path::new(word);
        let is_plain_word =
            !word.starts_with('-') && !word.contains([' ', '=']) && !has_placeholder(word);
        is_plain_word
            && path.is_relative()
            && word.parse::<f64>().is_err()
            && (path.extension().is_some() || word.contains('/'))
    };
    let program = command.is_local().then_some(command.program());
    program.into_iter().chain(
        command
            .arguments()
            .iter()
            .map(String::as_str)
            .filter(is_file_name),
    )
}

pub fn has_named_file(command: &CommandLine, folder: &Path) -> bool {
    named_files(command).any(|file| folder.join(file).exists())
}

/// Every file and folder below a folder, by its path from there, in order. Links to folders are left out.
pub fn files_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut pending = vec![PathBuf::new()];
    let mut found = Vec::new();
    while let Some(inner) = pending.pop() {
        for entry in fs::read_dir(folder.join(&inner))? {
            let entry = entry?;
            let path = inner.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                pending.push(path.clone());
                found.push(path);
            } else if entry.path().is_file() {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Some paths for a message.
pub fn listed(paths: &[PathBuf]) -> String {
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

/// Refuses a command that would fail for everybody, for a reason that is the grader's. `folders` are those
/// that it will run in, and there are none if it runs here.
pub fn check_startable(command: &CommandLine, folders: &[PathBuf]) -> Result<()> {
    let program = command.program();
    if let Some(word) = command.words().find(|word| word.starts_with("~/")) {
        bail!(
            "cannot run the command: no shell sees it, so the ~ in {word} is not expanded; write the whole path"
        );
    }
    let sets_variable = program
        .split_once('=')
        .is_some_and(|(name, _)| !name.contains('/'));
    ensure!(
        !sets_variable,
        "cannot run {program}: no shell sees the command; begin it with `env {program}`"
    );

    for file in named_files(command) {
        let has_nobody =
            !folders.is_empty() && !folders.iter().any(|folder| folder.join(file).exists());
        // One student may well lack the file. The mistake is the grader's if it is the grader who has it.
        if has_nobody
            && (file == program || folders.len() > 1)
            && let Ok(whole) = fs::canonicalize(file)
        {
            bail!(
                "cannot run the command: it runs in a copy of each submission, and none has {file}; write {}",
                whole.display()
            );
        }
    }
    // Windows looks for a program in more ways than we know, and one student may lack a local one.
    if cfg!(windows) || (command.is_local() && folders.len() == 1) {
        return Ok(());
    }
    let places: Vec<PathBuf> = if command.is_local() && !folders.is_empty() {
        folders.iter().map(|folder| folder.join(program)).collect()
    } else if program.contains('/') {
        vec![program.into()]
    } else {
        env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .map(|folder| folder.join(program))
            .collect()
    };
    let files: Vec<fs::Metadata> = places
        .iter()
        .flat_map(fs::metadata)
        .filter(fs::Metadata::is_file)
        .collect();
    ensure!(
        !files.is_empty(),
        "cannot run {program}: there is no such program"
    );
    ensure!(
        files.iter().any(is_executable),
        "cannot run {program}: it is not executable"
    );
    Ok(())
}
