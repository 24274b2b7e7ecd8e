//! Rows as CSV, in which text stays text when a spreadsheet opens it.

use super::row::{Row, Value};
use crate::text::printable;
use std::fmt::Write;

pub type CsvWriter = csv::Writer<Vec<u8>>;

pub fn write_row(row: &Row, out: &mut CsvWriter) -> csv::Result<()> {
    // To grow a string takes the allocator's lock, so this begins with room for any usual number.
    let mut cell = String::with_capacity(32);
    for (_, value) in &row.fields {
        match value {
            Value::Text(text) => write_text(text, out)?,
            Value::List(_) | Value::Words(_) => write_text(&value.to_string(), out)?,
            _ => {
                cell.clear();
                write!(cell, "{value}").expect("writing to memory");
                out.write_field(&cell)?;
            }
        }
    }
    // A record with no more fields ends the row.
    out.write_record(None::<&[u8]>)
}

/// A quote in front keeps a spreadsheet from running what looks like a formula.
fn write_text(text: &str, out: &mut CsvWriter) -> csv::Result<()> {
    let text = printable(text);
    if text.starts_with(['=', '+', '-', '@']) && text != "-" {
        out.write_field(format!("'{text}"))
    } else {
        out.write_field(text.as_bytes())
    }
}
