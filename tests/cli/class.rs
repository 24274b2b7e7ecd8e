//! A class from the exam to the regrade, with Python stand-ins for its students.

use crate::harness::*;

#[cfg(target_os = "linux")]
const GRADE: &str = "grade exam --command 'python3 solver.py' --time-limit 60";

/// A student's program: `solution` is the right answer, and `body` decides what becomes of it.
#[cfg(target_os = "linux")]
fn student(body: &str) -> String {
    format!(
        "import subprocess, sys\n\
         _, _, algo, _, puzzle, _, output = sys.argv\n\
         solve = lambda algo: subprocess.run([{:?}, 'solve', puzzle, '--algo', algo], stdout=-1, text=True).stdout\n\
         solution, save = solve(algo), lambda text: open(output, 'w').write(text)\n\
         {body}\n",
        binary()
    )
}

fn exam_of(puzzles: usize) -> TestDir {
    let dir = TestDir::new();
    dir.run(&format!(
        "generate --moves 30..40 --count {puzzles} --prefix easy --dir exam"
    ))
    .exits(0);
    dir
}

/// A Mac refuses the limit on memory.
#[test]
#[cfg(target_os = "linux")]
fn each_student_gets_a_report_that_explains_the_mark() {
    let dir = exam_of(1);
    let class = [
        ("crashing", "{}['key']", 0, "KeyError"),
        (
            "crashing-heap",
            "import heapq; heapq.heappush([(1, {})], (1, {1: 2}))",
            0,
            "counter",
        ),
        (
            "double-spaced",
            r"save(solution.replace('\n\n', '\n\n\n'))",
            0,
            "one empty line apart",
        ),
        (
            "hungry",
            "hoard = bytearray(2 << 30); save(solution)",
            0,
            "MemoryError (memory is limited to 1024M)",
        ),
        ("long", "save(solve('dfs'))", 30, "--strict --optimal"),
        ("misnamed", "save(solution)", 0, "main.py"),
        ("printing", "print(solution)", 0, "standard output"),
        ("right", "save(solution)", 90, "Marks: 90 of 90"),
    ];
    for (name, body, ..) in class {
        let file = if name == "misnamed" {
            "main.py"
        } else {
            "solver.py"
        };
        dir.write(&format!("class/{name}/{file}"), student(body));
    }
    dir.write("class/stray.zip", "");
    let ran = dir
        .run(&format!(
            "{GRADE} --submissions class --jobs 2 --keep kept --student-memory 1G --summary --format json {}", may_run_hrd()
        ))
        .exits(1)
        .complains("stray.zip");
    assert_eq!(
        ran.column("marks"),
        serde_json::json!(class.map(|(_, _, marks, _)| marks))
    );
    for (name, _, _, words) in class {
        let report = dir.read(&format!("kept/{name}/report.md"));
        assert!(report.contains(words), "{report}");
        assert_eq!(
            report.contains("memory is limited"),
            name == "hungry",
            "{report}"
        );
    }
    assert_eq!(
        [dir.read("kept/marks.csv"), dir.read("kept/runs.csv")].map(|rows| rows.lines().count()),
        [9, 17]
    );
    assert_eq!(
        dir.read("kept/right/easy1-astar/input.txt"),
        dir.read("exam/easy1.txt")
    );
    for (name, code) in [("right", 0), ("long", 1), ("double-spaced", 1)] {
        dir.run(&format!(
            "check exam/easy1.txt kept/{name}/easy1-astar/output.txt --strict --optimal"
        ))
        .exits(code);
    }
    dir.run("check exam/easy1.txt kept/double-spaced/easy1-astar/output.txt")
        .exits(0);
}

#[test]
fn a_command_that_starts_for_nobody_marks_nobody() {
    let dir = exam_of(1);
    dir.write("class/a/solver.py", "")
        .write("class/b/solver.py", "")
        .write("bin/py", "");
    for command in [
        "bin/py solver.py",
        "python3 z.py",
        "env nosuch solver.py",
        "~/x",
        "VAR=1 python3 solver.py",
    ] {
        let ran = dir
            .run(&format!(
                "grade exam --submissions class --unconfined --command '{command}'"
            ))
            .exits(2);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn an_exam_grows_by_prefix_and_is_solved_as_a_folder() {
    let dir = exam_of(2);
    dir.run("generate --moves 100 --prefix hard --dir exam")
        .exits(0);
    assert_eq!(
        dir.names_in("exam"),
        ["easy1.txt", "easy2.txt", "hard1.txt"]
    );
    assert_eq!(
        dir.run("solve exam --format json").exits(0).column("moves")[2],
        100
    );
    let table = dir
        .run("compare exam --algo astar,dfs")
        .exits(0)
        .says("totals")
        .says("not proven")
        .out;
    assert!(
        table.lines().all(|line| line.chars().count() <= 100),
        "{table}"
    );
}

#[test]
fn audit_names_the_move_that_a_generator_lacks() {
    let program = r#"
import sys
def successors(cells):
    for at, mark in enumerate(cells):
        if mark == '1' and cells.index('1') == at: piece = [at, at + 1, at + 5, at + 6]
        elif mark in '2<^': piece = {'2': [at], '<': [at, at + 1], '^': [at, at + 5]}[mark]
        else: continue
        for step in (-5, -1, 1, 5):
            if (mark, step) == ('<', -5): continue
            for cell in piece:
                to = cell + step
                if not 0 <= to < 24 or cells[to] != '.' and to not in piece: break
            else:
                after = list(cells)
                for cell in piece: after[cell] = '.'
                for cell in piece: after[cell + step] = cells[cell]
                yield ''.join(after)
for line in sys.stdin: print(*successors(line.strip()))
"#;
    let dir = TestDir::new();
    let audit = "audit '^11./v11./<>../..../....' --successors --command 'python3 moves.py'";
    dir.write("moves.py", program)
        .run(audit)
        .exits(1)
        .says("a horizontal piece never moves up");
    dir.write("moves.py", program.replace("('<', -5)", "None"))
        .run(audit)
        .exits(0);
}
