//! The part of a solution's file that is in memory.

use crate::text;

/// Some whole lines.
#[derive(Clone, Copy)]
pub struct Chunk<'t> {
    pub text: &'t str,
    /// The number of the first in the file.
    pub first_line: usize,
    pub is_last: bool,
}

impl Chunk<'_> {
    /// The number of the line that a slice of it begins in. It takes as long as reading up to there.
    pub fn line_of(&self, place: &str) -> usize {
        self.first_line + text::line_number(self.text, place) - 1
    }
}
