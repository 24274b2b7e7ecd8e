//! A move of numbered tiles: a tile, a direction, or both.

use super::{Parser, Stop};
use crate::family::{Action, Subject, WrittenMove};
use crate::referee::moves::questions::Question;
use crate::referee::moves::scanner::is_among;
use crate::rules::Move;

const BLANK_WORDS: [&str; 5] = ["blank", "empty", "space", "gap", "hole"];

impl<'a> Parser<'a, '_> {
    /// Takes `shift-up` or `shift-down`, with the words in brackets that a sentence adds.
    pub(super) fn shift(&mut self) -> Option<Move> {
        let shift = if self.text.take("shift-up") {
            Move::ShiftUp
        } else if self.text.take("shift-down") {
            Move::ShiftDown
        } else {
            return None;
        };
        if self.text.take(" (move every row") {
            self.text.0 = self.text.0.split_once(')')?.1;
        }
        Some(shift)
    }

    /// Two numbers are two tiles, unless they stand in brackets or after `row`, and a direction follows.
    fn has_cell_next(&self) -> bool {
        let mut ahead = *self;
        ahead.skip_fillers();
        let has_word = is_among(ahead.text.letters(), &["row"]);
        ahead.row_and_column().is_some()
            && (has_word || ahead.text.0.starts_with([')', ']']))
            && ahead.has_next(Self::direction_or_arrow)
    }

    pub(super) fn move_of_tile(&mut self) -> Result<WrittenMove<'a>, Stop> {
        let mut written = WrittenMove {
            subject: None,
            cell: None,
            action: Action::Unsaid,
        };
        if let Some(shift) = self.shift() {
            written.action = Action::Shift(shift);
            return Ok(written);
        }
        let mut steps = 1;
        if self.text.take_word(&BLANK_WORDS) {
            self.next(|ahead| ahead.text.take_word(&BLANK_WORDS).then_some(()));
            written.subject = Some(Subject::Blank);
        } else if self.text.0.starts_with(|c: char| c.is_ascii_digit()) && !self.has_cell_next() {
            let number = self.text.number().ok_or(Stop::NoMove)?;
            let has_joined_letter = self.text.letters().len() == 1;
            if has_joined_letter && self.answers.to(Question::CountComesFirst)? {
                steps = number;
            } else {
                written.subject = Some(tile_or_blank(number));
            }
        }
        if self.has_cell_next() {
            written.cell = self.cell()?;
        }
        let Some(mut direction) = self.direction()? else {
            let is_a_tile = matches!(written.subject, Some(Subject::Numbered(_)));
            return if is_a_tile {
                Ok(written)
            } else {
                Err(Stop::NoMove)
            };
        };
        let is_unnamed = written.subject.is_none() && written.cell.is_none();
        let is_joined = self.text.0.starts_with(|c: char| c.is_ascii_digit());
        let is_in_run = !self.text.letters().is_empty();
        let mut ahead = *self;
        if !is_unnamed && ahead.count() == Some(1) && !ahead.has_next(Self::direction_or_arrow) {
            *self = ahead;
        } else if (is_unnamed || written.subject == Some(Subject::Blank))
            && self.answers.to(Question::CountComesFirst) != Ok(true)
            && !is_in_run
            && let Some(number) = self.count()
        {
            if is_unnamed && !is_joined && self.answers.to(Question::TileFollowsWay)? {
                written.subject = Some(tile_or_blank(number));
            } else {
                steps = number;
            }
        }
        if written.subject.is_none()
            && written.cell.is_none()
            && self.answers.to(Question::TileGoes)?
        {
            direction = direction.opposite();
        }
        if steps == 0 {
            return Err(Stop::NoMove);
        }
        written.action = Action::straight(direction, steps);
        Ok(written)
    }
}

fn tile_or_blank(number: usize) -> Subject<'static> {
    if number == 0 {
        Subject::Blank
    } else {
        Subject::Numbered(number)
    }
}
