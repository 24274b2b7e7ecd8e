//! Starting, confining and ending programs on Unix.

use super::{Pipes, piped};
use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, Resource, Signal, geteuid, getrlimit, kill_process_group};
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

/// A program and its children. Dropping it ends them.
pub struct ProcessTree {
    child: Child,
    has_exited: bool,
}

impl ProcessTree {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.process_group(0);
        // A program that has just been copied is busy while another thread's child still holds it open.
        const TRIES: usize = 100;
        for _ in 1..TRIES {
            match command.spawn() {
                Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                    std::thread::sleep(Duration::from_millis(10))
                }
                child => {
                    return Ok(ProcessTree {
                        child: child?,
                        has_exited: false,
                    });
                }
            }
        }
        Err(io::ErrorKind::ExecutableFileBusy.into())
    }

    pub fn take_pipes(&mut self) -> Pipes {
        (
            self.child.stdin.take(),
            self.child.stdout.take(),
            self.child.stderr.take(),
        )
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        self.has_exited = status.is_some();
        Ok(status)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let mut members = vec![self.child.id()];
        // While it lives, and where the system lists children, those that left its group are found too.
        let mut next = 0;
        while !self.has_exited && next < members.len() {
            members.extend(children_of(members[next]));
            next += 1;
        }
        for leader in members
            .into_iter()
            .filter_map(|id| Pid::from_raw(id as i32))
        {
            let _ = kill_process_group(leader, Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn children_of(parent: u32) -> Vec<u32> {
    let mut children = Vec::new();
    let Ok(threads) = fs::read_dir(format!("/proc/{parent}/task")) else {
        return children;
    };
    for thread in threads.flatten() {
        let list = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        children.extend(
            list.split_whitespace()
                .filter_map(|id| id.parse::<u32>().ok()),
        );
    }
    children
}

pub fn is_executable(file: &Metadata) -> bool {
    file.permissions().mode() & 0o111 != 0
}

struct User {
    name: String,
    id: u32,
    group: u32,
}

/// The memory that programs may take, and whose rights they have.
pub struct Confinement {
    max_bytes: Option<usize>,
    user: Option<User>,
}

impl Confinement {
    /// It tries both, so that a system that refuses either does not fail every program.
    pub fn new(max_bytes: Option<usize>, user: Option<&str>) -> Result<Self> {
        let confinement = Confinement {
            max_bytes,
            user: user.map(find_user).transpose()?,
        };
        if let Some(bytes) = max_bytes {
            let tried = Command::new("/bin/sh")
                .args(["-c", &ulimit(bytes)])
                .output()?;
            ensure!(
                tried.status.success(),
                "this system refuses the limit of --student-memory; leave it out. It said: {}",
                String::from_utf8_lossy(&tried.stderr).trim()
            );
        }
        Ok(confinement)
    }

    pub fn max_bytes(&self) -> Option<usize> {
        self.max_bytes
    }

    pub fn command(&self, program: &Path, home: &Path) -> Command {
        let mut command = piped(program);
        if let Some(bytes) = self.max_bytes {
            // The words go past the shell as arguments, unread.
            let script = format!(r#"{} && exec "$@""#, ulimit(bytes));
            command = piped(Path::new("/bin/sh"));
            command.args(["-c", &script, "sh"]).arg(program);
        }
        if let Some(user) = &self.user {
            command.uid(user.id).gid(user.group);
            command
                .env("HOME", home)
                .env("USER", &user.name)
                .env("LOGNAME", &user.name);
        }
        command
    }

    /// Makes a temporary folder that nobody but its owner can look into.
    pub fn keep_private(folder: &mut tempfile::Builder) {
        folder.permissions(fs::Permissions::from_mode(0o700));
    }

    /// Gives a file or a folder to the user who runs the programs.
    pub fn hand_over(&self, path: &Path) -> io::Result<()> {
        match &self.user {
            Some(user) => lchown(path, Some(user.id), Some(user.group)),
            None => Ok(()),
        }
    }

    /// A program with fewer rights than ours must not have us read other people's files through a link.
    pub fn may_be_output(&self, file: &Metadata) -> bool {
        self.user.as_ref().is_none_or(|user| file.uid() == user.id)
    }

    /// The largest file that `ulimit -f` lets a program write.
    pub fn largest_file() -> Option<u64> {
        getrlimit(Resource::Fsize).current
    }
}

/// Unlike `-v`, `-d` spares addresses that are only reserved.
fn ulimit(bytes: usize) -> String {
    format!("ulimit -d {}", bytes >> 10)
}

fn find_user(name: &str) -> Result<User> {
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
