//! Telling a mistake of the grader's from those of the students. Each check ends the grading, and changes no mark.

use super::changes::Changes;
use super::exam::{Exam, Question};
use super::plan::Plan;
use super::record::{Record, Run};
use super::roster::Roster;
use crate::course::examiner::Examiner;
use crate::course::interface::named_files;
use crate::course::runner::{Assignment, Program};
use crate::course::submission::Submission;
use crate::course::verdict::Verdict;
use crate::system::files::{display_name, lies_in};
use crate::system::private::temporary_folder;
use crate::system::program::CommandLine;
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const NAME_IT_BY_ITSELF: &str =
    "it runs in a copy of each submission, so name the student's file without a path";

/// Refuses a command that would run one student's file for everybody.
pub fn check_names_no_submission(command: &CommandLine, roster: &Roster) -> Result<()> {
    for path in command.words().map(Path::new) {
        ensure!(
            path.is_relative() || !roster.folders().any(|folder| lies_in(path, folder)),
            "--command names {}, which is one student's own; {NAME_IT_BY_ITSELF}",
            display_name(path)
        );
    }
    Ok(())
}

/// Runs the command where nothing has been handed in. If it solves a puzzle there, it would give everybody the marks.
pub fn check_needs_a_submission(exam: &Exam, examiner: &Examiner) -> Result<()> {
    let folder =
        temporary_folder("hrd-empty-").context("cannot make a folder; see that TMPDIR has room")?;
    let nothing = Submission::read(folder.path(), &exam.plan.command)?;
    let program = Program::Submitted(&nothing);
    for questions in exam.groups_of_easiest_puzzle() {
        check_not_solved(&questions, program, exam, examiner)?;
    }
    Ok(())
}

fn check_not_solved(
    questions: &[Question],
    program: Program,
    exam: &Exam,
    examiner: &Examiner,
) -> Result<()> {
    let evidence = examiner.runner.run(Assignment {
        program,
        puzzle: &questions[0].exercise.file,
        algo: questions[0].algo,
        time_limit: exam.plan.time_limit,
        old_output: None,
    });
    let no_verdict = "no verdict for a trial of the command";
    let evidence = evidence.context(no_verdict)?;
    for question in questions {
        let result = examiner.judge(&evidence, program, question.exercise, question.algo);
        ensure!(
            !matches!(
                result.context(no_verdict)?.verdict,
                Verdict::Pass | Verdict::NotOptimal
            ),
            "--command solves {} in an empty submission, so it does not grade the students' work; {NAME_IT_BY_ITSELF}",
            question.puzzle.name
        );
    }
    Ok(())
}

/// For a grading in which no program has started. `run` is the first of those failures.
pub fn check_failure_to_start(
    run: &Run,
    plan: &Plan,
    roster: &Roster,
    changes: &Changes,
) -> Result<()> {
    let fault = run.result.fault.as_deref().unwrap_or_default();
    let refusal = format!("cannot run the command for anybody, so nobody is marked: {fault}");
    ensure!(roster.has_submissions(), refusal);
    // One student alone may well have left the file out.
    let is_whole_class = roster.is_everybody && roster.students.len() > 1;
    let is_commands_fault = is_whole_class || changes.has_new_command;
    match file_here(&plan.command) {
        None if is_commands_fault => bail!(refusal),
        Some(file)
            if is_commands_fault && roster.folders().any(|folder| lies_in(&file, folder)) =>
        {
            bail!("{refusal}; {NAME_IT_BY_ITSELF}")
        }
        Some(file) if is_commands_fault || plan.command.is_local() => bail!(
            "{refusal}; it runs in a copy of each submission, so for your own file write {}",
            file.display()
        ),
        _ => Ok(()),
    }
}

/// What one of the command's files would be in the grader's present folder.
fn file_here(command: &CommandLine) -> Option<PathBuf> {
    named_files(command).find_map(|file| fs::canonicalize(file).ok())
}

/// The best that anybody has done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Success {
    None,
    /// Only in searches that have no marks.
    Passes,
    Marks,
}

impl Success {
    pub fn of(record: &Record) -> Success {
        if record.earned_in_all() > 0.0 {
            Success::Marks
        } else if record.runs.iter().any(|run| run.result.has_passed()) {
            Success::Passes
        } else {
            Success::None
        }
    }
}

pub fn check_somebody_passes(before: Success, now: Success, changes: &Changes) -> Result<()> {
    ensure!(
        changes.is_empty() || now >= before,
        "with the change in {}, nobody passes a run that earns marks, though somebody did; if that is meant, grade into a new --keep folder",
        changes.names()
    );
    Ok(())
}
