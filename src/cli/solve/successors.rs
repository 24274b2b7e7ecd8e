//! `hrd solve --successors`: the legal moves, and the board after each.

use super::Format;
use crate::cli::Exit;
use crate::cli::output::Output;
use crate::report::RowWriter;
use crate::text::{Problem, moves};
use anyhow::{Result, bail};
use std::io::Write;

pub fn write(problem: &Problem, format: Format, mut out: Output) -> Result<Exit> {
    let Problem { rules, start, .. } = problem;
    let mut successors = rules
        .moves(start)
        .into_iter()
        .map(|step| (moves::write(rules, start, step), rules.after(start, step)));
    match (format, format.as_rows()) {
        (_, Some(rows)) => {
            let records = successors
                .map(|(name, next)| vec![("move", name.into()), ("board", problem.inline(&next).into())]);
            RowWriter::new(rows).write_all(records, &mut out)?;
        }
        (Format::States, _) => {
            successors.try_for_each(|(name, next)| writeln!(out, "{name}\n{}", problem.draw(&next)))?
        }
        (Format::Moves, _) => successors.try_for_each(|(name, _)| writeln!(out, "{name}"))?,
        _ => bail!("--successors has no picture; use another --format"),
    }
    out.finish().map(|()| Exit::Yes)
}
