//! A class on its way from a course site's download to its gradebook.
//!
//! A student is known by the site's **key**: a group's name on MarkUs, a number on Canvas and Moodle, and a username on
//! Blackboard. It names the student's folder, and it finds the student's row in the site's sheet.

mod archive;
mod environments;
pub mod export;
pub mod manifest;
mod naming;
mod owners;
mod student_files;
mod unpack;

pub use unpack::{Change, Unpacking, unpack};
