//! Running the package in `bridge/`, which calls a student's function on each board. Its `tasks.py` says how it is
//! talked to.

use super::samples::Samples;
use crate::course::edition::Edition;
use crate::referee::audit::oracle::{self, Question};
use crate::search::{Limit, Limits};
use crate::system::private::temporary_folder;
use crate::system::program::{CommandLine, find_program};
use crate::text::printable;
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;
use tempfile::TempDir;

const MAIN: &str = include_str!("bridge/__main__.py");
const PACKAGE: &str = "hrd_bridge";
const MODULES: [(&str, &str); 16] = [
    ("__init__.py", include_str!("bridge/hrd_bridge/__init__.py")),
    ("adapter.py", include_str!("bridge/hrd_bridge/adapter.py")),
    ("fitting.py", include_str!("bridge/hrd_bridge/fitting.py")),
    ("forms.py", include_str!("bridge/hrd_bridge/forms.py")),
    ("grids.py", include_str!("bridge/hrd_bridge/grids.py")),
    (
        "guessed_ways.py",
        include_str!("bridge/hrd_bridge/guessed_ways.py"),
    ),
    ("program.py", include_str!("bridge/hrd_bridge/program.py")),
    ("recipes.py", include_str!("bridge/hrd_bridge/recipes.py")),
    ("request.py", include_str!("bridge/hrd_bridge/request.py")),
    ("survey.py", include_str!("bridge/hrd_bridge/survey.py")),
    ("tape.py", include_str!("bridge/hrd_bridge/tape.py")),
    ("tasks.py", include_str!("bridge/hrd_bridge/tasks.py")),
    (
        "watched_ways.py",
        include_str!("bridge/hrd_bridge/watched_ways.py"),
    ),
    ("watching.py", include_str!("bridge/hrd_bridge/watching.py")),
    ("ways.py", include_str!("bridge/hrd_bridge/ways.py")),
    (
        "workplace.py",
        include_str!("bridge/hrd_bridge/workplace.py"),
    ),
];
/// For running the student's file, and for trying one way on the samples. With `--time-limit` they are parts of that.
const TIME_TO_LOAD: Duration = Duration::from_secs(10);
const TIME_PER_WAY: Duration = Duration::from_secs(2);
/// On Windows `python3` is often a stand-in that runs nothing.
const INTERPRETERS: [&str; 2] = if cfg!(windows) {
    ["py", "python"]
} else {
    ["python3", "python"]
};
const ANY_LINE: Question = Question {
    wanted: "an answer",
    is_answer: |_| true,
    longest_answer: 100_000,
};

/// A function, or a method such as `State.h`, of a Python file.
#[derive(Clone)]
pub struct Function {
    pub file: String,
    pub name: String,
}

/// What a function computes.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Heuristic,
    Successors,
}

pub struct Bridge {
    folder: TempDir,
    function: Function,
    role: Role,
    time_limit: Option<Duration>,
}

#[derive(Serialize)]
struct Request<'a> {
    file: &'a str,
    name: &'a str,
    role: Role,
    #[serde(flatten)]
    samples: &'a Samples,
    seconds_to_load: f64,
    seconds_per_way: f64,
}

impl Function {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let is_name = |name: &str| {
            !name.is_empty() && !name.contains(['/', '\\']) && name.split('.').count() <= 2
        };
        match text.rsplit_once(':') {
            Some((file, name)) if is_name(name) => Ok(Function {
                file: file.into(),
                name: name.into(),
            }),
            _ => Err("expected a file and a function, such as hrd.py:manhattan or hrd.py:State.h"),
        }
    }
}

impl Bridge {
    pub fn new(function: &Function, role: Role, time_limit: Option<Duration>) -> Result<Self> {
        ensure!(
            Path::new(&function.file).is_file(),
            "--python: there is no file {}",
            function.file
        );
        let folder = temporary_folder("hrd-audit-").context("cannot make a temporary folder")?;
        let package = folder.path().join(PACKAGE);
        fs::create_dir(&package)?;
        fs::write(folder.path().join("__main__.py"), MAIN)?;
        for (name, source) in MODULES {
            fs::write(package.join(name), source)?;
        }
        Ok(Bridge {
            folder,
            function: function.clone(),
            role,
            time_limit,
        })
    }

    /// The edition of the course that the file is written for.
    pub fn edition(&self, limits: Limits) -> Result<Edition> {
        let answer = self.field(
            "edition",
            "edition",
            &Samples::of_edition(Edition::GoalBoard),
            limits,
        )?;
        Edition::from_str(&answer, false).map_err(anyhow::Error::msg)
    }

    /// The command that answers for any board in a way that has been verified, and that way in words.
    pub fn find_way(&self, samples: &Samples, limits: Limits) -> Result<(CommandLine, String)> {
        let way = self.field("find", "call", samples, limits)?;
        Ok((self.command("answer", samples)?, way))
    }

    fn field(&self, task: &str, name: &str, samples: &Samples, limits: Limits) -> Result<String> {
        let mut reply: BTreeMap<String, String> = self.ask(task, samples, limits)?;
        if let Some(refusal) = reply.remove("refusal") {
            bail!(Vec::from_iter(refusal.lines().map(printable)).join("\n"));
        }
        reply.remove(name).context("the bridge gave no answer")
    }

    pub(super) fn ask<T: DeserializeOwned>(
        &self,
        task: &str,
        samples: &Samples,
        limits: Limits,
    ) -> Result<T> {
        let answers = oracle::ask(
            &self.command(task, samples)?,
            format!("{task}\n"),
            ANY_LINE,
            limits,
        )?;
        ensure!(answers.is_complete, Limit::Time);
        Ok(serde_json::from_str(&answers.lines)?)
    }

    fn command(&self, task: &str, samples: &Samples) -> Result<CommandLine> {
        let is_installed = |name: &&str| find_program(name).is_some();
        let python = INTERPRETERS
            .into_iter()
            .find(is_installed)
            .unwrap_or(INTERPRETERS[0]);
        let request = serde_json::to_string(&Request {
            file: &self.function.file,
            name: &self.function.name,
            role: self.role,
            samples,
            seconds_to_load: self
                .time_limit
                .map_or(TIME_TO_LOAD, |time| time / 2)
                .as_secs_f64(),
            seconds_per_way: self
                .time_limit
                .map_or(TIME_PER_WAY, |time| time / 4)
                .as_secs_f64(),
        })?;
        let folder = self.folder.path().display().to_string();
        Ok(CommandLine::new(python, &[&folder, task, &request]))
    }
}
