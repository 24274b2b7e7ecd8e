//! How a solver is told its algorithm and its files: by placeholders in its command, or by the course's flags.

use crate::solver::Algo;
use crate::system::program::CommandLine;
use crate::system::program::typed;
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::Path;

const ALGO: &str = "{algo}";
const INPUT: &str = "{input}";
const OUTPUT: &str = "{output}";
const DFS_OUTPUT: &str = "{dfs_output}";
const ASTAR_OUTPUT: &str = "{astar_output}";
const PLACEHOLDERS: [&str; 5] = [ALGO, INPUT, OUTPUT, DFS_OUTPUT, ASTAR_OUTPUT];
const COURSE_FLAGS: [&str; 6] = ["--algo", ALGO, "--inputfile", INPUT, "--outputfile", OUTPUT];

/// The searches that a course asks for.
pub const ALGOS: [Algo; 2] = [Algo::Dfs, Algo::Astar];
pub const INPUT_FILE: &str = "input.txt";

pub fn has_placeholder(word: &str) -> bool {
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

    /// Whether one run writes a file for each search.
    pub fn runs_searches_together(&self) -> bool {
        self.has(DFS_OUTPUT) || self.has(ASTAR_OUTPUT)
    }

    /// Whether the command gives the solver a file for this search.
    pub fn serves(&self, algo: Algo) -> bool {
        let own_output = if algo == Algo::Dfs {
            DFS_OUTPUT
        } else {
            ASTAR_OUTPUT
        };
        !self.runs_searches_together() || self.has(own_output)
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
