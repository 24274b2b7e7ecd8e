//! Tiles, Hanoi and counting.

use crate::harness::*;

#[test]
fn boards_have_their_known_lengths() {
    let dir = TestDir::new();
    for (arguments, wanted) in [
        ("'8 6 7/2 5 4/3 0 1'", "31"),
        ("'8 6 7/2 5 4/3 0 1' --wrap", "21"),
        ("'3 8 1/6 5 4/0 2 7'", "26"),
        ("'3 8 1/6 5 4/0 2 7' --free-shifts", "24"),
        ("'2 1 3/4 5 6/7 8 0'", "none"),
        ("'2 1 3/4 5 6/7 8 0' --wrap", "13"),
        ("125487360 --goal first", "10"),
        ("hanoi:4", "15"),
        ("hanoi:9", "511"),
        ("hanoi:6:4", "17"),
    ] {
        for algo in ["", "--algo astar", "--algo bfs", "--heuristic exact"] {
            assert_eq!(
                length(&dir, &format!("{arguments} {algo}")),
                wanted,
                "{arguments} {algo}"
            );
        }
        for format in ["states", "moves"] {
            let solution = dir.run(&format!("solve {arguments} --format {format}")).out;
            dir.feed(&format!("check {arguments} - --optimal"), &solution)
                .exits(0);
        }
    }
}

#[test]
fn every_algorithm_gives_a_valid_solution_in_every_family() {
    let dir = TestDir::new();
    for puzzle in [
        "'1 2 3/4 0 5'",
        "hanoi:1",
        "..../..../.11./.11./....",
        "X../...//.../..X",
    ] {
        for algo in [
            "bfs",
            "dfs",
            "astar",
            "iddfs",
            "idastar",
            "random-walk",
            "hill-climb",
        ] {
            let solution = dir
                .run(&format!("solve {puzzle} --algo {algo} --seed 3"))
                .exits(0)
                .out;
            let flag = if ["dfs", "random-walk"].contains(&algo) {
                ""
            } else {
                "--optimal"
            };
            dir.feed(&format!("check {puzzle} - {flag}"), &solution)
                .exits(0);
        }
    }
    assert_eq!(
        hrd(&format!("solve '{EIGHT}' --algo hill-climb --format json"))
            .exits(3)
            .row()["status"],
        "stuck"
    );
}

/// Korf's table (1985) counts the root too.
#[test]
fn idastar_generates_the_published_number_of_nodes() {
    for (board, moves, nodes) in [
        ("13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6", 55, 15_300_442),
        ("3 6 5 2 10 0 15 14 1 4 13 12 9 8 11 7", 46, 11_861_705),
    ] {
        let row = hrd(&format!(
            "compare '{board}' --goal first --heuristic manhattan --format json"
        ))
        .row();
        assert_eq!(
            (&row["moves"], &row["generated"]),
            (&moves.into(), &(nodes - 1).into())
        );
    }
}

#[test]
fn the_goal_is_always_named() {
    hrd(&format!("solve '{EIGHT}'")).complains("goal: last");
    assert_eq!(hrd(&format!("solve '{EIGHT}' --goal last")).err, "");
    assert_eq!(
        hrd("solve 120345678 --goal 102345678 --format json").row()["goal"],
        "1 0 2/3 4 5/6 7 8"
    );
    hrd("solve '2 1 3/4 5 6/7 8 0'")
        .exits(1)
        .complains("solvable with --goal snail");
    hrd("solve 120345678 --goal 0123")
        .exits(2)
        .complains("differ in size");
}

#[test]
fn counting_the_blank_proves_nothing() {
    for (options, is_optimal) in [
        ("h_custom", true),
        ("euclidean", true),
        ("h_manhattan", false),
        ("h_hamming", false),
        ("manhattan --count-blank", false),
    ] {
        assert_eq!(
            hrd(&format!(
                "solve '{EIGHT}' --algo astar --heuristic {options} --format json"
            ))
            .row()["optimal"],
            is_optimal
        );
    }
}

#[test]
fn astar_stops_at_the_memory_limit_with_advice() {
    hrd("solve '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first --algo astar --max-memory 20M")
        .exits(3)
        .complains("--algo idastar");
}

#[test]
fn counts_are_the_known_ones() {
    for (subject, wanted) in [
        ("tictactoe --moves 5", "1260"),
        ("tictactoe --moves 6", "1520"),
        ("tictactoe --moves 9", "78"),
        ("tictactoe --moves 10", "0"),
        ("tritactoe --moves 6", "26640900"),
        ("paperweights --size 2", "6"),
        ("paperweights --size 4", "16456"),
    ] {
        let ran = hrd(&format!("count {subject} --explain")).exits(0);
        assert!(
            ran.out == format!("{wanted}\n") && !ran.err.is_empty(),
            "{ran:?}"
        );
    }
    // A quarter of 2^1,000,000, and a little more, has 301,030 digits.
    assert_eq!(
        hrd("count paperweights --size 1000").out.trim().len(),
        301_030
    );
}
