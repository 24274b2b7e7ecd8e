//! A state graph as DOT or as a CSV edge list. Every move can be undone, so each edge is written once.

use crate::rows::{Row, RowFormat, RowWriter};
use crate::search::Limits;
use crate::solver::Space;
use crate::text::printable;
use anyhow::Result;
use std::io::Write;

/// Gives a state as an inline board.
type Label<'a> = &'a dyn Fn(usize) -> String;

fn for_each_edge(
    space: &dyn Space,
    limits: Limits,
    visit: &mut dyn FnMut(usize, usize) -> Result<()>,
) -> Result<()> {
    for from in 0..space.len() {
        limits.tick(from as u64, "states written")?;
        for to in space.neighbours(from) {
            if from < to {
                visit(from, to)?;
            }
        }
    }
    Ok(())
}

/// Goals are filled, and the start has a double border.
pub fn dot(space: &dyn Space, label: Label, limits: Limits, out: &mut dyn Write) -> Result<()> {
    writeln!(
        out,
        "graph states {{\n  node [shape=box, fontname=monospace];"
    )?;
    for state in 0..space.len() {
        limits.check()?;
        let start = if state == 0 { ", peripheries=2" } else { "" };
        let goal = if space.is_goal(state) {
            ", style=filled"
        } else {
            ""
        };
        let label = printable(&label(state))
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('/', "\\l");
        writeln!(out, "  {state} [label=\"{label}\\l\"{start}{goal}];")?;
    }
    for_each_edge(space, limits, &mut |from, to| {
        Ok(writeln!(out, "  {from} -- {to};")?)
    })?;
    Ok(writeln!(out, "}}")?)
}

pub fn csv(space: &dyn Space, label: Label, limits: Limits, out: &mut dyn Write) -> Result<()> {
    let mut writer = RowWriter::new(RowFormat::Csv);
    if space.len() == 1 {
        writeln!(out, "source,target")?;
    }
    for_each_edge(space, limits, &mut |from, to| {
        let edge = Row::new()
            .with("source", label(from))
            .with("target", label(to));
        Ok(writer.write(&edge, out)?)
    })
}
