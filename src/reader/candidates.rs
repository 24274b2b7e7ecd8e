//! Reading a text in every way that a convention allows, and answering only if that gives one puzzle.

use super::families::{self, Context};
use super::texts::Texts;
use crate::family::{Choice, Problem, ReadOptions, Standing, Unread};
use crate::system::program::typed;
use crate::text::layout::{Layout, Loose, Text};
use crate::text::packaging::code;
use crate::text::{Dialect, Fault, Located, Reading};
use crate::tiles::notation::ImpliedGoal;
use std::cell::OnceCell;

/// No refusal tries more settings than this, or names more ways out.
const MOST_TRIES: usize = 48;
const MOST_WAYS_OUT: usize = 6;

struct Candidate {
    problem: Problem,
    choices: Vec<Choice>,
}

/// Settings that gave no puzzle.
struct Failure<'a> {
    unread: Unread<'a>,
    options: ReadOptions,
    choices: Vec<Choice>,
}

/// The layouts of a puzzle's text, which are the same under any settings.
struct Layouts<'a> {
    text: Text<'a>,
    strict: Vec<Reading<'a, Layout<'a>>>,
    /// A line that those take for a comment, and the layouts in which it is a row.
    rivals: Option<(&'a str, Vec<Reading<'a, Layout<'a>>>)>,
    loose: OnceCell<Vec<Loose<'a>>>,
    of_goal: Option<Vec<Reading<'a, Layout<'a>>>>,
    implied_goal: ImpliedGoal,
}

/// The puzzles and the failures so far.
#[derive(Default)]
struct Search<'a> {
    found: Vec<Candidate>,
    failures: Vec<Failure<'a>>,
    tries: usize,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Problem, Located> {
    let texts = Texts::new(text, options)?;
    let layouts = Layouts::of(&texts, options);
    let unread = match layouts.read(options) {
        Ok(problem) => return Ok(problem),
        Err(unread) => unread,
    };
    let is_a_doubt = unread.standing == Standing::Conventions;
    let mut fault = unread.fault.clone();
    let mut search = Search::default();
    search.follow_conventions(&layouts, Failure::of(unread, options));
    // A reading that lacks only a flag is as plausible as one that lacks none.
    let conventional = search.found.len();
    if conventional == 0 {
        fault = search.failures[0].unread.fault.clone();
    }
    let has_ambiguity = search
        .failures
        .iter()
        .any(|failure| failure.unread.fault.is_ambiguity);
    search.try_offers(&layouts);
    if conventional == 1 && !has_ambiguity && !search.has_rival_of_first() {
        return Ok(search.found.remove(0).into_answer());
    }
    let mut refusal = texts.locate(fault);
    refusal.is_about_a_board = is_a_doubt || layouts.has_rows();
    refusal.ways_out = search.found.iter().map(Candidate::in_words).collect();
    refusal
        .ways_out
        .extend(spaces_as_empty_cells(text, options));
    refusal.ways_out.truncate(MOST_WAYS_OUT);
    Err(refusal)
}

/// Every puzzle that a text may be taken for, with or without further flags.
pub fn all_readings(text: &str, options: &ReadOptions) -> Vec<Problem> {
    let Ok(texts) = Texts::new(text, options) else {
        return Vec::new();
    };
    let layouts = Layouts::of(&texts, options);
    let unread = match layouts.read(options) {
        Ok(problem) => return vec![problem],
        Err(unread) => unread,
    };
    let mut search = Search::default();
    search.follow_conventions(&layouts, Failure::of(unread, options));
    search.try_offers(&layouts);
    search
        .found
        .into_iter()
        .map(|candidate| candidate.problem)
        .collect()
}

/// This offer changes the layouts themselves, so the text is read again for it.
fn spaces_as_empty_cells(text: &str, options: &ReadOptions) -> Option<String> {
    let choice = Choice::Empty(" ".into());
    if text.contains('.') {
        return None;
    }
    let problem = read(text, &options.with(&choice)?).ok()?;
    let choices = vec![choice];
    Some(Candidate { problem, choices }.in_words())
}

impl Candidate {
    fn flags(&self) -> String {
        let words: Vec<String> = self.choices.iter().flat_map(Choice::words).collect();
        typed(words.iter().map(String::as_str))
    }

    fn meaning(&self) -> String {
        Vec::from_iter(self.choices.iter().map(Choice::meaning)).join(", and ")
    }

    fn in_words(&self) -> String {
        format!("if {}, add {}", self.meaning(), self.flags())
    }

    fn into_answer(mut self) -> Problem {
        let note = format!("only one reading gives a puzzle: {}", self.meaning());
        self.problem.notes.insert(0, note);
        self.problem
    }
}

impl<'a> Failure<'a> {
    fn of(unread: Unread<'a>, options: &ReadOptions) -> Self {
        Failure {
            unread,
            options: options.clone(),
            choices: Vec::new(),
        }
    }
}

impl<'a> Search<'a> {
    /// Reads each value of a doubt, and of any doubt that comes up then.
    fn follow_conventions(&mut self, layouts: &Layouts<'a>, failure: Failure<'a>) {
        if failure.unread.standing == Standing::Offers {
            return self.failures.push(failure);
        }
        let tries_before = self.tries;
        for choice in &failure.unread.choices {
            if let Some(further) = self.try_choice(layouts, &failure, choice) {
                self.follow_conventions(layouts, further);
            }
        }
        if self.tries == tries_before {
            self.failures.push(failure);
        }
    }

    fn try_offers(&mut self, layouts: &Layouts<'a>) {
        for failure in std::mem::take(&mut self.failures) {
            self.try_offers_of(layouts, &failure);
        }
    }

    fn try_offers_of(&mut self, layouts: &Layouts<'a>, failure: &Failure<'a>) {
        for choice in &failure.unread.choices {
            if self.tries < MOST_TRIES
                && self.found.len() < MOST_WAYS_OUT
                && let Some(further) = self.try_choice(layouts, failure, choice)
            {
                self.try_offers_of(layouts, &further);
            }
        }
    }

    /// Keeps the puzzle that one more choice gives, unless it is known already. Otherwise it returns the failure.
    fn try_choice(
        &mut self,
        layouts: &Layouts<'a>,
        from: &Failure<'a>,
        choice: &Choice,
    ) -> Option<Failure<'a>> {
        let options = from.options.with(choice)?;
        let choices = [&from.choices[..], std::slice::from_ref(choice)].concat();
        self.tries += 1;
        match layouts.read(&options) {
            Ok(problem)
                if self
                    .found
                    .iter()
                    .any(|known| known.problem.is_same_as(&problem)) => {}
            Ok(problem) => self.found.push(Candidate { problem, choices }),
            Err(unread) => {
                return Some(Failure {
                    unread,
                    options,
                    choices,
                });
            }
        }
        None
    }

    /// Whether another reading needs only a target or an exit. A slip in the goal is no reason to doubt the first.
    fn has_rival_of_first(&self) -> bool {
        let names_exit = |choice: &Choice| matches!(choice, Choice::Target(_) | Choice::Exit(_));
        self.found[1..]
            .iter()
            .any(|other| other.choices.iter().any(names_exit))
    }
}

impl<'a> Layouts<'a> {
    fn of(texts: &'a Texts, options: &ReadOptions) -> Self {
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
    fn has_rows(&self) -> bool {
        matches!(&self.strict[0], Ok(Layout::Grids(grids)) if !grids.is_flat || grids.goal.is_some())
    }

    /// The one puzzle that the layouts give under some settings, or else what stands in its way.
    fn read(&self, options: &ReadOptions) -> Result<Problem, Unread<'a>> {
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
        if outcomes.is_all_faults() {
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
