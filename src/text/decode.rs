//! From the bytes of a file, however it was saved, to plain text with LF line ends.

use super::fault::{Fault, Located};
use std::borrow::Cow;

/// UTF-32, and UTF-16 without a byte-order mark, come out of [`decode`] with NULs among their characters.
pub const NOT_UTF8: &str =
    "this is binary data, or text in an encoding that is not read; save the file as UTF-8";

/// Reads UTF-8, or UTF-16 after a byte-order mark. Bytes that are not text in the encoding become U+FFFD,
/// which is harmless in a title or a comment and an error in a board.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _has_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// Undoes what editors and input methods do to ASCII, and refuses control characters.
pub fn tidy(text: &str) -> Result<Cow<'_, str>, Located> {
    if text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
    {
        return Ok(text.into());
    }
    // Python on Windows doubles the CR of a CRLF that it is asked to write; DOS ended files with ^Z.
    let text = text
        .trim_end_matches('\x1A')
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    let text: String = text.replace('…', "...").chars().filter_map(plain).collect();
    match text
        .char_indices()
        .find(|&(_, c)| c.is_control() && c != '\n' && c != '\t')
    {
        None => Ok(text.into()),
        Some((at, c)) => {
            let cause = if c == '\0' {
                NOT_UTF8.into()
            } else {
                format!(
                    "this is binary data, not text: it holds the control character U+{:04X}",
                    c as u32
                )
            };
            Err(Fault::at(&text[at..], cause)
                .locate(&text)
                .without_excerpt())
        }
    }
}

fn plain(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = 0xFEE0;
    Some(match c {
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{AD}' => return None,
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET)?,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '。' => '.',
        '《' => '<',
        '》' => '>',
        'ˆ' => '^',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\t' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}
