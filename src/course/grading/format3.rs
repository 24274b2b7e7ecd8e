//! Reading a `--keep` folder of format 3.
//!
//! Its plan lacks the order of the marks, the tools and the exam's origins. Its hash of a submission also took in the
//! files' right to run and what tools had left behind, and its fingerprints were made of other facts.

use super::layout::student_name;
use super::old_readings::recover_plain_forms;
use super::place::{Home, Place};
use super::plan::{FORMAT_VERSION, Plan};
use super::puzzles::{Origin, Puzzle, plain_text};
use super::record::{Filed, Record, Run, fingerprint};
use super::request::Request;
use super::searches::{Searches, has_only_usual_searches};
use super::stored_files::{PLAN, RECORD, read_json};
use super::tools::tools_of;
use crate::course::submission::{Contents, Submission};
use crate::reader::Reader;
use crate::system::files::{self, folder_of, whole_path};
use crate::system::private::is_executable;
use anyhow::Result;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

pub const VERSION: u32 = 3;

pub fn read(folder: &Path) -> Result<(Plan, Vec<Filed>)> {
    let mut plan: Plan = read_json(&folder.join(PLAN))?;
    plan.version = FORMAT_VERSION;
    // The order was lost only where DFS was put before A*.
    let searches = &plan.searches.searches;
    if searches.len() == 1 || !has_only_usual_searches(searches) {
        plan.searches = Searches::in_typed_order(searches.clone());
    }
    find_origins(&mut plan, &Home::new(Some(folder)));
    let mut records = Vec::new();
    for student_folder in files::entries(folder, |path| path.join(RECORD).is_file())? {
        let name = student_folder.file_name().unwrap_or_default();
        let record = read_json(&student_folder.join(RECORD))?;
        records.push((name.to_string_lossy().into_owned(), record));
    }
    Ok((plan, records))
}

/// The places of earlier exams were kept with those of the present one. The puzzles' names tell them apart.
fn find_origins(plan: &mut Plan, home: &Home) {
    let mut by_name: BTreeMap<PathBuf, Origin> = BTreeMap::new();
    for place in &plan.exam_places {
        let path = home.path(place);
        let mut texts_by_name: BTreeMap<&Path, Vec<&str>> = BTreeMap::new();
        for puzzle in &plan.puzzles {
            let name = Path::new(&puzzle.name);
            let typed = if path.is_dir() { folder_of(name) } else { name };
            if typed.file_name() == path.file_name() {
                texts_by_name.entry(typed).or_default().push(&puzzle.text);
            }
        }
        // Of several places that end in the same name, it is the one that has the puzzles, or else the latest.
        for (typed, texts) in texts_by_name {
            if by_name
                .get(typed)
                .is_none_or(|earlier| earlier.differs(home))
            {
                by_name.insert(typed.into(), Origin::new(place.clone(), texts));
            }
        }
        if let Some(goal) = &plan.reading.goal {
            let origin = Origin::new(place.clone(), vec![&plain_text(goal.as_bytes())]);
            if path.is_file() && !origin.differs(home) {
                plan.goal_origin = Some(origin);
            }
        }
    }
    plan.exam_origins = by_name.into_values().collect();
}

/// Gives today's version and fingerprints to the records of any older format, wherever the submission is still the
/// one that was graded. Their runs then hold, and are not repeated. The tools are taken to be the present ones,
/// unless the fingerprints show that a file which the command names has changed.
pub fn carry_over(plan: &mut Plan, records: &mut [Filed], request: &Request, store: &Path) {
    let home = &Home::new(Some(store));
    let old_grading = OldGrading::of(plan);
    let is_goal_of = |run: &Run, version: &str, puzzle: &Puzzle, goal: &str| {
        run.fingerprint == Some(old_grading.fingerprint(version, puzzle, goal, run.shortest))
    };
    plan.puzzles = recover_plain_forms(plan, records, store, request.budget, &is_goal_of);
    let is_own_solver = records.iter().any(|(_, record)| record.student.is_none());
    if is_own_solver {
        return;
    }
    plan.tools = tools_of(&plan.command);
    let old_grading = OldGrading::of(plan);
    let mut outcomes = Vec::new();
    for (_, record) in records {
        let folders = likely_folders(record.key(), record.place.as_ref(), request, home);
        // A submission that cannot be read here is reported when it is graded.
        outcomes.extend(
            folders
                .iter()
                .find_map(|folder| old_grading.carry_over(record, folder).ok()),
        );
    }
    if outcomes.contains(&Outcome::OnlyFilesHold) && !outcomes.contains(&Outcome::RunsHold) {
        for tool in &mut plan.tools {
            if Path::new(&tool.word).is_absolute() {
                tool.forget_version();
            }
        }
    }
}

/// How an old record compares with the submission as it is now.
#[derive(PartialEq)]
enum Outcome {
    RunsHold,
    /// The submission is the same, so it is something else in the fingerprints that has changed.
    OnlyFilesHold,
    NothingHolds,
}

/// Where a submission was, and where it is if the class has moved to `--submissions`.
fn likely_folders(
    name: &str,
    place: Option<&Place>,
    request: &Request,
    home: &Home,
) -> Vec<PathBuf> {
    let mut folders = Vec::from_iter(place.map(|place| home.path(place)));
    if let Some(given) = &request.submissions {
        if student_name(given) == name {
            folders.push(given.clone());
        }
        folders.push(given.join(name));
        folders.push(folder_of(&whole_path(given)).join(name));
    }
    folders
}

/// What went into the fingerprints of formats 2 and 3, beside the submission.
struct OldGrading<'a> {
    plan: &'a Plan,
    /// Of the files that the command names by whole paths.
    hash_of_named_files: u128,
    /// Each puzzle with the name of its goal, by its stem.
    puzzles: BTreeMap<&'a str, (&'a Puzzle, String)>,
}

impl<'a> OldGrading<'a> {
    fn of(plan: &'a Plan) -> Self {
        let mut named_files: Vec<PathBuf> = plan.command.words().map(PathBuf::from).collect();
        named_files.retain(|path| path.is_absolute() && path.is_file());
        let mut puzzles = BTreeMap::new();
        for puzzle in &plan.puzzles {
            if let Some(Ok(problem)) = puzzle.plain.as_ref().map(Reader::plain) {
                puzzles.insert(puzzle.stem.as_str(), (puzzle, problem.goal_name()));
            }
        }
        OldGrading {
            plan,
            hash_of_named_files: old_hash(Path::new(""), &named_files).unwrap_or(0),
            puzzles,
        }
    }

    fn carry_over(&self, record: &mut Record, folder: &Path) -> Result<Outcome> {
        let old_version = format!("{:x}", old_hash(folder, &Contents::of(folder)?.entries)?);
        let version = Submission::read(folder, &self.plan.command)?.version();
        let mut outcome = Outcome::NothingHolds;
        if record.version.as_ref() == Some(&old_version) {
            outcome = Outcome::OnlyFilesHold;
            record.version = Some(version.clone());
        }
        for run in &mut record.runs {
            let Some((puzzle, goal)) = self.puzzles.get(run.stem()) else {
                continue;
            };
            let old = self.fingerprint(&old_version, puzzle, goal, run.shortest);
            if run.fingerprint == Some(old) {
                run.fingerprint = Some(fingerprint(self.plan, &version, puzzle));
                outcome = Outcome::RunsHold;
            }
        }
        Ok(outcome)
    }

    fn fingerprint(
        &self,
        version: &str,
        puzzle: &Puzzle,
        goal: &str,
        shortest: Option<usize>,
    ) -> String {
        let plan = self.plan;
        let words: Vec<&str> = plan.command.words().collect();
        let mut facts = vec![
            json!(format!("{version} {:x}", self.hash_of_named_files)),
            json!(words),
            json!([
                plan.time_limit.as_secs_f64(),
                plan.student_memory,
                plan.student_user
            ]),
            json!([puzzle.text.as_bytes(), plan.reading.words(), goal, shortest]),
        ];
        if plan.is_unconfined || !plan.allowed.is_empty() {
            facts.push(json!([plan.is_unconfined, plan.allowed]));
        }
        format!("{:032x}", xxh3_128(json!(facts).to_string().as_bytes()))
    }
}

/// A hash of some files' names, contents and right to run.
fn old_hash(folder: &Path, contents: &[PathBuf]) -> io::Result<u128> {
    let mut hasher = Xxh3Default::new();
    for inner in contents {
        hasher.update(inner.as_os_str().as_encoded_bytes());
        hasher.update(&[0]);
        let path = folder.join(inner);
        let metadata = fs::metadata(&path)?;
        if metadata.is_file() {
            hasher.update(&[is_executable(&metadata).into()]);
            hasher.update(&metadata.len().to_le_bytes());
            io::copy(&mut fs::File::open(path)?, &mut hasher)?;
        }
    }
    Ok(hasher.digest128())
}
