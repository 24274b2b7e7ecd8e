//! `audit --python` on functions in the styles that students write.

use crate::harness::*;

/// It has 1,044 boards, for which one copy of Python is quicker than several.
const SMALL: &str = "'^11./v11./<>../..../....' --threads 1";

fn audit(arguments: &str, mistake: &str) -> Ran {
    let dir = TestDir::new();
    for name in ["hrd.py", "styles.py", "digits.py", "goal_board.py"] {
        dir.write(
            name,
            std::fs::read(project(&format!("tests/students/{name}"))).unwrap(),
        );
    }
    let mut command = dir.command(&format!("audit {arguments}"));
    let ran = Ran::of(arguments, command.env("MISTAKE", mistake).output().unwrap());
    assert_eq!(
        dir.names_in(".").len(),
        4,
        "the student's folder is left as it was"
    );
    ran
}

#[test]
fn a_heuristic_is_called_as_it_wants_to_be() {
    for name in [
        "heuristic",
        "Node.h",
        "Node.remaining",
        "Node.estimate",
        "Node.of_board",
        "Solver.cost",
        "of_state",
        "of_grid",
    ] {
        let arguments = format!("{SMALL} --python styles.py:{name}");
        audit(&arguments, "")
            .exits(0)
            .complains("called as")
            .says("admissible: yes")
            .says("it is never above it");
    }
    audit(
        &format!("{SMALL} --python hrd.py:heuristic --threads 2"),
        "large-h",
    )
    .exits(1)
    .says("it says 4 where the truth is 1");
}

#[test]
fn successors_are_read_from_whatever_holds_them() {
    for name in [
        "successors",
        "Node.expand",
        "with_explored",
        "onto_frontier",
        "with_global",
    ] {
        audit(
            &format!("{SMALL} --successors --python styles.py:{name}"),
            "",
        )
        .exits(0)
        .says("wrong on 0");
    }
    audit(
        &format!("{SMALL} --successors --python hrd.py:successors"),
        "vertical-left",
    )
    .exits(1)
    .says("a vertical piece never moves left");
}

#[test]
fn a_goal_board_reaches_a_function_as_an_argument_or_a_global() {
    let puzzle = "'^11./v11./<>../..../....//..../..../..<>/^11./v11.' --threads 1";
    for name in ["manhattan", "State.h", "generate_successors --successors"] {
        audit(&format!("{puzzle} --python goal_board.py:{name}"), "").exits(0);
    }
}

#[test]
fn a_heuristic_for_tiles_gets_a_flat_or_a_nested_list() {
    for (name, form) in [
        ("flat_tiles", "a flat list"),
        ("nested_tiles", "a list of rows"),
    ] {
        let ran = audit(
            &format!("'1 2 3/4 5 0' --threads 1 --python styles.py:{name}"),
            "",
        );
        ran.exits(0).complains(form).says("admissible: yes");
    }
}

#[test]
fn a_wrong_name_gets_the_files_functions_and_a_crash_its_traceback() {
    audit(&format!("{SMALL} --python styles.py:manhatan"), "")
        .exits(2)
        .complains("of_grid")
        .complains("Node.h");
    audit(&format!("{SMALL} --python styles.py:broken"), "")
        .exits(2)
        .complains("ZeroDivisionError")
        .complains("in broken");
    audit("--python nobody.py:h", "")
        .exits(2)
        .complains("there is no file nobody.py");
    audit("--python hrd.py", "")
        .exits(2)
        .complains("hrd.py:manhattan");
}

#[test]
#[ignore = "it asks Python about every standard board"]
fn the_edition_of_a_file_is_found_and_all_its_boards_are_tested() {
    for (function, edition) in [
        ("digits.py:h_manhattan", "digits edition"),
        ("digits.py:neighbours --successors", "digits edition"),
        ("goal_board.py:State.h", "goal-board edition"),
        (
            "goal_board.py:generate_successors --successors",
            "goal-board edition",
        ),
    ] {
        audit(&format!("--python {function}"), "")
            .exits(0)
            .complains(edition);
    }
}
