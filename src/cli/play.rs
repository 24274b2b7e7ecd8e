//! `hrd play`: play a puzzle in the terminal.

use super::flags::{LimitFlags, PuzzleFlags, SpeedFlag};
use super::host::{self, System};
use super::input::Source;
use super::{Exit, output};
use crate::search::{Limit, Limits};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Keys: arrows or w a s d slide, Tab picks a piece, digits pick Hanoi's pegs,
u undo, y redo, r restart, h hint, f finish it for me, q quit.

Examples:
  hrd play classic
  hrd play '8 6 7/2 5 4/3 0 1'
  hrd play hanoi:4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a built-in name, or a board with / between its rows
    #[arg(value_name = "PUZZLE")]
    source: PathBuf,
    #[command(flatten)]
    speed: SpeedFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of(&self.source);
        let problem = self.puzzle.load(&source)?;
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "play needs a terminal, for both input and output"
        );
        let solvers = host::solvers();
        let advise = |position: &[u16], has_asked: bool| {
            let limits = if has_asked {
                self.limits.or_seconds(10)
            } else {
                LimitFlags {
                    time_limit: Some(Duration::from_millis(150)),
                    ..self.limits
                }
            };
            let limits = Limits {
                host: &System {
                    is_quiet: true,
                    hint: None,
                },
                ..limits.start()
            };
            solvers
                .shortest(&*problem.family, position, limits)
                .map_or(Err(Limit::Time.into()), |answer| answer.outcome)
        };
        let summary = crate::play::play(&problem, &source.name(), &advise, self.speed.pause())?;
        output::print(|out| writeln!(out, "{summary}"))
    }
}
