//! SIGINT and SIGTERM end every verb, whether it reads, searches or writes, and leave an old file as it was.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

const SIGNALS: [Signal; 2] = [Signal::INT, Signal::TERM];
const OPEN_BOARD: &str = "XAB...../CDE...../FG....../......../........ --target X --exit right";
const HARD_TILES: &str =
    "'14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13' --goal first";

/// Sends the signal, and expects the program to end of it.
#[track_caller]
fn end(mut child: Child, signal: Signal, line: &str) {
    kill_process(Pid::from_child(&child), signal).unwrap();
    let mut stdout = child.stdout.take().unwrap();
    std::thread::spawn(move || std::io::copy(&mut stdout, &mut std::io::sink()));
    let mut status = None;
    wait_until(line, || {
        status = child.try_wait().unwrap();
        status.is_some()
    });
    let status = status.unwrap();
    assert!(
        status.code() == Some(130) || status.signal() == Some(signal.as_raw()),
        "{line}: {status}"
    );
}

/// Runs each line with `-o` on an old file, and signals it once `get_under_way` returns.
fn assert_each_ends(lines: &[&str], get_under_way: &dyn Fn(&TestDir, &mut Child)) {
    for line in lines {
        for signal in SIGNALS {
            let dir = TestDir::new();
            dir.write("out/old.txt", "precious");
            let has_output = !line.starts_with("play") && !line.starts_with("tables");
            let output = if has_output { "-o out/old.txt" } else { "" };
            let mut child = dir.command(&format!("{line} {output}")).spawn().unwrap();
            get_under_way(&dir, &mut child);
            end(child, signal, line);
            assert_eq!(dir.read("out/old.txt"), "precious", "{line}");
            assert_eq!(dir.names_in("out"), ["old.txt"], "{line}");
        }
    }
}

#[test]
fn while_reading() {
    let lines = [
        "--inputfile -",
        "solve -",
        "solve --list -",
        "compare -",
        "compare --list -",
        "check - classic",
        "check classic -",
        "census -",
        "audit - --heuristic manhattan",
        "generate --like - --moves 1",
        "grade - --command true",
        "play -",
    ];
    // This is more than a pipe holds, so the write returns only once the program is reading.
    let blank_lines = "\n".repeat(100_000);
    assert_each_ends(&lines, &|_, child| {
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(blank_lines.as_bytes())
            .unwrap()
    });
}

/// Reading a puzzle takes far less of a processor than this, so the program is then in its search.
fn has_searched(child: &Child) -> bool {
    const HUNDREDTHS: u64 = 5;
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let user_time = status
            .rsplit_once(')')
            .unwrap()
            .1
            .split_whitespace()
            .nth(11)
            .unwrap();
        return user_time.parse::<u64>().unwrap() >= HUNDREDTHS;
    }
    let time = TestDir::new()
        .shell(&format!("ps -o time= -p {}", child.id()))
        .out;
    time.replace(|c: char| !c.is_ascii_digit(), "")
        .parse::<u64>()
        .unwrap()
        >= HUNDREDTHS
}

#[test]
fn while_searching() {
    let lines = [
        "solve classic --algo iddfs",
        &format!("solve {HARD_TILES} --heuristic manhattan"),
        "solve classic classic --algo iddfs",
        "compare classic --algo iddfs",
        &format!("census {OPEN_BOARD}"),
        &format!("generate --like {HARD_TILES} --moves 100"),
        "tables build 4x4 --large",
    ];
    assert_each_ends(&lines, &|_, child| {
        wait_until("the search", || has_searched(child))
    });
}

#[test]
fn the_row_of_an_interrupted_search_is_printed_and_replaces_no_file() {
    let dir = TestDir::new();
    dir.write("old.txt", "precious");
    let line = "solve classic --algo iddfs --format json -o old.txt";
    let child = dir.command(line).spawn().unwrap();
    wait_until("the search", || has_searched(&child));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ran = Ran::of(line, child.wait_with_output().unwrap());
    assert_eq!(ran.exits(130).row()["note"], "interrupted");
    assert_eq!(dir.read("old.txt"), "precious");
}

#[test]
fn while_waiting_for_a_program() {
    let lines = ["audit hanoi:2", "grade classic", "diagnose"]
        .map(|verb| format!(r#"{verb} --command 'sh -c "touch begun; exec sleep 600"'"#));
    assert_each_ends(&lines.each_ref().map(String::as_str), &|dir, _| {
        dir.wait_for("begun")
    });
}

/// Interrupts the diagnosis of a program that never ends.
fn interrupted_diagnosis(dir: &TestDir, options: &str, stdout: Stdio) -> Ran {
    let line = format!(r#"diagnose --command 'sh -c "touch begun; exec sleep 600"' {options}"#);
    let child = dir.command(&line).stdout(stdout).spawn().unwrap();
    dir.wait_for("begun");
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Ran::of(&line, child.wait_with_output().unwrap())
}

#[test]
fn a_diagnosis_says_how_far_it_got_and_replaces_no_file() {
    for options in ["", "-o old.txt"] {
        let dir = TestDir::new();
        interrupted_diagnosis(dir.write("old.txt", "precious"), options, Stdio::piped())
            .exits(130)
            .says("was interrupted")
            .says("missing moves");
        assert_eq!(dir.read("old.txt"), "precious");
    }
    let dir = TestDir::new();
    interrupted_diagnosis(&dir, "-o new.txt", Stdio::piped()).exits(130);
    assert!(dir.read("new.txt").contains("was interrupted"));
}

#[test]
fn an_interrupted_diagnosis_is_quiet_on_a_closed_pipe() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let dir = TestDir::new();
    let ran = interrupted_diagnosis(
        dir.write("old.txt", "precious"),
        "-o old.txt",
        writer.into(),
    );
    assert_eq!(ran.exits(130).err, "");
}

#[test]
fn while_writing_a_file() {
    let lines = [
        "solve hanoi:18",
        "solve hanoi:18 --format html",
        "solve hanoi:18 --format svg --sheet",
    ];
    let has_draft = |dir: &TestDir| {
        dir.names_in("out").iter().any(|name| {
            name != "old.txt"
                && dir
                    .path("out")
                    .join(name)
                    .metadata()
                    .is_ok_and(|file| file.len() > 0)
        })
    };
    assert_each_ends(&lines, &|dir, _| wait_until("a draft", || has_draft(dir)));
}

/// Nobody reads the pipe before the signal, so the program cannot have finished.
#[test]
fn while_writing_to_a_pipe() {
    for line in [
        "solve hanoi:14",
        "solve hanoi:14 hanoi:14 --format words",
        "generate --moves 0..179 --count 5000",
        "count paperweights --size 1000",
    ] {
        for signal in SIGNALS {
            let dir = TestDir::new();
            let mut child = dir.command(line).spawn().unwrap();
            child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
            end(child, signal, line);
        }
    }
}
