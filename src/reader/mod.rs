//! From an argument, a file or a list to puzzles.

pub mod batch;
mod detect;
mod dialects;
mod lists;
mod load;
pub mod named;
mod options;
mod source;
#[cfg(test)]
mod spelling_tests;
#[cfg(test)]
mod tests;

pub use dialects::read;
#[cfg(test)]
pub use dialects::{Assumptions, built_in};
pub use lists::Fields;
pub use load::Reader;
pub use options::ReadOptions;
pub use source::Source;
