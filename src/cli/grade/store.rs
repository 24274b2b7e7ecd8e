//! The folder of `--keep`: the class's tables, and for each submission a report and the evidence of each run.

use super::exam::{Exam, Question};
use super::results::{MarksRow, RunRow};
use super::{Args, report};
use crate::cli::Exit;
use crate::cli::files::{self, display_name};
use crate::cli::output::{Output, write_file};
use crate::referee::grade::{GradingRun, Mark};
use crate::referee::submission::{self, Submission};
use crate::report::{RowFormat, RowWriter};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Of a larger output file only the head is kept.
const KEPT_OUTPUT_BYTES: u64 = 16 << 20;
/// The folder of a program that is graded where it is.
const UNNAMED: &str = "submission";
const RESULT: &str = "result.json";

/// It is written last, so a run that has one is finished.
#[derive(serde::Serialize, serde::Deserialize)]
struct Saved {
    /// Of everything that the mark depends on.
    fingerprint: u64,
    mark: Mark,
}

pub struct Keep<'a> {
    folder: &'a Path,
    args: &'a Args,
    exam: &'a Exam,
}

impl<'a> Keep<'a> {
    pub fn open(folder: &'a Path, args: &'a Args, exam: &'a Exam, out: &Output) -> Result<Self> {
        let name = display_name(folder);
        let is_empty = folder
            .read_dir()
            .map_or(true, |mut entries| entries.next().is_none());
        let is_grading = folder.join("runs.csv").is_file();
        ensure!(
            is_empty || is_grading,
            "{name}: it holds other files; choose a new folder for --keep"
        );
        ensure!(
            is_empty || args.resume,
            "{name}: it holds an earlier grading; add --resume, or choose a new folder"
        );
        let is_among_submissions = args
            .submissions
            .as_ref()
            .is_some_and(|class| files::lies_in(folder, class));
        ensure!(
            !is_among_submissions && !out.lies_in(folder),
            "{name}: --keep may not lie among the submissions, nor the output in it"
        );
        fs::create_dir_all(folder).with_context(|| format!("{name}: cannot make the folder"))?;
        let keep = Keep { folder, args, exam };
        // This marks the folder as a grading, however soon it is cut short.
        if is_empty {
            keep.write_tables()
        } else {
            Ok(())
        }
        .map(|()| keep)
    }

    fn folder_of(&self, submission: &Submission) -> PathBuf {
        self.folder
            .join(submission.name.as_deref().unwrap_or(UNNAMED))
    }

    /// The saved mark, if nothing that it depends on has changed. Otherwise a new one, which is saved.
    pub fn reuse_or(
        &self,
        submission: &Submission,
        of_submission: u64,
        question: &Question,
        examine: Box<dyn FnOnce() -> Result<(Mark, GradingRun)> + '_>,
    ) -> Result<Mark> {
        let folder = self.folder_of(submission).join(&question.name);
        let exercise = &self.exam.exercises[question.exercise];
        let mut hasher = DefaultHasher::new();
        (
            of_submission,
            &exercise.file,
            exercise.problem.goal_name(),
            exercise.truth.shortest(),
        )
            .hash(&mut hasher);
        let fingerprint = hasher.finish();
        if let Some(saved) = load(&folder).filter(|saved| saved.fingerprint == fingerprint) {
            return Ok(saved.mark);
        }
        // A result that no longer holds must not outlive an interruption.
        let _ = fs::remove_file(folder.join(RESULT));
        let (mark, run) = examine()?;
        save_evidence(&folder, &exercise.file, &run)
            .with_context(|| format!("{}: cannot write it", display_name(&folder)))?;
        let saved = Saved { fingerprint, mark };
        write_file(&folder.join(RESULT), &serde_json::to_vec(&saved)?).map(|()| saved.mark)
    }

    /// The finished runs in a submission's folder, whichever command made them.
    fn script(&self, folder: &Path) -> Vec<(&'a Question, Mark)> {
        self.exam
            .all_questions
            .iter()
            .filter_map(|question| Some((question, load(&folder.join(&question.name))?.mark)))
            .collect()
    }

    pub fn write_report(&self, submission: &Submission) -> Result<()> {
        let folder = self.folder_of(submission);
        let report = report::for_student(
            submission.name.as_deref(),
            self.args,
            self.exam,
            &self.script(&folder),
        );
        write_file(&folder.join("report.md"), report.as_bytes())
    }

    /// They cover everybody in the folder, so that regrading one student loses nobody. A submission gets
    /// its marks once its runs are all finished.
    pub fn write_tables(&self) -> Result<()> {
        let open = |name| {
            (
                RowWriter::new(RowFormat::Csv),
                Output::to(Some(&self.folder.join(name))),
            )
        };
        let [(mut runs, mut runs_file), (mut marks, mut marks_file)] =
            ["runs.csv", "marks.csv"].map(open);
        for folder in files::entries(self.folder, Path::is_dir)? {
            let name = Submission::of(&folder).name;
            let script = self.script(&folder);
            for (question, mark) in &script {
                runs.write(
                    &RunRow::new(name.as_deref(), self.exam, question, mark),
                    &mut runs_file,
                )?;
            }
            if self.exam.questions.iter().all(|asked| {
                script
                    .iter()
                    .any(|(question, _)| question.name == asked.name)
            }) {
                marks.write(
                    &MarksRow::new(name.as_deref(), self.args, self.exam, &script),
                    &mut marks_file,
                )?;
            }
        }
        runs_file
            .finish(Exit::Yes)
            .and(marks_file.finish(Exit::Yes))
            .map(drop)
    }
}

fn load(folder: &Path) -> Option<Saved> {
    serde_json::from_slice(&fs::read(folder.join(RESULT)).ok()?).ok()
}

fn save_evidence(folder: &Path, input: &[u8], run: &GradingRun) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("input.txt"), input)?;
    fs::write(folder.join("stdout.txt"), &run.streams.stdout)?;
    fs::write(folder.join("stderr.txt"), &run.streams.stderr)?;
    let mut copy = File::create(folder.join("output.txt"))?;
    run.open_output()
        .map_or(Ok(0), |output| {
            io::copy(&mut output.take(KEPT_OUTPUT_BYTES), &mut copy)
        })
        .map(drop)
}

/// Of the settings that bear on a mark, the submission's files, and any other file that the command names.
pub fn fingerprint(args: &Args, submission: &Submission) -> u64 {
    let mut hasher = DefaultHasher::new();
    (
        args.command.quoted(),
        args.puzzle.quoted(),
        args.time_limit(),
        args.student_memory,
    )
        .hash(&mut hasher);
    let folder = submission.folder.as_deref().unwrap_or("".as_ref());
    let own = submission
        .folder
        .iter()
        .flat_map(|folder| submission::files_below(folder).unwrap_or_default());
    let mut buffer = vec![0; 1 << 16];
    for path in own.chain(args.command.words().iter().map(PathBuf::from)) {
        path.hash(&mut hasher);
        let file = Some(folder.join(path))
            .filter(|path| path.is_file())
            .and_then(|path| File::open(path).ok());
        let Some(mut file) = file else { continue };
        file.metadata()
            .map(|metadata| format!("{:?}", metadata.permissions()))
            .ok()
            .hash(&mut hasher);
        while let Ok(length @ 1..) = file.read(&mut buffer) {
            hasher.write(&buffer[..length]);
        }
    }
    hasher.finish()
}
