//! The `--keep` folders of earlier releases.

use crate::graded_class::KINDS;
use crate::harness::*;

/// `tests/graded-format-1` was written by the first release, with `--marks 40,60`.
#[test]
fn a_folder_of_format_1_opens_whole() {
    let dir = copy_of("tests/graded-format-1");
    let runs = dir.read("kept/runs.csv");
    dir.run("grade --keep kept --resume --student ada")
        .exits(2)
        .complains("--command");
    let regrade = format!(
        "grade --keep kept --resume --command 'sh hrd.sh' --submissions class/ada {}",
        may_run_hrd()
    );
    dir.run(&format!("{regrade} pennant"))
        .exits(2)
        .complains("the puzzles");
    dir.write("class/ada/hrd.sh", script(KINDS[2].0))
        .run(&regrade)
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

/// `tests/graded-format-2` was written by the second release, with `--marks 40,60`, in a folder that is gone.
#[test]
fn a_folder_of_format_2_opens_whole() {
    let dir = copy_of("tests/graded-format-2");
    let runs = dir.read("kept/runs.csv");
    dir.run("grade --keep kept --resume")
        .exits(2)
        .complains("--submissions");
    dir.write("class/ada/hrd.sh", script(KINDS[2].0));
    let ran = dir
        .run(&format!(
            "grade --keep kept --resume --submissions class/ada {}",
            may_run_hrd()
        ))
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

fn copy_of(fixture: &str) -> TestDir {
    let dir = TestDir::new();
    dir.shell(&format!("cp -R '{}'/. .", project(fixture).display()))
        .exits(0);
    dir
}

#[test]
fn the_runs_of_format_2_are_not_repeated() {
    let dir = copy_of("tests/graded-format-2");
    let runs = dir.read("kept/runs.csv");
    dir.run("grade --keep kept --resume --submissions class")
        .exits(1);
    assert_eq!(dir.read("kept/runs.csv"), runs);
}

/// `tests/graded-format-3` was written by the third release, with `--algo astar,dfs --marks 60,30`. Bob's script may
/// be run, and he has a `Thumbs.db`: both were part of a submission's hash then.
#[test]
fn a_folder_of_format_3_opens_whole_and_its_runs_are_not_repeated() {
    let dir = copy_of("tests/graded-format-3");
    let tables = || dir.read("kept/runs.csv") + &dir.read("kept/marks.csv");
    let before = tables();
    dir.write(
        "sheet.csv",
        "Student,ID,A1\nPoints Possible,,100\nB,bob,\nA,ada,\n",
    );
    dir.run("class export kept sheet.csv --column A1")
        .exits(0)
        .says("B,bob,95\nA,ada,0\n");
    dir.run("grade --keep kept --resume --marks 60,30")
        .exits(2)
        .complains("add --algo");
    let exam = dir.read("exam/near.txt");
    dir.write("exam/near.txt", CLASSIC)
        .run("grade --keep kept --resume")
        .exits(2)
        .complains("name the exam again");
    dir.write("exam/near.txt", exam);
    for flags in ["", "--algo astar,dfs --marks 60,30", "--marks 60,30"] {
        let ran = dir
            .run(&format!("grade --keep kept --resume {flags}"))
            .exits(1);
        assert!(!ran.err.contains("differs"), "{ran:?}");
        assert_eq!(tables(), before);
    }
    assert!(dir.read("kept/plan.json").contains(r#""version": 4"#));
}

/// The stored command is given a script by its whole path, which its runs' fingerprints then do not bear out.
#[test]
fn a_script_that_has_changed_since_a_grading_of_format_3_is_refused() {
    let dir = copy_of("tests/graded-format-3");
    let script = dir.write("wrap.sh", "exit 1").path("wrap.sh");
    let plan = dir
        .read("kept/plan.json")
        .replace("hrd.sh", script.to_str().unwrap());
    dir.write("kept/plan.json", plan)
        .run("grade --keep kept --resume")
        .exits(2)
        .complains("an earlier version");
}

/// In `tests/graded-readings`, the second release wrote `format-2`, and the third made `format-3` of a copy. Both took
/// any lower-case piece for another of its shape, which today's reader asks about.
#[test]
fn an_older_grading_keeps_its_reading_for_a_late_student() {
    let solver = r#"if grep -q X "$4"; then printf 'Xab\n...\n\n.ab\nX..\n\n'
        else printf 'ab.\n...\n\na.b\n...\n\na..\n..b\n\n'; fi > "$6""#;
    for kept in ["format-2", "format-3"] {
        let dir = copy_of("tests/graded-readings");
        let runs = dir.read(&format!("{kept}/runs.csv"));
        dir.write("class/bob/hrd.sh", solver);
        for exam in ["", "exam"] {
            let ran = dir
                .run(&format!(
                    "grade {exam} --keep {kept} --resume --submissions class --format json"
                ))
                .exits(1);
            assert_eq!(
                ran.column("verdict"),
                serde_json::json!(["invalid", "invalid", "pass", "pass"])
            );
            assert!(dir.read(&format!("{kept}/runs.csv")).starts_with(&runs));
        }
    }
}

/// The third release dropped a row of `walls.txt`, and so marked by 2 moves where the truth is 4.
#[test]
fn a_grading_of_a_misread_puzzle_keeps_its_marks_and_asks_for_the_exam() {
    let dir = copy_of("tests/graded-readings");
    let runs = dir.read("misread/runs.csv");
    dir.run("grade --keep misread --resume")
        .exits(2)
        .complains("name the exam again");
    assert_eq!(dir.read("misread/runs.csv"), runs);
    dir.write("sheet.csv", "Folder,A1\nada,\n")
        .run("class export misread sheet.csv --key Folder --column A1")
        .exits(0)
        .says("ada,0");
    let ran = dir
        .run("grade walls.txt --keep misread --resume --format json")
        .exits(1);
    assert_eq!(ran.row()["shortest"], 4);
}

/// The third release took the first board of `backwards.txt` for the start. The length is the same either way.
#[test]
fn a_grading_whose_start_and_goal_were_swapped_keeps_its_marks() {
    let dir = copy_of("tests/graded-readings");
    dir.run("grade --keep backwards --resume")
        .exits(2)
        .complains("name the exam again");
    dir.write("sheet.csv", "Folder,A1\ncy,\n")
        .run("class export backwards sheet.csv --key Folder --column A1")
        .exits(0)
        .says("cy,60");
}
