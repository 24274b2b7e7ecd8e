//! Why a student's result needs a look from the grader.

use super::record::Record;
use crate::course::verdict::Verdict;

pub enum Concern {
    NothingToRun,
    AlwaysCrashes,
    /// The confinement refused the program something, in a run that failed.
    WasRefused,
    /// A run failed, and a file that was not run may be a later version.
    UnusedCopy,
    MarkFell {
        from: f64,
        to: f64,
    },
}

impl Concern {
    /// `earlier_marks` are those that the student's runs had earned before this grading.
    pub fn all_of(record: &Record, earlier_marks: Option<f64>) -> Vec<Concern> {
        let results = || record.runs.iter().map(|run| &run.result);
        let mut concerns = Vec::new();
        if results().all(|result| result.never_started) {
            concerns.push(Concern::NothingToRun);
        } else if results().all(|result| result.verdict == Verdict::Crash) {
            concerns.push(Concern::AlwaysCrashes);
        }
        if results().any(|result| result.refusal.is_some() && !result.has_passed()) {
            concerns.push(Concern::WasRefused);
        }
        if record.has_unused_copy && results().any(|result| !result.has_passed()) {
            concerns.push(Concern::UnusedCopy);
        }
        let to = record.earned_in_all();
        if let Some(from) = earlier_marks
            && to < from
        {
            concerns.push(Concern::MarkFell { from, to });
        }
        concerns
    }

    pub fn in_words(&self) -> String {
        match self {
            Concern::NothingToRun => "nothing to run".into(),
            Concern::AlwaysCrashes => "a crash on every run".into(),
            Concern::WasRefused => "a refusal by the confinement".into(),
            Concern::UnusedCopy => "a file that may be a later version".into(),
            Concern::MarkFell { from, to } => format!("the mark fell from {from} to {to}"),
        }
    }
}
