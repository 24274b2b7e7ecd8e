//! Writing rows one after another, in the format that the user chose.

use super::csv_cells::{self, CsvWriter};
use super::json;
use super::row::{Name, Row};
use super::table::{self, Cell, Table};
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum RowFormat {
    Table,
    Csv,
    Json,
}

/// Some rows that have been turned into text. That needs no other row, so any thread can do it.
pub struct EncodedRows {
    names: Vec<Name>,
    body: Body,
}

enum Body {
    Table(Vec<Vec<Cell>>),
    Csv(Box<CsvWriter>),
    Json(Vec<u8>),
}

impl EncodedRows {
    pub fn new(format: RowFormat) -> Self {
        let body = match format {
            RowFormat::Table => Body::Table(Vec::new()),
            RowFormat::Csv => Body::Csv(Box::new(CsvWriter::from_writer(Vec::new()))),
            RowFormat::Json => Body::Json(Vec::new()),
        };
        EncodedRows {
            names: Vec::new(),
            body,
        }
    }

    pub fn add(&mut self, row: &Row) {
        if self.names.is_empty() {
            self.names = row.names();
        }
        match &mut self.body {
            Body::Table(lines) => lines.push(table::cells(row)),
            Body::Csv(writer) => csv_cells::write_row(row, writer).expect("writing to memory"),
            Body::Json(lines) => json::write_line(row, lines).expect("writing to memory"),
        }
    }

    /// Roughly the memory that they hold.
    pub fn bytes(&self) -> usize {
        match &self.body {
            Body::Table(lines) => lines.iter().flatten().map(Cell::bytes).sum(),
            Body::Csv(writer) => writer.get_ref().len(),
            Body::Json(lines) => lines.len(),
        }
    }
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

    /// Writes a whole result.
    pub fn write_all<'a>(
        mut self,
        rows: impl IntoIterator<Item = Row<'a>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        for row in rows {
            self.write(&row, out)?;
        }
        self.flush(out)
    }

    pub fn write(&mut self, row: &Row, out: &mut dyn Write) -> io::Result<()> {
        // A row of JSON may hold a path of any length, so it goes straight out.
        if self.format == RowFormat::Json {
            return json::write_line(row, out);
        }
        let mut encoded = EncodedRows::new(self.format);
        encoded.add(row);
        self.write_encoded(encoded, out)
    }

    pub fn write_encoded(&mut self, rows: EncodedRows, out: &mut dyn Write) -> io::Result<()> {
        match rows.body {
            Body::Table(lines) => {
                for cells in lines {
                    self.table.add_cells(&rows.names, cells, out)?;
                }
                Ok(())
            }
            Body::Csv(writer) => {
                if !self.has_header && !rows.names.is_empty() {
                    writeln!(out, "{}", rows.names.join(","))?;
                    self.has_header = true;
                }
                out.write_all(&writer.into_inner().expect("writing to memory"))
            }
            Body::Json(lines) => out.write_all(&lines),
        }
    }

    /// A table holds its rows back until it knows how wide its columns are. This writes those that it has.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.table.flush(out)
    }
}
