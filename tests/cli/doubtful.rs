//! A board with two readings is refused, the refusal names the flag that chooses, and that flag gives the answer.

use crate::harness::*;
use crate::typed::assert_solved_and_checked;

fn file(name: &str) -> String {
    format!("'{}'", project(&format!("tests/doubtful/{name}")).display())
}

/// An answer is a length, or `refused: --flag`.
#[test]
fn every_doubtful_board_has_the_outcome_in_its_table() {
    let dir = TestDir::new();
    for row in table(&project("tests/doubtful/index.tsv")) {
        let puzzle = format!("{} {}", file(&row[0]), row[1]);
        if let Some(flag) = row[2].strip_prefix("refused: ") {
            dir.run(&format!("solve {puzzle}")).exits(2).complains(flag);
        } else {
            assert_solved_and_checked(&dir, &puzzle, &row[2]);
        }
    }
}

#[test]
fn every_choice_that_a_doubt_offers_gives_an_answer() {
    let dir = TestDir::new();
    let two_cars = "RR..../....../AA..../....../....../......";
    for (puzzle, choices) in [
        ("AB.C//A.BC --pieces mark", vec![("--columns 4", "1")]),
        (
            "A.A../.....//.A.A./.....",
            vec![
                ("--pieces mark", "1"),
                ("--pieces cell", "2"),
                ("--pieces region", "2"),
            ],
        ),
        (
            "ab./...//ba./...",
            vec![("--alike shape", "0"), ("--alike mark", "4")],
        ),
        (two_cars, vec![("--target A", "4"), ("--target R", "4")]),
    ] {
        for (flags, moves) in choices {
            let flag = flags.split(' ').next().unwrap();
            dir.run(&format!("solve {puzzle}")).exits(2).complains(flag);
            assert_eq!(
                length(&dir, &format!("{puzzle} {flags}")),
                moves,
                "{puzzle} {flags}"
            );
        }
    }
}

#[test]
fn a_list_refuses_a_doubtful_line_however_long_the_list_is() {
    let dir = TestDir::new();
    let lines = "AB./...//BA./...\n".repeat(300) + "ab./...//ba./...\n";
    dir.write("list.txt", &lines)
        .run("solve --list list.txt")
        .exits(2)
        .complains("--alike");
}

#[test]
fn a_first_error_names_the_true_cause() {
    let dir = TestDir::new();
    dir.run("solve ..A/... --target A --exit sideways")
        .exits(2)
        .complains("sideways");
    dir.run("solve ..A/... --target B --exit left")
        .exits(2)
        .complains("'B'");
    let two_rows = dir
        .write("two.txt", "AB.\nC..\n")
        .run("solve two.txt")
        .exits(2)
        .complains("no goal")
        .err;
    assert!(!two_rows.contains("--list"), "{two_rows}");
}

#[test]
fn an_unsolvable_verdict_shows_what_was_understood() {
    hrd("solve AB.//BA.")
        .exits(1)
        .complains("1 row of 3 columns")
        .complains("single A B")
        .complains("the goal is BA.");
}

#[test]
fn a_text_with_more_rows_than_any_puzzle_is_refused_within_the_memory_limit() {
    let dir = TestDir::new();
    dir.write("rows.txt", "a\n".repeat(500_000))
        .run("solve rows.txt --max-memory 30M")
        .exits(2)
        .complains("1000 rows");
}

#[test]
fn solutions_are_read_as_speed_solvers_and_python_write_them() {
    let check = |solution: &str| TestDir::new().feed("check 012/453/786 - --optimal", solution);
    check("L2U2").exits(0);
    check("L2U1").exits(1);
    let states = "[[0,1,2,4,5,3,7,8,6], [1,0,2,4,5,3,7,8,6], [1,2,0,4,5,3,7,8,6], [1,2,3,4,5,0,7,8,6], [1,2,3,4,5,6,7,8,0]]";
    check(states).exits(0);
    check(&states.replace("[1,2,0,4,5,3,7,8,6], ", "")).exits(1);
}

/// The lengths come from a breadth-first search of the text itself, in which a mark swaps with a neighbouring `.`.
#[test]
fn tiles_that_share_a_mark_are_interchangeable_and_others_are_not() {
    let mut rng = fastrand::Rng::with_seed(27);
    let dir = TestDir::new();
    for _ in 0..25 {
        let mut start: Vec<char> = (0..5)
            .map(|_| rng.choice(['r', 'b', 'G', '7', '.']).unwrap())
            .collect();
        start.extend(['.', 'r', 'r']);
        rng.shuffle(&mut start);
        let mut goal = start.clone();
        rng.shuffle(&mut goal);
        let successors = |cells: &Vec<char>| {
            let pairs = [
                (0, 1),
                (1, 2),
                (2, 3),
                (4, 5),
                (5, 6),
                (6, 7),
                (0, 4),
                (1, 5),
                (2, 6),
                (3, 7),
            ];
            let mut boards = Vec::new();
            for (one, other) in pairs {
                if cells[one] == '.' || cells[other] == '.' {
                    let mut next = cells.clone();
                    next.swap(one, other);
                    boards.push(next);
                }
            }
            boards
        };
        let path = pathfinding::prelude::bfs(&start, successors, |cells| *cells == goal);
        let text = |cells: &[char]| {
            format!(
                "{}/{}",
                String::from_iter(&cells[..4]),
                String::from_iter(&cells[4..])
            )
        };
        let puzzle = format!("{}//{} --pieces cell", text(&start), text(&goal));
        let row = dir.run(&format!("solve {puzzle} --format json")).row();
        assert_eq!(
            row["moves"].as_u64(),
            path.map(|path| path.len() as u64 - 1),
            "{puzzle}"
        );
    }
}
