//! What is asked of a run, and what is said of it afterwards.

use crate::family::Problem;
use crate::referee::review::Review;
use crate::solver::Truth;
use serde::{Deserialize, Serialize};
use strum_macros::IntoStaticStr;

pub struct Exercise {
    pub problem: Problem,
    /// The input file that the program gets.
    pub file: Vec<u8>,
    pub truth: Truth,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    Invalid,
    NotOptimal,
    Timeout,
    Crash,
    NoOutput,
}

impl Verdict {
    /// Of a file that has been judged in the course's form.
    pub fn of(review: &Review, truth: Truth, must_be_shortest: bool) -> Verdict {
        match review.mistake {
            Some(_) => Verdict::Invalid,
            None if must_be_shortest && review.is_too_long(truth) => Verdict::NotOptimal,
            None => Verdict::Pass,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    MissingMove,
    IllegalMove,
    WrongGoal,
    SolvedStart,
    Path,
    Format,
    NotShortest,
    Crash,
    Slow,
    SameSearch,
    Appends,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explanation {
    pub cause: Cause,
    pub advice: String,
}

impl Cause {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn because(self, advice: impl Into<String>) -> Explanation {
        Explanation {
            cause: self,
            advice: advice.into(),
        }
    }
}

/// A grading stores it, so the names of its fields are part of that format.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunResult {
    #[serde(alias = "grade")]
    pub verdict: Verdict,
    pub moves: Option<usize>,
    pub seconds: f64,
    /// In one line.
    pub fault: Option<String>,
    /// The boards at the fault, or the traceback, indented.
    pub evidence: String,
    /// The likely cause, where the evidence shows one.
    #[serde(default)]
    pub explanation: Option<Explanation>,
    /// What the program said when its confinement refused it something.
    #[serde(default)]
    pub refusal: Option<String>,
    /// The solver never began: the system could not start it, or its interpreter found no file.
    #[serde(default)]
    pub never_started: bool,
}

impl RunResult {
    pub fn new(verdict: Verdict, fault: Option<String>) -> RunResult {
        RunResult {
            verdict,
            moves: None,
            seconds: 0.0,
            fault,
            evidence: String::new(),
            explanation: None,
            refusal: None,
            never_started: false,
        }
    }

    pub fn failed(verdict: Verdict, fault: String) -> RunResult {
        RunResult::new(verdict, Some(fault))
    }

    pub fn has_passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}
