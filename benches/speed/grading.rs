//! What grading and unpacking a class cost.

use crate::{Bench, PUZZLES, minima, process_seconds};
use std::io::Write;
use std::process::Command;
use std::{env, fs};
use zip::write::SimpleFileOptions;

/// It copies a stored answer, so it is quicker than any real solver and shows our own costs at their worst.
const STAND_IN: &str = r#"exec cat "$2.txt" > "$6""#;

pub fn class(bench: &Bench, students: usize) {
    let [class, kept, output] = ["class", "kept", "out.txt"].map(|name| bench.path(name));
    let puzzle = format!("{PUZZLES}/hrd5.txt");
    let answers =
        ["dfs", "astar"].map(|algo| (algo, bench.output(&["solve", &puzzle, "--algo", algo])));
    for student in 0..students {
        fs::create_dir_all(format!("{class}/{student}")).unwrap();
        fs::write(format!("{class}/{student}/solver.sh"), STAND_IN).unwrap();
        for (algo, answer) in &answers {
            fs::write(format!("{class}/{student}/{algo}.txt"), answer).unwrap();
        }
    }
    // The one puzzle stands for an exam of fifteen.
    let mut grade = vec![
        "grade",
        "--command",
        "sh solver.sh",
        "--submissions",
        &class,
        "--keep",
        &kept,
    ];
    grade.extend([puzzle.as_str(); 15]);
    let runs = (students * 30) as f64;
    let graded = |flags: &[&str]| {
        let _ = fs::remove_dir_all(&kept);
        process_seconds(bench.hrd(&[&grade, flags].concat()))
    };
    let graded_by_baseline = || {
        let Ok(program) = env::var("HRD_BASELINE") else {
            return f64::INFINITY;
        };
        let _ = fs::remove_dir_all(&kept);
        process_seconds(bench.command(&program, &[&grade[..], &["--jobs", "1"]].concat()))
    };
    let bare_run = || {
        let mut shell = Command::new("sh");
        shell.args([
            "solver.sh",
            "--algo",
            "astar",
            "--inputfile",
            &puzzle,
            "--outputfile",
            &output,
        ]);
        shell.current_dir(format!("{class}/0"));
        process_seconds(shell)
    };
    let [bare] = minima(200, [&bare_run]);
    let [unconfined, one_core, all_cores, baseline] = minima(
        1,
        [
            &|| graded(&["--jobs", "1", "--unconfined"]),
            &|| graded(&["--jobs", "1"]),
            &|| graded(&[]),
            &graded_by_baseline,
        ],
    );
    let marks = fs::read_to_string(format!("{kept}/marks.csv")).unwrap();
    assert_eq!(
        marks.lines().filter(|row| row.ends_with(",90")).count(),
        students
    );
    fs::remove_dir_all(&kept).unwrap();
    println!(
        "{students} submissions on 15 puzzles: {one_core:.1} s with one job, {all_cores:.1} s on all cores ({:.2} times as fast), {}",
        one_core / all_cores,
        bench.peak_memory(&grade)
    );
    let [bare, unconfined, confined] =
        [bare, unconfined / runs, one_core / runs].map(|seconds| seconds * 1e3);
    println!(
        "a run takes {bare:.2} ms by itself, {unconfined:.2} ms graded, and {confined:.2} ms graded and confined"
    );
    if baseline.is_finite() {
        println!(
            "  confined by the baseline it takes {:.2} ms, so this costs {:.2} times as much",
            baseline / runs * 1e3,
            one_core / baseline
        );
    }
}

/// Each student hands in 20 kB of Python and a PDF of 100 kB, which does not compress.
pub fn unpack(bench: &Bench, students: usize) {
    let [download, class] = ["download.zip", "class"].map(|name| bench.path(name));
    let program = include_str!("../../tests/students/hrd.py").repeat(3);
    let mut pdf = vec![0; 100_000];
    fastrand::Rng::with_seed(1).fill(&mut pdf);
    for students in [students, 10 * students] {
        let mut zip = zip::ZipWriter::new(fs::File::create(&download).unwrap());
        for student in 0..students {
            for (name, bytes) in [("hrd.py", program.as_bytes()), ("advanced.pdf", &pdf)] {
                zip.start_file(
                    format!("name_{student}_7_{name}"),
                    SimpleFileOptions::default(),
                )
                .unwrap();
                zip.write_all(bytes).unwrap();
            }
        }
        zip.finish().unwrap();
        let unpack = [
            "class", "unpack", &download, "--site", "canvas", "--dir", &class,
        ];
        let prepare = || drop(fs::remove_dir_all(&class));
        bench.in_units(
            &format!("a download of {students} students"),
            2,
            prepare,
            &unpack,
        );
    }
}
