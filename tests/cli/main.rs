//! Tests that drive the binary, as a user does.

mod blocks;
mod check;
mod corpus;
mod docs;
#[cfg(unix)]
mod endings;
#[cfg(unix)]
mod files;
mod formats;
#[cfg(unix)]
mod grade;
mod harness;
mod input;
mod limits;
mod main_job;
mod replay;
mod spaces;
mod tables;
mod tiles;
mod typed;
mod verbs;
