use crate::harness::*;

/// After each verb stands a character for each puzzle: its exit code, of which 2 is a refusal in one line.
#[test]
fn every_verb_has_its_exit_code_for_every_family() {
    let dir = TestDir::new();
    dir.write("solution", "No solution");
    let puzzles = [
        "11../11../..^./..v./...2",
        "2./^./v.//.2/^./v.",
        "2113/2113/4556/4776/7007",
        "aX-/...//.../..X",
        "ab./...",
        "120/345",
        "hanoi:3",
    ];
    for (verb, codes) in [
        ("solve {} --format svg", "0000200"),
        ("solve {} --format svg --sheet", "0000200"),
        ("solve {} --successors --format csv", "0000000"),
        ("solve {} --heuristic advanced", "0000222"),
        ("solve {} --heuristic pdb", "2222202"),
        ("solve {} --metric line --dialect digits", "0002222"),
        ("solve {} --wrap --count-blank", "2222202"),
        ("solve {} --animate", "2222222"),
        ("compare {} --algo astar,dfs", "0000200"),
        ("check {} solution", "1111211"),
        ("grade {} --command no-such-program", "2222222"),
        ("audit {} --heuristic exact", "0000200"),
        ("census {}", "0000000"),
        ("generate --like {} --moves 1", "0000200"),
        ("generate --like {} --unsolvable", "2202202"),
        ("play {}", "2222222"),
    ] {
        for (puzzle, code) in puzzles.iter().zip(codes.bytes()) {
            let ran = dir
                .run(&verb.replace("{}", puzzle))
                .exits((code - b'0').into());
            let errors = ran
                .err
                .lines()
                .filter(|line| !line.starts_with("goal: "))
                // The reader shows the place of a fault, and the ways out.
                .filter(|line| !line.starts_with("  ") && !line.starts_with("if "))
                .collect::<Vec<_>>();
            match code {
                b'0' => assert!(!ran.out.is_empty(), "{ran:?}"),
                b'2' => assert!(
                    matches!(errors[..], [only] if only.starts_with("error: ")),
                    "{ran:?}"
                ),
                _ => {}
            }
        }
    }
}

#[test]
fn help_shows_what_concerns_the_asker() {
    let main = hrd("--help")
        .exits(0)
        .says("--algo")
        .says("--inputfile")
        .says("--outputfile")
        .out;
    assert!(
        main.lines().count() <= 40 && !main.contains("--wrap"),
        "{main}"
    );
    hrd("solve --help")
        .says("--wrap")
        .says("--heuristic")
        .says("--threads");
    assert!(!hrd("census --help").out.contains("--threads"));
    hrd("census hanoi:2 --threads 2").exits(0);
}

#[test]
fn help_lists_the_verbs_and_each_ends_with_examples() {
    let short = hrd("").exits(2).err;
    assert!(short.lines().count() < 37);
    let verbs = short
        .split("Verbs:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let verbs: Vec<_> = verbs.filter(|&verb| verb != "help").collect();
    assert_eq!(verbs.len(), 15);
    for verb in verbs {
        let help = hrd(&format!("{verb} --help"))
            .exits(0)
            .says("Examples:")
            .out;
        assert!(
            help.trim_end()
                .lines()
                .last()
                .unwrap()
                .contains(&format!("hrd {verb}")),
            "{help}"
        );
    }
}

#[test]
fn completions_know_the_real_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        hrd(&format!("completions {shell}"))
            .exits(0)
            .says("free-shifts")
            .says("inputfile");
    }
}

#[test]
fn a_puzzle_without_a_verb_gets_the_command_that_was_meant() {
    let dir = TestDir::new();
    dir.write("hrd5.txt", CLASSIC);
    for (typed, meant) in [
        ("classic", "solve classic"),
        ("century --format moves", "solve century --format moves"),
        ("--algo astar hrd5.txt", "solve --algo astar hrd5.txt"),
        (
            "--algo dfs hrd5.txt sol.txt",
            "solve --algo dfs hrd5.txt --outputfile sol.txt",
        ),
    ] {
        dir.run(typed).exits(2).complains(&format!("hrd {meant}\n"));
        dir.run(meant).exits(0);
    }
    dir.run("slove classic").exits(2).complains("'solve'");
}

#[test]
fn no_error_advises_a_flag_that_would_be_refused() {
    let dir = TestDir::new();
    dir.write("ex/easy1.txt", "");
    let exam = dir
        .run("generate --exam --dir ex --seed 1")
        .exits(2)
        .complains("--dir");
    assert!(!exam.err.contains("--prefix"), "{exam:?}");
    let audit = dir
        .run("audit --successors")
        .exits(2)
        .complains("--command");
    assert!(!audit.err.contains("--heuristic"), "{audit:?}");
    dir.run("census --all --metric piece")
        .exits(2)
        .complains("--metric");
}

#[test]
fn a_folder_is_solved_in_the_order_of_its_numbers() {
    let dir = TestDir::new();
    for number in [1, 10, 2] {
        dir.write(&format!("set/hrd{number}.txt"), "1 2/3 0");
    }
    let rows = dir.run("solve set --format json").exits(0).rows();
    for (row, name) in rows.iter().zip(["hrd1.txt", "hrd2.txt", "hrd10.txt"]) {
        assert!(row["puzzle"].as_str().unwrap().ends_with(name), "{row}");
    }
}
