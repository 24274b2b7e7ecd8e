//! A regrade changes only what was asked.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use std::collections::BTreeMap;

const FIRST: &str =
    "grade exam --command 'sh hrd.sh' --submissions class --marks 40,60 --keep kept --unconfined";
const NEAR: &str = "2<>2\n^11^\nv11v\n^22^\nv..v\n";

/// What a student's program does, and the marks that this earns of 40 and 60.
const KINDS: [(&str, &str); 4] = [
    (r#"HRD "$@""#, "100"),
    (r#"[ "$2" = dfs ] && HRD "$@""#, "40"),
    (r#"[ "$2" = astar ] && HRD "$@""#, "60"),
    ("exit 1", "0"),
];

struct Class(TestDir);

impl Class {
    fn graded() -> Class {
        let class = Class(TestDir::new());
        class
            .0
            .write("exam/1.txt", CLASSIC)
            .write("exam/2.txt", NEAR)
            .write("log", "");
        for name in ["ada", "bob", "cy"] {
            class.hand_in(name, 0);
        }
        class.0.run(FIRST).exits(0);
        class.take_log();
        class
    }

    /// Each run is logged. While the file `hold` is there, the run of A* on the second puzzle says so and waits.
    /// While `fail` is there, every run of A* crashes.
    fn hand_in(&self, name: &str, kind: usize) {
        let home = self.0.path("");
        let home = home.display();
        let prologue = format!(
            "echo {name} >> '{home}/log'\nif [ -e '{home}/hold' ] && [ $2 = astar ] && grep -q '2<>2' \"$4\"; then touch '{home}/held'; exec sleep 600; fi\n[ -e '{home}/fail' ] && [ $2 = astar ] && exit 1\n"
        );
        self.0.write(
            &format!("class/{name}/hrd.sh"),
            prologue + &script(KINDS[kind].0),
        );
    }

    fn take_log(&self) -> Vec<String> {
        let mut log: Vec<String> = self.0.read("log").lines().map(String::from).collect();
        self.0.write("log", "");
        log.sort();
        log
    }

    /// Sends SIGTERM during the last run of the first student whose program is run.
    fn interrupt(&self, arguments: &str) {
        self.0.write("hold", "");
        let mut grading = self
            .0
            .command(&format!("{arguments} --jobs 1"))
            .spawn()
            .unwrap();
        wait_until("a run or the end", || {
            self.0.path("held").exists() || grading.try_wait().unwrap().is_some()
        });
        if self.0.path("held").exists() {
            kill_process(Pid::from_child(&grading), Signal::TERM).unwrap();
            assert_eq!(grading.wait().unwrap().code(), Some(130));
        }
        self.0.shell("rm -f hold held").exits(0);
    }

    /// The marks in the table, each of which its report must agree with.
    #[track_caller]
    fn marks(&self) -> BTreeMap<String, String> {
        let mut marks = BTreeMap::new();
        for row in self.0.read("kept/marks.csv").lines().skip(1) {
            let cells: Vec<&str> = row.split(',').collect();
            let (name, total) = (cells[0], cells[6]);
            let report = self.0.read(&format!("kept/{name}/report.md"));
            assert!(
                report.contains(&format!("Marks: {total} of ")),
                "{row}\n{report}"
            );
            marks.insert(name.into(), total.into());
        }
        marks
    }

    #[track_caller]
    fn has_marks(&self, expected: [&str; 3]) {
        assert_eq!(Vec::from_iter(self.marks().into_values()), expected);
    }
}

#[test]
fn what_is_left_out_comes_from_the_stored_plan() {
    let class = Class::graded();
    class
        .0
        .write("class/ada/backup/hrd.sh", "exit 1")
        .write("class/ada/data/notes", "");
    class.0.write("exam/1.txt", "the exam has been put away");
    for (kind, who) in [
        (1, "--student ada"),
        (2, "--submissions class/ada"),
        (3, "--submissions class --student ada"),
    ] {
        class.hand_in("ada", kind);
        class
            .0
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
        .0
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
            .0
            .run(&format!(
                "grade --keep kept --resume --submissions class/ada {change}"
            ))
            .exits(2)
            .complains(name);
        class.has_marks(["100"; 3]);
    }
    class
        .0
        .run("grade --keep kept --resume --marks 1,2")
        .exits(0);
    class.has_marks(["3"; 3]);
    assert_eq!(class.take_log(), [""; 0]);
    class.0.run("grade --keep kept --resume other").exits(0);
    assert_eq!(class.take_log(), ["ada", "ada", "bob", "bob", "cy", "cy"]);
    assert_eq!(class.0.read("kept/bob/2-dfs/input.txt"), UNSOLVABLE);
}

#[test]
fn a_row_never_mixes_two_versions_of_a_submission() {
    let class = Class::graded();
    class.hand_in("ada", 2);
    class
        .0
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
    class.0.run("grade --keep kept --resume").exits(1);
    class.has_marks(["60", "100", "100"]);
    assert_eq!(class.take_log(), ["ada"]);
}

#[test]
fn only_the_runs_that_ended_so_are_retried() {
    let class = Class::graded();
    class
        .0
        .write("fail", "")
        .run("grade --keep kept --resume --time-limit 200")
        .exits(1);
    class.has_marks(["40"; 3]);
    class
        .0
        .shell("rm fail; hrd grade --keep kept --resume --retry timeout")
        .exits(1);
    class.take_log();
    class
        .0
        .run("grade --keep kept --resume --retry crash")
        .exits(0);
    class.has_marks(["100"; 3]);
    assert_eq!(class.take_log(), ["ada", "ada", "bob", "bob", "cy", "cy"]);
}

#[test]
fn a_command_that_works_for_nobody_changes_no_mark_and_no_evidence() {
    let class = Class::graded();
    let before = class.0.read("kept/ada/record.json") + &class.0.read("kept/plan.json");
    for command in ["sh z.sh", "./hrd.sh", "env nosuch", "false hrd.sh"] {
        class
            .0
            .run(&format!("grade --keep kept --resume --command '{command}'"))
            .exits(2);
        class.has_marks(["100"; 3]);
        assert_eq!(
            class.0.read("kept/ada/record.json") + &class.0.read("kept/plan.json"),
            before
        );
        assert!(
            class
                .0
                .read("kept/ada/1-dfs/output.txt")
                .starts_with(CLASSIC)
        );
    }
    class.0.run("grade --keep kept --resume").exits(0);
    assert_eq!(class.take_log(), [""; 0]);
}

#[test]
fn a_copy_of_the_course_is_graded_by_itself() {
    let class = Class::graded();
    class.0.shell("mkdir copy; cp -R class kept copy").exits(0);
    class.0.write("copy/class/ada/hrd.sh", "exit 1");
    class.0.run("grade --keep copy/kept --resume").exits(1);
    assert!(
        class
            .0
            .read("copy/kept/marks.csv")
            .contains("\nada,2,0,0,0,0,0\n")
    );
    class.has_marks(["100"; 3]);
}

#[test]
fn late_submissions_join_the_class() {
    let class = Class::graded();
    class
        .0
        .write("late/di/hrd.sh", script(KINDS[1].0))
        .write("late/bob/hrd.sh", script(KINDS[2].0));
    class
        .0
        .run("grade --keep kept --resume --submissions late --marks 1,2")
        .exits(2);
    class
        .0
        .run("grade --keep kept --resume --submissions late")
        .exits(1);
    class.hand_in("ada", 3);
    class.0.run("grade --keep kept --resume").exits(1);
    assert_eq!(
        Vec::from_iter(class.marks().into_values()),
        ["0", "60", "100", "40"]
    );
    class
        .0
        .shell("mv late gone; hrd grade --keep kept --resume")
        .exits(2)
        .complains("--submissions");
    class
        .0
        .run("grade --keep kept --resume --submissions gone")
        .exits(1);
    class.0.run("grade --keep kept --resume").exits(1);
}

#[test]
fn an_interrupted_change_of_plan_changes_nothing() {
    let class = Class::graded();
    class.hand_in("cy", 2);
    class.interrupt("grade --keep kept --resume --marks 4,6");
    class.has_marks(["100"; 3]);
    class
        .0
        .run("grade --keep kept --resume --student bob")
        .exits(0)
        .complains("not in effect");
    class.has_marks(["100"; 3]);
    class
        .0
        .run("grade --keep kept --resume --marks 4,6")
        .exits(1);
    class.has_marks(["10", "10", "6"]);
}

/// The folder is put in the state that a kill leaves just after the new plan has been written.
#[test]
fn a_change_of_plan_that_was_decided_is_finished_by_the_next_grading() {
    let class = Class::graded();
    class.0.shell("cp -R kept new; hrd grade --keep new --resume --marks 4,6; mkdir kept/.staged; cp new/plan.json kept/.staged").exits(0);
    for name in ["ada", "bob", "cy"] {
        let record = class.0.read(&format!("new/{name}/record.json"));
        class.0.write(
            &format!("kept/.staged/{name}"),
            format!(r#"["{name}", {record}]"#),
        );
    }
    class
        .0
        .run("grade --keep kept --resume --student ada")
        .exits(0);
    class.has_marks(["10"; 3]);
}

#[test]
fn the_plan_holds_the_text_of_a_goal() {
    let dir = TestDir::new();
    dir.write("goal.txt", "1 2\n3 0\n")
        .write("class/ada/hrd.sh", r#"echo E > "$6""#);
    dir.run("grade '1 2/0 3' --goal goal.txt --command 'sh hrd.sh' --submissions class --unconfined --keep kept").exits(0);
    dir.write("goal.txt", "0 2\n1 3\n")
        .write("class/ada/notes", "");
    dir.run("grade --keep kept --resume --student ada").exits(0);
    dir.run("grade --keep kept --resume --goal goal.txt")
        .exits(1)
        .complains("differs in --goal");
}

#[test]
fn a_class_is_never_taken_for_an_autotesters_one_student() {
    let class = Class::graded();
    for submissions in ["", "--submissions class"] {
        class
            .0
            .run(&format!(
                "grade --keep kept --resume --format gradescope {submissions}"
            ))
            .exits(2)
            .complains("--student");
    }
    class
        .0
        .run("grade --keep kept --resume --format gradescope --student bob")
        .exits(0)
        .says("\"score\":100");
    class.has_marks(["100"; 3]);
}

#[test]
fn a_replaced_mark_stays_in_the_record_with_its_evidence() {
    let class = Class::graded();
    class.hand_in("ada", 1);
    class.0.run("grade --keep kept --resume").exits(1);
    let report = class.0.read("kept/ada/report.md");
    assert!(
        report.contains("100 became 40, because the submission changed"),
        "{report}"
    );
    assert!(report.contains("`1-astar`: pass became crash"), "{report}");
    assert!(
        class
            .0
            .read("kept/ada/earlier/1/1-astar/output.txt")
            .starts_with(CLASSIC)
    );
    assert!(!class.0.read("kept/bob/report.md").contains("Earlier"));
}

#[test]
fn an_edited_table_is_kept_and_adjustments_are_added_in() {
    let class = Class::graded();
    let edited = class
        .0
        .read("kept/marks.csv")
        .replace("ada,2,2,2,40,60,100", "ada,2,2,2,40,60,105");
    let adjustments = "\u{FEFF}student;marks;reason\r\nada;7,5;The write-up\r\nada;-2;Late\r\nbob;-200;Copied\r\n";
    class
        .0
        .write("kept/marks.csv", &edited)
        .write("kept/adjustments.csv", adjustments);
    class
        .0
        .run("grade --keep kept --resume --student cy")
        .exits(0)
        .complains("marks.edited-1.csv");
    assert_eq!(class.0.read("kept/marks.edited-1.csv"), edited);
    assert_eq!(class.0.read("kept/adjustments.csv"), adjustments);
    class.has_marks(["105.5", "0", "100"]);
    assert!(
        class
            .0
            .read("kept/ada/report.md")
            .contains("7.5 from the grader\\: The write-up")
    );
    for (row, words) in [
        ("adda,5,typo", "no student 'adda'"),
        ("ada,five,x", "no number"),
        ("ada,-4,5,late", "decimal point"),
    ] {
        class
            .0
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
    assert!(class.0.shell("ls -ld kept").out.starts_with("drwx------"));
    class.hand_in("ada", 2);
    let mut first = class
        .0
        .write("hold", "")
        .command("grade --keep kept --resume")
        .spawn()
        .unwrap();
    class.0.wait_for("held");
    class
        .0
        .run("grade --keep kept --resume --student bob")
        .exits(2)
        .complains("another hrd");
    kill_process(Pid::from_child(&first), Signal::TERM).unwrap();
    first.wait().unwrap();
    class
        .0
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

/// `tests/graded-format-2` was written by the second release, with `--marks 40,60`, in a folder that is gone.
#[test]
fn a_folder_of_format_2_opens_whole() {
    let dir = TestDir::new();
    dir.shell(&format!(
        "cp -R '{}'/. .",
        project("tests/graded-format-2").display()
    ))
    .exits(0);
    let runs = dir.read("kept/runs.csv");
    dir.run("grade --keep kept --resume --unconfined")
        .exits(2)
        .complains("--submissions");
    dir.write("class/ada/hrd.sh", script(KINDS[2].0));
    let ran = dir
        .run("grade --keep kept --resume --submissions class/ada --unconfined")
        .exits(1);
    assert!(!ran.err.contains("edited"), "{ran:?}");
    assert!(
        dir.read("kept/marks.csv")
            .ends_with("\nada,1,0,1,0,60,60\nbob,1,1,1,40,60,100\n")
    );
    let bobs_runs = &runs[runs.find("\nbob").unwrap()..];
    assert!(dir.read("kept/runs.csv").ends_with(bobs_runs));
    assert!(dir.read("kept/ada/report.md").contains("0 became 60"));
}

#[test]
fn any_sequence_of_edits_regrades_slips_and_interruptions_leaves_the_right_marks() {
    let names = ["ada", "bob", "cy"];
    for seed in 0..3 {
        let mut rng = fastrand::Rng::with_seed(seed);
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
                    handed_in[student] = rng.usize(..KINDS.len());
                    class.hand_in(name, handed_in[student]);
                }
                3 => {
                    assert_ne!(class.0.run(&regrade).code, Some(2));
                    marked[regraded.clone()].copy_from_slice(&handed_in[regraded]);
                }
                // Whoever has changed is interrupted before their last run ends, and nobody else is run.
                4 => class.interrupt(&regrade),
                5 => {
                    let moved = format!(
                        "mkdir moved; mv class kept moved; cd moved; hrd {regrade}; status=$?; mv class kept ..; cd ..; rmdir moved; exit $status"
                    );
                    assert_ne!(class.0.shell(&moved).code, Some(2));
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
                        .0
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
                    assert_ne!(class.0.run(&rescale(scale)).code, Some(2));
                    marked = handed_in;
                }
            }
            let expected =
                marked.map(|kind| (KINDS[kind].1.parse::<u32>().unwrap() * scale).to_string());
            class.has_marks(expected.each_ref().map(String::as_str));
        }
    }
}

/// `tests/graded-format-1` was written by the first release, with `--marks 40,60`.
#[test]
fn a_folder_of_format_1_opens_whole() {
    let dir = TestDir::new();
    dir.shell(&format!(
        "cp -R '{}'/. .",
        project("tests/graded-format-1").display()
    ))
    .exits(0);
    let runs = dir.read("kept/runs.csv");
    dir.run("grade --keep kept --resume --student ada")
        .exits(2)
        .complains("--command");
    let regrade =
        "grade --keep kept --resume --command 'sh hrd.sh' --submissions class/ada --unconfined";
    dir.run(&format!("{regrade} pennant"))
        .exits(2)
        .complains("the puzzles");
    dir.write("class/ada/hrd.sh", script(KINDS[2].0))
        .run(regrade)
        .exits(1);
    assert!(
        dir.read("kept/marks.csv")
            .ends_with("\nada,2,0,2,0,60,60\nbob,2,2,2,40,60,100\n")
    );
    let bobs = |table: &str| {
        Vec::from_iter(
            table
                .lines()
                .filter(|row| row.starts_with("bob"))
                .map(String::from),
        )
    };
    assert_eq!(bobs(&dir.read("kept/runs.csv")), bobs(&runs));
}
