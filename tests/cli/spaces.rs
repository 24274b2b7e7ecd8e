//! `audit`, `census` and `generate`.

use crate::harness::*;
use serde_json::json;
use std::collections::HashSet;

#[test]
fn audit_passes_our_heuristics_and_refutes_counting_the_blank() {
    hrd("audit classic --heuristic manhattan").exits(0);
    hrd("audit classic --heuristic manhattan --dominates")
        .exits(1)
        .says("never above");
    let row = hrd(&format!(
        "audit '{EIGHT}' --heuristic h_manhattan --format json"
    ))
    .exits(1)
    .row();
    assert_eq!(
        json!([
            row["boards"],
            row["counterexample_value"],
            row["counterexample_distance"]
        ]),
        json!([181_440, 2, 1])
    );
    hrd("audit classic --heuristic manhattan --max-memory 6M")
        .exits(3)
        .complains("--max-memory");
    hrd("audit '1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0' --heuristic manhattan")
        .exits(2)
        .complains("too many");
}

#[test]
fn the_heuristics_for_blocks_hold_in_every_metric() {
    for puzzle in [
        "pennant",
        "11.2/11^./<>v2//.2<>/^.11/v211",
        "XXa./#bb-/c...//..../..../..XX",
    ] {
        for metric in ["step", "line", "piece"] {
            hrd(&format!(
                "audit '{puzzle}' --metric {metric} --heuristic advanced --dominates"
            ))
            .exits(0)
            .says("consistent: yes");
        }
    }
}

#[test]
fn census_gives_the_known_figures() {
    let row = hrd("census classic --format json").row();
    assert_eq!(
        json!([row["states"], row["shortest_solutions"]]),
        json!([25_955, "4112640000"])
    );
    // OEIS A089473.
    let row = hrd("census 123456780 --format json").row();
    let histogram = row["histogram"].as_array().unwrap();
    assert_eq!(
        json!([&histogram[..8], &histogram[29..], row["farthest"]]),
        json!([[1, 2, 4, 8, 16, 20, 39, 62], [760, 221, 2], 31])
    );
    let all = hrd("census --all --format json");
    assert_eq!(
        all.column("components"),
        json!([80, 898, 2653, 2609, 1729, 505])
    );
    assert_eq!(
        all.column("hardest_piece"),
        json!([19, 93, 138, 135, 97, 56])
    );
}

/// The graph of n disks has 3^n states and 3(3^n - 1)/2 edges.
#[test]
fn the_graph_has_each_edge_once() {
    let dir = TestDir::new();
    dir.run("census hanoi:3 --graph g.dot").exits(0);
    dir.run("census hanoi:3 --graph g.csv").exits(0);
    assert_eq!(
        [
            dir.read("g.dot").matches("label").count(),
            dir.read("g.dot").matches(" -- ").count(),
            dir.read("g.csv").lines().count()
        ],
        [27, 39, 40]
    );
    dir.run("census hanoi:3 --graph g.png").exits(2);
}

#[test]
fn generated_puzzles_are_distinct_and_exactly_as_hard_as_asked() {
    let dir = TestDir::new();
    for (like, rules, moves) in [
        ("", "", 100),
        ("", "--metric piece", 40),
        ("--like 2113/2113/4556/4776/7007", "", 50),
        ("--like pennant", "", 30),
        ("--like century-and-a-half", "", 100),
        ("--like hanoi:5", "", 20),
        ("--like 012345678//012345678", "", 25),
        ("--like 123456780", "--free-shifts", 12),
        ("--like '1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0'", "", 30),
    ] {
        let boards = dir
            .run(&format!(
                "generate {like} {rules} --moves {moves} --count 4 --seed 5"
            ))
            .exits(0)
            .out;
        assert_eq!(boards.lines().collect::<HashSet<_>>().len(), 4);
        assert_eq!(
            dir.feed(&format!("solve --list - {rules} --format json"), &boards)
                .column("moves"),
            json!([moves; 4].to_vec()),
            "{like}"
        );
    }
    for like in ["", "--like 123456780"] {
        let boards = dir
            .run(&format!("generate {like} --unsolvable --count 2"))
            .out;
        assert_eq!(
            dir.feed("solve --list - --format json", &boards)
                .column("status"),
            json!(["unsolvable", "unsolvable"])
        );
    }
}

#[test]
fn a_puzzle_whose_door_no_grid_can_show_is_not_generated() {
    let boards = hrd("generate --like aX./.-./..Y//.../.X./.a. --moves 6 --count 30")
        .exits(0)
        .out;
    assert_eq!(
        TestDir::new()
            .feed("solve --list - --format json", &boards)
            .column("moves"),
        json!([6; 30].to_vec())
    );
}

#[test]
fn generate_repeats_with_its_seed_and_harms_no_file() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| hrd(&format!("generate --moves 20..30 --count 3 --seed {seed}")).out);
    assert!(first == again && first != other);
    let dir = TestDir::new();
    dir.run("generate --moves 9 --count 2 --dir set").exits(0);
    dir.run("generate --moves 8 --count 2 --dir set")
        .exits(2)
        .complains("exists");
    assert_eq!(length(&dir, "set/puzzle2.txt"), "9");
    hrd("generate --moves 180").exits(2).complains("0 to 179");
    hrd("generate --moves 31 --count 3 --like 123456780")
        .exits(2)
        .complains("only 2");
}

#[test]
fn generated_puzzles_are_spread_out_and_no_two_are_mirror_images() {
    let rows = hrd("generate --moves 0..179 --count 18 --format json")
        .exits(0)
        .rows();
    for (tenth, row) in (0..).zip(&rows) {
        assert_eq!(row["moves"].as_u64().unwrap() / 10, tenth, "{row}");
    }

    let boards = hrd("generate --moves 150..179 --count 200").exits(0).out;
    let mirrored = |board: &str| {
        let rows: Vec<String> = board
            .split('/')
            .map(|row| row.chars().rev().collect())
            .collect();
        rows.join("/").replace("><", "<>")
    };
    let classes: HashSet<String> = boards
        .lines()
        .map(|board| mirrored(board).replace("<<>>", "<><>").min(board.into()))
        .collect();
    assert_eq!(classes.len(), 200);

    // The two largest components hold most of the boards, and have 25,955 and 28,832 states.
    let dir = TestDir::new();
    let boards = dir.run("generate --moves 10 --count 8").out;
    let sizes: HashSet<_> = boards
        .lines()
        .map(|board| dir.run(&format!("census '{board}' --format json")).row()["states"].as_u64())
        .collect();
    assert!(sizes.len() >= 5, "{sizes:?}");
}

#[test]
fn the_hardest_start_is_proven_or_said_not_to_be() {
    let dir = TestDir::new();
    for (like, moves) in [("", 179), ("--like 123456780", 31), ("--like hanoi:4", 15)] {
        let ran = dir
            .run(&format!("generate --hardest {like} --format json"))
            .exits(0);
        assert_eq!((&ran.row()["moves"], ran.err.as_str()), (&json!(moves), ""));
        assert_eq!(
            length(&dir, &ran.row()["puzzle"].to_string()),
            moves.to_string()
        );
    }
    let ran = dir
        .run("generate --hardest --like '1 2 3 4/5 6 7 8/9 10 11 0' --format csv")
        .exits(0)
        .complains("too many states to prove");
    assert!(ran.out.starts_with("puzzle,moves\n"));
}

/// In their own lanes, these three cars never take more than two moves.
#[test]
fn the_cars_of_a_card_are_dealt_into_other_lanes() {
    let dir = TestDir::new();
    let like = "--like AAA.../....../XX..../....../BBB.../...CC. --metric line";
    let cards = dir
        .run(&format!("generate {like} --moves 4 --count 3"))
        .exits(0)
        .out;
    assert_eq!(
        dir.feed("solve --list - --metric line --format json", &cards)
            .column("moves"),
        json!([4, 4, 4])
    );
    let ran = dir
        .run(&format!("generate {like} --moves 90 --time-limit 0.2"))
        .exits(3);
    assert!(!ran.err.contains("no such puzzle"), "{ran:?}");
}
