//! A move of a block or a car: its name, its cell or both, and then a route.

use super::{Parser, Stop};
use crate::family::{Action, Leg, Subject, Subjects, Way, WrittenMove};

impl<'a> Parser<'a, '_> {
    /// Takes the longest name that has a cell or a route after it.
    pub(super) fn piece_name(&mut self) -> Option<&'a str> {
        let Subjects::Pieces(names) = self.subjects else {
            return None;
        };
        let mut longest = None;
        for name in names {
            let mut after = *self;
            if !after.text.take(name) || longest.is_some_and(|length| length >= name.len()) {
                continue;
            }
            let is_number = name.ends_with(|c: char| c.is_ascii_digit());
            if is_number && after.text.0.starts_with(|c: char| c.is_ascii_digit()) {
                continue;
            }
            let has_cell = after.next(Self::row_and_column).is_some();
            if !is_number && !has_cell {
                after.count();
            }
            if after.has_way_next() {
                longest = Some(name.len());
            }
        }
        let (name, rest) = self.text.0.split_at(longest?);
        self.text.0 = rest;
        Some(name)
    }

    fn has_way_next(&self) -> bool {
        self.has_next(Self::direction_or_arrow) || self.has_next(Self::signed_leg)
    }

    /// Takes `+1` or `-2`.
    fn signed_leg(&mut self) -> Option<Leg> {
        let way = if self.text.take("+") {
            Way::Forwards
        } else if self.text.take("-") {
            Way::Backwards
        } else {
            return None;
        };
        self.text.skip_spaces();
        let steps = self.text.number()?;
        Some(Leg { way, steps })
    }

    pub(super) fn move_of_piece(&mut self) -> Result<WrittenMove<'a>, Stop> {
        let subject = self.piece_name().map(Subject::Piece);
        let cell = self.cell()?;
        if subject.is_none() && cell.is_none() {
            return Err(Stop::NoMove);
        }
        // `2 down 3 left` is two moves if there is a piece 3. The next move is taken to be written as this one is.
        let begins_next_move = |mut ahead: Self| {
            if !ahead.skip_to_move() {
                return false;
            }
            let has_name = subject.is_some() && ahead.piece_name().is_some();
            let has_cell = cell.is_some() && ahead.next(Self::row_and_column).is_some();
            has_name == subject.is_some()
                && has_cell == cell.is_some()
                && (has_name || ahead.has_way_next())
        };
        let mut count_before = self.count();
        let mut route = Vec::new();
        loop {
            if let Some(leg) = self.next(Self::signed_leg) {
                route.push(leg);
            } else if let Some(direction) = self.direction()? {
                let is_in_run = !self.text.letters().is_empty();
                let mut steps = count_before.take();
                if steps.is_none() && !is_in_run && !begins_next_move(*self) {
                    steps = self.count();
                }
                route.push(Leg {
                    way: Way::Towards(direction),
                    steps: steps.unwrap_or(1),
                });
                if is_in_run {
                    continue;
                }
            } else {
                break;
            }
            if self.text.0.is_empty() || begins_next_move(*self) {
                break;
            }
        }
        if route.is_empty() || route.iter().any(|leg| leg.steps == 0) {
            return Err(Stop::NoMove);
        }
        Ok(WrittenMove {
            subject,
            cell,
            action: Action::Route(route),
        })
    }
}
