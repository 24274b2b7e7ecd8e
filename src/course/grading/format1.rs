//! Reading a `--keep` folder of format 1, which stored neither its plan nor a record for each student.
//!
//! The puzzles and the marks can be recovered from its files. The other settings are taken as given.

use super::Args;
use super::plan::{Bytes, DEFAULT_MARKS, Plan, Points, Puzzle};
use super::record::{Fingerprint, Record, Run};
use super::store::{REPORT, RESULT, RUNS_TABLE, read_json};
use crate::course::examiner::RunResult;
use crate::course::interface::ALGOS;
use crate::solver::Algo;
use crate::system::files;
use anyhow::Result;
use serde::Deserialize;
use std::fs::{self};
use std::path::Path;

#[derive(Deserialize)]
struct Saved {
    fingerprint: u64,
    mark: RunResult,
}

#[derive(Deserialize)]
struct TableRow {
    submission: String,
    puzzle: String,
    algo: Algo,
    shortest: Option<usize>,
    seconds: f64,
}

/// There is no plan if no run was finished.
pub fn read(folder: &Path, args: &Args) -> Result<(Option<Plan>, Vec<Record>)> {
    let table: Vec<TableRow> = csv::Reader::from_path(folder.join(RUNS_TABLE))?
        .deserialize()
        .collect::<Result<_, _>>()?;
    let mut records = Vec::new();
    for student_folder in files::entries(folder, Path::is_dir)? {
        let record = read_record(&student_folder, &table)?;
        if !record.runs.is_empty() {
            records.push(record);
        }
    }
    let Some(fullest) = records
        .iter()
        .max_by_key(|record| (record.is_complete, record.runs.len()))
    else {
        return Ok((None, records));
    };
    let student_folder = folder.join(fullest.student.as_deref().unwrap_or_default());
    let mut plan = Plan::with_defaults(args)?;
    plan.take_settings_from(args)?;
    if fullest.is_complete {
        plan.marks = fullest.marks;
    }
    plan.algos = ALGOS
        .into_iter()
        .filter(|&algo| fullest.runs.iter().any(|run| run.algo == algo))
        .collect();
    for run in fullest.runs.iter().filter(|run| run.algo == plan.algos[0]) {
        let (stem, _) = run.name.rsplit_once('-').unwrap_or_default();
        let file = Bytes::new(fs::read(student_folder.join(&run.name).join("input.txt"))?);
        plan.puzzles.push(Puzzle {
            name: run.puzzle.clone(),
            stem: stem.into(),
            file,
        });
    }
    // Nobody has finished, so the searches and the puzzles seen so far may not be all.
    if !fullest.is_complete {
        return Ok((None, records));
    }
    Ok((Some(plan), records))
}

fn name_of(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// The finished runs in a student's folder, with what their own files tell of them.
fn read_runs(folder: &Path) -> Result<Vec<Run>> {
    let mut runs = Vec::new();
    for run_folder in files::entries(folder, Path::is_dir)? {
        let Ok(Saved { fingerprint, mark }) = read_json(&run_folder.join(RESULT)) else {
            continue;
        };
        let name = name_of(&run_folder);
        let algo = if name.ends_with("-dfs") {
            Algo::Dfs
        } else {
            Algo::Astar
        };
        let (stem, _) = name.rsplit_once('-').unwrap_or_default();
        runs.push(Run {
            puzzle: stem.into(),
            name,
            algo,
            shortest: None,
            fingerprint: Fingerprint::Format1(fingerprint),
            mark,
        });
    }
    Ok(runs)
}

fn read_record(folder: &Path, table: &[TableRow]) -> Result<Record> {
    let student = name_of(folder);
    let mut runs = read_runs(folder)?;

    // The table has the puzzles' names and their order, and leaves out runs that no longer count. A row
    // is known by its time, which is exact to the nanosecond.
    let mut listed = Vec::new();
    for row in table
        .iter()
        .filter(|row| unguarded(&row.submission) == student)
    {
        let is_its_run =
            |run: &Run| run.algo == row.algo && (run.mark.seconds - row.seconds).abs() < 1e-10;
        if let Some(index) = runs.iter().position(is_its_run) {
            listed.push(Run {
                puzzle: unguarded(&row.puzzle).into(),
                shortest: row.shortest,
                ..runs.remove(index)
            });
        }
    }
    let report = fs::read_to_string(folder.join(REPORT)).unwrap_or_default();
    let is_in_report = |run: &Run| report.contains(&format!("| `{}` |", run.name));
    if listed.is_empty() {
        listed = runs;
    } else {
        listed.extend(runs.into_iter().filter(is_in_report));
    }
    let runs_in_report = report
        .lines()
        .filter(|line| line.starts_with("| `"))
        .count();
    let puzzles = ALGOS
        .iter()
        .map(|&algo| listed.iter().filter(|run| run.algo == algo).count())
        .max()
        .unwrap_or(0);
    let marks = Points {
        dfs: marks_in_report(&report, "DFS").unwrap_or(DEFAULT_MARKS.dfs),
        astar: marks_in_report(&report, "A*").unwrap_or(DEFAULT_MARKS.astar),
    };
    let is_complete = !report.is_empty() && listed.len() >= runs_in_report;
    Ok(Record {
        student: Some(student),
        puzzles,
        marks,
        is_complete,
        runs: listed,
    })
}

/// A cell without the quote that kept a spreadsheet from running it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}

/// The last number of a sentence such as `DFS passed 1 of 2 puzzles, for 20 of 40.`
fn marks_in_report(report: &str, search: &str) -> Option<f64> {
    let line = report.lines().find(|line| line.starts_with("Marks: "))?;
    let (_, sentence) = line.split_once(&format!("{search} passed"))?;
    let sentence = sentence.split(". ").next()?.trim_end_matches('.');
    sentence.rsplit(' ').next()?.parse().ok()
}
