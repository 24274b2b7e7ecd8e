//! Limits that must hold at once, and text that must stay text, at the edges of the program.

use crate::harness::*;
use std::fs::{self, File};

#[test]
fn a_solution_that_is_too_large_is_refused_by_its_size_alone() {
    let dir = TestDir::new();
    // Reading it would find its zero bytes first, and complain of those.
    File::create(dir.path("large.txt"))
        .unwrap()
        .set_len(129 << 20)
        .unwrap();
    dir.run("check classic large.txt")
        .exits(2)
        .complains("128 MiB");
}

#[cfg(unix)]
#[test]
fn an_output_to_standard_error_keeps_what_the_log_held() {
    let dir = TestDir::new();
    dir.write("log", "an earlier line\n");
    let log = File::options().append(true).open(dir.path("log")).unwrap();
    let status = dir
        .command("solve hanoi:1 --format moves -o /dev/stderr")
        .stderr(log)
        .status()
        .unwrap();
    assert!(status.success());
    assert_eq!(dir.read("log"), "an earlier line\n1>3\n");
}

#[test]
fn control_characters_of_a_flag_leave_the_program_escaped() {
    for format in ["states", "json", "csv"] {
        for flag in ["--target", "--empty", "--goal"] {
            let ran = hrd(&format!(
                "solve A../... --exit down {flag} '\u{1b}[31m\u{9b}' --format {format}"
            ))
            .exits(2);
            let written = ran.out + &ran.err;
            assert!(!written.contains(['\u{1b}', '\u{9b}']), "{written:?}");
        }
    }
}

#[test]
fn an_older_page_that_is_left_in_place_is_mentioned() {
    let dir = TestDir::new();
    dir.write("sol.html", "older");
    dir.run("solve BA.//.AB --format html -o sol.html")
        .exits(1)
        .complains("sol.html");
    assert_eq!(dir.read("sol.html"), "older");
}

#[test]
fn a_picture_has_the_exit_on_the_side_that_was_read() {
    let corner = fs::read_to_string(project("tests/faults/exit-in-a-corner.txt")).unwrap();
    TestDir::new()
        .feed("solve - --format html", &corner)
        .exits(0)
        .says("at the top edge");
    for (puzzle, exit, side) in [
        ("..A/..A", "left", "left"),
        ("A../A..", "right", "right"),
        (".../AAA", "up", "top"),
    ] {
        hrd(&format!(
            "solve {puzzle} --target A --exit {exit} --format html"
        ))
        .says(&format!("at the {side} edge"));
    }
}
