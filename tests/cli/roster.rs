//! Every student is one row.

use crate::harness::*;
use serde_json::json;

const GRADE: &str =
    "grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep kept --summary --format json";

#[test]
fn no_name_is_lost_or_taken_for_another() {
    let dir = TestDir::new();
    let names = [".x", "=1+1", "marks.csv", "plan.json", "zoe"];
    for name in names {
        dir.write(&format!("class/{name}/hrd.sh"), script(r#"HRD "$@""#));
    }
    dir.write("class/.git/config", "")
        .write("class/.cache/file", "");
    let ran = dir.run(GRADE).exits(0).complains(".cache");
    assert_eq!(ran.column("submission"), json!(names));
    assert!(dir.read("kept/marks.csv").contains("\n'=1+1,"));
    dir.run("grade --keep kept --resume --student marks.csv --student .x")
        .exits(0);
    assert_eq!(dir.read("kept/marks.csv").lines().count(), 6);
    dir.run("grade --keep kept --resume --student nobody")
        .exits(2)
        .complains("nobody");
}

/// Only Linux can hold these names, and what is kept must survive being copied to a Mac.
#[test]
#[cfg(target_os = "linux")]
fn names_in_gbk_or_in_another_case_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let dir = TestDir::new();
    let names: [&[u8]; 4] = [b"Ada", b"ada", b"\xD5\xC5\xC8\xFD", b"\xC0\xEE\xCB\xC4"];
    for name in names {
        let folder = dir.path("class").join(std::ffi::OsStr::from_bytes(name));
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(folder.join("hrd.sh"), "true").unwrap();
    }
    assert_eq!(
        dir.run(GRADE).column("submission"),
        json!(["Ada", "ada", "%C0%EE%CB%C4", "%D5%C5%C8%FD"])
    );
    let mut folders: Vec<String> = dir
        .names_in("kept")
        .iter()
        .map(|name| name.to_lowercase())
        .collect();
    folders.sort();
    folders.dedup();
    assert_eq!(folders.len(), 4 + 3);
    dir.run("grade --keep kept --resume --student %D5%C5%C8%FD")
        .exits(1);
    assert_eq!(dir.read("kept/marks.csv").lines().count(), 5);
}

#[test]
fn a_program_in_exactly_one_subfolder_is_run_there() {
    let dir = TestDir::new();
    for file in [
        "ada/A1/hrd.sh",
        "ada/__MACOSX/A1/hrd.sh",
        "bob/new/hrd.sh",
        "bob/old/hrd.sh",
    ] {
        dir.write(&format!("class/{file}"), script(r#"HRD "$@""#));
    }
    let ran = dir
        .run(GRADE)
        .exits(1)
        .complains("ada: The program was found in the subfolder A1");
    assert_eq!(ran.column("marks"), json!([90, 0]));
    assert!(dir.read("kept/ada/report.md").contains("subfolder A1"));
    assert!(
        dir.read("kept/bob/report.md")
            .contains("more than one folder")
    );
}

#[test]
fn a_folder_of_flat_files_is_refused_and_the_docs_lay_it_out() {
    let dir = TestDir::new();
    let solver = format!(
        "import os, sys\nos.execv({0:?}, [{0:?}, *sys.argv[1:]])\n",
        binary()
    );
    dir.write("download/ada_123_hrd.py", &solver)
        .write("A1/hrd.py", &solver);
    dir.shell("python3 -m zipfile -c download/bob_456_A1.zip A1")
        .exits(0);
    let grade = "grade hanoi:2 --command 'python3 hrd.py' --summary --format json --submissions";
    dir.run(&format!("{grade} download"))
        .exits(2)
        .complains("ada_123_hrd.py")
        .complains("bob_456_A1.zip");
    dir.write("lay_out.py", block_in_docs("docs/grading.md", "lay_out.py"));
    dir.shell("python3 lay_out.py").exits(0);
    assert_eq!(
        dir.run(&format!("{grade} class"))
            .exits(0)
            .column("submission"),
        json!(["ada", "bob"])
    );
}
