//! Tests that drive the binary, as a user does.

mod blocks;
mod check;
#[cfg(unix)]
mod class;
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
mod quick;
mod replay;
mod spaces;
mod tables;
mod tiles;
mod typed;
mod verbs;
