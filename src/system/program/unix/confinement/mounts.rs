//! A run's own view of the file systems. Nothing outside the supervisor and its program sees any change.

use crate::system::program::restraints::{Restraints, SHARED_MEMORY};
use anyhow::{Context, Result};
use nix::sched::{CloneFlags, unshare};
use rustix::io::Errno;
use rustix::mount::{
    MountFlags, MountPropagationFlags, mount, mount_bind, mount_change, mount_remount,
};
use rustix::process::{getegid, geteuid};
use std::collections::BTreeMap;
use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::{env, io};

/// Leaves the scratch folder and a new, empty `/dev/shm` as the only places that can be changed in any way. The
/// calling process must have only one thread.
pub fn take_own_mounts(restraints: &Restraints) -> Result<()> {
    let scratch_folder = Path::new(&restraints.scratch_folder);
    let working_folder = env::current_dir()?;
    enter_namespace().context("cannot make a mount namespace")?;
    let apart_from_the_system = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount_change("/", apart_from_the_system)?;
    let mounts = writable_mounts(&fs::read("/proc/self/mountinfo")?);

    // The scratch folder may lie in the old `/dev/shm`, so it is held open, and then put back in its place.
    let handle = File::open(scratch_folder)?;
    mount_shared_memory(restraints.max_bytes)?;
    fs::create_dir_all(scratch_folder)?;
    mount_bind(
        format!("/proc/self/fd/{}", handle.as_raw_fd()),
        scratch_folder,
    )?;

    for (path, flags) in mounts {
        if !path.starts_with(SHARED_MEMORY) {
            make_read_only(&path, flags).with_context(|| path.display().to_string())?;
        }
    }
    // Until now this process has stood in the read-only folder below the new mount.
    Ok(env::set_current_dir(working_folder)?)
}

/// Anybody but root needs a user namespace for it, in which they stay who they are.
fn enter_namespace() -> io::Result<()> {
    let user = geteuid();
    let group = getegid();
    if user.is_root() {
        return Ok(unshare(CloneFlags::CLONE_NEWNS)?);
    }
    unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNS)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
    fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))
}

fn mount_shared_memory(max_bytes: Option<usize>) -> Result<()> {
    let size = max_bytes.map_or("50%".into(), |bytes| bytes.to_string());
    let options = CString::new(format!("size={size}"))?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    Ok(mount("tmpfs", SHARED_MEMORY, "tmpfs", flags, &*options)?)
}

fn make_read_only(path: &Path, flags: MountFlags) -> io::Result<()> {
    match mount_remount(path, flags | MountFlags::BIND | MountFlags::RDONLY, "") {
        // The mount lies in a closed folder, or below another mount, so the program cannot reach it either.
        Err(Errno::ACCESS | Errno::NOENT | Errno::NOTDIR | Errno::INVAL) => Ok(()),
        result => Ok(result?),
    }
}

/// Each with the flags that it must keep. Of several mounts on one path, only the last can be reached.
fn writable_mounts(table: &[u8]) -> BTreeMap<PathBuf, MountFlags> {
    let mut mounts = BTreeMap::new();
    for line in table.split(|&byte| byte == b'\n') {
        let fields: Vec<&[u8]> = line.split(|&byte| byte == b' ').collect();
        let [_, _, _, _, path, options, ..] = fields[..] else {
            continue;
        };
        let mut flags = MountFlags::empty();
        for option in options.split(|&byte| byte == b',') {
            flags |= match option {
                b"ro" => MountFlags::RDONLY,
                b"nosuid" => MountFlags::NOSUID,
                b"nodev" => MountFlags::NODEV,
                b"noexec" => MountFlags::NOEXEC,
                _ => MountFlags::empty(),
            };
        }
        mounts.insert(unescaped(path), flags);
    }
    mounts.retain(|_, flags| !flags.contains(MountFlags::RDONLY));
    mounts
}

/// The kernel writes white space and backslashes in a path as a backslash and three octal digits.
fn unescaped(mut field: &[u8]) -> PathBuf {
    let mut path = Vec::new();
    loop {
        match field {
            [b'\\', high, middle, low, rest @ ..] => {
                path.push(((high & 3) << 6) | ((middle & 7) << 3) | (low & 7));
                field = rest;
            }
            [byte, rest @ ..] => {
                path.push(*byte);
                field = rest;
            }
            [] => return OsString::from_vec(path).into(),
        }
    }
}

#[test]
fn the_table_of_mounts_gives_those_that_can_be_written() {
    let table = b"21 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n\
        22 21 0:5 / /media/My\\040Disk\\134 rw,nosuid,nodev - vfat /dev/sdb1 rw\n\
        23 21 0:6 / /snap rw - tmpfs tmpfs rw\n\
        24 23 7:0 / /snap ro,nodev - squashfs /dev/loop0 ro\n";
    let expected = BTreeMap::from([
        ("/".into(), MountFlags::empty()),
        (
            r"/media/My Disk\".into(),
            MountFlags::NOSUID | MountFlags::NODEV,
        ),
    ]);
    assert_eq!(writable_mounts(table), expected);
}
