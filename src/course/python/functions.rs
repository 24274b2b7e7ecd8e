//! Guessing from their names which functions of a student's file make the moves and the estimates.

use super::bridge::Role;
use crate::system::program::{CommandLine, typed};
use crate::text::decode;

/// The parts of a name that show each role, from the surest.
const HEURISTIC_WORDS: [&str; 4] = ["manhat", "heur", "estimate", "distance"];
const SUCCESSOR_WORDS: [&str; 7] = [
    "succes",
    "neighbo",
    "children",
    "expand",
    "next_states",
    "generate",
    "moves",
];
/// It stands in the command where no function has a telling name.
const UNKNOWN_NAME: &str = "YOUR_FUNCTION";

/// The `hrd audit` command for the solver that a command runs.
pub fn audit_command(solver: &CommandLine, role: Role) -> String {
    let mut words = vec!["hrd", "audit"];
    let function;
    if let Some(file) = solver.words().find(|word| word.ends_with(".py")) {
        let source = std::fs::read(file).unwrap_or_default();
        let name = likeliest(&decode(&source), role);
        function = format!("{file}:{}", name.as_deref().unwrap_or(UNKNOWN_NAME));
        words.extend(["--python", &function]);
    } else {
        words.extend(["--command", "YOUR_PROGRAM"]);
    }
    if role == Role::Successors {
        words.push("--successors");
    }
    typed(words)
}

fn likeliest(source: &str, role: Role) -> Option<String> {
    let names = function_names(source);
    let own_name = |name: &str| name.rsplit('.').next().unwrap_or(name).to_lowercase();
    let with_word = |word: &&str| names.iter().find(|name| own_name(name).contains(word));
    let found = match role {
        Role::Heuristic => HEURISTIC_WORDS
            .iter()
            .find_map(with_word)
            .or(names.iter().find(|name| own_name(name) == "h")),
        Role::Successors => SUCCESSOR_WORDS.iter().find_map(with_word),
    };
    found.cloned()
}

/// The functions of a file, and then its methods as `Class.method`.
fn function_names(source: &str) -> Vec<String> {
    let name_after = |line: &str, keyword: &str| {
        let rest = line.strip_prefix(keyword)?;
        rest.split(['(', ':'])
            .next()
            .map(|name| name.trim().to_string())
    };
    let mut functions = Vec::new();
    let mut methods = Vec::new();
    let mut class = None;
    for line in source.lines() {
        if let Some(name) = name_after(line, "def ") {
            functions.push(name);
            class = None;
        } else if let Some(name) = name_after(line, "class ") {
            class = Some(name);
        } else if let (Some(class), Some(name)) = (&class, name_after(line.trim_start(), "def ")) {
            methods.push(format!("{class}.{name}"));
        }
    }
    [functions, methods].concat()
}

#[test]
fn a_function_or_a_method_is_found_by_its_name() {
    let source = "class State:\n    def h(self):\n        pass\n\ndef legal_moves(s):\n    def manhattan():\n        pass\ndef get_successors(s):\n";
    assert_eq!(
        likeliest(source, Role::Heuristic).as_deref(),
        Some("State.h")
    );
    assert_eq!(
        likeliest(source, Role::Successors).as_deref(),
        Some("get_successors")
    );
    assert_eq!(likeliest("def main():", Role::Heuristic), None);
}
