//! Limits hold for every verb, over all of its work.

use crate::harness::*;

fn fault(name: &str) -> String {
    format!(
        "'{}'",
        project(&format!("tests/faults/{name}.txt")).display()
    )
}

/// Asking for more than the system's limit would abort the program.
#[cfg(target_os = "linux")]
fn within(dir: &TestDir, megabytes: usize, command: &str) -> Ran {
    dir.shell(&format!("ulimit -d {}; hrd {command}", megabytes << 10))
}

#[test]
#[cfg(target_os = "linux")]
fn long_solutions_are_streams() {
    let dir = TestDir::new();
    dir.write("moves.txt", "E\nW\n".repeat(1_000_000) + "E\n");
    within(&dir, 30, "check '1 2 3/4 5 6/7 0 8' moves.txt")
        .exits(0)
        .says("2000001 moves, where 1 will do");
    dir.write("ones.sh", r#"yes 1 | head -c 100000000 > "$6""#);
    within(&dir, 60, "grade classic --command 'sh ones.sh' --algo dfs")
        .exits(1)
        .says("invalid");
    for (options, lines) in [
        ("hanoi:17 hanoi:17 --format states", 2 * ((4 << 17) + 1)),
        ("hanoi:18 --format json", 1),
    ] {
        within(&dir, 30, &format!("solve {options} --threads 2 -o out.txt")).exits(0);
        assert_eq!(dir.read("out.txt").lines().count(), lines);
    }
    within(&dir, 16, "solve hanoi:17 --format svg -o /dev/null").exits(0);
    dir.write("list.txt", "hanoi:1\n".repeat(300_000));
    within(
        &dir,
        30,
        "solve --list list.txt --format csv --threads 2 -o out.txt",
    )
    .exits(0);
    assert_eq!(dir.read("out.txt").lines().count(), 300_001);
}

#[test]
fn a_long_file_of_states_is_judged_across_its_chunks() {
    let dir = TestDir::new();
    for puzzle in [
        "classic --algo dfs",
        "hanoi:13",
        "'8 6 7/2 5 4/3 0 1' --algo dfs",
    ] {
        let states = dir.run(&format!("solve {puzzle}")).out;
        let moves = states.matches("\n\n").count() - 1;
        let name = puzzle.trim_end_matches(" --algo dfs");
        let check = |text: &str| {
            dir.feed(&format!("check {name} - --format json"), text)
                .row()
        };
        for text in [
            &states,
            &states.replace("\n\n", "\n"),
            &states.replace('\n', "\r\n\r\n"),
            &states.replace('\n', "\r"),
        ] {
            let row = check(text);
            assert_eq!(
                (&row["valid"], &row["moves"]),
                (&true.into(), &moves.into()),
                "{puzzle} {row}"
            );
        }
        let last = states.trim_end().rsplit("\n\n").next().unwrap();
        let fault = format!(
            "line {}: move {}: nothing moved",
            states.lines().count() + 1,
            moves + 1
        );
        assert_eq!(check(&format!("{states}{last}"))["fault"], fault);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn searches_stop_before_the_memory_is_gone() {
    let dir = TestDir::new();
    let open = format!(
        "solve {} --algo bfs --metric piece --max-memory 100M",
        fault("open-52-letters")
    );
    within(&dir, 400, &open)
        .exits(3)
        .complains("raise --max-memory");
    let hard = "ulimit -v 200000; hrd solve '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first --algo bfs";
    dir.shell(hard)
        .exits(3)
        .complains("ulimit -v")
        .complains("--algo idastar");
}

/// Each of these would otherwise run for hours.
#[test]
fn every_search_of_an_open_board_ends_at_its_time_limit() {
    for board in [
        fault("open-500-singles"),
        fault("open-128-singles") + " --metric piece",
    ] {
        for algo in ["astar", "idastar", "bfs", "dfs", "hill-climb"] {
            let ran = hrd(&format!(
                "solve {board} --algo {algo} --time-limit 0.05 --format json"
            ));
            assert!(
                ran.out.contains(" limit reached") || ran.code == Some(0),
                "{ran:?}"
            );
        }
    }
    hrd("solve 'XABC/DEFG/H.../....//..../..../..../...X' --heuristic exact --time-limit 0.01")
        .exits(3);
}

#[test]
fn advice_names_only_what_is_not_in_use() {
    let hard = "'14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first";
    let ran = hrd(&format!("solve {hard} --max-memory 6M"))
        .exits(3)
        .complains("--heuristic linear-conflict");
    assert!(!ran.err.contains("--algo"), "{ran:?}");
    let ran = hrd("solve hanoi:20 --max-memory 6M").exits(3);
    assert!(ran.err.ends_with("raise --max-memory\n"), "{ran:?}");
}
