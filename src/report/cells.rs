//! A row as flat cells, for CSV and tables. `serde_json` walks the row, with other punctuation.

use super::printable;
use serde_json::ser::{CharEscape, Formatter};
use std::io::{self, Write};

// No cell can hold these, as control characters are spelled out.
const END_OF_ROW: char = '\x1D';
const END_OF_CELL: char = '\x1E';
const END_OF_NAME: char = '\x1F';
const TEXT: char = '\x02';

pub struct Cell<'a> {
    pub name: &'a str,
    /// Empty for null. A list has semicolons between its items.
    pub text: &'a str,
    pub is_number: bool,
}

/// The rows that [`Flat`] wrote.
pub fn rows(flat: &str) -> impl Iterator<Item = impl Iterator<Item = Cell<'_>> + Clone> {
    flat.split_terminator(END_OF_ROW).map(|row| row.split_terminator(END_OF_CELL).map(cell))
}

fn cell(flat: &str) -> Cell<'_> {
    let (name, value) = flat.split_at(flat.bytes().position(|byte| byte == END_OF_NAME as u8).unwrap_or(0));
    let text = value[1..].trim_start_matches(TEXT);
    Cell { name: name.trim_start_matches(TEXT), text, is_number: text.len() + 1 == value.len() }
}

#[derive(Default)]
pub struct Flat {
    is_in_list: bool,
}

/// Gives some of a formatter's methods a fixed text to write.
macro_rules! punctuation {
    ($($method:ident => $text:expr,)*) => {$(
        fn $method<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
            out.write_all($text)
        }
    )*};
}

impl Formatter for Flat {
    punctuation! {
        write_null => &[],
        end_string => &[],
        begin_object => &[],
        begin_object_value => &[END_OF_NAME as u8],
        end_object_value => &[END_OF_CELL as u8],
        end_object => &[END_OF_ROW as u8],
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn write_bool<W: ?Sized + Write>(&mut self, out: &mut W, value: bool) -> io::Result<()> {
        write!(out, "{TEXT}{value}")
    }

    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        write!(out, "{value}")
    }

    fn begin_string<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.is_in_list { Ok(()) } else { out.write_all(&[TEXT as u8]) }
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        out.write_all(printable(text).as_bytes())
    }

    fn write_char_escape<W: ?Sized + Write>(&mut self, out: &mut W, escape: CharEscape) -> io::Result<()> {
        let byte = match escape {
            CharEscape::Quote => return out.write_all(b"\""),
            CharEscape::ReverseSolidus => return out.write_all(b"\\"),
            CharEscape::Solidus => return out.write_all(b"/"),
            CharEscape::LineFeed => return out.write_all(b"\n"),
            CharEscape::Tab => return out.write_all(b"\t"),
            CharEscape::Backspace => 8,
            CharEscape::FormFeed => 12,
            CharEscape::CarriageReturn => b'\r',
            CharEscape::AsciiControl(byte) => byte,
        };
        write!(out, "{}", char::from(byte).escape_default())
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.is_in_list = true;
        out.write_all(&[TEXT as u8])
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b"; " })
    }

    fn end_array<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
        self.is_in_list = false;
        Ok(())
    }
}
