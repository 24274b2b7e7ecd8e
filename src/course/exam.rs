//! An exam: five easy, five medium and five hard boards that between them need every kind of move.

use super::edition::Edition;
use super::step_kinds::{StepKinds, needed_kinds};
use crate::huarong::text;
use anyhow::{Context, Result};
use std::ops::RangeInclusive;

pub const BOARDS_PER_LEVEL: usize = 5;
/// Each level's name, and the lengths of its shortest solutions.
pub const LEVELS: [(&str, RangeInclusive<u32>); 3] =
    [("easy", 5..=40), ("medium", 41..=100), ("hard", 101..=179)];

/// Draws the files of five puzzles whose lengths are in a range.
pub type Draw<'a> = &'a mut dyn FnMut(RangeInclusive<u32>) -> Result<Vec<String>>;

/// The files of each level. The levels are drawn again in turn, until no kind of move is left out.
pub fn exam(edition: Edition, draw: Draw) -> Result<Vec<Vec<String>>> {
    let mut levels = vec![Vec::new(); LEVELS.len()];
    let mut needs = [StepKinds::NONE; LEVELS.len()];
    for turn in 0.. {
        let level = turn % LEVELS.len();
        levels[level].clear();
        needs[level] = StepKinds::NONE;
        for (index, file) in draw(LEVELS[level].1.clone())?.iter().enumerate() {
            let board = text::read(file.as_bytes()).context("an exam is of standard boards")?;
            let mut puzzle = edition.pose(board);
            // A solver that heads for the exit, and not for the goal board, must fail some.
            if index % 2 == 1 {
                puzzle = puzzle.reversed();
            }
            levels[level].push(puzzle.file());
            let needed = needed_kinds(puzzle, StepKinds::ALL.without(needs[level]))?;
            needs[level] = needs[level].with(needed);
        }
        let is_drawn = turn + 1 >= LEVELS.len();
        if is_drawn && needs.into_iter().fold(StepKinds::NONE, StepKinds::with) == StepKinds::ALL {
            break;
        }
    }
    Ok(levels)
}
