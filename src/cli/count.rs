//! `hrd count`: the number of distinct states of a game or a pattern.

use super::exit::{self, Exit};
use crate::explore::counting::{self, TRITACTOE_MAX_MOVES};
use crate::system::console;
use anyhow::Result;
use clap::value_parser;
use std::io::Write;

const EXAMPLES: &str = "\
Examples:
  hrd count tictactoe --moves 5
  hrd count tritactoe --moves 6 --explain
  hrd count paperweights --size 4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    subject: Subject,
    /// Show on standard error how the number is reached
    #[arg(long, global = true)]
    explain: bool,
}

#[derive(clap::Subcommand)]
enum Subject {
    /// Distinct boards after so many moves, where play stops at a win
    #[command(after_help = EXAMPLES)]
    Tictactoe {
        #[arg(long, value_name = "N")]
        moves: usize,
    },
    /// The same for three players on a 3x3x3 board, for up to 9 moves
    #[command(after_help = EXAMPLES)]
    Tritactoe {
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=TRITACTOE_MAX_MOVES as i64))]
        moves: u8,
    },
    /// Two-colour N x N patterns that are distinct under rotation, for N up to 1000
    #[command(after_help = EXAMPLES)]
    Paperweights {
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1000))]
        size: u16,
    },
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let count = match self.subject {
            Subject::Tictactoe { moves } => counting::tictactoe(moves),
            Subject::Tritactoe { moves } => counting::tritactoe(moves.into()),
            Subject::Paperweights { size } => counting::paperweights(size.into()),
        };
        if self.explain {
            console::note(&count.steps.join("\n"));
        }
        exit::print(|out| writeln!(out, "{}", count.total))
    }
}
