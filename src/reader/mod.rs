//! From an argument, a file or a list to puzzles.
//!
//! ```text
//! text -> layouts -> settings for each -> the exact reader -> puzzles -> exactly one?
//! ```
//!
//! | Word | Meaning | Where |
//! |---|---|---|
//! | layout | What each line is: a row of some board, or packaging | `text/layout.rs`, `layouts.rs` |
//! | settings | The dialect, the marks, the pieces, the goal and so on. Flags fill some, and conventions the rest | `family/options.rs` |
//! | doubt | A setting for which several conventions fit. Each of its values is read | Each family's `notation` |
//! | offer | A value that no convention suggests, and that is tried only to give true advice | The same |
//! | candidate | A puzzle, with the choices that it was made from | `candidates.rs` |
//! | plain form | The arguments that give a puzzle with nothing left to guess | `family/reading.rs` |

pub mod batch;
mod candidates;
mod families;
#[cfg(test)]
mod fuzz_tests;
#[cfg(test)]
mod law_tests;
mod layouts;
mod lists;
mod load;
pub mod named;
mod source;
#[cfg(test)]
mod spelling_tests;
#[cfg(test)]
mod tests;
mod texts;
#[cfg(test)]
mod typo_tests;
mod width;

pub use candidates::{all_readings, read};
pub use families::tile_goal;
pub use lists::Fields;
pub use load::Reader;
pub use source::Source;
