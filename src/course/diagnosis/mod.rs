//! Trying somebody's solver on boards chosen to show common mistakes, and telling which it makes.

#[cfg(test)]
mod choice;
mod findings;
mod probes;
mod report;
mod schedule;
#[cfg(test)]
mod tests;
mod trial;
mod trying;

pub use findings::{Finding, Suspects, findings};
pub use probes::{Purpose, small_boards};
pub use report::Report;
pub use schedule::Diagnosis;
pub use trial::Trial;
pub use trying::Subject;
