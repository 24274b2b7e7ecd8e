//! What stands for `linux.rs` on macOS and other systems, which offer none of it.

use crate::system::program::restraints::ProcessorTime;
use std::io;

pub fn default_memory_limit(_programs: usize) -> Option<usize> {
    None
}

pub fn become_supervisor() -> io::Result<()> {
    Ok(())
}

/// Only a program's process group can be found here.
pub fn descendants(_ancestor: u32) -> Vec<u32> {
    Vec::new()
}

pub fn processor_time(_ancestor: u32) -> Option<ProcessorTime> {
    None
}
