//! Small slips in a board are read as what was meant or refused, and a refusal's advice is true.

use crate::harness::*;
use serde_json::Value;
use std::fs;

/// The row of `hrd show`.
fn shown(dir: &TestDir, puzzle: &str) -> Value {
    dir.run(&format!("show {puzzle} --format json"))
        .exits(0)
        .row()
}

/// The arguments of `hrd solve` that such a row gives, in quotes.
fn plain_form(shown: &Value) -> String {
    let words = shown["plain"].as_array().unwrap().iter();
    Vec::from_iter(words.map(|word| format!("'{}'", word.as_str().unwrap()))).join(" ")
}

#[test]
fn every_slip_in_a_board_has_the_outcome_in_its_table() {
    let dir = TestDir::new();
    for row in table(&project("tests/slips/boards.tsv")) {
        let file = project(&format!("tests/slips/{}", row[0]));
        let puzzle = format!("'{}' {}", file.display(), row[1]);
        if row[2].is_empty() {
            dir.run(&format!("solve {puzzle}"))
                .exits(2)
                .complains(&row[3]);
        } else {
            assert_eq!(length(&dir, &puzzle), length(&dir, &row[2]), "{puzzle}");
        }
    }
}

#[test]
fn a_spaced_row_that_begins_with_a_wall_is_a_row() {
    let puzzle = "'. A . / . B . / # . # / . . .' --target A --exit down";
    assert_eq!(length(&TestDir::new(), puzzle), "4");
    hrd(&format!("solve {puzzle}")).complains("the middle of the bottom edge");
}

/// As cells the goal is one move away. As regions it may be a pair and a single in either order.
#[test]
fn a_reading_that_has_two_goals_is_not_passed_over() {
    hrd("solve r.rr/.r../r...//.rrr/..../....")
        .exits(2)
        .complains("add --pieces cell");
}

#[test]
fn a_wall_and_some_names_are_a_row_inside_a_grid_and_never_dropped_at_its_edge() {
    let dir = TestDir::new();
    for (puzzle, moves) in [
        ("'. A ./# BB BB/. . ./. . .' --target A --exit down", "7"),
        ("'. 1 ./# bus van/. . .' --target 1 --exit down", "4"),
        (
            "'. red red/# . ./. . .' --goal '. . ./# red red/. . .'",
            "1",
        ),
        ("'# easy one//. . ./. X .' --target X --exit up", "1"),
    ] {
        assert_eq!(length(&dir, puzzle), moves, "{puzzle}");
        assert_eq!(
            length(&dir, &plain_form(&shown(&dir, puzzle))),
            moves,
            "{puzzle}"
        );
    }
    dir.run("solve '# bus van/. X ./. . .' --target X --exit up")
        .exits(2)
        .complains("may be a comment, or a row");
    dir.write("short-goal.txt", "BCD\nA..\n...\n\n...\n..A\n")
        .run("solve short-goal.txt")
        .exits(2);
    dir.run("solve ABBC/ABBC/DEEF/DGH/I..J")
        .exits(2)
        .complains("3 columns, not 4");
}

#[test]
fn one_word_of_a_long_label_does_not_turn_the_boards_round() {
    let solve = |first: &str, second: &str| {
        hrd(&format!(
            "solve '{first}/1 2 3/4 5 6/0 7 8//{second}/1 2 3/4 5 6/7 8 0' --format moves"
        ))
    };
    for (first, second) in [
        ("Board to be solved:", "Result:"),
        ("Input:", "Output:"),
        ("From:", "To:"),
    ] {
        assert_eq!(solve(first, second).exits(0).out, "E\nE\n");
    }
    solve("Not solved:", "Done:")
        .exits(2)
        .complains("the labels do not tell");
}

#[test]
fn a_word_with_a_dot_is_a_board_if_it_has_a_width_and_a_missing_goal_is_named() {
    for goal in ["goal", "goals/final"] {
        hrd(&format!("solve classic --goal {goal}"))
            .exits(2)
            .complains("--goal: goal");
    }
    hrd("solve classic --goal goal").complains("no such file");
    hrd("solve cab.defgh --columns 3 --target a --exit down").exits(0);
    hrd("solve 123/456/708 --goal goal.txt")
        .exits(2)
        .complains("goal.txt")
        .complains("--goal");
}

/// Every text that the tests keep is tried as it is, and with one character changed.
#[test]
fn every_flag_in_every_refusal_gives_a_puzzle_and_every_plain_form_reads_back() {
    let dir = TestDir::new();
    let mut rng = fastrand::Rng::with_seed(36);
    let mut ways_out = 0;
    for folder in ["typed", "misread", "doubtful", "slips"] {
        let files = fs::read_dir(project(&format!("tests/{folder}"))).unwrap();
        let mut files = Vec::from_iter(files.map(|entry| entry.unwrap().path()));
        files.sort();
        for file in files {
            let text = fs::read_to_string(file).unwrap();
            let mut changed = Vec::from_iter(text.chars());
            let at = rng.usize(..changed.len());
            changed[at] = rng.choice("aAX0.#".chars().collect::<Vec<_>>()).unwrap();
            for text in [text, String::from_iter(changed)] {
                let ran = dir.write("board.txt", &text).run("show board.txt");
                let mut all_flags = Vec::new();
                if ran.code == Some(0) {
                    all_flags.push("");
                }
                for advice in ran
                    .err
                    .lines()
                    .filter(|line| line.trim().starts_with("if "))
                {
                    all_flags.extend(advice.rsplit_once(", add ").map(|(_, flags)| flags));
                    ways_out += 1;
                }
                for flags in all_flags {
                    let first = shown(&dir, &format!("board.txt {flags}"));
                    let again = shown(&dir, &plain_form(&first));
                    assert_eq!(
                        [&first["start"], &first["goal"]],
                        [&again["start"], &again["goal"]],
                        "{text}\n{flags}"
                    );
                }
            }
        }
    }
    assert!(ways_out > 30, "{ways_out}");
}

#[test]
fn show_draws_the_start_and_a_goal_that_goes_without_saying() {
    let shown = hrd("show classic --format json").exits(0).row();
    assert_eq!(
        shown["start"],
        serde_json::json!(["^11^", "v11v", "^<>^", "v22v", "2..2"])
    );
    assert_eq!(
        shown["goal"],
        serde_json::json!(["....", "....", "....", ".11.", ".11."])
    );
    let shown = hrd("show hanoi:2 --format json").exits(0).row();
    assert_eq!(shown["goal"], serde_json::json!(["|", "|", "| 2 1"]));
}

/// Two disks need three moves to change pegs together, and the large one alone needs the small one out of its way.
#[test]
fn hanoi_takes_a_goal_in_every_verb_and_its_heuristics_stay_admissible() {
    let dir = TestDir::new();
    for (puzzle, moves) in [
        ("hanoi:2 --goal '|/| 2 1/|'", "3"),
        ("'| 2 1/|/|//| 1/|/| 2'", "3"),
        ("hanoi:3 --goal '| 3 2/| 1/|'", "1"),
    ] {
        crate::typed::assert_solved_and_checked(&dir, puzzle, moves);
        dir.run(&format!("solve {puzzle} --format svg")).exits(0);
    }
    for goal in ["| 5 2/| 4 1/| 3", "|/| 5 4 3 2 1/|", "| 5/| 4 3/| 2/| 1"] {
        let pegs = goal.matches('|').count();
        for heuristic in ["misplaced", "exact"] {
            dir.run(&format!(
                "audit hanoi:5:{pegs} --goal '{goal}' --heuristic {heuristic}"
            ))
            .exits(0);
        }
    }
}

#[test]
fn what_stands_round_a_board_is_neither_lost_nor_taken_for_more_than_it_is() {
    let dir = TestDir::new();
    dir.write("framed.txt", "My puzzle\n+---+\n|...|\n|.X.|\n+---+\n");
    assert_eq!(length(&dir, "framed.txt --target X --exit up"), "1");
    assert_eq!(length(&dir, "'03/1 2 3/4 5 6/7 0 8'"), "1");
    for [before, after] in [["// ", ""], ["# ", ""], ["/* ", " */"]] {
        let text =
            format!("{before}goal{after}\n[[1,2],[3,0]]\n{before}start{after}\n[[1,2],[0,3]]\n");
        assert_eq!(
            dir.write("lists.txt", text)
                .run("solve lists.txt --format moves")
                .exits(0)
                .out,
            "E\n"
        );
    }
    dir.write(
        "array.txt",
        "int b[2][8] = {1,2,3,4,5,6,7,8,9,10,11,0,12,13,14,15};\n",
    )
    .run("show array.txt")
    .exits(0)
    .says("1 2 3 4 5 6 7 8/9 10 11 0 12 13 14 15");
    dir.run("solve '2 3/1 ./. ./. .' --target 1 --exit right")
        .exits(2)
        .complains("no middle place");
    dir.run("solve A.../.../... --target A --exit down")
        .exits(2)
        .complains("4 columns, not 3");
}

#[test]
fn labels_and_comments_anywhere_give_the_boards_their_roles_or_are_refused() {
    let dir = TestDir::new();
    let solve = |text: &str| {
        let text = text
            .replace('S', "[[1,2,3],\n[4,5,6],\n[7,0,8]]")
            .replace('G', "[[1,2,3],\n[4,5,6],\n[7,8,0]]");
        dir.write("boards.txt", text)
            .run("solve boards.txt --format moves")
    };
    for text in [
        "S\n# start\n\nG\n# goal",
        "G\n# goal\n\nS\n# start",
        "S # start\nG",
        "S\nG # goal",
        "G\nS # start",
        "puzzle 1:\nG # goal\nS # start",
        "# this is the goal\nG\n# this is the start\nS",
        "# the goal is far\nS\nG",
        "S # target\nG",
        "S\n[ # goal\n[1,2,3],\n[4,5,6],\n[7,8,0]]",
    ] {
        assert_eq!(solve(text).exits(0).out, "E\n", "{text}");
    }
    for text in [
        "G # goal\nS",
        "goal state of the puzzle:\nG\nS",
        "goal:\nG\ngoal:\nS",
    ] {
        solve(text).exits(2).complains("the labels do not tell");
    }
    solve("goal = [0,1,2,3,4,5,6,7,8]\n\n1 2 0\n3 4 5\n6 7 8").exits(2);
}

#[test]
fn a_row_above_a_tables_rule_is_no_title_and_a_relative_path_is_no_board() {
    let table = "| king | king | pawn | rook |\n+---+---+---+\n| A | . | . |\n+---+---+---+\n| . | . | . |\n+---+---+---+\n";
    TestDir::new()
        .write("table.txt", table)
        .run("solve table.txt --target A --exit right")
        .exits(2);
    hrd("solve ../boards/level --target A")
        .exits(2)
        .complains("cannot open it");
}
