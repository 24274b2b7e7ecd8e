//! Writing rows one after another, as a table, CSV or JSON lines.

use super::cells::{self, Flat};
use super::table::Table;
use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;
use std::io::{self, Write};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum RowFormat {
    Table,
    Csv,
    Json,
}

/// Any struct of numbers, texts and lists of them.
pub trait Row {
    /// Does the part of the writing that needs no other row, so that any thread can.
    fn encode(&self, format: RowFormat, may_be_first: bool, out: &mut dyn Write) -> io::Result<()>;
}

impl<T: Serialize> Row for T {
    fn encode(&self, format: RowFormat, may_be_first: bool, out: &mut dyn Write) -> io::Result<()> {
        if format != RowFormat::Json {
            // A row is a hundred small writes, which are much cheaper to a `Vec` than to a `dyn Write`.
            let mut flat = Vec::with_capacity(512);
            self.serialize(&mut Serializer::with_formatter(
                &mut flat,
                Flat::new(may_be_first),
            ))?;
            return out.write_all(&flat);
        }
        self.serialize(&mut Serializer::with_formatter(&mut *out, PlainDecimals))?;
        out.write_all(b"\n")
    }
}

/// JSON whose numbers have no exponent, and no fraction when they are whole.
struct PlainDecimals;

impl Formatter for PlainDecimals {
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        write!(out, "{value}")
    }
}

/// To four decimal places.
pub fn rounded(number: f64) -> f64 {
    // A larger number has no such decimals, and scaling it could overflow.
    if number.abs() < 1e14 {
        (number * 1e4).round() / 1e4
    } else {
        number
    }
}

pub fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

pub struct RowWriter {
    format: RowFormat,
    pub table: Table,
    has_header: bool,
}

impl RowWriter {
    pub fn new(format: RowFormat) -> Self {
        RowWriter {
            format,
            table: Table::default(),
            has_header: false,
        }
    }

    /// Writes a result that is a single row.
    pub fn write_only(format: RowFormat, row: &dyn Row, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = RowWriter::new(format);
        writer.write(row, out)?;
        writer.flush(out)
    }

    pub fn write(&mut self, row: &dyn Row, out: &mut dyn Write) -> io::Result<()> {
        if self.format == RowFormat::Json {
            return row.encode(self.format, true, out);
        }
        let mut encoded = Vec::new();
        row.encode(self.format, true, &mut encoded)?;
        self.write_encoded(&encoded, out)
    }

    /// Writes rows that [`Row::encode`] has prepared.
    pub fn write_encoded(&mut self, encoded: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let flat = || std::str::from_utf8(encoded).map_err(io::Error::other);
        match self.format {
            RowFormat::Json => out.write_all(encoded),
            RowFormat::Csv => self.write_csv(flat()?, out),
            RowFormat::Table => {
                cells::rows(flat()?).try_for_each(|mut row| self.table.add(&mut row, out))
            }
        }
    }

    fn write_csv(&mut self, flat: &str, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = Vec::new();
        let mut record = csv::ByteRecord::new();
        let mut writer = csv::WriterBuilder::new()
            .buffer_capacity(1024)
            .from_writer(&mut lines);
        for row in cells::rows(flat) {
            if !std::mem::replace(&mut self.has_header, true) {
                writer.write_record(row.clone().map(|cell| cell.name))?;
            }
            record.clear();
            for cell in row {
                // A spreadsheet would run text that starts like a formula.
                if !cell.is_number
                    && cell.text.starts_with(['=', '+', '-', '@', '\t'])
                    && cell.text != "-"
                {
                    record.push_field(format!("'{}", cell.text).as_bytes());
                } else {
                    record.push_field(cell.text.as_bytes());
                }
            }
            writer.write_byte_record(&record)?;
        }
        drop(writer);
        out.write_all(&lines)
    }

    /// A table waits for its rows to learn its widths. This writes those that it has.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table.flush(out)
    }
}
