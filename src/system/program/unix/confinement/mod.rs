//! Confining a program on Linux. Three features of the kernel share the work, and none of them needs root.
//!
//! | File | Feature | What it does |
//! |---|---|---|
//! | `access.rs` | Landlock | Closes every file but the openings and the scratch folder |
//! | `calls.rs` | seccomp | Closes the system calls that Landlock does not govern |
//! | `mounts.rs` | A mount namespace, where the system allows one | Makes all else read-only, and gives the run its own `/dev/shm` |

mod access;
mod calls;
mod mounts;

pub use mounts::take_own_mounts;

use crate::system::program::restraints::{Confinement, Restraints};
use anyhow::{Context, Result};
use rustix::fs::Mode;
use rustix::process::umask;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

pub fn can_confine() -> bool {
    access::is_supported()
}

/// Confines the calling thread, and every process that it starts from now on.
pub fn confine_thread(restraints: &Restraints, confinement: &Confinement) -> Result<()> {
    access::restrict_thread(restraints.scratch_folder.as_ref(), confinement)?;
    // Under this mask a linker and `chmod +x` ask for the one mode that the filter always lets through.
    umask(Mode::RWXG | Mode::RWXO);
    calls::filter_thread(confinement.mounts).context("the kernel refused the seccomp filter")?;

    // Root's powers reach past Landlock, to the kernel and to the limit on memory. Becoming another user takes
    // them away too, but needs them until then.
    if restraints.user.as_ref().is_none_or(|user| user.id == 0) {
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
    }
    Ok(())
}
