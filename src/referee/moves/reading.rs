//! One way to read a list of moves, with the replay that it gives.

use super::asides::{self, COUNT_WORDS, Words};
use super::parser::{Parser, Stop};
use super::questions::{Answers, Question};
use super::run;
use super::scanner::Scanner;
use crate::family::{Action, BadMove, Problem, Subject, Subjects, WrittenMove};
use crate::referee::replay::{LineNumber, Replay};
use crate::referee::review::{Claim, Mistake, MistakeKind, Review, wrong_cost};
use crate::rules::Direction;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

#[derive(Clone)]
pub struct Reading<'a> {
    answers: Answers,
    replay: Replay<'a>,
    /// Whether each move is a number alone, such as a tile's, once there has been one. The two forms are never mixed.
    has_bare_numbers: Option<bool>,
    /// The number before the moves.
    count: Option<Count>,
    /// The number of the last line, where [`Question::LinesAreNumbered`].
    line_number: Option<usize>,
    /// Its answers have turned out to be unlikely, so it cannot show that the list is valid.
    is_far_fetched: bool,
    /// The first line of totals or words after the moves. It is a mistake if another move follows.
    closing: Option<Mistake>,
    /// The first that is no total. That is also a mistake if the moves have not reached a goal.
    closing_words: Option<Mistake>,
    warnings: Vec<String>,
}

#[derive(Clone, Copy)]
struct Count {
    number: usize,
    line: usize,
    is_alone: bool,
}

/// Lines that one reading has found to be one move and nothing else. A long list has few different lines.
pub type KnownLines<'t> = FxHashMap<&'t str, WrittenMove<'t>>;

/// Where a reading is in a line.
#[derive(Clone, Copy)]
pub struct Place<'t> {
    line: &'t str,
    rest: &'t str,
    /// How many moves of the line are behind it.
    moves: usize,
}

impl<'t> Place<'t> {
    fn start_of(line: &'t str) -> Self {
        Place {
            line,
            rest: line,
            moves: 0,
        }
    }

    fn pass_move(&mut self, rest: &'t str) {
        self.rest = rest;
        self.moves += 1;
    }
}

/// The greatest is that of the reading to report. Of two with one outcome, it has the fewer unusual answers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit(Outcome, Reverse<usize>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    FarFetched,
    Stopped {
        legal_moves: usize,
        has_read_all: bool,
    },
    Valid,
}

/// What comes next in a line.
enum Item<'t> {
    Move {
        written: WrittenMove<'t>,
        is_bare_number: bool,
    },
    Count(usize),
    LineNumber(usize),
    Label,
    /// It fills the rest of the line.
    Total,
    End,
}

impl<'a> Reading<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Reading {
            answers: Answers::default(),
            replay: Replay::new(problem),
            has_bare_numbers: None,
            count: None,
            line_number: None,
            is_far_fetched: false,
            closing: None,
            closing_words: None,
            warnings: Vec::new(),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.replay.mistake.is_some()
    }

    pub fn steps(&self) -> usize {
        self.replay.steps
    }

    pub fn follow_line<'t>(
        &mut self,
        text: &'t str,
        known: &mut KnownLines<'t>,
        subjects: &Subjects,
        line: LineNumber,
        copies: &mut Vec<(Self, Place<'t>)>,
    ) {
        if self.has_ended() {
            return;
        }
        if let Some(written) = known.get(text) {
            let end = Place {
                line: text,
                rest: "",
                moves: 1,
            };
            return self.make_move(written, end, subjects, line);
        }
        let steps_before = self.steps();
        self.follow(Place::start_of(text), subjects, line, copies);
        // What a number means at the start of a line can still change, until there are more moves than it could count.
        let is_settled = steps_before > 0
            && self.line_number.is_none()
            && !text
                .parse()
                .is_ok_and(|number: usize| number >= steps_before);
        if is_settled && self.steps() == steps_before + 1 && !self.has_ended() {
            self.learn_line(text, known, subjects);
        }
    }

    fn learn_line<'t>(&self, text: &'t str, known: &mut KnownLines<'t>, subjects: &Subjects) {
        /// Where lines have numbers of their own, none comes again.
        const MOST_KNOWN_LINES: usize = 200;
        if known.len() == MOST_KNOWN_LINES {
            return;
        }
        let mut place = Place::start_of(text);
        if let Ok(Item::Move { written, .. }) = self.next_item(&mut place, subjects)
            && matches!(self.next_item(&mut place, subjects), Ok(Item::End))
        {
            known.insert(text, written);
        }
    }

    fn follow_run_of_directions(
        &mut self,
        place: &mut Place,
        subjects: &Subjects,
        line: LineNumber,
    ) {
        let Ok(tile_goes) = self.answers.to(Question::TileGoes) else {
            return;
        };
        let mut run = run::directions(place.rest).peekable();
        if run.peek().is_none() {
            return;
        }
        let moves = Direction::ALL.map(|way| WrittenMove {
            subject: None,
            cell: None,
            action: Action::straight(if tile_goes { way.opposite() } else { way }, 1),
        });
        while !self.has_ended()
            && let Some((direction, rest)) = run.next()
        {
            place.pass_move(rest);
            self.make_move(&moves[direction as usize], *place, subjects, line);
        }
    }

    fn follow_run_of_tiles(&mut self, place: &mut Place, subjects: &Subjects, line: LineNumber) {
        let mut run = run::tiles(place.rest);
        while !self.has_ended()
            && let Some((tile, rest)) = run.next()
        {
            let written = WrittenMove {
                subject: Some(Subject::Numbered(tile)),
                cell: None,
                action: Action::Unsaid,
            };
            place.pass_move(rest);
            self.make_move(&written, *place, subjects, line);
        }
    }

    /// Follows the rest of a line. At each new question it answers no, and leaves a copy of itself that answers yes.
    pub fn follow<'t>(
        &mut self,
        mut place: Place<'t>,
        subjects: &Subjects,
        line: LineNumber,
        copies: &mut Vec<(Self, Place<'t>)>,
    ) {
        while !self.has_ended() {
            let mut after = place;
            match self.next_item(&mut after, subjects) {
                Ok(Item::End) => return,
                Ok(item) => {
                    place = after;
                    self.take(item, &mut place, subjects, line);
                }
                Err(Stop::Asks(question)) => {
                    let mut copy = self.clone();
                    copy.answers.add(question, true);
                    copies.push((copy, place));
                    self.answers.add(question, false);
                }
                Err(Stop::NoMove) => return self.take_other_words(place, subjects, line),
            }
        }
    }

    fn next_item<'t>(&self, place: &mut Place<'t>, subjects: &Subjects) -> Result<Item<'t>, Stop> {
        let mut parser = Parser {
            text: Scanner(place.rest),
            subjects,
            answers: &self.answers,
        };
        if !parser.skip_to_move() {
            return Ok(Item::End);
        }
        if place.moves == 0
            && let Some(item) = self.number_before_moves(&mut parser, *place)?
        {
            place.rest = parser.text.0;
            return Ok(item);
        }
        let from_move = parser.text.0;
        let written = match parser.written_move() {
            Ok(written) => written,
            Err(Stop::NoMove) => return self.aside(place, subjects),
            Err(asks) => return Err(asks),
        };
        let text = &from_move[..from_move.len() - parser.text.0.len()];
        let is_bare_number = text.bytes().all(|byte| byte.is_ascii_digit());
        let is_like_the_others = matches!(written.action, Action::Shift(_))
            || self.has_bare_numbers != Some(!is_bare_number);
        if !is_like_the_others || (is_bare_number && asides::begins_with_unit(parser.text.0)) {
            return self.aside(place, subjects);
        }
        place.rest = parser.text.0;
        Ok(Item::Move {
            written,
            is_bare_number,
        })
    }

    /// Takes a number that is no part of a move, if this reading has it so.
    fn number_before_moves<'t>(
        &self,
        parser: &mut Parser<'t, '_>,
        place: Place,
    ) -> Result<Option<Item<'t>>, Stop> {
        let mut after = *parser;
        let Some(number) = after.text.number() else {
            return Ok(None);
        };
        let skipped = &place.rest[..place.rest.len() - parser.text.0.len()];
        // After a word such as `tile`, it is the subject.
        if skipped.contains(char::is_alphabetic) {
            return Ok(None);
        }
        let is_first = self.replay.steps == 0 && self.count.is_none() && self.line_number.is_none();
        let is_start_of_line = place.rest.len() == place.line.len();
        let may_be_numbered = self.line_number.is_some() || (self.replay.steps == 0 && number <= 1);
        let is_right_count =
            self.replay.steps > 0 && [self.replay.cost, self.replay.steps].contains(&number);
        let is_alone = is_start_of_line && skipped.is_empty() && after.text.0.is_empty();
        let mut after_unit = Scanner(after.text.0.trim_ascii_start());
        let item = if is_right_count && is_alone && self.answers.to(Question::EndsWithCount)? {
            Item::Total
        } else if is_first
            && after_unit.take_word(&COUNT_WORDS)
            && !asides::is_total(place.rest, after.subjects)
        {
            after.text = after_unit;
            Item::Count(number)
        } else if is_first
            && could_follow_count(after)
            && self.answers.to(Question::BeginsWithCount)?
        {
            Item::Count(number)
        } else if is_start_of_line
            && may_be_numbered
            && asides::first_move(after.text.0, after.subjects).is_some()
            && self.answers.to(Question::LinesAreNumbered)?
        {
            Item::LineNumber(number)
        } else {
            return Ok(None);
        };
        *parser = after;
        Ok(Some(item))
    }

    fn aside<'t>(&self, place: &mut Place<'t>, subjects: &Subjects) -> Result<Item<'t>, Stop> {
        let after_label = asides::after_label(place.rest, subjects);
        let may_hold_the_move = self.replay.steps == 0
            && after_label.is_some()
            && asides::is_label_of_moves(place.rest);
        if asides::is_total(place.rest, subjects) && !may_hold_the_move {
            place.rest = "";
            return Ok(Item::Total);
        }
        place.rest = after_label.ok_or(Stop::NoMove)?;
        Ok(Item::Label)
    }

    fn take(&mut self, item: Item, place: &mut Place, subjects: &Subjects, line: LineNumber) {
        match item {
            Item::Move {
                written,
                is_bare_number,
            } => {
                place.moves += 1;
                if !matches!(written.action, Action::Shift(_)) {
                    self.has_bare_numbers = Some(is_bare_number);
                }
                self.make_move(&written, *place, subjects, line);
                match (subjects, self.has_bare_numbers) {
                    (Subjects::Tiles, Some(true)) => {
                        self.follow_run_of_tiles(place, subjects, line)
                    }
                    (Subjects::Tiles, Some(false)) => {
                        self.follow_run_of_directions(place, subjects, line)
                    }
                    _ => {}
                }
            }
            Item::Count(number) => {
                self.count = Some(Count {
                    number,
                    line: line(),
                    is_alone: asides::first_move(place.rest, subjects).is_none(),
                });
            }
            Item::LineNumber(number) => {
                self.is_far_fetched |= self
                    .line_number
                    .is_some_and(|last| number.checked_sub(1) != Some(last));
                self.line_number = Some(number);
            }
            Item::Total if self.closing.is_none() => {
                self.closing = Some(Mistake::unreadable(line(), place.line))
            }
            Item::Total | Item::Label | Item::End => {}
        }
    }

    fn make_move(
        &mut self,
        written: &WrittenMove,
        place: Place,
        subjects: &Subjects,
        line: LineNumber,
    ) {
        if self.closing.is_some() {
            self.replay.mistake = self.closing.take();
            return;
        }
        self.is_far_fetched |= self.line_number.is_some() && place.moves > 1;
        match self.replay.follow_move(written, line) {
            Ok(()) => {}
            // Words that only begin as a move does are no move.
            Err(BadMove::Illegal(_)) if !self.can_read_on(place, subjects) => {
                self.replay.mistake = Some(Mistake::unreadable(line(), place.line));
            }
            Err(BadMove::Illegal(cause)) => self.replay.refuse_move(&cause, line()),
            Err(BadMove::Unclear(cause)) => {
                self.replay.mistake = Some(Mistake::new(MistakeKind::Unreadable, line(), cause));
            }
        }
    }

    /// Whether the next few items of a line can be read, with the usual answer to any new question.
    fn can_read_on(&self, mut place: Place, subjects: &Subjects) -> bool {
        const ITEMS_TRIED: usize = 100;
        // Numbers in round brackets may be cells.
        if self.has_bare_numbers == Some(true) && place.line.contains('(') {
            return false;
        }
        let mut trial = self.clone();
        for _ in 0..ITEMS_TRIED {
            match trial.next_item(&mut place, subjects) {
                Ok(Item::End) => break,
                Ok(_) => {}
                Err(Stop::Asks(question)) => trial.answers.add(question, false),
                Err(Stop::NoMove) => return false,
            }
        }
        true
    }

    fn take_other_words(&mut self, place: Place, subjects: &Subjects, line: LineNumber) {
        if place.moves > 0 || asides::kind_of_words(place.line, subjects) != Words::Prose {
            let mistake = Mistake::unreadable(line(), place.rest.trim_start_matches([' ', ',']));
            self.replay.mistake = self.closing_words.take().or(Some(mistake));
        } else if self.closing_words.is_none() {
            let line = line();
            self.closing_words = Some(Mistake::unreadable(line, place.line));
            self.closing = self.closing.take().or(self.closing_words.clone());
            self.warnings.push(format!(
                "line {line}: '{:.40}' is taken for words after the moves, and skipped",
                place.line
            ));
        }
    }

    pub fn finish(&mut self, last_line: usize) {
        if !self.has_ended() && !self.replay.is_at_goal() {
            self.replay.mistake = self.closing_words.take();
        }
        self.replay.finish(last_line);
        let Some(count) = self.count else { return };
        if ![self.replay.cost, self.replay.steps].contains(&count.number) {
            self.is_far_fetched |= !count.is_alone || self.has_bare_numbers != Some(false);
            let warning = wrong_cost(count.line, &count.number.to_string(), self.replay.cost);
            self.warnings.extend(warning);
        }
    }

    pub fn merit(&self) -> Merit {
        let outcome = match &self.replay.mistake {
            None if self.is_far_fetched => Outcome::FarFetched,
            None => Outcome::Valid,
            Some(mistake) => Outcome::Stopped {
                legal_moves: self.replay.steps,
                has_read_all: mistake.kind != MistakeKind::Unreadable,
            },
        };
        Merit(outcome, Reverse(self.answers.unusual()))
    }

    pub fn into_review(self) -> Review {
        let mut review = self.replay.into_review(Claim::Moves);
        review.readings = self.answers.in_words();
        if review.mistake.is_none() {
            review.warnings.extend(self.warnings);
        }
        review
    }
}

/// A count stands alone, or before moves that could not have it for their subject.
fn could_follow_count(mut after: Parser) -> bool {
    if !after.skip_to_move() {
        return true;
    }
    let first = asides::first_move(after.text.0, after.subjects);
    let Some(second) = first.and_then(|first| asides::first_move(first.rest, after.subjects))
    else {
        return false;
    };
    let names_a_tile = second.has_action && second.text.contains(|c: char| c.is_ascii_digit());
    matches!(after.subjects, Subjects::Tiles) && !names_a_tile
}
