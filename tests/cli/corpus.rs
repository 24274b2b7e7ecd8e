//! Real files from courses and collections. They are not ours to ship, so these tests are ignored unless
//! asked for: `HRD_CORPUS=folder cargo test -- --ignored`.

use crate::harness::*;
use serde_json::json;
use std::fs;
use std::path::PathBuf;

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("HRD_CORPUS").expect("HRD_CORPUS names the corpus")).join(path)
}

fn argument(path: &str) -> String {
    format!("'{}'", corpus(path).display())
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn course_files_get_their_verdicts() {
    let dir = TestDir::new();
    for row in table(&corpus("course/index.tsv")) {
        let [name, kind, puzzle, optimal, steps, remark, _] = &row[..] else {
            panic!("{row:?}")
        };
        let file = argument(&format!("course/{name}"));
        if kind == "input" && remark == "well-formed" {
            assert_eq!(
                length(&dir, &file),
                optimal.replace("unsolvable", "none"),
                "{name}"
            );
        } else if kind == "input" {
            dir.run(&format!("solve {file}")).exits(2);
        } else {
            let puzzle = if puzzle.ends_with(".txt") {
                argument(&format!("course/{puzzle}"))
            } else {
                format!("'{puzzle}'")
            };
            let is_valid = remark.starts_with("valid") || remark == "no-solution text";
            let ran = dir
                .run(&format!("check {puzzle} {file} --format json"))
                .exits(i32::from(!is_valid));
            assert_eq!(
                json!([ran.row()["moves"], ran.row()["shortest"]]),
                json!([steps.parse::<u64>().ok(), optimal.parse::<u64>().ok()]),
                "{name}"
            );
            for (hint, words) in [
                ("backwards", "backwards"),
                ("header", "the cost is given"),
                ("illegal", "move 1:"),
            ] {
                assert_eq!(ran.out.contains(words), remark.contains(hint), "{name}");
            }
            let copy =
                shlex::try_join(["sh", "-c", r#"cp "$0" "$6""#, &file[1..file.len() - 1]]).unwrap();
            let copy = shlex::try_quote(&copy).unwrap();
            assert_eq!(
                dir.run(&format!("grade {puzzle} --algo astar --command {copy}"))
                    .code,
                dir.run(&format!("check {puzzle} {file} --strict --optimal"))
                    .code,
                "{name}"
            );
            if name.contains("_hrd_solution") {
                assert_eq!(
                    dir.run(&format!("solve {puzzle}")).out,
                    fs::read_to_string(corpus(&format!("course/{name}"))).unwrap()
                );
            }
        }
    }
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn block_puzzles_have_their_known_figures() {
    let dir = TestDir::new();
    for row in table(&corpus("blocks/index.tsv")) {
        let file = argument(&format!("blocks/{}", row[0]));
        for (metric, wanted) in ["step", "line", "piece"]
            .into_iter()
            .zip(&row[1..])
            .filter(|(_, wanted)| wanted.parse::<u32>().is_ok())
        {
            assert_eq!(
                &length(&dir, &format!("{file} --metric {metric}")),
                wanted,
                "{file} {metric}"
            );
        }
        if let Ok(reachable) = row[4].parse::<u64>() {
            assert_eq!(
                dir.run(&format!("census {file} --format json")).row()["states"],
                reachable,
                "{file}"
            );
        }
    }
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn published_collections_have_their_lengths() {
    let rows = table(&corpus("collections.tsv"));
    let mut doubtful = 0;
    for metric in ["step", "line", "piece"] {
        let rows: Vec<_> = rows.iter().filter(|row| row[1] == metric).collect();
        let list: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
        let found = TestDir::new()
            .feed(
                &format!("solve --list - --metric {metric} --format json"),
                &list,
            )
            .rows();
        assert_eq!(found.len(), rows.len());
        for (found, row) in found.iter().zip(rows) {
            let mut moves = found["moves"].to_string();
            if found["note"]
                .as_str()
                .is_some_and(|note| note.contains("do not all touch"))
            {
                doubtful += 1;
                moves = length(
                    &TestDir::new(),
                    &format!("'{}' --metric {metric} --pieces mark", row[0]),
                );
            }
            assert_eq!(moves, row[2], "{row:?}");
        }
    }
    assert_eq!(doubtful, 1, "one of them has a piece in two parts");
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn coursework_has_its_lengths_and_paths_under_every_optimal_algorithm() {
    let dir = TestDir::new();
    for row in table(&corpus("tiles/coursework.tsv")) {
        let goal = if row[1].is_empty() {
            String::new()
        } else {
            format!("--goal '{}'", row[1])
        };
        for algo in ["bfs", "astar", "iddfs", "idastar"] {
            let path = dir
                .run(&format!(
                    "solve '{}' {goal} --algo {algo} --format moves",
                    row[0]
                ))
                .exits(0)
                .out
                .replace('\n', "");
            assert!(
                path.len().to_string() == row[2] && (row[3].is_empty() || path == row[3]),
                "{row:?} {algo}: {path}"
            );
        }
    }
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn tile_files_and_korfs_instances_have_their_lengths() {
    let dir = TestDir::new();
    for row in table(&corpus("tiles/files/index.tsv")) {
        let arguments = format!(
            "{} --goal {}",
            argument(&format!("tiles/files/{}", row[0])),
            row[1]
        );
        assert_eq!(
            length(&dir, &arguments),
            row[2].replace("unsolvable", "none"),
            "{row:?}"
        );
    }
    let korf = table(&corpus("tiles/korf100.tsv"));
    let ran = dir.run(&format!(
        "solve --list {} --goal first --format json",
        argument("tiles/korf100.txt")
    ));
    assert_eq!(
        ran.column("moves"),
        json!(
            korf.iter()
                .map(|row| row[2].parse::<u64>().unwrap())
                .collect::<Vec<_>>()
        )
    );
    for row in [1, 2, 4, 13].map(|id| &korf[id - 1]) {
        let ran = dir.run(&format!(
            "compare '{}' --goal first --heuristic manhattan --time-limit 600 --format json",
            row[1]
        ));
        assert_eq!(ran.row()["generated"], row[3].parse::<u64>().unwrap() - 1);
    }
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn censuses_are_the_known_ones() {
    let expected = fs::read_to_string(corpus("census.tsv")).unwrap();
    assert_eq!(
        hrd("census --all --format csv").out,
        expected.replace('\t', ",")
    );
    for (column, goal) in [(1, "123456780"), (2, "123804765")] {
        let rows = table(&corpus("tiles/eight-histogram.tsv"));
        let counts: Vec<u64> = rows
            .iter()
            .filter_map(|row| row[column].parse().ok())
            .filter(|&count| count > 0)
            .collect();
        assert_eq!(
            hrd(&format!("census {goal} --format json")).row()["histogram"],
            json!(counts)
        );
    }
}

#[test]
#[ignore = "needs HRD_CORPUS"]
fn rush_hour_cards_have_their_lengths() {
    for row in table(&corpus("rush-hour.tsv")) {
        crate::typed::assert_solved_and_checked(
            &TestDir::new(),
            &format!("{} --metric line", row[0]),
            &row[1],
        );
    }
}
