//! The grader's own files that a command runs: the interpreter, and any script that it names by a whole path.

use crate::course::interface::named_files;
use crate::system::files::{folder_of, text_of, whole_path};
use crate::system::program::{CommandLine, find_program};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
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

pub fn tools_of(command: &CommandLine) -> Vec<Tool> {
    let students_files: Vec<&str> = named_files(command).collect();
    let mut tools = Vec::new();
    for word in command.words() {
        if students_files.contains(&word) {
            continue;
        }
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

fn file_for(word: &str) -> Option<PathBuf> {
    let path = Path::new(word);
    if path.is_absolute() && path.is_file() {
        return Some(path.into());
    }
    find_program(word)
}

/// A hash of the file. The shim of a version manager such as pyenv stays the same whichever version it starts, so
/// that one is asked.
fn version_of(file: &Path) -> String {
    if folder_of(file).ends_with("shims") {
        let mut asking = Command::new(file);
        asking.arg("--version");
        // A `.python-version` in our own folder has no effect on the runs.
        asking.current_dir(env::temp_dir());
        if let Ok(answer) = asking.stdin(Stdio::null()).output() {
            return text_of(&[answer.stdout, answer.stderr].concat())
                .trim()
                .into();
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
