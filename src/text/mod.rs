//! The stages of reading that all dialects share: decoding, lines, layouts and grids of marks.
//!
//! Each stage hands on slices of the one source text, so an error at any of them knows its place.

pub mod cutting;
mod decode;
mod display;
mod fault;
pub mod grid;
pub mod layout;
pub mod lines;
pub mod packaging;
mod stream;

pub use decode::{NOT_UTF8, decode, tidy};
pub use display::{indented, is_command, printable, side_by_side, wrapped};
pub use fault::{Fault, Located, Reading, is_within, line_number, offset};
pub use packaging::titles::TITLE_LINES;
pub use stream::{LineBlocks, check_size};

pub const NO_SOLUTION: &str = "No solution";

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    Symbols,
    Digits,
    Tiles,
    Letters,
    Hanoi,
}

impl Dialect {
    /// Whether a state may hold a character that its puzzle's start does not. Blocks may be written in either dialect
    /// of the course's.
    pub fn has_symbol(self, c: char) -> bool {
        match self {
            Dialect::Symbols | Dialect::Digits | Dialect::Letters => "01234567<>^vV.|".contains(c),
            Dialect::Tiles => c.is_ascii_digit() || "_.xX-*|".contains(c),
            Dialect::Hanoi => c.is_ascii_digit(),
        }
    }
}

/// Boards on one line, with `/` between their rows.
pub fn one_line(boards: &str) -> String {
    boards.trim_end().replace('\n', "/")
}

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "two" for a small number, and digits for a large one.
pub fn in_words(count: usize) -> String {
    ["no", "one", "two", "three", "four"]
        .get(count)
        .map_or(count.to_string(), |word| word.to_string())
}
