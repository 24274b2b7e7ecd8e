//! What a run is held to.

use super::environment;
use super::openings::Opening;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// Python's `multiprocessing` keeps its semaphores here, and cannot be told to use another folder.
pub const SHARED_MEMORY: &str = "/dev/shm";

/// One start of a program.
pub struct Invocation {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The folder that it runs in.
    pub folder: PathBuf,
}

/// The supervisor gets these as JSON. An `OsString` survives that whatever its bytes are.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Restraints {
    pub scratch_folder: OsString,
    /// What each of its processes may allocate.
    pub max_bytes: Option<usize>,
    pub user: Option<User>,
    pub confinement: Option<Confinement>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    pub openings: Vec<Opening>,
    pub mounts: Mounts,
}

/// How a confined program sees the file systems.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Mounts {
    /// All are read-only but for its scratch folder, and for a `/dev/shm` of its own.
    Own,
    /// They are the system's, and it may keep files in the system's `/dev/shm`.
    Shared,
    /// They are the system's, and `/dev/shm` is closed, because something of the grader's lies there.
    WithoutSharedMemory,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct User {
    pub name: String,
    pub id: u32,
    pub group: u32,
}

/// How a program has fared with the processors so far.
#[derive(Clone, Copy, Default)]
pub struct ProcessorTime {
    /// The time that its threads have run, summed.
    pub running: Duration,
    /// The longest that one of them was ready to run, and had no processor.
    pub waiting: Duration,
}

impl Restraints {
    /// Whether the program has fewer rights than we have.
    pub fn restricts_program(&self) -> bool {
        self.confinement.is_some() || self.user.is_some()
    }

    pub fn uses_systems_shared_memory(&self) -> bool {
        let confinement = self.confinement.as_ref();
        confinement.is_some_and(|confinement| confinement.mounts == Mounts::Shared)
    }
}

impl Invocation {
    /// Adds the arguments, the folder and the environment to the command that starts the program.
    pub(super) fn apply_to(&self, command: &mut Command, restraints: &Restraints) {
        command.args(&self.arguments).current_dir(&self.folder);
        environment::set(command, restraints);
    }
}
