//! The command that starts somebody's program.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, Stdio};

pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// A program and its arguments. No shell ever sees them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CommandLine {
    program: String,
    arguments: Vec<String>,
}

impl CommandLine {
    pub fn new(program: &str, arguments: &[&str]) -> Self {
        CommandLine {
            program: program.into(),
            arguments: arguments.iter().map(|&word| word.into()).collect(),
        }
    }

    /// Splits words at spaces outside quotes, and expands nothing. A backslash stays as it was typed, so
    /// that paths and patterns arrive whole; outside Windows it can still protect a space or a quote.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut words = Vec::new();
        let mut word: Option<String> = None;
        let mut open_quote = None;
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let needs_protecting = |next: &char| match open_quote {
                None => next.is_whitespace() || matches!(next, '"' | '\''),
                Some(quote) => quote == '"' && *next == '"',
            };
            if character == '\\'
                && !cfg!(windows)
                && let Some(protected) = characters.next_if(needs_protecting)
            {
                word.get_or_insert_default().push(protected);
            } else if open_quote == Some(character) {
                open_quote = None;
            } else if open_quote.is_none() && matches!(character, '"' | '\'') {
                open_quote = Some(character);
                word.get_or_insert_default();
            } else if open_quote.is_none() && character.is_whitespace() {
                words.extend(word.take());
            } else {
                word.get_or_insert_default().push(character);
            }
        }
        if open_quote.is_some() {
            return Err("a quote is not closed".into());
        }
        words.extend(word);
        if words.is_empty() {
            return Err("the command is empty".into());
        }
        let program = words.remove(0);
        Ok(CommandLine {
            program,
            arguments: words,
        })
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.program()).chain(self.arguments.iter().map(String::as_str))
    }

    /// Whether the program is named by a path from the folder that it runs in.
    pub fn is_local(&self) -> bool {
        let program = Path::new(&self.program);
        program.is_relative() && program.components().count() > 1
    }

    pub fn to_command(&self) -> Command {
        let mut command = piped(Path::new(&self.program));
        command.args(&self.arguments);
        command
    }
}

/// A command that reads nothing, and whose output we capture.
pub fn piped(program: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn places_on_path(name: &str) -> Vec<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let places = env::split_paths(&folders).map(|folder| folder.join(name));
    places.collect()
}

/// Every file that a bare name could start, in the order of `PATH`.
pub fn find_on_path(name: &str) -> Vec<PathBuf> {
    let places = places_on_path(name).into_iter();
    places.filter(|place| place.is_file()).collect()
}

/// The program that a bare name starts, wherever it is typed.
pub fn find_program(name: &str) -> Option<PathBuf> {
    if name.contains(std::path::is_separator) {
        return None;
    }
    // `which` is given whole paths, because it would expand a `~` in `PATH`, and the system does not.
    places_on_path(name)
        .into_iter()
        .filter(|place| place.is_absolute())
        .find_map(|place| which::which(place).ok())
}

/// A command as one would type it at this system's prompt, which on Windows is PowerShell's.
pub fn typed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let shell = if cfg!(windows) {
        Shell::PowerShell
    } else {
        Shell::Posix
    };
    typed_in(shell, words)
}

#[derive(Clone, Copy, PartialEq)]
enum Shell {
    Posix,
    PowerShell,
}

fn typed_in<'a>(shell: Shell, words: impl IntoIterator<Item = &'a str>) -> String {
    let words: Vec<Cow<str>> = words.into_iter().map(|word| quoted(shell, word)).collect();
    let line = words.join(" ");
    // PowerShell takes a quoted first word for a string, unless it is told to call it.
    if shell == Shell::PowerShell && line.starts_with('\'') {
        format!("& {line}")
    } else {
        line
    }
}

fn quoted(shell: Shell, word: &str) -> Cow<'_, str> {
    let (plain_signs, quote_inside_quotes) = match shell {
        Shell::Posix => ("-_.:/", r"'\''"),
        Shell::PowerShell => (r"-_.:/\", "''"),
    };
    let is_plain = |c: char| c.is_alphanumeric() || plain_signs.contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // The whole word gets one pair of quotes. `shlex` would cut a board in pieces at each `^`.
    format!("'{}'", word.replace('\'', quote_inside_quotes)).into()
}

#[test]
fn backslashes_arrive_as_they_were_typed() {
    let command = CommandLine::parse(r#"C:\py\python.exe 'a\b c' "\\server\d" \d+ ''"#).unwrap();
    let words: Vec<&str> = command.words().collect();
    assert_eq!(
        words,
        [r"C:\py\python.exe", r"a\b c", r"\\server\d", r"\d+", ""]
    );
}

#[test]
#[cfg(unix)]
fn a_printed_command_splits_into_the_same_words() {
    let words = ["hrd", "^11^/v11v", "it's $HOME", ""];
    assert_eq!(typed(words), r"hrd '^11^/v11v' 'it'\''s $HOME' ''");
    assert_eq!(shlex::split(&typed(words)).unwrap(), words);
}

#[test]
fn powershell_is_told_to_call_a_quoted_program() {
    let words = [r"C:\Program Files\py.exe", "it's $HOME"];
    assert_eq!(
        typed_in(Shell::PowerShell, words),
        r"& 'C:\Program Files\py.exe' 'it''s $HOME'"
    );
    assert_eq!(typed_in(Shell::PowerShell, ["py", "hrd.py"]), "py hrd.py");
}
