//! Other people's solvers: running them, and telling what is wrong with them.

pub mod cause;
pub mod class;
pub mod diagnosis;
pub mod evidence;
pub mod exam;
pub mod examiner;
pub mod grading;
pub mod interface;
pub mod runner;
mod sheet;
pub mod step_kinds;
pub mod submission;
pub mod verdict;
