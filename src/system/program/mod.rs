//! Running somebody's program so that it cannot outlive its time, drown us in output, or reach what is not its own.
//!
//! | Word | Meaning |
//! |---|---|
//! | scratch folder | The private folder of one run, which holds its input and its output |
//! | restraints | What a run is held to: a limit on memory, another user's rights, and confinement |
//! | confinement | The kernel lets the program reach only its scratch folder and some openings |
//! | opening | A file or a folder that a confined program may read and run |
//! | supervisor | On Unix, a second `hrd` process that puts on the restraints, and ends all that the program starts |

mod capture;
mod command;
mod confining;
mod environment;
mod openings;
mod restraints;
mod running;
mod shared_memory;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use capture::Streams;
pub use command::{CommandLine, find_on_path, find_program, typed};
pub use confining::confinement;
pub use openings::Access;
pub use restraints::{Invocation, ProcessorTime, Restraints, User};
pub use running::{Ending, Running};
pub use shared_memory::SharedMemory;
pub use system::{
    SUPERVISOR_FLAG, can_confine, check_memory_limit, default_memory_limit, find_user, hand_over,
    largest_file_allowed, supervise,
};
