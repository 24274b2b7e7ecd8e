//! Judging one step of a tile solution.

use super::notation::{BLANK_MARKS, COMPASS, SHIFTS, how_to_shift};
use super::rules::{TileRules, blank_of};
use crate::family::{IllegalStep, Judge, Judgement, Mover};
use crate::rules::{Direction, Move, Rules};
use crate::text::lines::Line;
use crate::text::{Scanner, in_words};

/// In move order.
const ARROWS: &str = "ULRD";

impl Judge for TileRules {
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Result<usize, IllegalStep> {
        let legal = self
            .moves(before)
            .into_iter()
            .filter(|&step| self.after(before, step) == after);
        if let Some(cost) = legal.map(Move::cost).min() {
            return Ok(cost);
        }
        let moved: Vec<_> = before
            .iter()
            .zip(after)
            .filter(|&(old, new)| old != new && *old != 0)
            .collect();
        let cause = match moved[..] {
            [(tile, _)] => format!("tile {tile} jumped: it was not next to the blank"),
            _ => format!("{} tiles moved; a move slides one", in_words(moved.len())),
        };
        Err(cause.into())
    }

    fn follow_move(
        &self,
        text: &mut Scanner,
        position: &mut [u16],
        mover: Mover,
    ) -> Option<Judgement> {
        let is_sentence = text.sentence_number();
        let step = if let Some((_, shift)) = SHIFTS
            .into_iter()
            .find(|(name, _)| text.word(name).is_some())
        {
            let mut rest = Scanner(text.0.trim_start());
            if rest.word(how_to_shift(shift)).is_some() {
                text.0 = rest.0;
            }
            if self.free_shifts {
                Ok(shift)
            } else {
                Err("rows shift only with --free-shifts".into())
            }
        } else if text.word("tile").is_some()
            || (!is_sentence && text.0.starts_with(|c: char| c.is_ascii_digit()))
        {
            let tile = text.number()?;
            self.slide_tile(position, tile, text.direction_word())
        } else if let Some(way) = text
            .direction_word()
            .or_else(|| text.direction_letter(ARROWS))
        {
            let way = if mover == Mover::Tile {
                way.opposite()
            } else {
                way
            };
            return Some(self.slide_blank(position, way, text.count()));
        } else {
            let way = text.direction_letter(COMPASS)?;
            let rest_of_word = match way {
                Direction::Up => "orth",
                Direction::Left => "est",
                Direction::Right => "ast",
                Direction::Down => "outh",
            };
            text.word(rest_of_word);
            return Some(self.slide_blank(position, way, text.count()));
        };
        Some(step.map(|step| {
            self.apply(position, step);
            step.cost()
        }))
    }

    fn has_two_readings(&self, line: &str) -> bool {
        let mut text = Scanner(line);
        text.skip_separators();
        text.sentence_number();
        text.direction_letter(ARROWS).is_some()
    }

    fn move_example(&self) -> &'static str {
        "a move is N, S, E or W for the way that the blank goes; or U, D, L or R, with any count as in U2; or a tile's number"
    }

    /// No board starts with a letter or with `1. `, and every board has a blank.
    fn is_list_of_moves(&self, lines: &[Line], _: &[u16]) -> bool {
        let mut text = Scanner(lines[0].text);
        text.skip_separators();
        let words = lines
            .iter()
            .flat_map(|line| line.text.split([' ', '\t', ',', ';', '[', ']', '(', ')']))
            .filter(|word| !word.is_empty());
        let is_tile = |word: &str| {
            word.parse()
                .is_ok_and(|tile| (1..self.size.cells()).contains(&tile))
        };
        let starts_with_word = text
            .0
            .starts_with(|c: char| c.is_alphabetic() && !BLANK_MARKS.contains(&c));
        starts_with_word || text.sentence_number() || words.take(self.size.cells() + 2).all(is_tile)
    }
}

impl TileRules {
    /// Makes so many moves one way, as speed solvers write them: `U2` is up and up again.
    fn slide_blank(&self, position: &mut [u16], way: Direction, count: usize) -> Judgement {
        let mut after = position.to_vec();
        for _ in 0..count {
            let blank = blank_of(&after);
            let next = self
                .neighbour(blank, way)
                .ok_or("the blank would leave the board")?;
            self.apply(&mut after, Move::slide(blank, next));
        }
        position.copy_from_slice(&after);
        Ok(count)
    }

    fn slide_tile(
        &self,
        position: &[u16],
        tile: usize,
        way: Option<Direction>,
    ) -> Result<Move, String> {
        let blank = blank_of(position);
        let ways = Direction::ALL
            .into_iter()
            .filter(|&any| way.is_none_or(|way| way == any));
        let cell = ways
            .filter_map(|way| self.neighbour(blank, way.opposite()))
            .find(|&cell| usize::from(position[cell]) == tile);
        cell.map(|cell| Move::slide(blank, cell))
            .ok_or_else(|| match way {
                Some(way) => format!(
                    "tile {tile} cannot go {}: the blank is not there",
                    way.name()
                ),
                None => format!("tile {tile} is not next to the blank"),
            })
    }
}
