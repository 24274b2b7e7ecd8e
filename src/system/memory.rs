//! How much memory the system lets the searches have: the least of all the limits that apply.

use crate::search::parallel::cores;
use std::fs;
use std::path::Path;

pub fn allowed_bytes() -> usize {
    usize::try_from(machine_share().min(allowed_by_ulimit())).unwrap_or(usize::MAX)
}

/// What the machine, or the container, can spare for this process and its children together. A quarter is left
/// for the system, and for what allocators waste.
pub fn machine_share() -> u64 {
    let mut limits = container_limits();
    limits.extend(machine_bytes());
    let least = limits.into_iter().min();
    least.map_or(u64::MAX, |bytes| bytes / 4 * 3)
}

/// `ulimit` counts addresses, and a thread reserves this many for its stack and its allocator's arena.
const THREAD_BYTES: u64 = 68 << 20;

pub fn allowed_threads() -> usize {
    ulimit().map_or(usize::MAX, |limit| threads_within(limit, cores()))
}

/// The first thread is paid for already. The others get what is kept for them, or else half of the quarter that no
/// search is given, if that is more.
fn threads_within(ulimit: u64, cores: usize) -> usize {
    let room = kept_for_threads(ulimit, cores).max(ulimit / 8);
    usize::try_from(1 + room / THREAD_BYTES).unwrap_or(usize::MAX)
}

fn allowed_by_ulimit() -> u64 {
    ulimit().map_or(u64::MAX, |limit| {
        limit / 4 * 3 - kept_for_threads(limit, cores())
    })
}

fn kept_for_threads(ulimit: u64, cores: usize) -> u64 {
    let for_all_cores = THREAD_BYTES * cores as u64;
    for_all_cores.min(ulimit / 4)
}

/// The lower of `ulimit -v` and `ulimit -d`.
#[cfg(unix)]
fn ulimit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min()
}

#[cfg(not(unix))]
fn ulimit() -> Option<u64> {
    None
}

#[cfg(target_os = "linux")]
fn machine_bytes() -> Option<u64> {
    let system = rustix::system::sysinfo();
    let units = u64::try_from(u128::from(system.totalram)).ok()?;
    Some(units * u64::from(system.mem_unit))
}

#[cfg(not(target_os = "linux"))]
fn machine_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

/// The limits of the process's control group, and of those above it.
fn container_limits() -> Vec<u64> {
    let mut limits = Vec::new();
    for line in fs::read_to_string("/proc/self/cgroup")
        .unwrap_or_default()
        .lines()
    {
        let (root, file) = match line.split(':').nth(1) {
            Some("") => ("/sys/fs/cgroup", "memory.max"),
            Some("memory") => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => continue,
        };
        let (_, own_group) = line.split_once(":/").unwrap_or_default();
        for group in Path::new(own_group).ancestors() {
            let text =
                fs::read_to_string(Path::new(root).join(group).join(file)).unwrap_or_default();
            if let Ok(bytes) = text.trim().parse() {
                limits.push(bytes);
            }
        }
    }
    limits
}

#[test]
fn a_ulimit_allows_the_threads_that_the_docs_say() {
    for (mebibytes, cores, threads) in [
        (271, 8, 1),
        (272, 8, 2),
        (8 * 272, 8, 9),
        (8 * 272, 2, 5),
        (100 * 544, 2, 101),
    ] {
        assert_eq!(threads_within(mebibytes << 20, cores), threads);
    }
}
