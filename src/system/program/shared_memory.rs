//! The system's own `/dev/shm`, in which runs that have no mounts of their own can get in each other's way.
//!
//! We cannot tell a run's files there from those of the grader's other programs, so we delete none.

use super::capture::Streams;
use super::restraints::SHARED_MEMORY;
use crate::system::files::{display_name, is_full};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

/// How it stood before a run.
pub struct SharedMemory {
    files: Vec<PathBuf>,
    is_full: bool,
}

impl SharedMemory {
    pub fn look() -> SharedMemory {
        let folder = Path::new(SHARED_MEMORY);
        let entries = folder.read_dir().into_iter().flatten().flatten();
        SharedMemory {
            files: entries.map(|entry| entry.path()).collect(),
            is_full: is_full(folder),
        }
    }

    /// For a run that has failed. It is an error if that may be because of what was there before.
    pub fn check_not_to_blame(&self, streams: &Streams) -> Result<()> {
        ensure!(
            !self.is_full,
            "{SHARED_MEMORY} is full, and the program may have needed it; delete what earlier runs have left there"
        );
        for file in &self.files {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            // The program's own complaint is the only evidence. It has the whole path, or the name that `shm_open` takes.
            let spellings = [format!("{SHARED_MEMORY}/{name}"), format!("'/{name}'")];
            if spellings
                .iter()
                .any(|spelling| streams.stderr.contains(spelling))
            {
                bail!(
                    "{} was there before the program ran, and is in its way; if an earlier run has left it, delete it",
                    display_name(file)
                );
            }
        }
        Ok(())
    }
}
