//! Telling a mistake of the grader's from those of the students. Each check ends the grading, and changes no mark.

use super::changes::Changes;
use super::exam::{Exam, Question};
use super::plan::Plan;
use super::record::Run;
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
use std::path::Path;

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
    let questions = easiest_group(exam);
    let evidence = examiner.runner.run(Assignment {
        program,
        puzzle: &questions[0].exercise.file,
        algo: questions[0].algo,
        time_limit: exam.plan.time_limit,
        old_output: None,
    });
    let no_verdict = "no verdict for a trial of the command";
    let evidence = evidence.context(no_verdict)?;
    for question in &questions {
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

/// If there is one, it is of a puzzle that takes some moves: any other can be answered without a search.
fn easiest_group(exam: &Exam) -> Vec<Question<'_>> {
    let moves = |group: &Vec<Question>| match group[0].exercise.truth.shortest() {
        Some(moves @ 1..) => moves,
        Some(0) | None => usize::MAX,
    };
    let groups = exam.groups().into_iter();
    groups.min_by_key(moves).expect("an exam has a puzzle")
}

/// For a grading in which no program has started. `run` is the first of those failures.
pub fn check_failure_to_start(
    run: &Run,
    plan: &Plan,
    roster: &Roster,
    changes: &Changes,
) -> Result<()> {
    let mut advice = String::new();
    // One student alone may well have left the file out.
    let is_whole_class = roster.is_everybody && roster.students.len() > 1;
    let mut is_commands_fault = is_whole_class || changes.has("--command");
    if !roster.has_submissions() {
        is_commands_fault = true;
    } else if let Some(file) =
        named_files(&plan.command).find_map(|file| fs::canonicalize(file).ok())
    {
        // The grader has a file of that name, and may have meant it.
        is_commands_fault |= plan.command.is_local();
        advice = format!(
            "; it runs in a copy of each submission, so for your own file write {}",
            file.display()
        );
    }
    if is_commands_fault {
        let fault = run.result.fault.as_deref().unwrap_or_default();
        bail!("cannot run the command for anybody, so nobody is marked: {fault}{advice}");
    }
    Ok(())
}

/// Whether any run has passed, among the runs that a grading replaces and among its own.
#[derive(Default)]
pub struct Passes {
    pub before: bool,
    pub now: bool,
}

pub fn check_somebody_passes(passes: &Passes, changes: &Changes) -> Result<()> {
    if !changes.is_empty() && passes.before && !passes.now {
        bail!(
            "with the change in {}, nobody passes any run, though somebody did; if that is meant, grade into a new --keep folder",
            changes.names()
        );
    }
    Ok(())
}
