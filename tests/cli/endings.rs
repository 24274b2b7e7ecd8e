//! Every way of ending keeps the verdict and cleans up.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Stdio};

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn ending(child: Child) -> Ran {
    Ran::of("...", child.wait_with_output().unwrap())
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let dir = TestDir::new();
    dir.write("stuck.txt", UNSOLVABLE)
        .write("classic.txt", CLASSIC);
    for (command, code) in [
        ("solve hanoi:14", 0),
        ("check classic classic.txt", 1),
        ("audit hanoi:3 --command 'sed s/.*/9/'", 1),
        ("solve stuck.txt", 1),
        ("--inputfile stuck.txt", 1),
        ("solve stuck.txt classic --format csv", 1),
        ("grade classic --command false", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = ending(dir.command(command).stdout(writer).spawn().unwrap()).exits(code);
        assert!(!ran.err.contains("error"), "{ran:?}");
    }
}

/// Its first run passes. The second says that it has begun, and then lasts as long as it is let.
fn endless_grading(dir: &TestDir, options: &str) -> Child {
    let solver = format!(
        r#"[ "$2" = dfs ] && exec '{}' "$@"; echo $$ > pid; mv pid begun; exec sleep 600"#,
        binary()
    );
    fs::create_dir(dir.write("solver.sh", solver).path("scratch")).unwrap();
    let mut command = dir.command(&format!("grade classic --command 'sh solver.sh' {options}"));
    let child = command.env("TMPDIR", dir.path("scratch")).spawn().unwrap();
    dir.wait_for("begun");
    child
}

#[track_caller]
fn assert_nothing_is_left(dir: &TestDir) {
    assert_eq!(dir.names_in("scratch"), [""; 0]);
    assert_ne!(dir.shell("kill -0 $(cat begun)").code, Some(0));
}

#[test]
fn a_grading_whose_reader_has_gone_ends_its_programs_and_does_not_pass() {
    let dir = TestDir::new();
    let solver = format!(
        r#"[ "$2" = dfs ] || {{ echo $$ > pid; mv pid begun; exec sleep 600; }}
        until [ -e closed ]; do sleep 0.01; done; exec '{}' "$@""#,
        binary()
    );
    fs::create_dir(dir.write("solver.sh", solver).path("scratch")).unwrap();
    let mut command = dir.command("grade classic --command 'sh solver.sh' --jobs 2 --format csv");
    let mut child = command.env("TMPDIR", dir.path("scratch")).spawn().unwrap();
    dir.wait_for("begun");
    drop(child.stdout.take());
    dir.write("closed", "");
    ending(child).exits(130);
    assert_nothing_is_left(&dir);
}

#[test]
fn an_interrupted_grading_prints_its_finished_rows() {
    for (signal, options) in [
        (Signal::INT, ""),
        (Signal::TERM, "-o old.txt"),
        (Signal::HUP, ""),
    ] {
        let dir = TestDir::new();
        let child = endless_grading(dir.write("old.txt", "precious"), options);
        send(&child, signal);
        assert_eq!(ending(child).exits(130).says("pass").out.lines().count(), 2);
        assert_eq!(dir.read("old.txt"), "precious");
        assert_nothing_is_left(&dir);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_was_ignored_stays_ignored() {
    let dir = TestDir::new();
    dir.write(
        "solver.sh",
        format!(
            r#"kill -HUP $(ps -o ppid= -p $PPID); exec '{}' "$@""#,
            binary()
        ),
    );
    dir.shell("nohup hrd grade classic --command 'sh solver.sh'")
        .exits(0)
        .says("astar: 1 of 1 passed");
}

/// The bad puzzle's error comes just before the search that never ends.
#[test]
fn an_interrupted_table_keeps_its_rows_and_an_old_file() {
    for verb in ["compare", "solve --threads 1"] {
        let dir = TestDir::new();
        let line = format!("{verb} hanoi:2 missing.txt classic --algo iddfs -o old.txt");
        let mut child = dir
            .write("old.txt", "precious")
            .command(&line)
            .spawn()
            .unwrap();
        child
            .stderr
            .as_mut()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        send(&child, Signal::INT);
        ending(child).exits(130).says("hanoi:2").says("solved");
        assert_eq!(
            (dir.read("old.txt"), dir.names_in(".")),
            ("precious".into(), vec!["old.txt".into()])
        );
    }
}

/// The program, and the user's end of its terminal.
pub struct Terminal {
    child: Child,
    keyboard: File,
    screen: Vec<u8>,
    _dir: TestDir,
}

impl Terminal {
    pub fn running(line: &str) -> Terminal {
        let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&keyboard)
            .and_then(|()| pty::unlockpt(&keyboard))
            .unwrap();
        let name = pty::ptsname(&keyboard, Vec::new())
            .unwrap()
            .into_string()
            .unwrap();
        let end = || Stdio::from(File::options().read(true).write(true).open(&name).unwrap());
        let dir = TestDir::new();
        let child = dir
            .command(line)
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        Terminal {
            child,
            keyboard: keyboard.into(),
            screen: Vec::new(),
            _dir: dir,
        }
    }

    /// Reads on until the words have been shown.
    pub fn shows(&mut self, words: &str) -> &mut Terminal {
        while !self.screen.ends_with(words.as_bytes()) {
            let mut byte = [0];
            let read = self.keyboard.read_exact(&mut byte);
            assert!(
                read.is_ok(),
                "no {words:?} in {}",
                String::from_utf8_lossy(&self.screen)
            );
            self.screen.push(byte[0]);
        }
        self
    }

    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn interrupt(&mut self) {
        send(&self.child, Signal::TERM);
        assert_eq!(self.exit_code(), Some(130));
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

#[test]
fn a_game_is_played_to_its_end_on_a_terminal() {
    let mut game = Terminal::running("play '1 2 3/4 0 6/7 5 8'");
    game.shows("2 to go at best")
        .press("h")
        .shows("Hint: slide tile 5 up")
        .press("wa")
        .shows("Solved in 2 moves!");
    assert_eq!(
        game.press("q")
            .shows("\x1b[?1049l")
            .shows("Solved in 2 moves.")
            .exit_code(),
        Some(0)
    );
}

#[test]
fn a_game_ends_with_its_terminal_or_on_a_signal() {
    let mut game = Terminal::running("play classic");
    game.shows("116 to go at best");
    drop(game.keyboard);
    assert!(matches!(game.child.wait().unwrap().code(), Some(2 | 130)));

    let mut game = Terminal::running("play classic");
    send(&game.shows("116 to go at best").child, Signal::TERM);
    assert_eq!(game.shows("\x1b[?1049l").exit_code(), Some(130));
}

#[test]
fn space_pauses_an_animation() {
    let mut show = Terminal::running("solve hanoi:2 --animate --speed 0.01");
    show.shows("start")
        .press(" ")
        .shows("paused")
        .press(" ")
        .shows("move 1 of 3");
    assert_eq!(show.press("q").exit_code(), Some(0));
}
