//! What may surround a board. Each kind of packaging has a file, and `layout.rs` takes them off in turn.

pub mod brackets;
pub mod code;
pub mod comments;
mod exit_sign;
pub mod frame;
pub mod labels;
pub mod order;
pub mod outside_mark;
pub mod size_line;
pub mod spaces;
pub mod titles;

pub use exit_sign::ExitSign;
