//! What the user is told of how a grid of marks was read.

use super::goal::edge_name;
use super::pieces::is_connected;
use crate::blocks::marks::{EMPTY, Marks};
use crate::blocks::rules::{BlockRules, shape_name};
use crate::rules::{Direction, Rules};
use crate::text::grid::Grid;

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
    let mut kinds = Vec::new();
    for kind in &rules.kinds {
        kinds.push(format!(
            "{} {}",
            shape_name(&kind.shape),
            marks.pieces[kind.pieces.clone()].join(" ")
        ));
    }
    let exit = if rules.has_course_goal() {
        "the usual exit".into()
    } else {
        format!("the exit for {target} at the {edge} edge")
    };
    format!(
        "read as Hua Rong Dao, with {exit}: {}; empty {}",
        kinds.join("; "),
        marks.empty
    )
}

/// A plain letter grid says it all, and gets none.
pub fn reading_with_goal(
    rules: &BlockRules,
    position: &[u16],
    start: &Grid,
    goal: &Grid,
) -> Vec<String> {
    let marks = marks_of(rules);
    let mut notes = Vec::new();
    if marks.empty != EMPTY {
        notes.push(format!(
            "read as sliding blocks with a goal grid; empty is {}",
            marks.empty
        ));
    }
    if rules.empty_cells() == 0 {
        notes.push("warning: the board has no empty cell, so nothing can move; --empty names the mark for one".into());
    }

    let is_elsewhere = |mark: &String| {
        start
            .cells
            .iter()
            .zip(&goal.cells)
            .any(|(own, wanted)| wanted == mark && own != mark)
    };
    for kind in rules.kinds.iter().filter(|kind| kind.goals.len() > 1) {
        let names = &marks.pieces[kind.pieces.clone()];
        let is_among_named = rules.kinds.iter().any(|other| {
            other.shape == kind.shape
                && other.is_named
                && !marks.pieces[other.pieces.start].starts_with(char::is_uppercase)
        });
        let has_different_names = names.iter().any(|name| *name != names[0]);
        if has_different_names
            && names.iter().any(is_elsewhere)
            && (is_among_named || rules.is_goal(position))
        {
            notes.push(format!("warning: lower-case pieces of one shape are alike, so {} may end in each other's places; write them as capitals to tell them apart", names.join(" ")));
        }
    }
    notes
}

/// A mark whose cells do not all touch is more often a slip than meant.
pub fn scattered_pieces(rules: &BlockRules) -> Vec<String> {
    let mut warnings = Vec::new();
    for kind in rules.kinds.iter().filter(|kind| !is_connected(&kind.shape)) {
        for mark in &marks_of(rules).pieces[kind.pieces.clone()] {
            warnings.push(format!(
                "warning: the cells of '{mark}' do not all touch; they move as one piece"
            ));
        }
    }
    warnings
}
