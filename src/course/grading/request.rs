//! What the grader asks for. With a stored grading, whatever is left out comes from its plan.

use crate::course::verdict::Verdict;
use crate::reader::Reader;
use crate::solver::Algo;
use crate::system::console::Sink;
use crate::system::host::Budget;
use crate::system::program::CommandLine;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default)]
pub struct Request {
    /// Files, folders of them, names and boards.
    pub puzzles: Vec<PathBuf>,
    pub reader: Reader,
    pub command: Option<CommandLine>,
    pub algos: Vec<Algo>,
    /// For each of the `algos` in turn.
    pub marks: Vec<f64>,
    pub time_limit: Option<Duration>,
    pub student_memory: Option<usize>,
    pub student_user: Option<String>,
    pub is_unconfined: bool,
    /// What confined programs may read beside the usual.
    pub allowed: Vec<PathBuf>,

    pub submissions: Option<PathBuf>,
    pub folder_kind: Option<FolderKind>,
    /// Only these are graded, unless there are none.
    pub students: Vec<String>,
    /// The results are for an autotester, which takes those of a single submission.
    pub wants_one_submission: bool,

    pub keep: Option<PathBuf>,
    pub resumes: bool,
    /// Stored runs with these verdicts are repeated.
    pub retry: Vec<Verdict>,

    pub jobs: Option<usize>,
    /// For our own searches.
    pub budget: Budget,
    /// Whether a failure's likely cause is wanted, even with no store to keep it in.
    pub explains_failures: bool,
    /// The file that the results go to.
    pub output: Option<PathBuf>,
    pub sink: Sink,
}

/// What the folder of `--submissions` is.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FolderKind {
    Class,
    Submission,
}
