//! Results as rows: a table for people, or CSV or JSON for programs.

mod fields;
mod table;
mod writer;

pub use fields::{Decimal, List, Text};
pub use table::{BAR_WIDTH, Cell, Table};
pub use writer::{Row, RowEncoder, RowFormat, RowWriter, rounded, seconds};
