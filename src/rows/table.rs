//! Rows as aligned columns, for people.

use super::row::{Name, Row, Value};
use crate::text::printable;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Rows are held back so that the columns can fit them all, but no more than this many.
const PAGE_ROWS: usize = 1000;
/// The spaces between two columns.
const GAP: usize = 2;
const BAR_WIDTH: usize = 20;
const MISSING: &str = "-";
/// A table that must fit a width drops columns to leave this much for its first one.
const NARROWEST_FIRST_COLUMN: usize = 18;
/// The first column is never cut to less than this.
const SHORTEST_TEXT: usize = 8;

pub struct Cell {
    /// Empty if there is no value.
    text: String,
    is_word: bool,
}

struct Column {
    name: Name,
    width: usize,
    /// Words are aligned left, and numbers right.
    has_words: bool,
    /// The cells of the rows that are held back.
    cells: Vec<String>,
}

/// How a table with many columns is made to fit a width. Each page then stands by itself: empty columns are left
/// out, and the first column is cut short if nothing else helps.
#[derive(Clone, Copy)]
pub struct Fit {
    pub width: usize,
    /// If one of these has the same value in every row, that is written once, above the table.
    pub shared: &'static [&'static str],
    /// Where there is too little room, these are left out, in this order.
    pub dispensable: &'static [&'static str],
}

#[derive(Default)]
pub struct Table {
    /// The column to draw bars for, relative to its largest value on the page.
    pub bars: Option<&'static str>,
    pub fit: Option<Fit>,
    /// A line for the top of the next fitted page.
    pub remark: Option<&'static str>,
    columns: Vec<Column>,
    has_header: bool,
}

pub fn cells(row: &Row) -> Vec<Cell> {
    row.fields
        .iter()
        .map(|(_, value)| Cell::of(value))
        .collect()
}

impl Cell {
    fn of(value: &Value) -> Cell {
        let text = match value {
            Value::Fixed(number, decimals) => format!("{number:.decimals$}"),
            _ => printable(&value.to_string()).into_owned(),
        };
        let is_number = matches!(
            value,
            Value::Count(_) | Value::Decimal(_) | Value::Fixed(..)
        );
        Cell {
            is_word: !is_number && !text.is_empty(),
            text,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Cell>() + self.text.len()
    }
}

impl Table {
    pub fn add(&mut self, row: &Row, out: &mut dyn Write) -> io::Result<()> {
        self.add_cells(&row.names(), cells(row), out)
    }

    pub(super) fn add_cells(
        &mut self,
        names: &[Name],
        cells: Vec<Cell>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.columns.is_empty() {
            self.columns = names.iter().cloned().map(Column::named).collect();
        }
        for (column, cell) in self.columns.iter_mut().zip(cells) {
            column.has_words |= cell.is_word;
            column.cells.push(cell.text);
        }
        if self.held_rows() == PAGE_ROWS {
            self.flush(out)?;
        }
        Ok(())
    }

    fn held_rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    /// Writes the rows that are held back.
    pub fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.held_rows() == 0 {
            return Ok(());
        }
        let Some(fit) = self.fit else {
            return self.write_page(out);
        };
        self.write_shared_values(fit, out)?;
        if let Some(remark) = self.remark.take() {
            writeln!(out, "{remark}")?;
        }
        writeln!(out)?;
        self.narrow_to(fit);
        self.write_page(out)?;
        self.columns.clear();
        self.has_header = false;
        Ok(())
    }

    /// Takes those columns out of the table, and the empty ones too.
    fn write_shared_values(&mut self, fit: Fit, out: &mut dyn Write) -> io::Result<()> {
        for column in std::mem::take(&mut self.columns) {
            let first = &column.cells[0];
            let is_uniform = column.cells.iter().all(|cell| cell == first);
            if is_uniform && first.is_empty() {
                continue;
            }
            if is_uniform && fit.shared.contains(&&*column.name) {
                let room = fit.width - column.name.len() - GAP;
                writeln!(out, "{}: {}", column.name, shortened(first, room))?;
            } else {
                self.columns.push(column);
            }
        }
        Ok(())
    }

    fn narrow_to(&mut self, fit: Fit) {
        if self.columns.is_empty() {
            return;
        }
        let room_for_first = |columns: &[Column]| {
            let others: usize = columns[1..]
                .iter()
                .map(|column| GAP + column.widest_cell())
                .sum();
            fit.width.saturating_sub(others)
        };
        for &name in fit.dispensable {
            let wanted = self.columns[0].widest_cell().min(NARROWEST_FIRST_COLUMN);
            if room_for_first(&self.columns) < wanted {
                self.columns.retain(|column| column.name != name);
            }
        }
        let room = room_for_first(&self.columns);
        if room <= self.columns[0].widest_cell() + BAR_WIDTH {
            self.bars = None;
        }
        for cell in &mut self.columns[0].cells {
            *cell = shortened(cell, room.max(SHORTEST_TEXT));
        }
    }

    fn write_page(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for column in &mut self.columns {
            if !self.has_header {
                column.cells.insert(0, column.name.to_string());
            }
            if self.bars == Some(&column.name) {
                column.add_bars();
            }
            column.width = column.width.max(column.widest_cell());
        }
        self.has_header = true;
        for row in 0..self.held_rows() {
            let mut line = String::new();
            for column in &self.columns {
                column.write_cell(row, &mut line);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        for column in &mut self.columns {
            column.cells.clear();
        }
        Ok(())
    }
}

impl Column {
    fn named(name: Name) -> Column {
        Column {
            name,
            width: 0,
            has_words: false,
            cells: Vec::new(),
        }
    }

    fn widest_cell(&self) -> usize {
        let widths = self.cells.iter().map(|cell| cell.width());
        widths.fold(self.name.len(), usize::max)
    }

    fn write_cell(&self, row: usize, line: &mut String) {
        let cell = &self.cells[row];
        let text = if cell.is_empty() { MISSING } else { cell };
        let padding = std::iter::repeat_n(' ', self.width - text.width());
        if self.has_words {
            line.push_str(text);
            line.extend(padding);
        } else {
            line.extend(padding);
            line.push_str(text);
        }
        line.extend([' '; GAP]);
    }

    fn add_bars(&mut self) {
        let size = |cell: &String| cell.parse().unwrap_or(0.0);
        let largest = self.cells.iter().map(size).fold(0.0, f64::max);
        for cell in &mut self.cells {
            *cell = format!("{cell} {:BAR_WIDTH$}", bar(size(cell), largest));
        }
    }
}

/// A bar that is [`BAR_WIDTH`] long for the largest value, and visible for any above zero.
fn bar(value: f64, largest: f64) -> String {
    let eighths = if value > 0.0 {
        (value / largest * 8.0 * BAR_WIDTH as f64).round().max(1.0) as usize
    } else {
        0
    };
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The end of a text that is too wide, since it is there that the names of files differ.
fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let surely_too_many = text.chars().count().saturating_sub(width);
    let mut tails = text
        .char_indices()
        .skip(surely_too_many)
        .map(|(at, _)| &text[at..]);
    let tail = tails.find(|tail| tail.width() < width).unwrap_or_default();
    format!("\u{2026}{tail}")
}
