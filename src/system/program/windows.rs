//! Starting and ending programs on Windows, which confines them no further.

use super::{Pipes, piped};
use anyhow::{Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use std::fs::Metadata;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};

/// A program and its children, in one job object. Dropping it ends them.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command)
            .wrap(JobObject)
            .spawn()
            .map(ProcessTree)
    }

    pub fn take_pipes(&mut self) -> Pipes {
        (
            self.0.stdin().take(),
            self.0.stdout().take(),
            self.0.stderr().take(),
        )
    }

    /// Of the program itself: its children may go on.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

/// Only trying it can tell.
pub fn is_executable(_: &Metadata) -> bool {
    true
}

pub struct Confinement;

impl Confinement {
    pub fn new(max_bytes: Option<usize>, user: Option<&str>) -> Result<Self> {
        ensure!(max_bytes.is_none(), "--student-memory needs a Unix system");
        ensure!(user.is_none(), "--student-user needs a Unix system");
        Ok(Confinement)
    }

    pub fn max_bytes(&self) -> Option<usize> {
        None
    }

    pub fn command(&self, program: &Path, _home: &Path) -> Command {
        piped(program)
    }

    /// A user's temporary folder is private already.
    pub fn keep_private(_folder: &mut tempfile::Builder) {}

    pub fn hand_over(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn may_be_output(&self, _file: &Metadata) -> bool {
        true
    }

    pub fn largest_file() -> Option<u64> {
        None
    }
}
