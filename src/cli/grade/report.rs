//! What a student is told: as a Markdown report, or as the object that Gradescope reads.

use super::exam::{Exam, Question};
use super::results::{MarksRow, Script};
use super::{ALGOS, Args};
use crate::referee::grade::{Grade, Mark};
use crate::report::{indented, printable, rounded};
use crate::text::counted;

fn marks_in_words(args: &Args, exam: &Exam, script: &Script) -> String {
    let row = MarksRow::new(None, args, exam, script);
    let was_run = |algo: usize| script.iter().any(|(question, _)| question.algo == algo);
    let parts = [
        (0, "DFS", row.dfs_passed, row.dfs_marks),
        (1, "A*", row.astar_passed, row.astar_marks),
    ];
    let most: f64 = (0..ALGOS.len())
        .filter(|&algo| was_run(algo))
        .map(|algo| args.marks[algo])
        .sum();
    let mut text = format!("Marks: {} of {most}.", row.marks);
    for (algo, name, passed, marks) in parts.into_iter().filter(|&(algo, ..)| was_run(algo)) {
        text += &format!(
            " {name} passed {passed} of {}, for {marks} of {}.",
            counted(row.puzzles, "puzzle"),
            args.marks[algo]
        );
    }
    text
}

/// The fault and its evidence.
fn what_went_wrong(mark: &Mark) -> String {
    format!(
        "{}\n{}",
        printable(mark.fault.as_deref().unwrap_or_default()),
        mark.evidence
    )
}

/// The command that was run, and the one that judges its output as the grader did.
fn how_to_repeat(args: &Args, question: &Question) -> String {
    let algo = ALGOS[question.algo];
    format!(
        "{} --algo {} --inputfile input.txt --outputfile output.txt\nhrd check input.txt output.txt --strict{}{}\n",
        args.command.quoted(),
        algo.name(),
        if algo.is_optimal() { " --optimal" } else { "" },
        args.puzzle.quoted(),
    )
}

pub fn for_student(name: Option<&str>, args: &Args, exam: &Exam, script: &Script) -> String {
    // Whatever came from a file or a program goes in a code block or is escaped, and so stays text.
    let block = |text: &str| indented(&indented(text));
    let escaped = |c: char| {
        if c.is_ascii_punctuation() && !"-.".contains(c) {
            format!("\\{c}")
        } else {
            c.to_string()
        }
    };
    let title: String = printable(name.unwrap_or("your solver"))
        .chars()
        .map(escaped)
        .collect();
    let mut text = format!(
        "# Report for {title}\n\n{}\n\n",
        marks_in_words(args, exam, script)
    );
    text += "| Run | Verdict | Moves | Shortest | Seconds |\n|---|---|---|---|---|\n";
    for (question, mark) in script {
        let [moves, shortest] = [
            mark.moves,
            exam.exercises[question.exercise].truth.shortest(),
        ]
        .map(|count| count.map_or("-".into(), |count| count.to_string()));
        text += &format!(
            "| `{}` | {} | {moves} | {shortest} | {:.2} |\n",
            question.name,
            mark.grade.name(),
            mark.seconds
        );
    }
    text += "\nEach run's folder holds its `input.txt`, your `output.txt`, and your `stdout.txt` and `stderr.txt`.\n";
    for (question, mark) in script.iter().filter(|(_, mark)| mark.grade != Grade::Pass) {
        text += &format!(
            "\n## `{}`: {}\n\n{}\n",
            question.name,
            mark.grade.name(),
            block(&what_went_wrong(mark))
        );
        text += &format!(
            "To repeat it, copy `{}/input.txt` into your submission's folder, and run there:\n\n",
            question.name
        );
        text += &block(&how_to_repeat(args, question));
    }
    text
}

#[derive(serde::Serialize)]
pub struct GradescopeResults {
    score: f64,
    output: String,
    tests: Vec<GradescopeTest>,
}

#[derive(serde::Serialize)]
struct GradescopeTest {
    name: String,
    score: f64,
    max_score: f64,
    output: String,
    output_format: &'static str,
}

pub fn for_gradescope(args: &Args, exam: &Exam, script: &Script) -> GradescopeResults {
    let test = |(question, mark): &(&Question, Mark)| {
        let max_score = rounded(args.marks[question.algo] / exam.exercises.len() as f64);
        let problem = &exam.exercises[question.exercise].problem;
        let output = match mark.grade {
            Grade::Pass => format!(
                "pass: {}",
                mark.moves
                    .map_or("there is no solution".into(), |moves| counted(
                        moves, "move"
                    ))
            ),
            grade => format!(
                "{}: {}\nTo repeat it, save this as input.txt:\n{}and run:\n{}",
                grade.name(),
                what_went_wrong(mark),
                indented(&problem.puzzle_file(&problem.start)),
                indented(&how_to_repeat(args, question))
            ),
        };
        let score = if mark.grade == Grade::Pass {
            max_score
        } else {
            0.0
        };
        GradescopeTest {
            name: question.name.clone(),
            score,
            max_score,
            output,
            output_format: "text",
        }
    };
    GradescopeResults {
        score: MarksRow::new(None, args, exam, script).marks,
        output: marks_in_words(args, exam, script),
        tests: script.iter().map(test).collect(),
    }
}
