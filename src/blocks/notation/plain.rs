//! The plain form of a puzzle of blocks.

use super::exact::{Goal, Settings};
use super::goal::BoardExit;
use crate::blocks::marks::Marks;
use crate::blocks::rules::Terrain;
use crate::family::{Pieces, Plain, ReadOptions};
use crate::rules::Direction;
use crate::text::grid::Grid;
use crate::text::packaging::frame;
use crate::text::{Dialect, one_line};
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

pub fn of_marks(settings: &Settings, given: &ReadOptions) -> Plain {
    let Settings {
        start,
        marks,
        pieces,
        ..
    } = settings;
    let mut options = ReadOptions {
        input_format: Some(Dialect::Letters),
        rush_hour: settings.has_lanes,
        no_rush_hour: !settings.has_lanes,
        pieces: given.pieces,
        alike: given.alike,
        columns: Some(start.size.columns),
        empty: Some(marks.empty.clone()),
        wall: Some(marks.wall.clone()),
        ..kept_as_given(given)
    };
    // No rule of `--pieces` gives the standard ten where a mark stands for several, or several marks for one piece.
    let marks_on_grid: BTreeSet<&str> = start
        .cells
        .iter()
        .copied()
        .filter(|cell| marks.is_piece(cell))
        .collect();
    let marks_of_pieces: BTreeSet<&str> = pieces.iter().map(|piece| piece.mark).collect();
    if marks_on_grid.len() == pieces.len() && marks_of_pieces.len() == pieces.len() {
        options.pieces = options.pieces.or(Some(Pieces::Mark));
    }
    let rows = rows_of(start, marks);
    let boards = match &settings.goal {
        Goal::None => rows.join("/"),
        Goal::Grid(goal) => format!("{}//{}", rows.join("/"), rows_of(goal, marks).join("/")),
        Goal::Exit(target, exit) => {
            let mut exit = *exit;
            if settings.has_lanes {
                exit = BoardExit::at(exit.side);
            }
            if options.goal.is_none() {
                options.target = Some(pieces[*target].mark.into());
                options.exit = Some(exit.side);
            }
            with_exit(start, marks, exit)
        }
    };
    Plain { boards, options }
}

/// `boards` are the start and any goal as the dialect writes them.
pub fn of_course(
    dialect: Dialect,
    boards: &str,
    exit: Option<BoardExit>,
    given: &ReadOptions,
) -> Plain {
    let options = ReadOptions {
        input_format: Some(dialect),
        rush_hour: given.rush_hour,
        exit: exit.map(|exit| exit.side),
        ..kept_as_given(given)
    };
    let mut boards = one_line(boards);
    if let Some(exit) = exit
        && let Some(lanes) = exit.lanes()
    {
        let rows: Vec<String> = boards.split('/').map(String::from).collect();
        boards = frame::drawn(&rows, exit.side, lanes).join("/");
    }
    Plain { boards, options }
}

fn kept_as_given(given: &ReadOptions) -> ReadOptions {
    ReadOptions {
        metric: given.metric,
        goal: if given.has_exit_goal() {
            given.goal.clone()
        } else {
            None
        },
        ..ReadOptions::default()
    }
}

/// With one mark for the floor and one for a wall.
fn cells_of<'m>(grid: &'m Grid, marks: &'m Marks) -> Vec<&'m str> {
    let plain_mark = |&cell: &&'m str| match marks.terrain_of(cell) {
        Some(terrain @ (Terrain::Floor | Terrain::Wall)) => marks.of_terrain(terrain),
        Some(Terrain::Door) | None => cell,
    };
    grid.cells.iter().map(plain_mark).collect()
}

fn rows_of(grid: &Grid, marks: &Marks) -> Vec<String> {
    // With a space after it, a wall could pass for the start of a comment.
    let separator = if marks.is_separated { "," } else { "" };
    cells_of(grid, marks)
        .chunks(grid.size.columns)
        .map(|row| row.join(separator))
        .collect()
}

/// An exit that is not at the middle of its edge can be shown only by a gap in a frame.
fn with_exit(grid: &Grid, marks: &Marks, exit: BoardExit) -> String {
    let Some(mut gap) = exit.lanes() else {
        return rows_of(grid, marks).join("/");
    };
    let cells = cells_of(grid, marks);
    let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(1);
    let is_spaced = marks.is_separated || cells.iter().any(|cell| cell.width() != widest);
    let pitch = widest + usize::from(is_spaced);
    let padded = |cell: &&str| format!("{cell}{}", " ".repeat(pitch - cell.width()));
    let rows: Vec<String> = cells
        .chunks(grid.size.columns)
        .map(|row| row.iter().map(padded).collect())
        .collect();
    if matches!(exit.side, Direction::Up | Direction::Down) {
        gap = gap.start * pitch..gap.end * pitch;
    }
    frame::drawn(&rows, exit.side, gap).join("/")
}
