//! Writing records one after another, as a table, CSV or JSON lines.

use super::table::Table;
use super::{Record, Value};
use std::fmt::Write as _;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum RowFormat {
    Table,
    Csv,
    Json,
}

/// Records made ready for writing. CSV and JSON lines stand alone, so any thread can prepare them.
#[derive(Default)]
pub struct Rows {
    names: Vec<&'static str>,
    lines: Vec<u8>,
    for_table: Vec<Record>,
}

impl RowFormat {
    pub fn prepare(self, records: impl IntoIterator<Item = Record>) -> Rows {
        let mut records = records.into_iter().peekable();
        let names = records.peek().into_iter().flatten().map(|&(name, _)| name).collect();
        let mut rows = Rows { names, ..Rows::default() };
        let written = match self {
            RowFormat::Json => records.try_for_each(|record| json_line(&record, &mut rows.lines)),
            RowFormat::Csv => {
                write_csv(records.map(|record| record.into_iter().map(|(_, value)| value)), &mut rows.lines)
            }
            RowFormat::Table => return Rows { for_table: records.collect(), ..rows },
        };
        written.expect("writing to memory");
        rows
    }
}

pub struct RowWriter {
    format: RowFormat,
    table: Table,
    has_header: bool,
}

impl RowWriter {
    pub fn new(format: RowFormat) -> Self {
        RowWriter { format, table: Table::default(), has_header: false }
    }

    /// In a table, draws a bar for this field.
    pub fn with_bars(mut self, field: Option<&'static str>) -> Self {
        self.table.bars = field;
        self
    }

    pub fn write(&mut self, rows: Rows, out: &mut impl Write) -> io::Result<()> {
        if self.format == RowFormat::Csv && !self.has_header && !rows.names.is_empty() {
            self.has_header = true;
            writeln!(out, "{}", rows.names.join(","))?;
        }
        out.write_all(&rows.lines)?;
        rows.for_table.into_iter().try_for_each(|record| self.table.add(record, out))
    }

    /// A table waits for its rows to learn its widths. This writes those that it has.
    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.table.flush(out)
    }

    pub fn write_all(
        mut self,
        records: impl IntoIterator<Item = Record>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.write(self.format.prepare(records), out)?;
        self.flush(out)
    }
}

fn json_line(record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
    for (index, (name, value)) in record.iter().enumerate() {
        write!(out, "{}\"{name}\":", if index == 0 { '{' } else { ',' })?;
        json_value(value, out)?;
    }
    out.write_all(b"}\n")
}

fn json_value(value: &Value, out: &mut Vec<u8>) -> io::Result<()> {
    match value {
        Value::Null => out.write_all(b"null"),
        Value::Text(text) => Ok(serde_json::to_writer(out, text)?),
        Value::List(items) => {
            out.push(b'[');
            for (index, item) in items.iter().enumerate() {
                out.extend((index > 0).then_some(b','));
                json_value(item, out)?;
            }
            out.write_all(b"]")
        }
        plain => write!(out, "{plain}"),
    }
}

pub(super) fn write_csv(
    rows: impl Iterator<Item: IntoIterator<Item = Value>>,
    out: impl Write,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let (mut line, mut cell) = (csv::ByteRecord::new(), String::new());
    for row in rows {
        line.clear();
        for value in row {
            cell.clear();
            let _ = write!(cell, "{value}");
            // A spreadsheet would run text that starts like a formula.
            if value.as_number().is_none()
                && cell.starts_with(['=', '+', '-', '@', '\t', '\r'])
                && cell != "-"
            {
                cell.insert(0, '\'');
            }
            line.push_field(cell.as_bytes());
        }
        writer.write_byte_record(&line)?;
    }
    writer.flush()
}
