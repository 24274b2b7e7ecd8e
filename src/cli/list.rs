//! `hrd list`: the built-in puzzles.

use super::{Exit, output};
use crate::report::{RowFormat, RowWriter};
use crate::text::named::{NAMED, Named};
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
        let record = |named: &Named| {
            vec![
                ("name", named.name.into()),
                ("title", named.title.into()),
                ("board", named.text.trim_end().replace('\n', "/").into()),
            ]
        };
        output::print(|out| {
            RowWriter::new(self.format).write_all(NAMED.iter().map(record), out)?;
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
