use crate::harness::*;
use crate::replay::replay;
use std::fs;

fn expected(name: &str) -> String {
    fs::read_to_string(project("tests/expected").join(name)).unwrap()
}

#[test]
fn the_bytes_are_those_of_the_reference_solver() {
    let dir = TestDir::new();
    let optimal = [
        "astar",
        "astar --heuristic advanced",
        "astar --heuristic exact",
        "astar --textbook",
        "bfs",
    ];
    let cases = ["classic", "example", "hardest"]
        .into_iter()
        .flat_map(|name| optimal.map(|algo| (name, algo, "astar")));
    for (name, algo, reference) in
        cases.chain(["classic", "example"].map(|name| (name, "dfs", "dfs")))
    {
        dir.write("in.txt", expected(&format!("{name}.txt")));
        let ran = dir
            .run(&format!(
                "--algo {algo} --inputfile in.txt --outputfile out.txt"
            ))
            .exits(0);
        assert_eq!((ran.out.as_str(), ran.err.as_str()), ("", ""));
        assert_eq!(
            dir.read("out.txt"),
            expected(&format!("{name}.{reference}.txt")),
            "{name} {algo}"
        );
    }
}

#[test]
fn the_traditional_layouts_have_their_known_lengths() {
    let dir = TestDir::new();
    for row in table(&project("tests/expected/named.tsv")) {
        let [name, chinese, step, line, piece, dfs, reachable] = &row[..] else {
            panic!("{row:?}")
        };
        let board = fs::read_to_string(project(&format!("puzzles/named/{name}.txt"))).unwrap();
        for (algo, wanted) in [("astar", step), ("dfs", dfs)] {
            let out = dir
                .feed(&format!("--algo {algo} --inputfile -"), &board)
                .out;
            assert_eq!(
                &if out == "No solution\n" {
                    "none".into()
                } else {
                    replay(&board, &out).to_string()
                },
                wanted,
                "{name}"
            );
        }
        let chinese = format!("{chinese}{}", if name.ends_with('2') { "2" } else { "" });
        assert_eq!(&length(&dir, &format!("{name} --metric line")), line);
        assert_eq!(&length(&dir, &format!("{chinese} --metric piece")), piece);
        dir.run(&format!("census {name}"))
            .says(&format!("reachable states: {reachable}\n"));
        dir.run("list").says(name);
    }
}

#[test]
fn the_numbered_puzzles_get_harder() {
    let solve = |number| {
        let board = fs::read_to_string(project(&format!("puzzles/hrd{number}.txt"))).unwrap();
        replay(
            &board,
            &TestDir::new().feed("--inputfile -", &board).exits(0).out,
        )
    };
    assert!(
        (1..=15)
            .map(solve)
            .is_sorted_by(|easier, harder| easier < harder)
    );
}

#[test]
fn a_solved_start_is_one_state_and_an_unsolvable_one_says_so() {
    let dir = TestDir::new();
    let solved = "2..2\n....\n<>..\n.11.\n.11.\n";
    dir.write("solved.txt", solved)
        .write("stuck.txt", UNSOLVABLE);
    for algo in [
        "astar",
        "dfs",
        "bfs",
        "iddfs",
        "idastar",
        "random-walk",
        "hill-climb",
    ] {
        assert_eq!(
            dir.run(&format!("--algo {algo} --inputfile solved.txt"))
                .exits(0)
                .out,
            format!("{solved}\n")
        );
        dir.write("out.txt", CLASSIC)
            .run(&format!("--algo {algo} --inputfile stuck.txt -o out.txt"))
            .exits(1)
            .complains("no solution");
        assert_eq!(dir.read("out.txt"), "No solution\n");
    }
}

#[test]
fn flags_work_as_they_do_in_argparse() {
    let dir = TestDir::new();
    dir.write("in.txt", CLASSIC)
        .run("--algo=dfs --input in.txt --output=out.txt --algo astar")
        .exits(0);
    assert_eq!(dir.read("out.txt"), expected("classic.astar.txt"));
    assert_eq!(
        dir.run("solve in.txt --algo dfs --algo bfs -o /dev/stdout")
            .out,
        dir.read("out.txt")
    );
    assert_eq!(
        dir.run("compare in.txt --algo dfs --algo bfs --format json")
            .row()["algo"],
        "bfs"
    );
    dir.run("--alg astar --inputfile in.txt").exits(2);
    dir.run("--algo astar").exits(2).complains("--inputfile");
}

#[test]
fn textbook_counters_fold_nothing() {
    let dir = TestDir::new();
    dir.write("stuck.txt", UNSOLVABLE);
    for algo in ["astar", "bfs", "dfs"] {
        let [plain, textbook] = ["", "--textbook"].map(|flag| {
            dir.run(&format!(
                "solve stuck.txt --algo {algo} --format json {flag}"
            ))
            .row()
        });
        assert_eq!(textbook["expanded"], 7462);
        assert!(plain["generated"].as_u64() < textbook["generated"].as_u64());
    }
}

#[test]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn advanced_expands_at_least_a_quarter_fewer_states_at_full_size() {
    // A thousand boards, drawn evenly from all solvable ones.
    let boards = std::fs::read_to_string(project("tests/expected/sample.txt")).unwrap();
    let [manhattan, advanced] = ["manhattan", "advanced"].map(|name| {
        let rows = TestDir::new()
            .feed(
                &format!("solve --list - --heuristic {name} --format json"),
                &boards,
            )
            .exits(0)
            .rows();
        rows.iter()
            .map(|row| row["expanded"].as_u64().unwrap())
            .sum::<u64>()
    });
    assert!(
        4 * advanced <= 3 * manhattan,
        "{advanced} against {manhattan}"
    );
}
