//! `hrd list`: the built-in puzzles.

use super::Exit;
use crate::reader::named::{NAMED, Named};
use crate::rows::{RowFormat, RowWriter};
use crate::system::output;
use crate::text::one_line;
use anyhow::Result;
use std::io::Write;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hrd list\n  hrd list --format csv")]
pub struct Args {
    #[arg(long, default_value = "table")]
    format: RowFormat,
}

#[derive(serde::Serialize)]
struct NamedRow {
    name: &'static str,
    title: &'static str,
    board: String,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        output::print(|out| {
            let mut writer = RowWriter::new(self.format);
            for &Named { name, title, text } in NAMED {
                let board = one_line(text);
                writer.write(&NamedRow { name, title, board }, out)?;
            }
            writer.flush(out)?;
            if self.format == RowFormat::Table {
                writeln!(
                    out,
                    "\nA title works as a name. Also: classic ({}), hanoi:DISKS and hanoi:DISKS:PEGS.",
                    NAMED[0].name
                )?;
            }
            Ok(())
        })
    }
}
