//! `audit --python` gives a verdict only through a call that it has verified. Each stand-in is right, or has a mistake.

use crate::harness::*;
use std::fs;

/// It has 1,044 boards, for which one copy of Python is quicker than several.
const SMALL: &str = "'^11./v11./<>../..../....' --threads 1";

fn stand_ins() -> TestDir {
    let dir = TestDir::new();
    for entry in fs::read_dir(project("tests/students/shapes")).unwrap() {
        let entry = entry.unwrap();
        dir.write(
            entry.file_name().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    dir
}

fn audit(dir: &TestDir, arguments: &str, mistake: &str) -> Ran {
    let files_before = dir.names_in(".");
    let mut command = dir.command(&format!("audit {arguments}"));
    // That Python has numpy.
    if arguments.contains("floats.py")
        && let Some(python) = std::env::var_os("HRD_NUMPY_PYTHON")
    {
        command.env("PATH", std::path::Path::new(&python).parent().unwrap());
    }
    let ran = Ran::of(arguments, command.env("MISTAKE", mistake).output().unwrap());
    assert_eq!(dir.names_in("."), files_before, "{arguments}");
    ran
}

#[track_caller]
fn assert_true_verdicts(dir: &TestDir, arguments: &str) {
    let (right, wrong) = if arguments.contains("--successors") {
        ("wrong on 0", "never moves up")
    } else {
        ("admissible: yes", "admissible: no")
    };
    audit(dir, arguments, "").exits(0).says(right);
    audit(dir, arguments, "yes").exits(1).says(wrong);
}

#[test]
fn a_board_that_is_loaded_by_a_method_of_another_module_is_made_as_the_program_makes_it() {
    let dir = stand_ins();
    for name in [
        "estimate",
        "apart",
        "Board.guess",
        "Board.of_all --successors",
    ] {
        assert_true_verdicts(&dir, &format!("{SMALL} --python loaded.py:{name}"));
    }
}

#[test]
fn successors_are_found_on_the_frontier_that_they_were_pushed_on() {
    let dir = stand_ins();
    for name in ["h", "Solver.expand --successors", "onto_stack --successors"] {
        assert_true_verdicts(&dir, &format!("{SMALL} --python frontiers.py:{name}"));
    }
}

#[test]
fn a_successor_is_never_passed_for_the_board() {
    let dir = stand_ins();
    let arguments = format!("{SMALL} --python piece_lists.py:h");
    assert_true_verdicts(&dir, &arguments);
    audit(&dir, &arguments, "").says("it is never above it");
}

#[test]
fn a_function_that_is_never_called_gets_the_programs_globals_and_fresh_defaults() {
    let dir = stand_ins();
    assert_true_verdicts(
        &dir,
        &format!("{SMALL} --python extras.py:unvisited --successors"),
    );
    audit(&dir, &format!("{SMALL} --python extras.py:weighted"), "")
        .exits(1)
        .says("admissible: no");
}

fn assert_floats_are_a_board(puzzle: &str) {
    if std::env::var_os("HRD_NUMPY_PYTHON").is_none() {
        return eprintln!("skipped: HRD_NUMPY_PYTHON names no Python with numpy");
    }
    let dir = stand_ins();
    for name in ["h", "successors --successors"] {
        assert_true_verdicts(&dir, &format!("{puzzle} --python floats.py:{name}"));
    }
}

#[test]
fn a_grid_of_floats_is_a_board() {
    assert_floats_are_a_board("2110/2110/0000/0000/0000 --threads 1");
}

#[test]
#[ignore = "it asks Python about 14,220 boards four times, so `.ci/run` runs it"]
fn a_grid_of_floats_is_a_board_at_full_size() {
    assert_floats_are_a_board("2233/4455/6677/1177/1100");
}

#[test]
fn a_call_that_the_board_does_not_decide_gets_no_verdict() {
    let dir = stand_ins();
    for (function, words) in [
        ("loaded.py:never_called", "depend on `other_board`"),
        ("loaded.py:always_zero", "for every board"),
        (
            "loaded.py:Board.of_piece --successors",
            "collects them all; your program calls it from of_all",
        ),
        ("extras.py:with_list", "depend on `blockers`"),
        ("extras.py:with_parent", "depend on `parent`"),
        (
            "extras.py:with_attribute",
            "another answer for that board alone",
        ),
        ("extras.py:never_called", "depend on `prev_board`"),
        ("extras.py:of_one_piece --successors", "collects them all"),
        (
            "extras.py:with_piece --successors",
            "make board and piece from rows",
        ),
        ("frontiers.py:f", "depend on `depth`"),
    ] {
        for mistake in ["", "yes"] {
            audit(&dir, &format!("{SMALL} --python {function}"), mistake)
                .exits(2)
                .complains(words)
                .complains("FILL IN");
        }
    }
}

#[test]
fn the_adapter_works_once_its_marked_line_is_filled_in() {
    let spots = "[Spot(*piece) for piece in rules.pieces_of(rows)]";
    let grids =
        format!("[rules.grid_of([spot.piece for spot in after]) for after in successors({spots})]");
    for (function, call, filled) in [
        ("h", "h(spots)", format!("h({spots})")),
        ("successors --successors", "successors(spots)", grids),
    ] {
        let dir = stand_ins();
        let (_, flags) = function.split_once(' ').unwrap_or_default();
        let refusal = audit(&dir, &format!("{SMALL} --python inline.py:{function}"), "")
            .exits(2)
            .complains("Spot(mark, top, left)")
            .err;
        let paragraphs: Vec<&str> = refusal.split("\n\n").collect();
        let adapter = paragraphs[1].replace(
            &format!("return {call}  # FILL IN"),
            &format!("return {filled}  #"),
        );
        let (_, arguments) = paragraphs[2]
            .lines()
            .next()
            .unwrap()
            .split_once("audit with ")
            .unwrap();
        dir.write(
            "inline.py",
            dir.read("inline.py")
                .replace("# The main program.", &adapter),
        );
        assert_true_verdicts(&dir, &format!("{SMALL} {arguments} {flags}"));
    }
}

#[test]
fn a_missing_module_and_a_hidden_limit_are_named() {
    let dir = TestDir::new();
    dir.write(
        "imports.py",
        "import no_such_module\ndef h(board):\n    return 0\n",
    )
    .write("never_loads.py", "import time\ntime.sleep(600)\n");
    audit(&dir, &format!("{SMALL} --python imports.py:h"), "")
        .exits(2)
        .complains("imports no_such_module");
    audit(
        &dir,
        &format!("{SMALL} --python never_loads.py:h --time-limit 4"),
        "",
    )
    .exits(2)
    .complains("took over 2 seconds");
}

#[test]
fn the_students_folder_cannot_be_written_by_its_whole_path() {
    let dir = TestDir::new();
    let source = format!(
        "def h(rows: 'list[str]'):\n    return open({:?}, 'w') and 0\n",
        dir.path("litter.txt")
    );
    dir.write("writes.py", source);
    audit(&dir, &format!("{SMALL} --python writes.py:h"), "")
        .exits(2)
        .complains("does not change your folder");
}
