//! Students' Python: calling one of its functions for an audit, and guessing which function that should be.

mod bridge;
mod functions;

pub use bridge::{Bridge, Function, Role};
pub use functions::audit_command;
