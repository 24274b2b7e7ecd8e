//! Writing rows one after another, as a table, CSV or JSON lines.

use super::table::{Cell, Table};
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

/// Any struct whose texts, decimals and lists come from its [`RowFormat`].
pub trait Row {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;

    fn write_csv(&self, out: &mut csv::Writer<Vec<u8>>) -> io::Result<()>;
}

impl<T: Serialize> Row for T {
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.serialize(&mut Serializer::with_formatter(&mut *out, PlainDecimals))?;
        out.write_all(b"\n")
    }

    fn write_csv(&self, out: &mut csv::Writer<Vec<u8>>) -> io::Result<()> {
        Ok(out.serialize(self)?)
    }
}

/// Does the part of the writing that needs no other row, so that any thread can. A table's rows travel as CSV.
pub enum RowEncoder {
    Json(Vec<u8>),
    Csv(Box<csv::Writer<Vec<u8>>>),
}

impl RowEncoder {
    pub fn new(format: RowFormat, has_first_row: bool) -> Self {
        if format == RowFormat::Json {
            return RowEncoder::Json(Vec::new());
        }
        let writer = csv::WriterBuilder::new()
            .has_headers(has_first_row)
            .from_writer(Vec::new());
        RowEncoder::Csv(Box::new(writer))
    }

    pub fn add(&mut self, row: &dyn Row) -> io::Result<()> {
        match self {
            RowEncoder::Json(lines) => row.write_json(lines),
            RowEncoder::Csv(writer) => row.write_csv(writer),
        }
    }

    pub fn finish(self) -> Vec<u8> {
        match self {
            RowEncoder::Json(lines) => lines,
            RowEncoder::Csv(writer) => writer.into_inner().expect("writing to memory"),
        }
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
    has_begun: bool,
    /// The names of a table's columns.
    names: Option<csv::StringRecord>,
}

impl RowWriter {
    pub fn new(format: RowFormat) -> Self {
        RowWriter {
            format,
            table: Table::default(),
            has_begun: false,
            names: None,
        }
    }

    pub fn format(&self) -> RowFormat {
        self.format
    }

    /// Writes a result that is a single row.
    pub fn write_only(format: RowFormat, row: &dyn Row, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = RowWriter::new(format);
        writer.write(row, out)?;
        writer.flush(out)
    }

    pub fn write(&mut self, row: &dyn Row, out: &mut dyn Write) -> io::Result<()> {
        if self.format == RowFormat::Json {
            return row.write_json(out);
        }
        let mut encoder = RowEncoder::new(self.format, !self.has_begun);
        encoder.add(row)?;
        self.write_encoded(&encoder.finish(), out)
    }

    /// Writes rows that a [`RowEncoder`] has prepared.
    pub fn write_encoded(&mut self, encoded: &[u8], out: &mut dyn Write) -> io::Result<()> {
        self.has_begun = true;
        if self.format != RowFormat::Table {
            return out.write_all(encoded);
        }
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(encoded);
        for record in reader.into_records() {
            let record = record?;
            let Some(names) = &self.names else {
                self.names = Some(record);
                continue;
            };
            let mut cells = names.iter().zip(&record).map(|(name, text)| Cell {
                name,
                text,
                is_number: text.is_empty() || text.parse::<f64>().is_ok(),
            });
            self.table.add(&mut cells, out)?;
        }
        Ok(())
    }

    /// A table waits for its rows to learn its widths. This writes those that it has.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table.flush(out)
    }
}
