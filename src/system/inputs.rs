//! Opening the user's files, none of which may be a file that the command is going to replace.

use super::files::{self, FileId, display_name, file_id, is_standard_input};
use super::interrupt;
use super::output::Output;
use super::pipe::Interruptible;
use crate::text::check_size;
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MAX_PUZZLE_BYTES: usize = 1 << 20;

/// The way to a command's input files. It knows the command's outputs, and refuses to open one of those.
#[derive(Clone, Default)]
pub struct Inputs {
    outputs: Vec<FileId>,
}

/// The error for an input that is also an output. Unlike other bad input, it ends a whole batch.
#[derive(Debug)]
pub struct OutputIsInput(pub String);

impl fmt::Display for OutputIsInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: the output may not be the input file", self.0)
    }
}

impl std::error::Error for OutputIsInput {}

impl Inputs {
    pub fn apart_from(outputs: &[&Output]) -> Inputs {
        let existing = outputs.iter().filter_map(|output| output.existing_path());
        Inputs {
            outputs: existing.filter_map(file_id).collect(),
        }
    }

    /// For a file that somebody else is going to read.
    pub fn check(&self, input: &Path) -> Result<(), OutputIsInput> {
        if self.outputs.is_empty() {
            return Ok(());
        }
        let path = if is_standard_input(input) {
            Path::new("/dev/stdin")
        } else {
            input
        };
        match file_id(path) {
            Some(id) if self.outputs.contains(&id) => Err(OutputIsInput(display_name(input))),
            _ => Ok(()),
        }
    }

    /// A regular file of more than `limit` bytes is refused unread.
    pub fn open(&self, path: &Path, limit: usize) -> Result<Box<dyn Read + Send>> {
        if interrupt::is_guarded() && files::is_a_pipe(path) {
            return self.open_pipe(path);
        }
        self.check(path)?;
        let name = || display_name(path);
        if !is_standard_input(path)
            && let Ok(found) = path.metadata()
        {
            ensure!(
                !found.is_dir(),
                "{}: this is a directory, not a file",
                name()
            );
            check_size(found.len().try_into().unwrap_or(usize::MAX), limit).with_context(name)?;
        }
        open_source(path).with_context(|| format!("{}: cannot open it", name()))
    }

    /// Opens a pipe so that a signal can end the wait for it.
    pub fn open_pipe(&self, path: &Path) -> Result<Box<dyn Read + Send>> {
        self.check(path)?;
        let path = path.to_owned();
        Ok(Box::new(Interruptible::new(move || open_source(&path))?))
    }

    /// It stops just past the limit, so that an endless stream is refused too.
    pub fn read(&self, path: &Path, limit: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(256);
        let mut file = self.open(path, limit)?.take(limit as u64 + 1);
        file.read_to_end(&mut bytes)
            .with_context(|| format!("{}: cannot read it", display_name(path)))?;
        check_size(bytes.len(), limit).with_context(|| display_name(path))?;
        Ok(bytes)
    }
}

fn open_source(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_standard_input(path) {
        Ok(Box::new(io::stdin()))
    } else {
        Ok(Box::new(File::open(path)?))
    }
}
