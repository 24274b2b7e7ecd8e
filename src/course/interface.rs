//! How a solver is told its algorithm and its files: by placeholders in its command, or by the course's flags.

use crate::solver::Algo;
use crate::system::private::is_executable;
use crate::system::program::{CommandLine, find_on_path, find_program, typed};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const ALGO: &str = "{algo}";
const INPUT: &str = "{input}";
const OUTPUT: &str = "{output}";
const DFS_OUTPUT: &str = "{dfs_output}";
const ASTAR_OUTPUT: &str = "{astar_output}";
const PLACEHOLDERS: [&str; 5] = [ALGO, INPUT, OUTPUT, DFS_OUTPUT, ASTAR_OUTPUT];
const COURSE_FLAGS: [&str; 6] = ["--algo", ALGO, "--inputfile", INPUT, "--outputfile", OUTPUT];

/// The searches that are asked for unless others are named.
pub const ALGOS: [Algo; 2] = [Algo::Dfs, Algo::Astar];
/// The arguments of a solver of the digits edition.
pub const THREE_FILES: [&str; 3] = [INPUT, DFS_OUTPUT, ASTAR_OUTPUT];
pub const INPUT_FILE: &str = "input.txt";

fn has_placeholder(word: &str) -> bool {
    PLACEHOLDERS
        .iter()
        .any(|placeholder| word.contains(placeholder))
}

impl CommandLine {
    fn has(&self, placeholder: &str) -> bool {
        self.arguments()
            .iter()
            .any(|word| word.contains(placeholder))
    }

    fn takes_course_flags(&self) -> bool {
        !self.arguments().iter().any(|word| has_placeholder(word))
    }

    /// The command for a solver of the digits edition, unless this one has placeholders already.
    pub fn with_three_files(&self) -> Option<CommandLine> {
        if !self.takes_course_flags() {
            return None;
        }
        let mut arguments: Vec<&str> = self.arguments().iter().map(String::as_str).collect();
        arguments.extend(THREE_FILES);
        Some(CommandLine::new(self.program(), &arguments))
    }

    /// Whether one run writes a file for each search.
    pub fn runs_searches_together(&self) -> bool {
        self.has(DFS_OUTPUT) || self.has(ASTAR_OUTPUT)
    }

    /// Whether the command gives the solver a file for this search.
    pub fn serves(&self, algo: Algo) -> bool {
        match algo {
            _ if !self.runs_searches_together() => true,
            Algo::Dfs => self.has(DFS_OUTPUT),
            Algo::Astar => self.has(ASTAR_OUTPUT),
            _ => false,
        }
    }

    pub fn check_solver_interface(&self) -> Result<()> {
        if self.takes_course_flags() {
            return Ok(());
        }
        ensure!(
            self.has(INPUT),
            "--command has placeholders, so it gets no flags; add {INPUT} where the puzzle's file goes"
        );
        if self.runs_searches_together() {
            ensure!(
                !self.has(ALGO) && !self.has(OUTPUT),
                "--command takes {ALGO} and {OUTPUT}, or {DFS_OUTPUT} and {ASTAR_OUTPUT}, but not both kinds"
            );
        } else {
            ensure!(
                self.has(OUTPUT),
                "--command has placeholders, so it gets no flags; add {OUTPUT}, or {DFS_OUTPUT} and {ASTAR_OUTPUT}"
            );
        }
        Ok(())
    }

    /// The name of the file that a search must write.
    pub fn output_file(&self, algo: Algo) -> &'static str {
        if !self.runs_searches_together() {
            "output.txt"
        } else if algo == Algo::Dfs {
            "dfs.txt"
        } else {
            "astar.txt"
        }
    }

    /// The names of a run's input and outputs.
    pub fn file_names(&self) -> BTreeSet<&'static str> {
        let mut names = BTreeSet::from(ALGOS.map(|algo| self.output_file(algo)));
        names.insert(INPUT_FILE);
        names
    }

    /// The files that a run for this search is to write in a folder, each with its own search.
    pub fn output_files(&self, algo: Algo, folder: &Path) -> Vec<(Algo, PathBuf)> {
        let algos = if self.runs_searches_together() {
            &ALGOS[..]
        } else {
            &[algo]
        };
        algos
            .iter()
            .map(|&algo| (algo, folder.join(self.output_file(algo))))
            .collect()
    }

    /// The arguments of a run whose files lie in a folder.
    pub fn solver_arguments(&self, algo: Algo, folder: &Path) -> Vec<OsString> {
        let mut words: Vec<&str> = self.arguments().iter().map(String::as_str).collect();
        if self.takes_course_flags() {
            words.extend(COURSE_FLAGS);
        }
        let output = |algo| folder.join(self.output_file(algo)).into_os_string();
        let values = [
            (ALGO, algo.name().into()),
            (INPUT, folder.join(INPUT_FILE).into()),
            (OUTPUT, output(algo)),
            (DFS_OUTPUT, output(Algo::Dfs)),
            (ASTAR_OUTPUT, output(Algo::Astar)),
        ];
        words
            .into_iter()
            .map(|word| filled_in(word, &values))
            .collect()
    }

    /// A run on `input.txt`, as one would type it.
    pub fn typed_run(&self, algo: Algo) -> String {
        let arguments = self.solver_arguments(algo, Path::new(""));
        let arguments = arguments.iter().filter_map(|word| word.to_str());
        typed(std::iter::once(self.program()).chain(arguments))
    }
}

/// A value is never searched for placeholders itself.
fn filled_in(word: &str, values: &[(&str, OsString)]) -> OsString {
    let mut filled = OsString::new();
    for part in word.split_inclusive('}') {
        let found = values
            .iter()
            .find_map(|(name, value)| Some((part.strip_suffix(name)?, value)));
        match found {
            Some((before, value)) => {
                filled.push(before);
                filled.push(value);
            }
            None => filled.push(part),
        }
    }
    filled
}

/// The words of a command that look like files in the folder that it runs in.
pub fn named_files(command: &CommandLine) -> impl Iterator<Item = &str> {
    let mut files: Vec<&str> = Vec::new();
    for word in command.arguments().iter().rev() {
        // What `env` or `timeout` starts is on `PATH`, and stands before the file that it is to run.
        let is_interpreter = || !files.is_empty() && find_program(word).is_some();
        if is_file_name(word) && !is_interpreter() {
            files.push(word);
        }
    }
    if command.is_local() {
        files.push(command.program());
    }
    files.into_iter().rev()
}

fn is_file_name(word: &str) -> bool {
    let path = Path::new(word);
    let is_plain_word =
        !word.starts_with('-') && !word.contains([' ', '=']) && !has_placeholder(word);
    // After the dot of `python3.11` or `2.5s` comes the rest of a number, and no kind of file.
    let has_extension = path.extension().is_some_and(|extension| {
        !extension
            .as_encoded_bytes()
            .first()
            .is_some_and(u8::is_ascii_digit)
    });
    is_plain_word && path.is_relative() && (has_extension || word.contains('/'))
}

/// Refuses a command that cannot start for anybody, for a reason that shows without running it.
pub fn check_startable(command: &CommandLine) -> Result<()> {
    let program = command.program();
    if let Some(word) = command.words().find(|word| word.starts_with("~/")) {
        bail!(
            "cannot run the command: no shell sees it, so the ~ in {word} is not expanded; write the whole path"
        );
    }
    let sets_variable = program
        .split_once('=')
        .is_some_and(|(name, _)| !name.contains('/'));
    ensure!(
        !sets_variable,
        "cannot run {program}: no shell sees the command; begin it with `env {program}`"
    );
    // Windows looks for a program in more ways than we know, and a local one may differ between submissions.
    if cfg!(windows) || command.is_local() {
        return Ok(());
    }
    let places = if program.contains('/') {
        vec![program.into()]
    } else {
        find_on_path(program)
    };
    let files: Vec<fs::Metadata> = places
        .iter()
        .flat_map(fs::metadata)
        .filter(fs::Metadata::is_file)
        .collect();
    ensure!(
        !files.is_empty(),
        "cannot run {program}: there is no such program"
    );
    ensure!(
        files.iter().any(is_executable),
        "cannot run {program}: it is not executable"
    );
    Ok(())
}

#[test]
fn an_interpreter_is_none_of_the_students_files() {
    for (command, files) in [
        ("env A=1 python3.11 hrd.py", vec!["hrd.py"]),
        ("timeout 2.5s python3.13t -m solver", vec![]),
        (
            "./run.sh data/boards {input} {output}",
            vec!["./run.sh", "data/boards"],
        ),
    ] {
        let command = CommandLine::parse(command).unwrap();
        assert_eq!(Vec::from_iter(named_files(&command)), files);
    }
}
