//! What only Linux offers: a limit on memory, adopting orphans, and the scheduler's figures.

use crate::system::memory;
use crate::system::program::restraints::ProcessorTime;
use rustix::process::{
    DumpableBehavior, Resource, getpid, getrlimit, set_child_subreaper, set_dumpable_behavior,
};
use std::fs;
use std::io;
use std::time::Duration;

/// What each of so many programs may take, where the user has not said.
pub fn default_memory_limit(programs: usize) -> Option<usize> {
    const USUAL_BYTES: u64 = 4 << 30;
    let share = memory::machine_share() / programs as u64;
    let most = getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX);
    usize::try_from(USUAL_BYTES.min(share).min(most)).ok()
}

/// Makes this process the parent of every orphan below it, and one that its children cannot debug.
pub fn become_supervisor() -> io::Result<()> {
    set_child_subreaper(Some(getpid()))?;
    Ok(set_dumpable_behavior(DumpableBehavior::NotDumpable)?)
}

/// Every living process below one.
pub fn descendants(ancestor: u32) -> Vec<u32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut others: Vec<(u32, u32)> = processes
        .filter_map(|process| Some((process, parent_of(process)?)))
        .collect();
    let mut family = vec![ancestor];
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        let children = others.extract_if(.., |&mut (_, parent)| parent == member);
        family.extend(children.map(|(child, _)| child));
        next += 1;
    }
    family.split_off(1)
}

fn parent_of(process: u32) -> Option<u32> {
    // The line is `ID (NAME) STATE PARENT ...`, and the name may hold any bytes.
    let line = fs::read(format!("/proc/{process}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    let (_, after_name) = line.rsplit_once(')')?;
    after_name.split_whitespace().nth(1)?.parse().ok()
}

/// Of the living processes below one.
pub fn processor_time(ancestor: u32) -> Option<ProcessorTime> {
    let mut total: Option<ProcessorTime> = None;
    for process in descendants(ancestor) {
        for thread in fs::read_dir(format!("/proc/{process}/task"))
            .into_iter()
            .flatten()
            .flatten()
        {
            let line = fs::read_to_string(thread.path().join("schedstat")).unwrap_or_default();
            let mut times = line
                .split_whitespace()
                .flat_map(str::parse)
                .map(Duration::from_nanos);
            if let (Some(running), Some(waiting)) = (times.next(), times.next()) {
                let total = total.get_or_insert_default();
                total.running += running;
                total.waiting = total.waiting.max(waiting);
            }
        }
    }
    total
}
