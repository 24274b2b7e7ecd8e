//! Working out, once for a grading, how its programs can be confined on this machine.

use super::command::CommandLine;
use super::openings::{Access, Opening, openings};
use super::restraints::{Confinement, Invocation, Mounts, Restraints, SHARED_MEMORY};
use super::running::Running;
use crate::system::files::{lies_in, whole_path};
use crate::system::private::temporary_folder;
use std::io;

pub fn confinement(command: &CommandLine, access: &Access) -> Confinement {
    let is_in_shared_memory = |opening: &Opening| opening.path().starts_with(SHARED_MEMORY);
    let openings = openings(command, access);
    // A run's own `/dev/shm` would hide any opening in the system's.
    let mounts = if !openings.iter().any(is_in_shared_memory) && can_take_own_mounts() {
        Mounts::Own
    } else if access
        .closed
        .iter()
        .any(|path| lies_in(path, SHARED_MEMORY.as_ref()))
    {
        Mounts::WithoutSharedMemory
    } else {
        Mounts::Shared
    };
    Confinement { openings, mounts }
}

/// Containers and some distributions forbid it, each at another step, so only trying tells. The supervisor is given
/// a folder to run. If the error is that this is no program, then all the steps before that have worked.
fn can_take_own_mounts() -> bool {
    let Ok(scratch) = temporary_folder("hrd-grade-") else {
        return false;
    };
    let folder = whole_path(scratch.path());
    let restraints = Restraints {
        scratch_folder: folder.clone().into(),
        confinement: Some(Confinement {
            openings: Vec::new(),
            mounts: Mounts::Own,
        }),
        ..Restraints::default()
    };
    let invocation = Invocation {
        program: folder.clone(),
        arguments: Vec::new(),
        folder,
    };
    Running::restrained(&invocation, &restraints).is_err_and(|error| error.is::<io::Error>())
}
