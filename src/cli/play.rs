//! `hrd play`: play a puzzle in the terminal.

use super::exit::{self, Exit};
use super::flags::{LimitFlags, PuzzleFlags, SpeedFlag};
use crate::play::Advice;
use crate::reader::Source;
use crate::search::{Limit, Limits, Stop};
use crate::solver::{Algo, Answer, Settings};
use crate::system::host::{self, System};
use crate::system::inputs::Inputs;
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

/// How long a proof may take after each move, unasked.
const GLANCE: Duration = Duration::from_millis(150);
/// How long a hint may look for a proof, and then again for any solution.
const THOUGHT: Duration = Duration::from_secs(4);

const EXAMPLES: &str = "\
Keys: arrows or w a s d slide, Tab or its mark picks a piece, digits pick Hanoi's pegs,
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
    limits: LimitFlags,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let source = Source::of(&self.source);
        let problem = self.puzzle.reader(Inputs::default())?.puzzle(&source)?;
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "play needs a terminal, for both input and output"
        );
        let solvers = host::solvers();
        let family = &*problem.family;
        let quick = Settings::default().completed(family, Some(Algo::Quick))?;
        let advise = |position: &[u16], has_asked: bool| {
            let patience = if has_asked {
                self.limits.time_limit.unwrap_or(THOUGHT)
            } else {
                GLANCE
            };
            let advice = advice_of(solvers.shortest(family, position, self.limits_for(patience)));
            if has_asked && matches!(advice.outcome, Err(Stop::Limit(_))) {
                return advice_of(solvers.solve(
                    family,
                    position,
                    &quick,
                    self.limits_for(patience),
                ));
            }
            advice
        };
        let summary = crate::play::play(&problem, &source.name(), &advise, self.speed.pause())?;
        exit::print(|out| writeln!(out, "{summary}"))
    }

    fn limits_for(&self, patience: Duration) -> Limits<'static> {
        let flags = LimitFlags {
            time_limit: Some(patience),
            ..self.limits
        };
        Limits {
            host: &System {
                is_quiet: true,
                hint: None,
            },
            ..flags.budget().start()
        }
    }
}

fn advice_of(answer: Result<Answer>) -> Advice {
    match answer {
        Ok(answer) => Advice {
            outcome: answer.outcome,
            is_shortest: answer.is_shortest,
        },
        Err(_) => Advice {
            outcome: Err(Limit::Time.into()),
            is_shortest: false,
        },
    }
}
