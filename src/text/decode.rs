//! From the bytes of a file, however it was saved, to plain text with LF line ends.

use super::fault::{Fault, Located};
use std::borrow::Cow;

/// Bytes that are not text in the encoding become U+FFFD, which is harmless in a title or a comment and
/// an error in a board.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes
            .chunks(2)
            .map(|pair| pair.try_into().map_or(0xFFFD, unit));
        char::decode_utf16(units)
            .map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    let utf32 = |unit: fn([u8; 4]) -> u32| {
        let units = bytes
            .chunks(4)
            .map(|four| four.try_into().map_or(0xFFFD, unit));
        units
            .map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    // UTF-16 without a byte-order mark shows by the zero half of its ASCII characters.
    let zeros = |first: usize| {
        bytes
            .iter()
            .take(4096)
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] => utf32(u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] => utf32(u32::from_be_bytes),
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        _ if zeros(1) > 3 + 4 * zeros(0) => utf16(u16::from_le_bytes),
        _ if zeros(0) > 3 + 4 * zeros(1) => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes),
    }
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
            let cause = format!(
                "this is binary data, not text: it holds the control character U+{:04X}",
                c as u32
            );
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
