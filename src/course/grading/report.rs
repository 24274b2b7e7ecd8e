//! What a student is told.

use super::markdown::escaped;
use super::plan::Plan;
use super::record::{Record, Run};
use super::stored_files::EARLIER;
use crate::course::cause::advice::DFS_IS_SHORTEST;
use crate::course::verdict::Verdict;
use crate::rows::rounded;
use crate::solver::Algo;
use crate::system::files::natural_order;
use crate::system::program::typed;
use crate::text::{counted, indented, printable};

const REFUSED: &str = "The program was refused something. It may write only in its own folder, may read only there and among the system's software, and has no network.";

pub fn marks_in_words(record: &Record) -> String {
    let most: f64 = record.searches.iter().map(|search| search.marks).sum();
    let most = rounded(most);
    let total = record.total();
    let has_bonus = record
        .adjustments
        .iter()
        .any(|adjustment| adjustment.marks > 0.0);
    // What the grader adds is out of a number that we do not know.
    let mut text = if has_bonus {
        let earned = record.earned_in_all();
        let added = record.adjustment();
        format!(
            "Marks: {total}, which is {earned} of {most} for the program and {added:+} from the grader."
        )
    } else {
        format!("Marks: {total} of {most}.")
    };
    for search in &record.searches {
        text += &format!(
            " {} passed {} of {}, for {} of {}.",
            search_title(search.algo),
            record.passed(search.algo),
            counted(record.puzzles, "puzzle"),
            rounded(record.earned(search.algo)),
            search.marks
        );
    }
    text
}

fn search_title(algo: Algo) -> String {
    algo.name().to_uppercase().replace("STAR", "*")
}

/// What is said of the whole submission, beside its marks.
pub fn remarks(record: &Record) -> Vec<String> {
    [record.remarks.clone(), remarks_on_marks(record)].concat()
}

/// Those of the remarks that tell something of the marks or the verdicts.
pub fn remarks_on_marks(record: &Record) -> Vec<String> {
    let mut remarks = Vec::new();
    for adjustment in &record.adjustments {
        remarks.push(format!(
            "The marks include {:+} from the grader: {}",
            adjustment.marks, adjustment.reason
        ));
    }
    remarks.extend(remark_on_dfs(record));
    remarks
}

/// A depth-first search wanders, so on a long solution it is all but never shortest.
fn remark_on_dfs(record: &Record) -> Option<String> {
    const LONG_SOLUTION: usize = 20;
    const FEWEST_RUNS: usize = 2;
    let is_long_dfs = |run: &&Run| {
        run.algo == Algo::Dfs && run.result.has_passed() && run.shortest >= Some(LONG_SOLUTION)
    };
    let runs: Vec<&Run> = record.runs.iter().filter(is_long_dfs).collect();
    let is_always_shortest =
        runs.len() >= FEWEST_RUNS && runs.iter().all(|run| run.result.moves == run.shortest);
    is_always_shortest.then(|| DFS_IS_SHORTEST.into())
}

/// One run, for an autotester's page, which has no folder of evidence beside it.
pub fn run_in_words(run: &Run, plan: &Plan) -> String {
    let mut text = match (run.result.verdict, run.result.moves) {
        (Verdict::Pass, Some(moves)) => format!("pass: {}", counted(moves, "move")),
        (Verdict::Pass, None) => "pass: there is no solution".into(),
        (verdict, _) => {
            let puzzle = plan.puzzles.iter().find(|puzzle| run.stem() == puzzle.stem);
            format!(
                "{}: {}\nTo repeat it, save this as input.txt:\n{}and run:\n{}",
                verdict.name(),
                what_went_wrong(run),
                indented(puzzle.map_or("", |puzzle| &puzzle.text)),
                indented(&how_to_repeat(plan, run.algo))
            )
        }
    };
    if let Some(refusal) = &run.result.refusal {
        text += &format!("\n{REFUSED} It said: {}", printable(refusal));
    }
    text
}

/// The fault, its evidence and its likely cause.
fn what_went_wrong(run: &Run) -> String {
    let mut text = format!(
        "{}\n{}",
        printable(run.result.fault.as_deref().unwrap_or_default()),
        run.result.evidence
    );
    if let Some(explanation) = &run.result.explanation {
        text += &format!(
            "Cause: {}. {}\n",
            explanation.cause.name(),
            explanation.advice
        );
    }
    text
}

/// The command that was run, and the one that judges its output as the grader did.
fn how_to_repeat(plan: &Plan, algo: Algo) -> String {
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
    let flags = plan.reading.words();
    check.extend(flags.iter().map(String::as_str));
    format!("{}\n{}\n", plan.command.typed_run(algo), typed(check))
}

/// A record's runs by puzzle, with `hrd2` before `hrd10`.
pub fn in_reading_order(record: &Record) -> Vec<&Run> {
    let mut runs: Vec<&Run> = record.runs.iter().collect();
    runs.sort_by_cached_key(|run| natural_order(run.stem().as_bytes()));
    runs
}

/// Whatever came from a file or a program goes in a code block or is escaped, and so stays text.
pub fn for_student(record: &Record, plan: &Plan) -> String {
    let title = match record.student {
        Some(_) => escaped(&record.title()),
        None => "your solver".into(),
    };
    let mut text = format!("# Report for {title}\n\n{}\n\n", marks_in_words(record));
    for remark in &remarks(record) {
        text += &format!("{}\n\n", escaped(remark));
    }
    let runs = in_reading_order(record);
    text += "| Run | Verdict | Moves | Shortest | Seconds |\n|---|---|---|---|---|\n";
    for run in &runs {
        let number = |count: Option<usize>| count.map_or("-".into(), |count| count.to_string());
        text += &format!(
            "| `{}` | {} | {} | {} | {:.2} |\n",
            run.name,
            run.result.verdict.name(),
            number(run.result.moves),
            number(run.shortest),
            run.result.seconds
        );
    }
    text += "\nEach run's folder holds its `input.txt`, your `output.txt`, and your `stdout.txt` and `stderr.txt`.\n";
    for group in like_failures(&runs) {
        text += &section(&group, plan);
    }
    text += &refusals(&runs);
    text + &history(record)
}

fn refusals(runs: &[&Run]) -> String {
    let refused: Vec<&&Run> = runs
        .iter()
        .filter(|run| run.result.refusal.is_some())
        .collect();
    let Some(first) = refused.first() else {
        return String::new();
    };
    let names: Vec<String> = refused
        .iter()
        .map(|run| format!("`{}`", run.name))
        .collect();
    let said = indented(&indented(
        first.result.refusal.as_deref().unwrap_or_default(),
    ));
    format!(
        "\n## Refused\n\n{REFUSED} This happened in {}. It said:\n\n{said}",
        names.join(", ")
    )
}

/// Each mark that was replaced, with the verdicts that the next grading changed.
fn history(record: &Record) -> String {
    let mut text = String::new();
    for (index, replaced) in record.earlier.iter().enumerate() {
        let next = record.earlier.get(index + 1);
        let next_marks = next.map_or(record.earned_in_all(), |next| next.marks);
        let next_runs = next.map_or(&record.runs, |next| &next.runs);
        let number = index + 1;
        text += &format!(
            "{number}. {} became {next_marks}, because {}. Evidence that was replaced is in `{EARLIER}/{number}`.\n",
            replaced.marks, replaced.reason
        );
        for old in &replaced.runs {
            let new = next_runs.iter().find(|run| run.name == old.name);
            let verdict = new.map_or("not run", |run| run.result.verdict.name());
            if verdict != old.result.verdict.name() {
                text += &format!(
                    "   - `{}`: {} became {verdict}\n",
                    old.name,
                    old.result.verdict.name()
                );
            }
        }
    }
    if text.is_empty() {
        text
    } else {
        format!("\n## Earlier marks\n\n{text}")
    }
}

/// The failed runs, with those together that seem to have one cause.
fn like_failures<'a>(runs: &[&'a Run]) -> Vec<Vec<&'a Run>> {
    let likeness = |run: &'a Run| {
        let cause = run
            .result
            .explanation
            .as_ref()
            .map(|explanation| explanation.cause);
        // Two crashes are alike if they end with the same error, and two unexplained faults if only their numbers differ.
        let is_told_by_fault = run.result.verdict == Verdict::Crash || cause.is_none();
        let fault = if is_told_by_fault {
            run.result.fault.as_deref().unwrap_or_default()
        } else {
            ""
        };
        (
            run.result.verdict,
            cause,
            fault.replace(|c: char| c.is_ascii_digit(), ""),
        )
    };
    let mut groups: Vec<Vec<&Run>> = Vec::new();
    for &run in runs
        .iter()
        .filter(|run| run.result.verdict != Verdict::Pass)
    {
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
        shown.result.verdict.name(),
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
