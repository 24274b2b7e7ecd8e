//! A search gives one path, whatever the threads and the cache.

use crate::harness::*;

const ALL: &str = "astar dfs bfs iddfs idastar greedy random-walk hill-climb quick";
/// Each puzzle with its flags, and the algorithms that finish it soon.
const CASES: &[(&str, &str)] = &[
    ("^^22/vv<>/11<>/11<>/2..2", ALL),
    ("classic --metric piece", "astar dfs bfs greedy quick"),
    ("'ab../X.c./X...//..../...X/...X'", ALL),
    (
        "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.",
        "astar dfs bfs greedy quick",
    ),
    (
        ".....O/...Q.O/.XXQ.O/...Q../....CC/...... --metric line",
        ALL,
    ),
    ("'4 1 3/7 2 6/0 5 8'", ALL),
    ("'4 5 6/7 0 8/1 2 3' --free-shifts", ALL),
    (
        "'13 11 4 12 1 8 9 15 6 5 14 2 7 3 10 0' --goal first",
        "idastar greedy quick",
    ),
    (
        "'13 11 4 12 1 8 9 15 6 5 14 2 7 3 10 0' --goal first --weight 1.3",
        "idastar astar",
    ),
    (
        "'2 12 3 5 9/1 7 8 10 15/6 17 11 4 18/16 22 13 14 24/0 21 23 20 19'",
        "quick",
    ),
    ("hanoi:3", ALL),
];

#[test]
fn every_algorithm_of_every_family_gives_one_path() {
    for (puzzle, algos) in CASES {
        let warm = TestDir::new();
        if puzzle.contains("--goal first") {
            warm.run("tables build 4x4 --goal first").exits(0);
        }
        for algo in algos.split(' ') {
            let mut results = Vec::new();
            for threads in [1, 2, 8] {
                for dir in [&TestDir::new(), &warm] {
                    let row = dir
                        .run(&format!(
                            "solve {puzzle} --algo {algo} --threads {threads} --format json"
                        ))
                        .row();
                    let may_give_up = algo == "random-walk" || algo == "hill-climb";
                    assert!(
                        row["status"] == "solved" || may_give_up,
                        "{puzzle} {algo}: {row}"
                    );
                    results.push((row["status"].clone(), row["path"].clone()));
                }
            }
            results.dedup();
            assert_eq!(results.len(), 1, "{puzzle} --algo {algo}: {results:?}");
        }
    }
}
