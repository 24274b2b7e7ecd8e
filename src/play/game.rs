//! The state of a game in progress, apart from any terminal.

use crate::rules::tiles::blank_of;
use crate::rules::{BlockRules, Direction, Move, Position, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Slide the selected piece, or the tile that can go that way.
    Push(Direction),
    NextPiece,
    PreviousPiece,
    /// Pick a disk up from this peg, or put it down there. Pegs count from 0.
    Peg(u16),
    Shift(Move),
    Undo,
    Redo,
    Restart,
}

struct Turn {
    before: Position,
    step: Move,
}

pub struct Game<'a> {
    rules: &'a Rules,
    pub position: Position,
    /// The piece or disk in hand.
    pub selected: Option<usize>,
    done: Vec<Turn>,
    undone: Vec<Move>,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, start: &[u16]) -> Self {
        let mut game =
            Game { rules, position: start.to_vec(), selected: None, done: Vec::new(), undone: Vec::new() };
        game.select_next(false);
        game
    }

    pub fn is_won(&self) -> bool {
        self.rules.is_goal(&self.position)
    }

    /// In the puzzle's metric: the steps of one piece in a row may be a single move.
    pub fn moves_made(&self) -> usize {
        let Rules::Blocks(rules) = self.rules else {
            return self.done.iter().map(|turn| turn.step.cost()).sum();
        };
        let slide = |turn: &Turn| match turn.step {
            Move::Slide { from, to } => (from, to, rules.route_taken(&turn.before, from, to)),
            _ => unreachable!("blocks only slide"),
        };
        let slides: Vec<_> = self.done.iter().map(slide).collect();
        let route = |run: &[(u16, u16, Vec<Direction>)]| {
            run.iter().flat_map(|(.., route)| route.clone()).collect::<Vec<_>>()
        };
        slides.chunk_by(|first, next| first.1 == next.0).map(|run| rules.metric.cost(&route(run))).sum()
    }

    /// Says whether it had any effect.
    pub fn act(&mut self, action: Action) -> bool {
        match action {
            Action::Push(way) => self.push(way),
            Action::NextPiece => self.select_next(false),
            Action::PreviousPiece => self.select_next(true),
            Action::Peg(peg) => self.touch_peg(peg),
            Action::Shift(step) => self.try_move(step),
            Action::Undo => self.undo(),
            Action::Redo => self.undone.pop().map(|step| self.advance(step)).is_some(),
            Action::Restart => std::iter::from_fn(|| self.undo().then_some(())).count() > 0,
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
        if let (Rules::Blocks(_) | Rules::Hanoi(_), Move::Slide { from, .. }) = (self.rules, step) {
            self.selected = self.position.iter().position(|&place| place == from);
        }
    }

    fn advance(&mut self, step: Move) {
        self.point_at(step);
        self.done.push(Turn { before: self.position.clone(), step });
        self.rules.apply(&mut self.position, step);
        self.put_disk_down();
    }

    fn undo(&mut self) -> bool {
        let Some(Turn { before, step }) = self.done.pop() else { return false };
        self.position = before;
        self.undone.push(step);
        self.point_at(step);
        self.put_disk_down();
        true
    }

    fn put_disk_down(&mut self) {
        self.selected.take_if(|_| matches!(self.rules, Rules::Hanoi(_)));
    }

    fn push(&mut self, way: Direction) -> bool {
        let step = match self.rules {
            Rules::Blocks(rules) => self.push_piece(rules, way),
            Rules::Tiles(rules) => {
                let blank = blank_of(&self.position);
                rules.neighbour(blank, way.opposite()).map(|tile| Move::slide(blank, tile))
            }
            Rules::Hanoi(_) => None,
        };
        step.is_some_and(|step| self.try_move(step))
    }

    /// If the selected piece is blocked and just one other can go that way, that is the one meant.
    fn push_piece(&self, rules: &BlockRules, way: Direction) -> Option<Move> {
        let owners = rules.owners(&self.position);
        let step_of = |piece: usize| {
            let from = self.position[piece].into();
            rules.step(&owners, piece, from, way).map(|to| Move::slide(from, to))
        };
        let others: Vec<Move> = (0..self.position.len()).filter_map(step_of).collect();
        self.selected.and_then(step_of).or(others.first().copied().filter(|_| others.len() == 1))
    }

    /// Goes round the pieces that can move, in reading order.
    fn select_next(&mut self, backwards: bool) -> bool {
        let Rules::Blocks(_) = self.rules else { return false };
        let mut moves = self.rules.moves(&self.position);
        if backwards {
            moves.reverse();
        }
        let here = self.selected.map(|piece| self.position[piece]);
        let is_further = |step: &&Move| matches!(**step, Move::Slide { from, .. } if Some(from) != here && (Some(from) < here) == backwards);
        moves.iter().find(is_further).or(moves.first()).map(|&step| self.point_at(step)).is_some()
    }

    fn touch_peg(&mut self, peg: u16) -> bool {
        let Rules::Hanoi(_) = self.rules else { return false };
        match self.selected.take().map(|disk| self.position[disk]) {
            Some(from) => from == peg || self.try_move(Move::Slide { from, to: peg }),
            None => {
                self.selected = self.position.iter().position(|&on| on == peg);
                self.selected.is_some()
            }
        }
    }
}
