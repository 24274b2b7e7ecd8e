//! Running somebody's solver, or a whole class's, and marking the results.
//!
//! A grading has three parts that know little of each other: the [`Plan`], the [`Runner`] and the [`Store`].
//!
//! | Word | Meaning |
//! |---|---|
//! | plan | All that the marks depend on: the puzzles' text, the command, the limits and the marks for each search |
//! | question | One puzzle under one search |
//! | run | A student's program on one question, and its verdict |
//! | record | One student's runs, all of one plan and one version of the submission |
//! | store | The `--keep` folder: the plan, the records and the evidence. Tables and reports are views of it |
//! | tool | A file of the grader's that the command runs, such as the interpreter |
//! | origin | A file or a folder that puzzles came from |
//! | roster | The students who are graded this time |
//! | place | A path that is stored relative to the store, so that the course's folder can be moved or copied |

mod adjustments;
mod changes;
mod concerns;
mod evidence_files;
mod exam;
mod finished;
mod format1;
mod format2;
mod format3;
pub mod gradescope;
mod jobs;
mod layout;
mod ledger;
mod markdown;
mod marking;
pub mod markus;
mod old_readings;
mod place;
mod plan;
mod puzzles;
mod record;
mod report;
mod request;
mod roster;
mod safeguards;
mod searches;
mod store;
mod stored_files;
mod tables;
mod tools;

pub use concerns::Concern;
pub use finished::{Finished, finished};
pub use ledger::Observer;
pub use plan::Plan;
pub use record::{OptionalColumns, Record, Run};
pub use request::{FolderKind, Request};

use super::examiner::Examiner;
use super::interface::check_startable;
use super::runner::{Conditions, Runner};
use crate::search::parallel;
use crate::system::files::{display_name, lies_in};
use crate::system::inputs::OutputIsInput;
use crate::system::program::{Access, can_confine};
use crate::system::{host, interrupt};
use anyhow::{Result, bail, ensure};
use changes::Changes;
use exam::Exam;
use jobs::Work;
use ledger::Ledger;
use place::Home;
use roster::Roster;
use std::path::PathBuf;
use std::sync::Mutex;
use store::Store;

/// Everything that can be refused is refused before any student's program runs, and before the store is changed.
pub fn grade(request: &Request, observer: &mut dyn Observer) -> Result<()> {
    let home = Home::new(request.keep.as_deref());
    let store = match &request.keep {
        Some(folder) => Some(Store::open(folder, request)?),
        None => None,
    };
    let stored_plan = store.as_ref().and_then(Store::plan);
    let mut plan = Plan::resolve(request, stored_plan, &home)?;
    let roster = Roster::find(request, &mut plan, store.as_ref(), &home)?;
    check_startable(&plan.command)?;
    if roster.has_submissions() {
        plan.take_tools(request)?;
    }
    let changes = stored_plan.map_or(Changes::default(), |stored| Changes::between(stored, &plan));
    check_changes_are_for_everybody(&changes, &roster)?;
    check_separate_places(request, &plan, &roster, &home)?;
    safeguards::check_names_no_submission(&plan.command, &roster)?;
    let runner = Runner::new(
        plan.command.clone(),
        &conditions(request, &plan, &roster, &home),
    )?;
    let exam = Exam::solve(plan, request.budget, request.sink)?;

    let _guard = interrupt::Guard::new();
    let examiner = Examiner {
        runner: &runner,
        limits: request.budget.for_judging(),
        solvers: (store.is_some() || request.explains_failures).then(host::solvers),
    };
    let store = store.map(Mutex::new);
    let work = Work {
        exam: &exam,
        roster: &roster,
        store: store.as_ref(),
        retry: &request.retry,
    };
    if roster.has_submissions()
        && let Some(student) = work.first_to_run()?
    {
        check_leave_to_run(student.key(), request, &exam.plan)?;
        exam.plan.check_allowed_paths_exist(&home)?;
        safeguards::check_needs_a_submission(&exam, &examiner)?;
    }
    if let Some(store) = &store {
        parallel::lock(store).begin(&exam.plan, !changes.is_empty(), roster.names())?;
    }
    if !changes.is_empty() {
        request.sink.note(&format!(
            "the stored grading differs in {}, so everybody is marked anew{}",
            changes.names(),
            changes.old_and_new()
        ));
    }
    let mut ledger = Ledger::new(
        &exam.plan,
        &roster,
        &changes,
        work.store,
        observer,
        request.sink,
    );
    let marked = marking::mark(work, &examiner, &mut ledger, request.sink);
    ledger.close(marked)
}

fn check_changes_are_for_everybody(changes: &Changes, roster: &Roster) -> Result<()> {
    if changes.is_empty() {
        return Ok(());
    }
    let names = changes.names();
    let old_and_new = changes.old_and_new();
    if let [first, ..] = &roster.missing[..] {
        bail!(
            "the stored grading differs in {names}, so everybody must be marked anew, but the submission of {first} is gone; put it back, or delete that student's folder in --keep{old_and_new}"
        );
    }
    ensure!(
        roster.is_everybody,
        "the stored grading differs in {names}; leave that out to regrade as the others were graded, or leave out --student and --submissions to change it for everybody{old_and_new}"
    );
    Ok(())
}

/// A submission is run without confinement only if the grader has said so this very time, or has named a user for it.
fn check_leave_to_run(student: &str, request: &Request, plan: &Plan) -> Result<()> {
    if plan.is_unconfined {
        ensure!(
            request.is_unconfined,
            "the class was graded with --unconfined, and the program of {student} has to be run; add --unconfined to let it do whatever you can, or grade into a new --keep folder to confine everybody"
        );
    } else if !can_confine() {
        let Some(user) = &plan.student_user else {
            bail!(
                "this system cannot confine programs, so a submission could do whatever you can; add --student-user NAME to run them as another user, or --unconfined to run them as you. Linux 6.2 and later can confine them"
            );
        };
        request.sink.note(&format!(
            "this system cannot confine programs, so a submission can do whatever {user} can, and can reach the other runs"
        ));
    }
    Ok(())
}

/// Nothing that a grading writes may lie in what it reads.
fn check_separate_places(
    request: &Request,
    plan: &Plan,
    roster: &Roster,
    home: &Home,
) -> Result<()> {
    for word in plan.command.words() {
        request.reader.inputs.check(word.as_ref())?;
    }
    if let Some(output) = &request.output
        && output.exists()
        && roster.folders().any(|folder| lies_in(output, folder))
    {
        return Err(OutputIsInput(display_name(output)).into());
    }
    let Some(keep) = &request.keep else {
        return Ok(());
    };
    let mut folders = plan
        .classes
        .iter()
        .map(|class| home.path(class))
        .chain(roster.folders().map(PathBuf::from));
    let name = display_name(keep);
    ensure!(
        !folders.any(|folder| lies_in(keep, &folder)),
        "{name}: --keep may not lie among the submissions"
    );
    if let Some(output) = &request.output
        && lies_in(output, keep)
    {
        return Err(anyhow::Error::new(OutputIsInput(display_name(output)))
            .context(format!("{name}: the output may not lie in --keep")));
    }
    Ok(())
}

fn conditions(request: &Request, plan: &Plan, roster: &Roster, home: &Home) -> Conditions {
    let is_confined = roster.has_submissions() && !plan.is_unconfined && can_confine();
    // The user's own solver runs in its own folder, where two runs at a time could meet in its files.
    let usual_jobs = if roster.has_submissions() {
        parallel::cores()
    } else {
        1
    };
    Conditions {
        max_bytes: plan.student_memory,
        user: plan.student_user.clone(),
        access: is_confined.then(|| access(request, plan, roster, home)),
        jobs: request.jobs.unwrap_or(usual_jobs),
    }
}

/// What is the grader's stays closed, even where it lies among the system's software or in an allowed folder.
fn access(request: &Request, plan: &Plan, roster: &Roster, home: &Home) -> Access {
    let mut closed: Vec<PathBuf> = plan
        .exam_places
        .iter()
        .chain(&plan.classes)
        .map(|place| home.path(place))
        .collect();
    closed.extend(roster.folders().map(PathBuf::from));
    closed.extend(request.keep.clone());
    closed.extend(request.output.clone());
    closed.push(std::env::temp_dir());
    Access {
        allowed: plan.allowed.iter().map(|place| home.path(place)).collect(),
        closed,
    }
}
