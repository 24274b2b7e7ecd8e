//! Judging one step of a tile solution.

use super::notation::{COMPASS, SHIFTS};
use super::rules::{TileRules, blank_of};
use crate::family::{Judge, Judgement};
use crate::rules::{Direction, Move, Rules};
use crate::text::lines::Line;
use crate::text::{Scanner, in_words};

impl Judge for TileRules {
    fn judge_step(&self, before: &[u16], after: &[u16]) -> Judgement {
        let legal = self.moves(before).into_iter().filter(|&step| self.after(before, step) == after);
        if let Some(cost) = legal.map(Move::cost).min() {
            return Ok(cost);
        }
        let moved: Vec<_> = before.iter().zip(after).filter(|&(old, new)| old != new && *old != 0).collect();
        Err(match moved[..] {
            [(tile, _)] => format!("tile {tile} jumped: it was not next to the blank"),
            _ => format!("{} tiles moved; a move slides one", in_words(moved.len())),
        })
    }

    fn follow_move(&self, text: &mut Scanner, position: &mut [u16]) -> Option<Judgement> {
        let step = match SHIFTS.into_iter().find(|(name, _)| text.word(name).is_some()) {
            Some((_, shift)) if self.free_shifts => Ok(shift),
            Some(_) => Err("rows shift only with --free-shifts".into()),
            None => self.slide_blank(position, text.direction_letter(COMPASS)?),
        };
        Some(step.map(|step| {
            self.apply(position, step);
            step.cost()
        }))
    }

    fn move_example(&self) -> &'static str {
        "a move is N, S, E or W: the way that the blank goes"
    }

    /// No tile board starts with a letter.
    fn is_list_of_moves(&self, lines: &[Line], _: &[u16]) -> bool {
        let mut text = Scanner(lines[0].text);
        text.skip_separators() && text.0.starts_with(char::is_alphabetic)
    }
}

impl TileRules {
    fn slide_blank(&self, position: &[u16], way: Direction) -> Result<Move, String> {
        let blank = blank_of(position);
        Ok(Move::slide(blank, self.neighbour(blank, way).ok_or("the blank would leave the board")?))
    }
}
