//! `hrd solve --successors`: the legal moves, and the board after each.

use super::request::Format;
use crate::cli::exit::Exit;
use crate::family::Problem;
use crate::rows::{Row, RowWriter};
use crate::system::output::Output;
use anyhow::{Result, ensure};
use std::io::Write;

pub fn write(problem: &Problem, format: Format, mut out: Output) -> Result<Exit> {
    ensure!(
        !format.is_picture(),
        "--successors has no picture; use another --format"
    );
    let Problem { family, start, .. } = problem;
    let mut rows = format.as_rows().map(RowWriter::new);
    for step in family.moves(start) {
        let name = family.move_name(start, step);
        let next = family.after(start, step);
        match &mut rows {
            Some(rows) => {
                let row = Row::new()
                    .with("move", name)
                    .with("board", problem.inline(&next));
                rows.write(&row, &mut out)?;
            }
            None if format == Format::States => writeln!(out, "{name}\n{}", problem.draw(&next))?,
            None if format == Format::Words => {
                writeln!(out, "{}", family.sentence(start, &[step]).0)?
            }
            None => writeln!(out, "{name}")?,
        }
    }
    if let Some(rows) = &mut rows {
        rows.flush(&mut out)?;
    }
    out.finish()?;
    Ok(Exit::Yes)
}
