//! Starting, restraining and ending programs on Unix.

#[cfg_attr(
    not(all(
        target_os = "linux",
        target_endian = "little",
        any(
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_arch = "riscv64"
        )
    )),
    path = "no_confinement.rs"
)]
mod confinement;
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod linux;
mod supervisor;
mod tree;

pub use confinement::can_confine;
pub use linux::default_memory_limit;
pub use supervisor::{SUPERVISOR_FLAG, supervise};
pub use tree::ProcessTree;

use super::restraints::User;
use anyhow::{Context, Result, ensure};
use rustix::process::{Resource, geteuid, getrlimit};
use std::io;
use std::os::unix::fs::lchown;
use std::path::Path;
use std::process::Command;

/// Refuses a limit that could not be set, so that this does not fail every program.
pub fn check_memory_limit(bytes: usize) -> Result<()> {
    let most = getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX);
    ensure!(
        cfg!(target_os = "linux") && bytes as u64 <= most,
        "this system refuses the limit of --student-memory; lower it, or leave it out"
    );
    Ok(())
}

pub fn find_user(name: &str) -> Result<User> {
    let ask = |flag: &str| -> Option<u32> {
        let answer = Command::new("id").args([flag, "--", name]).output().ok()?;
        String::from_utf8_lossy(&answer.stdout).trim().parse().ok()
    };
    let (id, group) = ask("-u")
        .zip(ask("-g"))
        .with_context(|| format!("--student-user: there is no user {name}"))?;
    ensure!(
        geteuid().is_root() || geteuid().as_raw() == id,
        "--student-user: only root can run programs as another user"
    );
    Ok(User {
        name: name.into(),
        id,
        group,
    })
}

/// Gives a file or a folder to the user who runs the programs.
pub fn hand_over(path: &Path, user: &User) -> io::Result<()> {
    lchown(path, Some(user.id), Some(user.group))
}

/// The largest file that `ulimit -f` lets a program write.
pub fn largest_file_allowed() -> Option<u64> {
    getrlimit(Resource::Fsize).current
}
