//! The grader can see what to do next.

use crate::endings::Terminal;
use crate::graded_class::{Class, KINDS};
use crate::harness::*;
use serde_json::json;

#[test]
fn a_grading_ends_with_those_who_need_a_look() {
    let class = Class::graded();
    class.hand_in("bob", 1);
    class
        .dir
        .write("class/di/notes", "")
        .write("class/ed/hrd.sh", "exit 1")
        .write("class/flo/hrd.sh", "echo 'x: Permission denied' >&2");
    let mut expected = String::from(
        "these need a look:\n  bob: the mark fell from 100 to 40\n  di: nothing to run\n  ed: a crash on every run\n",
    );
    if can_confine() {
        expected += "  flo: a refusal by the confinement\n";
    }
    let ran = class.run("grade --keep kept --resume").exits(1);
    assert!(ran.err.ends_with(&expected), "{ran:?}");
}

#[test]
fn a_class_on_a_terminal_gets_the_summary_and_a_pipe_gets_the_runs() {
    let class = Class::graded();
    let resume = format!(
        "grade --keep '{}' --resume",
        class.dir.path("kept").display()
    );
    Terminal::running(&resume).shows("astar_marks");
    Terminal::running(&format!("{resume} --format table")).shows("verdict");
    Terminal::running(&format!("{resume} --student ada")).shows("verdict");
    class.run(&resume).says("verdict");
}

#[test]
fn progress_has_a_total() {
    let class = Class::graded();
    class.hand_in("cy", 2);
    class.dir.write("signals/hold", "");
    let kept = class.dir.path("kept");
    let resume = format!(
        "grade --keep '{}' --resume {}",
        kept.display(),
        leave_to_run()
    );
    Terminal::running(&resume)
        .shows("11 of 12 runs marked")
        .interrupt();
}

#[test]
fn a_student_is_known_by_the_name_in_the_download() {
    let dir = TestDir::new();
    for student in ["Li Wei_1", "Li Wei_2", "Ada_Byron_3"] {
        dir.write(
            &format!("download/{student}_assignsubmission_file/hrd.sh"),
            script(KINDS[0].0),
        );
    }
    dir.run("class unpack download --site moodle --dir class")
        .exits(0);
    dir.write("kept/adjustments.csv", "3,10,The write-up: my_h(n)");
    let grade = format!(
        "grade hanoi:2 --command 'sh hrd.sh' --submissions class --keep kept --summary --format json {}",
        may_run_hrd()
    );
    dir.run(&format!("{grade} --student 'Li Wei'"))
        .exits(2)
        .complains("keys: 1, 2");
    assert_eq!(
        dir.run(&format!("{grade} --student ada_byron"))
            .column("submission"),
        json!(["3"])
    );
    let report = dir.read("kept/3/report.md");
    for words in [
        "# Report for 3 (Ada_Byron)\n",
        "Marks: 100, which is 90 of 90 for the program and +10 from the grader.",
        "from the grader: The write-up: my_h(n)\n",
        "| Run | Verdict |",
    ] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn the_help_begins_with_five_flags() {
    let help = hrd("grade --help").exits(0).out;
    let first_screen = help.lines().take(24);
    let mut flags: Vec<&str> = first_screen
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    flags.retain(|flag| flag.starts_with("--"));
    assert_eq!(
        flags,
        [
            "--command",
            "--submissions",
            "--keep",
            "--resume",
            "--time-limit"
        ]
    );
    assert!(
        help.lines()
            .take(24)
            .any(|line| line.contains("--time-limit"))
    );
}

/// A breadth-first search that returns `ANSWER`, made of its `moves` and its `states`.
const SOLVE_PUZZLE: &str = r#"
def solve_puzzle(start, goal):
    queue, seen = [([], [start])], set()
    for moves, states in queue:
        if states[-1] == goal:
            return ANSWER
        row, column = divmod(sum(states[-1], []).index(0), 3)
        for name, r, c in ("up", row - 1, column), ("down", row + 1, column), ("left", row, column - 1), ("right", row, column + 1):
            if 0 <= r < 3 and 0 <= c < 3:
                board = [list(cells) for cells in states[-1]]
                board[row][column], board[r][c] = board[r][c], 0
                if str(board) not in seen:
                    seen.add(str(board))
                    queue.append((moves + [name], states + [board]))
"#;

#[test]
fn the_recipe_for_a_tile_course_works_from_its_first_command_to_the_marks() {
    let dir = TestDir::new();
    let students = [
        ("moves", "60"),
        ("states", "60"),
        ("moves, len(seen)", "60"),
        ("len(seen), states, 0.5", "60"),
        ("tuple(moves)", "60"),
        (
            "[__import__('collections').deque(moves), {'expanded': 3}]",
            "60",
        ),
        ("moves[1:], 7", "0"),
        ("None, 7", "0"),
    ];
    for (number, (answer, _)) in students.iter().enumerate() {
        dir.write(
            &format!("class/{number}/puzzle.py"),
            SOLVE_PUZZLE.replace("ANSWER", answer),
        );
    }
    dir.write("wrap.py", block_in_docs("docs/grading.md", "wrap.py"));
    let recipe = block_in_docs("docs/grading.md", "tile-course.sh");
    dir.shell(&format!("set -e\n{} {}", recipe.trim_end(), leave_to_run()))
        .exits(1);
    let table = dir.read("graded/marks.csv");
    let marks: Vec<&str> = table
        .lines()
        .skip(1)
        .filter_map(|row| row.rsplit(',').next())
        .collect();
    assert_eq!(marks, students.map(|(_, marks)| marks));
}
