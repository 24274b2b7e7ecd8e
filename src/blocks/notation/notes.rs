//! What the user is told of how a grid of marks was read.

use super::goal::edge_name;
use super::write;
use crate::blocks::marks::Marks;
use crate::blocks::rules::{BlockRules, shape_name};
use crate::rules::Direction;
use crate::text::counted;
use crate::text::one_line;

fn marks_of(rules: &BlockRules) -> &Marks {
    rules
        .marks
        .as_ref()
        .expect("the puzzle was read from marks")
}

pub fn reading_with_exit(
    rules: &BlockRules,
    target: &str,
    side: Direction,
    is_hua_rong: bool,
) -> String {
    let marks = marks_of(rules);
    let edge = edge_name(side);
    if !is_hua_rong {
        return format!(
            "read as sliding blocks: {target} must reach the {edge} edge; empty is {}",
            marks.empty
        );
    }
    let exit = if rules.has_course_goal() {
        "the usual exit".into()
    } else {
        format!("the exit for {target} at the {edge} edge")
    };
    format!(
        "read as Hua Rong Dao, with {exit}: {}; empty {}",
        kinds_in_words(rules),
        marks.empty
    )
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
