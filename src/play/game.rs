//! The state of a game in progress, apart from any terminal.

use crate::family::{Family, Grip};
use crate::rules::{Direction, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Slide the selected piece, or the tile that can go that way.
    Push(Direction),
    NextPiece,
    PreviousPiece,
    /// Select the piece with this mark, or the next of several.
    Mark(char),
    /// Pick a disk up from this peg, or put it down there. Pegs count from 0.
    Peg(u16),
    Shift(Move),
    Undo,
    Redo,
    Restart,
}

pub struct Game<'a> {
    rules: &'a dyn Family,
    pub position: Position,
    /// The piece or disk in hand.
    pub selected: Option<usize>,
    /// Each move made, after the position that it was made from.
    done: Vec<(Position, Move)>,
    undone: Vec<Move>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a dyn Family, start: &[u16]) -> Self {
        let mut game = Game {
            rules,
            position: start.to_vec(),
            selected: None,
            done: Vec::new(),
            undone: Vec::new(),
        };
        game.select_next(false);
        game
    }

    pub fn is_won(&self) -> bool {
        self.rules.is_goal(&self.position)
    }

    /// In the puzzle's metric: the steps of one piece in a row may be a single move.
    pub fn moves_made(&self) -> usize {
        self.rules.cost_of_turns(&self.done)
    }

    /// Says whether it had any effect.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Push(way) => self
                .rules
                .push(&self.position, self.selected, way)
                .is_some_and(|step| self.try_move(step)),
            Action::NextPiece => self.select_next(false),
            Action::PreviousPiece => self.select_next(true),
            Action::Mark(typed) => self.select_marked(typed),
            Action::Peg(peg) => self.touch_peg(peg),
            Action::Shift(step) => self.try_move(step),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Restart => self.restart(),
        }
    }

    /// Makes a move if it is legal.
    pub fn try_move(&mut self, step: Move) -> bool {
        let is_legal = self.rules.moves(&self.position).contains(&step);
        if is_legal {
            self.undone.clear();
            self.advance(step);
        }
        is_legal
    }

    /// Takes in hand what a move would shift.
    pub fn point_at(&mut self, step: Move) {
        if let (Grip::Piece | Grip::Disk, Move::Slide { from, .. }) = (self.rules.grip(), step) {
            self.selected = self.position.iter().position(|&place| place == from);
        }
    }

    fn advance(&mut self, step: Move) {
        self.point_at(step);
        self.done.push((self.position.clone(), step));
        self.rules.apply(&mut self.position, step);
        self.put_disk_down();
    }

    fn undo(&mut self) -> bool {
        let Some((before, step)) = self.done.pop() else {
            return false;
        };
        self.position = before;
        self.undone.push(step);
        self.point_at(step);
        self.put_disk_down();
        true
    }

    fn redo(&mut self) -> bool {
        let Some(step) = self.undone.pop() else {
            return false;
        };
        self.advance(step);
        true
    }

    fn restart(&mut self) -> bool {
        let has_moved = !self.done.is_empty();
        while self.undo() {}
        has_moved
    }

    fn put_disk_down(&mut self) {
        if self.rules.grip() == Grip::Disk {
            self.selected = None;
        }
    }

    /// Goes round the pieces that can move, in reading order.
    fn select_next(&mut self, backwards: bool) -> bool {
        if self.rules.grip() != Grip::Piece {
            return false;
        }
        let mut moves = self.rules.moves(&self.position);
        if backwards {
            moves.reverse();
        }
        let here = self.selected.map(|piece| self.position[piece]);
        let is_further = |step: &&Move| matches!(**step, Move::Slide { from, .. } if Some(from) != here && (Some(from) < here) == backwards);
        moves
            .iter()
            .find(is_further)
            .or(moves.first())
            .map(|&step| self.point_at(step))
            .is_some()
    }

    fn select_marked(&mut self, typed: char) -> bool {
        let pieces = self.rules.pieces_marked(typed);
        let next = pieces.iter().find(|&&piece| Some(piece) > self.selected);
        let Some(&piece) = next.or(pieces.first()) else {
            return false;
        };
        self.selected = Some(piece);
        true
    }

    fn touch_peg(&mut self, peg: u16) -> bool {
        if self.rules.grip() != Grip::Disk {
            return false;
        }
        match self.selected.take().map(|disk| self.position[disk]) {
            Some(from) => from == peg || self.try_move(Move::Slide { from, to: peg }),
            None => {
                self.selected = self.position.iter().position(|&on| on == peg);
                self.selected.is_some()
            }
        }
    }
}
