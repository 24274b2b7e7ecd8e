//! A state graph as DOT or as a CSV edge list. Every move can be undone, so each edge is written once.

use super::Value;
use super::rows::write_csv;
use crate::solver::Space;
use std::io::{self, Write};

fn edges(space: &dyn Space) -> impl Iterator<Item = (usize, usize)> {
    (0..space.len()).flat_map(|from| {
        space.neighbours(from).into_iter().filter(move |&to| from < to).map(move |to| (from, to))
    })
}

/// `label` gives a state as an inline board. Goals are filled, and the start has a double border.
pub fn dot(space: &dyn Space, label: impl Fn(usize) -> String, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "graph states {{\n  node [shape=box, fontname=monospace];")?;
    for state in 0..space.len() {
        let start = if state == 0 { ", peripheries=2" } else { "" };
        let goal = if space.is_goal(state) { ", style=filled" } else { "" };
        writeln!(out, "  {state} [label=\"{}\\l\"{start}{goal}];", label(state).replace('/', "\\l"))?;
    }
    edges(space).try_for_each(|(from, to)| writeln!(out, "  {from} -- {to};"))?;
    writeln!(out, "}}")
}

pub fn csv(space: &dyn Space, label: impl Fn(usize) -> String, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "source,target")?;
    write_csv(edges(space).map(|(from, to)| [from, to].map(|state| Value::from(label(state)))), out)
}
