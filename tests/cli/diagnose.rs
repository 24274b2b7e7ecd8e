//! `diagnose` on a Python solver with one mistake at a time, and the tools round it.

use crate::harness::*;
use serde_json::{Value, json};

const MISTAKES: [(&str, &str); 23] = [
    ("horizontal-up", "missing-move"),
    ("negative-index", "illegal-move"),
    ("overlap", "illegal-move"),
    ("in-place", "illegal-move"),
    ("bottom-rows", "wrong-goal"),
    ("test-on-generation", "solved-start"),
    ("reversed", "path"),
    ("no-start", "path"),
    ("no-goal", "path"),
    ("two-empty-lines", "format"),
    ("printed", "format"),
    ("greedy", "not-shortest"),
    ("large-h", "not-shortest"),
    ("orientation", "not-shortest"),
    ("no-tie-break", "crash"),
    ("recursion", "crash"),
    ("no-closed-set", "slow"),
    ("identity", "slow"),
    ("not-beside-vertical", "not-shortest"),
    ("always-dfs", "same-search"),
    ("two-cells", "illegal-move"),
    ("one-state-crash", "crash"),
    ("appends", "appends"),
];
const SHAPES: [&str; 4] = ["big", "horizontal", "vertical", "single"];
const WAYS: [&str; 4] = ["up", "down", "left", "right"];

fn with_student(line: &str, mistakes: &str, order: usize) -> Ran {
    let dir = TestDir::new();
    dir.write(
        "hrd.py",
        std::fs::read(project("tests/students/hrd.py")).unwrap(),
    );
    let mut command = dir.command(&format!("{line} --command 'python3 -S hrd.py'"));
    command
        .env("MISTAKE", mistakes)
        .env("ORDER", order.to_string());
    Ran::of(
        &format!("{line} ({mistakes}, order {order})"),
        command.output().unwrap(),
    )
}

/// The one finding, whose board `grade` must fail too.
#[track_caller]
fn only_finding(mistake: &str, cause: &str, order: usize) -> Value {
    let finding = with_student("diagnose --format json", mistake, order)
        .exits(1)
        .row();
    assert_eq!(
        finding["cause"], cause,
        "{mistake}, order {order}: {finding}"
    );
    if !["slow", "appends"].contains(&cause) {
        let grade = format!(
            "grade {} --algo {} --format json",
            finding["puzzle"], finding["algo"]
        );
        let run = with_student(&grade, mistake, order).exits(1).row();
        assert_eq!(
            [&run["verdict"], &run["shortest"]],
            [&finding["verdict"], &finding["shortest"]]
        );
    }
    finding
}

#[test]
#[ignore = "it runs Python some dozens of times"]
fn a_recursive_dfs_is_found_in_every_move_order() {
    for order in 0..3 {
        let finding = with_student("diagnose --algo dfs --format json", "recursion", order)
            .exits(1)
            .row();
        assert_eq!(finding["cause"], "crash");
    }
}

#[test]
#[ignore = "it runs Python some dozens of times"]
fn a_heuristic_four_times_too_large_is_found() {
    let finding = with_student("diagnose --algo astar --format json", "large-h", 1)
        .exits(1)
        .row();
    assert_eq!(finding["cause"], "not-shortest");
}

#[test]
#[ignore = "it runs Python some hundreds of times"]
fn a_correct_solver_of_each_edition_gets_no_finding() {
    with_student("diagnose", "", 0)
        .exits(0)
        .says("No fault")
        .says("hrd audit --python hrd.py:heuristic")
        .says("limit is 300 s");
    with_student("diagnose", "always-astar", 0)
        .exits(0)
        .says("Your DFS found a shortest");
    for (name, files, edition) in [
        (
            "digits.py",
            "{input} {dfs_output} {astar_output}",
            "digits edition",
        ),
        ("goal_board.py", "", "goal-board edition"),
    ] {
        let dir = TestDir::new();
        dir.write(
            name,
            std::fs::read(project(&format!("tests/students/{name}"))).unwrap(),
        );
        dir.run(&format!("diagnose --command 'python3 {name} {files}'"))
            .exits(0)
            .says(edition)
            .says("No fault");
    }
}

#[test]
fn a_diagnosis_that_has_no_time_is_no_verdict() {
    with_student("diagnose --total-time 0", "", 0)
        .exits(3)
        .says("The time ran out")
        .says("no verdict");
}

#[test]
fn a_solver_of_the_digits_edition_is_told_its_command() {
    TestDir::new()
        .write(
            "hrd.py",
            std::fs::read(project("tests/students/digits.py")).unwrap(),
        )
        .run("diagnose --command 'python3 hrd.py'")
        .exits(2)
        .complains("{input}")
        .complains("{astar_output}");
}

#[test]
#[ignore = "it runs Python some dozens of times"]
fn the_audit_that_is_suggested_names_a_function_that_it_can_call() {
    let finding = with_student("diagnose --algo dfs --format json", "negative-index", 0)
        .exits(1)
        .row();
    assert_eq!(
        finding["audit"],
        "hrd audit --python hrd.py:successors --successors"
    );
}

#[test]
fn a_program_that_solves_nothing_gets_one_failure() {
    let finding = with_student("diagnose --format json", "only-start-printed", 0)
        .exits(1)
        .complains("no board of any edition")
        .row();
    assert_eq!(
        (&finding["verdict"], &finding["cause"]),
        (&json!("no-output"), &Value::Null)
    );
}

#[test]
#[ignore = "it runs Python some dozens of times"]
fn a_missing_move_is_named_on_the_nearest_board() {
    let finding = only_finding("horizontal-up", "missing-move", 2);
    assert!(
        finding["advice"]
            .as_str()
            .unwrap()
            .contains("a horizontal piece likely never moves up"),
        "{finding}"
    );
    assert!(finding["shortest"].as_u64() <= Some(4));
}

#[test]
#[ignore = "it runs Python some dozens of times"]
fn two_mistakes_are_two_findings() {
    let ran = with_student("diagnose --format json", "reversed,greedy", 1).exits(1);
    assert_eq!(ran.column("cause"), json!(["path", "not-shortest"]));
}

#[test]
fn a_crash_is_shown_with_its_traceback_and_the_way_to_repeat_it() {
    with_student("diagnose --algo astar", "no-tie-break", 0)
        .exits(1)
        .says("TypeError")
        .says("(f, count, state)")
        .says("hrd grade ");
    hrd("diagnose --command no-such-program")
        .exits(2)
        .complains("cannot run");
}

#[test]
#[ignore = "it takes some minutes; set HRD_ORDERS=0,1,2 for every move order"]
fn every_mistake_is_one_finding_with_its_cause() {
    let orders = std::env::var("HRD_ORDERS").unwrap_or("1".into());
    for order in orders.split(',').map(|order| order.parse().unwrap()) {
        assert_eq!(
            with_student("diagnose --format json", "", order)
                .exits(0)
                .out,
            ""
        );
        for (mistake, cause) in MISTAKES {
            let finding = only_finding(mistake, cause, order);
            // No board of up to 40 moves misleads a heuristic that is four times too large.
            // A move that is missing only in rare places may show on the hard board alone.
            let most_moves = match mistake {
                "large-h" => 60,
                "not-beside-vertical" => 116,
                _ => 40,
            };
            assert!(
                finding["shortest"].as_u64() <= Some(most_moves),
                "{finding}"
            );
        }
        for (shape, way) in SHAPES
            .into_iter()
            .flat_map(|shape| WAYS.map(|way| (shape, way)))
        {
            let finding = only_finding(&format!("{shape}-{way}"), "missing-move", order);
            let advice = finding["advice"].as_str().unwrap();
            assert!(
                advice.contains(&shape.replace("big", "2x2"))
                    && advice.contains(&format!("moves {way}")),
                "{shape} {way}: {advice}"
            );
        }
    }
}

#[test]
fn an_exam_has_three_levels_and_a_seed_of_its_own() {
    let dir = TestDir::new();
    let first = dir
        .run("generate --exam --dir exam")
        .exits(0)
        .complains("--seed ");
    let seed = first
        .err
        .split("--seed ")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap();
    dir.run(&format!("generate --exam --dir again --seed {seed}"))
        .exits(0);
    dir.run("generate --exam --dir other").exits(0);
    let boards = |folder: &str| {
        Vec::from_iter(
            dir.names_in(folder)
                .iter()
                .map(|name| dir.read(&format!("{folder}/{name}"))),
        )
    };
    assert_eq!(boards("exam"), boards("again"));
    assert_ne!(boards("exam"), boards("other"));
    for row in dir.run("solve exam --format json").rows() {
        let name = row["puzzle"].as_str().unwrap();
        let range = if name.contains("easy") {
            5..=40
        } else if name.contains("medium") {
            41..=100
        } else {
            101..=179
        };
        assert!(range.contains(&row["moves"].as_u64().unwrap()), "{row}");
    }
    assert_eq!(boards("exam").len(), 15);
}

#[test]
#[ignore = "it takes a minute"]
fn an_exam_needs_every_kind_of_move() {
    let dir = TestDir::new();
    dir.run("generate --exam --dir exam --seed 3").exits(0);
    for (shape, way) in SHAPES
        .into_iter()
        .flat_map(|shape| WAYS.map(|way| (shape, way)))
    {
        let fails = |name: &String| {
            let grade = format!(
                "grade '{}' --algo astar",
                dir.path("exam").join(name).display()
            );
            with_student(&grade, &format!("{shape}-{way}"), 0).code == Some(1)
        };
        assert!(dir.names_in("exam").iter().any(fails), "{shape} {way}");
    }
}

#[test]
fn an_exam_of_another_edition_has_the_same_levels_in_its_own_form() {
    let dir = TestDir::new();
    for (edition, lines, symbols) in [("digits", 5, "01234567\n"), ("goal-board", 11, "12<>^v.\n")]
    {
        dir.run(&format!(
            "generate --exam --edition {edition} --dir {edition} --seed 1"
        ))
        .exits(0);
        let file = dir.read(&format!("{edition}/hard2.txt"));
        assert!(
            file.lines().count() == lines && file.chars().all(|c| symbols.contains(c)),
            "{file}"
        );
        let moves: u32 = length(&dir, &format!("{edition}/hard2.txt"))
            .parse()
            .unwrap();
        assert!((101..=179).contains(&moves), "{moves}");
    }
}

#[test]
fn an_audits_first_boards_are_of_every_distance() {
    let dir = TestDir::new();
    dir.write(
        "first.py",
        "for _ in range(8):\n    print(input(), file=open('first.txt', 'a'))\n",
    );
    dir.run("audit hanoi:3 --command 'python3 first.py'")
        .exits(2)
        .complains("0 of 27");
    let lengths = dir
        .run("solve --list first.txt --format json")
        .column("moves");
    assert_eq!(lengths, json!([0, 1, 2, 3, 4, 5, 6, 7]));
}
