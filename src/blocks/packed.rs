//! The main job's `u64` board as an engine, for any block puzzle that it can hold.

use super::general::{BlockEngine, Pieces};
use super::rules::{BlockRules, COURSE_SHAPES, COURSE_SIZE, Kind, Terrain};
use crate::huarong::HuaRong;
use crate::huarong::board::{Board, Piece, cells};
use crate::rules::{Metric, Move, Position, Rules};
use crate::search::{Meter, Outcome, Puzzle};
use crate::solver::Engine;

pub struct Packed {
    pub puzzle: HuaRong,
    /// The piece for each of the rules' kinds, and how many there are.
    kinds: Vec<(Piece, usize)>,
    only_goal: Option<Board>,
    metric: Metric,
}

fn piece_of(kind: &Kind) -> Option<Piece> {
    COURSE_SHAPES
        .iter()
        .position(|shape| **shape == *kind.shape)
        .map(|index| Piece::ALL[index])
}

impl Packed {
    pub fn can_hold(rules: &BlockRules) -> bool {
        let has = |piece: &&Piece| {
            rules
                .kinds
                .iter()
                .any(|kind| piece_of(kind) == Some(**piece))
        };
        rules.size == COURSE_SIZE
            && !rules.has_lanes()
            && rules
                .terrain
                .iter()
                .all(|&terrain| terrain == Terrain::Floor)
            && Piece::ALL.iter().filter(has).count() == rules.kinds.len()
            && (rules.exit().is_some() || rules.only_goal().is_some() || !rules.has_goal())
    }

    pub fn new(rules: &BlockRules, use_symmetry: bool) -> Self {
        let mut kinds = Vec::new();
        let mut goal = 0;
        for kind in &rules.kinds {
            let piece = piece_of(kind).expect("the board can hold the puzzle");
            kinds.push((piece, kind.pieces.len()));
            goal |= kind
                .goals
                .iter()
                .fold(0, |bits, &cell| bits | piece.at(cell.into()));
        }
        let only_goal = if use_symmetry && rules.only_goal().is_some() {
            Some(goal)
        } else {
            None
        };
        // No board has every bit, so without a goal none is one.
        let puzzle = HuaRong::new(
            if rules.has_goal() { goal } else { Board::MAX },
            rules.metric,
            use_symmetry && rules.has_goal(),
        );
        Packed {
            puzzle,
            kinds,
            only_goal,
            metric: rules.metric,
        }
    }
}

impl Puzzle<Board> for Packed {
    fn is_goal(&self, board: Board) -> bool {
        self.puzzle.is_goal(board)
    }

    fn successors(&self, board: Board, out: &mut Vec<Board>) {
        self.puzzle.successors(board, out);
    }

    fn most_successors(&self) -> usize {
        self.puzzle.most_successors()
    }

    fn fold(&self, board: Board) -> Board {
        self.puzzle.fold(board)
    }

    fn expand(&self, boards: &[Board], out: &mut Vec<Board>) -> usize {
        self.puzzle.expand(boards, out)
    }
}

impl Engine<Board> for Packed {
    fn pack(&self, position: &[u16]) -> Board {
        let pieces = self
            .kinds
            .iter()
            .flat_map(|&(piece, count)| std::iter::repeat_n(piece, count));
        pieces
            .zip(position)
            .fold(0, |board, (piece, &cell)| board | piece.at(cell.into()))
    }

    fn unpack(&self, board: Board) -> Position {
        let mut position = Vec::with_capacity(16);
        for kind in 0..self.kinds.len() {
            self.first_cells(&[board], kind, &mut position);
        }
        position
    }

    fn move_between(&self, board: Board, successor: Board) -> Move {
        let firsts = |board: Board| {
            Piece::ALL
                .iter()
                .fold(0, |cells, piece| cells | piece.on(board))
        };
        let before = firsts(board);
        let after = firsts(successor);
        Move::slide(
            (before & !after).trailing_zeros() as usize,
            (after & !before).trailing_zeros() as usize,
        )
    }

    fn only_goal(&self) -> Option<Board> {
        self.only_goal
    }

    fn tuned_dfs(&self, start: Board, meter: &mut Meter) -> Option<Outcome<Board>> {
        (self.metric == Metric::Step).then(|| self.puzzle.dfs(start, meter))
    }
}

impl Pieces for Packed {
    fn first_cells(&self, board: &[u64], kind: usize, out: &mut Position) {
        out.extend(cells(self.kinds[kind].0.on(board[0])).map(|cell| cell as u16));
    }
}

impl BlockEngine<Board> for Packed {}
