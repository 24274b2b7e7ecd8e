//! A program and its children, as the process that started them sees them.

use super::linux;
use super::supervisor::{self, Report, SUPERVISOR_FLAG};
use crate::system::program::command::{Pipes, piped};
use crate::system::program::restraints::{Invocation, ProcessorTime, Restraints};
use anyhow::{Result, anyhow, bail};
use rustix::process::{Signal, kill_process};
use std::io::{self, BufRead, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};

/// Dropping it ends them.
pub struct ProcessTree {
    /// The supervisor if there is one, and otherwise the program.
    child: Child,
    supervisor: Option<BufReader<UnixStream>>,
    /// The program's process group, for as long as anything may be left in it.
    group: Option<u32>,
    has_exited: bool,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let child = supervisor::spawn_in_own_group(&mut command)?;
        Ok(ProcessTree {
            group: Some(child.id()),
            child,
            supervisor: None,
            has_exited: false,
        })
    }

    pub fn spawn_restrained(invocation: &Invocation, restraints: &Restraints) -> Result<Self> {
        let ours = |error: io::Error| anyhow!("its supervisor did not start: {error}");
        let (socket, other_end) = UnixStream::pair().map_err(ours)?;
        let mut command = piped(&own_program().map_err(ours)?);
        command.arg(SUPERVISOR_FLAG).arg(&invocation.program);
        command.stdin(OwnedFd::from(other_end));
        invocation.apply_to(&mut command, restraints);
        let mut tree = ProcessTree::spawn(command).map_err(ours)?;
        supervisor::send(restraints, &socket).map_err(ours)?;
        tree.supervisor = Some(BufReader::new(socket));
        match tree.next_report() {
            Some(Report::Started(program)) => tree.group = Some(program),
            Some(Report::NotStarted(code)) => return Err(io::Error::from_raw_os_error(code).into()),
            Some(Report::Failed(cause)) => bail!("{cause}"),
            Some(Report::Exited(_)) | None => bail!("its supervisor has ended"),
        }
        Ok(tree)
    }

    fn next_report(&mut self) -> Option<Report> {
        let mut line = String::new();
        self.supervisor.as_mut()?.read_line(&mut line).ok()?;
        serde_json::from_str(&line).ok()
    }

    pub fn take_pipes(&mut self) -> Pipes {
        (
            self.child.stdin.take(),
            self.child.stdout.take(),
            self.child.stderr.take(),
        )
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let Some(status) = self.child.try_wait()? else {
            return Ok(None);
        };
        self.has_exited = true;
        if let Some(Report::Exited(status)) = self.next_report() {
            self.group = None;
            return Ok(Some(ExitStatus::from_raw(status)));
        }
        Ok(Some(status))
    }

    pub fn processor_time(&self) -> Option<ProcessorTime> {
        linux::processor_time(self.child.id())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        if !self.has_exited {
            if let Some(socket) = &self.supervisor {
                let _ = socket.get_ref().shutdown(Shutdown::Both);
                // A program that is not confined may have stopped its supervisor.
                if let Some(process) = supervisor::pid(self.child.id()) {
                    let _ = kill_process(process, Signal::CONT);
                }
            } else {
                for process in linux::descendants(self.child.id()) {
                    supervisor::kill(process);
                }
                let _ = self.child.kill();
            }
        }
        if let Some(group) = self.group {
            supervisor::kill_group(group);
        }
        let _ = self.child.wait();
    }
}

/// On Linux this path holds even if the program's file is replaced during a long grading.
fn own_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}
