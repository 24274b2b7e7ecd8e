//! The object that Gradescope reads. Boards appear only in its tests, which `--visibility` can hide.

use super::plan::Plan;
use super::record::Record;
use super::report::{NO_MARK, in_reading_order, marks_in_words, remarks, run_in_words};
use crate::rows::{json, rounded};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Clone, Copy, Serialize, clap::ValueEnum)]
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
    let mut sentences = vec![marks_in_words(record)];
    sentences.extend(remarks(record));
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
