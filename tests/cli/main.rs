//! Tests that drive the binary, as a user does.

mod audit_python;
mod audit_shapes;
mod blocks;
mod check;
#[cfg(unix)]
mod class;
#[cfg(unix)]
mod confinement;
mod corpus;
mod diagnose;
mod docs;
mod doubtful;
mod edges;
#[cfg(unix)]
mod endings;
#[cfg(unix)]
mod files;
mod formats;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod graded_class;
#[cfg(unix)]
mod gradescope;
#[cfg(unix)]
mod guidance;
mod harness;
mod input;
#[cfg(unix)]
mod invented_classes;
mod limits;
mod main_job;
mod misread;
#[cfg(unix)]
mod ordinary;
mod quick;
#[cfg(unix)]
mod regrade;
mod replay;
#[cfg(unix)]
mod resume_checks;
#[cfg(unix)]
mod roster;
#[cfg(unix)]
#[path = "../../src/rounds.rs"]
mod rounds;
mod same_path;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod sites;
mod slips;
mod spaces;
#[cfg(unix)]
mod stored_gradings;
mod tables;
mod tiles;
mod typed;
mod verbs;
