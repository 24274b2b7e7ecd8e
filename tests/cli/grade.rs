//! `grade` and `audit --command`, with shell scripts standing in for students' programs.

use crate::harness::*;
use serde_json::json;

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
fn a_run_whose_time_is_up_is_a_timeout() {
    let ran = hrd(
        r#"grade classic --command 'sh -c "exec sleep 600"' --time-limit 0 --jobs 2 --format json"#,
    );
    assert_eq!(
        ran.exits(1).column("verdict"),
        json!(["timeout", "timeout"])
    );
}

#[test]
fn a_solver_and_its_children_end_with_the_grading_however_that_is_ended() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::Read;
    let escape = if cfg!(target_os = "linux") {
        "setsid"
    } else {
        ""
    };
    for signal in [Signal::TERM, Signal::KILL] {
        let dir = TestDir::new();
        // The child holds the pipe's only writing end, so reading it ends exactly when the child is gone.
        dir.shell("mkfifo alive").exits(0);
        dir.write(
            "solver.sh",
            format!("{escape} sh -c 'echo; exec sleep 600' > alive & wait"),
        );
        let mut command = dir.command("grade --command 'sh solver.sh' classic --algo dfs");
        let mut grading = command.env("TMPDIR", dir.path("")).spawn().unwrap();
        let mut pipe = std::fs::File::open(dir.path("alive")).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        kill_process(Pid::from_child(&grading), signal).unwrap();
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
        assert!(!grading.wait().unwrap().success());
    }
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
        .run(&format!("grade --command 'sh hrd.sh' set --submissions class --jobs 3 --summary --format json {}", may_run_hrd()))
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
        ("echo 0", 2, "1 of 19683"),
    ] {
        hrd(&format!("audit hanoi:9 --command '{command}'"))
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

#[test]
fn placeholders_fit_any_interface() {
    let dir = TestDir::new();
    dir.write("both.sh", script(r#"echo ran >> log; HRD solve "$1" --algo dfs -o "$2"; HRD solve "$1" --algo dfs -o "$3""#));
    let ran = dir.run(
        "grade classic --command 'sh both.sh {input} {dfs_output} {astar_output}' --format json",
    );
    assert_eq!(
        ran.exits(1).column("verdict"),
        json!(["pass", "not-optimal"])
    );
    assert_eq!(dir.read("log"), "ran\n");

    dir.write(
        "one.sh",
        script(r#"printf %s "$4" > typed; HRD solve "${2#in=}" --algo "$1" -o "$3""#),
    );
    dir.run(r"grade classic --command 'sh one.sh {algo} in={input} {output} C:\new\\x'")
        .exits(0);
    assert_eq!(dir.read("typed"), r"C:\new\\x");
    dir.run("grade classic --command 'sh one.sh {input}'")
        .exits(2)
        .complains("{output}");
    dir.run("grade classic --command 'sh one.sh {inputfile} {output}'")
        .exits(2)
        .complains("{input}");
}

#[test]
fn a_scratch_folder_is_private_and_background_children_end_with_the_run() {
    let dir = TestDir::new();
    dir.write("solver.sh", script(r#"ls -ld "$(dirname "$4")" > mode; mkfifo alive; (exec sleep 600) 3<> alive > /dev/null 2>&1 & echo $! > child; HRD "$@""#));
    dir.run("grade classic --algo dfs --command 'sh solver.sh'")
        .exits(0);
    assert!(dir.read("mode").starts_with("drwx------"));
    // A child that has ended may stay listed, as a zombie, until somebody waits for it.
    wait_until("the child's end", || {
        !dir.shell("ps -o stat= -p $(cat child)")
            .out
            .trim_start()
            .starts_with(['S', 'R'])
    });
}

#[test]
fn the_graders_own_trouble_is_nobodys_mark() {
    let dir = TestDir::new();
    dir.write("class/ada/hrd.sh", script(r#"HRD "$@" -o - > "$6""#));
    let grade = "hrd grade classic --algo dfs --command 'sh hrd.sh' --submissions class --unconfined --keep kept --resume";
    // The solution takes 35 kB.
    dir.shell(&format!("ulimit -f 16; {grade}"))
        .exits(2)
        .complains("no room");
    dir.write("class/ada/data", [0; 50_000]);
    dir.shell(&format!("ulimit -f 16; {grade}"))
        .exits(2)
        .complains("no verdict for ada");
    assert_eq!(dir.read("kept/runs.csv"), "");
    if !rustix::process::geteuid().is_root() {
        dir.shell(&format!("ulimit -d 2000000; {grade} --student-memory 1T"))
            .exits(2)
            .complains("refuses");
    }
    dir.shell(grade).exits(0);

    // One line of 20 MB cannot be judged in 30M.
    dir.write(
        "long.sh",
        r#"head -c 20000000 /dev/zero | tr '\0' 2 > "$6""#,
    );
    dir.run("grade classic --algo dfs --command 'sh long.sh' --max-memory 30M")
        .exits(3)
        .complains("no verdict");
    dir.write("class/ada/hrd.sh", "no program")
        .write("class/bob/hrd.sh", "nor this");
    dir.run("grade classic --command ./hrd.sh --submissions class --unconfined")
        .exits(2)
        .complains("for anybody");
}

#[test]
fn a_program_gets_plain_text_however_the_exam_was_saved() {
    let dir = TestDir::new();
    let saved = format!("\u{FEFF}{}", CLASSIC.replace('\n', "\r\n"));
    let utf16: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    dir.write("exam/1.txt", saved)
        .write("exam/2.txt", utf16)
        .write("plain.txt", CLASSIC);
    dir.write("solver.sh", script(r#"cmp "$4" plain.txt && HRD "$@""#));
    dir.run("grade exam --command 'sh solver.sh'").exits(0);
}

#[test]
fn an_exam_whose_marks_could_not_be_proven_is_refused() {
    let dir = TestDir::new();
    dir.write("solver.sh", "touch ran");
    dir.run(&format!("grade '{EIGHT}' --command 'sh solver.sh'"))
        .exits(2)
        .complains("--goal");
    dir.run("grade hanoi:2 century --command 'sh solver.sh' --max-memory 1M")
        .exits(2)
        .complains("shortest length was not found");
    assert!(!dir.path("ran").exists());
}

#[test]
fn other_searches_are_named_and_tiles_may_be_answered_in_moves() {
    let dir = TestDir::new();
    dir.write(
        "solver.sh",
        script(r#"[ $2 = bfs ] && algo=dfs; HRD "$@" --algo ${algo:-$2} --format moves"#),
    );
    let grade = "grade tiles.txt hanoi:3 --command 'sh solver.sh' --summary --format csv";
    dir.write("tiles.txt", "1 2 3\n4 0 6\n7 5 8\n\n1 2 3\n4 5 6\n7 8 0\n");
    assert_eq!(
        dir.run(&format!("{grade} --algo idastar,bfs,dfs --marks 10,20,40"))
            .exits(1)
            .out,
        "submission,puzzles,idastar_passed,bfs_passed,dfs_passed,idastar_marks,bfs_marks,dfs_marks,marks\n,2,2,0,2,10,0,40,50\n"
    );
    dir.run(&format!("{grade} --algo idastar,bfs,dfs --marks 10,20"))
        .exits(2)
        .complains("idastar, bfs, dfs");
    dir.run(&format!("{grade} --algo astar --marks 10,20"))
        .exits(0)
        .says(",2,0,2,0,20,20");
}

#[test]
fn a_traceback_names_files_as_the_student_does_behind_a_linked_temporary_folder() {
    let dir = TestDir::new();
    dir.write("ada/hrd.py", "1 / 0")
        .shell("mkdir private; ln -s private tmp")
        .exits(0);
    let mut command = dir.command(
        "grade hanoi:1 --command 'python3 hrd.py' --submissions ada --unconfined --keep kept",
    );
    assert_eq!(
        command
            .env("TMPDIR", dir.path("tmp"))
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
    assert!(
        dir.read("kept/ada/report.md")
            .contains(r#"File "hrd.py", line 1"#)
    );
}

/// A folder in its place makes the table as hard to write as a spreadsheet's lock does.
#[test]
fn a_table_that_cannot_be_written_is_a_warning_until_the_last_save() {
    let dir = TestDir::new();
    dir.write("class/ada/hrd.sh", script(r#"HRD "$@""#));
    dir.run("grade hanoi:2 --command 'sh hrd.sh' --submissions class --unconfined --keep kept")
        .exits(0);
    dir.shell("rm kept/marks.csv; mkdir kept/marks.csv")
        .exits(0);
    dir.write("class/bob/hrd.sh", "true");
    dir.run("grade --keep kept --resume --unconfined")
        .exits(2)
        .complains("warning: ")
        .says("no-output");
    dir.shell("rmdir kept/marks.csv; hrd grade --keep kept --resume --student ada")
        .exits(0);
    assert!(dir.read("kept/marks.csv").ends_with("bob,1,0,0,0,0,0\n"));
}

#[test]
fn a_report_is_in_reading_order_and_tells_each_fault_once() {
    let dir = TestDir::new();
    let near = "^<>^\nv22v\n^11^\nv11v\n2..2\n";
    dir.write("exam/hrd10.txt", CLASSIC)
        .write("exam/hrd2.txt", near);
    dir.write(
        "solver.sh",
        script(
            r#"HRD "$@" -o - | sed 's/^$/\
/' > "$6""#,
        ),
    );
    dir.run(
        "grade exam '^<>^/v22v/^11^/v11v/2..2' --algo astar --command 'sh solver.sh' --keep kept",
    )
    .exits(1);
    let report = dir.read("kept/submission/report.md");
    let places = ["| `board3-astar`", "| `hrd2-astar`", "| `hrd10-astar`"]
        .map(|row| report.find(row).expect(&report));
    assert!(places.is_sorted(), "{report}");
    assert_eq!(report.matches("Cause: format.").count(), 1, "{report}");

    dir.write("solved.txt", "^<>^\nv22v\n2..2\n^11^\nv11v\n");
    dir.write(
        "solver.sh",
        r#"cat "$4" > "$6"; printf '\n^<>^\nv22v\n.2.2\n^11^\nv11v\n' >> "$6""#,
    );
    dir.run("grade solved.txt --algo astar --command 'sh solver.sh'")
        .says("1 move, where 0 are enough");
}
