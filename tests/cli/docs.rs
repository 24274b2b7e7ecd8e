//! Runs the `console` blocks of the docs. `$ hrd ...` is a command and what follows is its output, in
//! which `...` stands for any lines or any rest of a line. It must exit with 0, or with the code in a comment
//! after it, such as `# exit 2`. A block tagged `file=NAME` is saved first.

use crate::harness::*;
use std::fs;
use std::path::Path;

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        (["...", rest @ ..], _) => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        ([wanted, rest @ ..], [line, others @ ..]) => {
            let is_same = wanted
                .strip_suffix(" ...")
                .map_or(wanted == line, |beginning| line.starts_with(beginning));
            is_same && matches(rest, others)
        }
        _ => expected.is_empty() && actual.is_empty(),
    }
}

fn run_examples(page: &Path) -> usize {
    let dir = TestDir::new();
    let text = fs::read_to_string(page).unwrap();
    let mut count = 0;
    for number in 1..=15 {
        let name = format!("puzzles/hrd{number}.txt");
        dir.write(&name, fs::read(project(&name)).unwrap());
    }
    for (tag, body) in text
        .split("```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
    {
        if let Some((_, name)) = tag.split_once("file=") {
            dir.write(name, body);
        }
        for example in body.split("$ hrd ").skip(1).filter(|_| tag == "console") {
            let (line, expected) = example.split_once('\n').unwrap();

            let (line, code) = line.split_once(" # exit ").unwrap_or((line, "0"));
            let ran = dir.run(line.trim_end()).exits(code.parse().unwrap());
            let actual = (ran.err + &ran.out).replace(&format!("{} ", *PYTHON), "python3 ");
            let [wanted, found] =
                [expected, &actual].map(|text| text.trim_end().lines().collect::<Vec<_>>());
            assert!(
                matches(&wanted, &found),
                "{}: hrd {line}\n{actual:.3000}",
                page.display()
            );
            count += 1;
        }
    }
    count
}

#[test]
fn the_examples_in_the_docs_are_true() {
    let pages = fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md", "advanced.md"].map(project));
    let examples: usize = pages
        .filter(|page| page.extension() == Some("md".as_ref()))
        .map(|page| run_examples(&page))
        .sum();
    assert!(examples > 20, "only {examples} were found");
}

#[test]
fn the_readme_shows_what_the_program_draws() {
    assert!(
        hrd("solve classic --format svg").out
            == fs::read_to_string(project("docs/classic.svg")).unwrap()
    );
}
