//! The boards on which a way to call a student's function is found and verified.

use crate::course::diagnosis::small_boards;
use crate::course::edition::{CoursePuzzle, Edition, hard_board};
use crate::family::Problem;
use crate::huarong::board::{Board, Piece};
use crate::rules::Position;
use crate::search::Puzzle;
use crate::text::{Dialect, one_line};
use serde::Serialize;

/// A program that is this far from the goal calls its functions on several boards, and soon ends.
const WATCHED_DISTANCE: usize = 3;

/// Each is inline.
#[derive(Clone, Serialize)]
pub struct Samples {
    /// Without one, the 2x2 must reach the exit.
    goal: Option<String>,
    /// The first is a goal. A neighbour of each watched board is among them, which shows a closed set that the
    /// watched run has left behind.
    samples: Vec<String>,
    watched: [String; 2],
}

impl Samples {
    /// How many boards [`Samples::of_puzzle`] wants.
    pub const COUNT: usize = 12;

    /// `positions` has one of each distance from the goal, from 0 on.
    pub fn of_puzzle(problem: &Problem, positions: &[Position]) -> Samples {
        let family = &problem.family;
        let watched = [WATCHED_DISTANCE, WATCHED_DISTANCE + 1]
            .map(|distance| &positions[distance.min(positions.len() - 1)]);
        let mut samples: Vec<String> = positions
            .iter()
            .map(|position| problem.inline(position))
            .collect();
        for position in watched {
            if let Some(&step) = family.moves(position).first() {
                samples.push(problem.inline(&family.after(position, step)));
            }
        }
        let goal = match problem.dialect {
            Dialect::Tiles => Some(samples[0].clone()),
            _ => family
                .goal_in_file(problem.dialect)
                .map(|goal| one_line(&goal)),
        };
        Samples {
            goal,
            samples,
            watched: watched.map(|position| problem.inline(position)),
        }
    }

    /// For the standard boards. From the two that are watched few states can be reached, since a program may run its
    /// DFS first. They have different pieces, unless there is a goal board.
    pub fn of_edition(edition: Edition) -> Samples {
        let distance = |board: Board| CoursePuzzle::to_exit(board).shortest_path().len() - 1;
        let mut boards = CoursePuzzle::to_exit(hard_board()).shortest_path();
        boards.reverse();
        let goal = boards[0];
        let mut watched = [boards[WATCHED_DISTANCE], boards[WATCHED_DISTANCE + 1]];
        boards = boards.into_iter().step_by(Samples::COUNT).collect();
        if edition != Edition::GoalBoard {
            let wide_pieces = |board: Board| Piece::Wide.on(board).count_ones();
            let mut near: Vec<Board> = small_boards().collect();
            near.retain(|&board| {
                (WATCHED_DISTANCE..=3 * WATCHED_DISTANCE).contains(&distance(board))
            });
            near.sort_by_key(|&board| wide_pieces(board));
            watched = [near[0], near[near.len() - 1]];
        }
        for board in watched {
            let mut neighbours = Vec::new();
            CoursePuzzle::to_exit(board)
                .rules()
                .successors(board, &mut neighbours);
            boards.extend([board, neighbours[0]]);
        }
        let inline = |start: Board| {
            let puzzle = CoursePuzzle {
                edition,
                start,
                goal: None,
            };
            one_line(&puzzle.file())
        };
        Samples {
            goal: (edition == Edition::GoalBoard).then(|| inline(goal)),
            samples: boards.into_iter().map(inline).collect(),
            watched: watched.map(inline),
        }
    }
}
