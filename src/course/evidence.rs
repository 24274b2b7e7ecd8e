//! The scratch folder of one run, and what the run leaves there.

use super::interface::INPUT_FILE;
use super::submission::{Contents, Submission};
use crate::solver::Algo;
use crate::system::files::lies_in;
use crate::system::private::{remove_folder, temporary_folder};
use crate::system::program::{CommandLine, Streams, User, hand_over};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use walkdir::WalkDir;

const COPY_FOLDER: &str = "submission";

/// It is deleted when it is dropped.
pub struct Scratch {
    /// Its whole path, through any links, since that is how a program's messages name it.
    pub root: PathBuf,
    /// The folder of the input and the outputs. A submission runs in it, so their names need no path.
    pub files: PathBuf,
}

/// What a run left behind.
pub struct Evidence {
    /// It is kept for the sake of the files in it.
    pub _scratch: Scratch,
    /// The output files that were written.
    pub outputs: Vec<(Algo, PathBuf)>,
    pub ending: RunEnding,
    pub time: Duration,
    pub streams: Streams,
    pub max_bytes: Option<usize>,
}

pub enum RunEnding {
    Exited(ExitStatus),
    TimedOut(Duration),
    /// It wrote more than any solution takes.
    Flooded,
    /// The submission's own program could not be started, for this reason.
    NotStarted(String),
}

impl Scratch {
    /// A new folder with the puzzle in it, and a copy of any submission. It belongs to `user`, if there is one.
    pub fn prepare(
        command: &CommandLine,
        puzzle: &[u8],
        submission: Option<&Submission>,
        user: Option<&User>,
    ) -> Result<Scratch> {
        let folder = temporary_folder("hrd-grade-")?;
        // On Windows a canonical path has a form that many programs cannot open.
        let root = if cfg!(windows) {
            std::path::absolute(folder.path())?
        } else {
            fs::canonicalize(folder.path())?
        };
        let _ = folder.keep();
        let mut scratch = Scratch {
            files: root.clone(),
            root,
        };
        if let Some(submission) = submission {
            submission
                .copy_to(&scratch.copy())
                .with_context(|| format!("copying {}", submission.folder.display()))?;
            scratch.files = scratch.copy().join(&submission.working_folder);
            // An output that was handed in must not pass for this run's.
            for name in command.file_names() {
                if submission.has(name) {
                    remove_entry(&scratch.files.join(name))?;
                }
            }
        }
        fs::write(scratch.files.join(INPUT_FILE), puzzle)?;
        if let Some(user) = user {
            for inner in Contents::of(&scratch.root)?.entries {
                hand_over(&scratch.root.join(inner), user)?;
            }
            hand_over(&scratch.root, user)?;
        }
        Ok(scratch)
    }

    /// Where the copy of the submission is.
    fn copy(&self) -> PathBuf {
        self.root.join(COPY_FOLDER)
    }

    /// Whether a program has written this file. We read it with the grader's rights, so it may not be a link that
    /// leads out of the folder. Nor may it be a pipe, since reading one could wait for ever.
    pub fn has_output(&self, path: &Path) -> bool {
        let is_inside = lies_in(path, &self.root);
        let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        is_inside && has_content && File::open(path).is_ok()
    }

    /// Deletes a large copy of the submission, since the next run may need the room. The outputs are moved out of it
    /// first. If the program has made that impossible, the copy stays until the whole folder goes.
    pub fn make_room(&self, outputs: &mut [(Algo, PathBuf)]) {
        /// A copy of no more than this is deleted after it has been judged, which does not hold up the next run.
        const SMALL_BYTES: u64 = 256 << 10;
        if bytes_below(&self.copy()).is_ok_and(|bytes| bytes <= SMALL_BYTES) {
            return;
        }
        for (algo, path) in outputs {
            let moved = self.root.join(format!("output-of-{}", algo.name()));
            if path.is_symlink() || fs::rename(&path, &moved).is_err() {
                return;
            }
            *path = moved;
        }
        let _ = remove_folder(&self.copy());
    }

    /// The folder will be gone, so in a program's messages its files are called as the student knows them. The
    /// program was given `way_to_files` as the path of their folder.
    pub fn with_familiar_names(&self, text: &str, way_to_files: &Path) -> String {
        let mut text = text.to_owned();
        for folder in [way_to_files, &self.copy(), &self.root] {
            if folder != Path::new("") {
                text = text.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
            }
        }
        text
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove_folder(&self.root);
    }
}

impl Evidence {
    /// `None` if the search wrote nothing.
    pub fn open_output(&self, algo: Algo) -> io::Result<Option<File>> {
        match self.outputs.iter().find(|(written, _)| *written == algo) {
            Some((_, path)) => File::open(path).map(Some),
            None => Ok(None),
        }
    }

    /// Whether the program ended by itself, with an error or without any output.
    pub fn has_broken_off(&self) -> bool {
        let RunEnding::Exited(status) = &self.ending else {
            return false;
        };
        !status.success() || self.outputs.is_empty()
    }

    /// Whether a signal that we did not send ended the program.
    pub fn was_killed(&self) -> bool {
        matches!(&self.ending, RunEnding::Exited(status) if status.code().is_none())
    }

    pub fn output_bytes(&self) -> u64 {
        largest_file(&self.outputs)
    }
}

fn remove_entry(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        remove_folder(path)
    } else {
        fs::remove_file(path)
    }
}

pub fn largest_file(outputs: &[(Algo, PathBuf)]) -> u64 {
    let files = outputs.iter().flat_map(|(_, path)| fs::metadata(path));
    files.map(|file| file.len()).max().unwrap_or(0)
}

pub fn bytes_below(folder: &Path) -> io::Result<u64> {
    let mut bytes = 0;
    for entry in WalkDir::new(folder).follow_root_links(false) {
        bytes += entry?.metadata()?.len();
    }
    Ok(bytes)
}
