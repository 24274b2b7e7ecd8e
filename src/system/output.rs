//! Where results go. A file is written beside its place, as a draft, and then renamed. So it is either whole and
//! new, or untouched.

use super::files::{self, display_name};
use super::{console, in_place, interrupt};
use crate::search::Limit;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

const STREAM_BUFFER_BYTES: usize = 32 << 10;
/// A file that is shorter than this is written in one go at the end. A longer one has a draft on the disk for a
/// while, and signals must be caught so that the draft is not left behind. The main job is spared that cost.
const FILE_BUFFER_BYTES: usize = 1 << 20;
/// A signal ends a long write, but only after this much more, so that rows which were finished are still shown.
const BYTES_AFTER_SIGNAL: usize = 1 << 20;

#[allow(
    clippy::large_enum_variant,
    reason = "a command has only a few outputs"
)]
enum Target {
    StandardOutput,
    /// A device or a FIFO, which is written as it is. It is opened at the first write.
    Stream(Option<File>),
    File {
        existing: Option<Metadata>,
        /// The guard comes second so that it outlives the draft.
        draft: Option<(NamedTempFile, interrupt::Guard)>,
    },
}

pub struct Output {
    name: PathBuf,
    /// Where the name leads.
    path: PathBuf,
    target: Target,
    buffer: Vec<u8>,
    buffer_limit: usize,
    bytes_since_signal: usize,
    /// The reader of a pipe has gone. Whatever is written now is dropped.
    is_closed: bool,
}

impl Output {
    /// `None` is standard output. Nothing is opened or changed yet.
    pub fn to(name: Option<&Path>) -> Output {
        let name = name.filter(|name| !matches!(name.to_str(), Some("-" | "/dev/stdout")));
        let (target, path) = name.map_or((Target::StandardOutput, PathBuf::new()), target_of);
        let buffer_limit = match target {
            Target::File { .. } => FILE_BUFFER_BYTES,
            Target::StandardOutput | Target::Stream(_) => STREAM_BUFFER_BYTES,
        };
        Output {
            name: name.map(Path::to_owned).unwrap_or_default(),
            path,
            target,
            buffer: Vec::new(),
            buffer_limit,
            bytes_since_signal: 0,
            is_closed: false,
        }
    }

    /// Finds out now, and not after a long search, that it cannot be written.
    pub fn check_writable(&self) -> io::Result<()> {
        let tried = match &self.target {
            Target::File { existing, .. } => new_draft(&self.path, existing.as_ref()).map(drop),
            Target::Stream(_) if self.path.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            Target::Stream(_) if self.path.is_symlink() => fs::metadata(&self.path).map(drop),
            Target::Stream(_) | Target::StandardOutput => Ok(()),
        };
        tried.map_err(|error| self.named(error))
    }

    pub fn is_standard_output(&self) -> bool {
        matches!(self.target, Target::StandardOutput)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_standard_output() && io::stdout().is_terminal()
    }

    /// The regular file that it is going to write.
    pub fn file(&self) -> Option<&Path> {
        matches!(self.target, Target::File { .. }).then_some(&self.path)
    }

    /// The path that it is going to write, if something is there already.
    pub fn existing_path(&self) -> Option<&Path> {
        match self.target {
            Target::StandardOutput | Target::File { existing: None, .. } => None,
            Target::Stream(_) | Target::File { .. } => Some(&self.path),
        }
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

    /// Writes what is left. The file is made even if there is nothing to put in it.
    pub fn finish(mut self) -> io::Result<()> {
        let Target::File { existing, draft } = &mut self.target else {
            return self.send();
        };
        let existing = existing.as_ref();
        let written = match draft.take() {
            Some((draft, _guard)) => {
                put_in_place(draft, &self.buffer, &self.path, existing.is_some())
            }
            None => new_draft(&self.path, existing).and_then(|draft| {
                put_in_place(draft, &self.buffer, &self.path, existing.is_some())
            }),
        };
        written.map_err(|error| self.named(error))
    }

    /// For results that are not worth an existing file, which is then left alone.
    pub fn finish_unless_replacing(self) -> io::Result<()> {
        if self.would_replace() {
            Ok(())
        } else {
            self.finish()
        }
    }

    /// For work that was cut short. Rather than replace a file, its results go to standard output.
    pub fn finish_early(mut self) -> io::Result<()> {
        let Target::File {
            existing: Some(_),
            draft,
        } = &mut self.target
        else {
            return self.finish();
        };
        let mut out = io::stdout();
        let mut copy = || -> io::Result<()> {
            if let Some((draft, _)) = draft {
                draft.rewind()?;
                io::copy(draft, &mut out)?;
            }
            out.write_all(&self.buffer)?;
            out.flush()
        };
        match copy() {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            copied => copied,
        }
    }

    fn send(&mut self) -> io::Result<()> {
        console::clear_progress();
        let sent = if self.is_closed {
            Ok(())
        } else {
            self.send_buffer()
        };
        self.buffer.clear();
        match sent {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
            sent => sent.map_err(|error| self.named(error))?,
        }
        Ok(())
    }

    fn send_buffer(&mut self) -> io::Result<()> {
        match &mut self.target {
            Target::StandardOutput => {
                io::stdout().write_all(&self.buffer)?;
                io::stdout().flush()
            }
            Target::Stream(Some(file)) => file.write_all(&self.buffer),
            Target::Stream(file) => file
                .insert(open_stream(&self.path)?)
                .write_all(&self.buffer),
            Target::File {
                draft: Some((draft, _)),
                ..
            } => draft.as_file().write_all(&self.buffer),
            Target::File { existing, draft } => {
                let guard = interrupt::Guard::new();
                let (draft, _) = draft.insert((new_draft(&self.path, existing.as_ref())?, guard));
                draft.as_file().write_all(&self.buffer)
            }
        }
    }

    #[cold]
    fn make_room(&mut self) -> io::Result<()> {
        if interrupt::has_signal_come() {
            if self.bytes_since_signal > BYTES_AFTER_SIGNAL {
                return Err(io::Error::other(Limit::Interrupted));
            }
            self.bytes_since_signal += self.buffer.len();
        }
        self.send()
    }

    fn named(&self, error: io::Error) -> io::Error {
        let name = if self.is_standard_output() {
            "standard output".into()
        } else {
            display_name(&self.name)
        };
        io::Error::new(error.kind(), format!("{name}: cannot write it: {error}"))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes)?;
        Ok(bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.buffer.len() > self.buffer_limit {
            self.make_room()?;
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    /// Nobody can read a file before it is finished, so only a stream is flushed.
    fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() || self.file().is_some() {
            Ok(())
        } else {
            self.send()
        }
    }
}

/// What a name stands for, and the path to write.
fn target_of(name: &Path) -> (Target, PathBuf) {
    let found = fs::metadata(name);
    let mut chain = files::chain_of_links(name);
    // Links that the system will not follow, as in a loop, are left for it to refuse when the name is opened.
    let cannot_follow = chain.len() > 1
        && found
            .as_ref()
            .is_err_and(|error| error.kind() != io::ErrorKind::NotFound);
    let existing = found.ok();
    let is_special = existing.as_ref().is_some_and(|found| !found.is_file());
    if is_special || cannot_follow || chain.iter().any(|path| is_device_name(path)) {
        return (Target::Stream(None), name.into());
    }
    let path = chain.pop().expect("the chain begins with the name");
    (
        Target::File {
            existing,
            draft: None,
        },
        path,
    )
}

/// A name such as `/dev/stderr` may lead to a log that the shell has opened, so what is there is kept.
fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).append(cfg!(unix)).open(path)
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

/// Finishes a draft and renames it. Where the file cannot be replaced, as in a read-only folder, the draft is
/// copied into it.
fn put_in_place(
    draft: NamedTempFile,
    last_bytes: &[u8],
    path: &Path,
    exists: bool,
) -> io::Result<()> {
    draft.as_file().write_all(last_bytes)?;
    match draft.persist(path) {
        Ok(_) => Ok(()),
        Err(failure) if !exists => Err(failure.error),
        Err(mut failure) => {
            let _guard = interrupt::Guard::new();
            in_place::overwrite(path, failure.file.as_file_mut())
        }
    }
}

/// Writes a whole file.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut out = Output::to(Some(path));
    out.write_all(bytes)?;
    out.finish()
}
