//! The settings by which a puzzle is read. The flags fill some of them, and conventions the rest.

use crate::rules::{Direction, Metric};
use crate::text::lines::all_lines;
use crate::text::packaging::comments;
use crate::text::{Dialect, tidy};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// The name of Hua Rong Dao's goal.
pub const EXIT_GOAL: &str = "exit";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pieces {
    /// All cells with one mark are one piece, touching or not
    Mark,
    /// Each group of touching cells with one mark is a piece
    Region,
    /// Each cell is a piece: repeated tiles, colours, several blanks
    Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Alike {
    /// Lower-case pieces of one shape
    Shape,
    /// Only pieces with the same mark
    Mark,
}

/// Each field but the last two is the flag of the same name. A grading stores them in its plan.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReadOptions {
    pub input_format: Option<Dialect>,
    pub metric: Option<Metric>,
    pub rush_hour: bool,
    pub no_rush_hour: bool,
    pub pieces: Option<Pieces>,
    pub alike: Option<Alike>,
    pub columns: Option<usize>,
    pub target: Option<String>,
    pub exit: Option<Direction>,
    pub empty: Option<String>,
    pub wall: Option<String>,
    /// The name of a goal, or the text of a board.
    pub goal: Option<String>,
    pub wrap: bool,
    pub free_shifts: bool,
    /// The file that the goal's text came from, for messages.
    #[serde(skip)]
    pub goal_file: Option<String>,
    /// Whether a grid with no goal is of use as it stands, as it is to a census.
    #[serde(skip)]
    pub may_lack_goal: bool,
}

/// One value for a setting that the user has left open.
#[derive(Clone)]
pub enum Choice {
    Dialect(Dialect),
    Lanes(bool),
    Pieces(Pieces),
    Alike(Alike),
    Columns(usize),
    Target(String),
    Exit(Direction),
    Empty(String),
}

impl ReadOptions {
    /// `None` if that setting is not open.
    pub fn with(&self, choice: &Choice) -> Option<ReadOptions> {
        let mut options = self.clone();
        let was_open = match choice.clone() {
            Choice::Dialect(dialect) => options.input_format.replace(dialect).is_none(),
            Choice::Lanes(has_lanes) => {
                options.rush_hour = has_lanes;
                options.no_rush_hour = !has_lanes;
                self.has_lanes().is_none()
            }
            Choice::Pieces(rule) => options.pieces.replace(rule).is_none(),
            Choice::Alike(rule) => options.alike.replace(rule).is_none(),
            Choice::Columns(columns) => options.columns.replace(columns).is_none(),
            Choice::Target(mark) => options.target.replace(mark).is_none() && self.goal.is_none(),
            Choice::Exit(side) => options.exit.replace(side).is_none() && self.goal.is_none(),
            Choice::Empty(mark) => options.empty.replace(mark).is_none(),
        };
        was_open.then_some(options)
    }

    /// Whether the pieces keep to their lanes, if that has been said.
    pub fn has_lanes(&self) -> Option<bool> {
        (self.rush_hour || self.no_rush_hour).then_some(self.rush_hour)
    }

    /// Whether it has been said which piece must get out, or where.
    pub fn names_exit(&self) -> bool {
        self.target.is_some() || self.exit.is_some()
    }

    pub fn has_exit_goal(&self) -> bool {
        self.goal
            .as_deref()
            .is_some_and(|goal| goal.eq_ignore_ascii_case(EXIT_GOAL))
    }

    /// The first flag that was given, of those that only sliding blocks have a use for.
    pub fn flag_for_blocks(&self) -> Option<&'static str> {
        let flags = [
            ("--rush-hour", self.rush_hour),
            ("--pieces", self.pieces.is_some()),
            ("--alike", self.alike.is_some()),
            ("--target", self.target.is_some()),
            ("--exit", self.exit.is_some()),
            ("--wall", self.wall.is_some()),
        ];
        flags
            .into_iter()
            .find(|&(_, is_given)| is_given)
            .map(|(flag, _)| flag)
    }

    /// Whether a board's rules come from its pieces alone, wherever they stand.
    pub fn reads_boards_plainly(&self) -> bool {
        self.flag_for_blocks().is_none()
            && self.input_format.is_none()
            && self.empty.is_none()
            && self.goal.is_none()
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
            with_value("--wall", self.wall.clone()),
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
            target: self.target.or(other.target),
            exit: self.exit.or(other.exit),
            empty: self.empty.or(other.empty),
            wall: self.wall.or(other.wall),
            goal: self.goal.or(other.goal),
            wrap: self.wrap || other.wrap,
            free_shifts: self.free_shifts || other.free_shifts,
            ..self
        }
    }
}

impl Choice {
    /// Its flag, as the words of a command line.
    pub fn words(&self) -> Vec<String> {
        ReadOptions::default()
            .with(self)
            .unwrap_or_default()
            .words()
    }

    pub fn meaning(&self) -> String {
        match self {
            Choice::Dialect(Dialect::Letters) => "each mark names a piece".into(),
            Choice::Dialect(_) => "it is in a dialect of the course".into(),
            Choice::Lanes(true) => "the pieces keep to their lanes".into(),
            Choice::Lanes(false) => "the pieces slide any way".into(),
            Choice::Pieces(Pieces::Mark) => "all cells of one mark are one piece".into(),
            Choice::Pieces(Pieces::Region) => "cells of one mark that touch are one piece".into(),
            Choice::Pieces(Pieces::Cell) => "each cell is a piece".into(),
            Choice::Alike(Alike::Mark) => "the goal wants each piece itself in its place".into(),
            Choice::Alike(Alike::Shape) => "any lower-case piece of the same shape will do".into(),
            Choice::Columns(columns) => format!("a row has {columns} cells"),
            Choice::Target(mark) => format!("{mark} must get out"),
            Choice::Exit(side) => format!("the way out is {}", side.name()),
            Choice::Empty(mark) => format!("'{mark}' is an empty cell"),
        }
    }
}

fn name_of(value: Option<impl ValueEnum>) -> Option<String> {
    Some(value?.to_possible_value()?.get_name().into())
}

/// A goal's text as one word of a command, without the comments that a file may have had.
fn goal_on_one_line(goal: &str) -> String {
    let text = tidy(goal).unwrap_or_default();
    let mut lines = all_lines(&text);
    if lines.len() > 1 {
        (lines, _) = comments::strip(&lines);
    }
    Vec::from_iter(lines.iter().map(|line| line.text)).join("/")
}
