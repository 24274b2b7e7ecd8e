//! What the user says of how a puzzle is to be read.

use crate::blocks::EXIT_GOAL;
use crate::blocks::notation::{Alike, Pieces};
use crate::rules::{Direction, Metric};
use crate::system::inputs::{Inputs, MAX_PUZZLE_BYTES};
use crate::text::lines::lines_with_walls;
use crate::text::{Dialect, decode, printable, tidy};
use crate::tiles::StandardGoal;
use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Each field is the flag of the same name. A grading stores them in its plan.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadOptions {
    pub input_format: Option<Dialect>,
    pub metric: Option<Metric>,
    pub rush_hour: bool,
    pub target: Option<String>,
    pub exit: Option<Direction>,
    pub empty: Option<String>,
    /// The name of a goal, or the text of a board.
    pub goal: Option<String>,
    /// The file that this text came from, for messages.
    #[serde(skip)]
    pub goal_file: Option<String>,
    pub wrap: bool,
    pub free_shifts: bool,
    pub no_rush_hour: bool,
    pub pieces: Option<Pieces>,
    pub alike: Option<Alike>,
    pub columns: Option<usize>,
    /// The puzzles were stored by a grading of format 1 or 2, and keep the reading that they had then.
    pub is_of_old_grading: bool,
}

impl ReadOptions {
    /// Replaces a goal that names a file by that file's text. The name of a goal wins over a file.
    pub fn read_goal_file(&mut self, inputs: &Inputs) -> Result<()> {
        let Some(argument) = &self.goal else {
            return Ok(());
        };
        let is_a_name =
            argument.eq_ignore_ascii_case(EXIT_GOAL) || StandardGoal::named(argument).is_some();
        if is_a_name || !Path::new(argument).is_file() {
            return Ok(());
        }
        let bytes = inputs.read(argument.as_ref(), MAX_PUZZLE_BYTES)?;
        self.goal_file = Some(printable(argument).into_owned());
        self.goal = Some(decode(&bytes).into_owned());
        Ok(())
    }

    /// Whether the pieces keep to their lanes, if the user has said.
    pub fn says_rush_hour(&self) -> Option<bool> {
        (self.rush_hour || self.no_rush_hour).then_some(self.rush_hour)
    }

    /// What a message calls the goal.
    pub fn goal_name(&self) -> &str {
        self.goal_file.as_deref().unwrap_or("--goal")
    }

    /// The goal, unless it is only the word for Hua Rong Dao's exit.
    pub fn goal_board(&self) -> Option<&str> {
        self.goal
            .as_deref()
            .filter(|goal| !goal.eq_ignore_ascii_case(EXIT_GOAL))
    }

    /// Whether a board's rules come from its pieces alone, wherever they stand.
    pub fn reads_boards_plainly(&self) -> bool {
        !self.rush_hour
            && self.input_format.is_none()
            && self.target.is_none()
            && self.exit.is_none()
            && self.empty.is_none()
            && self.goal.is_none()
            && self.pieces.is_none()
            && self.columns.is_none()
    }

    /// Each flag, with the words that give it. One that is not given has none.
    pub fn each(&self) -> Vec<(&'static str, Vec<String>)> {
        let with_value = |flag: &'static str, value: Option<String>| {
            (
                flag,
                value.map_or(Vec::new(), |value| vec![flag.into(), value]),
            )
        };
        let switch = |flag: &'static str, is_on: bool| {
            (flag, if is_on { vec![flag.into()] } else { Vec::new() })
        };
        vec![
            with_value("--input-format", name_of(self.input_format)),
            with_value("--metric", name_of(self.metric)),
            with_value("--goal", self.goal.as_deref().map(goal_on_one_line)),
            with_value("--target", self.target.clone()),
            with_value("--exit", name_of(self.exit)),
            with_value("--empty", self.empty.clone()),
            switch("--rush-hour", self.rush_hour),
            with_value("--pieces", name_of(self.pieces)),
            with_value("--alike", name_of(self.alike)),
            with_value("--columns", self.columns.map(|columns| columns.to_string())),
            switch("--no-rush-hour", self.no_rush_hour),
            switch("--wrap", self.wrap),
            switch("--free-shifts", self.free_shifts),
        ]
    }

    /// These options as the words of a command line.
    pub fn words(&self) -> Vec<String> {
        self.each()
            .into_iter()
            .flat_map(|(_, words)| words)
            .collect()
    }

    /// These options, with those that are not given taken from others.
    pub fn or(self, other: ReadOptions) -> ReadOptions {
        ReadOptions {
            input_format: self.input_format.or(other.input_format),
            metric: self.metric.or(other.metric),
            rush_hour: self.rush_hour || (other.rush_hour && !self.no_rush_hour),
            no_rush_hour: self.no_rush_hour || (other.no_rush_hour && !self.rush_hour),
            pieces: self.pieces.or(other.pieces),
            alike: self.alike.or(other.alike),
            columns: self.columns.or(other.columns),
            is_of_old_grading: other.is_of_old_grading,
            target: self.target.or(other.target),
            exit: self.exit.or(other.exit),
            empty: self.empty.or(other.empty),
            goal: self.goal.or(other.goal),
            goal_file: self.goal_file,
            wrap: self.wrap || other.wrap,
            free_shifts: self.free_shifts || other.free_shifts,
        }
    }
}

fn name_of(value: Option<impl ValueEnum>) -> Option<String> {
    Some(value?.to_possible_value()?.get_name().into())
}

/// A goal's text as one word of a command, without what a file may have had round its rows.
fn goal_on_one_line(goal: &str) -> String {
    let text = tidy(goal).unwrap_or_default();
    let rows: Vec<&str> = lines_with_walls(&text)
        .iter()
        .map(|line| line.text)
        .collect();
    rows.join("/")
}
