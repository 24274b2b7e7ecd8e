//! The main job: `hrd --algo astar --inputfile hrd5.txt --outputfile sol.txt`.

use super::exit::Exit;
use super::solve::{self, MainFlags, Options};
use crate::huarong::{HuaRong, text};
use crate::reader::Source;
use crate::search::{Meter, Stop};
use crate::solver::Algo;
use crate::system::host::Budget;
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use crate::system::{console, files};
use crate::text::NO_SOLUTION;
use anyhow::Result;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle's file, or - for standard input
    #[arg(long, alias = "input", value_name = "FILE", required = true)]
    inputfile: Option<PathBuf>,
    #[command(flatten)]
    flags: MainFlags,
}

impl Args {
    /// Read the board, search, write the states.
    pub fn run(self, options: Option<Options>) -> Result<Exit> {
        let input = self.inputfile.unwrap_or_default();
        let flags = self.flags;
        let mut out = flags.output.output();
        let inputs = Inputs::apart_from(&[&out]);
        let file = inputs.read(&input, MAX_PUZZLE_BYTES)?;

        let algo = flags.algo.unwrap_or(Algo::Astar);
        let is_main_job = options.is_none() && matches!(algo, Algo::Astar | Algo::Dfs);
        let board = if is_main_job { text::read(&file) } else { None };
        let Some(start) = board else {
            // Any other puzzle, algorithm or option is `hrd solve`'s business.
            out.check_writable()?;
            let request = options.unwrap_or_default().request(flags.algo, inputs)?;
            return solve::one(&request, Source::Read(input, file), out);
        };

        let puzzle = HuaRong::course();
        let mut meter = Meter::new(Budget::default().start());
        let outcome = if algo == Algo::Dfs {
            puzzle.dfs(start, &mut meter)
        } else {
            puzzle.astar(start, &mut meter)
        };
        match outcome {
            Ok(states) => {
                text::write(&states, &mut out)?;
                out.finish()?;
                Ok(Exit::Yes)
            }
            Err(Stop::Limit(limit)) => Err(limit.into()),
            Err(_) => {
                console::note(&format!(
                    "{}: no solution: the board is unsolvable",
                    files::display_name(&input)
                ));
                writeln!(out, "{NO_SOLUTION}")?;
                out.finish()?;
                Ok(Exit::ProvenNo)
            }
        }
    }
}
