//! Reading a text in every way that a convention allows, and answering only if that gives one puzzle.

use super::layouts::Layouts;
use super::texts::Texts;
use crate::family::{Choice, Problem, ReadOptions, Standing, Unread};
use crate::system::program::typed;
use crate::text::Located;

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
