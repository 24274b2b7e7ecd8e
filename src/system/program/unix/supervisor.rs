//! The process that stands between a grading and one run of a program.
//!
//! Its standard input is a socket to the grading. It reads its [`Restraints`] there, and answers with [`Report`]s.
//! When the socket closes, because the run's time is up or the grading was killed, it ends the program and all
//! that the program has started.

use super::{confinement, linux};
use crate::system::program::restraints::{Mounts, Restraints};
use anyhow::{Context, Result};
use rustix::io::Errno;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, kill_process, kill_process_group, setrlimit, wait,
};
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// `hrd --supervise PROGRAM ARGUMENTS...` is the supervisor. It is not for users.
pub const SUPERVISOR_FLAG: &str = "--supervise";

#[derive(Serialize, Deserialize)]
pub enum Report {
    /// The program's process, which leads a group of its own.
    Started(u32),
    /// The system's number for what is wrong with the program's file.
    NotStarted(i32),
    /// The restraints could not be put on, which is no fault of the program's.
    Failed(String),
    /// The program's status, as `wait` gave it.
    Exited(i32),
}

pub fn send(message: &impl Serialize, mut socket: &UnixStream) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

pub fn supervise() -> Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let restraints: Restraints =
        serde_json::from_str(&line).context("this flag is not for users")?;
    // This comes first, because a process with several threads cannot enter a user namespace.
    if let Some(confinement) = &restraints.confinement
        && confinement.mounts == Mounts::Own
        && let Err(error) = confinement::take_own_mounts(&restraints)
    {
        return Ok(send(&Report::Failed(format!("{error:#}")), &socket)?);
    }
    linux::become_supervisor()?;

    // This thread is made first, because there may be no memory for its stack once the limit is set.
    let (program_sender, program_receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        if let Ok(program) = program_receiver.recv() {
            let _ = io::stdin().read(&mut [0]);
            kill_group(program);
            kill(program);
        }
    })?;
    // Confinement binds only the thread that asks for it, so the rest of the supervisor stays out of the program's reach.
    let starter = thread::Builder::new().spawn(move || start(&restraints))?;
    let program = match starter.join().expect("no thread panics") {
        Ok(Ok(child)) => child.id(),
        Ok(Err(error)) => {
            return Ok(send(
                &Report::NotStarted(error.raw_os_error().unwrap_or(0)),
                &socket,
            )?);
        }
        Err(error) => return Ok(send(&Report::Failed(format!("{error:#}")), &socket)?),
    };
    program_sender.send(program)?;
    // If the grading has gone already, the other thread notices that.
    let _ = send(&Report::Started(program), &socket);

    let status = wait_for(program);
    kill_group(program);
    end_orphans();
    let _ = send(&Report::Exited(status?), &socket);
    Ok(())
}

/// The inner error is the program's own.
fn start(restraints: &Restraints) -> Result<io::Result<Child>> {
    let mut words = std::env::args_os().skip(2);
    let mut command = Command::new(words.next().context("there is no program")?);
    command.args(words).stdin(Stdio::null());
    if let Some(user) = &restraints.user {
        command.uid(user.id).gid(user.group);
    }
    if let Some(confinement) = &restraints.confinement {
        confinement::confine_thread(restraints, confinement)?;
    }
    if let Some(bytes) = restraints.max_bytes {
        // Unlike the limit on addresses, this one spares those that are only reserved, as Java's heap is.
        let bytes = Some(bytes as u64);
        setrlimit(
            Resource::Data,
            Rlimit {
                current: bytes,
                maximum: bytes,
            },
        )?;
    }
    Ok(spawn_in_own_group(&mut command))
}

pub fn spawn_in_own_group(command: &mut Command) -> io::Result<Child> {
    // A program that has just been copied is busy while another thread's child still holds it open.
    const TRIES: usize = 100;
    const PAUSE: Duration = Duration::from_millis(10);
    command.process_group(0);
    for _ in 1..TRIES {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => thread::sleep(PAUSE),
            child => return child,
        }
    }
    command.spawn()
}

/// Orphans that end in the meantime are waited for too, so that they do not pile up.
fn wait_for(program: u32) -> io::Result<i32> {
    loop {
        match wait(WaitOptions::empty()) {
            Ok(Some((process, status))) if Some(process) == pid(program) => {
                return Ok(status.as_raw());
            }
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// Ends the processes that have left the program's group. It goes on until this process has no child at all.
fn end_orphans() {
    while let Ok(ended) = wait(WaitOptions::NOHANG) {
        if ended.is_none() {
            for process in linux::descendants(std::process::id()) {
                kill_group(process);
                kill(process);
            }
            thread::yield_now();
        }
    }
}

pub fn pid(process: u32) -> Option<Pid> {
    Pid::from_raw(process.try_into().ok()?)
}

/// It is no error if the process has ended already.
pub fn kill(process: u32) {
    if let Some(process) = pid(process) {
        let _ = kill_process(process, Signal::KILL);
    }
}

pub fn kill_group(leader: u32) {
    if let Some(leader) = pid(leader) {
        let _ = kill_process_group(leader, Signal::KILL);
    }
}
