//! The grader's own files that a command runs: the interpreter, and any script that it names by a whole path.

use crate::course::interface::named_files;
use crate::system::files::{folder_of, text_of, whole_path};
use crate::system::program::{CommandLine, find_program};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    /// As the command has it.
    pub word: String,
    /// Two virtual environments have the same Python and different libraries, so a final link is not followed.
    path: String,
    version: String,
}

/// A script may start this, though the command does not name it.
const USUAL_INTERPRETER: &str = "python3";

pub fn tools_of(command: &CommandLine) -> Vec<Tool> {
    let mut tools = Vec::new();
    for word in possible_tools(command) {
        let Some(file) = file_for(word) else { continue };
        let path = whole_path(folder_of(&file)).join(file.file_name().unwrap_or_default());
        tools.push(Tool {
            word: word.into(),
            path: text_of(path.as_os_str().as_encoded_bytes()),
            version: version_of(&path),
        });
    }
    tools
}

/// The command's words, and the parts of any that is itself a command, as under `sh -c`.
fn possible_tools(command: &CommandLine) -> BTreeSet<&str> {
    let mut words = BTreeSet::new();
    for word in command.words() {
        words.insert(word);
        words.extend(word.split([' ', ';', '&', '|', '(', ')', '"', '\'']));
    }
    for file in named_files(command) {
        words.remove(file);
    }
    let names_interpreter = |word: &&str| {
        let name = Path::new(word).file_name().unwrap_or_default();
        ["py", "java"]
            .iter()
            .any(|beginning| name.as_encoded_bytes().starts_with(beginning.as_bytes()))
    };
    if !words.iter().any(names_interpreter) {
        words.insert(USUAL_INTERPRETER);
    }
    words
}

impl Tool {
    /// For a grading that shows that the file has changed, and not what it was.
    pub fn forget_version(&mut self) {
        self.version = "an earlier version".into();
    }
}

fn file_for(word: &str) -> Option<PathBuf> {
    let path = Path::new(word);
    if path.is_absolute() && path.is_file() {
        return Some(path.into());
    }
    find_program(word)
}

/// A hash of the file. A shim of pyenv's stays the same whichever version it starts, so there it is the choice of
/// version, which is in a variable or else in a file.
fn version_of(file: &Path) -> String {
    let folder = folder_of(file);
    if folder.ends_with("shims") {
        let chosen_globally = || fs::read_to_string(folder.with_file_name("version"));
        if let Ok(version) = env::var("PYENV_VERSION").or_else(|_| chosen_globally()) {
            return version.trim().into();
        }
    }
    let bytes = fs::read(file).unwrap_or_default();
    format!("hash {:016x}", xxh3_64(&bytes))
}

/// What a word of a command stands for.
pub fn in_words(word: &str, tools: &[Tool]) -> String {
    match tools.iter().find(|tool| tool.word == word) {
        Some(tool) => format!("{} ({})", tool.path, tool.version),
        None => "missing".into(),
    }
}

/// The first word that stands for something else in one list than in the other.
pub fn changed_word<'a>(old: &'a [Tool], new: &'a [Tool]) -> Option<&'a str> {
    let mut all = old.iter().chain(new);
    let changed = all.find(|tool| !old.contains(tool) || !new.contains(tool))?;
    Some(&changed.word)
}
