//! What the user is told of how a grid of marks was read.

use super::conventions::Game;
use super::exact::{Goal, Settings};
use super::goal::{BoardExit, edge_name};
use super::write;
use crate::blocks::marks::{EMPTY, Marks};
use crate::blocks::rules::{BlockRules, shape_name};
use crate::text::counted;
use crate::text::one_line;

fn marks_of(rules: &BlockRules) -> &Marks {
    rules
        .marks
        .as_ref()
        .expect("the puzzle was read from marks")
}

/// There is nothing to tell of a start and a goal in the usual marks.
pub fn reading(rules: &BlockRules, settings: &Settings, game: Game) -> Option<String> {
    let empty = &settings.marks.empty;
    let Goal::Exit(target, exit) = settings.goal else {
        let has_own_empty = matches!(settings.goal, Goal::Grid(_)) && empty != EMPTY;
        return has_own_empty
            .then(|| format!("read as sliding blocks with a goal grid; empty is {empty}"));
    };
    let target = settings.pieces[target].mark;
    let place = place_of(exit);
    Some(match game {
        Game::RushHour => format!(
            "read as Rush Hour: pieces slide along their length, and {target} must reach the {} edge; empty is {empty}",
            edge_name(exit.side)
        ),
        Game::HuaRongDao if rules.has_course_goal() => {
            format!(
                "read as Hua Rong Dao, with the usual exit: {}; empty {empty}",
                kinds_in_words(rules)
            )
        }
        Game::HuaRongDao => {
            format!(
                "read as Hua Rong Dao, with the exit for {target} at {place}: {}; empty {empty}",
                kinds_in_words(rules)
            )
        }
        Game::Other => {
            format!("read as sliding blocks: {target} must reach {place}; empty is {empty}")
        }
    })
}

pub fn place_of(exit: BoardExit) -> String {
    let part = if exit.lanes().is_some() {
        "gap in"
    } else {
        "middle of"
    };
    format!("the {part} the {} edge", edge_name(exit.side))
}

/// All that was understood, for a user who may doubt that it is their puzzle which has no solution.
pub fn whole_reading(rules: &BlockRules) -> Option<String> {
    let marks = rules.marks.as_ref()?;
    let lanes = if rules.has_lanes() {
        ", each of which keeps to its lane"
    } else {
        ""
    };
    let mut wanted = rules
        .kinds
        .iter()
        .flat_map(|kind| kind.pieces.clone().zip(kind.goals.iter().copied()));
    Some(format!(
        "it was read as {} of {}, with the pieces {}{lanes}; empty is {}; the goal is {}",
        counted(rules.size.rows, "row"),
        counted(rules.size.columns, "column"),
        kinds_in_words(rules),
        marks.empty,
        one_line(&write::in_marks(rules, marks, &mut wanted))
    ))
}

fn kinds_in_words(rules: &BlockRules) -> String {
    let marks = &marks_of(rules).pieces;
    let kinds = rules
        .kinds
        .chunk_by(|one, next| one.shape == next.shape)
        .map(|alike| {
            let pieces = alike[0].pieces.start..alike[alike.len() - 1].pieces.end;
            format!(
                "{} {}",
                shape_name(&alike[0].shape),
                marks[pieces].join(" ")
            )
        });
    kinds.collect::<Vec<_>>().join("; ")
}
