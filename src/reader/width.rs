//! Giving a board that is written on one line its width.

use crate::blocks::{CARD_SIZE, COURSE_SIZE};
use crate::family::{Choice, ReadOptions, Unread};
use crate::rules::Size;
use crate::text::Fault;
use crate::text::cutting::Grids;
use crate::text::grid::{Grid, MAX_SIDE};

/// What decides the width, where nothing in the text does.
#[derive(Clone, Copy, PartialEq)]
pub enum Custom {
    /// The board is square.
    OfTiles,
    /// It is Hua Rong Dao's or a card of Rush Hour if it has as many cells, and otherwise a strip.
    OfBlocks,
}

/// Folds the start and the goal into rows, and checks them against all that has been said of their size.
pub fn fold<'a>(
    grids: &mut Grids<'a>,
    custom: Custom,
    options: &ReadOptions,
) -> Result<(), Unread<'a>> {
    let is_a_line =
        |grid: &Grid| grid.size.rows == 1 || (custom == Custom::OfTiles && grid.size.columns == 1);
    if is_a_line(&grids.start) {
        let goal_size = grids
            .goal
            .as_ref()
            .filter(|goal| !is_a_line(goal))
            .map(|goal| goal.size);
        grids.start.size = size_of_line(grids, goal_size, custom, options)?;
    }
    let start = &grids.start;
    start.check_within_limit()?;
    if options
        .columns
        .is_some_and(|columns| columns != start.size.columns)
    {
        let cause = format!(
            "--columns: the rows of this board have {}",
            start.size.columns
        );
        return Err(Fault::at(start.cells[0], cause).into());
    }
    if let Some(line) = grids.size_line {
        line.check(start.size)?;
    }
    if let Some(goal) = &mut grids.goal {
        if is_a_line(goal) && goal.cells.len() == start.cells.len() {
            goal.size = start.size;
        }
        start.check_same_size(goal)?;
    }
    Ok(())
}

fn size_of_line<'a>(
    grids: &Grids<'a>,
    goal_size: Option<Size>,
    custom: Custom,
    options: &ReadOptions,
) -> Result<Size, Unread<'a>> {
    let place = grids.start.cells[0];
    let cells = grids.start.cells.len();
    let has_as_many = |size: &Size| size.cells() == cells;
    let either = |place, widths: [usize; 2]| {
        Unread::doubt(place, "how wide the board is", widths.map(Choice::Columns))
    };
    if let Some(columns) = options.columns {
        return Ok(Size::with_columns(cells, columns).map_err(|cause| Fault::at(place, cause))?);
    }
    if let Some(size) = goal_size.filter(has_as_many) {
        return Ok(size);
    }
    if custom == Custom::OfBlocks
        && let Some(size) = [COURSE_SIZE, CARD_SIZE].into_iter().find(has_as_many)
        && grids.size_line.is_none_or(|line| line.check(size).is_ok())
    {
        return Ok(size);
    }
    if let Some(line) = grids.size_line.filter(|line| has_as_many(&line.size)) {
        let Size { rows, columns } = line.size;
        return if rows == columns || !line.may_be_turned {
            Ok(line.size)
        } else {
            Err(either(line.text, [columns, rows]))
        };
    }
    let side = cells.isqrt();
    let is_square = side > 1 && side * side == cells;
    // With neither an empty cell nor a goal, a line is no puzzle at any width.
    let is_a_board = grids.start.cells.contains(&".")
        || grids.goal.is_some()
        || options.flag_for_blocks().is_some();
    match custom {
        Custom::OfTiles if is_square => Ok(Size {
            rows: side,
            columns: side,
        }),
        Custom::OfTiles => {
            let fault = Fault::at(place, format!("a list of {cells} tiles is not a square"))
                .hint("put / between the rows");
            let widths = (2..cells.min(MAX_SIDE)).filter(|&width| cells.is_multiple_of(width));
            Err(Unread::offering(fault, widths.map(Choice::Columns)))
        }
        Custom::OfBlocks if is_square && cells > MAX_SIDE => Ok(Size {
            rows: side,
            columns: side,
        }),
        Custom::OfBlocks if is_square && is_a_board => Err(either(place, [side, cells])),
        Custom::OfBlocks => Ok(grids.start.size),
    }
}
