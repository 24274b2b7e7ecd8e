//! A search gives one path, whatever the threads and the cache.

use crate::harness::*;
use serde_json::Value;

const THREADS: [usize; 3] = [1, 2, 8];
const SYSTEMATIC: &str = "astar dfs bfs iddfs idastar greedy quick";
/// Iterative deepening would take too long on the larger boards.
const WITH_CLOSED_SET: &str = "astar dfs bfs greedy quick";

const SMALL: &str = "^^22/vv<>/11<>/11<>/2..2";
const LETTERS: &str = "'ab../X.c./X...//..../...X/...X'";
const CARD: &str = ".....O/...Q.O/.XXQ.O/...Q../....CC/...... --metric line";
const TILES: &str = "'4 1 3/7 2 6/0 5 8'";
const CYLINDER: &str = "'4 5 6/7 0 8/1 2 3' --free-shifts";

fn solve(dir: &TestDir, puzzle: &str, algo: &str, threads: usize) -> Value {
    let line = format!("solve {puzzle} --algo {algo} --threads {threads} --format json");
    dir.run(&line).row()
}

#[track_caller]
fn assert_one_path(rows: &[Value], status: &str) {
    for row in rows {
        assert_eq!(row["status"], status, "{row}");
        assert_eq!(row["path"], rows[0]["path"], "{row}");
    }
}

/// For a search that needs no tables, so that the cache cannot matter.
#[track_caller]
fn assert_threads_agree(puzzle: &str, algo: &str, status: &str) {
    let dir = TestDir::new();
    let rows = THREADS.map(|threads| solve(&dir, puzzle, algo, threads));
    assert_one_path(&rows, status);
    assert!(!dir.path("cache").exists(), "{puzzle} {algo}");
}

/// Each search runs with an empty cache, and with the tables in it.
#[track_caller]
fn assert_caches_agree(size: &str, board: &str, searches: &[&str], thread_counts: &[usize]) {
    let warm = TestDir::new();
    warm.run(&format!("tables build {size} --goal first"))
        .exits(0);
    let puzzle = format!("'{board}' --goal first");
    for search in searches {
        let mut rows = Vec::new();
        for &threads in thread_counts {
            rows.push(solve(&TestDir::new(), &puzzle, search, threads));
            rows.push(solve(&warm, &puzzle, search, threads));
        }
        assert_one_path(&rows, "solved");
    }
}

#[test]
fn every_systematic_search_of_every_family_gives_one_path() {
    for (puzzle, algos) in [
        (SMALL, SYSTEMATIC),
        ("classic --metric piece", WITH_CLOSED_SET),
        (LETTERS, SYSTEMATIC),
        ("AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.", WITH_CLOSED_SET),
        (CARD, SYSTEMATIC),
        (TILES, SYSTEMATIC),
        (CYLINDER, SYSTEMATIC),
        ("hanoi:3", SYSTEMATIC),
    ] {
        for algo in algos.split(' ') {
            assert_threads_agree(puzzle, algo, "solved");
        }
    }
}

#[test]
fn every_local_search_has_one_ending() {
    for (puzzle, of_walk, of_climb) in [
        (SMALL, "solved", "stuck"),
        (LETTERS, "solved", "stuck"),
        (CARD, "solved", "stuck"),
        (TILES, "limit", "solved"),
        (CYLINDER, "solved", "solved"),
        ("hanoi:3", "solved", "stuck"),
    ] {
        assert_threads_agree(puzzle, "random-walk", of_walk);
        assert_threads_agree(puzzle, "hill-climb", of_climb);
    }
}

/// A 2x8 board has the smallest tables that are kept.
#[test]
fn stored_tables_change_no_path() {
    let board = "12 8 13 10 14 11 0 7/1 9 2 5 4 6 3 15";
    assert_caches_agree("2x8", board, &["idastar", "idastar --weight 1.3"], &[2]);
}

#[test]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn tiles_have_one_path_at_full_size() {
    let searches = [
        "idastar",
        "greedy",
        "quick",
        "idastar --weight 1.3",
        "astar --weight 1.3",
    ];
    let fifteen = "13 11 4 12 1 8 9 15 6 5 14 2 7 3 10 0";
    assert_caches_agree("4x4", fifteen, &searches, &THREADS);
    let twenty_four = "'2 12 3 5 9/1 7 8 10 15/6 17 11 4 18/16 22 13 14 24/0 21 23 20 19'";
    assert_threads_agree(twenty_four, "quick", "solved");
}
