//! A CSV sheet as a site or a spreadsheet has saved it. Cells can be filled in, and every other byte stays as it was.

use crate::system::files::display_name;
use crate::system::inputs::Inputs;
use crate::text::{NOT_UTF8, decode};
use anyhow::{Result, bail, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

const MAX_SHEET_BYTES: usize = 64 << 20;
pub const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

pub struct Sheet {
    /// The file's own bytes after any byte-order mark. Those of UTF-16 have been turned into UTF-8.
    bytes: Vec<u8>,
    byte_order_mark: Option<&'static Encoding>,
    delimiter: u8,
    /// Empty rows are left out.
    pub rows: Vec<SheetRow>,
}

pub struct SheetRow {
    pub line: usize,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    /// Where it is in the sheet's bytes, with any quotes.
    span: Range<usize>,
}

/// New texts for cells, by the indices of their rows and columns.
pub type Edits = BTreeMap<(usize, usize), String>;

impl SheetRow {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Without the spaces round it. It is empty beyond the end of the row.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.text.trim())
    }

    /// The first column with this text, in any case.
    pub fn find(&self, text: &str) -> Option<usize> {
        self.texts().position(|own| own.eq_ignore_ascii_case(text))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|column| self.text(column))
    }
}

impl Sheet {
    pub fn read(path: &Path, inputs: &Inputs) -> Result<Sheet> {
        let sheet = Sheet::parse(&inputs.read(path, MAX_SHEET_BYTES)?);
        ensure!(
            !sheet.bytes.contains(&0),
            "{}: {NOT_UTF8} CSV",
            display_name(path)
        );
        if let Some(row) = sheet.row_with_open_quote() {
            bail!(
                "{}:{}: a quote is not closed, so the rows below it would be lost; close it, or take it out",
                display_name(path),
                row.line
            );
        }
        Ok(sheet)
    }

    /// An open quote runs on to the end of the file, or to the next quote, which then stands in the midst of the cell.
    fn row_with_open_quote(&self) -> Option<&SheetRow> {
        let is_open = |cell: &Cell| {
            let bytes = self.bytes[cell.span.clone()].trim_ascii_end();
            let quotes = bytes.iter().filter(|&&byte| byte == b'"').count();
            let is_closed = if bytes.contains(&b'\n') {
                bytes.ends_with(b"\"") && quotes.is_multiple_of(2)
            } else {
                quotes > 1
            };
            bytes.starts_with(b"\"") && !is_closed
        };
        self.rows.iter().find(|row| row.cells.iter().any(is_open))
    }

    pub fn parse(file: &[u8]) -> Sheet {
        let mark = Encoding::for_bom(file);
        let bytes = match mark {
            Some((encoding, length)) if encoding == encoding_rs::UTF_8 => file[length..].to_vec(),
            Some(_) => decode(file).into_owned().into_bytes(),
            None => file.to_vec(),
        };
        // The delimiter is the one that gives the first row the most cells.
        let width = |&delimiter: &u8| {
            rows_of(&bytes, delimiter, 1)
                .first()
                .map_or(0, SheetRow::len)
        };
        let delimiter = DELIMITERS
            .into_iter()
            .rev()
            .max_by_key(width)
            .unwrap_or(b',');
        Sheet {
            rows: rows_of(&bytes, delimiter, usize::MAX),
            bytes,
            byte_order_mark: mark.map(|(encoding, _)| encoding),
            delimiter,
        }
    }

    /// A number as this sheet writes its own. Where it has no fractions, semicolons between cells mean decimal commas.
    pub fn number_writer(&self) -> impl Fn(f64) -> String + use<> {
        let has_fraction_with = |sign: char| {
            let mut cells = self.rows.iter().flat_map(SheetRow::texts);
            cells.any(|text| text.contains(sign) && parse_number(text).is_some())
        };
        let has_commas =
            !has_fraction_with('.') && (has_fraction_with(',') || self.delimiter == b';');
        move |number| {
            let text = number.to_string();
            if has_commas {
                text.replace('.', ",")
            } else {
                text
            }
        }
    }

    /// The whole file, with some cells changed. A row that is too short for an edit gets empty cells up to it.
    pub fn edited(&self, edits: &Edits) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut copied = 0;
        let mut last_written = None;
        for (&(row, column), text) in edits {
            let cells = &self.rows[row].cells;
            let row_end = cells[cells.len() - 1].span.end;
            let span = cells
                .get(column)
                .map_or(row_end..row_end, |cell| cell.span.clone());
            bytes.extend(&self.bytes[copied..span.start]);
            let last_column = match last_written {
                Some((last_row, last_column)) if last_row == row => {
                    usize::max(last_column, cells.len() - 1)
                }
                _ => cells.len() - 1,
            };
            bytes.extend(std::iter::repeat_n(
                self.delimiter,
                column.saturating_sub(last_column),
            ));
            let was_quoted = self.bytes[span.clone()].starts_with(b"\"");
            if was_quoted
                || text
                    .bytes()
                    .any(|byte| byte == self.delimiter || byte == b'"')
            {
                bytes.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes());
            } else {
                bytes.extend(text.bytes());
            }
            copied = span.end;
            last_written = Some((row, column));
        }
        bytes.extend(&self.bytes[copied..]);
        self.in_own_encoding(bytes)
    }

    fn in_own_encoding(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Some(encoding) = self.byte_order_mark else {
            return bytes;
        };
        let marked = ["\u{FEFF}".as_bytes(), &bytes].concat();
        let text = String::from_utf8_lossy(&marked);
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            marked
        }
    }
}

fn rows_of(bytes: &[u8], delimiter: u8, most_rows: usize) -> Vec<SheetRow> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let mut rows = Vec::new();
    let mut cells = Vec::new();
    let mut buffer = vec![0; bytes.len() + 1];
    let mut start = 0;
    let mut line = 1;
    while rows.len() < most_rows {
        let (mut result, length, text_length) = reader.read_field(&bytes[start..], &mut buffer);
        // What was read ends with the delimiter or the line's end, unless it is the last cell of the file.
        let mut span = start..(start + length).saturating_sub(1).max(start);
        if result == ReadFieldResult::InputEmpty {
            span.end = bytes.len();
            (result, _, _) = reader.read_field(&[], &mut [0]);
        }
        let ReadFieldResult::Field { record_end } = result else {
            break;
        };
        // A row's first cell is read together with any line ends before it.
        while cells.is_empty() && !span.is_empty() && matches!(bytes[span.start], b'\r' | b'\n') {
            line += usize::from(bytes[span.start] == b'\n');
            span.start += 1;
        }
        start += length;
        cells.push(Cell {
            text: String::from_utf8_lossy(&buffer[..text_length]).into_owned(),
            span,
        });
        if record_end {
            let row = SheetRow {
                line,
                cells: std::mem::take(&mut cells),
            };
            line += bytes[row.cells[0].span.start..start]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            if row.texts().any(|text| !text.is_empty()) {
                rows.push(row);
            }
        }
    }
    rows
}

/// It may have a decimal comma, or a typesetter's minus sign.
pub fn parse_number(text: &str) -> Option<f64> {
    let plain = text.replace(',', ".").replace('\u{2212}', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A cell without the quote that kept a spreadsheet from running it.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}

#[test]
fn only_the_edited_cells_change() {
    let cases = [
        (
            "a,b\r\n\r\n\"x, y\",1\r\nz,\r\n",
            "a,b\r\n\r\n\"x, y\",\"7,5\"\r\nz,8\r\n",
        ),
        ("\u{FEFF}a;b\nx;\"1\"\nz;", "\u{FEFF}a;b\nx;\"7,5\"\nz;8"),
        (
            "a\tb\n\"two\nlines\"\nz\t3",
            "a\tb\n\"two\nlines\"\t7,5\nz\t8",
        ),
    ];
    for (before, after) in cases {
        let edits = Edits::from([((1, 1), "7,5".into()), ((2, 1), "8".into())]);
        let edited = Sheet::parse(before.as_bytes()).edited(&edits);
        assert_eq!(String::from_utf8(edited).unwrap(), after);
    }
}
