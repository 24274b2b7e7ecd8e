//! The object that Gradescope reads. Boards appear only in its tests, which `--visibility` can hide.

use super::plan::Plan;
use super::record::{Record, Run};
use super::report::{how_to_repeat, in_reading_order, marks_in_words, what_went_wrong};
use crate::course::examiner::Verdict;
use crate::rows::{json, rounded};
use crate::system::output::Output;
use crate::text::{counted, decode, indented};
use anyhow::Result;
use serde::Serialize;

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
    remark: Option<&str>,
    out: &mut Output,
) -> Result<()> {
    let mut output = marks_in_words(record, plan);
    if let Some(remark) = remark {
        output += &format!(" {remark}");
    }
    let tests = in_reading_order(record)
        .into_iter()
        .map(|run| test(run, plan, visibility))
        .collect();
    let results = Results {
        score: record.total(),
        output,
        output_format: "text",
        visibility,
        stdout_visibility: Visibility::Hidden,
        tests,
    };
    Ok(json::write_line(&results, out)?)
}

/// The error itself may quote a board, so it goes only to standard error.
pub fn write_failure(mut out: Output) -> Result<()> {
    let output = "The autograder could not finish, and this score is no mark. Please tell the course's staff.".into();
    let results = Results {
        score: 0.0,
        output,
        output_format: "text",
        visibility: Visibility::Visible,
        stdout_visibility: Visibility::Hidden,
        tests: Vec::new(),
    };
    json::write_line(&results, &mut out)?;
    Ok(out.finish()?)
}

fn test(run: &Run, plan: &Plan, visibility: Visibility) -> Test {
    let max_score = rounded(plan.marks.of(run.algo) / plan.puzzles.len() as f64);
    let mut test = Test {
        name: run.name.clone(),
        score: 0.0,
        max_score,
        output: String::new(),
        output_format: "text",
        visibility,
    };
    if run.mark.grade == Verdict::Pass {
        test.score = max_score;
        test.output = match run.mark.moves {
            Some(moves) => format!("pass: {}", counted(moves, "move")),
            None => "pass: there is no solution".into(),
        };
        return test;
    }
    let puzzle = plan
        .puzzles
        .iter()
        .find(|puzzle| puzzle.name == run.puzzle)
        .expect("the run is of this plan");
    test.output = format!(
        "{}: {}\nTo repeat it, save this as input.txt:\n{}and run:\n{}",
        run.mark.grade.name(),
        what_went_wrong(run),
        indented(&decode(puzzle.file.as_slice())),
        indented(&how_to_repeat(plan, run.algo))
    );
    test
}
