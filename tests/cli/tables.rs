//! The cache of pattern databases. A 2x8 board has the smallest tables that are kept.

use crate::harness::*;
use std::fs;

const HARD: &str = "'12 8 13 10 14 11 0 7/1 9 2 5 4 6 3 15' --goal first";
const FILE: &str = "cache/8x2-blank0-standard.hrdtable";

/// `compare` always uses the tables, however easy the board.
fn solve_with_tables(dir: &TestDir) -> Ran {
    dir.run(&format!("compare {HARD} --heuristic pdb --format json"))
        .exits(0)
}

#[test]
fn a_damaged_table_is_noticed_and_rebuilt() {
    let dir = TestDir::new();
    let path = solve_with_tables(&dir).row()["path"].clone();
    let whole = fs::read(dir.path(FILE)).unwrap();
    assert!(path.as_array().unwrap().len() > 30 && whole.starts_with(b"HRDTABLE\x01\0\0\0"));
    assert_eq!(solve_with_tables(&dir).err, "");

    let flipped = |at: usize| {
        whole
            .iter()
            .enumerate()
            .map(|(index, byte)| byte ^ u8::from(index == at))
            .collect()
    };
    let damaged: [Vec<u8>; 6] = [
        vec![],
        whole[..whole.len() / 2].into(),
        [&whole[..], b"x"].concat(),
        flipped(8),
        flipped(13),
        flipped(whole.len() - 9),
    ];
    for bytes in damaged {
        assert_eq!(
            solve_with_tables(dir.write(FILE, bytes))
                .complains("damaged")
                .row()["path"],
            path
        );
        assert!(fs::read(dir.path(FILE)).unwrap() == whole);
    }
}

/// Users keep these files. A change to their bytes needs a new format version and a migration.
#[test]
fn format_1_is_frozen() {
    let dir = TestDir::new();
    dir.run("tables build 2x8").exits(0);
    assert_eq!(
        crc32fast::hash(&fs::read(dir.path(FILE)).unwrap()),
        1_467_804_276
    );
}

#[test]
fn two_processes_may_build_at_once() {
    let dir = TestDir::new();
    for child in [0, 1].map(|_| dir.command("tables build 8x2").spawn().unwrap()) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    assert_eq!(
        dir.run("tables list --format json").row()["status"],
        "whole"
    );
    assert_eq!(
        dir.write(FILE, "junk")
            .run("tables list --format json")
            .row()["status"],
        "damaged"
    );
    dir.write("cache/notes.txt", "mine")
        .run("tables clear")
        .says("1 file ");
    assert_eq!(fs::read_dir(dir.path("cache")).unwrap().count(), 1);
}

#[test]
fn without_a_writable_cache_the_solve_still_works() {
    let dir = TestDir::new();
    dir.write("cache", "a file where the folder should be");
    assert_eq!(
        solve_with_tables(&dir).complains("will not be kept").row()["status"],
        "solved"
    );
    dir.run("tables build 2x8").exits(2);
}

#[test]
fn an_easy_board_builds_no_tables() {
    let dir = TestDir::new();
    assert_eq!(length(&dir, "'1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15'"), "2");
    assert_eq!(
        length(&dir, "'1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0'"),
        "none"
    );
    assert!(!dir.path("cache").exists());
}

#[test]
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn a_hard_board_builds_tables_at_full_size() {
    let dir = TestDir::new();
    let easy = |flags: &str| {
        dir.run(&format!(
            "solve '1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15' {flags} --format json"
        ))
        .row()
    };
    assert!(
        easy("")["tables"].is_null() && easy("--heuristic pdb")["tables"] == "4x4-blank0-standard"
    );
    assert_eq!(
        length(&dir, "'14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first"),
        "57"
    );
    // The same board turned half round, with its tiles renamed, shares those tables.
    assert_eq!(
        length(&dir, "'13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2'"),
        "57"
    );
    assert_eq!(
        dir.run("tables list --format json").row()["name"],
        "4x4-blank0-standard"
    );
}
