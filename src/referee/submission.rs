//! Finding the submissions in a folder, and making sure that the command can be started for somebody.

use super::program::CommandLine;
use crate::report::printable;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// How many of a folder's files a message names.
const MOST_NAMED: usize = 12;

pub struct Submission {
    /// `None` when the command is run where it is, with no folder of submissions.
    pub name: Option<String>,
    pub folder: Option<PathBuf>,
}

impl Submission {
    pub fn of(folder: &Path) -> Submission {
        let whole = if folder.file_name().is_some() {
            folder.into()
        } else {
            fs::canonicalize(folder).unwrap_or_default()
        };
        Submission {
            name: whole
                .file_name()
                .map(|name| name.to_string_lossy().into_owned()),
            folder: Some(folder.into()),
        }
    }
}

/// The words of a command that look like files in the folder that it runs in.
pub fn named_files(command: &CommandLine) -> impl Iterator<Item = &str> {
    let is_file_name = |word: &&String| {
        let path = Path::new(word);
        path.is_relative()
            && !word.starts_with('-')
            && !word.contains([' ', '='])
            && (path.extension().is_some() || word.contains('/'))
    };
    let arguments = command.words().iter().skip(1).filter(is_file_name);
    command
        .words()
        .first()
        .filter(|_| command.is_local())
        .into_iter()
        .chain(arguments)
        .map(String::as_str)
}

pub fn has_named_file(command: &CommandLine, folder: &Path) -> bool {
    named_files(command).any(|file| folder.join(file).exists())
}

/// Every file below a folder, by its path from there, in order. Links to folders are not followed.
pub fn files_below(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut pending = vec![PathBuf::new()];
    let mut found = Vec::new();
    while let Some(inner) = pending.pop() {
        for entry in fs::read_dir(folder.join(&inner))? {
            let entry = entry?;
            let path = inner.join(entry.file_name());
            pending.extend(entry.file_type()?.is_dir().then(|| path.clone()));
            found.extend((entry.file_type()?.is_dir() || entry.path().is_file()).then_some(path));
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

/// Refuses a command that would fail for everybody, for a reason that is the grader's.
pub fn expect_startable(command: &CommandLine, submissions: &[Submission]) -> Result<()> {
    let program = &command.words()[0];
    if let Some(word) = command.words().iter().find(|word| word.starts_with("~/")) {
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

    let folders: Vec<&Path> = submissions
        .iter()
        .filter_map(|submission| submission.folder.as_deref())
        .collect();
    for file in named_files(command).filter(|file| {
        !folders.is_empty() && !folders.iter().any(|folder| folder.join(file).exists())
    }) {
        // One student may well lack the file. The mistake is the grader's if it is the grader who has it.
        if (file == program || folders.len() > 1)
            && let Ok(whole) = fs::canonicalize(file)
        {
            bail!(
                "cannot run the command: it runs in a copy of each submission, and none has {file}; write {}",
                whole.display()
            );
        }
    }
    let places: Vec<PathBuf> = match (command.is_local(), folders.len()) {
        (true, 1) => return Ok(()),
        (true, 2..) => folders.iter().map(|folder| folder.join(program)).collect(),
        _ if program.contains('/') => vec![program.into()],
        _ => env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .map(|folder| folder.join(program))
            .collect(),
    };
    let cause = if places.iter().any(|place| place.is_file()) {
        "it is not executable"
    } else {
        "there is no such program"
    };
    ensure!(
        places.iter().any(|place| may_be_executable(place)),
        "cannot run {program}: {cause}"
    );
    Ok(())
}

#[cfg(unix)]
fn may_be_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// Only trying it can tell.
#[cfg(not(unix))]
fn may_be_executable(_: &Path) -> bool {
    true
}
