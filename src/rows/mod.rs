//! Results as rows. A [`Row`] is plain data, and each format has a small file that writes it: a table for
//! people, or CSV or JSON for programs.

mod csv_cells;
pub mod json;
mod row;
mod table;
mod writer;

pub use row::{Row, Value, rounded, seconds};
pub use table::{Fit, Table};
pub use writer::{EncodedRows, RowFormat, RowWriter};
