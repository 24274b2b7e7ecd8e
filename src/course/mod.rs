//! Other people's solvers: running them, and telling what is wrong with them.

pub mod cause;
pub mod diagnosis;
pub mod exam;
pub mod examiner;
pub mod grading;
pub mod interface;
pub mod runner;
pub mod step_kinds;
pub mod submission;
