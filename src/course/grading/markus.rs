//! The results that MarkUs's custom tester reads: a line of JSON for each test.

use super::plan::Plan;
use super::record::Record;
use super::report::{in_reading_order, remarks, run_in_words};
use crate::rows::{Row, json, rounded};
use std::io::{self, Write};

pub fn write(record: &Record, plan: &Plan, out: &mut dyn Write) -> io::Result<()> {
    // There is no place for words on the whole submission, so the first test has them.
    let mut paragraphs = remarks(record);
    for run in in_reading_order(record) {
        paragraphs.push(run_in_words(run, plan));
        let marks = rounded(plan.marks_per_run(run.algo));
        let (earned, status) = if run.result.has_passed() {
            (marks, "pass")
        } else {
            (0.0, "fail")
        };
        let milliseconds = (run.result.seconds * 1000.0).round();
        let test = Row::new()
            .with("name", run.name.as_str())
            .with("output", paragraphs.join("\n"))
            .with("marks_earned", earned)
            .with("marks_total", marks)
            .with("status", status)
            .with("time", milliseconds);
        json::write_line(&test, out)?;
        paragraphs.clear();
    }
    Ok(())
}
