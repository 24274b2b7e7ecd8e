//! Proving or refuting a heuristic, or a move generator, on every state.

pub mod boards;
pub mod heuristic;
pub mod oracle;
pub mod successors;
