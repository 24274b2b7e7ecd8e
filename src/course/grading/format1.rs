//! Reading a `--keep` folder of format 1, which stored neither its plan nor a record for each student.
//!
//! The puzzles and the marks can be recovered from its files. The other settings are taken as given.

use super::place::Home;
use super::plan::Plan;
use super::puzzles::{Puzzle, plain_text};
use super::record::{Filed, Record, Run, UNNAMED};
use super::request::Request;
use super::searches::{Search, Searches};
use super::stored_files::{REPORT, RESULT, RUNS_TABLE, read_json};
use crate::course::interface::ALGOS;
use crate::course::sheet::unguarded;
use crate::course::verdict::RunResult;
use crate::solver::Algo;
use crate::system::files;
use anyhow::Result;
use serde::Deserialize;
use std::fs::{self};
use std::path::Path;

#[derive(Deserialize)]
struct Saved {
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

/// There is no plan if nobody was graded to the end, since the searches and the puzzles seen may not be all.
pub fn read(folder: &Path, request: &Request) -> Result<(Option<Plan>, Vec<Filed>)> {
    let table: Vec<TableRow> = csv::Reader::from_path(folder.join(RUNS_TABLE))?
        .deserialize()
        .collect::<Result<_, _>>()?;
    let mut records = Vec::new();
    for student_folder in files::entries(folder, Path::is_dir)? {
        let mut record = read_record(&student_folder, &table)?;
        if record.key() == UNNAMED && request.submissions.is_none() {
            record.student = None;
        }
        if !record.runs.is_empty() {
            records.push((name_of(&student_folder), record));
        }
    }
    let complete = records.iter().filter(|(_, record)| record.is_complete);
    let Some((name, fullest)) = complete.max_by_key(|(_, record)| record.runs.len()) else {
        return Ok((None, records));
    };
    let mut plan = Plan::with_defaults(request)?;
    plan.take_settings_from(request, &Home::new(Some(folder)))?;
    plan.searches = Searches::in_typed_order(fullest.searches.clone());
    for run in fullest
        .runs
        .iter()
        .filter(|run| run.algo == fullest.searches[0].algo)
    {
        let file = fs::read(folder.join(name).join(&run.name).join("input.txt"))?;
        let puzzle = Puzzle::unread(run.puzzle.clone(), run.stem().into(), plain_text(&file));
        plan.puzzles.push(puzzle);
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
        let Ok(Saved { mark }) = read_json(&run_folder.join(RESULT)) else {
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
            fingerprint: None,
            result: mark,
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
            |run: &Run| run.algo == row.algo && (run.result.seconds - row.seconds).abs() < 1e-10;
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
    let mut searches = Vec::new();
    for (algo, label) in [(Algo::Dfs, "DFS"), (Algo::Astar, "A*")] {
        if listed.iter().any(|run| run.algo == algo) {
            let marks =
                marks_in_report(&report, label).unwrap_or(Search::with_usual_marks(algo).marks);
            searches.push(Search { algo, marks });
        }
    }
    let is_complete = !report.is_empty() && listed.len() >= runs_in_report;
    Ok(Record {
        student: Some(student),
        puzzles,
        searches,
        is_complete,
        runs: listed,
        ..Record::default()
    })
}

/// The last number of a sentence such as `DFS passed 1 of 2 puzzles, for 20 of 40.`
fn marks_in_report(report: &str, search: &str) -> Option<f64> {
    let line = report.lines().find(|line| line.starts_with("Marks: "))?;
    let (_, sentence) = line.split_once(&format!("{search} passed"))?;
    let sentence = sentence.split(". ").next()?.trim_end_matches('.');
    sentence.rsplit(' ').next()?.parse().ok()
}
