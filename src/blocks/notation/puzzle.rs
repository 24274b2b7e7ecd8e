//! From grids to a puzzle of blocks: the dialect, the conventions, and then the exact reader.

use super::conventions::{exits, settle};
use super::exact::{self, Goal};
use super::{notes, plain, read_course};
use crate::blocks::rules::BlockRules;
use crate::family::{Choice, Pieces, Problem, ReadOptions, Unread};
use crate::rules::{Metric, Rules};
use crate::text::cutting::Grids;
use crate::text::{Dialect, Fault, Reading};

pub fn read<'a>(grids: Grids<'a>, options: &ReadOptions) -> Result<Problem, Unread<'a>> {
    let place = grids.start.cells[0];
    if options.wrap || options.free_shifts {
        return Err(Fault::at(
            place,
            "--wrap and --free-shifts are for numbered tiles, not for sliding blocks",
        )
        .into());
    }
    if options.goal.is_some() && grids.goal.is_none() && !options.has_exit_goal() {
        return Err(Fault::at(
            place,
            "for sliding blocks, a goal is exit, a board, or a file that holds one",
        )
        .into());
    }
    let (mut rules, start, dialect, mut notes, plain) = match read_course::read(&grids, options)? {
        Some(course) => (
            course.rules,
            course.start,
            course.dialect,
            course.notes,
            course.plain,
        ),
        None => {
            let (settings, game) = settle(grids, options)?;
            let (rules, start) = exact::puzzle(&settings)
                .map_err(|fault| Unread::offering(fault, offers(&settings.goal)))?;
            let notes = Vec::from_iter(notes::reading(&rules, &settings, game));
            (
                rules,
                start,
                Dialect::Letters,
                notes,
                plain::of_marks(&settings, options),
            )
        }
    };
    apply_flags(&mut rules, place, options)?;
    if !rules.has_goal() && !options.may_lack_goal {
        return Err(Fault::at(
            place,
            "this puzzle has no goal: its second grid shows no piece",
        )
        .into());
    }
    if options.metric.is_none() && rules.has_lanes() {
        notes.push(format!(
            "each step counts as a move here; --metric {} counts as the cards do",
            Metric::Line.name()
        ));
    }
    Ok(Problem {
        notes,
        plain: Some(plain),
        ..Problem::new(rules, start, dialect)
    })
}

/// A goal that does not suit the pieces may suit others, and a target that cannot leave by one side may by another.
fn offers(goal: &Goal) -> Vec<Choice> {
    match goal {
        Goal::None => Vec::new(),
        Goal::Grid(_) => [Pieces::Region, Pieces::Cell].map(Choice::Pieces).into(),
        Goal::Exit(..) => exits().into(),
    }
}

fn apply_flags<'a>(
    rules: &mut BlockRules,
    place: &'a str,
    options: &ReadOptions,
) -> Reading<'a, ()> {
    rules.metric = options.metric.unwrap_or_default();
    if options.has_exit_goal() && !rules.has_lanes() {
        rules
            .aim_for_exit()
            .map_err(|cause| Fault::at(place, cause))?;
    }
    Ok(())
}
