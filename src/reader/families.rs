//! Handing one layout to the family that it is of.

use super::width::{Custom, fold};
use crate::blocks::notation as blocks;
use crate::family::{Problem, ReadOptions, Unread};
use crate::hanoi::notation as hanoi;
use crate::rules::{Metric, Position, Size};
use crate::text::cutting::Grids;
use crate::text::layout::{Layout, Text};
use crate::text::{Dialect, Fault, Located, Reading, tidy};
use crate::tiles::StandardGoal;
use crate::tiles::notation::{self as tiles, ImpliedGoal};

/// What there is beside the layout of the puzzle's own text.
#[derive(Clone, Copy)]
pub struct Context<'c, 'a> {
    /// The layouts of the text of `--goal`.
    pub goal: Option<&'c [Reading<'a, Layout<'a>>]>,
    pub implied_goal: ImpliedGoal,
}

pub fn read<'a>(
    layout: &Layout<'a>,
    context: Context<'_, 'a>,
    options: &ReadOptions,
) -> Result<Problem, Unread<'a>> {
    let mut grids = match layout {
        Layout::Grids(grids) => Grids::clone(grids),
        Layout::Pegs(start, goal) => {
            check_flags_suit("Towers of Hanoi", start[0], options)?;
            let goal = match context.goal {
                Some(layouts) => Some(given_pegs(layouts)?),
                None => goal.clone(),
            };
            return Ok(hanoi::read(start, goal.as_deref(), options)?);
        }
    };
    if let Some(layouts) = context.goal {
        grids.goal = Some(given_grid(layouts, grids.start.cells.len())?.start);
    }
    let are_tiles = match options.input_format {
        Some(dialect) => dialect == Dialect::Tiles,
        None => {
            context.implied_goal == ImpliedGoal::OfInstance || tiles::are_tiles(&grids, options)
        }
    };
    if !are_tiles {
        fold(&mut grids, Custom::OfBlocks, options)?;
        return blocks::read(grids, options);
    }
    check_flags_suit("numbered tiles", grids.start.cells[0], options)?;
    if let Some((start, goal)) = tiles::halves(&grids.start, options) {
        grids.start = start;
        grids.goal.get_or_insert(goal);
    }
    fold(&mut grids, Custom::OfTiles, options)?;
    tiles::read(&grids, context.implied_goal, options)
}

fn check_flags_suit<'a>(family: &str, place: &'a str, options: &ReadOptions) -> Reading<'a, ()> {
    let has_metric = options.metric.is_some_and(|metric| metric != Metric::Step);
    match options
        .flag_for_blocks()
        .or(has_metric.then_some("--metric"))
    {
        Some(flag) => Err(Fault::at(
            place,
            format!("{flag} is for sliding blocks, not for {family}"),
        )),
        None => Ok(()),
    }
}

fn given_pegs<'a>(layouts: &[Reading<'a, Layout<'a>>]) -> Reading<'a, Vec<&'a str>> {
    match layouts[0].clone()? {
        Layout::Pegs(rows, None) => Ok(rows),
        Layout::Pegs(_, Some(second)) => Err(Fault::at(second[0], "a goal is one board")),
        Layout::Grids(grids) => Err(Fault::at(
            grids.start.cells[0],
            "a goal for Hanoi has a line for each peg",
        )
        .hint("write | 2 1/|/|")),
    }
}

/// Of the layouts of a goal, the one that has the start's number of cells, or else the first.
fn given_grid<'a>(layouts: &[Reading<'a, Layout<'a>>], cells: usize) -> Reading<'a, Grids<'a>> {
    let fits = |layout: &&Reading<Layout>| matches!(layout, Ok(Layout::Grids(grids)) if grids.start.cells.len() == cells);
    match layouts.iter().find(fits).unwrap_or(&layouts[0]).clone()? {
        Layout::Grids(grids) => match &grids.goal {
            Some(second) => Err(Fault::at(second.cells[0], "a goal is one board")),
            None => Ok(*grids),
        },
        Layout::Pegs(rows, _) => Err(Fault::at(
            rows[0],
            "this goal is for Hanoi, and the start is not",
        )),
    }
}

/// A goal for tiles of some size: the name of a standard one, or a board.
pub fn tile_goal(text: &str, size: Size) -> Result<Position, Located> {
    if let Some(goal) = StandardGoal::named(text) {
        return Ok(goal.position(size));
    }
    let source = tidy(text)?;
    let grids = given_grid(&Text::new(&source).layouts(), size.cells());
    let position = grids.and_then(|grids| tiles::position_of_size(&grids.start, size, None));
    position.map_err(|fault| fault.locate(&source))
}
