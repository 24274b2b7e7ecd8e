//! Running `bridge.py`, which calls a student's function on each board. Its first lines say how it is talked to.

use crate::course::edition::{Edition, hard_board, in_symbols};
use crate::family::Problem;
use crate::referee::audit::oracle::{self, Question};
use crate::search::{Limit, Limits};
use crate::system::private::temporary_folder;
use crate::system::program::{CommandLine, find_on_path};
use crate::text::{Dialect, one_line};
use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use std::path::Path;
use strum_macros::IntoStaticStr;
use tempfile::TempDir;

const SOURCE: &str = include_str!("bridge.py");
const FILE_NAME: &str = "bridge.py";
/// On Windows `python3` is often a stand-in that runs nothing.
const INTERPRETERS: [&str; 2] = if cfg!(windows) {
    ["py", "python"]
} else {
    ["python3", "python"]
};
const ANY_LINE: Question = Question {
    wanted: "an answer",
    is_answer: |_| true,
    longest_answer: 10_000,
};

/// A function, or a method such as `State.h`, of a Python file.
#[derive(Clone)]
pub struct Function {
    pub file: String,
    pub name: String,
}

/// What a function computes.
#[derive(Clone, Copy, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Heuristic,
    Successors,
}

pub struct Bridge {
    folder: TempDir,
    function: Function,
    role: Role,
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
    pub fn new(function: &Function, role: Role) -> Result<Self> {
        ensure!(
            Path::new(&function.file).is_file(),
            "--python: there is no file {}",
            function.file
        );
        let folder = temporary_folder("hrd-audit-").context("cannot make a temporary folder")?;
        std::fs::write(folder.path().join(FILE_NAME), SOURCE)?;
        Ok(Bridge {
            folder,
            function: function.clone(),
            role,
        })
    }

    /// The edition of the course that the file is written for.
    pub fn edition(&self, limits: Limits) -> Result<Edition> {
        let solved = Edition::GoalBoard.pose(hard_board()).reversed().start;
        let answer = self.ask("edition", "-", &one_line(&in_symbols(solved)), limits)?;
        Edition::from_str(&answer, false).map_err(anyhow::Error::msg)
    }

    /// Tries the ways to call the function on some boards, of which the first is a goal. It gives the command that
    /// answers for any board in the best way, and that way in words.
    pub fn find_way(
        &self,
        problem: &Problem,
        samples: &[String],
        limits: Limits,
    ) -> Result<(CommandLine, String)> {
        let goal = match problem.dialect {
            Dialect::Tiles => Some(samples[0].clone()),
            _ => problem
                .family
                .goal_in_file(problem.dialect)
                .map(|goal| one_line(&goal)),
        };
        let goal = goal.as_deref().unwrap_or("-");
        let answer = self.ask("find", goal, &samples.join("|"), limits)?;
        let (number, way) = answer.split_once(' ').context("the bridge found no way")?;
        let command = self.command("answer", goal, &format!("{number} {}", samples[0]));
        Ok((command, way.into()))
    }

    fn ask(&self, task: &str, goal: &str, line: &str, limits: Limits) -> Result<String> {
        let answers = oracle::ask(
            &self.command(task, goal, "-"),
            format!("{line}\n"),
            ANY_LINE,
            limits,
        )?;
        ensure!(answers.is_complete, Limit::Time);
        Ok(answers.lines.trim().into())
    }

    fn command(&self, task: &str, goal: &str, way: &str) -> CommandLine {
        let is_installed = |name: &&str| {
            !find_on_path(&format!("{name}{}", std::env::consts::EXE_SUFFIX)).is_empty()
        };
        let python = INTERPRETERS
            .into_iter()
            .find(is_installed)
            .unwrap_or(INTERPRETERS[0]);
        let script = self.folder.path().join(FILE_NAME).display().to_string();
        let Function { file, name } = &self.function;
        CommandLine::new(
            python,
            &[&script, task, file, name, self.role.into(), goal, way],
        )
    }
}
