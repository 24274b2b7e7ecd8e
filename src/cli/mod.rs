//! The command line: a file for each verb, and the few things that they share.

mod audit;
mod batch;
mod case;
mod census;
mod check;
mod compare;
mod console;
mod count;
mod flags;
mod generate;
mod grade;
mod input;
mod list;
mod output;
mod play;
mod puzzle_list;
mod solve;
mod solvers;
mod tables;

use crate::interrupt::Interrupted;
use crate::search::Limit;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  hrd --algo astar --inputfile puzzles/hrd5.txt --outputfile sol.txt
  hrd solve classic --format moves
  hrd play classic

`hrd VERB --help` tells more about a verb.";

/// Solves Hua Rong Dao (Klotski), other sliding blocks, numbered tiles and Towers of Hanoi
#[derive(Parser)]
#[command(
    name = "hrd",
    version,
    after_help = EXAMPLES,
    override_usage = "hrd --algo <ALGO> --inputfile <FILE> --outputfile <FILE>\n       hrd <VERB> ...",
    subcommand_help_heading = "Verbs",
    subcommand_value_name = "VERB",
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    args_override_self = true
)]
struct Cli {
    #[command(flatten)]
    main_job: solve::MainJob,
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    /// Solve one puzzle or many
    Solve(solve::Args),
    /// Run algorithms and heuristics side by side
    Compare(compare::Args),
    /// Say whether a solution is valid, and whether it is shortest
    Check(check::Args),
    /// Run somebody's solver and mark what it writes
    Grade(grade::Args),
    /// Prove or refute a heuristic on every state
    Audit(audit::Args),
    /// Measure a state space
    Census(census::Args),
    /// Make puzzles of an exact difficulty
    Generate(generate::Args),
    /// Play a puzzle in the terminal, with hints
    Play(play::Args),
    /// Count the distinct states of a game or a pattern
    Count(count::Args),
    /// List the built-in puzzles
    List(list::Args),
    /// Build, list or clear the pattern databases for tiles
    Tables(tables::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  hrd completions bash > ~/.local/share/bash-completion/completions/hrd\n  hrd completions fish | source"
    )]
    Completions { shell: clap_complete::Shell },
}

/// In order of precedence: of several results, the greatest decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Yes,
    ProvenNo,
    GaveUp,
    BadInput,
    Interrupted,
}

impl Exit {
    fn unless(fails: bool) -> Exit {
        if fails { Exit::ProvenNo } else { Exit::Yes }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from([0, 1, 3, 2, 130][exit as usize])
    }
}

pub fn run() -> Result<Exit> {
    let Some(first) = std::env::args_os().nth(1) else { return short_help() };
    if first.as_encoded_bytes().starts_with(b"-")
        && let Ok(job) = solve::CourseJob::try_parse()
    {
        return job.run();
    }
    let cli = Cli::parse();
    match cli.verb {
        None => cli.main_job.run(),
        Some(Verb::Solve(args)) => args.run(),
        Some(Verb::Compare(args)) => args.run(),
        Some(Verb::Check(args)) => args.run(),
        Some(Verb::Grade(args)) => args.run(),
        Some(Verb::Audit(args)) => args.run(),
        Some(Verb::Census(args)) => args.run(),
        Some(Verb::Generate(args)) => args.run(),
        Some(Verb::Play(args)) => args.run(),
        Some(Verb::Count(args)) => args.run(),
        Some(Verb::List(args)) => args.run(),
        Some(Verb::Tables(args)) => args.run(),
        Some(Verb::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hrd", &mut script);
            output::print(|out| out.write_all(&script))
        }
    }
}

/// The usage and the verbs, without the options. Like any missing argument, it is a usage error.
fn short_help() -> Result<Exit> {
    let help = Cli::command()
        .help_template("{about}\n\n{usage-heading} {usage}\n\nVerbs:\n{subcommands}{after-help}")
        .render_help();
    console::note(help.to_string().trim_end());
    Ok(Exit::BadInput)
}

pub fn report_error(error: anyhow::Error) -> Exit {
    if error.is::<Interrupted>() {
        return Exit::Interrupted;
    }
    match error.downcast_ref::<Limit>() {
        Some(&limit) => {
            console::note(&format!("gave up: {error:#} reached; {}", case::way_out(limit)));
            Exit::GaveUp
        }
        None => {
            console::note(&format!("error: {error:#}"));
            Exit::BadInput
        }
    }
}
