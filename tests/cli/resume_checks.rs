//! What `--resume` refuses or tells, so that no mark changes behind the grader's back.

use crate::graded_class::{Class, KINDS};
use crate::harness::*;

const RESUME: &str = "grade --keep kept --resume";

#[test]
fn marks_follow_the_order_that_was_typed_and_a_change_names_both_settings() {
    let class = Class::new();
    class.hand_in("bob", 1);
    class.hand_in("cy", 2);
    class.grade("--algo astar,dfs --marks 60,30").exits(1);
    for (flags, marks) in [
        ("--marks 60,30", ["90", "30", "60"]),
        ("--algo dfs,astar", ["90", "30", "60"]),
        ("--algo astar", ["90", "30", "60"]),
        ("--marks 70,30", ["100", "30", "70"]),
        ("--algo dfs --marks 0", ["70", "0", "70"]),
    ] {
        class.run(&format!("{RESUME} {flags}")).exits(1);
        class.has_marks(marks);
    }
    class
        .run(&format!(
            "{RESUME} --marks 5,6 --time-limit 200 --student-memory 1G exam/2.txt"
        ))
        .complains("the puzzles: before, 2 puzzles, with exam/1.txt; now, 1 puzzle\n")
        .complains("--marks: before, 0 for dfs and 70 for astar; now, 6 for dfs and 5 for astar\n")
        .complains("--time-limit: before, 300 s; now, 200 s\n")
        .complains("--student-memory: before, not given; now, 1024M\n");
}

#[test]
fn a_pair_of_marks_for_one_search_keeps_its_order_when_the_other_is_added() {
    let class = Class::new();
    class.hand_in("bob", 1);
    class.grade("--algo astar --marks 30,60").exits(1);
    for flags in ["--algo dfs", "--marks 30,60"] {
        class.run(&format!("{RESUME} {flags}"));
        class.has_marks(["90", "30", "90"]);
    }
}

#[test]
fn unconfined_must_be_typed_whenever_a_program_is_to_run() {
    let dir = TestDir::new();
    let trace = dir.path("trace");
    dir.write("class/ada/hrd.sh", script(KINDS[0].0))
        .write("late/eve/hrd.sh", format!("touch '{}'", trace.display()));
    dir.run("grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep kept --unconfined")
        .exits(0);
    dir.run(&format!("{RESUME} --marks 1,2")).exits(0);
    for flags in ["--submissions late", "--retry pass", "--time-limit 9"] {
        dir.run(&format!("{RESUME} {flags}"))
            .exits(2)
            .complains("add --unconfined");
    }
    assert!(!trace.exists());
    dir.run(&format!("{RESUME} --submissions late --unconfined"))
        .exits(1);
    assert!(trace.exists());
}

#[test]
fn another_interpreter_is_refused_until_the_command_is_given_again() {
    let class = Class::new();
    let with_path = |folder: &str, flags: &str| {
        let resume = format!("hrd {RESUME} {flags} {}", may_run_hrd());
        class.dir.shell(&format!(
            "chmod +x */run; PATH=$PWD/{folder}:$PATH {resume}"
        ))
    };
    class.dir.write("one/run", "#!/bin/sh\nexec sh \"$@\"");
    class.dir.write("two/run", "#!/bin/sh\nexec sh \"$@\"");
    with_path("one", "exam --command 'run hrd.sh' --submissions class").exits(0);
    class.take_log();
    with_path("one", "").exits(0);
    with_path("two", "")
        .exits(2)
        .complains("two/run")
        .complains("one/run")
        .complains("give --command again");
    class
        .dir
        .write("one/run", "#!/bin/sh\n[ $3 = dfs ] && exec sh \"$@\"");
    with_path("one", "")
        .exits(2)
        .complains("give --command again");
    class.has_marks(["90"; 3]);
    assert_eq!(class.take_log(), [""; 0]);
    with_path("one", "--command 'run hrd.sh'")
        .exits(1)
        .complains("the command's run: before");
    class.has_marks(["30"; 3]);
}

#[test]
fn another_version_of_python_is_noticed_however_it_is_started() {
    for command in [
        "pyrun hrd.sh",
        r#"sh -c "pyrun hrd.sh - {algo} - {input} - {output}""#,
        "sh hrd.sh",
    ] {
        let dir = TestDir::new();
        dir.write("class/ada/hrd.sh", "cat answer.txt > $6");
        dir.run("solve hanoi:1 -o class/ada/answer.txt").exits(0);
        dir.write("pyenv/shims/pyrun", "#!/bin/sh\nexec sh \"$@\"")
            .write("pyenv/shims/python3", "")
            .write("pyenv/version", "3.11\n");
        let run = |variable: &str, flags: &str| {
            let prologue =
                "unset PYENV_VERSION; chmod +x pyenv/shims/*; PATH=$PWD/pyenv/shims:$PATH";
            dir.shell(&format!(
                "{prologue} {variable} hrd {RESUME} {flags} {}",
                leave_to_run()
            ))
        };
        run(
            "",
            &format!("hanoi:1 --command '{command}' --submissions class"),
        )
        .exits(0);
        run("PYENV_VERSION=3.11", "").exits(0);
        run("PYENV_VERSION=3.12", "")
            .exits(2)
            .complains("(3.12), but")
            .complains("(3.11)");
    }
}

#[test]
fn an_exam_that_has_changed_is_refused_until_it_is_named_again() {
    let class = Class::graded();
    class.dir.write("unsolvable.txt", UNSOLVABLE);
    for change in [
        "cp unsolvable.txt exam/1.txt",
        "cp unsolvable.txt exam/3.txt",
        "rm exam/2.txt",
    ] {
        class.dir.shell(change).exits(0);
        class.run(RESUME).exits(2).complains("name the exam again");
        assert_eq!(class.take_log(), [""; 0]);
        class
            .run(&format!("{RESUME} exam"))
            .exits(0)
            .complains("differs in the puzzles");
        class.run(RESUME).exits(0);
        class.take_log();
    }
}

#[test]
fn a_second_folder_of_one_name_is_refused_however_it_comes() {
    let class = Class::graded();
    class.dir.write("late/di/hrd.sh", script(KINDS[0].0));
    class.run(&format!("{RESUME} --submissions late")).exits(0);
    class.dir.write("late/bob/hrd.sh", "exit 1");
    for flags in ["--submissions late", "--submissions late/bob", ""] {
        class
            .run(&format!("{RESUME} {flags}"))
            .exits(2)
            .complains("class/bob and ")
            .complains("late/bob are both");
        assert_eq!(class.marks()["bob"], "100");
    }
    class.dir.shell("rm -r class/bob").exits(0);
    class.run(RESUME).exits(1);
    assert_eq!(class.marks()["bob"], "0");
}

#[test]
fn a_change_under_which_nobody_passes_is_refused() {
    let class = Class::graded();
    class.dir.write("signals/hold", "");
    for flags in [
        "exam/2.txt --time-limit 0 --command 'sh -c \"sleep 600\"'",
        "--command 'sh -c \"cp $3 $5\"'",
    ] {
        class
            .run(&format!("{RESUME} {flags}"))
            .exits(2)
            .complains("nobody passes");
        class.has_marks(["100"; 3]);
    }
}

#[test]
fn a_pass_that_earns_nothing_does_not_let_a_change_zero_the_class() {
    let class = Class::graded();
    class.run(&format!("{RESUME} --marks 0,0")).exits(2);
    class
        .run(&format!("{RESUME} --algo dfs --marks 0"))
        .exits(0);
    class.dir.write("signals/fail", "");
    class
        .run(&format!("{RESUME} --time-limit 200"))
        .exits(2)
        .complains("nobody passes");
    class.has_marks(["60"; 3]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can confine programs")]
fn an_allowed_path_that_is_gone_is_the_graders_error() {
    if !can_confine() {
        return skip("this system cannot confine programs");
    }
    let class = Class::new();
    class.dir.write("library/notes", "");
    class.grade("--allow-read library").exits(0);
    class.dir.shell("mv library elsewhere").exits(0);
    class
        .run(&format!("{RESUME} --retry pass"))
        .exits(2)
        .complains("give --allow-read again");
}

#[test]
fn a_command_that_needs_no_submission_is_the_graders_error() {
    let class = Class::new();
    class.dir.write("dfs.sh", script(KINDS[1].0));
    class.dir.write("astar.sh", script(KINDS[2].0));
    for (file, words) in [
        ("dfs.sh", "in an empty submission"),
        ("astar.sh", "in an empty submission"),
        ("class/ada/hrd.sh", "one student's own"),
    ] {
        let command = format!("sh {}", class.dir.path(file).display());
        class
            .grade(&format!("--command '{command}'"))
            .exits(2)
            .complains(words);
        assert!(!class.dir.path("kept").exists());
    }
}

#[test]
fn no_adjustment_is_lost_to_a_quote_or_with_its_file() {
    let class = Class::graded();
    let resume_with = |rows: &str| {
        class.dir.write(
            "kept/adjustments.csv",
            format!("student,marks,reason\n{rows}"),
        );
        class.run(RESUME)
    };
    resume_with("ada,-1,\"Late,\nby a \"\"day\"\"\"\nbob,-2,A 5\" disk\n")
        .exits(0)
        .complains("bob: with the changes");
    for rows in [
        "ada,-1,\"Late\nbob,-2,Late\n",
        "ada,-1,\"Late\nbob,-2,\"Late\"\n",
        "ada,-1,\"Late\nbob,-2,Late\"\n",
    ] {
        resume_with(rows)
            .exits(2)
            .complains("adjustments.csv:2: a quote");
    }
    class.dir.shell("rm kept/adjustments.csv").exits(0);
    class.run(RESUME).exits(2).complains("ada, bob");
    class.dir.write("kept/adjustments.csv", "");
    class.run(RESUME).exits(2).complains("ada, bob");
    class.has_marks(["99", "98", "100"]);
    resume_with("").exits(0).complains("99 becomes 100");
    class.has_marks(["100"; 3]);
}
