//! `hrd list`: the built-in puzzles.

use super::exit::{self, Exit};
use crate::reader::named::{NAMED, Named};
use crate::rows::{Row, RowFormat, RowWriter};
use crate::text::one_line;
use anyhow::Result;
use std::io::Write;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hrd list\n  hrd list --format csv")]
pub struct Args {
    #[arg(long, default_value = "table")]
    format: RowFormat,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        exit::print(|out| {
            let mut writer = RowWriter::new(self.format);
            for &Named { name, title, text } in NAMED {
                let row = Row::new()
                    .with("name", name)
                    .with("title", title)
                    .with("board", one_line(text));
                writer.write(&row, out)?;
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
