//! The general engine: Rush Hour, a deep search, and how well each algorithm keeps to `--max-memory`.

use crate::{Bench, minima, peer, process_seconds};
use std::fs;

/// Minoru Abe's Climb 15, which takes 101 piece moves.
const CLIMB_15: &str = "###.###/#a...b#/#cdefg#/#ccegg#/#hhijj#/#hhikk#/#llXmm#/#lXXXm#/#######//\
                        ###X###/#.XXX.#/#.....#/#.....#/#.....#/#.....#/#.....#/#.....#/#######";
/// The cars that are dealt to make cards.
const CARD: &str = "BB.C.D/E..C.D/EAAC.D/E.FGGH/IIF..H/JJKKLL";
/// No search for the shortest solution finishes this one.
const TILES: &str = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13";
const MEMORY_LIMIT_IN_MB: f64 = 40.0;

/// Writes a list of seeded cards, and returns its path.
pub fn dealt_cards(bench: &Bench) -> String {
    let list = bench.path("cards.txt");
    bench.output(&[
        "generate", "--like", CARD, "--metric", "line", "--moves", "10..25", "--count", "200",
        "-o", &list,
    ]);
    list
}

pub fn rush_hour(bench: &Bench, list: &str) {
    let batch = [
        "solve",
        "--list",
        list,
        "--metric",
        "line",
        "--threads",
        "1",
    ];
    let plain_search = || {
        let mut command = peer("be-rush-hour");
        command.arg(list);
        command
    };
    let total = String::from_utf8(plain_search().output().unwrap().stdout).unwrap();
    assert_eq!(total.trim().parse(), Ok(bench.sum(&batch, "moves")));
    let [ours, plain] = minima(
        10,
        [&|| process_seconds(bench.hrd(&batch)), &|| {
            process_seconds(plain_search())
        }],
    );
    let cards = fs::read_to_string(list).unwrap().lines().count();
    println!(
        "{cards} Rush Hour cards: hrd {ours:.3} s, plain BFS {plain:.3} s, {:.2} times its time",
        ours / plain
    );
}

pub fn climb(bench: &Bench) {
    bench.in_units(
        "Climb 15",
        1,
        || (),
        &["solve", CLIMB_15, "--metric", "piece", "--max-memory", "2G"],
    );
}

pub fn memory(bench: &Bench) {
    let limit = format!("{MEMORY_LIMIT_IN_MB}M");
    let allowed = 1.25 * MEMORY_LIMIT_IN_MB + 10.0;
    println!(
        "peaks under --max-memory {limit} on 8 threads, which should stay below {allowed} MB:"
    );
    let puzzles: [(&str, &[&str]); 3] = [
        ("Climb 15", &[CLIMB_15, "--metric", "piece"]),
        ("a 24-puzzle", &[TILES, "--goal", "first"]),
        ("Hanoi", &["hanoi:20:4"]),
    ];
    for (name, puzzle) in puzzles {
        for algo in "astar bfs dfs greedy idastar iddfs quick random-walk hill-climb".split(' ') {
            let options = [
                "--algo",
                algo,
                "--threads",
                "8",
                "--max-memory",
                &limit,
                "--time-limit",
                "3",
            ];
            println!(
                "  {name}, {algo}: {}",
                bench.peak_memory(&[&["solve"], puzzle, &options].concat())
            );
        }
    }
}
