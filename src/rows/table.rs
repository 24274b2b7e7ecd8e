//! Aligned columns for people.

use crate::text::printable;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Rows wait so that the columns can fit them all, but no more than this many.
const MOST_WAITING: usize = 1000;
pub const BAR_WIDTH: usize = 20;

pub struct Cell<'a> {
    pub name: &'a str,
    /// Empty for null.
    pub text: &'a str,
    pub is_number: bool,
}

struct Column {
    name: String,
    width: usize,
    is_text: bool,
}

#[derive(Default)]
pub struct Table {
    /// The field to draw a bar for, relative to its largest value among the rows written together.
    pub bars: Option<&'static str>,
    columns: Vec<Column>,
    waiting: Vec<Vec<String>>,
    has_header: bool,
}

impl Table {
    pub fn add(
        &mut self,
        cells: &mut dyn Iterator<Item = Cell>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut row = Vec::new();
        for (index, cell) in cells.enumerate() {
            let Cell {
                name,
                text,
                is_number,
            } = cell;
            if index == self.columns.len() {
                self.columns.push(Column {
                    name: name.into(),
                    width: 0,
                    is_text: false,
                });
            }
            let column = &mut self.columns[index];
            column.is_text |= !is_number;
            row.push(match text.parse::<f64>() {
                Ok(seconds) if is_number && column.name.contains("seconds") => {
                    format!("{seconds:.6}")
                }
                _ if is_number && text.is_empty() => "-".into(),
                _ => printable(text).into_owned(),
            });
        }
        self.waiting.push(row);
        if self.waiting.len() < MOST_WAITING {
            Ok(())
        } else {
            self.flush(out)
        }
    }

    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let mut rows = std::mem::take(&mut self.waiting);
        if !std::mem::replace(&mut self.has_header, true) {
            rows.insert(
                0,
                self.columns
                    .iter()
                    .map(|column| column.name.clone())
                    .collect(),
            );
        }
        if let Some(column) = self
            .columns
            .iter()
            .position(|column| Some(&*column.name) == self.bars)
        {
            add_bars(&mut rows, column);
        }
        for row in &rows {
            for (column, cell) in self.columns.iter_mut().zip(row) {
                column.width = column.width.max(cell.width());
            }
        }
        for row in rows {
            let mut line = String::new();
            for (column, cell) in self.columns.iter().zip(row) {
                let padding = " ".repeat(column.width - cell.width());
                line.extend(if column.is_text {
                    [&cell, &padding, "  "]
                } else {
                    [&padding, &cell, "  "]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

fn add_bars(rows: &mut [Vec<String>], column: usize) {
    let size = |row: &Vec<String>| row[column].parse().unwrap_or(0.0);
    let largest = rows.iter().map(size).fold(0.0, f64::max);
    for row in rows {
        row[column] = format!(
            "{} {:BAR_WIDTH$}",
            row[column],
            bar(size(row), largest, BAR_WIDTH)
        );
    }
}

/// A bar that is `width` characters long for the largest value, and visible for any above zero.
fn bar(value: f64, largest: f64, width: usize) -> String {
    let eighths = if value > 0.0 {
        (value / largest * 8.0 * width as f64).round().max(1.0) as usize
    } else {
        0
    };
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
