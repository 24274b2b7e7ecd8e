//! Where results go. A file is written beside its place and then renamed, so it is whole and new, or untouched.

use super::files::{self, display_name};
use super::{console, interrupt};
use crate::cli::Exit;
use crate::search::Limit;
use anyhow::Result;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const BUFFER_BYTES: usize = 1 << 15;
/// The main job writes this much in a few milliseconds, so it is spared the cost of catching signals.
const SHORT_DRAFT_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct OutputFlag {
    /// Write here, not to standard output
    #[arg(
        short,
        long,
        alias = "output",
        value_name = "FILE",
        help_heading = "Output"
    )]
    outputfile: Option<PathBuf>,
}

impl OutputFlag {
    /// Call it before any input is read.
    pub fn open(&self) -> Result<Output> {
        self.open_unchecked().checked()
    }

    /// For work so short that a failure to write may as well wait for its end.
    pub fn open_unchecked(&self) -> Output {
        Output::to(self.outputfile.as_deref())
    }
}

#[allow(
    clippy::large_enum_variant,
    reason = "a command has only a few outputs"
)]
enum Target {
    StandardOutput,
    /// A device or a FIFO, which is written as it is.
    Stream(Option<File>),
    File {
        existing: Option<Metadata>,
        draft: Option<NamedTempFile>,
    },
}

pub struct Output {
    name: PathBuf,
    /// Where the name leads.
    path: PathBuf,
    target: Target,
    buffer: Vec<u8>,
    sent_bytes: usize,
    /// How much is written before the draft is guarded.
    unguarded_bytes: usize,
    /// The reader of a pipe has gone. Whatever is written now is dropped.
    is_closed: bool,
    guard: Option<interrupt::Guard>,
    /// Whether a signal ends a long write.
    heeds_signals: bool,
}

impl Output {
    pub fn to(name: Option<&Path>) -> Output {
        let name = name.filter(|name| !matches!(name.to_str(), Some("-" | "/dev/stdout")));
        let mut path = name.map(Path::to_owned).unwrap_or_default();
        let target = match name.map(fs::metadata) {
            None => Target::StandardOutput,
            Some(_) if is_device_name(&path) => Target::Stream(None),
            Some(Ok(found)) if !found.is_file() => Target::Stream(None),
            Some(found) => {
                path = files::through_links(&path);
                Target::File {
                    existing: found.ok(),
                    draft: None,
                }
            }
        };
        if !matches!(
            target,
            Target::StandardOutput | Target::File { existing: None, .. }
        ) {
            files::will_replace(&path);
        }
        let name = name.map(Path::to_owned).unwrap_or_default();
        Output {
            name,
            path,
            target,
            buffer: Vec::new(),
            sent_bytes: 0,
            unguarded_bytes: SHORT_DRAFT_BYTES,
            is_closed: false,
            guard: None,
            heeds_signals: true,
        }
    }

    /// Finds out now, and not after a long search, that it cannot be written.
    pub fn checked(mut self) -> Result<Output> {
        self.unguarded_bytes = 0;
        let tried = match &self.target {
            Target::File { existing, .. } => new_draft(&self.path, existing.as_ref()).map(drop),
            Target::Stream(_) if self.path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ => Ok(()),
        };
        tried.map_err(|error| self.named(error))?;
        Ok(self)
    }

    pub fn is_file(&self) -> bool {
        !matches!(self.target, Target::StandardOutput)
    }

    pub fn is_terminal(&self) -> bool {
        !self.is_file() && io::stdout().is_terminal()
    }

    pub fn would_replace(&self) -> bool {
        matches!(
            self.target,
            Target::File {
                existing: Some(_),
                ..
            }
        )
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn is_same_file_as(&self, other: &Output) -> bool {
        let is_regular = |output: &Output| matches!(output.target, Target::File { .. });
        is_regular(self) && is_regular(other) && files::is_same_file(&self.path, &other.path)
    }

    pub fn lies_in(&self, folder: &Path) -> bool {
        matches!(self.target, Target::File { .. }) && files::lies_in(&self.path, folder)
    }

    /// Writes what is left, and passes `exit` on. The file is made even if there is nothing to put in it.
    pub fn finish(mut self, exit: Exit) -> Result<Exit> {
        files::check_no_clash()?;
        self.send()?;
        if let Target::File { existing, draft } = &mut self.target {
            let draft = draft.take().expect("sending makes it");
            put_in_place(draft, &self.path, existing.is_some())
                .map_err(|error| self.named(error))?;
        }
        Ok(exit)
    }

    /// For results that are not worth an existing file: that is left alone.
    pub fn finish_unless_replacing(self, exit: Exit) -> Result<Exit> {
        if self.would_replace() {
            Ok(exit)
        } else {
            self.finish(exit)
        }
    }

    /// For work that was cut short. Rather than replace a file, its results go to standard output.
    pub fn finish_early(mut self, exit: Exit) -> Result<Exit> {
        let Target::File {
            existing: Some(_),
            draft,
        } = &mut self.target
        else {
            return self.finish(exit);
        };
        let mut out = Output::to(None);
        if let Some(draft) = draft {
            draft.rewind()?;
            io::copy(draft, &mut out)?;
        }
        out.write_all(&self.buffer)?;
        out.finish(exit)
    }

    fn send(&mut self) -> io::Result<()> {
        console::clear_progress();
        let sent = if self.is_closed {
            Ok(())
        } else {
            self.send_buffer()
        };
        self.sent_bytes += self.buffer.len();
        self.buffer.clear();
        match sent {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            sent => sent.map_err(|error| self.named(error))?,
        }
        Ok(())
    }

    fn send_buffer(&mut self) -> io::Result<()> {
        match &mut self.target {
            Target::StandardOutput => io::stdout()
                .write_all(&self.buffer)
                .and_then(|()| io::stdout().flush()),
            Target::Stream(Some(file)) => file.write_all(&self.buffer),
            Target::Stream(file) => file
                .insert(open_stream(&self.path)?)
                .write_all(&self.buffer),
            Target::File {
                draft: Some(draft), ..
            } => draft.as_file().write_all(&self.buffer),
            Target::File { existing, draft } => draft
                .insert(new_draft(&self.path, existing.as_ref())?)
                .as_file()
                .write_all(&self.buffer),
        }
    }

    /// From here on a signal does not end the process before the draft is deleted.
    pub fn guard_draft(&mut self) {
        if matches!(self.target, Target::File { .. }) && self.guard.is_none() {
            self.guard = Some(interrupt::Guard::new());
        }
    }

    /// For the finished rows of work that a signal has ended.
    pub fn keep_writing_after_signal(&mut self) {
        self.heeds_signals = false;
    }

    #[cold]
    fn spill(&mut self) -> io::Result<()> {
        if self.heeds_signals && interrupt::has_signal_come() {
            return Err(io::Error::other(Limit::Interrupted));
        }
        if self.sent_bytes >= self.unguarded_bytes {
            self.guard_draft();
        }
        self.send()
    }

    fn named(&self, error: io::Error) -> io::Error {
        let name = if self.is_file() {
            display_name(&self.name)
        } else {
            "standard output".into()
        };
        io::Error::new(error.kind(), format!("{name}: cannot write it: {error}"))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.buffer.len() + bytes.len() > BUFFER_BYTES {
            self.spill()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    /// Nobody reads a draft, so that waits.
    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() || matches!(self.target, Target::File { .. }) {
            Ok(())
        } else {
            self.send()
        }
    }
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Windows refuses to truncate a device.
    File::options()
        .write(true)
        .truncate(!cfg!(windows))
        .open(path)
}

/// Whether a name stands for a stream, whatever the system says lies behind it.
fn is_device_name(path: &Path) -> bool {
    if cfg!(windows) {
        let name = path.as_os_str();
        return ["NUL", "CON"]
            .iter()
            .any(|device| name.eq_ignore_ascii_case(device));
    }
    ["/dev/stderr", "/dev/fd", "/proc"]
        .iter()
        .any(|prefix| path.starts_with(prefix))
}

/// A new file beside `path`, with the mode and the owner that the file there has or would get.
fn new_draft(path: &Path, existing: Option<&Metadata>) -> io::Result<NamedTempFile> {
    let create = |name: &Path| {
        File::options()
            .read(true)
            .write(true)
            .create_new(true)
            .open(name)
    };
    let beside = tempfile::Builder::new()
        .prefix(".hrd-")
        .make_in(files::folder_of(path), create);
    let Some(existing) = existing else {
        return beside;
    };
    File::options().write(true).open(path)?;
    // The file may be writable in a folder that is not.
    let Ok(draft) = beside else {
        return NamedTempFile::new();
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(draft.as_file(), Some(existing.uid()), Some(existing.gid()));
    }
    draft.as_file().set_permissions(existing.permissions())?;
    Ok(draft)
}

/// Where the file cannot be replaced, as in a read-only folder, the finished draft is copied into it.
fn put_in_place(draft: NamedTempFile, path: &Path, exists: bool) -> io::Result<()> {
    match draft.persist(path) {
        Ok(_) => Ok(()),
        Err(failure) if !exists => Err(failure.error),
        Err(mut failure) => {
            let _guard = interrupt::Guard::new();
            failure.file.rewind()?;
            io::copy(&mut failure.file, &mut File::create(path)?).map(drop)
        }
    }
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut out = Output::to(Some(path));
    out.keep_writing_after_signal();
    out.write_all(bytes)?;
    out.finish(Exit::Yes).map(drop)
}

/// Writes a whole result to standard output.
pub fn print(write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<Exit> {
    let mut out = Output::to(None);
    write(&mut out)?;
    out.finish(Exit::Yes)
}
