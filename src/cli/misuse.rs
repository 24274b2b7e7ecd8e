//! The command that somebody meant, who gave a puzzle with neither a verb nor `--inputfile`.

use crate::reader::{Reader, Source};
use crate::system::program::typed;
use clap::error::{ContextKind, ErrorKind};
use clap::{Command, Error};
use std::path::Path;

/// `None` if the error is of another kind, or the stray word is likelier to be a mistyped verb.
pub fn command_that_was_meant(error: &Error, command: Command) -> Option<String> {
    if !matches!(
        error.kind(),
        ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument | ErrorKind::ArgumentConflict
    ) {
        return None;
    }
    let mut words = vec!["hrd".to_string(), "solve".to_string()];
    words.extend(
        std::env::args_os()
            .skip(1)
            .map(|word| word.to_string_lossy().into_owned()),
    );
    if command.find_subcommand(&words[2]).is_some() {
        return None;
    }
    let matches = command.try_get_matches_from(&words).ok()?;
    let puzzles: Vec<&Path> = matches
        .subcommand_matches("solve")?
        .get_raw("puzzles")?
        .map(Path::new)
        .collect();
    let is_a_puzzle =
        |path: &Path| path.is_dir() || Reader::default().puzzle(&Source::of(path)).is_ok();
    let is_like_a_verb = error.get(ContextKind::SuggestedSubcommand).is_some();
    if is_like_a_verb && !is_a_puzzle(puzzles[0]) {
        return None;
    }
    // Other solvers take an input and an output in this order.
    if let [_, output] = puzzles[..]
        && !is_a_puzzle(output)
    {
        let place = words.iter().rposition(|word| Path::new(word) == output)?;
        words.insert(place, "--outputfile".into());
    }
    Some(typed(words.iter().map(String::as_str)))
}
