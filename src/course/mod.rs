//! Other people's solvers: running them, and telling what is wrong with them.

pub mod cause;
pub mod class;
mod copies;
pub mod diagnosis;
pub mod edition;
pub mod evidence;
pub mod exam;
pub mod examiner;
pub mod grading;
pub mod interface;
pub mod python;
pub mod runner;
pub mod sheet;
pub mod step_kinds;
pub mod submission;
pub mod verdict;
