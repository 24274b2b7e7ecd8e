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
#[ignore = "it is quick only on the release binary, where `.ci/run` runs it"]
fn long_solutions_are_streams_at_full_size() {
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
    let both = "ulimit -v 8000000; ulimit -d 150000; hrd solve '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal first --algo bfs";
    dir.shell(both)
        .exits(3)
        .complains("the system's memory limit");
}

#[test]
#[cfg(target_os = "linux")]
fn no_more_threads_are_started_than_a_ulimit_has_room_for() {
    let dir = TestDir::new();
    dir.write("list.txt", "8 6 7 2 5 4 3 0 1\n".repeat(300));
    let solve = "hrd solve --list list.txt --algo astar --heuristic manhattan --threads 256";
    // The first limit has room for one thread, and the second for several.
    for kibibytes in [200_000, 4_500_000] {
        let ran = dir.shell(&format!("ulimit -v {kibibytes}; {solve} --format csv"));
        // It is one of the two 8-puzzles that need 31 moves.
        assert_eq!(ran.exits(0).out.matches(",solved,31,").count(), 300);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_more_jobs_are_started_than_a_ulimit_has_room_for() {
    let dir = TestDir::new();
    for student in 0..40 {
        dir.write(
            &format!("class/{student}/s.sh"),
            r#"echo No solution > "$6""#,
        );
    }
    let grade = "grade '2 1/3 0' --goal last --algo dfs --command 'sh s.sh' --submissions class";
    dir.shell(&format!(
        "ulimit -v 200000; hrd {grade} --jobs 200 {}",
        leave_to_run()
    ))
    .exits(0)
    .says("40 of 40 passed");
}

/// Each of these would otherwise run for hours.
#[test]
fn every_search_of_an_open_board_ends_at_its_time_limit() {
    let ending = |board: &str, algo: &str| {
        let solve = format!("solve {board} --algo {algo} --time-limit 0.05 --format json");
        hrd(&solve).exits(3).row()["note"].clone()
    };
    let deep = fault("open-500-singles");
    let wide = fault("open-128-singles") + " --metric piece";
    for algo in ["astar", "bfs", "dfs", "hill-climb"] {
        assert_eq!(ending(&deep, algo), "time limit reached", "{algo}");
        assert_eq!(ending(&wide, algo), "time limit reached", "{algo}");
    }
    // IDA* sees at once that 500 singles would take it too deep.
    assert_eq!(ending(&deep, "idastar"), "depth limit reached");
    assert_eq!(ending(&wide, "idastar"), "time limit reached");
    let shallow = fault("open-52-letters") + " --metric piece";
    assert_eq!(ending(&shallow, "idastar"), "time limit reached");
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

/// Windows gives the main thread this much stack.
#[test]
#[cfg(unix)]
fn a_deep_search_fits_a_small_stack() {
    let solve = format!(
        "ulimit -s 1024; hrd solve {} --threads 1 --format json --time-limit 60",
        fault("deep-path")
    );
    let dir = TestDir::new();
    let deep = dir.shell(&format!("{solve} --algo idastar")).exits(0).row();
    assert_eq!(
        deep["path"],
        dir.shell(&format!("{solve} --algo astar")).row()["path"]
    );
    assert_eq!(deep["moves"], 496);
}

#[test]
#[cfg(unix)]
fn a_limit_on_file_size_is_an_error_that_leaves_no_draft() {
    let dir = TestDir::new();
    dir.write("classic.txt", CLASSIC);
    for command in ["--algo dfs --inputfile classic.txt", "solve hanoi:12"] {
        dir.shell(&format!("ulimit -f 8; hrd {command} -o out.txt"))
            .exits(2)
            .complains("out.txt: cannot write it");
        assert_eq!(dir.names_in("."), ["classic.txt"]);
    }
}

#[test]
fn a_flag_that_the_algorithm_ignores_gets_a_warning() {
    hrd("solve 123456708 --algo idastar --max-steps 5")
        .exits(0)
        .complains("warning: --max-steps has no effect on --algo idastar");
    hrd("solve hanoi:2 --algo dfs --seed 1 --heuristic exact")
        .complains("--seed has no")
        .complains("--heuristic has no");
    assert_eq!(
        hrd("solve hanoi:1 --algo random-walk --max-steps 500 --seed 1")
            .exits(0)
            .err,
        ""
    );
}

#[test]
fn what_windows_leaves_in_a_folder_is_no_puzzle() {
    let dir = TestDir::new();
    dir.write("set/1.txt", CLASSIC)
        .write("set/desktop.ini", "[.ShellClassInfo]")
        .write("set/Thumbs.db", [0, 1]);
    assert_eq!(
        dir.run("solve set --format json").exits(0).row()["moves"],
        116
    );
}
