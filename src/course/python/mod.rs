//! Students' Python: calling one of its functions for an audit, and finding which function that should be.

mod bridge;
mod samples;
mod suggestions;

pub use bridge::{Bridge, Function, Role};
pub use samples::Samples;
pub use suggestions::Suggestions;
