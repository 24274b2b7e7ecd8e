//! Where results go. A file is not opened until there is something worth putting in it.

use super::input::{display_name, is_standard_input};
use super::{Exit, console};
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = 1 << 16;

#[derive(clap::Args, Default)]
pub struct OutputFlag {
    /// Write here, not to standard output
    #[arg(short, long, alias = "output", value_name = "FILE", help_heading = "Output")]
    outputfile: Option<PathBuf>,
}

impl OutputFlag {
    /// Refuses to write over one of the `inputs`.
    pub fn open(&self, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Output> {
        let output = Output::to(self.outputfile.as_deref());
        inputs.into_iter().try_for_each(|input| output.must_not_be(input.as_ref()))?;
        Ok(output)
    }
}

pub struct Output {
    /// `None` is standard output.
    path: Option<PathBuf>,
    /// The file that is there now, which writing would replace.
    existing: Option<FileId>,
    file: Option<File>,
    buffer: Vec<u8>,
    is_held: bool,
}

impl Output {
    pub fn to(path: Option<&Path>) -> Output {
        let path = path.filter(|path| !matches!(path.to_str(), Some("-" | "/dev/stdout")));
        Output {
            path: path.map(Path::to_owned),
            existing: path.and_then(file_id),
            file: None,
            buffer: Vec::new(),
            is_held: false,
        }
    }

    pub fn is_file(&self) -> bool {
        self.path.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    pub fn would_replace_a_file(&self) -> bool {
        self.existing.is_some()
    }

    pub fn must_not_be(&self, input: &Path) -> Result<()> {
        let path = if is_standard_input(input) { Path::new("/dev/stdin") } else { input };
        let is_same = self.existing.is_some() && file_id(path) == self.existing;
        ensure!(!is_same, "{}: the output may not be the input file", display_name(input));
        Ok(())
    }

    /// While it is held, an existing file is left as it is.
    pub fn hold(&mut self, is_held: bool) {
        self.is_held = is_held && self.would_replace_a_file();
    }

    /// Writes what is left. The file is made even if there is nothing to put in it.
    pub fn finish(mut self) -> Result<()> {
        Ok(self.send(true)?)
    }

    fn send(&mut self, is_last: bool) -> io::Result<()> {
        if self.is_held {
            return Ok(());
        }
        console::clear_progress();
        let sent = match (&self.path, &mut self.file) {
            (None, _) => io::stdout().write_all(&self.buffer).and_then(|()| io::stdout().flush()),
            (_, Some(file)) => file.write_all(&self.buffer),
            (Some(path), _) if is_last && self.existing.is_some() => overwrite(path, &self.buffer),
            (Some(path), slot) => {
                File::create(path).and_then(|file| slot.insert(file).write_all(&self.buffer))
            }
        };
        self.buffer.clear();
        sent.map_err(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                // The reader has all that it wants, and other threads may be deep in a search.
                std::process::exit(0);
            }
            let name = self.path.as_deref().map_or("standard output".into(), display_name);
            io::Error::new(error.kind(), format!("{name}: cannot write it: {error}"))
        })
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() >= BUFFER_BYTES {
            self.send(false)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() { Ok(()) } else { self.send(false) }
    }
}

/// Emptying a file first makes some file systems write it to disk at once, which takes longer than a search.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    if file.metadata()?.len() > bytes.len() as u64 { file.set_len(bytes.len() as u64) } else { Ok(()) }
}

/// Writes a whole result to standard output.
pub fn print(write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<Exit> {
    let mut out = Output::to(None);
    write(&mut out)?;
    out.finish().map(|()| Exit::Yes)
}

/// Equal for two paths to one regular file.
#[cfg(unix)]
type FileId = (u64, u64);
#[cfg(not(unix))]
type FileId = PathBuf;

fn file_id(path: &Path) -> Option<FileId> {
    let _metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    #[cfg(unix)]
    return Some((
        std::os::unix::fs::MetadataExt::dev(&_metadata),
        std::os::unix::fs::MetadataExt::ino(&_metadata),
    ));
    #[cfg(not(unix))]
    fs::canonicalize(path).ok()
}
