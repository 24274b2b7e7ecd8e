//! The results that Gradescope reads, and the recipe of the docs.

use crate::harness::*;
use serde_json::{Value, json};

const GRADE: &str = "grade exam --command 'sh hrd.sh' --submissions submission --unconfined --format gradescope -o results.json";

fn exam() -> TestDir {
    let dir = TestDir::new();
    dir.write("exam/1.txt", CLASSIC)
        .write("results.json", "left over");
    dir
}

fn results(dir: &TestDir, file: &str) -> Value {
    serde_json::from_str(&dir.read(file)).unwrap()
}

#[test]
fn boards_are_only_in_what_can_be_hidden() {
    let dir = exam();
    dir.write("submission/hrd.sh", "");
    for (flag, visibility) in [("", "after_published"), ("--visibility hidden", "hidden")] {
        dir.run(&format!("{GRADE} '^11^/v11v/^<>^/v22v/2..2' {flag}"))
            .exits(1);
        let mut results = results(&dir, "results.json");
        assert_eq!(results["visibility"], visibility);
        for test in results["tests"].as_array_mut().unwrap() {
            assert_eq!(test["visibility"], visibility);
            assert!(test["output"].take().as_str().unwrap().contains("v22v"));
        }
        assert!(!results.to_string().contains("v22v"), "{results}");
    }
}

#[test]
fn every_ending_leaves_valid_results() {
    let dir = exam();
    dir.write("submission/a/hrd.sh", "")
        .write("submission/b/hrd.sh", "");
    dir.run(GRADE).exits(1);
    assert!(
        results(&dir, "results.json")["tests"][0]["output"]
            .as_str()
            .unwrap()
            .contains("more than one folder")
    );

    dir.write(
        "submission/hrd.sh",
        script(
            r#"[ $2 = dfs ] && exec HRD "$@"; kill -TERM $(ps -o ppid= -p $PPID); exec sleep 600"#,
        ),
    );
    dir.run(GRADE).exits(130);
    assert!(dir.read("results.json").contains("no mark"));
    assert_eq!(results(&dir, "results.json")["tests"], json!([]));

    dir.write("exam/1.txt", "^11^\nv11v\n^<.^\nv22v\n2..2\n")
        .run(GRADE)
        .exits(2);
    assert_eq!(results(&dir, "results.json")["tests"], json!([]));
}

/// It needs root, and makes the user `student` if there is none, as the recipe does.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "it needs root, and adds a user to the machine"]
fn the_recipe_keeps_the_exam_and_our_solver_from_the_student() {
    if !rustix::process::geteuid().is_root() {
        return skip("the recipe needs root");
    }
    let dir = TestDir::new();
    for name in ["setup.sh", "run_autograder"] {
        let text = block_in_docs("docs/grading.md", name)
            .replace("/autograder", dir.path("").to_str().unwrap());
        dir.write(&format!("source/{name}"), text.replace("apt-get", "true"));
    }
    dir.write("source/exam/1.txt", CLASSIC)
        .write("source/hrd", std::fs::read(binary()).unwrap());
    dir.shell("chmod 755 . && sh source/setup.sh").exits(0);
    let source = dir.path("source");
    let honest = std::fs::read_to_string(project("tests/students/hrd.py")).unwrap();
    let cheats = [
        format!(
            "import os, sys\nos.execv({:?}, sys.argv)",
            source.join("hrd")
        ),
        format!("open({:?})\n{honest}", source.join("exam/1.txt")).replace("from __future__", "# "),
    ];
    for (program, score) in [(&honest, 90), (&cheats[0], 0), (&cheats[1], 0)] {
        dir.write("submission/hrd.py", program);
        dir.shell("PATH=/usr/bin:/bin sh source/run_autograder")
            .exits(0);
        let results = results(&dir, "results/results.json");
        assert_eq!(results["score"], score, "{results}");
        assert_eq!(results.to_string().contains("PermissionError"), score == 0);
    }
}

#[test]
fn the_script_for_markus_prints_a_line_for_each_test() {
    let dir = TestDir::new();
    let text = block_in_docs("docs/grading.md", "test.sh");
    dir.write(
        "test.sh",
        if can_confine() {
            text
        } else {
            text.replace(" grade ", " grade --unconfined ")
        },
    );
    dir.write("exam/1.txt", "^<>^\nv22v\n^11^\nv11v\n2..2\n");
    std::os::unix::fs::symlink(binary(), dir.path("hrd")).unwrap();
    dir.shell("tar -czf hrd.tar.gz hrd; rm hrd").exits(0);
    dir.write("rules/__init__.py", "")
        .write("rules/wanted", "astar");
    let honest = std::fs::read_to_string(project("tests/students/hrd.py")).unwrap();
    dir.write(
        "hrd.py",
        honest.replace(
            "args = parser.parse_args()",
            "import rules; args = parser.parse_args(); assert args.algo == open('rules/wanted').read()",
        ),
    );
    let ran = dir.shell("sh test.sh").exits(0);
    assert_eq!(ran.column("status"), json!(["fail", "pass"]));
    assert_eq!(
        [ran.column("marks_earned"), ran.column("marks_total")],
        [json!([0, 60]), json!([30, 60])]
    );
    assert!(ran.rows().iter().all(|test| test["time"].is_u64()
        && test["name"].is_string()
        && test["output"].is_string()));

    dir.write("exam/1.txt", "^11^");
    assert_eq!(dir.shell("sh test.sh").exits(2).out, "");
}

#[test]
fn marks_are_only_in_what_can_be_hidden() {
    let dir = exam();
    dir.write("submission/A1/hrd.sh", script(r#"HRD "$@""#));
    for (visibility, is_on_top) in [
        ("after_published", false),
        ("hidden", false),
        ("visible", true),
    ] {
        dir.run(&format!("{GRADE} --visibility {visibility}"))
            .exits(0);
        let results = results(&dir, "results.json");
        let top = results["output"].as_str().unwrap();
        let first_test = results["tests"][0]["output"].as_str().unwrap();
        assert!(top.contains("subfolder A1"));
        assert_eq!(top.contains("90"), is_on_top);
        assert_eq!(first_test.contains("Marks: 90 of 90"), !is_on_top);
    }
}
