//! Text as a terminal shows it: made harmless, indented, wrapped or set side by side.

use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

/// Whether a terminal would obey this character rather than show it.
pub fn is_command(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Spells out such characters.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(is_command) {
        return text.into();
    }
    text.chars()
        .map(|c| {
            if is_command(c) {
                c.escape_default().to_string()
            } else {
                c.to_string()
            }
        })
        .collect()
}

/// Two drawings next to each other.
pub fn side_by_side(left: &str, right: &str) -> String {
    let width = left.lines().map(str::width).max().unwrap_or(0);
    let arrow = |row: usize| {
        if row == left.lines().count() / 2 {
            "->"
        } else {
            "  "
        }
    };
    let rows = left.lines().zip(right.lines()).enumerate();
    rows.map(|(row, (left, right))| {
        format!(
            "{left}{}  {}  {right}\n",
            " ".repeat(width - left.width()),
            arrow(row)
        )
    })
    .collect()
}

/// Lines set in by two spaces, with nothing in them that a terminal would obey.
pub fn indented(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {}\n", printable(line)))
        .collect()
}

/// A paragraph as lines that fit a terminal.
pub fn wrapped(paragraph: &str) -> String {
    const WIDTH: usize = 76;
    // A flag or a path must stay whole, so that it can be copied.
    let options = textwrap::Options::new(WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(paragraph, options) + "\n"
}
