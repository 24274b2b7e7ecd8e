//! `hrd` solves Hua Rong Dao and its relatives. `docs/architecture.md` is the map of these modules.

mod blocks;
mod cache;
mod cli;
mod counting;
mod hanoi;
mod huarong;
mod interrupt;
mod play;
mod referee;
mod report;
mod rules;
mod search;
mod solver;
mod text;
mod tiles;

fn main() -> std::process::ExitCode {
    cli::run().unwrap_or_else(cli::report_error).into()
}
