//! The object that Gradescope reads. The site hides only its tests, so boards appear only there, and so do the marks
//! unless they may be seen at once.

use super::plan::Plan;
use super::record::Record;
use super::report::{in_reading_order, marks_in_words, remarks_on_marks, run_in_words};
use crate::rows::{json, rounded};
use serde::Serialize;
use std::io::{self, Write};

const NO_MARK: &str =
    "The autograder could not finish, and this score is no mark. Please tell the course's staff.";
const MARKS_ARE_HIDDEN: &str =
    "Your program has been run. The results are in the tests, which may still be hidden.";

#[derive(Clone, Copy, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Visibility {
    Hidden,
    AfterDueDate,
    AfterPublished,
    Visible,
}

#[derive(Serialize)]
struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    visibility: Visibility,
    stdout_visibility: Visibility,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    score: f64,
    max_score: f64,
    output: String,
    output_format: &'static str,
    visibility: Visibility,
}

pub fn write(
    record: &Record,
    plan: &Plan,
    visibility: Visibility,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut tests = Vec::new();
    for run in in_reading_order(record) {
        let max_score = rounded(plan.marks_per_run(run.algo));
        tests.push(Test {
            name: run.name.clone(),
            score: if run.result.has_passed() {
                max_score
            } else {
                0.0
            },
            max_score,
            output: run_in_words(run, plan),
            output_format: "text",
            visibility,
        });
    }
    let mut on_marks = vec![marks_in_words(record)];
    on_marks.extend(remarks_on_marks(record));
    let mut sentences = vec![on_marks.join(" ")];
    if visibility != Visibility::Visible {
        tests[0].output = format!("{}\n\n{}", sentences[0], tests[0].output);
        sentences[0] = MARKS_ARE_HIDDEN.into();
    }
    sentences.extend_from_slice(&record.remarks);
    let results = Results {
        score: record.total(),
        output: sentences.join(" "),
        output_format: "text",
        visibility,
        stdout_visibility: Visibility::Hidden,
        tests,
    };
    json::write_line(&results, out)
}

/// For a grading that did not finish. The error itself may quote a board, so it goes only to standard error.
pub fn write_failure(out: &mut dyn Write) -> io::Result<()> {
    let results = Results {
        score: 0.0,
        output: NO_MARK.into(),
        output_format: "text",
        visibility: Visibility::Visible,
        stdout_visibility: Visibility::Hidden,
        tests: Vec::new(),
    };
    json::write_line(&results, out)
}
