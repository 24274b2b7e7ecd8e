//! `hrd show`: a puzzle as it was understood, and its plain form.

use super::exit::{self, Exit};
use super::flags::PuzzleFlags;
use crate::reader::Source;
use crate::system::console;
use crate::system::inputs::Inputs;
use crate::system::program::typed;
use crate::text::{indented, printable};
use anyhow::Result;
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

const EXAMPLES: &str = "\
It searches nothing. The plain form is the arguments of `hrd solve` that leave nothing to guess.

Examples:
  hrd show puzzles/hrd5.txt
  hrd show 'a../.X.' --target X --exit up --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE")]
    source: PathBuf,
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let reader = self.puzzle.reader(Inputs::default())?;
        let problem = reader.puzzle(&Source::of(&self.source))?;
        console::notes(&problem.notes_with_goal());
        let start = problem.family.draw_start(problem.dialect, &problem.start);
        let goal = problem.family.picture_of_goal(problem.dialect);
        let plain = problem.plain.as_ref().expect("it was read from a text");
        let words = plain.words();
        exit::print(|out| match self.format {
            Format::Text => {
                writeln!(out, "Start:\n{}", indented(&start))?;
                writeln!(out, "Goal:\n{}", indented(&goal))?;
                let arguments = typed(words.iter().map(String::as_str));
                writeln!(out, "Plain form:\n  hrd solve {}", printable(&arguments))
            }
            Format::Json => {
                let start = Vec::from_iter(start.lines());
                let goal = Vec::from_iter(goal.lines());
                let object = json!({"start": start, "goal": goal, "plain": words});
                writeln!(out, "{object}")
            }
        })
    }
}
