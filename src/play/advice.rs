//! The solution that hints follow.

use crate::rules::{Move, Rules};
use crate::search::Outcome;

/// Looks for a solution from a position: at a glance, or for longer if the player has asked.
pub type Adviser<'a> = &'a dyn Fn(&[u16], bool) -> Advice;

#[derive(Clone)]
pub struct Advice {
    pub outcome: Outcome<Move>,
    pub is_shortest: bool,
}

impl Advice {
    /// What is left of it once the player has gone from one position to another.
    ///
    /// A shortest solution is kept only while it is followed. Any other is kept through every move, by a way
    /// back to it: a fresh one each time could lead in circles.
    pub fn after_move(self, rules: &dyn Rules, before: &[u16], now: &[u16]) -> Option<Advice> {
        let mut moves = self.outcome.ok()?;
        let next = rules.after(before, *moves.first()?);
        let move_to = |position: &[u16]| {
            rules
                .moves(now)
                .into_iter()
                .find(|&step| rules.after(now, step) == position)
        };
        if next == now {
            moves.remove(0);
        } else if self.is_shortest {
            return None;
        } else if let Some(step) = move_to(&next) {
            moves[0] = step;
        } else {
            moves.insert(0, move_to(before)?);
        }
        Some(Advice {
            outcome: Ok(moves),
            is_shortest: self.is_shortest,
        })
    }
}
