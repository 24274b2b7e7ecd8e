//! A row as flat cells, for CSV and tables. `serde_json` walks the row, with other punctuation.

use super::printable;
use serde_json::ser::{CharEscape, Formatter};
use std::io::{self, Write};

// No cell can hold these, as control characters are spelled out.
const END_OF_ROW: u8 = 0x1D;
const END_OF_CELL: u8 = 0x1E;
const END_OF_NAME: u8 = 0x1F;
const TEXT: u8 = 0x02;

pub struct Cell<'a> {
    /// Only the first row need have names.
    pub name: &'a str,
    /// Empty for null. A list has semicolons between its items.
    pub text: &'a str,
    pub is_number: bool,
}

/// The rows that [`Flat`] wrote.
pub fn rows(mut flat: &str) -> impl Iterator<Item = impl Iterator<Item = Cell<'_>> + Clone> {
    std::iter::from_fn(move || {
        let mut row;
        (row, flat) = flat.split_once(char::from(END_OF_ROW))?;
        Some(std::iter::from_fn(move || {
            let name = take_until(END_OF_NAME, &mut row)?;
            let value = take_until(END_OF_CELL, &mut row)?;
            let is_number = value.as_bytes().first() != Some(&TEXT);
            Some(Cell {
                name,
                text: &value[usize::from(!is_number)..],
                is_number,
            })
        }))
    })
}

/// Cells are too short for `split` to pay.
#[inline]
fn take_until<'a>(end: u8, rest: &mut &'a str) -> Option<&'a str> {
    let (taken, after) = rest.split_at(rest.as_bytes().iter().position(|&byte| byte == end)?);
    *rest = &after[1..];
    Some(taken)
}

pub struct Flat {
    has_names: bool,
    place: Place,
}

#[derive(PartialEq)]
enum Place {
    Name,
    Value,
    List,
}

impl Flat {
    pub fn new(has_names: bool) -> Self {
        Flat {
            has_names,
            place: Place::Name,
        }
    }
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
        end_array => &[],
        begin_object => &[],
        end_object_value => &[END_OF_CELL],
        end_object => &[END_OF_ROW],
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, _: &mut W, _: bool) -> io::Result<()> {
        self.place = Place::Name;
        Ok(())
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.place = Place::Value;
        out.write_all(&[END_OF_NAME])
    }

    fn write_bool<W: ?Sized + Write>(&mut self, out: &mut W, value: bool) -> io::Result<()> {
        out.write_all(&[TEXT])?;
        out.write_all(if value { b"true" } else { b"false" })
    }

    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        write!(out, "{value}")
    }

    fn begin_string<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        if self.place == Place::Value {
            out.write_all(&[TEXT])
        } else {
            Ok(())
        }
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.place == Place::Name && !self.has_names {
            Ok(())
        } else {
            out.write_all(printable(text).as_bytes())
        }
    }

    fn write_char_escape<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        escape: CharEscape,
    ) -> io::Result<()> {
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
        self.place = Place::List;
        out.write_all(&[TEXT])
    }

    fn begin_array_value<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b"; " })
    }
}
