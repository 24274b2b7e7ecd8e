//! `grade` and `audit --command`, with shell scripts standing in for students' programs.

use crate::harness::*;
use serde_json::json;

/// A script's arguments are `--algo $2 --inputfile $4 --outputfile $6`.
fn script(body: &str) -> String {
    body.replace("HRD", &format!("'{}'", binary()))
}

#[test]
fn each_kind_of_solver_gets_its_verdict() {
    let dir = TestDir::new();
    dir.write("a $(b) c.txt", CLASSIC);
    for (body, verdicts, fault) in [
        (r#"HRD "$@""#, ["pass", "pass"], ""),
        (
            r#"HRD "$@"; echo spoilt > "$4"; exit 9"#,
            ["pass", "pass"],
            "",
        ),
        (
            r#"head -c 30000000 /dev/zero; head -c 30000000 /dev/zero >&2; HRD "$@""#,
            ["pass", "pass"],
            "",
        ),
        (
            r#"HRD "$@" --algo dfs"#,
            ["pass", "not-optimal"],
            "116 are enough",
        ),
        (r#"cp "$4" "$6""#, ["invalid", "invalid"], "not a goal"),
        (
            r#"HRD "$@" --format moves"#,
            ["invalid", "invalid"],
            "states are wanted",
        ),
        (
            r#"HRD "$@" --dialect digits"#,
            ["invalid", "invalid"],
            "dialect",
        ),
        (
            r#"HRD "$@" -o - | grep . > "$6""#,
            ["invalid", "invalid"],
            "one empty line apart",
        ),
        ("true", ["no-output", "no-output"], "wrote nothing"),
        (
            r#"mkfifo "$6""#,
            ["no-output", "no-output"],
            "wrote nothing",
        ),
        (
            "echo 'KeyError: 3' >&2; exit 1",
            ["crash", "crash"],
            "KeyError: 3",
        ),
    ] {
        let ran = dir
            .write("solver.sh", script(body))
            .run("grade --command 'sh solver.sh' 'a $(b) c.txt' --format json");
        assert_eq!(
            ran.exits(i32::from(verdicts[1] != "pass"))
                .says(fault)
                .column("verdict"),
            json!(verdicts),
            "{body}"
        );
    }
    assert_eq!(dir.read("a $(b) c.txt"), CLASSIC);
}

#[test]
fn an_endless_solver_is_ended_with_its_children() {
    let dir = TestDir::new();
    // The child holds the pipe's only writing end, so reading it ends exactly when the child is gone.
    assert!(
        std::process::Command::new("mkfifo")
            .arg(dir.path("alive"))
            .status()
            .unwrap()
            .success()
    );
    dir.write("solver.sh", "(echo started; exec sleep 600) > alive & wait");
    std::thread::scope(|scope| {
        let watcher = scope.spawn(|| dir.read("alive"));
        let ran = dir
            .run("grade --command 'sh solver.sh' classic --algo dfs --time-limit 1 --format json")
            .exits(1);
        assert_eq!(
            (ran.column("verdict"), watcher.join().unwrap()),
            (json!(["timeout"]), "started\n".into())
        );
    });
}

#[test]
fn a_malformed_puzzle_is_refused_before_any_run() {
    let dir = TestDir::new();
    dir.write("set/1.txt", CLASSIC)
        .write("set/2.txt", "^11^")
        .write("solver.sh", "touch ran");
    dir.run("grade --command 'sh solver.sh' set")
        .exits(2)
        .complains("2.txt");
    assert!(!dir.path("ran").exists());
    dir.run("grade --command no-such-program classic")
        .exits(2)
        .complains("cannot run");
}

#[test]
fn a_class_is_marked_in_scratch_copies() {
    let dir = TestDir::new();
    dir.write("set/1.txt", CLASSIC)
        .write("set/2.txt", UNSOLVABLE)
        .write("set/3.txt", "2113\n2113\n4556\n4776\n7007");
    dir.write("class/a/hrd.sh", script(r#"rm hrd.sh; HRD "$@""#))
        .write("class/b/hrd.sh", script(r#"HRD "$@" --algo dfs"#))
        .write("class/c/notes", "");
    let ran = dir
        .run("grade --command 'sh hrd.sh' set --submissions class --jobs 3 --summary --format json")
        .exits(1);
    assert_eq!(
        (ran.column("submission"), ran.column("marks")),
        (json!(["a", "b", "c"]), json!([90, 50, 0]))
    );
    assert!(dir.path("class/a/hrd.sh").exists());
}

#[test]
fn audit_refutes_counting_the_covered_exit_cells() {
    let program = r#"{ gsub("/", ""); at = index($0, "1") - 1; column = at % 4
        covered = substr($0, 14, 2) substr($0, 18, 2); gsub(/[1.]/, "", covered)
        print 3 - int(at / 4) + (column == 1 ? 0 : 1) + length(covered) }"#;
    let row = TestDir::new()
        .write("h.awk", program)
        .run("audit --command 'awk -f h.awk' --format json")
        .exits(1)
        .row();
    assert_eq!(
        json!([row["boards"], row["overestimates"], row["below_manhattan"]]),
        json!([363_480, 604, 0])
    );
}

#[test]
fn audit_survives_a_command_that_misbehaves() {
    for (command, code, words) in [
        ("sh -c \"echo oops >&2; exit 4\"", 2, "oops"),
        ("cat", 2, "not a number"),
        ("yes 0", 2, "more lines"),
        ("cat /dev/zero", 2, "not a number"),
        ("echo 0", 2, "1 of 181440"),
    ] {
        hrd(&format!("audit '{EIGHT}' --command '{command}'"))
            .exits(code)
            .complains(words);
    }
    hrd("audit hanoi:3 --command 'sleep 600' --time-limit 0.5")
        .exits(3)
        .complains("time limit");
    hrd("audit hanoi:3 --command 'sed s/.*/0/'").exits(0);
    hrd("audit hanoi:3 --command 'sed s/.*/0/' --dominates")
        .exits(1)
        .says("is below it");
}

#[test]
fn what_a_program_says_stays_valid_text() {
    let row = hrd("audit hanoi:3 --command 'sed s/.*/1e305/' --format json")
        .exits(1)
        .row();
    assert_eq!(row["counterexample_value"].as_f64(), Some(1e305));
    let dir = TestDir::new();
    dir.write("solver.sh", r"printf '\033[2Jgone' >&2; exit 1");
    assert!(
        !dir.run("grade classic --command 'sh solver.sh' --format csv")
            .says("[2Jgone")
            .out
            .contains('\x1b')
    );
}
