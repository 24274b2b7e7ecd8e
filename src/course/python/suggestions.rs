//! The `hrd audit` commands for a solver. One names a function only if a call of it has been verified.

use super::bridge::{Bridge, Function, Role};
use super::samples::Samples;
use crate::course::edition::Edition;
use crate::search::Limits;
use crate::system::program::{CommandLine, typed};
use serde::Deserialize;

/// It stands in the command where no function has been verified.
const UNKNOWN_NAME: &str = "YOUR_FUNCTION";

pub struct Suggestions {
    /// `None` if the solver is not in Python.
    file: Option<String>,
    names: Names,
}

#[derive(Default, Deserialize)]
struct Names {
    heuristic: Option<String>,
    successors: Option<String>,
}

impl Suggestions {
    pub fn without_names(solver: &CommandLine) -> Suggestions {
        Suggestions {
            file: solver
                .words()
                .find(|word| word.ends_with(".py"))
                .map(String::from),
            names: Names::default(),
        }
    }

    /// Runs the solver's file to find its functions. If that fails, the student is left to name them.
    pub fn find_names(&mut self, edition: Edition, limits: Limits) {
        let Some(file) = &self.file else { return };
        let function = Function {
            file: file.clone(),
            name: String::new(),
        };
        let names = Bridge::new(&function, Role::Heuristic, None)
            .and_then(|bridge| bridge.ask("suggest", &Samples::of_edition(edition), limits));
        self.names = names.unwrap_or_default();
    }

    pub fn command(&self, role: Role) -> String {
        let name = match role {
            Role::Heuristic => &self.names.heuristic,
            Role::Successors => &self.names.successors,
        };
        let function = self
            .file
            .as_ref()
            .map(|file| format!("{file}:{}", name.as_deref().unwrap_or(UNKNOWN_NAME)));
        let mut words = match &function {
            Some(function) => vec!["hrd", "audit", "--python", function],
            None => vec!["hrd", "audit", "--command", "YOUR_PROGRAM"],
        };
        if role == Role::Successors {
            words.push("--successors");
        }
        typed(words)
    }
}

#[test]
fn the_functions_of_a_solver_are_found_and_named() {
    let file = "tests/students/hrd.py";
    let mut suggestions = Suggestions::without_names(&CommandLine::new("python3", &[file]));
    suggestions.find_names(Edition::Symbols, Limits::default());
    assert_eq!(
        suggestions.command(Role::Successors),
        format!("hrd audit --python {file}:successors --successors")
    );
    assert_eq!(
        suggestions.command(Role::Heuristic),
        format!("hrd audit --python {file}:heuristic")
    );
}
