//! Folders that are their owner's alone, and the rights on files that differ between systems.

use super::files::folder_of;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use tempfile::{NamedTempFile, TempDir};

/// Windows has no such right, and only trying a file can tell.
pub fn is_executable(file: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 != 0;
    #[cfg(not(unix))]
    return file.is_file();
}

/// Sets the Unix rights of a file or a folder. On Windows a user's own folders are private already.
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
    #[cfg(not(unix))]
    let _ = (path, mode);
    Ok(())
}

/// A new file that its owner alone may read, write and run.
pub fn create_runnable(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    options.open(path)
}

/// Writes a new file that its owner alone may read. It gets its name only once it is whole.
pub fn write_private_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(folder_of(path))?;
    file.write_all(bytes)?;
    file.persist_noclobber(path)?;
    Ok(())
}

pub fn make_private(folder: &Path) -> io::Result<()> {
    set_mode(folder, 0o700)
}

/// A temporary folder that nobody but its owner can look into.
pub fn temporary_folder(prefix: &str) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new().prefix(prefix).tempdir()?;
    make_private(folder.path())?;
    Ok(folder)
}

/// Deletes a folder if it is there, even if a program has taken away the rights to what is in it.
pub fn remove_folder(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {}
        removed => return removed,
    }
    let mut pending = vec![folder.to_owned()];
    while let Some(inner) = pending.pop() {
        if inner.symlink_metadata()?.is_dir() {
            make_private(&inner)?;
            pending.extend(inner.read_dir()?.flatten().map(|entry| entry.path()));
        }
    }
    fs::remove_dir_all(folder)
}

/// Takes a folder for this process alone, until the file is dropped or the process ends. It is `None` if another
/// process has the folder.
#[cfg(unix)]
pub fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    use rustix::fs::{FlockOperation, flock};
    use rustix::io::Errno;
    let handle = File::open(folder)?;
    match flock(&handle, FlockOperation::NonBlockingLockExclusive) {
        Ok(()) => Ok(Some(handle)),
        Err(Errno::WOULDBLOCK) => Ok(None),
        // Some network file systems can lock only a file that is open for writing.
        Err(_) => {
            let file = File::create(folder.join(".lock"))?;
            match flock(&file, FlockOperation::NonBlockingLockExclusive) {
                Ok(()) => Ok(Some(file)),
                Err(Errno::WOULDBLOCK) => Ok(None),
                Err(error) => Err(error.into()),
            }
        }
    }
}

#[cfg(windows)]
pub fn lock_folder(folder: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARING_VIOLATION: i32 = 32;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options
        .write(true)
        .create(true)
        .share_mode(0)
        .custom_flags(DELETE_ON_CLOSE);
    match options.open(folder.join(".lock")) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
        Err(error) => Err(error),
    }
}
