//! `hrd` solves Hua Rong Dao and its relatives. The main job is in `cli/main_job.rs`, and
//! `docs/architecture.md` is the map of the rest.

mod batch;
mod blocks;
mod cache;
mod cli;
mod explore;
mod family;
mod hanoi;
mod huarong;
mod interrupt;
mod play;
mod reader;
mod referee;
mod report;
mod rules;
mod search;
mod solver;
mod text;
mod tiles;

// Loading `libgcc_s` is a tenth of the main job's time, and a build that aborts on panic needs it only to
// print backtraces. SAFETY: the block declares nothing; it links the same routines statically.
#[cfg(all(target_os = "linux", target_env = "gnu", panic = "abort"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle,+whole-archive")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    cli::run().unwrap_or_else(cli::report_error).into()
}
