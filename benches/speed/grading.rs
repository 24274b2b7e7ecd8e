//! What `hrd grade --keep` adds to the time that a class's programs take by themselves.

use crate::{Bench, PUZZLES, process_seconds};
use std::fs;
use std::process::Command;

/// It copies a stored answer, so it is quicker than any real solver and shows the overhead at its worst.
const STAND_IN: &str = "\
import argparse, heapq, pathlib, sys
parser = argparse.ArgumentParser()
for flag in ('--algo', '--inputfile', '--outputfile'):
    parser.add_argument(flag)
args = parser.parse_args(sys.argv[2:])
board = pathlib.Path(args.inputfile).read_bytes().hex()
pathlib.Path(args.outputfile).write_bytes(pathlib.Path(sys.argv[1], args.algo + board).read_bytes())
";

pub fn overhead(bench: &Bench, students: usize) {
    let [answers, class, kept, output] =
        ["answers", "class", "kept", "out.txt"].map(|name| bench.path(name));
    let puzzles: Vec<String> = (1..=15)
        .map(|number| format!("{PUZZLES}/hrd{number}.txt"))
        .collect();
    let runs = || {
        puzzles
            .iter()
            .flat_map(|puzzle| ["dfs", "astar"].map(|algo| (algo, puzzle)))
    };
    fs::create_dir(&answers).unwrap();
    for (algo, puzzle) in runs() {
        let board: String = fs::read(puzzle)
            .unwrap()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        bench.output(&[
            "solve",
            puzzle,
            "--algo",
            algo,
            "-o",
            &format!("{answers}/{algo}{board}"),
        ]);
    }
    for student in 0..students {
        fs::create_dir_all(format!("{class}/{student}")).unwrap();
        fs::write(format!("{class}/{student}/solver.py"), STAND_IN).unwrap();
    }
    let run_alone = |student: usize| -> f64 {
        let run = |(algo, puzzle): (&str, &String)| {
            let mut python = Command::new("python3");
            python.args([
                "solver.py",
                &answers,
                "--algo",
                algo,
                "--inputfile",
                puzzle,
                "--outputfile",
                &output,
            ]);
            python.current_dir(format!("{class}/{student}"));
            let seconds = process_seconds(python);
            fs::remove_file(&output).unwrap();
            seconds
        };
        runs().map(run).sum()
    };
    let command = shlex::try_join(["python3", "solver.py", &answers]).unwrap();
    let mut arguments = vec![
        "grade",
        "--command",
        &command,
        "--submissions",
        &class,
        "--keep",
        &kept,
    ];
    arguments.extend(puzzles.iter().map(String::as_str));

    // Half before and half after, against the machine's drift.
    let mut alone = (0..students / 2).map(run_alone).sum::<f64>();
    let mut memory = String::new();
    let graded = crate::seconds(|| memory = bench.peak_memory(&arguments));
    alone += (students / 2..students).map(run_alone).sum::<f64>();
    let marks = fs::read_to_string(format!("{kept}/marks.csv")).unwrap();
    assert_eq!(
        marks.lines().filter(|row| row.ends_with(",90")).count(),
        students
    );
    println!(
        "{students} submissions on 15 puzzles: {alone:.1} s alone, {graded:.1} s graded ({:+.1}%), {memory}",
        100.0 * (graded / alone - 1.0)
    );
}
