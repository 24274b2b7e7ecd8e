//! Towers of Hanoi.

mod controls;
mod drawing;
mod engine;
mod frame_stewart;
mod judge;
pub mod notation;
mod rules;

pub use rules::HanoiRules;

impl crate::family::Family for HanoiRules {}
