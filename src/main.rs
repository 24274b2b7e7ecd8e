//! `hrd` solves Hua Rong Dao and its relatives. The main job is in `cli/main_job.rs`, and
//! `docs/architecture.md` is the map of the rest.

mod blocks;
mod cli;
mod course;
mod explore;
mod family;
mod hanoi;
mod huarong;
mod picture;
mod play;
mod reader;
mod referee;
#[cfg(test)]
mod rounds;
mod rows;
mod rules;
mod search;
mod solver;
mod system;
mod text;
mod tiles;

fn main() -> std::process::ExitCode {
    cli::run().unwrap_or_else(cli::report_error).into()
}
