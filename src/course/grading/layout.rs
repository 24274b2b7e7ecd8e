//! What the folder of `--submissions` holds: a subfolder for each student, or one student's files.

use super::request::FolderKind;
use crate::course::interface::named_files;
use crate::course::submission::Submission;
use crate::system::console::Sink;
use crate::system::files::{display_name, is_hidden, is_leftover, listed, text_of, whole_path};
use crate::system::program::CommandLine;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

const ARCHIVES: [&str; 6] = ["zip", "tar", "gz", "tgz", "7z", "rar"];

/// What a folder holds, less what tools leave behind.
pub struct Layout {
    folder: PathBuf,
    /// Those that could be a student's.
    pub subfolders: Vec<PathBuf>,
    loose: Vec<PathBuf>,
}

impl Layout {
    pub fn of(folder: &Path, command: &CommandLine) -> Result<Layout> {
        let cannot_read = || {
            format!(
                "{}: cannot read it; --submissions says where the class is",
                display_name(folder)
            )
        };
        let mut layout = Layout {
            folder: folder.into(),
            subfolders: Vec::new(),
            loose: Vec::new(),
        };
        for entry in folder.read_dir().with_context(cannot_read)? {
            let entry = entry.with_context(cannot_read)?;
            let name = entry.file_name();
            let path = entry.path();
            if is_leftover(&name) || (is_hidden(&name) && !path.is_dir()) {
                continue;
            }
            // A hidden folder is a tool's, unless it holds the program.
            if path.is_dir() && (!is_hidden(&name) || has_named_file(&path, command)) {
                layout.subfolders.push(path);
            } else {
                layout.loose.push(path);
            }
        }
        layout.subfolders.sort();
        layout.loose.sort();
        Ok(layout)
    }

    /// What the folder is, where only one thing is plausible. Otherwise the error asks.
    pub fn evident_kind(&self, command: &CommandLine) -> Result<FolderKind> {
        let name = display_name(&self.folder);
        let files: Vec<PathBuf> = self
            .loose
            .iter()
            .filter(|path| path.is_file())
            .cloned()
            .collect();
        let has_program = has_named_file(&self.folder, command);
        if self.subfolders.is_empty() {
            ensure!(!files.is_empty(), "{name}: there is nothing in it");
            ensure!(
                has_program || !is_a_download(&files, command),
                "{name}: it holds no folder for each student, but these files: {}. `hrd class unpack` lays out a site's download; if they are one student's, add --folder-is submission",
                listed(&files)
            );
            return Ok(FolderKind::Submission);
        }
        let is_ambiguous = match named_files(command).next() {
            Some(file) if has_program => !Submission::read(&self.folder, command)?
                .folders_with(file)
                .is_empty(),
            Some(_) => false,
            None => !files.is_empty(),
        };
        if is_ambiguous {
            bail!(
                "{name}: it could be a class with a starter file, or one student's work with subfolders; add --folder-is class or --folder-is submission"
            );
        }
        Ok(if has_program {
            FolderKind::Submission
        } else {
            FolderKind::Class
        })
    }

    /// For a class: says what in it is nobody's submission.
    pub fn tell_of_loose_entries(&self, sink: Sink) {
        if !self.loose.is_empty() {
            sink.note(&format!(
                "each student has a subfolder, and these are not graded: {}",
                listed(&self.loose)
            ));
        }
    }
}

fn has_named_file(folder: &Path, command: &CommandLine) -> bool {
    named_files(command).any(|file| folder.join(file).exists())
}

/// Whether some files are likelier to be a class's, as a site names them, than one student's.
fn is_a_download(files: &[PathBuf], command: &CommandLine) -> bool {
    let program_extension = named_files(command)
        .next()
        .and_then(|file| Path::new(file).extension());
    let mut archives = 0;
    let mut programs = 0;
    for extension in files.iter().filter_map(|file| file.extension()) {
        archives += usize::from(
            ARCHIVES
                .iter()
                .any(|archive| extension.eq_ignore_ascii_case(archive)),
        );
        programs += usize::from(Some(extension) == program_extension);
    }
    archives + programs > 1 || archives == files.len()
}

/// The name of a student's folder, which may have been given as `.`.
pub fn student_name(folder: &Path) -> String {
    let name = match folder.file_name() {
        Some(name) => name.to_owned(),
        None => whole_path(folder)
            .file_name()
            .unwrap_or_default()
            .to_owned(),
    };
    text_of(name.as_encoded_bytes())
}
