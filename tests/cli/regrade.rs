//! A regrade changes only what was asked.

use crate::harness::*;
use rustix::process::{Pid, Signal, kill_process};
use std::collections::BTreeMap;

const FIRST: &str =
    "grade exam --command 'sh hrd.sh' --submissions class --marks 40,60 --keep kept";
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
    fn hand_in(&self, name: &str, kind: usize) {
        let home = self.0.path("");
        let home = home.display();
        let prologue = format!(
            "echo {name} >> '{home}/log'\nif [ -e '{home}/hold' ] && [ $2 = astar ] && grep -q '2<>2' \"$4\"; then touch '{home}/held'; exec sleep 600; fi\n"
        );
        self.0.write(
            &format!("class/{name}/hrd.sh"),
            prologue + &script(KINDS[kind].0),
        );
    }

    fn take_log(&self) -> Vec<String> {
        let log = self.0.read("log");
        self.0.write("log", "");
        log.lines().map(String::from).collect()
    }

    /// Sends SIGTERM during the last run of the first student whose program is run.
    fn interrupt(&self, arguments: &str) {
        self.0.write("hold", "");
        let mut grading = self.0.command(arguments).spawn().unwrap();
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
            let (name, _) = row.split_once(',').unwrap();
            let (_, total) = row.rsplit_once(',').unwrap();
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
        .write("hold", "")
        .run("grade --keep kept --resume --time-limit 3 --jobs 4")
        .exits(1);
    class.has_marks(["70"; 3]);
    class
        .0
        .shell("rm hold; hrd grade --keep kept --resume")
        .exits(1);
    class.take_log();
    class
        .0
        .run("grade --keep kept --resume --retry timeout")
        .exits(0);
    class.has_marks(["100"; 3]);
    assert_eq!(class.take_log(), ["ada", "bob", "cy"]);
}

#[test]
fn any_sequence_of_edits_regrades_and_interruptions_leaves_the_right_marks() {
    let names = ["ada", "bob", "cy"];
    for seed in 0..3 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let class = Class::graded();
        let mut handed_in = [0; 3];
        let mut marked = [0; 3];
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
            match rng.u8(..4) {
                0 | 1 => {
                    handed_in[student] = rng.usize(..KINDS.len());
                    class.hand_in(name, handed_in[student]);
                }
                2 => {
                    assert_ne!(class.0.run(&regrade).code, Some(2));
                    marked[regraded.clone()].copy_from_slice(&handed_in[regraded]);
                }
                // Whoever has changed is interrupted before their last run ends, and nobody else is run.
                _ => class.interrupt(&regrade),
            }
            class.has_marks(marked.map(|kind| KINDS[kind].1));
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
    let regrade = "grade --keep kept --resume --command 'sh hrd.sh' --submissions class/ada";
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
