//! Aligned columns for people.

use super::{Record, Value, printable};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// Rows wait so that the columns can fit them all, but no more than this many.
const MOST_WAITING: usize = 1000;
const BAR_WIDTH: usize = 20;

#[derive(Default)]
pub struct Table {
    /// The field to draw a bar for, relative to its largest value among the rows written together.
    pub bars: Option<&'static str>,
    waiting: Vec<Record>,
    widths: Vec<usize>,
}

impl Table {
    pub fn add(&mut self, record: Record, out: &mut impl Write) -> io::Result<()> {
        self.waiting.push(record);
        if self.waiting.len() < MOST_WAITING { Ok(()) } else { self.flush(out) }
    }

    pub fn flush(&mut self, out: &mut impl Write) -> io::Result<()> {
        let records = std::mem::take(&mut self.waiting);
        let Some(first) = records.first() else { return Ok(()) };
        let mut rows: Vec<Vec<String>> =
            records.iter().map(|record| record.iter().map(|(_, value)| cell(value)).collect()).collect();
        let has_text = |column: usize| {
            records
                .iter()
                .any(|record| matches!(record[column].1, Value::Text(_) | Value::Flag(_) | Value::List(_)))
        };
        let is_text: Vec<bool> = (0..first.len()).map(has_text).collect();

        let bar_column = first.iter().position(|&(name, _)| Some(name) == self.bars);
        let sizes: Vec<f64> = records
            .iter()
            .map(|record| bar_column.and_then(|column| record[column].1.as_number()).unwrap_or(0.0))
            .collect();
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        if let Some(column) = bar_column {
            rows.iter_mut().zip(sizes).for_each(|(row, size)| {
                row[column] += &format!(" {:BAR_WIDTH$}", bar(size, largest, BAR_WIDTH))
            });
        }
        if self.widths.is_empty() {
            self.widths = vec![0; first.len()];
            let padding = |column| " ".repeat(if Some(column) == bar_column { BAR_WIDTH + 1 } else { 0 });
            rows.insert(
                0,
                first
                    .iter()
                    .enumerate()
                    .map(|(column, &(name, _))| name.to_string() + &padding(column))
                    .collect(),
            );
        }
        for row in &rows {
            self.widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
        }
        for row in rows {
            let aligned = |(column, cell): (usize, String)| {
                let padding = " ".repeat(self.widths[column] - cell.width());
                if is_text[column] { cell + &padding } else { padding + &cell }
            };
            writeln!(
                out,
                "{}",
                row.into_iter().enumerate().map(aligned).collect::<Vec<_>>().join("  ").trim_end()
            )?;
        }
        Ok(())
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::Time(time) => format!("{:.6}", time.as_secs_f64()),
        other => printable(&other.to_string()).into_owned(),
    }
}

/// A bar that is `width` characters long for the largest value, and visible for any above zero.
fn bar(value: f64, largest: f64, width: usize) -> String {
    let eighths =
        if value > 0.0 { (value / largest * 8.0 * width as f64).round().max(1.0) as usize } else { 0 };
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
