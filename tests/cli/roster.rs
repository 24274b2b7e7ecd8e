//! Every student is one row.

use crate::harness::*;
use serde_json::json;

const GRADE: &str = "grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep kept --unconfined --summary --format json";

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
    assert_eq!(folders.len(), 4 + 4);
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
fn a_sites_download_is_sent_to_be_unpacked() {
    let dir = TestDir::new();
    dir.write("class/ada_1_123_hrd.sh", "")
        .write("class/bob_2_456_A1.zip", "");
    dir.run(GRADE)
        .exits(2)
        .complains("ada_1_123_hrd.sh")
        .complains("hrd class unpack");
    assert!(!dir.path("kept").exists());
}

#[test]
fn a_folder_that_could_be_a_class_or_one_submission_is_asked_about() {
    for (kind, names) in [
        ("class", json!(["ada", "bob"])),
        ("submission", json!(["class"])),
    ] {
        let dir = TestDir::new();
        for file in ["hrd.sh", "ada/A1/hrd.sh", "bob/A1/hrd.sh"] {
            dir.write(&format!("class/{file}"), script(r#"HRD "$@""#));
        }
        dir.run(GRADE)
            .exits(2)
            .complains(&format!("--folder-is {kind}"));
        assert_eq!(
            dir.run(&format!("{GRADE} --folder-is {kind}"))
                .exits(0)
                .column("submission"),
            names
        );
        assert_eq!(
            dir.run(&format!("{GRADE} --resume"))
                .exits(0)
                .column("submission"),
            names
        );
    }
}

#[test]
fn the_only_numbered_copy_of_the_commands_file_is_run() {
    let dir = TestDir::new();
    for file in [
        "ada/hrd-1.sh",
        "bob/A1/hrd (2).sh",
        "cy/hrd-1.sh",
        "cy/hrd-2.sh",
        "di/hrd-old.sh",
        "ed/hrd (1)-1.sh",
        "flo/hrd-1.sh",
        "gus/hrd-1.sh",
    ] {
        dir.write(&format!("class/{file}"), script(r#"HRD "$@""#));
    }
    for stale in ["ed/hrd (1).sh", "flo/old/hrd.sh", "gus/hrd.sh"] {
        dir.write(&format!("class/{stale}"), "");
    }
    let ran = dir.run(GRADE).exits(1);
    assert_eq!(ran.column("marks"), json!([90, 90, 0, 0, 90, 90, 0]));
    ran.complains("gus: a file that may be a later version");
    assert!(
        dir.read("kept/gus/report.md")
            .contains("hrd-1.sh may be a later version of hrd.sh")
    );
    assert!(
        dir.read("kept/ada/report.md")
            .contains("hrd-1.sh was taken for it")
    );
}

#[test]
fn the_store_may_not_lie_in_the_class() {
    let dir = TestDir::new();
    dir.write("class/ada/hrd.sh", "");
    for keep in [
        "class/kept",
        "class/x/kept",
        "class/ada/kept",
        "other/../class/x/kept",
    ] {
        dir.run(&GRADE.replace("--keep kept", &format!("--keep {keep}")))
            .exits(2)
            .complains("among the submissions");
        assert_eq!(dir.names_in("class"), ["ada"]);
        assert_eq!(dir.names_in("class/ada"), ["hrd.sh"]);
    }
}
