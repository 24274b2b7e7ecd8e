//! Running the programs on other threads, while this one judges the runs that have ended and makes the records.
//!
//! A *job* is one start of a student's program. It has a *part* for each search that its output answers, and each part
//! becomes a *run*, which is a verdict. Jobs come back in order, so a student's *record* is made at their last one.

use super::exam::Exam;
use super::jobs::{Job, Part, Work};
use super::ledger::{Entry, Ledger};
use super::record::{Record, Run};
use super::roster::Student;
use crate::course::evidence::Evidence;
use crate::course::examiner::Examiner;
use crate::course::runner::Runner;
use crate::search::Progress;
use crate::search::parallel::{self, Receiver, Task, lock};
use crate::system::console::Sink;
use crate::system::interrupt;
use anyhow::{Context, Result};

/// A finished run that waits for its turn counts as this much memory, and a part of its output's size.
/// That bounds the scratch folders that can pile up behind a slow run.
const WAITING_RUN_BYTES: usize = 1024;
const OUTPUT_BYTES_PER_BYTE: u64 = 64;

/// There is no evidence if nothing had to be run.
struct Finished<'a> {
    job: Job<'a>,
    evidence: Option<Evidence>,
}

struct Marking<'a, 'b> {
    work: Work<'a>,
    examiner: &'a Examiner<'a>,
    ledger: &'a mut Ledger<'b>,
    /// Those so far of the student who is being graded.
    runs: Vec<Run>,
    progress: Progress,
    sink: Sink,
}

pub fn mark<'a>(
    work: Work<'a>,
    examiner: &'a Examiner,
    ledger: &'a mut Ledger,
    sink: Sink,
) -> Result<()> {
    let runner = examiner.runner;
    let mut jobs = work.jobs();
    let mut next_task = || -> Option<Task<Result<Finished>>> {
        let job = jobs.next()?;
        Some(Box::new(move || {
            let finished = job.and_then(|job| run(job, runner, work.exam));
            let bytes = finished.as_ref().map_or(0, Finished::bytes);
            (finished, bytes)
        }))
    };
    let mut marking = Marking {
        work,
        examiner,
        ledger,
        runs: Vec::new(),
        sink,
        progress: Progress::of_total(0, work.runs_in_all(), "runs marked"),
    };
    parallel::in_order(runner.jobs, &mut next_task, &mut marking)
}

fn run<'a>(job: Job<'a>, runner: &Runner, exam: &Exam) -> Result<Finished<'a>> {
    let evidence = job.run(runner, exam.plan.time_limit)?;
    Ok(Finished { job, evidence })
}

impl Finished<'_> {
    fn bytes(&self) -> usize {
        let output_bytes = self.evidence.as_ref().map_or(0, Evidence::output_bytes);
        WAITING_RUN_BYTES + (output_bytes / OUTPUT_BYTES_PER_BYTE) as usize
    }
}

impl Marking<'_, '_> {
    /// Judges a part that has no known result, and saves it with its evidence.
    fn judge(&self, job: &Job, part: &Part, evidence: &Evidence) -> Result<Run> {
        let question = &part.question;
        let program = job.student.program();
        let result = self
            .examiner
            .judge(evidence, program, question.exercise, question.algo)
            .with_context(|| job.no_verdict(question))?;
        let run = part.to_run(result);
        if let Some(store) = self.work.store {
            lock(store).save_run(job.student.key(), &run, &question.exercise.file, evidence)?;
        }
        Ok(run)
    }

    fn runs_of(&self, finished: &Finished) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for part in &finished.job.parts {
            let run = match (&part.known, &finished.evidence) {
                (Some(result), _) => part.to_run(result.clone()),
                (None, Some(evidence)) => self.judge(&finished.job, part, evidence)?,
                (None, None) => unreachable!("the program ran for every result that is not known"),
            };
            runs.push(run);
        }
        Ok(runs)
    }

    fn take_record(&mut self, student: &Student) -> Record {
        let plan = &self.work.exam.plan;
        let submission = student.submission.as_ref();
        let mut remarks = submission.map_or(Vec::new(), |submission| submission.remarks());
        if let Some(identity) = &student.identity {
            remarks.extend_from_slice(&identity.findings);
        }
        Record {
            student: student.name.clone(),
            place: Some(student.place.clone()),
            version: submission.map(|submission| submission.version()),
            identity: student.identity.clone(),
            remarks,
            has_unused_copy: submission
                .is_some_and(|submission| !submission.unused_copies().is_empty()),
            puzzles: plan.puzzles.len(),
            searches: plan.searches.searches.clone(),
            is_complete: true,
            runs: std::mem::take(&mut self.runs),
            ..Record::default()
        }
    }
}

impl Receiver<Result<Finished<'_>>> for Marking<'_, '_> {
    fn receive(&mut self, finished: Result<Finished>) -> Result<()> {
        let finished = finished?;
        let student = finished.job.student;
        for run in self.runs_of(&finished)? {
            self.progress.done += 1;
            self.runs.push(run.clone());
            self.ledger.add(Entry::Run(student.name.clone(), run))?;
        }
        if finished.job.is_students_last {
            let record = self.take_record(student);
            self.ledger.add(Entry::Record(record))?;
        }
        self.while_waiting()
    }

    fn while_waiting(&mut self) -> Result<()> {
        self.sink.show_progress(self.progress);
        self.ledger.keep_up()
    }

    fn call_off(&mut self) {
        interrupt::call_off();
    }
}
