//! The seccomp filters: the system calls by which a program could reach past Landlock.
//!
//! A filter sees a call's numbers, and not the paths that they point to. So it cannot tell the program's own files
//! and threads from those of others. A call that ordinary programs make on their own is therefore **ignored**: it
//! succeeds and has no effect. Any other is **refused**.

use crate::system::program::restraints::Mounts;
use anyhow::Result;
use seccompiler::SeccompCmpOp::{Eq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter, sock_filter,
};
use std::collections::BTreeMap;
use std::env::consts::ARCH;

/// By the calls' numbers. A call matches if any of its rules does, and always if it has none.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;
/// The index of an argument, and how it compares with a value.
type Condition = (u8, SeccompCmpOp, u64);

/// The last call of Linux 6.2, which has the same number on every processor.
const LAST_KNOWN_CALL: u32 = 450;

/// What outlives a run, or is shared with the user's other programs: System V's memory, semaphores and queues,
/// POSIX's queues, and keyrings. A ring of `io_uring` would make calls that no filter sees.
const ALWAYS_REFUSED: [i64; 17] = [
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_io_uring_setup,
];

/// The calls that change a file's owner, times or extended attributes.
const CHANGING_ATTRIBUTES: &[i64] = &[
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// The calls that change a file's mode, each with the index of that argument.
const CHANGING_MODES: &[(i64, u8)] = &[
    (libc::SYS_fchmod, 1),
    (libc::SYS_fchmodat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, 1),
];

/// The calls that schedule the process or thread of their first argument, which is 0 for the caller.
const SCHEDULING: [i64; 4] = [
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

pub fn filter_thread(mounts: Mounts) -> Result<()> {
    let mut ignored = scheduling_of_others()?;
    // With its own mounts, a program finds every file but its own on a read-only file system.
    if mounts != Mounts::Own {
        ignored.extend(changes_to_files()?);
    }
    apply_filter(&failing_with(0, ignored)?)?;

    let mut filter = refusing_unknown_calls();
    filter.extend(failing_with(libc::EPERM, refused()?)?);
    Ok(apply_filter(&filter)?)
}

fn refused() -> Result<Rules> {
    let mut rules = Rules::new();
    for call in ALWAYS_REFUSED {
        rules.insert(call, Vec::new());
    }
    let is_for_a_network = rule(&[(0, Ne, libc::AF_UNIX as u64)])?;
    rules.insert(libc::SYS_socket, vec![is_for_a_network]);
    let is_for_another_process = rule(&[(0, Ne, 0)])?;
    rules.insert(libc::SYS_prlimit64, vec![is_for_another_process]);
    // A lease on a library would hold up everybody else who opens it.
    let takes_a_lease = rule(&[(1, Eq, libc::F_SETLEASE as u64)])?;
    rules.insert(libc::SYS_fcntl, vec![takes_a_lease]);
    Ok(rules)
}

fn scheduling_of_others() -> Result<Rules> {
    // The first argument of a call that sets a priority says what kind of thing the second one names.
    const PRIO_PROCESS: u64 = 0;
    const IOPRIO_WHO_PROCESS: u64 = 1;
    let mut rules = Rules::new();
    for call in SCHEDULING {
        rules.insert(call, vec![rule(&[(0, Ne, 0)])?]);
    }
    for (call, one_process) in [
        (libc::SYS_setpriority, PRIO_PROCESS),
        (libc::SYS_ioprio_set, IOPRIO_WHO_PROCESS),
    ] {
        let is_for_many = rule(&[(0, Ne, one_process)])?;
        let is_for_another = rule(&[(1, Ne, 0)])?;
        rules.insert(call, vec![is_for_many, is_for_another]);
    }
    Ok(rules)
}

fn changes_to_files() -> Result<Rules> {
    /// The requests of `ioctl` that set a file's flags: `FS_IOC_SETFLAGS` and `FS_IOC_FSSETXATTR`.
    const SETTING_FLAGS: [u64; 2] = [0x4008_6602, 0x401C_5820];
    /// A compiler's output cannot run without this mode. It takes no right from the owner, and gives none to others.
    const OWNERS_ALONE: u64 = 0o700;
    let mut rules = Rules::new();
    for &call in CHANGING_ATTRIBUTES {
        rules.insert(call, Vec::new());
    }
    for &(call, mode) in CHANGING_MODES {
        // A mode that was worked out from a file's own has that file's type in it too.
        let is_another_mode = rule(&[
            (mode, Ne, OWNERS_ALONE),
            (mode, Ne, OWNERS_ALONE | u64::from(libc::S_IFREG)),
        ])?;
        rules.insert(call, vec![is_another_mode]);
    }
    for request in SETTING_FLAGS {
        let sets_flags = rule(&[(1, Eq, request)])?;
        rules.entry(libc::SYS_ioctl).or_default().push(sets_flags);
    }
    Ok(rules)
}

/// It matches if all the conditions hold. Each looks at 32 bits, since the kernel reads no more of these arguments.
fn rule(conditions: &[Condition]) -> Result<SeccompRule> {
    let mut all = Vec::new();
    for (argument, comparison, value) in conditions.iter().cloned() {
        let width = SeccompCmpArgLen::Dword;
        all.push(SeccompCondition::new(argument, width, comparison, value)?);
    }
    Ok(SeccompRule::new(all)?)
}

/// A filter under which the matching calls are not made, and give this error. Error 0 is success.
fn failing_with(error: i32, rules: Rules) -> Result<BpfProgram> {
    let on_match = SeccompAction::Errno(error.try_into()?);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, on_match, ARCH.try_into()?)?;
    Ok(filter.try_into()?)
}

/// Later kernels have added new ways to change a file, and x32 has a second number for each call. All such calls
/// get the answer of an older kernel, on which libraries fall back. `seccompiler` has no rule for a range of calls,
/// so these are the three instructions themselves.
fn refusing_unknown_calls() -> BpfProgram {
    let instruction = |code: u32, operand: u32| sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k: operand,
    };
    let load_number = instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0);
    let skip_next_if_known = sock_filter {
        jf: 1,
        ..instruction(libc::BPF_JMP | libc::BPF_JGT | libc::BPF_K, LAST_KNOWN_CALL)
    };
    let no_such_call = SeccompAction::Errno(libc::ENOSYS as u32);
    let answer = instruction(libc::BPF_RET | libc::BPF_K, no_such_call.into());
    vec![load_number, skip_next_if_known, answer]
}
