//! Starting and ending programs on Windows, which restrains them no further.

use super::command::{Pipes, piped};
use super::restraints::{Invocation, ProcessorTime, Restraints, User};
use anyhow::{Result, bail};
use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Once;
use win32job::{ExtendedLimitInfo, Job};

pub const SUPERVISOR_FLAG: &str = "--supervise";

/// A program and its children, in one job object. Dropping it ends them.
pub struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    pub fn spawn(command: Command) -> io::Result<Self> {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            // If the system refuses, programs are still ended with their runs.
            let _ = end_children_with_this_process();
        });
        CommandWrap::from(command)
            .wrap(JobObject)
            .spawn()
            .map(ProcessTree)
    }

    pub fn spawn_restrained(invocation: &Invocation, restraints: &Restraints) -> Result<Self> {
        let mut command = piped(&invocation.program);
        invocation.apply_to(&mut command, restraints);
        Ok(ProcessTree::spawn(command)?)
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

    pub fn processor_time(&self) -> Option<ProcessorTime> {
        None
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().wait();
    }
}

/// Puts this process, and so all that it starts, in a job that Windows ends when its last handle is closed. We
/// never close ours, so that happens when this process ends, even if it is killed.
fn end_children_with_this_process() -> Result<()> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_current_process()?;
    job.into_handle();
    Ok(())
}

pub fn supervise() -> Result<()> {
    bail!("Windows needs no supervisor")
}

pub fn can_confine() -> bool {
    false
}

pub fn default_memory_limit(_programs: usize) -> Option<usize> {
    None
}

pub fn check_memory_limit(_bytes: usize) -> Result<()> {
    bail!("--student-memory needs Linux")
}

pub fn find_user(_name: &str) -> Result<User> {
    bail!("--student-user needs a Unix system")
}

pub fn hand_over(_path: &Path, _user: &User) -> io::Result<()> {
    Ok(())
}

pub fn largest_file_allowed() -> Option<u64> {
    None
}
