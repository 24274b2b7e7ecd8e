//! Playing blocks by hand.

use super::rules::BlockRules;
use crate::family::{Controls, Grip};
use crate::rules::{Direction, Move, Position};

impl Controls for BlockRules {
    fn grip(&self) -> Grip {
        Grip::Piece
    }

    fn keys(&self) -> &'static str {
        if self.marks.is_some() {
            "arrows slide   Tab, or its mark, picks a piece"
        } else {
            "arrows slide   Tab picks a piece"
        }
    }

    /// The other case serves where no mark has the one typed.
    fn pieces_marked(&self, typed: char) -> Vec<usize> {
        let marks = self.marks.as_ref().map_or(&[][..], |marks| &marks.pieces);
        let pieces_where = |fits: &dyn Fn(char) -> bool| -> Vec<usize> {
            (0..marks.len())
                .filter(|&piece| marks[piece].starts_with(fits))
                .collect()
        };
        let exact = pieces_where(&|first| first == typed);
        if exact.is_empty() {
            pieces_where(&|first| first.eq_ignore_ascii_case(&typed))
        } else {
            exact
        }
    }

    /// If the selected piece is blocked and just one other can go that way, that is the one meant.
    fn push(&self, position: &[u16], selected: Option<usize>, way: Direction) -> Option<Move> {
        let owners = self.owners(position);
        let step_of = |piece: usize| {
            let from = position[piece].into();
            self.step(&owners, piece, from, way)
                .map(|to| Move::slide(from, to))
        };
        if let Some(step) = selected.and_then(step_of) {
            return Some(step);
        }
        let others: Vec<Move> = (0..position.len()).filter_map(step_of).collect();
        match others[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn hint(&self, position: &[u16], step: Move) -> String {
        let route: Vec<_> = self
            .route_of(position, step)
            .into_iter()
            .map(Direction::name)
            .collect();
        format!("slide the selected piece {}", route.join(", "))
    }

    /// The steps of one piece in a row may be a single move.
    fn cost_of_turns(&self, turns: &[(Position, Move)]) -> usize {
        let runs = turns.chunk_by(|(_, first), (_, next)| {
            first.ends().map(|ends| ends.1) == next.ends().map(|ends| ends.0)
        });
        let route = |run: &[(Position, Move)]| {
            run.iter()
                .flat_map(|(before, step)| self.route_of(before, *step))
                .collect::<Vec<_>>()
        };
        runs.map(|run| self.metric.cost(&route(run))).sum()
    }
}
