//! The command line: a file for each verb, and the few things that they share.

mod audit;
mod census;
mod check;
mod class;
mod compare;
mod count;
mod diagnose;
mod exit;
mod flags;
mod generate;
mod grade;
mod list;
mod main_job;
mod misuse;
mod play;
mod row;
mod show;
mod solve;
mod tables;

pub use exit::{Exit, report_error};

use crate::system::{console, interrupt, program};
use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::{Args, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::io::Write;

const EXAMPLES: &str = "\
Examples:
  hrd --algo astar --inputfile puzzles/hrd5.txt --outputfile sol.txt
  hrd solve classic --format moves
  hrd play classic

`hrd VERB --help` tells more about a verb. The options of `hrd solve` work without it too.";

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
    main_job: main_job::Args,
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Verb {
    /// Solve one puzzle or many
    Solve(solve::Args),
    /// Draw a puzzle as it is understood, without solving it
    Show(show::Args),
    /// Run algorithms and heuristics side by side
    Compare(compare::Args),
    /// Say whether a solution is valid, and whether it is shortest
    Check(check::Args),
    /// Find the smallest boards on which your solver fails, and why
    Diagnose(diagnose::Args),
    /// Run somebody's solver and mark what it writes
    Grade(grade::Args),
    /// Unpack a course site's download, or fill in its gradebook
    Class(class::Args),
    /// Test a heuristic or a move generator on every state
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

pub fn run() -> Result<Exit> {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|word| word == program::SUPERVISOR_FLAG)
    {
        program::supervise()?;
        return Ok(Exit::Yes);
    }
    interrupt::survive_file_size_limit();
    let (cli, options) = match parse() {
        Ok(parsed) => parsed,
        // Like any missing argument, having none is a usage error.
        Err(_) if std::env::args_os().len() == 1 => {
            console::note(with_short_help().render_help().to_string().trim_end());
            return Ok(Exit::BadInput);
        }
        Err(error) if error.kind() == ErrorKind::DisplayHelp => {
            let short_help = with_short_help().try_get_matches().err();
            short_help.unwrap_or(error).exit()
        }
        Err(error) => match misuse::command_that_was_meant(&error, with_options()) {
            Some(meant) => {
                bail!("a puzzle goes after a verb, or after --inputfile; try this:\n  {meant}")
            }
            // The message repeats what was typed, so it leaves as our own messages do, with controls escaped.
            None if error.use_stderr() => {
                console::note(error.to_string().trim_end());
                return Ok(Exit::BadInput);
            }
            None => error.exit(),
        },
    };
    match cli.verb {
        None => cli.main_job.run(options),
        Some(Verb::Solve(args)) => args.run(),
        Some(Verb::Show(args)) => args.run(),
        Some(Verb::Compare(args)) => args.run(),
        Some(Verb::Check(args)) => args.run(),
        Some(Verb::Diagnose(args)) => args.run(),
        Some(Verb::Grade(args)) => args.run(),
        Some(Verb::Class(args)) => args.run(),
        Some(Verb::Audit(args)) => args.run(),
        Some(Verb::Census(args)) => args.run(),
        Some(Verb::Generate(args)) => args.run(),
        Some(Verb::Play(args)) => args.run(),
        Some(Verb::Count(args)) => args.run(),
        Some(Verb::List(args)) => args.run(),
        Some(Verb::Tables(args)) => args.run(),
        Some(Verb::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut with_options(), "hrd", &mut script);
            exit::print(|out| out.write_all(&script))
        }
    }
}

/// The options of `solve` work without the verb too, but building them would take a tenth of the main job's
/// time. So the arguments are first parsed without them, and only if that fails are they parsed again with them.
fn parse() -> Result<(Cli, Option<solve::Options>), clap::Error> {
    if let Ok(cli) = Cli::try_parse() {
        return Ok((cli, None));
    }
    let matches = with_options().try_get_matches()?;
    Ok((
        Cli::from_arg_matches(&matches)?,
        Some(solve::Options::from_arg_matches(&matches)?),
    ))
}

/// The whole command line.
fn with_options() -> Command {
    solve::Options::augment_args(Cli::command())
}

/// The same command line, whose own help shows only the main job's flags.
fn with_short_help() -> Command {
    with_options().mut_args(|flag| {
        let is_main = ["algo", "inputfile", "outputfile"].contains(&flag.get_id().as_str());
        let takes_value = flag.get_action().takes_values();
        flag.hide(!is_main)
            .help_heading(None)
            .hide_possible_values(takes_value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Building a command builds its deferred verbs too, so each is checked.
    #[test]
    fn clap_accepts_every_verb_and_every_form_of_the_main_job() {
        for mut command in [Cli::command(), with_options(), with_short_help()] {
            command.build();
            for verb in command.get_subcommands() {
                verb.clone().debug_assert();
            }
            let grade = command.find_subcommand("grade").unwrap();
            assert!(grade.get_arguments().any(|flag| flag.get_id() == "command"));
            command.debug_assert();
        }
    }
}
