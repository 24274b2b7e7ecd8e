//! What only Linux offers: Landlock, adopting orphans, and the scheduler's figures.

use crate::system::memory;
use crate::system::program::openings::Opening;
use crate::system::program::restraints::{ProcessorTime, Restraints};
use anyhow::{Result, ensure};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::process::{
    DumpableBehavior, Resource, getpid, getrlimit, set_child_subreaper, set_dumpable_behavior,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use std::fs;
use std::io;
use std::time::Duration;

/// Before this version, which came with Linux 6.2, a confined program could still empty any file.
const OLDEST_LANDLOCK: ABI = ABI::V3;
/// We ask for all that this version can forbid. An older kernel forbids what it can.
const NEWEST_LANDLOCK: ABI = ABI::V10;

pub fn can_confine() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset
        .handle_access(AccessFs::from_all(OLDEST_LANDLOCK))
        .and_then(Ruleset::create)
        .is_ok()
}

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

/// Confines the calling thread, and every process that it starts from now on.
pub fn confine_thread(restraints: &Restraints, openings: &[Opening]) -> Result<()> {
    let everything = AccessFs::from_all(NEWEST_LANDLOCK);
    let mut ruleset = Ruleset::default()
        .handle_access(everything)?
        .handle_access(AccessNet::from_all(NEWEST_LANDLOCK))?
        .scope(Scope::from_all(NEWEST_LANDLOCK))?
        .create()?;
    for opening in openings {
        let (path, access) = match opening {
            Opening::Whole(path) => (path, AccessFs::from_read(NEWEST_LANDLOCK)),
            Opening::Names(path) => (path, AccessFs::ReadDir.into()),
        };
        ruleset = ruleset.add_rules(path_beneath_rules([path], access))?;
    }
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    let status = ruleset
        .add_rules(path_beneath_rules(
            [&restraints.scratch_folder],
            everything & !devices,
        ))?
        .add_rules(path_beneath_rules(
            ["/dev/null"],
            AccessFs::from_file(NEWEST_LANDLOCK),
        ))?
        .restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "the kernel did not confine the program"
    );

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
