//! What a student is told.

use super::plan::Plan;
use super::record::{Record, Run};
use crate::course::examiner::Verdict;
use crate::course::interface::ALGOS;
use crate::course::submission::Submission;
use crate::rows::rounded;
use crate::solver::Algo;
use crate::system::program::typed;
use crate::text::{counted, indented, printable};
use std::ffi::OsStr;

pub fn remark_on_folder(submission: Option<&Submission>) -> Option<String> {
    let folder = &submission?.working_folder;
    if folder == OsStr::new("") {
        return None;
    }
    Some(format!(
        "The program was found in the subfolder {}, and was run there.",
        folder.display()
    ))
}

pub fn marks_in_words(record: &Record, plan: &Plan) -> String {
    let most: f64 = plan.algos.iter().map(|&algo| record.marks.of(algo)).sum();
    let mut text = format!("Marks: {} of {}.", record.total(), rounded(most));
    for &algo in &plan.algos {
        let search = if algo == Algo::Dfs { "DFS" } else { "A*" };
        let puzzles = counted(record.puzzles, "puzzle");
        let earned = rounded(record.earned(algo));
        text += &format!(
            " {search} passed {} of {puzzles}, for {earned} of {}.",
            record.passed(algo),
            record.marks.of(algo)
        );
    }
    text
}

/// The fault, its evidence and its likely cause.
pub fn what_went_wrong(run: &Run) -> String {
    let mut text = format!(
        "{}\n{}",
        printable(run.mark.fault.as_deref().unwrap_or_default()),
        run.mark.evidence
    );
    if let Some(explanation) = &run.mark.explanation {
        text += &format!(
            "Cause: {}. {}\n",
            explanation.cause.name(),
            explanation.advice
        );
    }
    text
}

/// The command that was run, and the one that judges its output as the grader did.
pub fn how_to_repeat(plan: &Plan, algo: Algo) -> String {
    let mut check = vec![
        "hrd",
        "check",
        "input.txt",
        plan.command.output_file(algo),
        "--strict",
    ];
    if algo.is_optimal() {
        check.push("--optimal");
    }
    let flags = plan.puzzle_flags.words();
    check.extend(flags.iter().map(String::as_str));
    format!("{}\n{}\n", plan.command.typed_run(algo), typed(check))
}

/// A record's runs by puzzle, with `hrd2` before `hrd10`.
pub fn in_reading_order(record: &Record) -> Vec<&Run> {
    let mut runs: Vec<&Run> = record.runs.iter().collect();
    runs.sort_by_cached_key(|run| {
        let (stem, _) = run.name.rsplit_once('-').unwrap_or_default();
        (
            with_padded_numbers(stem),
            ALGOS.iter().position(|&algo| algo == run.algo),
        )
    });
    runs
}

fn with_padded_numbers(name: &str) -> Vec<u8> {
    const WIDTH: usize = 20;
    let mut padded = Vec::new();
    for part in name
        .as_bytes()
        .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
    {
        if part[0].is_ascii_digit() {
            padded.resize(padded.len() + WIDTH.saturating_sub(part.len()), b'0');
        }
        padded.extend(part);
    }
    padded
}

/// Whatever came from a file or a program goes in a code block or is escaped, and so stays text.
pub fn for_student(record: &Record, plan: &Plan, remark: Option<&str>) -> String {
    let title = escaped(record.student.as_deref().unwrap_or("your solver"));
    let mut text = format!(
        "# Report for {title}\n\n{}\n\n",
        marks_in_words(record, plan)
    );
    if let Some(remark) = remark {
        text += &format!("{}\n\n", escaped(remark));
    }
    let runs = in_reading_order(record);
    text += "| Run | Review | Moves | Shortest | Seconds |\n|---|---|---|---|---|\n";
    for run in &runs {
        let number = |count: Option<usize>| count.map_or("-".into(), |count| count.to_string());
        text += &format!(
            "| `{}` | {} | {} | {} | {:.2} |\n",
            run.name,
            run.mark.grade.name(),
            number(run.mark.moves),
            number(run.shortest),
            run.mark.seconds
        );
    }
    text += "\nEach run's folder holds its `input.txt`, your `output.txt`, and your `stdout.txt` and `stderr.txt`.\n";
    for group in like_failures(&runs) {
        text += &section(&group, plan);
    }
    text
}

/// The failed runs, with those together that seem to have one cause.
fn like_failures<'a>(runs: &[&'a Run]) -> Vec<Vec<&'a Run>> {
    let likeness = |run: &'a Run| {
        let cause = run
            .mark
            .explanation
            .as_ref()
            .map(|explanation| explanation.cause);
        // Two crashes are alike if they end with the same error, and two unexplained faults if only their numbers differ.
        let is_told_by_fault = run.mark.grade == Verdict::Crash || cause.is_none();
        let fault = if is_told_by_fault {
            run.mark.fault.as_deref().unwrap_or_default()
        } else {
            ""
        };
        (
            run.mark.grade,
            cause,
            fault.replace(|c: char| c.is_ascii_digit(), ""),
        )
    };
    let mut groups: Vec<Vec<&Run>> = Vec::new();
    for &run in runs.iter().filter(|run| run.mark.grade != Verdict::Pass) {
        match groups
            .iter_mut()
            .find(|group| likeness(group[0]) == likeness(run))
        {
            Some(group) => group.push(run),
            None => groups.push(vec![run]),
        }
    }
    groups
}

/// It shows the failure on the easiest puzzle, and names the others.
fn section(group: &[&Run], plan: &Plan) -> String {
    let block = |text: &str| indented(&indented(text));
    let shown = group
        .iter()
        .min_by_key(|run| run.shortest.unwrap_or(usize::MAX))
        .expect("a group has a run");
    let mut text = format!(
        "\n## `{}`: {}\n\n{}\n",
        shown.name,
        shown.mark.grade.name(),
        block(&what_went_wrong(shown))
    );
    let others: Vec<String> = group
        .iter()
        .filter(|run| run.name != shown.name)
        .map(|run| format!("`{}`", run.name))
        .collect();
    if !others.is_empty() {
        text += &format!("These failed in the same way: {}.\n\n", others.join(", "));
    }
    text += &format!(
        "To repeat it, copy `{}/input.txt` beside your program, and run there:\n\n",
        shown.name
    );
    text + &block(&how_to_repeat(plan, shown.algo))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).chars() {
        if c.is_ascii_punctuation() && !"-.,".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
