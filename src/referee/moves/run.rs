//! A run of bare moves of tiles, such as `uurdl`, `"up", "left"` or `4 7 8`.
//!
//! A move with more of its own kind after it leaves the grammar nothing to decide, so it is taken without the
//! grammar's many looks ahead. A line of millions of moves is a run but for its ends.

use super::scanner::Scanner;
use crate::rules::Direction;

fn after_separators(text: &str) -> Scanner<'_> {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b',' | b'"' | b'\'');
    Scanner(&text[text.bytes().take_while(is_separator).count()..])
}

/// Each direction, with the text after it, as long as another follows.
pub fn directions(text: &str) -> impl Iterator<Item = (Direction, &str)> {
    let first_of = |text| {
        let mut text = after_separators(text);
        Some((text.direction()?, text.0))
    };
    let mut next = first_of(text);
    std::iter::from_fn(move || {
        let (direction, rest) = next?;
        next = first_of(rest);
        next.map(|_| (direction, rest))
    })
}

/// Each tile, with the text after it, as long as two more follow. One more could be a column, with this for its row.
pub fn tiles(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let first_of = |text| {
        let mut text = after_separators(text);
        let tile = text.number().filter(|&tile| tile > 0)?;
        Some((tile, text.0))
    };
    let mut next = first_of(text);
    let mut second = next.and_then(|(_, rest)| first_of(rest));
    std::iter::from_fn(move || {
        let current = next?;
        let third = first_of(second?.1)?;
        next = second.replace(third);
        Some(current)
    })
}
