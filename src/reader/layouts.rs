//! Reading all the layouts of a text by the same settings. They must agree on one puzzle.

use super::families::{self, Context};
use super::texts::Texts;
use crate::family::{Problem, ReadOptions, Standing, Unread};
use crate::text::layout::{Layout, Loose, Text};
use crate::text::packaging::code;
use crate::text::{Dialect, Fault, Reading};
use crate::tiles::notation::ImpliedGoal;
use std::cell::OnceCell;

/// The layouts of a puzzle's text, which are the same under any settings.
pub struct Layouts<'a> {
    text: Text<'a>,
    strict: Vec<Reading<'a, Layout<'a>>>,
    /// A line that those take for a comment, and the layouts in which it is a row.
    rivals: Option<(&'a str, Vec<Reading<'a, Layout<'a>>>)>,
    loose: OnceCell<Vec<Loose<'a>>>,
    of_goal: Option<Vec<Reading<'a, Layout<'a>>>>,
    implied_goal: ImpliedGoal,
}

impl<'a> Layouts<'a> {
    pub fn of(texts: &'a Texts, options: &ReadOptions) -> Self {
        let source = &*texts.puzzle.source;
        let mut text = Text::new(source);
        let mut implied_goal = ImpliedGoal::of(source);
        if let Some(list) = code::instance(source, &text.lines) {
            text.lines = Text::new(list).lines;
            implied_goal = ImpliedGoal::OfInstance;
        }
        text.has_pegs = options.input_format == Some(Dialect::Hanoi);
        let layouts_of_goal = |source: &'a str| {
            let mut goal = Text::new(source);
            goal.has_pegs = text.has_pegs;
            let mut layouts = goal.layouts();
            layouts.extend(
                goal.rival_layouts()
                    .into_iter()
                    .flat_map(|(_, rivals)| rivals),
            );
            layouts.extend(goal.loose_layouts().into_iter().map(|loose| loose.layout));
            layouts
        };
        Layouts {
            strict: text.layouts(),
            rivals: text.rival_layouts(),
            loose: OnceCell::new(),
            of_goal: texts
                .goal
                .as_ref()
                .map(|goal| layouts_of_goal(&goal.source)),
            implied_goal,
            text,
        }
    }

    /// Whether the text is surely meant as a board, and so is no mistyped name of a file.
    pub fn has_rows(&self) -> bool {
        matches!(&self.strict[0], Ok(Layout::Grids(grids)) if !grids.is_flat || grids.goal.is_some())
    }

    /// The one puzzle that the layouts give under some settings, or else what stands in its way.
    pub fn read(&self, options: &ReadOptions) -> Result<Problem, Unread<'a>> {
        let mut outcomes = Outcomes::default();
        let is_lone_grid = self.of_goal.is_none()
            && matches!(&self.strict[0], Ok(Layout::Grids(grids)) if !grids.is_flat && grids.goal.is_none());
        for (index, layout) in self.strict.iter().enumerate() {
            match self.read_layout(layout, options) {
                // A first line that makes a whole grid with the rest is a size only if a count bears that out.
                Ok(problem)
                    if index > 0
                        && is_lone_grid
                        && outcomes.is_all_faults()
                        && !problem.family.is_complete_by_count() => {}
                outcome => outcomes.add(layout.is_ok(), outcome),
            }
        }
        let is_complete = |problem: &Problem| problem.family.is_complete_by_count();
        if let Some((line, rivals)) = &self.rivals
            && !outcomes.puzzles.iter().any(is_complete)
        {
            for layout in rivals {
                match self.read_layout(layout, options) {
                    Ok(_) if !outcomes.puzzles.is_empty() => {
                        let fault = Fault::ambiguity(
                            line,
                            "this line may be a comment, or a row that begins with a wall",
                        );
                        return Err(fault.hint("set a comment apart by an empty line, or put commas between all cells").into());
                    }
                    outcome => outcomes.add(false, outcome),
                }
            }
        }
        // A label that leaves a doubt must not be set aside as a title.
        let has_ambiguity = self.strict[0]
            .as_ref()
            .is_err_and(|fault| fault.is_ambiguity);
        if outcomes.is_all_faults() && !has_ambiguity {
            for loose in self.loose.get_or_init(|| self.text.loose_layouts()) {
                match self.read_layout(&loose.layout, options) {
                    Ok(problem) if !is_borne_out(loose, &problem, self.of_goal.is_some()) => {}
                    Err(unread) if loose.may_lack_a_row && unread.standing == Standing::Offers => {}
                    outcome => outcomes.add(loose.layout.is_ok(), outcome),
                }
                if !outcomes.is_all_faults() {
                    break;
                }
            }
        }
        outcomes.conclusion(self.text.lines.first().map_or("", |line| line.text))
    }

    fn read_layout(
        &self,
        layout: &Reading<'a, Layout<'a>>,
        options: &ReadOptions,
    ) -> Result<Problem, Unread<'a>> {
        let context = Context {
            goal: self.of_goal.as_deref(),
            implied_goal: self.implied_goal,
        };
        families::read(layout.as_ref().map_err(Fault::clone)?, context, options)
    }
}

fn is_borne_out(loose: &Loose, problem: &Problem, is_goal_given: bool) -> bool {
    let may_have_walls = problem.dialect == Dialect::Letters;
    let has_goal_below = matches!(&loose.layout, Ok(Layout::Grids(grids)) if grids.goal.is_some());
    // A goal of the same size bears the start out, unless any marks will do and the title could be a row of them.
    let has_goal = (has_goal_below || is_goal_given) && !(may_have_walls && loose.may_lack_a_row);
    let is_complete = has_goal || problem.family.is_complete_by_count();
    (is_complete || !loose.needs_count) && !(may_have_walls && loose.needs_no_walls)
}

/// What the layouts of one text have given.
#[derive(Default)]
struct Outcomes<'a> {
    puzzles: Vec<Problem>,
    doubt: Option<Unread<'a>>,
    /// The first of those that got farthest, and whether its rows made a board.
    fault: Option<(bool, Unread<'a>)>,
}

impl<'a> Outcomes<'a> {
    fn add(&mut self, has_board: bool, outcome: Result<Problem, Unread<'a>>) {
        match outcome {
            Ok(problem) => self.puzzles.push(problem),
            Err(unread) if unread.standing == Standing::Conventions => {
                self.doubt.get_or_insert(unread);
            }
            Err(unread) => {
                if self
                    .fault
                    .as_ref()
                    .is_none_or(|&(had_board, _)| has_board && !had_board)
                {
                    self.fault = Some((has_board, unread));
                }
            }
        }
    }

    fn is_all_faults(&self) -> bool {
        self.puzzles.is_empty() && self.doubt.is_none()
    }

    fn conclusion(mut self, first_line: &'a str) -> Result<Problem, Unread<'a>> {
        if let Some(doubt) = self.doubt {
            return Err(doubt);
        }
        match self.puzzles.pop() {
            Some(problem) if self.puzzles.iter().all(|other| other.is_same_as(&problem)) => {
                Ok(problem)
            }
            Some(_) => {
                let fault = Fault::at(
                    first_line,
                    "the first line of the board may be a row, or may give its size",
                );
                Err(fault
                    .hint("take a size out, or give a row other marks")
                    .into())
            }
            None => Err(self.fault.expect("every text has a layout").1),
        }
    }
}
