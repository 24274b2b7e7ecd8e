//! What an argument stands for: a file, standard input, a built-in name or a board inline.

use super::named::is_built_in;
use crate::system::files;
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use anyhow::Result;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// A board may end in `.v` or `.ab`, so only these count as the extension of a file that is not there.
const EXTENSIONS: &[&str] = &[
    "txt", "text", "out", "in", "dat", "csv", "tsv", "json", "py", "md", "hrd", "puz", "sol", "svg",
];

/// Where a puzzle comes from.
pub enum Source {
    File(PathBuf),
    /// A file, and the bytes that have been read from it.
    Read(PathBuf, Vec<u8>),
    /// A built-in name, or a board.
    Text(String),
}

impl Source {
    /// An existing file wins over a name or a board.
    pub fn of(argument: &Path) -> Source {
        let is_file = files::is_standard_input(argument)
            || argument.metadata().is_ok_and(|found| !found.is_dir());
        match argument.to_str() {
            Some(text) if !is_file => Source::Text(text.into()),
            _ => Source::File(argument.into()),
        }
    }

    /// The same, with a file's bytes in hand.
    pub fn read(self, inputs: &Inputs) -> Result<Source> {
        let Source::File(path) = self else {
            return Ok(self);
        };
        let bytes = inputs.read(&path, MAX_PUZZLE_BYTES)?;
        Ok(Source::Read(path, bytes))
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.argument().to_string_lossy()
    }

    pub fn is_inline_board(&self) -> bool {
        matches!(self, Source::Text(text) if !is_built_in(text))
    }

    pub fn argument(&self) -> &Path {
        match self {
            Source::File(path) | Source::Read(path, _) => path,
            Source::Text(text) => text.as_ref(),
        }
    }
}

pub fn has_extension(argument: &str) -> bool {
    let extension = argument.rsplit_once('.').map(|(_, extension)| extension);
    extension.is_some_and(|found| {
        EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(found))
    })
}

/// Whether an argument that names no file, and is no puzzle, was meant as a file.
pub fn looks_like_path(argument: &str) -> bool {
    let has_word = || {
        argument.as_bytes().windows(3).any(|three| {
            three
                .iter()
                .all(|&byte| byte.is_ascii_alphabetic() && byte != b'v')
        })
    };
    let widths = Vec::from_iter(argument.split('/').map(|row| row.chars().count()));
    let usual_rows = |width: &usize| widths.iter().filter(|other| *other == width).count();
    let usual = widths.iter().take(2).map(usual_rows).max().unwrap_or(0);
    // Beside three rows of one width, another is a slip.
    let is_grid = || {
        argument.contains("//")
            || (usual > 1 && usual == widths.len())
            || (usual > 2 && usual + 1 == widths.len())
    };
    !argument.contains(['<', '>', '^', '[', '|', '\n'])
        && (has_word() || !argument.contains(|c: char| c.is_ascii_digit()))
        && !is_grid()
}
