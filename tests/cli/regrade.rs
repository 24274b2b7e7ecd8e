//! A regrade changes only what was asked.

use crate::graded_class::{Class, KINDS};
use crate::harness::*;
use crate::rounds::rounds;
use rustix::process::{Pid, Signal, kill_process};

#[test]
fn what_is_left_out_comes_from_the_stored_plan() {
    let class = Class::graded();
    class
        .dir
        .write("class/ada/backup/hrd.sh", "exit 1")
        .write("class/ada/data/notes", "");
    class.dir.shell("mv exam put-away").exits(0);
    for (kind, who) in [
        (1, "--student ada"),
        (2, "--submissions class/ada"),
        (3, "--submissions class --student ada"),
    ] {
        class.hand_in("ada", kind);
        class
            .run(&format!("grade --keep kept --resume {who}"))
            .exits(1);
        class.has_marks([KINDS[kind].1, "100", "100"]);
        assert_eq!(class.take_log(), ["ada"; 4]);
    }
}

#[test]
fn a_setting_changes_only_for_the_whole_class() {
    let class = Class::graded();
    class
        .dir
        .write("other/1.txt", CLASSIC)
        .write("other/2.txt", UNSOLVABLE);
    for (change, name) in [
        ("exam/1.txt", "the puzzles"),
        ("exam pennant", "the puzzles"),
        ("other", "the puzzles"),
        ("--marks 1,2", "--marks"),
        ("--time-limit 9", "--time-limit"),
        ("--metric piece", "--metric"),
        ("--command 'sh ./hrd.sh'", "--command"),
    ] {
        class
            .run(&format!(
                "grade --keep kept --resume --submissions class/ada {change}"
            ))
            .exits(2)
            .complains(name);
        class.has_marks(["100"; 3]);
    }
    class.run("grade --keep kept --resume --marks 1,2").exits(0);
    class.has_marks(["3"; 3]);
    assert_eq!(class.take_log(), [""; 0]);
    class.run("grade --keep kept --resume other").exits(0);
    assert_eq!(class.take_log(), ["ada", "ada", "bob", "bob", "cy", "cy"]);
    assert_eq!(class.dir.read("kept/bob/2-dfs/input.txt"), UNSOLVABLE);
}

#[test]
fn a_row_never_mixes_two_versions_of_a_submission() {
    let class = Class::graded();
    class.hand_in("ada", 2);
    class
        .run("grade --keep kept --resume --student ada --algo astar")
        .exits(0);
    class.has_marks(["60", "100", "100"]);
}

#[test]
fn an_old_mark_stands_until_its_replacement_is_complete() {
    let class = Class::graded();
    class.hand_in("ada", 2);
    class.interrupt("grade --keep kept --resume --student ada");
    class.has_marks(["100"; 3]);
    class.take_log();
    class.run("grade --keep kept --resume").exits(1);
    class.has_marks(["60", "100", "100"]);
    assert_eq!(class.take_log(), ["ada"]);
}

#[test]
fn a_first_grading_that_was_interrupted_goes_on_where_it_stood() {
    let class = Class::new();
    let grade = format!(
        "grade exam --command 'sh hrd.sh' --submissions class --keep kept {}",
        may_run_hrd()
    );
    class
        .dir
        .write("class/ada/hrd.sh", script(r#"echo ada "$PWD"; HRD "$@""#));
    class.interrupt(&grade);
    assert_eq!(
        class.take_log(),
        ["ada", "ada", "ada", "ada", "bob", "bob", "bob"]
    );
    class.run(&grade).exits(2).complains("--resume");
    class.run("grade --keep kept --resume").exits(0);
    assert_eq!(class.take_log(), ["bob", "cy", "cy", "cy", "cy"]);
    class.has_marks(["90"; 3]);
}

#[test]
fn only_the_runs_that_ended_so_are_retried() {
    let class = Class::graded();
    class.dir.write("signals/fail", "");
    class
        .run("grade --keep kept --resume --time-limit 200")
        .exits(1);
    class.has_marks(["40"; 3]);
    class.dir.shell("rm signals/fail").exits(0);
    class
        .run("grade --keep kept --resume --retry timeout")
        .exits(1);
    class.take_log();
    class
        .run("grade --keep kept --resume --retry crash")
        .exits(0);
    class.has_marks(["100"; 3]);
    assert_eq!(class.take_log(), ["ada", "ada", "bob", "bob", "cy", "cy"]);
}

#[test]
fn a_command_that_works_for_nobody_changes_no_mark_and_no_evidence() {
    let class = Class::graded();
    let before = class.dir.read("kept/ada/record.json") + &class.dir.read("kept/plan.json");
    for command in ["sh z.sh", "./hrd.sh", "env nosuch", "false hrd.sh"] {
        class
            .run(&format!("grade --keep kept --resume --command '{command}'"))
            .exits(2);
        class.has_marks(["100"; 3]);
        assert_eq!(
            class.dir.read("kept/ada/record.json") + &class.dir.read("kept/plan.json"),
            before
        );
        assert!(
            class
                .dir
                .read("kept/ada/1-dfs/output.txt")
                .starts_with(CLASSIC)
        );
    }
    class.take_log();
    class.run("grade --keep kept --resume").exits(0);
    assert_eq!(class.take_log(), [""; 0]);
}

#[test]
fn a_copy_of_the_course_is_graded_by_itself() {
    let class = Class::graded();
    class
        .dir
        .shell("mkdir copy; cp -R class kept copy")
        .exits(0);
    class.dir.write("copy/class/ada/hrd.sh", "exit 1");
    class.run("grade --keep copy/kept --resume").exits(1);
    assert!(
        class
            .dir
            .read("copy/kept/marks.csv")
            .contains("\nada,2,0,0,0,0,0\n")
    );
    class.has_marks(["100"; 3]);
}

#[test]
fn late_submissions_join_the_class() {
    let class = Class::graded();
    class
        .dir
        .write("late/di/hrd.sh", script(KINDS[1].0))
        .write("late/bob/hrd.sh", script(KINDS[2].0));
    class.dir.shell("rm -r class/bob").exits(0);
    class
        .run("grade --keep kept --resume --submissions late --marks 1,2")
        .exits(2);
    class
        .run("grade --keep kept --resume --submissions late")
        .exits(1);
    class.hand_in("ada", 3);
    class.run("grade --keep kept --resume").exits(1);
    assert_eq!(
        Vec::from_iter(class.marks().into_values()),
        ["0", "60", "100", "40"]
    );
    class
        .dir
        .shell("mv late gone; hrd grade --keep kept --resume")
        .exits(2)
        .complains("--submissions");
    class
        .run("grade --keep kept --resume --submissions gone")
        .exits(1);
    class.run("grade --keep kept --resume").exits(1);
}

#[test]
fn an_interrupted_change_of_plan_changes_nothing() {
    let class = Class::graded();
    class.hand_in("cy", 2);
    class.interrupt("grade --keep kept --resume --marks 4,6");
    class.has_marks(["100"; 3]);
    class
        .run("grade --keep kept --resume --student bob")
        .exits(0)
        .complains("not in effect");
    class.has_marks(["100"; 3]);
    class.run("grade --keep kept --resume --marks 4,6").exits(1);
    class.has_marks(["10", "10", "6"]);
}

/// The folder is put in the state that a kill leaves just after the new plan has been written.
#[test]
fn a_change_of_plan_that_was_decided_is_finished_by_the_next_grading() {
    let class = Class::graded();
    class.dir.shell("cp -R kept new; hrd grade --keep new --resume --marks 4,6; mkdir kept/.staged; cp new/plan.json kept/.staged").exits(0);
    for name in ["ada", "bob", "cy"] {
        let record = class.dir.read(&format!("new/{name}/record.json"));
        class.dir.write(
            &format!("kept/.staged/{name}"),
            format!(r#"["{name}", {record}]"#),
        );
    }
    class
        .run("grade --keep kept --resume --student ada")
        .exits(0);
    class.has_marks(["10"; 3]);
}

#[test]
fn the_plan_holds_the_text_of_a_goal() {
    let dir = TestDir::new();
    let run = |line: &str| dir.run(&format!("{line} {}", leave_to_run()));
    dir.write("goal.txt", "1 2\n3 0\n")
        .write("class/ada/hrd.sh", r#"echo E > "$6""#)
        .write("class/bob/hrd.sh", r#"echo N > "$6""#);
    run("grade '1 2/0 3' --goal goal.txt --command 'sh hrd.sh' --submissions class --keep kept")
        .exits(1);
    dir.shell("rm goal.txt").exits(0);
    dir.write("class/ada/notes", "");
    run("grade --keep kept --resume --student ada").exits(0);
    dir.write("goal.txt", "0 2\n1 3\n");
    run("grade --keep kept --resume")
        .exits(2)
        .complains("give --goal again");
    run("grade --keep kept --resume --goal goal.txt")
        .exits(1)
        .complains("--goal: before, 1 2/3 0; now, 0 2/1 3");
    assert!(
        dir.read("kept/marks.csv")
            .ends_with("ada,1,0,0,0,0,0\nbob,1,1,1,30,60,90\n")
    );
}

#[test]
fn a_class_is_never_taken_for_an_autotesters_one_student() {
    let class = Class::graded();
    for submissions in ["", "--submissions class"] {
        class
            .run(&format!(
                "grade --keep kept --resume --format gradescope {submissions}"
            ))
            .exits(2)
            .complains("--student");
    }
    class
        .run("grade --keep kept --resume --format gradescope --student bob")
        .exits(0)
        .says("\"score\":100");
    class.has_marks(["100"; 3]);
}

#[test]
fn a_replaced_mark_stays_in_the_record_with_its_evidence() {
    let class = Class::graded();
    class.hand_in("ada", 1);
    class.run("grade --keep kept --resume").exits(1);
    let report = class.dir.read("kept/ada/report.md");
    assert!(
        report.contains("100 became 40, because the submission changed"),
        "{report}"
    );
    assert!(report.contains("`1-astar`: pass became crash"), "{report}");
    assert!(
        class
            .dir
            .read("kept/ada/earlier/1/1-astar/output.txt")
            .starts_with(CLASSIC)
    );
    assert!(!class.dir.read("kept/bob/report.md").contains("Earlier"));
}

#[test]
fn an_edited_table_is_kept_and_adjustments_are_added_in() {
    let class = Class::graded();
    let edited = class
        .dir
        .read("kept/marks.csv")
        .replace("ada,2,2,2,40,60,100", "ada,2,2,2,40,60,105");
    let adjustments = "\u{FEFF}student;marks;reason\r\nada;7,5;The write-up\r\nada;-2;Late\r\nbob;-200;Copied\r\n";
    class
        .dir
        .write("kept/marks.csv", &edited)
        .write("kept/adjustments.csv", adjustments);
    class
        .run("grade --keep kept --resume --student cy")
        .exits(0)
        .complains("marks.edited-1.csv");
    assert_eq!(class.dir.read("kept/marks.edited-1.csv"), edited);
    assert_eq!(class.dir.read("kept/adjustments.csv"), adjustments);
    class.has_marks(["105.5", "0", "100"]);
    assert!(
        class
            .dir
            .read("kept/ada/report.md")
            .contains("7.5 from the grader: The write-up")
    );
    for (row, words) in [
        ("adda,5,typo", "no student 'adda'"),
        ("ada,five,x", "no number"),
        ("ada,-4,5,late", "decimal point"),
    ] {
        class
            .dir
            .write("kept/adjustments.csv", row)
            .run("grade --keep kept --resume")
            .exits(2)
            .complains("adjustments.csv:1")
            .complains(words);
    }
}

#[test]
fn one_grading_holds_the_folder_and_it_is_private() {
    let class = Class::graded();
    assert!(class.dir.shell("ls -ld kept").out.starts_with("drwx------"));
    class.hand_in("ada", 2);
    let mut first = class.start_held("grade --keep kept --resume");
    wait_until("a run", || class.is_held());
    class
        .run("grade --keep kept --resume --student bob")
        .exits(2)
        .complains("another hrd");
    kill_process(Pid::from_child(&first), Signal::TERM).unwrap();
    first.wait().unwrap();
    class
        .run("grade --keep kept --resume --student bob")
        .exits(0);
}

#[test]
fn your_own_solver_is_run_again_in_its_own_folder() {
    let dir = TestDir::new();
    dir.write("work/hrd.sh", ". ./helper.sh")
        .write("work/helper.sh", "exit 1");
    dir.shell("cd work; hrd grade hanoi:2 --command 'sh ./main.sh' --keep kept")
        .exits(2);
    dir.shell("cd work; hrd grade hanoi:2 --command 'sh ./hrd.sh' --keep kept")
        .exits(1);
    dir.write("work/helper.sh", script(r#"HRD "$@""#));
    dir.run("grade --keep work/kept --resume").exits(0);
}

#[test]
fn any_sequence_of_edits_regrades_slips_and_interruptions_leaves_the_right_marks() {
    let names = ["ada", "bob", "cy"];
    for seed in 0..rounds(1) {
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        let class = Class::graded();
        let mut handed_in = [0; 3];
        let mut marked = [0; 3];
        let mut scale = 1;
        for _ in 0..25 {
            let student = rng.usize(..3);
            let name = names[student];
            let (who, regraded) = match rng.u8(..3) {
                0 => (String::new(), 0..3),
                1 => (format!("--student {name}"), student..student + 1),
                _ => (
                    format!("--submissions class/{name} --algo dfs"),
                    student..student + 1,
                ),
            };
            let regrade = format!("grade --keep kept --resume {who}");
            let rescale = |scale: u32| {
                format!(
                    "grade --keep kept --resume --marks {},{}",
                    40 * scale,
                    60 * scale
                )
            };
            match rng.u8(..9) {
                0..=2 => {
                    // Ada always passes some run, since no change of plan is made under which nobody does.
                    let kinds = if student == 0 {
                        KINDS.len() - 1
                    } else {
                        KINDS.len()
                    };
                    handed_in[student] = rng.usize(..kinds);
                    class.hand_in(name, handed_in[student]);
                }
                3 => {
                    assert_ne!(class.run(&regrade).code, Some(2));
                    marked[regraded.clone()].copy_from_slice(&handed_in[regraded]);
                }
                // Whoever has changed is interrupted before their last run ends, and nobody else is run.
                4 => class.interrupt(&regrade),
                5 => {
                    let moved = format!(
                        "mkdir moved; mv class kept moved; cd moved; hrd {regrade} {}; status=$?; mv class kept ..; cd ..; rmdir moved; exit $status",
                        leave_to_run()
                    );
                    assert_ne!(class.dir.shell(&moved).code, Some(2));
                    marked[regraded.clone()].copy_from_slice(&handed_in[regraded]);
                }
                6 => {
                    let slips = [
                        "--command 'sh hdr.sh'",
                        "--submissions clas",
                        "--student eve",
                        "--marks 1,2,3",
                        "exma",
                    ];
                    class
                        .run(&format!(
                            "grade --keep kept --resume {}",
                            slips[rng.usize(..slips.len())]
                        ))
                        .exits(2);
                }
                // The new limit makes everybody run again, so there is always a run to interrupt.
                7 => class.interrupt(&format!(
                    "{} --time-limit {}",
                    rescale(scale + 1),
                    rng.u32(400..100_000)
                )),
                _ => {
                    scale += 1;
                    assert_ne!(class.run(&rescale(scale)).code, Some(2));
                    marked = handed_in;
                }
            }
            let expected =
                marked.map(|kind| (KINDS[kind].1.parse::<u32>().unwrap() * scale).to_string());
            class.has_marks(expected.each_ref().map(String::as_str));
        }
    }
}

#[test]
fn any_sequence_of_regrades_in_which_nothing_was_changed_leaves_every_mark_and_run() {
    const ORDERS: [&str; 2] = [
        "--algo dfs,astar --marks 40,60",
        "--algo astar,dfs --marks 60,40",
    ];
    const RESTATED: [&str; 9] = [
        "exam",
        "exam/2.txt exam/1.txt",
        "--command 'sh hrd.sh'",
        "--time-limit 300",
        "--student bob",
        "--submissions class",
        "--algo astar",
        "--jobs 3",
        "--summary",
    ];
    const HARMLESS: [&str; 7] = [
        "touch class/ada/.DS_Store class/._ada",
        "mkdir -p class/bob/__pycache__; echo $$ > class/bob/__pycache__/a.pyc",
        "mkdir -p class/cy/.git; echo $$ > class/cy/.git/index",
        "chmod 700 class/ada/hrd.sh",
        "chmod 644 class/ada/hrd.sh",
        "cp -R class copy; rm -r class; mv copy class",
        r"awk '{ sub(/\r$/, x); printf f, $0 }' f='%s\r\n' exam/1.txt > saved; mv saved exam/1.txt",
    ];
    for seed in 0..2 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut order = ORDERS[seed as usize];
        let class = Class::new();
        class.hand_in("bob", 1);
        class.hand_in("cy", 2);
        class.dir.write("kept/adjustments.csv", "cy,-5,Late");
        class.grade(order).exits(1);
        class.take_log();
        // Any run that was repeated from here on would get another verdict.
        class.dir.write("signals/fail", "");
        for _ in 0..20 {
            class.dir.shell(rng.choice(HARMLESS).unwrap()).exits(0);
            let mut flags = String::from(rng.choice(RESTATED).unwrap());
            match rng.u8(..3) {
                0 => {}
                1 => flags += &order[order.find(" --marks").unwrap()..],
                _ => {
                    order = rng.choice(ORDERS).unwrap();
                    flags += &format!(" {order}");
                }
            }
            let ran = class.run(&format!("grade --keep kept --resume {flags}"));
            assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
            class.has_marks(["100", "40", "55"]);
            assert_eq!(class.take_log(), [""; 0], "{flags}");
        }
    }
}
