//! Listing every way to lay a set of blocks on their board.

use super::Position;
use super::blocks::{BlockRules, Kind, Terrain};

/// The search gives up after this many tries for each arrangement that it may list.
const TRIES_PER_ARRANGEMENT: usize = 100;
/// The limit is on boards of up to this many pieces; it shrinks for larger ones, to bound the memory.
const TYPICAL_PIECES: usize = 32;

impl BlockRules {
    /// Every arrangement of the pieces, unless there are more than `limit`.
    pub fn arrangements(&self, limit: usize) -> Option<Vec<Position>> {
        Packer::new(self, limit).finish()
    }

    /// Every arrangement that meets the goal, unless there are more than `limit`.
    pub fn goal_arrangements(&self, limit: usize) -> Option<Vec<Position>> {
        let mut packer = Packer::new(self, limit);
        for (index, kind) in self.kinds.iter().enumerate() {
            kind.goals.iter().for_each(|&first| packer.put(index, first.into()));
        }
        packer.finish()
    }
}

/// Decides the cells in reading order: each is left empty or becomes the first cell of some piece.
struct Packer<'a> {
    rules: &'a BlockRules,
    covered: Vec<bool>,
    /// How many pieces of each kind are on the board.
    placed: Vec<usize>,
    position: Position,
    found: Vec<Position>,
    limit: usize,
    tries_left: usize,
}

impl<'a> Packer<'a> {
    fn new(rules: &'a BlockRules, limit: usize) -> Self {
        let limit = limit.saturating_mul(TYPICAL_PIECES) / rules.piece_count().max(TYPICAL_PIECES);
        Packer {
            rules,
            covered: (0..rules.size.cells()).map(|cell| rules.terrain(cell) == Terrain::Wall).collect(),
            placed: vec![0; rules.kinds.len()],
            position: vec![0; rules.piece_count()],
            found: Vec::new(),
            limit,
            tries_left: limit.saturating_mul(TRIES_PER_ARRANGEMENT),
        }
    }

    fn finish(mut self) -> Option<Vec<Position>> {
        let open = self.covered.iter().filter(|&&covered| !covered).count();
        let area = |(kind, placed): (&Kind, &usize)| (kind.pieces.len() - placed) * kind.shape.len();
        let needed: usize = self.rules.kinds.iter().zip(&self.placed).map(area).sum();
        self.fill(0, needed, open - needed)?;
        Some(self.found)
    }

    /// Places pieces of `area` cells in all from `cell` on, leaving at most `spare` cells empty.
    fn fill(&mut self, cell: usize, area: usize, spare: usize) -> Option<()> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        if area == 0 {
            self.found.push(self.position.clone());
            return (self.found.len() <= self.limit).then_some(());
        }
        let rules = self.rules;
        let Some(cell) = (cell..self.covered.len()).find(|&cell| !self.covered[cell]) else {
            return Some(());
        };
        for (index, kind) in rules.kinds.iter().enumerate() {
            if self.placed[index] < kind.pieces.len()
                && rules.fits(kind, cell)
                && rules.cells(kind, cell).all(|cell| !self.covered[cell])
            {
                self.put(index, cell);
                self.fill(cell + 1, area - kind.shape.len(), spare)?;
                self.placed[index] -= 1;
                rules.cells(kind, cell).for_each(|cell| self.covered[cell] = false);
            }
        }
        if spare > 0 { self.fill(cell + 1, area, spare - 1) } else { Some(()) }
    }

    fn put(&mut self, index: usize, first: usize) {
        let kind = &self.rules.kinds[index];
        self.position[kind.pieces.start + self.placed[index]] = first as u16;
        self.placed[index] += 1;
        self.rules.cells(kind, first).for_each(|cell| self.covered[cell] = true);
    }
}
