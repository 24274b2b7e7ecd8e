//! Reading a `--keep` folder of format 2. Its plan held the whole path of one class, and might name a goal's file.

use super::place::{Bytes, Home};
use super::plan::Plan;
use super::puzzles::{Puzzle, plain_text};
use super::record::{Filed, Record, Run};
use super::request::Request;
use super::searches::{Search, Searches};
use super::stored_files::{PLAN, RECORD, read_json};
use crate::course::verdict::RunResult;
use crate::family::ReadOptions;
use crate::reader::Reader;
use crate::solver::Algo;
use crate::system::files::{self, whole_path};
use crate::system::program::CommandLine;
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const VERSION: u32 = 2;

#[derive(Deserialize)]
struct OldPlan {
    command: CommandLine,
    algos: Vec<Algo>,
    marks: OldMarks,
    time_limit: Duration,
    student_memory: Option<usize>,
    student_user: Option<String>,
    puzzle_flags: ReadOptions,
    puzzles: Vec<OldPuzzle>,
    class: Option<OldClass>,
}

#[derive(Clone, Copy, Deserialize)]
struct OldMarks {
    dfs: f64,
    astar: f64,
}

#[derive(Deserialize)]
struct OldPuzzle {
    name: String,
    stem: String,
    file: Bytes,
}

#[derive(Deserialize)]
struct OldClass {
    folder: Bytes,
    is_one_submission: bool,
}

#[derive(Deserialize)]
struct OldRecord {
    student: Option<String>,
    puzzles: usize,
    marks: OldMarks,
    is_complete: bool,
    runs: Vec<OldRun>,
}

#[derive(Deserialize)]
struct OldRun {
    name: String,
    puzzle: String,
    algo: Algo,
    shortest: Option<usize>,
    /// A number, if the run was taken over from format 1.
    fingerprint: serde_json::Value,
    mark: RunResult,
}

pub fn read(folder: &Path, request: &Request) -> Result<(Plan, Vec<Filed>)> {
    let old: OldPlan = read_json(&folder.join(PLAN))?;
    let home = Home::new(Some(folder));
    let class_folder = old
        .class
        .as_ref()
        .and_then(|class| class.certain_folder(folder));
    let is_one_submission = old
        .class
        .as_ref()
        .is_some_and(|class| class.is_one_submission);

    let mut records = Vec::new();
    for student_folder in files::entries(folder, |path| path.join(RECORD).is_file())? {
        let mut record = read_json::<OldRecord>(&student_folder.join(RECORD))?.upgraded(&old.algos);
        if let (Some(class), Some(student)) = (&class_folder, &record.student) {
            record.place = Some(home.place(&if is_one_submission {
                class.clone()
            } else {
                class.join(student)
            }));
        }
        let name = student_folder.file_name().unwrap_or_default();
        records.push((name.to_string_lossy().into_owned(), record));
    }

    // The goal's file was named from the folder that the grader was in, and is looked for from the present one.
    let reading = Reader::new(old.puzzle_flags, request.reader.inputs.clone())?.options;
    let puzzle =
        |old: OldPuzzle| Puzzle::unread(old.name, old.stem, plain_text(old.file.as_slice()));
    let mut plan = Plan {
        searches: Searches::in_typed_order(old.marks.searches(&old.algos)),
        time_limit: old.time_limit,
        student_memory: old.student_memory,
        student_user: old.student_user,
        // Format 2 knew no confinement, so what is asked for now is no change of plan.
        is_unconfined: request.is_unconfined,
        reading,
        puzzles: old.puzzles.into_iter().map(puzzle).collect(),
        ..Plan::of_command(old.command)
    };
    plan.take_allowed_paths(&request.allowed, &home)?;
    if let Some(class) = class_folder
        && !is_one_submission
    {
        plan.classes.push(home.place(&class));
    }
    ensure!(
        old.class.is_none()
            || !records.is_empty()
            || !plan.classes.is_empty()
            || request.submissions.is_some(),
        "it is not known where the class is; add --submissions"
    );
    Ok((plan, records))
}

impl OldClass {
    /// `None` if the class is gone, or if the store seems to lie in a copy of the course's folder: then it has a
    /// class of its own at the same path from one of the folders above it.
    fn certain_folder(&self, store: &Path) -> Option<PathBuf> {
        let folder = self.folder.to_path();
        let parts: Vec<_> = folder.components().collect();
        for above in whole_path(store).ancestors().skip(1) {
            if folder.starts_with(above) {
                break;
            }
            let has_copy = (1..parts.len())
                .any(|first| above.join(PathBuf::from_iter(&parts[first..])).is_dir());
            if has_copy {
                return None;
            }
        }
        folder.is_dir().then_some(folder)
    }
}

impl OldMarks {
    fn searches(self, algos: &[Algo]) -> Vec<Search> {
        let search = |&algo: &Algo| Search {
            algo,
            marks: if algo == Algo::Dfs {
                self.dfs
            } else {
                self.astar
            },
        };
        algos.iter().map(search).collect()
    }
}

impl OldRecord {
    fn upgraded(self, algos: &[Algo]) -> Record {
        let run = |old: OldRun| Run {
            name: old.name,
            puzzle: old.puzzle,
            algo: old.algo,
            shortest: old.shortest,
            fingerprint: old.fingerprint.as_str().map(String::from),
            result: old.mark,
        };
        Record {
            student: self.student,
            puzzles: self.puzzles,
            searches: self.marks.searches(algos),
            is_complete: self.is_complete,
            runs: self.runs.into_iter().map(run).collect(),
            ..Record::default()
        }
    }
}
