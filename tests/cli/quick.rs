//! Solutions that need not be shortest, and what is known of how far off they are.

use crate::harness::*;
use serde_json::{Value, json};

const CROWDED: &str =
    "XXabcc/XXdeff/gghijk/lmmnjk/lopqrr/st..uv//....../....../....../....../....XX/....XX";

/// The row of a solution that `check` accepts.
#[track_caller]
fn checked(dir: &TestDir, puzzle: &str, search: &str) -> Value {
    let row = dir
        .run(&format!("solve {puzzle} {search} --format json"))
        .exits(0)
        .row();
    let path: Vec<&str> = row["path"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| step.as_str().unwrap())
        .collect();
    let verdict = dir.feed(
        &format!("check {puzzle} - --time-limit 0.05 --format json"),
        &path.join("\n"),
    );
    assert_eq!(verdict.exits(0).row()["moves"], row["moves"], "{puzzle}");
    row
}

/// A board made by a long random walk of the blank, and so solvable.
fn scrambled(rows: usize, columns: usize, rng: &mut fastrand::Rng) -> String {
    let cells = rows * columns;
    let mut tiles = Vec::from_iter((1..=cells).map(|tile| tile % cells));
    let mut blank = cells - 1;
    for _ in 0..100_000 {
        let to = rng.usize(..cells);
        if (to / columns).abs_diff(blank / columns) + (to % columns).abs_diff(blank % columns) == 1
        {
            tiles.swap(blank, to);
            blank = to;
        }
    }
    let row = |row: &[usize]| {
        row.iter()
            .map(usize::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    tiles.chunks(columns).map(row).collect::<Vec<_>>().join("/")
}

#[test]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn quick_solves_tiles_of_any_shape_and_repeats_its_path_at_full_size() {
    let dir = TestDir::new();
    let mut rng = fastrand::Rng::with_seed(1);
    for (rows, columns, flags) in [
        (2, 10, ""),
        (10, 2, ""),
        (3, 7, ""),
        (5, 5, "--wrap"),
        (4, 6, "--free-shifts"),
        (7, 7, ""),
    ] {
        let puzzle = format!("'{}' {flags}", scrambled(rows, columns, &mut rng));
        let row = checked(&dir, &puzzle, "--algo quick");
        assert!(
            row["lower_bound"].as_u64() <= row["moves"].as_u64(),
            "{row}"
        );
        assert_eq!(row["optimal"], row["lower_bound"] == row["moves"], "{row}");
        if rows == 3 {
            assert_eq!(
                checked(&dir, &puzzle, "--algo quick --threads 1")["path"],
                row["path"]
            );
        }
    }
}

#[test]
fn quick_gives_the_shortest_where_the_proof_is_cheap() {
    let dir = TestDir::new();
    assert_eq!(
        dir.run("solve classic --algo quick").out,
        dir.run("solve classic").out
    );
    let row = checked(&dir, &format!("'{EIGHT}'"), "--algo quick");
    assert_eq!(json!([row["moves"], row["optimal"]]), json!([31, true]));
    dir.feed("solve - --algo quick", UNSOLVABLE)
        .exits(1)
        .says("No solution");
    dir.run("solve '2 1 3/4 5 6/7 8 0' --algo quick")
        .exits(1)
        .says("No solution");
}

#[test]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn quick_meets_the_frame_stewart_numbers_at_full_size() {
    // OEIS A007664 and A007665.
    for (puzzle, moves) in [("hanoi:6:4", 17), ("hanoi:20:4", 289), ("hanoi:20:5", 111)] {
        assert_eq!(
            checked(&TestDir::new(), puzzle, "--algo quick")["moves"],
            moves
        );
    }
}

/// The board has far more states than the proof's budget.
#[test]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn quick_solves_blocks_that_it_cannot_prove_at_full_size() {
    let dir = TestDir::new();
    for metric in ["piece", "step"] {
        let puzzle = format!("'{CROWDED}' --metric {metric}");
        let row = checked(&dir, &puzzle, "--algo quick --max-memory 30M");
        let moves = row["moves"].as_u64().unwrap();
        assert!(
            (1..moves).contains(&row["lower_bound"].as_u64().unwrap()),
            "{row}"
        );
        assert_eq!(row["optimal"], false);
    }
}

#[test]
fn quick_has_an_answer_for_tiles_however_little_time_it_gets() {
    let dir = TestDir::new();
    let six = scrambled(6, 6, &mut fastrand::Rng::with_seed(2));
    for puzzle in [
        "'3 15 0 8/12 13 9 11/6 1 2 7/14 10 4 5'".to_string(),
        format!("'{six}' --free-shifts"),
    ] {
        assert_eq!(
            checked(&dir, &puzzle, "--algo quick --time-limit 0")["optimal"],
            false
        );
    }
}

#[test]
fn quick_keeps_its_lower_bound_when_it_gives_up() {
    let row = hrd(&format!(
        "solve '{CROWDED}' --algo quick --time-limit 0 --format json"
    ))
    .exits(3)
    .row();
    // The 2x2 is four rows and four columns from its goal.
    assert!(row["lower_bound"].as_u64() >= Some(8), "{row}");
}

#[test]
fn a_weight_bounds_the_length_and_greedy_search_does_not_claim_the_shortest() {
    let dir = TestDir::new();
    let korf_1 = "'14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first";
    for algo in ["astar", "idastar"] {
        let row = checked(
            &dir,
            korf_1,
            &format!("--algo {algo} --heuristic manhattan --weight 1.6"),
        );
        assert!(
            (57..=91).contains(&row["moves"].as_u64().unwrap()) && row["optimal"] == false,
            "{row}"
        );
    }
    assert_eq!(checked(&dir, "classic", "--algo greedy")["optimal"], false);
    dir.run("solve classic --weight 0.5")
        .exits(2)
        .complains("--weight");
}

#[test]
fn a_search_tells_its_estimate_and_the_bound_that_it_proved() {
    hrd("solve classic --stats").complains("algo astar, estimate 3, lower bound 116");
    let korf_1 = "solve '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first --heuristic manhattan";
    let row = hrd(&format!(
        "{korf_1} --algo astar --max-memory 10M --format json"
    ))
    .exits(3)
    .row();
    assert_eq!(row["estimate"], 41);
    assert!(
        (43..=57).contains(&row["lower_bound"].as_u64().unwrap()),
        "{row}"
    );
}
